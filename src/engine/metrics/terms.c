#include "engine/metrics/terms.h"

#include "engine/base/format.h"
#include "engine/values/typed-number.h"
#include "engine/values/words.h"

#include "engine/base/i18n.h"
#include <math.h>
#include <string.h>

#define DEFAULT_THRESHOLD 0.5
#define LARGEST_BETA 1000

static const char *const rule_names[] = {
    [CW_RULE_DEFAULT] = "auto",  [CW_RULE_NUMBER] = NULL,
    [CW_RULE_COST] = "cost",     [CW_RULE_F1] = "f1",
    [CW_RULE_FBETA] = "fbeta",   [CW_RULE_YOUDEN] = "youden",
    [CW_RULE_RECALL] = "recall", [CW_RULE_PRECISION] = "precision",
    [CW_RULE_ALERTS] = "alerts", [CW_RULE_ALERT_SHARE] = "alerts",
};

static gboolean takes_value(CwRuleKind kind)
{
    return kind == CW_RULE_FBETA || kind == CW_RULE_RECALL || kind == CW_RULE_PRECISION ||
           kind == CW_RULE_ALERTS;
}

static gboolean parse_value(CwRule *rule, const char *text, GError **error)
{
    const char *name = rule_names[rule->kind];
    if (!takes_value(rule->kind))
        return !text ||
               cw_fail(error, CW_ERROR_USAGE, _("The threshold rule %s takes no value."), name);

    gboolean read = text && cw_parse_typed_number(text, &rule->value, NULL);
    if (read && rule->kind == CW_RULE_ALERTS && strchr(text, '%'))
        rule->kind = CW_RULE_ALERT_SHARE;
    double value = rule->value;
    if (rule->kind == CW_RULE_FBETA)
        return (read && value > 0 && value <= LARGEST_BETA) ||
               cw_fail(
                   error, CW_ERROR_USAGE,
                   _("The threshold rule fbeta needs a beta above 0 and at most 1,000, as in fbeta:2."));
    if (rule->kind == CW_RULE_ALERTS)
        return (read && value >= 0 && value == floor(value)) ||
               cw_fail(
                   error, CW_ERROR_USAGE,
                   _("The threshold rule alerts needs a whole number of rows or a percentage, as in alerts:200 or alerts:15%%."));
    if (rule->kind == CW_RULE_ALERT_SHARE)
        return (value > 0 && value <= 1) ||
               cw_fail(error, CW_ERROR_USAGE,
                       _("The share to flag must be above 0%% and at most 100%%."));
    return (read && value > 0 && value <= 1) ||
           cw_fail(error, CW_ERROR_USAGE,
                   _("A target must be above 0%% and at most 100%%, as in %s:90%%."), name);
}

gboolean cw_rule_parse(CwRule *self, const char *text, GError **error)
{
    double number = 0;
    if (cw_parse_number(text, &number)) {
        *self = (CwRule){CW_RULE_NUMBER, number};
        return TRUE;
    }
    g_auto(GStrv) parts = g_strsplit(text, ":", 2);
    for (guint kind = 0; parts[0] && kind < G_N_ELEMENTS(rule_names); kind++) {
        if (!rule_names[kind] || g_ascii_strcasecmp(g_strstrip(parts[0]), rule_names[kind]) != 0)
            continue;
        CwRule rule = {kind, 0};
        if (!parse_value(&rule, parts[1], error))
            return FALSE;
        *self = rule;
        return TRUE;
    }
    return cw_fail(
        error, CW_ERROR_USAGE,
        _("“%s” is not a threshold. Give a number such as 0.5, or one of cost, f1, fbeta:B, youden, recall:R, precision:P and alerts:N."),
        text);
}

char *cw_rule_to_string(const CwRule *self)
{
    if (self->kind == CW_RULE_NUMBER)
        return g_strdup(cw_format_exact(self->value).text);
    if (self->kind == CW_RULE_ALERT_SHARE)
        return g_strdup_printf("alerts:%s%%",
                               cw_format_exact(round(1e14 * self->value) / 1e12).text);
    if (takes_value(self->kind))
        return g_strdup_printf("%s:%s", rule_names[self->kind], cw_format_exact(self->value).text);
    return g_strdup(rule_names[self->kind]);
}

gboolean cw_terms_have_costs(const CwTerms *self)
{
    return self->cost_fn > 0 || self->cost_fp > 0 || self->cost_action > 0 || self->success > 0 ||
           cw_terms_price_rows(self);
}

gboolean cw_terms_have_case(const CwTerms *self)
{
    return self->cost_action > 0 || self->success > 0 || cw_terms_price_rows(self) ||
           self->flag_by == CW_FLAG_BY_VALUE || self->baseline.against != CW_AGAINST_AUTO ||
           self->capacity.flags > 0 || self->per != CW_PERIOD_NONE || self->volume > 0;
}

