#include "engine/files/text/layout.h"

#include "engine/base/format.h"
#include "engine/base/warnings.h"
#include "engine/files/text/head.h"
#include "engine/files/text/scanner.h"
#include "engine/values/number.h"
#include "engine/values/words.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_FOOTER_ROWS 10
#define CONVINCING_AGREEMENT 0.6
/* The separator shows in this much text, however long the rows are. */
#define GUESSING_BYTES (4 << 20)
#define PROGRESS_BYTES (1 << 20)

void cw_layout_clear(CwLayout *self)
{
    g_clear_pointer(&self->names, g_ptr_array_unref);
    g_clear_pointer(&self->categorical, g_array_unref);
}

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

static void take_names(CwLayout *self, CwSheet *sheet, const CwHead *head, guint names, guint data)
{
    const CwHeadRow *row = cw_head_row(head, names);
    guint filled = filled_width(head, data);
    /* R leaves out the name of its first column, the row names. */
    gboolean shifted = row->n_cells + 1 == filled && head->rows->len > data + 2 &&
                       cw_head_has_row_names(head, data);
    if (shifted)
        g_ptr_array_add(self->names, g_strdup(""));
    for (guint i = 0; i < row->extent; i++)
        g_ptr_array_add(self->names, g_strdup(row->cells[i]));
    sheet->width = MAX(self->names->len, MIN(filled, row->n_cells));
    self->header = row->start;
    self->body = cw_head_row(head, data - 1)->end;
}

