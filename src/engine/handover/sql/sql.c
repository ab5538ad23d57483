/* The query joins each row to a subquery that scores it. That needs no key, and no list of the
 * table's columns. */
#include "engine/handover/sql/sql.h"

#include "engine/base/list.h"
#include "engine/handover/sql/models.h"

#include "engine/base/i18n.h"
#include <string.h>

const CwChoice cw_dialect_choices[] = {{"sqlite", "SQLite"}, {"postgresql", "PostgreSQL"}, {NULL}};

typedef struct {
    CwSqlRow *row;
    CwQuery *query;
    const CwPolicy *policy;
    const char *probabilities[CW_MAX_CLASSES];
    GString *results; /* of the subquery */
    guint n_results;
    GString *columns; /* of the whole query */
} Writing;

gboolean cw_model_suits_sql(const CwMethod *model, GError **error)
{
    return cw_learner_of(model) != &cw_learner_knn ||
           cw_fail(
               error, CW_ERROR_INPUT,
               _("Nearest neighbours needs its training rows, so it cannot be written in SQL. Use boosted trees, or export a .cwmodel file."));
}

/* Makes a value a result of the subquery, and returns how the query reads it. SQLite cannot join a
 * subquery that reads the row, but it can join the elements of a JSON array. Numbers go through
 * that as text, which keeps all their digits. */
static const char *pass_out(Writing *self, const char *value, gboolean is_number)
{
    CwQuery *query = self->query;
    guint place = self->n_results++;
    g_string_append(self->results, place ? ", " : "");
    value = cw_sql_let(query, "result", NULL, value);
    if (cw_sql_is_postgresql(query)) {
        g_string_append_printf(self->results, "%s AS out_%u", value, place);
        return cw_sql(query, "s.out_%u", place);
    }
    g_string_append_printf(self->results, is_number ? "quote(%s)" : "%s", value);
    const char *element = cw_sql(query, "json_extract(s.value, '$[%u]')", place);
    return is_number ? cw_sql(query, "CAST(%s AS REAL)", element) : element;
}

static void add_column(Writing *self, const char *value, const char *name)
{
    g_string_append_printf(self->columns, ",\n  %s AS %s", value, name);
}

static const char *read_stake(Writing *self, guint class)
{
    CwQuery *query = self->query;
    const CwCostColumn *cost = &self->policy->outline->costs[class];
    if (cost->column < 0)
        return "1.0";
    const char *cell = cw_sql_read_number(self->row, cost->column, CW_TYPE_NUMERIC,
                                          cw_sql_usual(self->row, cost->column, &cost->usual));
    return cw_sql_max(
        query, cw_sql(query, "coalesce(%s, %s)", cell, cw_sql_number(query, cost->median)), "0.0");
}

/* As cw_ledger_value(). */
static const char *find_value(Writing *self)
{
    CwQuery *query = self->query;
    const CwTerms *terms = &self->policy->choices->terms;
    const char *chance =
        cw_sql_let(query, "chance", NULL, cw_sql_clear_of_zero(query, self->probabilities[1]));
    const char *action = cw_sql_number(query, terms->cost_action);
    double correction = cw_pipeline_correction(self->policy->pipeline);
    const char *odds = cw_sql(query, "%s * %s", chance, cw_sql_number(query, correction));
    if (correction != 1)
        chance = cw_sql_let(query, "chance", NULL,
                            cw_sql(query, "%s / (%s + 1 - %s)", odds, odds, chance));
    return cw_sql_let(
        query, "value", NULL,
        cw_sql(query, "%s * (%s * %s - %s) - (1 - %s) * (%s + %s * %s)", chance,
               cw_sql_number(query, cw_terms_success(terms) * cw_terms_miss_cost(terms)),
               read_stake(self, 1), action, chance, action,
               cw_sql_number(query, cw_terms_alarm_cost(terms)), read_stake(self, 0)));
}

