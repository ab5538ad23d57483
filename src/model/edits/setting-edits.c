#include "model/edits/setting-edits.h"

#include "engine/base/format.h"
#include "engine/base/list.h"
#include "engine/learners/learner.h"
#include "engine/study/remedy.h"
#include "engine/values/typed-number.h"
#include "report/words/amounts.h"

#include <glib/gi18n.h>

static const char *intern_if_given(const char *text)
{
    return *text ? g_intern_string(text) : NULL;
}

static char *text_if_given(const char *text)
{
    return g_strdup(text ? text : "");
}

static char *number_if_given(double value)
{
    return g_strdup(value > 0 ? cw_format_exact(value).text : "");
}

static char *get_sampler(const CwStudy *study)
{
    return cw_chain_to_string(&study->scenario.chain, FALSE);
}

static gboolean set_sampler(CwStudy *study, const char *text, GError **error)
{
    study->scenario.score_column = NULL;
    return cw_chain_parse(&study->scenario.chain, text, error);
}

static char *get_model(const CwStudy *study)
{
    return cw_method_to_string(&study->scenario.model, FALSE);
}

static gboolean set_model(CwStudy *study, const char *text, GError **error)
{
    study->scenario.score_column = NULL;
    return cw_method_parse(&study->scenario.model, cw_learners(), text, error);
}

static char *get_score(const CwStudy *study)
{
    return text_if_given(study->scenario.score_column);
}

static gboolean set_score(CwStudy *study, const char *text, GError **error)
{
    study->scenario.score_column = intern_if_given(text);
    if (*text)
        cw_roles_set_role(&study->roles, text, CW_ROLE_SCORE);
    return TRUE;
}

static char *get_threshold(const CwStudy *study)
{
    CwRule rule = cw_terms_rule(&study->terms);
    return cw_rule_to_string(&rule);
}

static gboolean set_threshold(CwStudy *study, const char *text, GError **error)
{
    return cw_rule_parse(&study->terms.rule, *text ? text : "auto", error);
}

/* A rule's name is no word for an audience. */
static char *show_threshold(const CwStudy *study)
{
    return cw_terms_rule(&study->terms).kind == CW_RULE_NUMBER ? get_threshold(study)
                                                               : g_strdup("");
}

static gboolean read_cost(const char *text, double *cost, GError **error)
{
    *cost = 0;
    if (*text && !cw_parse_typed_number(text, cost, error))
        return FALSE;
    if (*cost < 0)
        return cw_fail(error, CW_ERROR_USAGE, _("A cost cannot be negative."));
    return *cost <= CW_MAX_COST ||
           cw_fail(error, CW_ERROR_USAGE,
                   _("A cost can have at most 15 digits. Use a larger unit, such as thousands."));
}

/* A 0 is refused rather than taken for "not given", which would count as 1. */
static gboolean read_mistake_cost(CwTerms *terms, const char *text, double *cost, GError **error)
{
    if (!terms->currency)
        terms->currency = cw_typed_currency(text);
    return read_cost(text, cost, error) &&
           (*cost > 0 || *text == '\0' ||
            cw_fail(error, CW_ERROR_USAGE,
                    _("A cost must be above 0. To set none, leave it empty.")));
}

static char *show_cost(double cost)
{
    return g_strdup(cost > 0 ? cw_format_number(cost, 15).text : "");
}

static char *get_cost_fn(const CwStudy *study)
{
    return number_if_given(study->terms.cost_fn);
}

static gboolean set_cost_fn(CwStudy *study, const char *text, GError **error)
{
    return read_mistake_cost(&study->terms, text, &study->terms.cost_fn, error);
}

static char *show_cost_fn(const CwStudy *study)
{
    return show_cost(study->terms.cost_fn);
}

static char *get_cost_fp(const CwStudy *study)
{
    return number_if_given(study->terms.cost_fp);
}

static gboolean set_cost_fp(CwStudy *study, const char *text, GError **error)
{
    return read_mistake_cost(&study->terms, text, &study->terms.cost_fp, error);
}

static char *show_cost_fp(const CwStudy *study)
{
    return show_cost(study->terms.cost_fp);
}

static char *get_prevalence(const CwStudy *study)
{
    return number_if_given(study->terms.prevalence);
}

static gboolean set_prevalence(CwStudy *study, const char *text, GError **error)
{
    double *share = &study->terms.prevalence;
    *share = 0;
    if (*text && !cw_parse_typed_number(text, share, error))
        return FALSE;
    return *text == '\0' || (*share > 0 && *share < 1) ||
           cw_fail(error, CW_ERROR_USAGE,
                   _("The share must lie between 0 and 100%%. Write it like 2%% or 0.02."));
}

