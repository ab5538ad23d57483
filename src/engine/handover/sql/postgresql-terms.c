#include "engine/handover/sql/postgresql-terms.h"

#include <string.h>

#define LEADING_NUMBER "'^ *[-+]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][-+]?[0-9]{1,2})?'"
#define POWER                                                                                      \
    "CASE WHEN $2 = 0 AND $1 IS NOT NULL THEN 1 WHEN $1 < 0 AND $2 <> trunc($2) THEN NULL"         \
    " WHEN $1 = 0 THEN CASE WHEN $2 > 0 THEN 0 WHEN $2 < 0 THEN 'Infinity'::float8 END"            \
    " WHEN $2 * ln(abs($1)) > 709.78 THEN 'Infinity' WHEN $2 * ln(abs($1)) < -708 THEN 0 ELSE power($1, $2) END"
#define START "(CASE WHEN $2 < 0 THEN length($1) + trunc($2) + 1 ELSE trunc($2) END)"

/* Arguments are n for a number, t for text and d for a date. Results are n, t, or w for a whole
 * number. */
typedef struct {
    const char *name, *arguments;
    char result;
    const char *sql;
} Function;

/* clang-format off */
static const Function functions[] = {
    {"year", "d", 'w', "extract(year FROM $1)"},
    {"quarter", "d", 'w', "extract(quarter FROM $1)"},
    {"month", "d", 'w', "extract(month FROM $1)"},
    {"day", "d", 'w', "extract(day FROM $1)"},
    {"weekday", "d", 'w', "extract(isodow FROM $1)"},
    {"hour", "d", 'w', "extract(hour FROM $1)"},
    {"days_between", "dd", 'n', "extract(epoch FROM $2)::float8 / 86400 - extract(epoch FROM $1)::float8 / 86400"},
    {"julianday", "d", 'n', "(extract(epoch FROM $1)::float8 + 210866760000) / 86400"},
    {"date", "d", 't', "to_char($1, 'YYYY-MM-DD')"},
    {"abs", "n", 'n', "abs($1)"},
    {"sign", "n", 'w', "sign($1)"},
    {"floor", "n", 'n', "floor($1)"},
    {"ceil", "n", 'n', "ceil($1)"},
    {"round", "n", 'n', "sign($1) * floor(abs($1) + 0.5)"},
    {"round", "nn", 'n', "CASE WHEN $2 IS NOT NULL THEN round($1::text::numeric, least(greatest(trunc($2), 0), 30)::int) END"},
    {"ln", "n", 'n', "CASE WHEN $1 > 0 THEN ln($1) END"},
    {"log", "n", 'n', "CASE WHEN $1 > 0 THEN log($1) END"},
    {"log", "nn", 'n', "CASE WHEN $1 > 1 AND $2 > 0 THEN ln($2) / ln($1) END"},
    {"log10", "n", 'n', "CASE WHEN $1 > 0 THEN log($1) END"},
    {"log2", "n", 'n', "CASE WHEN $1 > 0 THEN ln($1) / ln(2::float8) END"},
    {"exp", "n", 'n', "CASE WHEN $1 > 709.78 THEN 'Infinity'::float8 WHEN $1 < -708 THEN 0 ELSE exp($1) END"},
    {"sqrt", "n", 'n', "CASE WHEN $1 >= 0 THEN sqrt($1) END"},
    {"power", "nn", 'n', POWER},
    {"pow", "nn", 'n', POWER},
    {"mod", "nn", 'n', "$1 - $2 * trunc($1 / nullif($2, 0))"},
    {"length", "t", 'w', "length($1)"},
    {"lower", "t", 't', "lower($1 COLLATE \"C\")"},
    {"upper", "t", 't', "upper($1 COLLATE \"C\")"},
    {"trim", "t", 't', "btrim($1)"},
    {"trim", "tt", 't', "btrim($1, $2)"},
    {"ltrim", "t", 't', "ltrim($1)"},
    {"ltrim", "tt", 't', "ltrim($1, $2)"},
    {"rtrim", "t", 't', "rtrim($1)"},
    {"rtrim", "tt", 't', "rtrim($1, $2)"},
    {"substr", "tn", 't', "substr($1, " START "::int)"},
    {"substr", "tnn", 't', "substr($1, (" START " + least(trunc($3), 0))::int, abs(trunc($3))::int)"},
    {"instr", "tt", 'w', "strpos($1, $2)"},
    {"replace", "ttt", 't', "replace($1, $2, $3)"},
};
/* clang-format on */

