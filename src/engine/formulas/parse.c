#include "engine/formulas/parse.h"

#include "engine/formulas/functions.h"
#include "engine/values/words.h"

#include "engine/base/i18n.h"
#include <sqlite3.h>
#include <string.h>

void cw_formula_clear(CwFormula *self)
{
    g_clear_pointer(&self->tokens, g_array_unref);
    g_clear_pointer(&self->inputs, g_array_unref);
    g_clear_pointer(&self->input_of, g_free);
    g_clear_pointer(&self->sql, g_free);
}

gboolean cw_formula_refuse(const char *text, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* Translators: the second %s is a sentence that gives the cause. */
    return cw_fail(error, CW_ERROR_INPUT, _("The formula “%s” cannot be used. %s"), text, reason);
}

const CwToken *cw_formula_token(const CwFormula *self, gint64 index)
{
    static const CwToken nothing = {CW_TOKEN_SIGN, .text = (char *)""};
    return index >= 0 && index < self->tokens->len ? &g_array_index(self->tokens, CwToken, index)
                                                   : &nothing;
}

static gboolean refuse_here(const CwFormula *self, GError **error)
{
    g_autofree char *place =
        g_strndup(self->text + self->fault.start, self->fault.end - self->fault.start);
    return cw_formula_refuse(self->text, error,
                             _("It cannot be understood at “%s”, character %ld."), place,
                             g_utf8_strlen(self->text, (gssize)self->fault.start) + 1);
}

static gboolean refuse_column(const CwFormula *self, const CwTable *table, const char *name,
                              GError **error)
{
    for (guint column = 0; column < table->n_columns; column++)
        if (cw_word_is_near(name, table->columns[column].name))
            return cw_formula_refuse(self->text, error,
                                     _("“%s” has no column “%s”. Did you mean “%s”?"),
                                     table->source->name, name, table->columns[column].name);
    return cw_formula_refuse(self->text, error,
                             _("“%s” has no column “%s”. A text goes in single quotes."),
                             table->source->name, name);
}

static gboolean find_column(CwFormula *self, guint index, const CwTable *table, GError **error)
{
    const CwToken *token = cw_formula_token(self, index);
    int column = cw_table_find_column(table, token->text, NULL);
    if (column < 0)
        return refuse_column(self, table, token->text, error);
    guint place = 0;
    while (place < self->inputs->len && g_array_index(self->inputs, guint, place) != (guint)column)
        place++;
    if (place == self->inputs->len)
        g_array_append_val(self->inputs, column);
    self->input_of[index] = (int)place;
    return TRUE;
}

static gboolean calls_the_calendar(const CwFormula *self)
{
    static const char *const names[] = {"date", "julianday", "strftime", NULL};
    for (guint index = 0; index < self->tokens->len; index++)
        if (cw_formula_token(self, index)->kind == CW_TOKEN_FUNCTION &&
            cw_word_in(cw_formula_token(self, index)->text, names))
            return TRUE;
    return FALSE;
}

static gboolean reads_the_clock(const CwFormula *self, guint index)
{
    static const char *const words[] = {"now", "localtime", "utc", NULL};
    const CwToken *token = cw_formula_token(self, index);
    if (token->kind == CW_TOKEN_FUNCTION)
        return cw_token_is(cw_formula_token(self, index + 2), ")") ||
               (g_str_equal(token->text, "strftime") &&
                cw_token_is(cw_formula_token(self, index + 3), ")"));
    return token->kind == CW_TOKEN_TEXT && cw_word_in(token->text, words) &&
           (cw_token_is(cw_formula_token(self, (gint64)index - 1), "(") ||
            cw_token_is(cw_formula_token(self, (gint64)index - 1), ",")) &&
           calls_the_calendar(self);
}

static gboolean check_token(CwFormula *self, guint index, const CwTable *table, GError **error)
{
    static const char *const queries[] = {"select", "with", "values", NULL};
    const CwToken *token = cw_formula_token(self, index);
    self->fault = token->span;
    self->input_of[index] = -1;
    if (token->kind == CW_TOKEN_COLUMN)
        return find_column(self, index, table, error);
    if (token->kind == CW_TOKEN_OPEN_QUOTE)
        return cw_formula_refuse(self->text, error, _("A quote is not closed."));
    if (token->kind == CW_TOKEN_KEYWORD && cw_word_in(token->text, queries))
        return cw_formula_refuse(self->text, error,
                                 _("A formula sees one row, so it cannot hold a query."));
    if (token->kind == CW_TOKEN_FUNCTION && !cw_function_find(token->text))
        return cw_formula_refuse(self->text, error, _("There is no function “%s” for one row."),
                                 token->text);
    if (reads_the_clock(self, index))
        return cw_formula_refuse(
            self->text, error,
            _("It would change with the clock. Write a date, such as '2025-01-31'."));
    return token->kind != CW_TOKEN_SIGN || token->text[1] || strchr("+-*/%<>=(),", *token->text) ||
           refuse_here(self, error);
}