static char *show_prevalence(const CwStudy *study)
{
    double share = study->terms.prevalence;
    return share > 0 ? g_strconcat(cw_format_number(100 * share, 12).text, "%", NULL)
                     : g_strdup("");
}

static char *get_currency(const CwStudy *study)
{
    return text_if_given(study->terms.currency);
}

static gboolean set_currency(CwStudy *study, const char *text, GError **error)
{
    study->terms.currency = intern_if_given(text);
    return g_utf8_strlen(text, -1) <= CW_LONGEST_CURRENCY ||
           cw_fail(error, CW_ERROR_USAGE,
                   _("A currency is a short sign or code, such as $ or EUR."));
}

static gboolean read_whole(const char *text, guint64 least, guint64 most, guint64 *value,
                           GError **error)
{
    return g_ascii_string_to_unsigned(text, 10, least, most, value, NULL) ||
           cw_fail(error, CW_ERROR_USAGE, _("“%s” is not a whole number from %s to %s."), text,
                   cw_format_count((double)least).text, cw_format_count((double)most).text);
}

static char *get_folds(const CwStudy *study)
{
    return g_strdup_printf("%u", study->folds);
}

static gboolean set_folds(CwStudy *study, const char *text, GError **error)
{
    guint64 folds = 0;
    gboolean valid = read_whole(text, 2, CW_MAX_FOLDS, &folds, error);
    study->folds = folds;
    return valid;
}

static char *get_repeats(const CwStudy *study)
{
    return g_strdup_printf("%u", study->repeats);
}

static gboolean set_repeats(CwStudy *study, const char *text, GError **error)
{
    guint64 repeats = 0;
    gboolean valid = read_whole(text, 1, CW_MAX_REPEATS, &repeats, error);
    study->repeats = repeats;
    return valid;
}

static char *get_seed(const CwStudy *study)
{
    return g_strdup_printf("%" G_GUINT64_FORMAT, study->seed);
}

static gboolean set_seed(CwStudy *study, const char *text, GError **error)
{
    return read_whole(text, 0, G_MAXINT64, &study->seed, error);
}

static char *get_scale(const CwStudy *study)
{
    return g_strdup(cw_scale_choices[study->scale].id);
}

static gboolean set_scale(CwStudy *study, const char *text, GError **error)
{
    for (study->scale = 0; cw_scale_choices[study->scale].id; study->scale++)
        if (g_ascii_strcasecmp(cw_scale_choices[study->scale].id, text) == 0)
            return TRUE;
    return cw_fail(error, CW_ERROR_USAGE, _("There is no scale called “%s”."), text);
}

static char *get_target(const CwStudy *study)
{
    return text_if_given(study->roles.target);
}

static gboolean set_target(CwStudy *study, const char *text, GError **error)
{
    if (study->roles.target != intern_if_given(text))
        study->roles.positive = NULL;
    study->roles.target = intern_if_given(text);
    return TRUE;
}

static char *get_positive(const CwStudy *study)
{
    return text_if_given(study->roles.positive);
}

static gboolean set_positive(CwStudy *study, const char *text, GError **error)
{
    study->roles.positive = intern_if_given(text);
    return TRUE;
}

static char *get_group(const CwStudy *study)
{
    return text_if_given(study->roles.group);
}

static gboolean set_group(CwStudy *study, const char *text, GError **error)
{
    study->roles.group = intern_if_given(text);
    return TRUE;
}

static char *get_order(const CwStudy *study)
{
    return text_if_given(study->roles.order);
}

static gboolean set_order(CwStudy *study, const char *text, GError **error)
{
    study->roles.order = intern_if_given(text);
    if (*text)
        g_clear_pointer(&study->test_source, cw_source_unref);
    return TRUE;
}

static char *get_accept(const CwStudy *study)
{
    return text_if_given(study->roles.accepted);
}

static gboolean set_accept(CwStudy *study, const char *text, GError **error)
{
    g_auto(GStrv) entries = cw_list_split(text);
    study->roles.accepted = NULL;
    for (char **entry = entries; *entry; entry++)
        if (**entry && !cw_accepted_append(&study->roles.accepted, *entry, error))
            return FALSE;
    return TRUE;
}

static gboolean set_markers(CwStudy *study, gboolean missing, const char *text, GError **error)
{
    g_auto(GStrv) entries = cw_list_split(text);
    *(missing ? &study->reading.missing : &study->reading.not_missing) = NULL;
    for (char **entry = entries; *entry; entry++)
        if (!cw_reading_mark(&study->reading, missing, *entry, error))
            return FALSE;
    return TRUE;
}