/* Equal for the days of one period. */
static const char *find_period(Writing *self, CwPeriod per)
{
    CwQuery *query = self->query;
    const char *days =
        cw_sql_read_number(self->row, self->policy->outline->date, CW_TYPE_DATE, NULL);
    if (per == CW_PERIOD_WEEK) /* 1970 began on a Thursday. */
        return cw_sql(query, "floor((%s + 3) / 7)", days);
    const char *date = cw_sql_let(query, "date", NULL, cw_sql_date_text(query, days));
    if (per == CW_PERIOD_QUARTER)
        return cw_sql(query, "substr(%s, 1, 5) || ((CAST(substr(%s, 6, 2) AS INTEGER) + 2) / 3)",
                      date, date);
    const char *example =
        per == CW_PERIOD_DAY ? "2025-01-31" : (per == CW_PERIOD_MONTH ? "2025-01" : "2025");
    return cw_sql(query, "substr(%s, 1, %zu)", date, strlen(example));
}

/* As cw_ledger_bar(). `key` is what the query ranks by. */
static const char *test_capacity(Writing *self, const char *key)
{
    CwQuery *query = self->query;
    const CwTerms *terms = &self->policy->choices->terms;
    CwCapacity capacity = terms->capacity;
    const char *together = cw_sql(query, "PARTITION BY %s IS NULL", key);
    const char *limit = cw_sql_number(query, capacity.flags);
    if (capacity.per && self->policy->outline->date >= 0) {
        together = cw_sql(query, "%s, %s", together,
                          pass_out(self, find_period(self, capacity.per), FALSE));
    } else if (capacity.per) {
        double periods = terms->per ? cw_period_days(terms->per) / cw_period_days(capacity.per) : 1;
        limit = cw_sql(query, "%s * count(*) OVER (%s)",
                       cw_sql_number(query, capacity.flags * periods / terms->volume * (1 + 1e-9)),
                       together);
    }
    return cw_sql(query, " AND row_number() OVER (%s ORDER BY %s DESC, t.cw_row) <= %s", together,
                  key, limit);
}

static void decide_two(Writing *self)
{
    CwQuery *query = self->query;
    const CwPolicy *policy = self->policy;
    GStrv classes = cw_policy_schema(policy)->classes;
    const char *key = policy->by_value ? find_value(self) : self->probabilities[1];
    const char *score = pass_out(self, self->probabilities[1], TRUE);
    const char *passes = pass_out(
        self, cw_sql(query, "%s >= %s", key, cw_sql_number(query, policy->threshold)), FALSE);
    key = policy->by_value ? pass_out(self, key, TRUE) : score;
    add_column(self, score, "cw_score");
    add_column(self,
               cw_sql(query, "CASE WHEN %s%s THEN %s WHEN %s IS NOT NULL THEN %s END", passes,
                      policy->choices->terms.capacity.flags > 0 ? test_capacity(self, key) : "",
                      cw_sql_text(query, classes[1]), score, cw_sql_text(query, classes[0])),
               "cw_predicted");
    if (policy->by_value)
        add_column(self, key, "cw_value");
}

/* As cw_cheapest_class(). */
static const char *find_cost(Writing *self, const double *costs, guint n_classes, guint predicted)
{
    CwQuery *query = self->query;
    if (!costs)
        return cw_sql_let(query, "cost", NULL,
                          cw_sql(query, "0 - %s", self->probabilities[predicted]));
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    for (guint actual = 0; actual < n_classes; actual++)
        g_ptr_array_add(
            terms, (char *)cw_sql(query, "%s * %s",
                                  cw_sql_clear_of_zero(query, self->probabilities[actual]),
                                  cw_sql_number(query, costs[actual * n_classes + predicted])));
    return cw_sql_let(query, "cost", NULL, cw_sql_join(query, terms, "+"));
}

static void decide_many(Writing *self)
{
    CwQuery *query = self->query;
    const CwSchema *schema = cw_policy_schema(self->policy);
    g_autofree double *table = cw_policy_cost_table(self->policy);
    const char *costs[CW_MAX_CLASSES] = {NULL};
    for (guint class = 0; class < schema->n_classes; class ++)
        costs[class] = find_cost(self, table, schema->n_classes, class);
    const char *least = cw_sql_extreme(query, FALSE, costs, schema->n_classes), *score = "",
               *name = "";
    for (guint class = 0; class < schema->n_classes; class ++) {
        score =
            cw_sql(query, "%s WHEN %s THEN %s", score, costs[class], self->probabilities[class]);
        name = cw_sql(query, "%s WHEN %s THEN %s", name, costs[class],
                      cw_sql_text(query, schema->classes[class]));
    }
    add_column(self, pass_out(self, cw_sql(query, "CASE %s%s END", least, score), TRUE),
               "cw_score");
    add_column(self, pass_out(self, cw_sql(query, "CASE %s%s END", least, name), FALSE),
               "cw_predicted");
    for (guint class = 0; class < schema->n_classes; class ++)
        add_column(self, pass_out(self, self->probabilities[class], TRUE),
                   cw_sql_identifier(query, cw_sql(query, "cw_score_%s", schema->classes[class])));
}