CwTerm cw_term_refuse(CwTranslation *self)
{
    cw_sql_formula_refuse(self->source, self->blame);
    return (CwTerm){"NULL"};
}

CwTerm cw_term_bind(CwTranslation *self, CwTerm term)
{
    if (term.type != CW_TERM_NULL && !term.literal)
        term.sql = cw_sql_let(self->query, "part", NULL, term.sql);
    return term;
}

const char *cw_term_number(CwTranslation *self, CwTerm term)
{
    if (term.type == CW_TERM_TEXT) {
        const char *text = cw_term_bind(self, term).sql;
        return cw_sql(self->query,
                      "coalesce(substring(%s FROM " LEADING_NUMBER ")::float8, 0 * length(%s))",
                      text, text);
    }
    return term.type == CW_TERM_NUMBER ? term.sql
                                       : cw_sql(self->query, "%s::int::float8", term.sql);
}

const char *cw_term_text(CwTranslation *self, CwTerm term)
{
    if (term.type == CW_TERM_NUMBER && !term.reads_same)
        cw_term_refuse(self);
    return term.type == CW_TERM_TEXT ? term.sql
                                     : cw_sql(self->query, "%s::text", cw_term_number(self, term));
}

const char *cw_term_test(CwTranslation *self, CwTerm term)
{
    return term.type == CW_TERM_TEST ? term.sql
                                     : cw_sql(self->query, "(%s <> 0)", cw_term_number(self, term));
}

CwTerm cw_term_compare(CwTranslation *self, CwTerm left, const char *sign, CwTerm right)
{
    CwQuery *query = self->query;
    CwTerm result = {.type = CW_TERM_TEST, .folds = left.folds || right.folds};
    if (left.type != CW_TERM_TEXT && right.type != CW_TERM_TEXT) {
        result.sql = cw_sql(query, "(%s %s %s)", cw_term_number(self, left), sign,
                            cw_term_number(self, right));
        return result;
    }
    /* SQLite finds any number less than any text, which nobody means. */
    gboolean mixed =
        left.type != right.type && left.type != CW_TERM_NULL && right.type != CW_TERM_NULL;
    if (mixed && !left.is_column && !right.is_column)
        return cw_term_refuse(self);
    const char *fold = result.folds ? "lower" : "";
    result.sql = cw_sql(query, "(%s(%s COLLATE \"C\") %s %s(%s COLLATE \"C\"))", fold,
                        cw_term_text(self, left), sign, fold, cw_term_text(self, right));
    return result;
}

CwTerm cw_term_choose(CwTranslation *self, const GArray *parts)
{
    const CwTerm *each = (const CwTerm *)parts->data;
    CwTerm result = {.type = CW_TERM_NUMBER, .reads_same = TRUE};
    for (guint i = 0; i < parts->len; i++) {
        gboolean is_result = i % 2 || i + 1 == parts->len;
        result.folds |= each[i].folds;
        result.type = is_result ? MAX(result.type, each[i].type) : result.type;
        result.reads_same &= !is_result || each[i].type != CW_TERM_NUMBER || each[i].reads_same;
    }
    GString *out = g_string_new("(CASE");
    for (guint i = 0; i < parts->len; i++) {
        if (i % 2 == 0 && i + 1 < parts->len)
            g_string_append_printf(out, " WHEN %s", cw_term_test(self, each[i]));
        else
            g_string_append_printf(
                out, i % 2 ? " THEN %s" : " ELSE %s",
                (result.type == CW_TERM_TEXT ? cw_term_text : cw_term_number)(self, each[i]));
    }
    result.sql = cw_sql_keep(self->query, g_string_append(out, " END)"));
    return result;
}

static CwTerm choose_of_three(CwTranslation *self, CwTerm test, CwTerm yes, CwTerm no)
{
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(CwTerm));
    return cw_term_choose(self, g_array_append_vals(parts, (CwTerm[]){test, yes, no}, 3));
}

