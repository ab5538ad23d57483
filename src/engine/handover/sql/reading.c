#include "engine/handover/sql/reading.h"

#include "engine/base/list.h"
#include "engine/table/markers.h"
#include "engine/values/number.h"
#include "engine/values/words.h"

#include "engine/base/i18n.h"
#include <string.h>

#define PG_NUMBER "'^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-2]?[0-9]?[0-9])? *$'"
#define PG_ZONE "':[0-9.]+ ?(Z|[-+][0-9:]+)$'"
#define IN_PROGRESS ""

CwSqlRow cw_sql_row_start(CwQuery *query, const CwPolicy *policy)
{
    return (CwSqlRow){query, policy, g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new()};
}

void cw_sql_row_clear(CwSqlRow *self)
{
    g_hash_table_unref(self->known);
    g_ptr_array_unref(self->misread);
}

static const char *remember(CwSqlRow *self, const char *key, const char *value)
{
    g_hash_table_insert(self->known, (char *)key, (char *)value);
    return value;
}

static const CwTable *table_of(const CwSqlRow *self)
{
    return self->policy->outline->table;
}

static const char *find_formula(const CwSqlRow *self, const char *column)
{
    g_auto(GStrv) entries = cw_list_split(self->policy->choices->formulas.derive);
    for (char **entry = entries; *entry; entry++) {
        const char *text = NULL;
        g_autofree char *name = cw_formula_split(*entry, &text);
        if (g_strcmp0(name, column) == 0)
            return g_intern_string(text);
    }
    return NULL;
}

/* The cell as the database has it, or as its formula gives it. */
static const char *cell_of(CwSqlRow *self, guint column)
{
    const char *name = table_of(self)->columns[column].name, *formula = find_formula(self, name);
    const char *key = cw_sql(self->query, "cell %u", column),
               *known = g_hash_table_lookup(self->known, key);
    if (!formula)
        return cw_sql(self->query, "t.%s", cw_sql_identifier(self->query, name));
    if (known && !*known)
        g_set_error(cw_query_error(self->query), CW_ERROR, CW_ERROR_INPUT,
                    _("The formula of “%s” rests on its own result."), name);
    if (known)
        return known;
    remember(self, key, IN_PROGRESS);
    return remember(self, key, cw_sql_formula(self, formula));
}

/* Going by its text makes 0.1 in a column of single precision the 0.1 that a file would hold. */
const char *cw_sql_as_number(CwQuery *query, const char *cell)
{
    if (cw_sql_is_postgresql(query))
        return cw_sql(query,
                      "CASE WHEN %s::text ~ " PG_NUMBER " THEN %s::text::float8"
                      " WHEN %s::text = 'true' THEN 1 WHEN %s::text = 'false' THEN 0 END",
                      cell, cell, cell, cell);
    return cw_sql(
        query,
        "CASE WHEN CAST(%s AS NUMERIC) = %s AND abs(CAST(%s AS REAL)) < 9e999 THEN CAST(%s AS REAL) END",
        cell, cell, cell, cell);
}

static const char *as_days(CwQuery *query, const char *cell)
{
    if (cw_sql_is_postgresql(query))
        return cw_sql(
            query,
            "extract(epoch FROM CASE WHEN %s::text !~ '^[0-9]{4}-[0-9]{2}-[0-9]{2}' THEN NULL"
            " WHEN %s::text ~ " PG_ZONE " THEN %s::text::timestamptz AT TIME ZONE 'UTC'"
            " ELSE %s::text::timestamp END)::float8 / 86400",
            cell, cell, cell, cell);
    return cw_sql(
        query, "CASE WHEN %s GLOB '[0-9][0-9][0-9][0-9]-*' THEN strftime('%%s', %s) / 86400.0 END",
        cell, cell);
}

const char *cw_sql_date_text(CwQuery *query, const char *days)
{
    const char *time =
        cw_sql_is_postgresql(query)
            ? cw_sql(
                  query,
                  "to_char(to_timestamp(round(%s * 86400)) AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS')",
                  days)
            : cw_sql(query, "datetime(round(%s * 86400), 'unixepoch')", days);
    return cw_sql(query, "replace(%s, ' 00:00:00', '')", time);
}