gboolean cw_formula_parse(CwFormula *self, const char *text, const CwTable *table, GError **error)
{
    self->text = g_intern_string(text);
    if (strlen(text) > CW_MAX_FORMULA_BYTES)
        return cw_fail(error, CW_ERROR_LIMIT,
                       _("A formula is longer than the limit of %d characters."),
                       CW_MAX_FORMULA_BYTES);
    self->tokens = cw_tokens_new(text);
    self->inputs = g_array_new(FALSE, FALSE, sizeof(guint));
    self->input_of = g_new0(int, self->tokens->len + 1);
    int depth = 0;
    for (guint index = 0; index < self->tokens->len; index++) {
        if (!check_token(self, index, table, error))
            return FALSE;
        depth += cw_token_is(cw_formula_token(self, index), "(") -
                 cw_token_is(cw_formula_token(self, index), ")");
        if (depth < 0)
            return refuse_here(self, error);
    }
    return depth == 0 || cw_formula_refuse(text, error, _("A bracket is not closed."));
}

static gboolean is_arithmetic(const CwToken *token)
{
    return token->kind == CW_TOKEN_SIGN && *token->text && strchr("+-*/%", *token->text);
}

/* SQLite would take the digits that a text starts with, so that 2025-01-31 is 2025. */
static gboolean check_arithmetic(CwFormula *self, guint index, const CwColumn *column,
                                 GError **error)
{
    if (column->type == CW_TYPE_NUMERIC ||
        (!is_arithmetic(cw_formula_token(self, (gint64)index - 1)) &&
         !is_arithmetic(cw_formula_token(self, index + 1))))
        return TRUE;
    self->fault = cw_formula_token(self, index)->span;
    return cw_formula_refuse(
        self->text, error,
        column->type == CW_TYPE_DATE
            ? _("“%s” holds dates. Use days_between(from, to) to subtract them.")
            : _("“%s” holds categories, not numbers. Compare it with a text, or make it numeric."),
        column->name);
}

/* Division never drops a fraction, and words compare in any letter case, as categories do. */
static void spell(const CwFormula *self, guint index, const CwColumn *const *columns, GString *sql)
{
    const CwToken *token = cw_formula_token(self, index);
    int input = self->input_of[index];
    if (input >= 0)
        g_string_append_printf(
            sql, columns[input]->codes ? "(CAST(?%d AS TEXT) COLLATE NOCASE)" : "?%d", input + 1);
    else if (cw_token_is(token, "/"))
        g_string_append(sql, "* 1.0 /");
    else
        g_string_append_len(sql, self->text + token->span.start,
                            (gssize)(token->span.end - token->span.start));
    g_string_append_c(sql, ' ');
}

static gboolean refuse_statement(CwFormula *self, sqlite3 *calculator, const gsize *starts,
                                 GError **error)
{
    gint64 offset = sqlite3_error_offset(calculator), index = (gint64)self->tokens->len - 1;
    if (offset < 0 || (gsize)offset >= starts[self->tokens->len]) {
        self->fault = cw_formula_token(self, index)->span;
        return cw_formula_refuse(self->text, error,
                                 offset < 0 ? _("It is nested too deeply, or gives several values.")
                                            : _("It ends too early."));
    }
    while (index > 0 && starts[index] > (gsize)offset)
        index--;
    const CwToken *token = cw_formula_token(self, index);
    const CwFunction *function =
        token->kind == CW_TOKEN_FUNCTION && !strstr(sqlite3_errmsg(calculator), "syntax")
            ? cw_function_find(token->text)
            : NULL;
    self->fault = token->span;
    return function ? cw_formula_refuse(self->text, error, _("Write that function as %s(%s)."),
                                        function->name, function->arguments)
                    : refuse_here(self, error);
}

gboolean cw_formula_compile(CwFormula *self, const CwColumn *const *columns, GError **error)
{
    g_autoptr(GString) sql = g_string_new("SELECT (");
    g_autofree gsize *starts = g_new(gsize, self->tokens->len + 1);
    for (guint index = 0; index < self->tokens->len; index++) {
        if (self->input_of[index] >= 0 &&
            !check_arithmetic(self, index, columns[self->input_of[index]], error))
            return FALSE;
        starts[index] = sql->len;
        spell(self, index, columns, sql);
    }
    starts[self->tokens->len] = sql->len;
    self->sql = g_strconcat(sql->str, ")", NULL);
    sqlite3 *calculator = cw_calculator_open();
    sqlite3_stmt *statement = NULL;
    gboolean sound =
        calculator ? sqlite3_prepare_v2(calculator, self->sql, -1, &statement, NULL) == SQLITE_OK ||
                         refuse_statement(self, calculator, starts, error)
                   : cw_fail_for_memory(error);
    sqlite3_finalize(statement);
    sqlite3_close(calculator);
    return sound;
}
