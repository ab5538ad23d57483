/* CSV and its kin: finds the separator, the column names and the first row. */
#include "engine/base/i18n.h"
#include "engine/files/text/head.h"
#include "engine/files/text/scanner.h"
#include "engine/files/text/text-rows.h"

#include <string.h>

#define CONVINCING_AGREEMENT 0.6
/* The separator shows in this much text, however long the rows are. */
#define GUESSING_BYTES (4 << 20)

/* The separator that Excel's first line "sep=;" names, or 0. */
static char declared_delimiter(const CwSheet *sheet)
{
    gsize length = cw_sheet_next_line(sheet, 0);
    gsize quoted = length > 0 && sheet->text[0] == '"';
    if (length < 5 + quoted || g_ascii_strncasecmp(sheet->text + quoted, "sep=", 4) != 0)
        return 0;
    char delimiter = sheet->text[4 + quoted];
    for (gsize at = 5 + quoted; at < length; at++)
        if (g_ascii_isalnum(sheet->text[at]))
            return 0;
    return cw_delimiter_is_valid(delimiter) ? delimiter : 0;
}

static double agreement_with(const CwSheet *sheet, gsize offset, char delimiter)
{
    CwSheet trial = cw_sheet_cut(sheet, offset, GUESSING_BYTES);
    trial.delimiter = delimiter;
    g_autoptr(CwHead) head = cw_head_read(&trial, offset);
    return head->width > 1 ? head->agreement : 0;
}

static char guess_delimiter(const CwSheet *sheet, gsize offset)
{
    /* The comma loses a tie, since it is also a decimal mark. */
    char best = ',';
    double most = 0;
    gsize first_line = cw_sheet_next_line(sheet, offset) - offset;
    for (const char *candidate = "\t;|,"; *candidate; candidate++) {
        double agreement = agreement_with(sheet, offset, *candidate);
        /* An open quote in the first line leaves no rows to agree, and should be named as such. */
        if (agreement > most ||
            (most == 0 && memchr(sheet->text + offset, *candidate, first_line))) {
            most = agreement;
            best = *candidate;
        }
    }
    gboolean spaces = most < CONVINCING_AGREEMENT &&
                      agreement_with(sheet, offset, ' ') >= (most > 0 ? 1 : CONVINCING_AGREEMENT);
    return spaces ? ' ' : best;
}

/* The columns that the rows from `first` on fill, a trailing separator aside. */
static guint filled_width(const CwHead *head, guint first)
{
    guint width = 0;
    for (guint row = first; row < head->rows->len; row++)
        if (cw_head_row(head, row)->n_cells <= head->width)
            width = MAX(width, cw_head_row(head, row)->extent);
    return width;
}

static void take_names(GPtrArray *names, CwSheet *sheet, const CwHead *head, guint header,
                       guint data)
{
    const CwHeadRow *row = cw_head_row(head, header);
    guint filled = filled_width(head, data);
    /* R leaves out the name of its first column, the row names. */
    gboolean shifted = row->n_cells + 1 == filled && head->rows->len > data + 2 &&
                       cw_head_has_row_names(head, data);
    if (shifted)
        g_ptr_array_add(names, g_strdup(""));
    for (guint i = 0; i < row->extent; i++)
        g_ptr_array_add(names, g_strdup(row->cells[i]));
    sheet->width = MAX(names->len, MIN(filled, row->n_cells));
}

static gboolean refuse_shape(const CwSheet *sheet, gsize offset, GError **error)
{
    offset = cw_sheet_skip_blank(sheet, offset);
    if (offset == sheet->size)
        return cw_fail(error, CW_ERROR_INPUT, _("“%s” is empty."), sheet->name);
    g_autoptr(CwScanner) scanner = cw_scanner_new(sheet);
    for (int row = 0; row < CW_MAX_FOOTER_ROWS && offset < sheet->size; row++)
        if (!cw_scanner_read(scanner, &offset, error))
            return FALSE;
    return cw_fail(
        error, CW_ERROR_INPUT,
        _("“%s” has only one column, and a table needs a class and something to predict it from. If it has more, choose the separator between them."),
        sheet->name);
}

static gboolean skip_to_line(const CwSheet *sheet, int line, gsize *offset, GError **error)
{
    *offset = 0;
    for (int passed = 1; passed < line && *offset < sheet->size; passed++)
        *offset = cw_sheet_next_line(sheet, *offset);
    if (*offset == sheet->size && sheet->size > 0)
        return cw_fail(error, CW_ERROR_INPUT, _("“%s” ends before line %d, the chosen header row."),
                       sheet->name, line);
    return TRUE;
}

static gboolean read_header(CwLayout *layout, GPtrArray *names, CwSheet *sheet,
                            const CwReadOptions *options, GError **error)
{
    char declared = sheet->is_transcript ? 0 : declared_delimiter(sheet);
    gsize offset = declared ? cw_sheet_next_line(sheet, 0) : 0;
    if (options->header_row > 1 && !skip_to_line(sheet, options->header_row, &offset, error))
        return FALSE;
    char chosen = options->delimiter ? options->delimiter : declared;
    if (!sheet->is_transcript)
        sheet->delimiter = chosen ? chosen : guess_delimiter(sheet, offset);
    g_autoptr(CwHead) head = cw_head_read(sheet, offset);
    if (head->width < 2 && (head->rows->len < 2 || !options->delimiter))
        return refuse_shape(sheet, offset, error);

    int header = options->header_row > 0 ? 0 : -1;
    guint data = header + 1;
    if (options->header_row == CW_HEADER_GUESS)
        header = cw_head_find_names(head, &data);
    if (header >= 0) {
        take_names(names, sheet, head, header, data);
        *layout = (CwLayout){cw_head_row(head, header)->start, cw_head_row(head, data - 1)->end};
    } else {
        layout->body = cw_head_row(head, data)->start;
        sheet->width = filled_width(head, data);
    }
    sheet->width = MAX(sheet->width, sheet->grid_width);
    return sheet->width > 0 || refuse_shape(sheet, offset, error);
}

gboolean cw_delimited_read(CwOpening *opening, CwRowSource *rows, CwSheet *sheet, GError **error)
{
    g_autoptr(CwSheet) taken = sheet;
    if (sheet->size == 0)
        return refuse_shape(sheet, 0, error);
    CwLayout layout = {.header = sheet->size};
    return read_header(&layout, rows->names, sheet, opening->options, error) &&
           cw_text_rows_find(opening, rows, g_steal_pointer(&taken), layout, error);
}

gboolean cw_delimited_open(CwOpening *opening, CwRowSource *rows, GError **error)
{
    CwSheet *sheet = cw_opening_new_sheet(opening, error);
    return sheet && cw_delimited_read(opening, rows, sheet, error);
}