static const char *as_text(CwQuery *query, const char *cell)
{
    return cw_sql_is_postgresql(query)
               ? cw_sql(query, "btrim(%s::text, ' ' || chr(9) || chr(10) || chr(13))", cell)
               : cw_sql(query, "trim(%s, char(32, 9, 10, 13))", cell);
}

/* " OPERATOR (a, b)" after `subject`; nothing for an empty list. It takes `numbers`. */
static const char *test_numbers(CwQuery *query, const char *subject, GArray *numbers)
{
    g_autoptr(GArray) list = numbers;
    GString *test = g_string_new(NULL);
    for (guint i = 0; i < list->len; i++)
        g_string_append_printf(test, "%s%s%s", i ? ", " : subject,
                               cw_sql_number(query, g_array_index(list, double, i)),
                               i + 1 == list->len ? ")" : "");
    return cw_sql_keep(query, test);
}

static const char *test_words(CwQuery *query, const char *subject, GPtrArray *words)
{
    g_autoptr(GPtrArray) list = words;
    GString *test = g_string_new(NULL);
    for (guint i = 0; i < list->len; i++) {
        g_autofree char *lower = g_ascii_strdown(list->pdata[i], -1);
        g_string_append_printf(test, "%s%s%s", i ? ", " : subject, cw_sql_text(query, lower),
                               i + 1 == list->len ? ")" : "");
    }
    return cw_sql_keep(query, test);
}

/* Whether a text stands for a missing cell: by custom, or by the user's word. */
static const char *is_blank(const CwSqlRow *self, guint column, const char *text)
{
    CwQuery *query = self->query;
    const CwMarkers *markers = table_of(self)->markers;
    const CwSchema *schema = cw_policy_schema(self->policy);
    const char *key = cw_sql_lower(query, text);
    GPtrArray *present = cw_markers_list(markers, column, CW_MARKED_PRESENT);
    for (guint i = 0; i < schema->n_categorical; i++)
        for (char **level = schema->categorical[i].levels;
             schema->categorical[i].column == column && *level; level++)
            if (**level && cw_word_is_missing(*level))
                g_ptr_array_add(present, *level);
    return cw_sql(query, "(%s IN (SELECT word FROM cw_blanks)%s%s)", key,
                  test_words(query, cw_sql(query, " AND %s NOT IN (", key), present),
                  test_words(query, cw_sql(query, " OR %s IN (", key),
                             cw_markers_list(markers, column, CW_MARKED_MISSING)));
}

/* Such a cell has no warning here to tell of it, so its row gets no score. */
static void watch_for_misreading(CwSqlRow *self, guint column, const char *cell, const char *value)
{
    CwQuery *query = self->query;
    if (g_str_has_prefix(cell, "t."))
        g_ptr_array_add(self->misread,
                        (char *)cw_sql(query, "(%s IS NULL AND %s%s AND NOT %s)", value, cell,
                                       cw_sql_pick(query, " GLOB '*[0-9]*'", "::text ~ '[0-9]'"),
                                       is_blank(self, column, as_text(query, cell))));
}

static const char *read_as_typed(CwSqlRow *self, guint column, CwColumnType type)
{
    CwQuery *query = self->query;
    const char *key = cw_sql(query, "typed %u %d", column, type);
    if (g_hash_table_contains(self->known, key))
        return g_hash_table_lookup(self->known, key);
    const char *cell = cell_of(self, column);
    const char *read = type == CW_TYPE_DATE ? as_days(query, cell) : cw_sql_as_number(query, cell);
    if (type == CW_TYPE_DATE && cw_markers_apply_to(table_of(self)->markers, column))
        read = cw_sql(query, "CASE WHEN NOT %s THEN %s END",
                      is_blank(self, column, as_text(query, cell)), read);
    const char *value = cw_sql_let(query, type == CW_TYPE_DATE ? "days" : "number", NULL, read);
    watch_for_misreading(self, column, cell, value);
    return remember(self, key, value);
}