CwRule cw_terms_rule(const CwTerms *self)
{
    if (self->rule.kind != CW_RULE_DEFAULT)
        return self->rule;
    return cw_terms_have_costs(self) ? (CwRule){CW_RULE_COST, 0}
                                     : (CwRule){CW_RULE_NUMBER, DEFAULT_THRESHOLD};
}

static guint count_cells(const CwTerms *self)
{
    return self->cost_matrix ? self->cost_matrix->len : 0;
}

static const CwCostCell *cell_at(const CwTerms *self, guint index)
{
    return &g_array_index(self->cost_matrix, CwCostCell, index);
}

/* In any letter case, as the table's own labels are. */
static gboolean is_class(const char *typed, const char *class)
{
    if (g_str_equal(typed, class))
        return TRUE;
    g_autofree char *typed_key = cw_word_key(typed), *class_key = cw_word_key(class);
    return g_str_equal(typed_key, class_key);
}

static gboolean is_cell(const CwCostCell *cell, const char *actual, const char *predicted)
{
    return is_class(cell->actual, actual) && is_class(cell->predicted, predicted);
}

gboolean cw_terms_have_matrix(const CwTerms *self)
{
    return count_cells(self) > 0;
}

double cw_terms_cell_cost(const CwTerms *self, const char *actual, const char *predicted)
{
    for (guint i = 0; i < count_cells(self); i++)
        if (is_cell(cell_at(self, i), actual, predicted))
            return cell_at(self, i)->cost;
    return g_str_equal(actual, predicted) ? 0 : 1;
}

void cw_terms_set_cell_cost(CwTerms *self, const char *actual, const char *predicted, double cost)
{
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(CwCostCell));
    for (guint i = 0; i < count_cells(self); i++)
        if (!is_cell(cell_at(self, i), actual, predicted))
            g_array_append_vals(cells, cell_at(self, i), 1);
    CwCostCell cell = {g_intern_string(actual), g_intern_string(predicted), cost};
    g_array_append_val(cells, cell);
    cw_terms_clear(self);
    self->cost_matrix = cells;
}

int cw_terms_find_class(char *const *classes, guint n_classes, const char *label)
{
    for (guint i = 0; i < n_classes; i++)
        if (g_str_equal(classes[i], label))
            return (int)i;
    for (guint i = 0; i < n_classes; i++)
        if (is_class(label, classes[i]))
            return (int)i;
    return -1;
}

double *cw_terms_cost_table(const CwTerms *self, char *const *classes, guint n_classes)
{
    double *costs = g_new(double, (gsize)n_classes *n_classes);
    for (guint cell = 0; cell < n_classes * n_classes; cell++)
        costs[cell] = cell / n_classes != cell % n_classes;
    for (guint i = 0; i < count_cells(self); i++) {
        int actual = cw_terms_find_class(classes, n_classes, cell_at(self, i)->actual);
        int predicted = cw_terms_find_class(classes, n_classes, cell_at(self, i)->predicted);
        if (actual >= 0 && predicted >= 0)
            costs[actual * n_classes + predicted] = cell_at(self, i)->cost;
    }
    return costs;
}

static gboolean cases_equal(const CwTerms *a, const CwTerms *b)
{
    return memcmp(a->cost_columns, b->cost_columns, sizeof a->cost_columns) == 0 &&
           a->cost_action == b->cost_action && a->success == b->success &&
           a->flag_by == b->flag_by && a->baseline.against == b->baseline.against &&
           a->baseline.column == b->baseline.column && a->baseline.value == b->baseline.value &&
           a->capacity.flags == b->capacity.flags && a->capacity.per == b->capacity.per &&
           a->per == b->per && a->volume == b->volume && a->purpose == b->purpose &&
           memcmp(a->nouns, b->nouns, sizeof a->nouns) == 0;
}

gboolean cw_terms_equal(const CwTerms *a, const CwTerms *b)
{
    if (!cases_equal(a, b) || a->cost_fn != b->cost_fn || a->cost_fp != b->cost_fp ||
        a->prevalence != b->prevalence || a->rule.kind != b->rule.kind ||
        a->rule.value != b->rule.value || g_strcmp0(a->currency, b->currency) != 0 ||
        count_cells(a) != count_cells(b))
        return FALSE;
    for (guint i = 0; a->cost_matrix != b->cost_matrix && i < count_cells(a); i++) {
        const CwCostCell *cell = cell_at(a, i), *other = cell_at(b, i);
        if (!is_cell(cell, other->actual, other->predicted) || cell->cost != other->cost)
            return FALSE;
    }
    return TRUE;
}

CwTerms cw_terms_copy(const CwTerms *self)
{
    if (self->cost_matrix)
        g_array_ref(self->cost_matrix);
    return *self;
}

void cw_terms_clear(CwTerms *self)
{
    g_clear_pointer(&self->cost_matrix, g_array_unref);
}
