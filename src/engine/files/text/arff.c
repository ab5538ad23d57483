/* Weka's ARFF and KEEL's variant of it, whose headers declare the columns. */
#include "engine/files/text/scanner.h"
#include "engine/files/text/text-rows.h"
#include "engine/files/text/transcript.h"
#include "engine/values/words.h"

#include "engine/base/i18n.h"
#include <string.h>

#define LINES_PER_CHECK 4096
#define BLANKS " \t"

typedef struct {
    const CwSheet *sheet;
    gsize offset, number; /* of the next line; the number of this one, from 1 */
    GString *text, *value;
} Lines;

/* The next line that is no comment, or NULL. A very long one is cut, perhaps inside a character. */
static const char *next_line(Lines *self)
{
    while (self->offset < self->sheet->size) {
        gsize start = self->offset;
        self->offset = cw_sheet_next_line(self->sheet, start);
        self->number++;
        g_string_append_len(g_string_truncate(self->text, 0), self->sheet->text + start,
                            (gssize)MIN(self->offset - start, CW_MAX_RECORD_BYTES + 1));
        const char *line = g_strstrip(self->text->str);
        if (*line && *line != '%')
            return line;
    }
    return NULL;
}

/* What follows `keyword` at the start of `line`, or NULL. */
static const char *after_keyword(const char *line, const char *keyword)
{
    gsize length = strlen(keyword);
    if (!line || g_ascii_strncasecmp(line, keyword, length) != 0 ||
        (line[length] && !strchr(BLANKS "%", line[length])))
        return NULL;
    return line + length + strspn(line + length, BLANKS);
}

static const char *read_quoted(const char *at, GString *value)
{
    static const char letters[] = "nrt", meanings[] = "\n\r\t";
    char quote = *at++;
    for (; *at && (*at != quote || at[1] == quote); at++) {
        gboolean escaped = *at == '\\' && at[1];
        at += escaped || *at == quote;
        const char *letter = escaped ? strchr(letters, *at) : NULL;
        g_string_append_c(value, letter ? meanings[letter - letters] : *at);
    }
    return *at ? at + 1 : NULL;
}

/* Reads a value that ends at one of `stops` or at a comment, and returns what follows it; or NULL
 * for an open quote. */
static const char *read_value(const char *at, const char *stops, GString *value)
{
    g_string_truncate(value, 0);
    at += strspn(at, BLANKS);
    if (*at == '\'' || *at == '"') {
        at = read_quoted(at, value);
    } else {
        for (; *at && !strchr(stops, *at) &&
               (*at != '%' || (value->len > 0 && !strchr(BLANKS, at[-1])));
             at++)
            g_string_append_c(value, *at);
        g_string_truncate(value, strlen(g_strchomp(value->str)));
    }
    at = at ? at + strspn(at, BLANKS) : NULL;
    return at && *at == '%' ? "" : at;
}

static GPtrArray *read_list(const char *at, GString *value)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    for (; (at = read_value(at, ",}", value)); at++) {
        g_ptr_array_add(list, g_strdup(value->str));
        if (*at != ',')
            break;
    }
    return list;
}

/* Spellings are merged as in any table, unless that would lose a level that is declared. */
static CwDeclared judge_levels(const char *list, GString *value)
{
    g_autoptr(GPtrArray) levels = read_list(list, value);
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < levels->len; i++)
        if (cw_word_is_missing(levels->pdata[i]) ||
            !g_hash_table_add(keys, cw_level_key(levels->pdata[i])))
            return CW_DECLARED_CATEGORIES | CW_DECLARED_EXACT;
    return CW_DECLARED_CATEGORIES;
}

static gboolean add_attribute(Lines *lines, CwRowSource *rows, const char *text, GError **error)
{
    const char *type = read_value(text, BLANKS "{", lines->value);
    g_autofree char *name = g_strdup(lines->value->str);
    return cw_row_source_declare(
        rows, name, type && *type == '{' ? judge_levels(type + 1, lines->value) : 0, error);
}