/* The functions that give one of their arguments, a pair at a time. */
static CwTerm pick(CwTranslation *self, const char *name, CwTerm first, CwTerm second)
{
    const CwTerm null = {"NULL"};
    first = cw_term_bind(self, first);
    second = cw_term_bind(self, second);
    first.is_column = second.is_column = FALSE;
    if (g_str_equal(name, "nullif"))
        return choose_of_three(self, cw_term_compare(self, first, "=", second), null, first);
    if (g_str_equal(name, "coalesce") || g_str_equal(name, "ifnull"))
        return choose_of_three(self, cw_term_compare(self, first, "IS DISTINCT FROM", null), first,
                               second);
    gboolean least = g_str_equal(name, "min");
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(CwTerm));
    const CwTerm ways[] = {cw_term_compare(self, first, least ? "<" : ">=", second), first,
                           cw_term_compare(self, first, least ? ">=" : "<", second), second};
    return cw_term_choose(self, g_array_append_vals(parts, ways, G_N_ELEMENTS(ways)));
}

static const char *as_argument(CwTranslation *self, CwTerm term, char kind)
{
    if (kind == 'd' && term.type != CW_TERM_TEXT)
        return cw_term_refuse(self).sql;
    const char *value = cw_sql_let(self->query, "part", NULL,
                                   (kind == 'n' ? cw_term_number : cw_term_text)(self, term));
    return kind == 'd'
               ? cw_sql(self->query,
                        "(CASE WHEN %s ~ '^[0-9]{4}-[0-9]{2}-[0-9]{2}' THEN %s::timestamp END)",
                        value, value)
               : value;
}

static CwTerm apply(CwTranslation *self, const Function *function, const CwTerm *arguments)
{
    CwTerm result = {.type = function->result == 't' ? CW_TERM_TEXT : CW_TERM_NUMBER,
                     .reads_same = function->result == 'w'};
    GString *sql = g_string_new(function->sql);
    for (guint i = 0; function->arguments[i]; i++) {
        result.folds |= arguments[i].folds;
        g_string_replace(sql, (char[]){'$', (char)('1' + i), '\0'},
                         as_argument(self, arguments[i], function->arguments[i]), 0);
    }
    result.sql = cw_sql(self->query, "(%s)%s", cw_sql_keep(self->query, sql),
                        function->result == 't' ? "" : "::float8");
    return result;
}

static CwTerm format_date(CwTranslation *self, const char *format, CwTerm date)
{
    static const char letters[] = "YmdHMSj";
    static const char *const patterns[] = {"YYYY", "MM", "DD", "HH24", "MI", "SS", "DDD"};
    const char *time = as_argument(self, date, 'd');
    GString *sql = g_string_new(NULL);
    g_string_printf(sql, "(left(%s::text, 0)", time);
    for (const char *at = format; *at;) {
        gsize plain = strcspn(at, "%");
        const char *letter = !plain && at[1] ? strchr(letters, at[1]) : NULL;
        if (plain)
            g_string_append_printf(
                sql, " || %s",
                cw_sql_text(self->query, cw_sql(self->query, "%.*s", (int)plain, at)));
        else if (letter)
            g_string_append_printf(sql, " || to_char(%s, '%s')", time, patterns[letter - letters]);
        else if (at[1] == 'w')
            g_string_append_printf(sql, " || extract(dow FROM %s)", time);
        else
            cw_term_refuse(self);
        at += plain ? plain : 1 + (at[1] != '\0');
    }
    return (CwTerm){cw_sql_keep(self->query, g_string_append_c(sql, ')')), CW_TERM_TEXT};
}

CwTerm cw_term_call(CwTranslation *self, const char *name, GArray *arguments)
{
    static const char *const picking[] = {"coalesce", "ifnull", "nullif", "min", "max", NULL};
    const CwTerm *each = (const CwTerm *)arguments->data;
    if (g_str_equal(name, "iif"))
        return cw_term_choose(self, arguments);
    if (g_str_equal(name, "strftime") && arguments->len == 2 && each[0].literal)
        return format_date(self, each[0].literal, each[1]);
    if (g_strv_contains(picking, name) && arguments->len > 1) {
        CwTerm result = each[0];
        for (guint i = 1; i < arguments->len; i++)
            result = pick(self, name, result, each[i]);
        return result;
    }
    for (const Function *function = functions; function < functions + G_N_ELEMENTS(functions);
         function++)
        if (g_str_equal(function->name, name) && strlen(function->arguments) == arguments->len)
            return apply(self, function, each);
    return cw_term_refuse(self);
}
