/* Reads a formula by SQLite's grammar, which PostgreSQL's differs from, and brackets every part. */
#include "engine/handover/sql/postgresql-terms.h"

#include <string.h>

/* From the loosest binding to the tightest. */
typedef enum { NONE, OR, AND, NOT, EQUALITY, ORDER, SUM, PRODUCT, JOINING, UNARY } Binding;

static CwTerm read_expression(CwTranslation *self, Binding above);

static const CwToken *peek(const CwTranslation *self)
{
    return cw_formula_token(self->source->formula, self->next);
}

static gboolean take(CwTranslation *self, const char *word)
{
    gboolean found = cw_token_is(peek(self), word);
    self->next += found;
    return found;
}

static Binding binding_of(const CwToken *token)
{
    static const char *const words[] = {
        [OR] = " or ",
        [AND] = " and ",
        [NOT] = "",
        [EQUALITY] = " = == <> != is in between like glob not isnull notnull ",
        [ORDER] = " < <= > >= ",
        [SUM] = " + - ",
        [PRODUCT] = " * / % ",
        [JOINING] = " || "};
    g_autofree char *word = g_strconcat(" ", token->text, " ", NULL);
    for (Binding binding = OR; cw_token_is(token, token->text) && binding < UNARY; binding++)
        if (strstr(words[binding], word))
            return binding;
    return NONE;
}

static CwTerm test_of(CwTranslation *self, CwTerm left, const char *word, CwTerm right)
{
    return (CwTerm){cw_sql(self->query, "(%s %s %s)", cw_term_test(self, left), word,
                           cw_term_test(self, right)),
                    CW_TERM_TEST, left.folds || right.folds};
}

static CwTerm negate(CwTranslation *self, CwTerm term)
{
    return (CwTerm){cw_sql(self->query, "(NOT %s)", cw_term_test(self, term)), CW_TERM_TEST,
                    term.folds};
}

static void add(GArray *terms, CwTerm term)
{
    g_array_append_val(terms, term);
}

/* Of CwTerm: those in brackets. */
static GArray *read_list(CwTranslation *self)
{
    GArray *terms = g_array_new(FALSE, FALSE, sizeof(CwTerm));
    for (gboolean more = take(self, "(") && !cw_token_is(peek(self), ")"); more;
         more = take(self, ","))
        add(terms, read_expression(self, NONE));
    if (!take(self, ")"))
        cw_term_refuse(self);
    return terms;
}

static CwTerm read_case(CwTranslation *self)
{
    CwTerm subject = {NULL};
    if (!cw_token_is(peek(self), "when"))
        subject = cw_term_bind(self, read_expression(self, NONE));
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(CwTerm));
    while (take(self, "when")) {
        CwTerm test = read_expression(self, NONE);
        add(parts, subject.sql ? cw_term_compare(self, subject, "=", test) : test);
        take(self, "then");
        add(parts, read_expression(self, NONE));
    }
    if (take(self, "else"))
        add(parts, read_expression(self, NONE));
    return take(self, "end") ? cw_term_choose(self, parts) : cw_term_refuse(self);
}

static CwTerm read_cast(CwTranslation *self)
{
    take(self, "(");
    CwTerm term = read_expression(self, NONE),
           result = {.type = CW_TERM_NUMBER, .folds = term.folds};
    take(self, "as");
    self->blame = self->next;
    if (take(self, "integer") || take(self, "int")) {
        result.sql = cw_sql(self->query, "(trunc(%s) + 0)", cw_term_number(self, term));
        result.reads_same = TRUE;
    } else if (take(self, "real") || take(self, "float") || take(self, "double")) {
        result.sql = cw_term_number(self, term);
    } else if (take(self, "text")) {
        result = (CwTerm){cw_term_text(self, term), CW_TERM_TEXT, term.folds, TRUE};
    }
    return result.sql && take(self, ")") ? result : cw_term_refuse(self);
}