/* " OR (…)", or nothing. The codes that count are all those beyond the nearest on either side. */
static const char *test_codes(CwSqlRow *self, guint column, const char *value, CwUsualRange usual)
{
    CwQuery *query = self->query;
    g_autoptr(GArray) codes = cw_sentinels_list(usual);
    double below = -INFINITY, above = INFINITY;
    for (guint i = 0; i < codes->len; i++) {
        double code = g_array_index(codes, double, i);
        below = code < usual.min ? code : below;
        above = code > usual.max ? fmin(above, code) : above;
    }
    if (codes->len == 0)
        return "";
    self->needs_codes = TRUE;
    return cw_sql(
        query, " OR ((%s <= %s OR %s >= %s) AND %s IN (SELECT code FROM cw_codes)%s)", value,
        cw_sql_number(query, below), value, cw_sql_number(query, above), value,
        test_numbers(query, cw_sql(query, " AND %s NOT IN (", value),
                     cw_markers_list_numbers(table_of(self)->markers, column, CW_MARKED_PRESENT)));
}

/* " OR …", or nothing. */
static const char *test_marked(const CwSqlRow *self, guint column, const char *number)
{
    return test_numbers(
        self->query, cw_sql(self->query, " OR %s IN (", number),
        cw_markers_list_numbers(table_of(self)->markers, column, CW_MARKED_MISSING));
}

const char *cw_sql_read_number(CwSqlRow *self, guint column, CwColumnType type,
                               const CwUsualRange *usual)
{
    CwQuery *query = self->query;
    const char *value = read_as_typed(self, column, type);
    const char *tests = type == CW_TYPE_DATE
                            ? ""
                            : cw_sql(query, "%s%s", test_marked(self, column, value),
                                     usual ? test_codes(self, column, value, *usual) : "");
    if (!*tests)
        return value;
    const char *cleaned =
        cw_sql(query, "CASE WHEN %s THEN NULL ELSE %s END", tests + strlen(" OR "), value);
    const char *known = g_hash_table_lookup(self->known, cleaned);
    return known ? known
                 : remember(self, cleaned,
                            cw_sql_let(query, "x", table_of(self)->columns[column].name, cleaned));
}

const char *cw_sql_read_word(CwSqlRow *self, guint column)
{
    CwQuery *query = self->query;
    const char *key = cw_sql(query, "word %u", column);
    if (g_hash_table_contains(self->known, key))
        return g_hash_table_lookup(self->known, key);
    const char *text = cw_sql_let(query, "text", NULL, as_text(query, cell_of(self, column)));
    const char *word =
        cw_sql(query, "CASE WHEN %s%s THEN NULL ELSE %s END", is_blank(self, column, text),
               test_marked(self, column, cw_sql_as_number(query, text)), text);
    return remember(self, key,
                    cw_sql_let(query, "word", table_of(self)->columns[column].name, word));
}

const CwUsualRange *cw_sql_usual(const CwSqlRow *self, guint column, const CwUsualRange *usual)
{
    const char *name = table_of(self)->columns[column].name;
    return cw_accepted_covers(self->policy->outline->accepted, "sentinel", name) ? NULL : usual;
}

const char *cw_sql_feature_number(CwSqlRow *self, guint feature)
{
    const char *key = cw_sql(self->query, "feature %u", feature);
    if (g_hash_table_contains(self->known, key))
        return g_hash_table_lookup(self->known, key);
    guint index = cw_policy_schema(self->policy)->numeric[feature].column;
    const CwColumn *column = &table_of(self)->columns[index];
    CwUsualRange usual = {column->summary.min, column->summary.max};
    return remember(
        self, key,
        cw_sql_read_number(self, index, column->type, cw_sql_usual(self, index, &usual)));
}

/* As the query spells a level: in lower case from A to Z, without quotes or a full stop. */
static const char *key_of(CwQuery *query, const char *level)
{
    g_autofree char *key = g_ascii_strdown(level + strspn(level, "'"), -1);
    for (char *end = key + strlen(key); end > key && strchr("'.", end[-1]);)
        *--end = '\0';
    return cw_sql(query, "%s", key);
}

/* The tests that find a level: by its very text, by its key, and as a number. */
typedef struct {
    GString *exact, *keyed, *numbered;
    GHashTable *owners; /* key → how many levels have it */
} Finder;

