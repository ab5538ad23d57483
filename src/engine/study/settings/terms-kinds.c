/* The settings that turn scores into decisions. */
#include "engine/base/format.h"
#include "engine/metrics/confusion.h"
#include "engine/study/settings/kinds.h"
#include "engine/values/typed-number.h"

#include "engine/base/i18n.h"
#include <string.h>

#define ALL_DIGITS 15
/* Fewer, so that multiplying by 100 leaves no trace. */
#define PERCENT_DIGITS 12

gboolean cw_read_cost(const char *text, double *cost, GError **error)
{
    if (!cw_parse_typed_number(text, cost, NULL))
        return cw_fail(error, CW_ERROR_USAGE,
                       _("“%s” is not a cost. Give a number, such as 2500 or 0.75."), text);
    if (*cost < 0)
        return cw_fail(error, CW_ERROR_USAGE, _("A cost cannot be negative."));
    return *cost <= CW_MAX_COST ||
           cw_fail(error, CW_ERROR_USAGE,
                   _("A cost can have at most 15 digits. Use a larger unit, such as thousands."));
}

static gboolean is_nothing_by_default(const CwTerms *terms, const double *cost)
{
    return cost == &terms->cost_action ||
           (cost == &terms->cost_fp && cw_terms_alarm_cost(terms) == 0);
}

/* A 0 is refused where taking it for not given would make it 1. */
static gboolean parse_cost(const CwSetting *setting, CwStudy *study, const char *text,
                           GError **error)
{
    double *cost = cw_setting_field(setting, study);
    return cw_read_cost(text, cost, error) &&
           (*cost > 0 || is_nothing_by_default(&study->terms, cost) ||
            cw_fail(error, CW_ERROR_USAGE,
                    _("A cost must be above 0. To set none, leave it out.")));
}

void cw_format_amount(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                      GPtrArray *values)
{
    double number = CW_FIELD(double, setting, study);
    if (number > 0)
        g_ptr_array_add(values, g_strdup(cw_format_exact(number).text));
}

char *cw_show_amount(const CwSetting *setting, const CwStudy *study)
{
    double cost = CW_FIELD(double, setting, study);
    return g_strdup(cost > 0 ? cw_format_number(cost, ALL_DIGITS).text : "");
}

/* With its currency, if that can be typed so and the cost multiplies no column. */
static char *show_cost(const CwSetting *setting, const CwStudy *study)
{
    const CwTerms *terms = &study->terms;
    const double *cost = cw_setting_field(setting, study);
    g_autofree char *amount = cw_show_amount(setting, study);
    gboolean multiplies = (cost == &terms->cost_fp && terms->cost_columns[0]) ||
                          (cost == &terms->cost_fn && terms->cost_columns[1]);
    g_autofree char *signed_amount =
        g_strconcat(terms->currency ? terms->currency : "", amount, NULL);
    double read = 0;
    gboolean reads_back = cw_parse_typed_number(signed_amount, &read, NULL) && read == *cost;
    return reads_back && !multiplies ? g_steal_pointer(&signed_amount) : g_steal_pointer(&amount);
}

const CwSettingKind cw_kind_cost = {parse_cost, cw_format_amount, sizeof(double), CW_SAVED_NUMBER,
                                    .show = show_cost};

static gboolean parse_share(const CwSetting *setting, CwStudy *study, const char *text,
                            GError **error)
{
    double *share = cw_setting_field(setting, study);
    return (cw_parse_typed_number(text, share, NULL) && *share > 0 && *share < 1) ||
           cw_fail(error, CW_ERROR_USAGE,
                   _("“%s” is not a share between 0 and 1. Write it like 2%% or 0.02."), text);
}

char *cw_show_share(const CwSetting *setting, const CwStudy *study)
{
    double share = CW_FIELD(double, setting, study);
    return share > 0 ? g_strconcat(cw_format_number(100 * share, PERCENT_DIGITS).text, "%", NULL)
                     : g_strdup("");
}

const CwSettingKind cw_kind_share = {parse_share, cw_format_amount, sizeof(double), CW_SAVED_NUMBER,
                                     .show = cw_show_share};

static gboolean parse_currency(const CwSetting *setting, CwStudy *study, const char *text,
                               GError **error)
{
    if (g_utf8_strlen(text, -1) <= CW_LONGEST_CURRENCY)
        return cw_kind_text.parse(setting, study, text, error);
    return cw_fail(error, CW_ERROR_USAGE,
                   _("A currency is a sign or code of at most %d characters, such as $ or EUR."),
                   CW_LONGEST_CURRENCY);
}

