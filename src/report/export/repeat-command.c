#include "report/export/repeat-command.h"

#include "engine/base/format.h"
#include "engine/base/list.h"
#include "engine/study/bundled-tables.h"

#include <string.h>

#define LINE_BYTES 100

char *cw_shell_word(const char *word)
{
    gboolean plain = *word != '\0';
    for (const char *at = word; *at; at++)
        plain &= g_ascii_isalnum(*at) || strchr("+,-./:=_", *at) != NULL;
    return plain ? g_strdup(word) : g_shell_quote(word);
}

static void add_word(GString *line, const char *word)
{
    g_autofree char *quoted = cw_shell_word(word);
    g_string_append_printf(line, " %s", quoted);
}

/* Nothing for a NULL value. */
static void add(GString *line, const char *option, const char *value)
{
    if (!value)
        return;
    const char *last_break = strrchr(line->str, '\n');
    gboolean full =
        strlen(last_break ? last_break : line->str) + strlen(option) + strlen(value) > LINE_BYTES;
    g_string_append_printf(line, "%s--%s", full ? " \\\n" : " ", option);
    add_word(line, value);
}

static void add_number(GString *line, const char *option, double value, double unset)
{
    if (value != unset)
        add(line, option, cw_format_exact(value).text);
}

static void add_each(GString *line, const char *option, const char *list)
{
    g_auto(GStrv) entries = cw_list_split(list);
    for (char **entry = entries; *entry; entry++)
        add(line, option, *entry);
}

static void add_reading(GString *line, const CwReadOptions *reading)
{
    const char delimiter[] = {reading->delimiter, 0}, decimal[] = {reading->decimal, 0};
    add(line, "encoding", reading->encoding);
    if (*delimiter)
        add(line, "delimiter", *delimiter == '\t' ? "tab" : delimiter);
    add(line, "decimal", *decimal ? decimal : NULL);
    add_number(line, "header-row", reading->header_row, CW_HEADER_GUESS);
    add(line, "dates", reading->dates ? cw_date_order_choices[reading->dates].id : NULL);
    add_each(line, "missing", reading->missing);
    add_each(line, "not-missing", reading->not_missing);
}

static void add_roles(GString *line, const CwRoles *roles, const CwScores *scores)
{
    add(line, "target", scores->dataset->columns[scores->dataset->target]->name);
    add(line, "positive", roles->positive);
    add(line, "score", scores->scenario.score_column);
    for (guint i = 0; roles->columns && i < roles->columns->len; i++) {
        const CwColumnChoice *choice = &g_array_index(roles->columns, CwColumnChoice, i);
        if (choice->role == CW_ROLE_FEATURE || choice->role == CW_ROLE_IGNORED)
            add(line, choice->role == CW_ROLE_FEATURE ? "use" : "ignore", choice->column);
        if (choice->role == CW_ROLE_SCORE && choice->column != scores->scenario.score_column)
            add(line, scores->scenario.score_column ? "score" : "ignore", choice->column);
        if (choice->retyped && choice->type <= CW_TYPE_CATEGORICAL)
            add(line, cw_column_type_choices[choice->type].id, choice->column);
    }
    for (guint i = 0; cw_tidy_choices[i].id; i++)
        if (roles->tidy >> i & 1)
            add(line, "tidy", cw_tidy_choices[i].id);
    add_each(line, "accept", roles->accepted);
    add(line, "group", roles->group);
    add(line, "order", roles->order);
}

static void add_terms(GString *line, const CwTerms *terms)
{
    add_number(line, "cost-fn", terms->cost_fn, 0);
    add_number(line, "cost-fp", terms->cost_fp, 0);
    for (guint i = 0; terms->cost_matrix && i < terms->cost_matrix->len; i++) {
        const CwCostCell *cell = &g_array_index(terms->cost_matrix, CwCostCell, i);
        g_autofree char *actual = g_uri_escape_string(cell->actual, NULL, TRUE);
        g_autofree char *predicted = g_uri_escape_string(cell->predicted, NULL, TRUE);
        g_autofree char *text =
            g_strdup_printf("%s:%s=%s", actual, predicted, cw_format_exact(cell->cost).text);
        add(line, "cost-matrix", text);
    }
    g_autofree char *rule =
        terms->rule.kind == CW_RULE_DEFAULT ? NULL : cw_rule_to_string(&terms->rule);
    add(line, "threshold", rule);
    add_number(line, "prevalence", terms->prevalence, 0);
}

char *cw_repeat_command(const CwStudy *study, const CwBundledTable *sample,
                        const CwDecision *decision)
{
    const CwScenario *scenario = &decision->scores->scenario;
    GString *line = g_string_new("counterweight-cli");
    add_word(line, scenario->score_column ? "score" : "evaluate");
    /* A sample brings its own costs, which no option can take away again. */
    const CwTerms *terms = &decision->terms;
    gboolean by_id = sample && (terms->cost_fn > 0 || sample->cost_fn == 0) &&
                     (terms->cost_fp > 0 || sample->cost_fp == 0);
    g_autofree char *table =
        by_id ? g_strconcat(CW_SAMPLE_PREFIX, sample->id, NULL) : g_strdup(study->source->name);
    add_word(line, table);
    add_reading(line, &study->reading);
    add_roles(line, &study->roles, decision->scores);
    if (!scenario->score_column) {
        g_autofree char *chain = cw_chain_to_string(&scenario->chain, FALSE);
        g_autofree char *model = cw_method_to_string(&scenario->model, FALSE);
        add(line, "sampler", chain);
        add(line, "model", model);
        add(line, "scale", cw_scale_choices[study->scale].id);
    }
    add(line, "test", study->test_source ? study->test_source->name : NULL);
    add_number(line, "folds", study->folds, 0);
    add_number(line, "repeats", study->repeats, 1);
    g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, study->seed);
    add(line, "seed", seed);
    add_terms(line, terms);
    return g_string_free(line, FALSE);
}
