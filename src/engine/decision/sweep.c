#include "engine/decision/sweep.h"

#include "engine/base/i18n.h"

#define MOST_VALUES 9

/* A setting of this many values or fewer names variants, such as NearMiss's versions. */
#define FEWEST_STEPS 3

static const CwMethod *method_of(CwKnob knob, const CwScenario *scenario)
{
    return knob.step == CW_KNOB_MODEL ? &scenario->model : &scenario->chain.steps[knob.step];
}

double cw_knob_value(CwKnob knob, const CwScenario *scenario)
{
    return method_of(knob, scenario)->values[knob.param];
}

CwScenario cw_knob_turn(CwKnob knob, const CwScenario *scenario, double value)
{
    CwScenario turned = *scenario;
    CwMethod *method = knob.step == CW_KNOB_MODEL ? &turned.model : &turned.chain.steps[knob.step];
    method->values[knob.param] = value;
    return turned;
}

char *cw_knob_label(CwKnob knob, const CwScenario *scenario)
{
    const CwMethodInfo *info = method_of(knob, scenario)->info;
    /* Translators: a method and one of its settings, as in "SMOTE: Neighbours". */
    return g_strdup_printf(C_("setting", "%s: %s"), _(info->label),
                           _(info->params[knob.param]->label));
}

char *cw_knob_name(CwKnob knob, const CwScenario *scenario)
{
    const CwMethodInfo *info = method_of(knob, scenario)->info;
    return g_strconcat(info->id, ":", info->params[knob.param]->id, NULL);
}

static void add_knobs(GArray *knobs, const CwMethodInfo *info, guint step)
{
    for (guint i = 0; i < cw_method_info_n_params(info); i++) {
        const CwParam *param = info->params[i];
        CwKnob knob = {step, i};
        if (param->type == CW_PARAM_REAL ||
            (param->type == CW_PARAM_WHOLE && param->max - param->min >= FEWEST_STEPS))
            g_array_append_val(knobs, knob);
    }
}

GArray *cw_scenario_knobs(const CwScenario *scenario)
{
    GArray *knobs = g_array_new(FALSE, FALSE, sizeof(CwKnob));
    if (scenario->score_column)
        return knobs;
    for (guint step = 0; step < scenario->chain.n_steps; step++)
        add_knobs(knobs, scenario->chain.steps[step].info, step);
    add_knobs(knobs, scenario->model.info, CW_KNOB_MODEL);
    return knobs;
}

/* Round values up to the slider's end, or around the default. */
static guint round_values(const CwParam *param, double *values)
{
    static const double whole[] = {1, 2, 3, 5, 7}, real[] = {1, 2, 5}, wide[] = {1};
    gboolean is_whole = param->type == CW_PARAM_WHOLE,
             is_wide = !is_whole && param->max >= 1000 && param->slider_max == 0;
    const double *marks = is_wide ? wide : (is_whole && !(param->fallback >= 50) ? whole : real);
    guint n_marks = marks == wide ? G_N_ELEMENTS(wide)
                                  : (marks == whole ? G_N_ELEMENTS(whole) : G_N_ELEMENTS(real));
    double centre = isnan(param->fallback) ? 1 : param->fallback;
    double top =
        param->slider_max > 0 ? param->slider_max : MIN(param->max, centre * (is_wide ? 1000 : 5));

    guint count = 0, most = is_whole ? MOST_VALUES - 1 : MOST_VALUES - 2;
    for (int power = 6; power >= -6; power--)
        for (guint i = n_marks; i-- > 0 && count < most;) {
            double value = power < 0 ? marks[i] / pow(10, -power) : marks[i] * pow(10, power);
            if (value <= top && value >= param->min && (!is_whole || power >= 0))
                values[count++] = value;
        }
    return count;
}

static int compare_values(gconstpointer a, gconstpointer b, gpointer data)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

GArray *cw_sweep_scenarios(const CwScenario *scenario, CwKnob knob)
{
    double values[MOST_VALUES], own = cw_knob_value(knob, scenario);
    guint count = round_values(method_of(knob, scenario)->info->params[knob.param], values);
    if (!isnan(own))
        values[count++] = own;
    g_qsort_with_data(values, (int)count, sizeof(double), compare_values, NULL);

    GArray *scenarios = g_array_new(FALSE, FALSE, sizeof(CwScenario));
    for (guint i = 0; i < count; i++) {
        if (i > 0 && values[i] == values[i - 1])
            continue;
        CwScenario varied = cw_knob_turn(knob, scenario, values[i]);
        g_array_append_val(scenarios, varied);
    }
    return scenarios;
}

gboolean cw_knob_find(CwKnob *knob, const CwScenario *scenario, const char *name, GError **error)
{
    g_autoptr(GArray) knobs = cw_scenario_knobs(scenario);
    if (knobs->len == 0)
        return cw_fail(error, CW_ERROR_INPUT, _("The current scenario has no setting to sweep."));
    g_autoptr(GString) known = g_string_new(NULL);
    for (guint i = 0; i < knobs->len; i++) {
        *knob = g_array_index(knobs, CwKnob, i);
        const CwMethodInfo *info = method_of(*knob, scenario)->info;
        const char *param = info->params[knob->param]->id;
        g_autofree char *full = g_strconcat(info->id, ":", param, NULL);
        if (!name || g_ascii_strcasecmp(name, param) == 0 || g_ascii_strcasecmp(name, full) == 0)
            return TRUE;
        g_string_append_printf(known, i ? ", “%s”" : "“%s”", full);
    }
    return cw_fail(error, CW_ERROR_USAGE, _("“%s” is not one of %s."), name, known->str);
}

CwComparison *cw_study_sweep(const CwStudy *study, CwKnob knob, CwCache *cache, CwJob *job,
                             GError **error)
{
    g_autoptr(GArray) scenarios = cw_sweep_scenarios(&study->scenario, knob);
    g_autoptr(CwJob) running = cw_job_part(job, 0.95), ranking = cw_job_part(job, 0.05);
    g_autoptr(GArray) trials =
        cw_study_run_trials(study, scenarios, NULL, NULL, cache, running, error);
    return trials ? cw_comparison_new(trials, &study->terms, study->rank_by, NULL, ranking, error)
                  : NULL;
}
