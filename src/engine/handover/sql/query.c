#include "engine/handover/sql/query.h"

#include "engine/base/format.h"

#include "engine/base/i18n.h"
#include <string.h>

/* PostgreSQL allows 1,664 columns in a step, and SQLite 2,000. */
#define WIDEST_STEP 1600
#define MOST_STEPS 400
/* SQLite allows an expression 1,000 levels, and each term of a sum is one. */
#define TERMS_PER_BRACKET 40

typedef struct {
    const char *name, *note, *expression;
    GPtrArray *reads;
    guint step;
    guint read_until; /* the last step that reads it; 0 if none does */
} Value;

struct CwQuery {
    CwDialect dialect;
    GPtrArray *texts, *values;
    GHashTable *named;
    GError *error;
};

static void value_free(gpointer value)
{
    g_ptr_array_unref(((Value *)value)->reads);
    g_free(value);
}

CwQuery *cw_query_new(CwDialect dialect)
{
    CwQuery *self = g_new(CwQuery, 1);
    *self = (CwQuery){dialect, g_ptr_array_new_with_free_func(g_free),
                      g_ptr_array_new_with_free_func(value_free),
                      g_hash_table_new(g_str_hash, g_str_equal)};
    return self;
}

void cw_query_free(CwQuery *self)
{
    g_hash_table_unref(self->named);
    g_ptr_array_unref(self->values);
    g_ptr_array_unref(self->texts);
    g_clear_error(&self->error);
    g_free(self);
}

GError **cw_query_error(CwQuery *self)
{
    return self->error ? NULL : &self->error;
}

gboolean cw_query_check(CwQuery *self, GError **error)
{
    if (self->error)
        g_propagate_error(error, g_error_copy(self->error));
    return !self->error;
}

static const char *keep(CwQuery *self, char *text)
{
    g_ptr_array_add(self->texts, text);
    return text;
}

const char *cw_sql(CwQuery *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return keep(self, text);
}

const char *cw_sql_keep(CwQuery *self, GString *text)
{
    return keep(self, g_string_free(text, FALSE));
}

gboolean cw_sql_is_postgresql(const CwQuery *self)
{
    return self->dialect == CW_DIALECT_POSTGRESQL;
}

const char *cw_sql_pick(const CwQuery *self, const char *sqlite, const char *postgresql)
{
    return cw_sql_is_postgresql(self) ? postgresql : sqlite;
}

const char *cw_sql_number(CwQuery *self, double value)
{
    /* An infinity becomes a number that can still be added to. */
    CwText exact = cw_format_exact(isfinite(value) ? value + 0.0 : copysign(1e300, value));
    return cw_sql(self, "%s%s", exact.text, strpbrk(exact.text, ".e") ? "" : ".0");
}

const char *cw_sql_double(CwQuery *self, double value)
{
    return cw_sql(self, "%s%s", cw_sql_number(self, value), cw_sql_pick(self, "", "::float8"));
}

const char *cw_sql_text(CwQuery *self, const char *text)
{
    GString *quoted = g_string_new(text);
    g_string_replace(quoted, "'", "''", 0);
    /* Only with an E does a backslash mean the same under every setting. */
    gboolean escaped = cw_sql_is_postgresql(self) && g_string_replace(quoted, "\\", "\\\\", 0) > 0;
    return cw_sql(self, "%s'%s'", escaped ? "E" : "", cw_sql_keep(self, quoted));
}

const char *cw_sql_identifier(CwQuery *self, const char *name)
{
    GString *quoted = g_string_new(name);
    g_string_replace(quoted, "\"", "\"\"", 0);
    return cw_sql(self, "\"%s\"", cw_sql_keep(self, quoted));
}

/* No character that an editor or a database takes for the end of a line stays. */
static void append_line(GString *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append(out, *valid ? "-- " : "--");
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        gboolean plain = g_unichar_isprint(character) && !g_unichar_isspace(character);
        g_string_append_unichar(out, plain ? character : ' ');
    }
    g_string_append_c(out, '\n');
}

void cw_sql_append_comment(GString *out, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        append_line(out, *line);
}

const char *cw_sql_max(CwQuery *self, const char *a, const char *b)
{
    return cw_sql(self, "%s(%s, %s)", cw_sql_pick(self, "max", "greatest"), a, b);
}

const char *cw_sql_min(CwQuery *self, const char *a, const char *b)
{
    return cw_sql(self, "%s(%s, %s)", cw_sql_pick(self, "min", "least"), a, b);
}

const char *cw_sql_lower(CwQuery *self, const char *text)
{
    return cw_sql_is_postgresql(self) ? cw_sql(self, "lower((%s) COLLATE \"C\")", text)
                                      : cw_sql(self, "lower(%s)", text);
}