static void add_key(Finder *self, CwQuery *query, const char *key, guint code)
{
    g_string_append_printf(self->keyed, " WHEN %s THEN %u", cw_sql_text(query, key), code);
}

static void add_level(Finder *self, CwQuery *query, const char *word, const char *level, guint code)
{
    const char *key = key_of(query, level);
    if (!*key || GPOINTER_TO_UINT(g_hash_table_lookup(self->owners, key)) > 1)
        g_string_append_printf(self->exact, " WHEN %s = %s THEN %u", word,
                               cw_sql_text(query, level), code);
    if (*key)
        add_key(self, query, key, code);
    /* SQL folds only A to Z, so the usual spellings of other letters are listed. */
    g_autofree char *lower = g_utf8_strdown(level, -1), *upper = g_utf8_strup(level, -1);
    const char *others[] = {key_of(query, lower), key_of(query, upper)};
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
        if (!g_hash_table_contains(self->owners, others[i]))
            add_key(self, query, others[i], code);
    double number = g_str_equal(key, "true");
    if (number || g_str_equal(key, "false") ||
        (cw_number_parse_plain(key, '.', &number) && fabs(number) < 1e15))
        g_string_append_printf(self->numbered, " WHEN %s THEN %u", cw_sql_number(query, number),
                               code);
}

/* CASE `subject` `tests` ELSE `otherwise` END. It takes `tests`, which may be empty. */
static const char *choose(CwQuery *query, const char *subject, GString *tests,
                          const char *otherwise)
{
    const char *list = cw_sql_keep(query, tests);
    return *list ? cw_sql(query, "CASE %s%s ELSE %s END", subject, list, otherwise) : otherwise;
}

const char *cw_sql_feature_code(CwSqlRow *self, guint category)
{
    CwQuery *query = self->query;
    const CwCategoricalFeature *feature = &cw_policy_schema(self->policy)->categorical[category];
    const char *key = cw_sql(query, "category %u", category),
               *word = cw_sql_read_word(self, feature->column);
    if (g_hash_table_contains(self->known, key))
        return g_hash_table_lookup(self->known, key);
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    Finder finder = {g_string_new(NULL), g_string_new(NULL), g_string_new(NULL), owners};
    for (char **level = feature->levels; *level; level++) {
        char *own = (char *)key_of(query, *level);
        g_hash_table_insert(
            owners, own, GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(owners, own)) + 1));
    }
    /* Of levels that are spelt alike, the last is found. */
    for (guint code = feature->n_levels; code-- > 0;) {
        if (*feature->levels[code])
            add_level(&finder, query, word, feature->levels[code], code);
        else
            g_string_append_printf(finder.exact, " WHEN %s IS NULL THEN %u", word, code);
    }
    const char *code = choose(query, cw_sql(query, "(%s)", cw_sql_as_number(query, word)),
                              finder.numbered, cw_sql(query, "%u", feature->n_levels));
    code = choose(query, cw_sql(query, "rtrim(ltrim(%s, ''''), '''.')", cw_sql_lower(query, word)),
                  finder.keyed, code);
    return remember(
        self, key,
        cw_sql_let(query, "level", feature->name, choose(query, "", finder.exact, code)));
}

const char *cw_sql_row_lists(const CwSqlRow *self)
{
    CwQuery *query = self->query;
    GString *out = g_string_new("WITH cw_blanks (word) AS (VALUES");
    for (guint i = 0; cw_missing_words[i]; i++) {
        g_autofree char *lower = g_ascii_strdown(cw_missing_words[i], -1);
        g_string_append_printf(out, "%s%s(%s)", i ? "," : "", i % 8 ? " " : "\n  ",
                               cw_sql_text(query, lower));
    }
    g_autoptr(GArray) codes = cw_sentinels_list((CwUsualRange){0, 1});
    if (self->needs_codes)
        g_string_append(out, "),\ncw_codes (code) AS (VALUES");
    for (guint i = 0; self->needs_codes && i < codes->len; i++)
        g_string_append_printf(
            out, "%s%s(%s)", i ? "," : "", i % 6 ? " " : "\n  ",
            (i ? cw_sql_number : cw_sql_double)(query, g_array_index(codes, double, i)));
    return cw_sql_keep(query, g_string_append_c(out, ')'));
}
