#include "cli/options.h"

#include "engine/base/format.h"
#include "engine/learners/learner.h"
#include "engine/metrics/confusion.h"

#include <glib/gi18n.h>
#include <string.h>

gboolean cw_option_whole(const char *text, guint64 min, guint64 max, guint64 *value, GError **error)
{
    if (g_ascii_string_to_unsigned(text, 10, min, max, value, NULL))
        return TRUE;
    return cw_fail(error, CW_ERROR_USAGE, _("“%s” is not a whole number from %s to %s."), text,
                   cw_format_count((double)min).text, cw_format_count((double)max).text);
}

int cw_option_choice(const char *text, const CwChoice *choices, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (int i = 0; choices[i].id; i++) {
        if (g_ascii_strcasecmp(text, choices[i].id) == 0)
            return i;
        g_string_append_printf(known, i ? ", “%s”" : "“%s”", choices[i].id);
    }
    g_set_error(error, CW_ERROR, CW_ERROR_USAGE, _("“%s” is not one of %s."), text, known->str);
    return -1;
}

const char *cw_option_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_intern_string(valid);
}

static gboolean is_first(const CwCall *call, const char *name, const char *value)
{
    return cw_call_option(call, name) == value;
}

/* In a grid, the first one given is the study's current scenario too. */
static gboolean add_sampler(CwCall *call, const char *value, GError **error)
{
    CwChain chain;
    if (!cw_chain_parse(&chain, cw_option_text(value), error))
        return FALSE;
    if (is_first(call, "sampler", value)) {
        call->study->scenario.chain = chain;
        call->study->scenario.score_column = NULL;
    }
    if (call->command->takes & CW_TAKES_GRID) {
        if (is_first(call, "sampler", value))
            g_array_set_size(call->study->grid_chains, 0);
        g_array_append_val(call->study->grid_chains, chain);
    }
    return TRUE;
}

static gboolean add_model(CwCall *call, const char *value, GError **error)
{
    CwMethod model;
    if (!cw_method_parse(&model, cw_learners(), cw_option_text(value), error))
        return FALSE;
    if (is_first(call, "model", value)) {
        call->study->scenario.model = model;
        call->study->scenario.score_column = NULL;
    }
    if (call->command->takes & CW_TAKES_GRID) {
        if (is_first(call, "model", value))
            g_array_set_size(call->study->grid_models, 0);
        g_array_append_val(call->study->grid_models, model);
    }
    return TRUE;
}

static gboolean add_score(CwCall *call, const char *value, GError **error)
{
    cw_roles_set_role(&call->study->roles, cw_option_text(value), CW_ROLE_SCORE);
    if (is_first(call, "score", value))
        call->study->scenario.score_column = cw_option_text(value);
    return TRUE;
}

static gboolean set_scale(CwCall *call, const char *value, GError **error)
{
    int choice = cw_option_choice(value, cw_scale_choices, error);
    call->study->scale = MAX(choice, 0);
    return choice >= 0;
}

static gboolean set_folds(CwCall *call, const char *value, GError **error)
{
    guint64 folds = 0;
    gboolean valid = cw_option_whole(value, 2, CW_MAX_FOLDS, &folds, error);
    call->study->folds = (guint)folds;
    return valid;
}

static gboolean set_repeats(CwCall *call, const char *value, GError **error)
{
    guint64 repeats = 0;
    gboolean valid = cw_option_whole(value, 1, CW_MAX_REPEATS, &repeats, error);
    call->study->repeats = (guint)repeats;
    return valid;
}

static gboolean set_group(CwCall *call, const char *value, GError **error)
{
    call->study->roles.group = cw_option_text(value);
    return TRUE;
}

static gboolean set_order(CwCall *call, const char *value, GError **error)
{
    call->study->roles.order = cw_option_text(value);
    return TRUE;
}

static gboolean set_test(CwCall *call, const char *value, GError **error)
{
    g_autoptr(CwJob) part = cw_job_part(call->job, 0);
    cw_source_unref(call->study->test_source);
    call->study->test_source = cw_source_load(value, part, error);
    return call->study->test_source != NULL;
}

static gboolean read_cost(const char *value, double *cost, GError **error)
{
    if (cw_parse_number(value, cost) && *cost > 0 && *cost <= CW_MAX_COST)
        return TRUE;
    return cw_fail(error, CW_ERROR_USAGE,
                   _("“%s” is not a cost. Give a plain number above 0, such as 2500 or 0.75."),
                   value);
}

static gboolean set_miss_cost(CwCall *call, const char *value, GError **error)
{
    return read_cost(value, &call->study->terms.cost_fn, error);
}

static gboolean set_alarm_cost(CwCall *call, const char *value, GError **error)
{
    return read_cost(value, &call->study->terms.cost_fp, error);
}