/* Which rows get a score; NULL for all. */
static const char *find_condition(Writing *self)
{
    CwQuery *query = self->query;
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    g_auto(GStrv) filters = cw_list_split(self->policy->choices->formulas.where);
    for (char **filter = filters; *filter; filter++)
        g_ptr_array_add(
            tests, (char *)cw_sql(query, "%s = 1",
                                  cw_sql_as_number(query, cw_sql_formula(self->row, *filter))));
    if (self->row->misread->len > 0)
        g_ptr_array_add(tests,
                        (char *)cw_sql_let(query, "legible", NULL,
                                           cw_sql(query, "(%s) IS NOT TRUE",
                                                  cw_sql_join(query, self->row->misread, "OR"))));
    return tests->len > 0 ? cw_sql_join(query, tests, "AND") : NULL;
}

static const char *spell_table(CwQuery *query, const char *name)
{
    gsize length = strlen(name);
    if (length > 2 && *name == '"' && name[length - 1] == '"')
        return cw_sql_identifier(query, cw_sql(query, "%.*s", (int)length - 2, name + 1));
    g_auto(GStrv) parts = g_strsplit(name, ".", -1);
    const char *path = "";
    for (char **part = parts; *part; part++) {
        if (!**part)
            return NULL;
        path = cw_sql(query, "%s%s%s", path, *path ? "." : "", cw_sql_identifier(query, *part));
    }
    return *path ? path : NULL;
}

gboolean cw_sql_check_table(const char *name, GError **error)
{
    g_autoptr(CwQuery) query = cw_query_new(CW_DIALECT_SQLITE);
    return spell_table(query, name) ||
           cw_fail(
               error, CW_ERROR_USAGE,
               _("“%s” is not the name of a table. Give one such as new_rows or sales.customers."),
               name);
}

static char *assemble(Writing *self, const char *table, const char *heading)
{
    CwQuery *query = self->query;
    gboolean capped = self->policy->choices->terms.capacity.flags > 0;
    const char *results = cw_sql_is_postgresql(query)
                              ? self->results->str
                              : cw_sql(query, "json_array(json_array(%s))", self->results->str);
    const char *scoring = cw_query_select(query, results, find_condition(self));
    GString *out = g_string_new(NULL);
    cw_sql_append_comment(out, heading);
    g_string_append_printf(
        out, "\n%s\nSELECT t.*%s\nFROM %s AS t\nLEFT JOIN %s\n", cw_sql_row_lists(self->row),
        self->columns->str,
        capped ? cw_sql(query, "(SELECT *, row_number() OVER () AS cw_row FROM %s)", table) : table,
        cw_sql_pick(query, "json_each((", "LATERAL ("));
    g_string_append_printf(out, "%s\n%s AS s ON 1 = 1%s;\n", scoring, cw_sql_pick(query, "))", ")"),
                           capped ? "\nORDER BY t.cw_row" : "");
    return g_string_free(out, FALSE);
}

char *cw_policy_to_sql(const CwPolicy *policy, const CwSqlOptions *options, const char *heading,
                       GError **error)
{
    g_autoptr(CwQuery) query = cw_query_new(options->dialect);
    g_autoptr(GString) results = g_string_new(NULL), columns = g_string_new(NULL);
    g_auto(CwSqlRow) row = cw_sql_row_start(query, policy);
    Writing self = {&row, query, policy, .results = results, .columns = columns};
    const char *table = spell_table(query, options->table);
    if (!cw_sql_check_table(options->table, error) ||
        !cw_model_suits_sql(&policy->choices->scenario.model, error) ||
        !cw_sql_pipeline(&row, self.probabilities, error))
        return NULL;
    (cw_policy_is_binary(policy) ? decide_two : decide_many)(&self);
    g_autofree char *sql = assemble(&self, table, heading);
    return cw_query_check(query, error) ? g_steal_pointer(&sql) : NULL;
}