static void append_terms(GString *out, char *const *terms, gsize count, const char *operator)
{
    gsize size = 1;
    while (size * TERMS_PER_BRACKET < count)
        size *= TERMS_PER_BRACKET;
    for (gsize first = 0; first < count; first += size) {
        if (first > 0)
            g_string_append_printf(out, count > 3 ? "\n        %s " : " %s ", operator);
        g_string_append(out, size > 1 ? "(" : terms[first]);
        if (size > 1) {
            append_terms(out, terms + first, MIN(size, count - first), operator);
            g_string_append_c(out, ')');
        }
    }
}

const char *cw_sql_join(CwQuery *self, const GPtrArray *terms, const char *operator)
{
    GString *out = g_string_new(NULL);
    append_terms(out, (char *const *)terms->pdata, terms->len, operator);
    return cw_sql_keep(self, out);
}

/* The values that an expression names. Users' text is always within quotes. */
static GPtrArray *find_reads(const CwQuery *self, const char *expression)
{
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    GPtrArray *reads = g_ptr_array_new();
    for (const char *at = expression; *at;) {
        gsize length = strspn(at, "abcdefghijklmnopqrstuvwxyz0123456789_");
        char word[32] = "";
        memcpy(word, at, MIN(length, sizeof word - 1));
        Value *value = g_hash_table_lookup(self->named, word);
        if (value && g_hash_table_add(found, value))
            g_ptr_array_add(reads, value);
        const char *closing = *at == '\'' || *at == '"' ? strchr(at + 1, *at) : NULL;
        at = closing ? closing + 1 : at + MAX(length, 1);
    }
    return reads;
}

static guint step_after(const GPtrArray *reads)
{
    guint step = 1;
    for (guint i = 0; i < reads->len; i++)
        step = MAX(step, ((const Value *)reads->pdata[i])->step + 1);
    return step;
}

const char *cw_sql_let(CwQuery *self, const char *kind, const char *note, const char *expression)
{
    if (g_hash_table_contains(self->named, expression))
        return expression;
    Value *value = g_new(Value, 1);
    *value =
        (Value){cw_sql(self, "%s_%u", kind, self->values->len + 1),
                note ? cw_sql(self, "%s", note) : NULL, expression, find_reads(self, expression)};
    value->step = step_after(value->reads);
    g_ptr_array_add(self->values, value);
    g_hash_table_insert(self->named, (char *)value->name, value);
    return value->name;
}

static void mark_reads(const GPtrArray *reads, guint step)
{
    for (guint i = 0; i < reads->len; i++) {
        Value *value = reads->pdata[i];
        value->read_until = MAX(value->read_until, step);
    }
}

/* Returns its width. */
static guint append_columns(const CwQuery *self, guint step, GString *out)
{
    guint width = 0;
    for (guint i = 0; i < self->values->len; i++) {
        const Value *value = self->values->pdata[i];
        if (value->step < step && value->read_until > step)
            g_string_append_printf(out, "%s%s%s", width ? "," : "", width % 8 ? " " : "\n      ",
                                   value->name);
        width += value->step < step && value->read_until > step;
    }
    for (guint i = 0; i < self->values->len; i++) {
        const Value *value = self->values->pdata[i];
        if (value->step != step || value->read_until == 0)
            continue;
        g_string_append(out, width++ ? ",\n      " : "\n      ");
        if (value->note) {
            append_line(out, value->note);
            g_string_append(out, "      ");
        }
        g_string_append_printf(out, "%s AS %s", value->expression, value->name);
    }
    return width;
}

const char *cw_query_select(CwQuery *self, const char *ending, const char *condition)
{
    g_autoptr(GPtrArray) reads =
        find_reads(self, cw_sql(self, "%s %s", ending, condition ? condition : ""));
    guint last = step_after(reads) - 1, widest = 0;
    mark_reads(reads, last + 1);
    for (guint i = self->values->len; i-- > 0;) {
        const Value *value = self->values->pdata[i];
        if (value->read_until > 0)
            mark_reads(value->reads, value->step);
    }
    GString *out = g_string_new("  WITH");
    for (guint step = 1; step <= MIN(last, MOST_STEPS); step++) {
        g_string_append_printf(out, "%s\n  step_%u AS (\n    SELECT", step > 1 ? "," : "", step);
        guint width = append_columns(self, step, out);
        widest = MAX(widest, width);
        if (step > 1)
            g_string_append_printf(out, "\n    FROM step_%u", step - 1);
        /* An offset keeps the planner from copying a step into each place that reads it. */
        g_string_append(out, cw_sql_pick(self, "\n    LIMIT 1 OFFSET 0)", "\n    OFFSET 0)"));
    }
    g_string_append_printf(out, "\n  SELECT %s\n  FROM step_%u", ending, last);
    if (condition)
        g_string_append_printf(out, "\n  WHERE %s", condition);
    if (widest > WIDEST_STEP || last > MOST_STEPS)
        g_set_error(
            cw_query_error(self), CW_ERROR, CW_ERROR_LIMIT,
            _("The query would hold more columns or steps than a database allows. Use fewer features or formulas, or export a .cwmodel file."));
    return cw_sql_keep(self, out);
}