const CwSettingKind cw_kind_currency = {parse_currency, cw_format_interned, sizeof(char *)};

static gboolean parse_rule(const CwSetting *setting, CwStudy *study, const char *text,
                           GError **error)
{
    return cw_rule_parse(&study->terms.rule, text, error);
}

static void format_rule(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                        GPtrArray *values)
{
    if (study->terms.rule.kind != CW_RULE_DEFAULT)
        g_ptr_array_add(values, cw_rule_to_string(&study->terms.rule));
}

static char *rule_in_force(const CwSetting *setting, const CwStudy *study)
{
    CwRule rule = cw_terms_rule(&study->terms);
    return cw_rule_to_string(&rule);
}

/* A rule's name is no word for an audience. */
static char *show_rule(const CwSetting *setting, const CwStudy *study)
{
    return cw_terms_rule(&study->terms).kind == CW_RULE_NUMBER ? rule_in_force(setting, study)
                                                               : g_strdup("");
}

const CwSettingKind cw_kind_rule = {parse_rule, format_rule, sizeof(CwRule),
                                    .in_force = rule_in_force, .show = show_rule};

/* A label may be percent-escaped, since it may hold the separators. */
static const char *read_label(const char *begin, const char *end)
{
    g_autofree char *unescaped = g_uri_unescape_segment(begin, end, NULL);
    g_autofree char *label = unescaped ? g_strdup(unescaped) : g_strndup(begin, end - begin);
    return cw_read_text(g_strstrip(label));
}

static gboolean parse_cell(const CwSetting *setting, CwStudy *study, const char *text,
                           GError **error)
{
    const char *equals = strrchr(text, '='), *colon = strchr(text, ':');
    double cost = 0;
    if (!equals || !colon || colon > equals)
        return cw_fail(
            error, CW_ERROR_USAGE,
            _("“%s” is not a cell of a cost matrix. If taking an ill row for well costs 10, give ill:well=10."),
            text);
    if (!cw_read_cost(equals + 1, &cost, error))
        return FALSE;
    cw_terms_set_cell_cost(&study->terms, read_label(text, colon), read_label(colon + 1, equals),
                           cost);
    return TRUE;
}

static void format_cells(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                         GPtrArray *values)
{
    const GArray *matrix = study->terms.cost_matrix;
    for (guint i = 0; matrix && i < matrix->len; i++) {
        const CwCostCell *cell = &g_array_index(matrix, CwCostCell, i);
        g_autofree char *actual = g_uri_escape_string(cell->actual, NULL, TRUE);
        g_autofree char *predicted = g_uri_escape_string(cell->predicted, NULL, TRUE);
        g_ptr_array_add(values, g_strdup_printf("%s:%s=%s", actual, predicted,
                                                cw_format_exact(cell->cost).text));
    }
}

static void get_cell(gconstpointer entry, char **fields)
{
    const CwCostCell *cell = entry;
    fields[0] = g_strdup(cell->actual);
    fields[1] = g_strdup(cell->predicted);
    fields[2] = g_strdup(cw_format_exact(cell->cost).text);
}

static gboolean add_cell(CwStudy *study, char *const *fields, GError **error)
{
    double cost = 0;
    if (fields[2] && !cw_read_cost(fields[2], &cost, error))
        return FALSE;
    cw_terms_set_cell_cost(&study->terms, fields[0], fields[1], cost);
    return TRUE;
}

static const CwRecords cells = {
    {{"actual", .required = TRUE}, {"predicted", .required = TRUE}, {"cost", CW_SAVED_NUMBER}},
    get_cell,
    add_cell};

const CwSettingKind cw_kind_cost_cells = {parse_cell,
                                          format_cells,
                                          sizeof(CwCostCell),
                                          .is_list = TRUE,
                                          .held = CW_HELD_SHARED_ARRAY,
                                          .records = &cells};

static gboolean parse_metric(const CwSetting *setting, CwStudy *study, const char *text,
                             GError **error)
{
    CwMetric metric = 0;
    if (!cw_metric_parse(&metric, text, error))
        return FALSE;
    CW_FIELD(const char *, setting, study) = g_intern_string(cw_metric_info(metric)->id);
    return TRUE;
}

const CwSettingKind cw_kind_metric = {parse_metric, cw_format_interned, sizeof(char *)};