static gboolean refuse_shape(const CwSheet *sheet, gsize offset, GError **error)
{
    offset = cw_sheet_skip_blank(sheet, offset);
    if (offset == sheet->size)
        return cw_fail(error, CW_ERROR_INPUT, _("“%s” is empty."), sheet->name);
    g_autoptr(CwScanner) scanner = cw_scanner_new(sheet);
    for (int row = 0; row < MAX_FOOTER_ROWS && offset < sheet->size; row++)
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

static gboolean read_header(CwLayout *self, CwSheet *sheet, const CwReadOptions *options,
                            GError **error)
{
    char declared = declared_delimiter(sheet);
    gsize offset = declared ? cw_sheet_next_line(sheet, 0) : 0;
    if (options->header_row > 1 && !skip_to_line(sheet, options->header_row, &offset, error))
        return FALSE;
    char chosen = options->delimiter ? options->delimiter : declared;
    sheet->delimiter = chosen ? chosen : guess_delimiter(sheet, offset);
    g_autoptr(CwHead) head = cw_head_read(sheet, offset);
    if (head->width < 2 && (head->rows->len < 2 || !options->delimiter))
        return refuse_shape(sheet, offset, error);

    int names = options->header_row > 0 ? 0 : -1;
    guint data = names + 1;
    if (options->header_row == CW_HEADER_GUESS)
        names = cw_head_find_names(head, &data);
    if (names >= 0) {
        take_names(self, sheet, head, names, data);
    } else {
        self->body = cw_head_row(head, data)->start;
        sheet->width = filled_width(head, data);
    }
    return sheet->width > 0 || refuse_shape(sheet, offset, error);
}

static gboolean add_row(CwSheet *sheet, gsize *room, gsize start, GError **error)
{
    if (sheet->n_rows == CW_MAX_ROWS)
        return cw_fail(error, CW_ERROR_LIMIT,
                       _("“%s” has more rows than the limit of %s. Open a sample of them."),
                       sheet->name, cw_format_count(CW_MAX_ROWS).text);
    if (sheet->n_rows == *room) {
        *room = 2 * *room + 1024;
        gsize *larger = g_try_renew(gsize, sheet->starts, *room);
        if (!larger)
            return cw_fail(error, CW_ERROR_LIMIT, _("“%s” does not fit in memory."), sheet->name);
        sheet->starts = larger;
    }
    sheet->starts[sheet->n_rows++] = start;
    return TRUE;
}

/* Finds the rows from `offset` on. Lines equal to the one at `header` (if below the sheet's size)
 * are skipped, since joined files repeat it. */
static gboolean find_rows(CwSheet *sheet, gsize offset, gsize header, CwJob *job, GError **error)
{
    g_autoptr(CwScanner) scanner = cw_scanner_new(sheet);
    gsize header_length = cw_sheet_next_line(sheet, header) - header;
    gsize room = 0, reported = offset;
    while ((offset = cw_sheet_skip_blank(sheet, offset)) < sheet->size) {
        gsize start = offset;
        offset = cw_sheet_next_line(sheet, start);
        gboolean repeats_header =
            offset - start == header_length &&
            memcmp(sheet->text + start, sheet->text + header, header_length) == 0;
        /* Only a line with a quote can go on past its end. One that is too long is refused now. */
        if (offset - start > CW_MAX_RECORD_BYTES ||
            memchr(sheet->text + start, sheet->quote, offset - start)) {
            offset = start;
            if (!cw_scanner_read(scanner, &offset, error))
                return FALSE;
        }
        if (!repeats_header && !add_row(sheet, &room, start, error))
            return FALSE;
        if (offset - reported > PROGRESS_BYTES) {
            cw_job_advance(job, (double)(offset - reported) / sheet->size);
            reported = offset;
            if (!cw_job_check(job, error))
                return FALSE;
        }
    }
    return TRUE;
}

static gboolean is_total(const char *cell)
{
    static const char *const totals[] = {"total", "totals", "total:", "grand total",
                                         "sum",   "summe",  "gesamt", "合计",
                                         "合計",  "总计",   "總計",   NULL};
    return cw_word_in(cell, totals);
}

/* The first cell that is not empty. */
static guint first_filled(const CwRecord *record)
{
    guint column = 0;
    while (column + 1 < record->n_cells && !*record->cells[column])
        column++;
    return column;
}

/* A totals row or a note such as "(80 rows)". A total's word must not be a value of its column. */
static gboolean last_row_is_footer(const CwSheet *sheet, CwScanner *scanner)
{
    const CwRecord *record = cw_scanner_row(scanner, sheet->n_rows - 1, NULL);
    if (!record)
        return FALSE;
    double value = 0;
    if (record->n_cells == 1 && sheet->width > 1)
        return !cw_number_parse_plain(record->cells[0], '.', &value);
    guint column = first_filled(record);
    if (column >= sheet->width || !is_total(record->cells[column]))
        return FALSE;
    for (gsize row = 0; row < MIN(sheet->n_rows - 1, 200); row++) {
        record = cw_scanner_row(scanner, row, NULL);
        if (!record || is_total(record->cells[column]))
            return FALSE;
    }
    return TRUE;
}

static void drop_footer(CwSheet *sheet, GPtrArray *warnings)
{
    g_autoptr(CwScanner) scanner = cw_scanner_new(sheet);
    gsize n_rows = sheet->n_rows;
    while (sheet->n_rows > 1 && n_rows - sheet->n_rows < MAX_FOOTER_ROWS &&
           last_row_is_footer(sheet, scanner))
        sheet->n_rows--;
    if (sheet->n_rows < n_rows)
        cw_warn(
            warnings, CW_WARN_FOOTER,
            .other =
                cw_format_exact((double)cw_sheet_line(sheet, sheet->starts[sheet->n_rows])).text);
}

gboolean cw_layout_find(CwLayout *self, CwSheet *sheet, CwReadOptions *options, GPtrArray *warnings,
                        CwJob *job, GError **error)
{
    *self = (CwLayout){.names = g_ptr_array_new_with_free_func(g_free),
                       .categorical = g_array_new(FALSE, FALSE, sizeof(gboolean)),
                       .target = -1,
                       .header = sheet->size};
    if (sheet->size == 0)
        return refuse_shape(sheet, 0, error);
    gboolean found = cw_arff_detect(sheet) ? cw_arff_read_header(self, sheet, error)
                                           : read_header(self, sheet, options, error);
    if (!found || !find_rows(sheet, self->body, self->header, job, error))
        return FALSE;
    if (sheet->n_rows == 0)
        return cw_fail(error, CW_ERROR_INPUT,
                       _("“%s” has column names but is otherwise empty: there are no rows."),
                       sheet->name);
    drop_footer(sheet, warnings);
    options->delimiter = sheet->delimiter;
    options->header_row = self->header < sheet->size ? (int)cw_sheet_line(sheet, self->header) : 0;
    return TRUE;
}