/* A label may be percent-escaped, since it may hold the separators. */
static char *read_label(const char *begin, const char *end)
{
    char *label = g_uri_unescape_segment(begin, end, NULL);
    return g_strstrip(label ? label : g_strndup(begin, end - begin));
}

static gboolean add_cost_cell(CwCall *call, const char *value, GError **error)
{
    const char *text = cw_option_text(value), *equals = strrchr(text, '='),
               *colon = strchr(text, ':');
    double cost = 0;
    if (!equals || !colon || colon > equals || !cw_parse_number(equals + 1, &cost) || cost < 0 ||
        cost > CW_MAX_COST)
        return cw_fail(
            error, CW_ERROR_USAGE,
            _("“%s” is not a cell of a cost matrix. If taking an ill row for well costs 10, give ill:well=10."),
            text);
    g_autofree char *actual = read_label(text, colon);
    g_autofree char *predicted = read_label(colon + 1, equals);
    cw_terms_set_cell_cost(&call->study->terms, cw_option_text(actual), cw_option_text(predicted),
                           cost);
    return TRUE;
}

static gboolean set_currency(CwCall *call, const char *value, GError **error)
{
    call->study->terms.currency = *value ? cw_option_text(value) : NULL;
    return TRUE;
}

static gboolean set_threshold(CwCall *call, const char *value, GError **error)
{
    return cw_rule_parse(&call->study->terms.rule, cw_option_text(value), error);
}

static gboolean set_prevalence(CwCall *call, const char *value, GError **error)
{
    double *share = &call->study->terms.prevalence;
    if (cw_parse_number(value, share) && *share > 0 && *share < 1)
        return TRUE;
    return cw_fail(error, CW_ERROR_USAGE,
                   _("“%s” is not a share between 0 and 1. For 2%%, give 0.02."), value);
}

gboolean cw_option_rank_by(CwCall *call, const char *value, GError **error)
{
    CwMetric metric = 0;
    if (!cw_metric_parse(&metric, value, error))
        return FALSE;
    call->study->rank_by = g_intern_string(cw_metric_info(metric)->id);
    return TRUE;
}

static const CwOption sampler_options[] = {
    {"sampler", "METHOD", N_("Such as smote:k=5+tomek (default: none); see “methods”"),
     add_sampler},
    {"scale", "HOW", N_("standard, robust, minmax or none (default: standard)"), set_scale,
     .choices = cw_scale_choices},
    {NULL},
};

static const CwOption model_options[] = {
    {"model", "METHOD", N_("Such as forest:weights=balanced (default: logistic)"), add_model},
    {NULL},
};

static const CwOption score_options[] = {
    {"score", "COL", N_("A column of scores made elsewhere; repeatable"), add_score, TRUE},
    {NULL},
};

static const CwOption judging_options[] = {
    {"folds", "N", N_("Folds of the cross-validation (default: 5)"), set_folds},
    {"repeats", "N", N_("How often to repeat it with other folds (default: 1)"), set_repeats},
    {"group", "COL", N_("Keep rows with the same value in one fold"), set_group},
    {"order", "COL", N_("Train on the earliest three quarters and judge the rest"), set_order},
    {"test", "FILE", N_("Train on the whole table and judge this one"), set_test,
     .file = CW_FILE_READ},
    {"cost-fn", "X", N_("The cost of a miss"), set_miss_cost},
    {"cost-fp", "X", N_("The cost of a false alarm"), set_alarm_cost},
    {"cost-matrix", "TRUE:PREDICTED=X",
     N_("The cost of one mistake among many classes; repeatable"), add_cost_cell, TRUE},
    {"currency", "SIGN", N_("The currency to show costs in, such as €"), set_currency},
    {"threshold", "RULE",
     N_("A number, cost, f1, fbeta:B, youden, recall:R, precision:P or alerts:N"), set_threshold},
    {"prevalence", "P", N_("Report as if this share of rows were positive"), set_prevalence},
    {NULL},
};

static const CwOption common_options[] = {
    {"json", NULL, N_("Print one JSON object instead of readable tables")},
    {NULL},
};

static void list_options(GPtrArray *list, const CwOption *options)
{
    for (; options && options->name; options++)
        g_ptr_array_add(list, (gpointer)options);
}

GPtrArray *cw_command_list_options(const CwCommand *command)
{
    static const struct {
        CwTakes flag;
        const CwOption *options;
    } sets[] = {
        {CW_TAKES_SAMPLER, sampler_options}, {CW_TAKES_MODEL, model_options},
        {CW_TAKES_SCORE, score_options},     {CW_TAKES_JUDGING, judging_options},
        {CW_TAKES_TABLE, cw_table_options},
    };
    GPtrArray *list = g_ptr_array_new();
    list_options(list, command->options);
    for (gsize i = 0; i < G_N_ELEMENTS(sets); i++)
        if (command->takes & sets[i].flag)
            list_options(list, sets[i].options);
    list_options(list, common_options);
    return list;
}