static void use_lists(CwRowSource *rows, GPtrArray *inputs, GPtrArray *outputs)
{
    for (guint column = 0; column < rows->names->len; column++) {
        const char *name = rows->names->pdata[column];
        if (outputs && outputs->len > 0 && g_str_equal(outputs->pdata[0], name))
            rows->target = (int)column;
        else if (inputs && !g_ptr_array_find_with_equal_func(inputs, name, g_str_equal, NULL))
            g_array_index(rows->declared, CwDeclared, column) |= CW_DECLARED_UNUSED;
    }
}

static gboolean read_header(Lines *lines, const char *line, CwRowSource *rows, GError **error)
{
    g_autoptr(GPtrArray) inputs = NULL, outputs = NULL;
    for (; line && !after_keyword(line, "@data"); line = next_line(lines)) {
        const char *rest = NULL;
        if (strlen(line) > CW_MAX_RECORD_BYTES)
            continue;
        if ((rest = after_keyword(line, "@attribute")) && !add_attribute(lines, rows, rest, error))
            return FALSE;
        if (!inputs &&
            ((rest = after_keyword(line, "@inputs")) || (rest = after_keyword(line, "@input"))))
            inputs = read_list(rest, lines->value);
        if (!outputs &&
            ((rest = after_keyword(line, "@outputs")) || (rest = after_keyword(line, "@output"))))
            outputs = read_list(rest, lines->value);
    }
    use_lists(rows, inputs, outputs);
    return (line && rows->names->len > 0) ||
           cw_fail(error, CW_ERROR_INPUT,
                   _("“%s” starts like an ARFF file, but lacks its @attribute or @data lines."),
                   rows->name);
}

/* Commas part the values, or in a line without any, spaces. */
static gboolean read_row(Lines *lines, const char *at, CwTranscript *cells, gsize *n_weighted,
                         GError **error)
{
    const char *name = cells->file->name, *stops = strchr(at, ',') ? ",{" : BLANKS "{";
    if (*at == '{')
        return cw_fail(error, CW_ERROR_INPUT,
                       _("“%s” is a sparse ARFF file. Save it as dense ARFF or as CSV."), name);
    if (strlen(at) > CW_MAX_RECORD_BYTES)
        return cw_fail(error, CW_ERROR_LIMIT,
                       _("Line %zu of “%s” is too long. The limit is 1 MB a cell and 8 MB a row."),
                       lines->number, name);
    for (gsize column = 0; *at; column++) {
        if (!(at = read_value(at, stops, lines->value)))
            return cw_fail(
                error, CW_ERROR_INPUT,
                _("A quote opens on line %zu of “%s” and is not closed where its cell ends. Close it or remove it."),
                lines->number, name);
        if (!cw_transcript_add(cells, lines->number - 1, column, lines->value->str, error))
            return FALSE;
        at += *at == ',';
        at += strspn(at, BLANKS);
        if (*at == '{') {
            ++*n_weighted;
            break;
        }
    }
    return TRUE;
}

gboolean cw_arff_open(CwOpening *opening, CwRowSource *rows, GError **error)
{
    g_autoptr(CwSheet) file = cw_opening_new_sheet(opening, error);
    g_autoptr(GString) text = g_string_new(NULL), value = g_string_new(NULL);
    Lines lines = {file, .text = text, .value = value};
    const char *line = file ? next_line(&lines) : NULL;
    if (!after_keyword(line, "@relation") && !after_keyword(line, "@attribute"))
        return file != NULL;
    if (!read_header(&lines, line, rows, error))
        return FALSE;
    g_auto(CwTranscript) cells = {opening->file};
    gsize n_weighted = 0;
    while ((line = next_line(&lines)))
        if (!read_row(&lines, line, &cells, &n_weighted, error) ||
            (lines.number % LINES_PER_CHECK == 0 && !cw_job_check(opening->job, error)))
            return FALSE;
    if (n_weighted > 0)
        cw_warn(opening->warnings, CW_WARN_WEIGHTS_UNUSED, .table = rows->name);
    CwSheet *sheet = cw_transcript_to_sheet(&cells);
    sheet->width = rows->names->len;
    return cw_text_rows_find(opening, rows, sheet,
                             (CwLayout){.header = sheet->size, .has_no_footer = TRUE}, error);
}
