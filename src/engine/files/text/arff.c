/* Weka's ARFF and KEEL's variant of it, whose headers declare the columns. */
#include "engine/base/format.h"
#include "engine/base/i18n.h"
#include "engine/files/text/text-rows.h"

#include <string.h>

/* A very long line is cut, perhaps inside a character. */
static char *line_at(const CwSheet *sheet, gsize offset)
{
    gsize length = cw_sheet_next_line(sheet, offset) - offset;
    return g_strstrip(
        g_utf8_make_valid(sheet->text + offset, (gssize)MIN(length, CW_MAX_CELL_BYTES)));
}

/* What follows `keyword` at the start of `line`, or NULL. */
static const char *after_keyword(const char *line, const char *keyword)
{
    gsize length = strlen(keyword);
    if (g_ascii_strncasecmp(line, keyword, length) != 0 ||
        (line[length] && !g_ascii_isspace(line[length])))
        return NULL;
    return line + length + strspn(line + length, " \t");
}

static gboolean is_arff(const CwSheet *sheet)
{
    CwSheet commented = *sheet;
    commented.comment = '%';
    gsize offset = cw_sheet_skip_blank(&commented, 0);
    if (offset == sheet->size)
        return FALSE;
    g_autofree char *line = line_at(sheet, offset);
    return after_keyword(line, "@relation") || after_keyword(line, "@attribute");
}

static void add_attribute(CwRowSource *rows, const char *text)
{
    gboolean quoted = *text == '\'' || *text == '"';
    const char quote[] = {*text, '\0'};
    const char *name = text + quoted;
    gsize length = strcspn(name, quoted ? quote : " \t{");
    gboolean categorical = strchr(name + length, '{') != NULL;
    g_ptr_array_add(rows->names, g_strndup(name, length));
    g_array_append_val(rows->categorical, categorical);
}

static void choose_target(CwRowSource *rows, const char *name)
{
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(rows->names, name, g_str_equal, &index))
        rows->target = (int)index;
}

static gboolean start_data(CwLayout *layout, CwSheet *sheet, gsize offset, GError **error)
{
    layout->body = cw_sheet_skip_blank(sheet, offset);
    if (layout->body == sheet->size)
        return TRUE;
    if (sheet->text[layout->body] == '{')
        return cw_fail(error, CW_ERROR_INPUT,
                       _("“%s” is a sparse ARFF file. Save it as dense ARFF or as CSV."),
                       sheet->name);
    gsize rest = sheet->size - layout->body;
    const char *single = memchr(sheet->text + layout->body, '\'', rest);
    const char *twin = memchr(sheet->text + layout->body, '"', rest);
    if (single && (!twin || single < twin))
        sheet->quote = '\'';
    g_autofree char *first = line_at(sheet, layout->body);
    if (!strchr(first, ','))
        sheet->delimiter = ' ';
    return TRUE;
}

static gboolean read_header(CwLayout *layout, CwRowSource *rows, CwSheet *sheet, GError **error)
{
    sheet->comment = '%';
    for (gsize offset = cw_sheet_skip_blank(sheet, 0); offset < sheet->size;) {
        g_autofree char *line = line_at(sheet, offset);
        offset = cw_sheet_skip_blank(sheet, cw_sheet_next_line(sheet, offset));
        const char *attribute = after_keyword(line, "@attribute");
        const char *output = after_keyword(line, "@outputs");
        output = output ? output : after_keyword(line, "@output");
        if (attribute && rows->names->len == CW_MAX_COLUMNS)
            return cw_fail(error, CW_ERROR_LIMIT, _("“%s” has more columns than the limit of %s."),
                           sheet->name, cw_format_count(CW_MAX_COLUMNS).text);
        if (attribute)
            add_attribute(rows, attribute);
        else if (output)
            choose_target(rows, output);
        else if (after_keyword(line, "@data") && rows->names->len > 0)
            return start_data(layout, sheet, offset, error);
    }
    return cw_fail(error, CW_ERROR_INPUT,
                   _("“%s” starts like an ARFF file, but lacks its @attribute or @data lines."),
                   sheet->name);
}

gboolean cw_arff_open(CwOpening *opening, CwRowSource *rows, GError **error)
{
    g_autoptr(CwSheet) sheet = cw_opening_new_sheet(opening, error);
    if (!sheet || !is_arff(sheet))
        return sheet != NULL;
    CwLayout layout = {.header = sheet->size};
    if (!read_header(&layout, rows, sheet, error))
        return FALSE;
    sheet->width = rows->names->len;
    return cw_text_rows_find(opening, rows, g_steal_pointer(&sheet), layout, error);
}