static CwTerm read_keyword(CwTranslation *self)
{
    if (take(self, "null"))
        return (CwTerm){"NULL"};
    if (take(self, "true"))
        return (CwTerm){"true", CW_TERM_TEST};
    if (take(self, "false"))
        return (CwTerm){"false", CW_TERM_TEST};
    if (take(self, "not"))
        return negate(self, read_expression(self, NOT));
    if (take(self, "case"))
        return read_case(self);
    return take(self, "cast") ? read_cast(self) : cw_term_refuse(self);
}

static CwTerm read_sign(CwTranslation *self)
{
    if (take(self, "+"))
        return read_expression(self, UNARY);
    if (take(self, "-")) {
        CwTerm term = read_expression(self, UNARY);
        return (CwTerm){cw_sql(self->query, "(0 - %s)", cw_term_number(self, term)), CW_TERM_NUMBER,
                        term.folds, .reads_same = term.reads_same};
    }
    g_autoptr(GArray) terms = read_list(self);
    return terms->len == 1 ? g_array_index(terms, CwTerm, 0) : cw_term_refuse(self);
}

static CwTerm read_operand(CwTranslation *self)
{
    const CwToken *token = peek(self);
    guint index = self->blame = self->next;
    if (token->kind == CW_TOKEN_KEYWORD || token->kind == CW_TOKEN_SIGN)
        return token->kind == CW_TOKEN_SIGN ? read_sign(self) : read_keyword(self);
    self->next++;
    if (token->kind == CW_TOKEN_NUMBER)
        return (CwTerm){cw_sql_double(self->query, g_ascii_strtod(token->text, NULL)),
                        CW_TERM_NUMBER, .reads_same = !strpbrk(token->text, ".eE")};
    if (token->kind == CW_TOKEN_TEXT)
        return (CwTerm){cw_sql(self->query, "%s::text", cw_sql_formula_text(self->source, index)),
                        CW_TERM_TEXT, .literal = token->text};
    if (token->kind == CW_TOKEN_FUNCTION) {
        g_autoptr(GArray) arguments = read_list(self);
        self->blame = index;
        return cw_term_call(self, token->text, arguments);
    }
    const CwSqlInput *input = &self->source->inputs[self->source->formula->input_of[index]];
    gboolean is_category = input->type == CW_TYPE_CATEGORICAL;
    return (CwTerm){input->value, input->type == CW_TYPE_NUMERIC ? CW_TERM_NUMBER : CW_TERM_TEXT,
                    is_category, is_category, TRUE};
}

static CwTerm read_is(CwTranslation *self, CwTerm left)
{
    gboolean differs = take(self, "not");
    if (take(self, "distinct") && take(self, "from"))
        differs = !differs;
    if (cw_token_is(peek(self), "true") || cw_token_is(peek(self), "false"))
        left = (CwTerm){cw_term_test(self, left), CW_TERM_TEST};
    return cw_term_compare(self, left, differs ? "IS DISTINCT FROM" : "IS NOT DISTINCT FROM",
                           read_expression(self, EQUALITY));
}

/* Only the subject decides how the list's items compare. */
static CwTerm read_in(CwTranslation *self, CwTerm subject)
{
    g_autoptr(GArray) items = read_list(self);
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    g_ptr_array_add(tests, (char *)"false");
    for (guint i = 0; i < items->len; i++) {
        CwTerm item = g_array_index(items, CwTerm, i);
        item.folds = item.is_column = FALSE;
        g_ptr_array_add(tests,
                        (char *)cw_term_test(self, cw_term_compare(self, subject, "=", item)));
    }
    return (CwTerm){cw_sql(self->query, "(%s)", cw_sql_join(self->query, tests, "OR")),
                    CW_TERM_TEST, subject.folds};
}