static char *get_missing(const CwStudy *study)
{
    return text_if_given(study->reading.missing);
}

static gboolean set_missing(CwStudy *study, const char *text, GError **error)
{
    return set_markers(study, TRUE, text, error);
}

static char *get_not_missing(const CwStudy *study)
{
    return text_if_given(study->reading.not_missing);
}

static gboolean set_not_missing(CwStudy *study, const char *text, GError **error)
{
    return set_markers(study, FALSE, text, error);
}

const CwSetting *cw_settings(void)
{
    static const CwSetting settings[] = {
        {"sampler", FALSE, get_sampler, set_sampler},
        {"model", FALSE, get_model, set_model},
        {"score", FALSE, get_score, set_score},
        {"threshold", FALSE, get_threshold, set_threshold, show_threshold},
        {"cost-fn", TRUE, get_cost_fn, set_cost_fn, show_cost_fn},
        {"cost-fp", TRUE, get_cost_fp, set_cost_fp, show_cost_fp},
        {"prevalence", TRUE, get_prevalence, set_prevalence, show_prevalence},
        {"currency", FALSE, get_currency, set_currency},
        {"folds", FALSE, get_folds, set_folds},
        {"repeats", FALSE, get_repeats, set_repeats},
        {"seed", FALSE, get_seed, set_seed},
        {"scale", FALSE, get_scale, set_scale},
        {"target", FALSE, get_target, set_target},
        {"positive", FALSE, get_positive, set_positive},
        {"group", FALSE, get_group, set_group},
        {"order", FALSE, get_order, set_order},
        {"accept", FALSE, get_accept, set_accept},
        {"missing", FALSE, get_missing, set_missing},
        {"not-missing", FALSE, get_not_missing, set_not_missing},
        {NULL},
    };
    return settings;
}

const CwSetting *cw_setting_find(const char *id)
{
    const CwSetting *setting = cw_settings();
    while (!g_str_equal(setting->id, id))
        setting++;
    return setting;
}

gboolean cw_session_set(CwSession *session, const char *id, const char *text, GError **error)
{
    if (!cw_session_get_study(session))
        return cw_fail(error, CW_ERROR_USAGE, _("Open a table first."));
    g_autoptr(CwStudy) edited = cw_study_copy(cw_session_get_study(session));
    if (!cw_setting_find(id)->set(edited, text, error))
        return FALSE;
    cw_session_commit(session, edited);
    return TRUE;
}

void cw_session_set_threshold(CwSession *session, double threshold)
{
    cw_session_set(session, "threshold", cw_format_exact(threshold).text, NULL);
}

gboolean cw_session_set_cell_cost(CwSession *session, const char *actual, const char *predicted,
                                  const char *text, GError **error)
{
    double cost = 0;
    if (!read_cost(text, &cost, error))
        return FALSE;
    g_autoptr(CwStudy) edited = cw_study_copy(cw_session_get_study(session));
    cw_terms_set_cell_cost(&edited->terms, actual, predicted, cost);
    cw_session_commit(session, edited);
    return TRUE;
}

void cw_session_reset_cell_costs(CwSession *session)
{
    g_autoptr(CwStudy) edited = cw_study_copy(cw_session_get_study(session));
    g_clear_pointer(&edited->terms.cost_matrix, g_array_unref);
    cw_session_commit(session, edited);
}

gboolean cw_method_set_typed(CwMethod *method, guint index, const char *text, GError **error)
{
    const CwParam *param = method->info->params[index];
    double number = 0;
    if (param->type != CW_PARAM_CHOICE && cw_parse_typed_number(text, &number, NULL))
        return cw_method_set(method, param->id, cw_format_exact(number).text, error);
    return cw_method_set(method, param->id, text, error);
}

gboolean cw_method_set_typed_count(CwMethod *method, const char *label, const char *text,
                                   GError **error)
{
    double typed = 0;
    guint64 rows = 0;
    if (*text && (!cw_parse_typed_number(text, &typed, error) ||
                  !read_whole(cw_format_exact(typed).text, 1, CW_MAX_MADE_ROWS, &rows, error)))
        return FALSE;
    g_autoptr(GArray) counts = cw_method_counts(method);
    for (guint i = counts->len; i-- > 0;)
        if (g_str_equal(g_array_index(counts, CwClassCount, i).label, label))
            g_array_remove_index(counts, i);
    CwClassCount count = {g_intern_string(label), rows};
    if (rows > 0)
        g_array_append_val(counts, count);
    cw_method_set_counts(method, counts);
    return TRUE;
}
