/* A formula is SQLite's own expression, but for its inputs and the functions that we add. */
#include "engine/handover/sql/formulas.h"

#include "engine/handover/sql/reading.h"

#include "engine/base/i18n.h"

/* What stands for the function's bracket, its comma and its end. */
typedef struct {
    const char *name, *opening, *comma, *closing;
} Spelling;

static const Spelling own_functions[] = {
    {"year", "(0 + strftime('%Y',", NULL, "))"},
    {"quarter", "((2 + strftime('%m',", NULL, ")) / 3)"},
    {"month", "(0 + strftime('%m',", NULL, "))"},
    {"day", "(0 + strftime('%d',", NULL, "))"},
    {"weekday", "(1 + (6 + strftime('%w',", NULL, ")) % 7)"},
    {"hour", "(0 + strftime('%H',", NULL, "))"},
    {"days_between", "(strftime('%s',", ") / -86400.0 + strftime('%s',", ") / 86400.0)"},
};

static const Spelling *find_spelling(const CwToken *token)
{
    for (gsize i = 0; token->kind == CW_TOKEN_FUNCTION && i < G_N_ELEMENTS(own_functions); i++)
        if (g_str_equal(token->text, own_functions[i].name))
            return &own_functions[i];
    return NULL;
}

/* Of the call whose brackets the token lies in or closes, if that is of one of ours. */
static const Spelling *spelling_around(const CwSqlFormula *self, gint64 index)
{
    for (int depth = 0; index-- > 0;) {
        depth += cw_token_is(cw_formula_token(self->formula, index), ")") -
                 cw_token_is(cw_formula_token(self->formula, index), "(");
        if (depth < 0)
            return find_spelling(cw_formula_token(self->formula, index - 1));
    }
    return NULL;
}

static gboolean is_date_argument(const CwSqlFormula *self, gint64 index)
{
    const CwToken *before = cw_formula_token(self->formula, index - 1),
                  *after = cw_formula_token(self->formula, index + 1);
    return (cw_token_is(before, "(") || cw_token_is(before, ",")) &&
           (cw_token_is(after, ")") || cw_token_is(after, ",")) && spelling_around(self, index);
}

const char *cw_sql_formula_text(const CwSqlFormula *self, guint index)
{
    const char *text = cw_formula_token(self->formula, index)->text;
    double days = 0;
    g_autofree char *date =
        is_date_argument(self, index) && cw_date_parse(text, CW_DATES_GUESS, &days)
            ? cw_date_to_string(days)
            : NULL;
    return cw_sql_text(self->query, date ? date : text);
}

void cw_sql_formula_refuse(const CwSqlFormula *self, guint index)
{
    const CwToken *token =
        cw_formula_token(self->formula, MIN(index, self->formula->tokens->len - 1));
    g_set_error(
        cw_query_error(self->query), CW_ERROR, CW_ERROR_INPUT,
        _("The formula “%s” has no exact equal in %s at “%s”. Write it in another way, add its result to the table as a column, or export a .cwmodel file."),
        self->formula->text, cw_sql_pick(self->query, "SQLite", "PostgreSQL"), token->text);
}

static const char *spell_input(CwQuery *query, const CwSqlInput *input)
{
    const char *value = input->value;
    if (input->type == CW_TYPE_NUMERIC)
        return cw_sql(query,
                      "iif(%s = CAST(%s AS INTEGER) AND abs(%s) < 9e15, CAST(%s AS INTEGER), %s)",
                      value, value, value, value, value);
    return input->type == CW_TYPE_DATE ? value
                                       : cw_sql(query, "(CAST(%s AS TEXT) COLLATE NOCASE)", value);
}

static const char *spell_token(const CwSqlFormula *self, guint index)
{
    const CwToken *token = cw_formula_token(self->formula, index);
    int input = self->formula->input_of[index];
    if (input >= 0)
        return spell_input(self->query, &self->inputs[input]);
    if (token->kind == CW_TOKEN_TEXT)
        return cw_sql_formula_text(self, index);
    if (find_spelling(token))
        return "";
    const Spelling *opened = find_spelling(cw_formula_token(self->formula, (gint64)index - 1));
    gboolean is_comma = cw_token_is(token, ",");
    const Spelling *around =
        is_comma || cw_token_is(token, ")") ? spelling_around(self, index) : NULL;
    if (opened || around)
        return opened ? opened->opening : (is_comma ? around->comma : around->closing);
    return cw_token_is(token, "/") ? "* 1.0 /" : token->text;
}

static const char *spell_for_sqlite(const CwSqlFormula *self)
{
    GString *out = g_string_new("(");
    for (guint index = 0; index < self->formula->tokens->len; index++)
        g_string_append_printf(out, index ? " %s" : "%s", spell_token(self, index));
    return cw_sql_keep(self->query, g_string_append_c(out, ')'));
}

static CwSqlInput read_input(CwSqlRow *row, guint column)
{
    const CwTable *table = row->policy->outline->table;
    CwFormulaInput how = {.type = table->columns[column].type};
    for (guint i = table->inputs->len; i-- > 0;)
        if (g_str_equal(g_array_index(table->inputs, CwFormulaInput, i).column,
                        table->columns[column].name))
            how = g_array_index(table->inputs, CwFormulaInput, i);
    if (how.type != CW_TYPE_NUMERIC && how.type != CW_TYPE_DATE)
        return (CwSqlInput){cw_sql_read_word(row, column), CW_TYPE_CATEGORICAL};
    const char *value =
        cw_sql_read_number(row, column, how.type, how.drops_codes ? &how.usual : NULL);
    if (how.type == CW_TYPE_DATE)
        value = cw_sql_let(row->query, "date", NULL, cw_sql_date_text(row->query, value));
    return (CwSqlInput){value, how.type};
}

const char *cw_sql_formula(CwSqlRow *self, const char *text)
{
    CwQuery *query = self->query;
    g_auto(CwFormula) formula = {0};
    if (!cw_formula_parse(&formula, text, self->policy->outline->table, cw_query_error(query)))
        return "NULL";
    guint count = formula.inputs->len;
    g_autofree CwSqlInput *inputs = g_new0(CwSqlInput, count + 1);
    g_autofree CwColumn *columns = g_new0(CwColumn, count + 1);
    g_autoptr(GPtrArray) pointers = g_ptr_array_new();
    for (guint i = 0; i < count; i++) {
        guint column = g_array_index(formula.inputs, guint, i);
        inputs[i] = read_input(self, column);
        columns[i] = (CwColumn){self->policy->outline->table->columns[column].name, inputs[i].type};
        g_ptr_array_add(pointers, &columns[i]);
    }
    if (!cw_formula_compile(&formula, (const CwColumn *const *)pointers->pdata,
                            cw_query_error(query)))
        return "NULL";
    CwSqlFormula own = {query, &formula, inputs};
    /* Our functions read dates in any spelling, and SQL's do not. */
    for (guint index = 0; index < formula.tokens->len; index++)
        if (formula.input_of[index] >= 0 && inputs[formula.input_of[index]].type != CW_TYPE_DATE &&
            is_date_argument(&own, index))
            cw_sql_formula_refuse(&own, index);
    return cw_sql_let(query, "formula", text,
                      cw_sql_is_postgresql(query) ? cw_sql_formula_for_postgresql(&own)
                                                  : spell_for_sqlite(&own));
}