static CwTerm read_like(CwTranslation *self, CwTerm subject)
{
    CwQuery *query = self->query;
    const char *pattern = cw_term_text(self, read_expression(self, EQUALITY));
    const char *escape =
        take(self, "escape") ? cw_term_text(self, read_expression(self, EQUALITY)) : "''";
    return (CwTerm){cw_sql(query, "(%s LIKE %s ESCAPE %s)",
                           cw_sql_lower(query, cw_term_text(self, subject)),
                           cw_sql_lower(query, pattern), cw_sql_lower(query, escape)),
                    CW_TERM_TEST, subject.folds};
}

/* The tests that are words. */
static CwTerm read_test(CwTranslation *self, CwTerm left)
{
    const CwTerm null = {"NULL"};
    if (take(self, "not"))
        return negate(self, read_test(self, left));
    if (take(self, "is"))
        return read_is(self, left);
    if (take(self, "isnull") || take(self, "null"))
        return cw_term_compare(self, left, "IS NOT DISTINCT FROM", null);
    if (take(self, "notnull"))
        return cw_term_compare(self, left, "IS DISTINCT FROM", null);
    if (take(self, "like"))
        return read_like(self, left);
    left = cw_term_bind(self, left);
    if (take(self, "in"))
        return read_in(self, left);
    if (!take(self, "between")) {
        self->blame = self->next++;
        return cw_term_refuse(self);
    }
    CwTerm low = cw_term_compare(self, left, ">=", read_expression(self, AND));
    take(self, "and");
    return test_of(self, low, "AND",
                   cw_term_compare(self, left, "<=", read_expression(self, EQUALITY)));
}

static CwTerm calculate(CwTranslation *self, CwTerm left, const char *sign, CwTerm right)
{
    CwQuery *query = self->query;
    const char *a = cw_term_number(self, left), *b = cw_term_number(self, right);
    CwTerm result = {.type = CW_TERM_NUMBER, .folds = left.folds || right.folds};
    if (*sign == '%')
        result.sql = cw_sql(
            query, "mod(trunc(%s)::text::numeric, nullif(trunc(%s), 0)::text::numeric)::float8", a,
            b);
    else if (*sign == '/')
        result.sql = cw_sql(query, "(%s / nullif(%s, 0))", a, b);
    else
        result.sql = cw_sql(query, "(%s %s %s)", a, sign, b);
    return result;
}

static CwTerm read_operation(CwTranslation *self, CwTerm left, Binding binding)
{
    const CwToken *token = peek(self);
    if (binding == EQUALITY && token->kind == CW_TOKEN_KEYWORD)
        return read_test(self, left);
    guint index = self->next++;
    CwTerm right = read_expression(self, binding);
    self->blame = index;
    if (binding == OR || binding == AND)
        return test_of(self, left, binding == OR ? "OR" : "AND", right);
    if (binding == EQUALITY || binding == ORDER)
        return cw_term_compare(self, left, g_str_equal(token->text, "==") ? "=" : token->text,
                               right);
    if (binding == JOINING)
        return (CwTerm){
            cw_sql(self->query, "(%s || %s)", cw_term_text(self, left), cw_term_text(self, right)),
            CW_TERM_TEXT, left.folds || right.folds};
    return calculate(self, left, token->text, right);
}

/* It ends at an operator that binds no tighter than `above`. */
static CwTerm read_expression(CwTranslation *self, Binding above)
{
    CwTerm term = read_operand(self);
    for (Binding binding; (binding = binding_of(peek(self))) > above;)
        term = read_operation(self, term, binding);
    return term;
}

const char *cw_sql_formula_for_postgresql(const CwSqlFormula *self)
{
    CwTranslation translation = {self, self->query};
    CwTerm term = read_expression(&translation, NONE);
    if (translation.next < self->formula->tokens->len)
        cw_sql_formula_refuse(self, translation.next);
    return term.type == CW_TERM_TEXT ? term.sql : cw_term_number(&translation, term);
}
