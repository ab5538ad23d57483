#include "engine/files/text/text-rows.h"

#include "engine/base/format.h"
#include "engine/base/i18n.h"
#include "engine/base/spool.h"
#include "engine/base/warnings.h"
#include "engine/files/text/decode.h"
#include "engine/files/text/scanner.h"
#include "engine/values/number.h"
#include "engine/values/words.h"

#include <string.h>

#define PROGRESS_BYTES (1 << 20)

CwSheet *cw_opening_new_sheet(CwOpening *self, GError **error)
{
    if (!self->text)
        self->text = cw_decode(self->file, self->options->encoding, self->job, error);
    if (!self->text)
        return NULL;
    CwSheet *sheet = cw_sheet_new(self->file->name, self->text);
    sheet->scratch = self->file->scratch;
    return sheet;
}

static gboolean add_row(CwSheet *sheet, CwSpool *starts, gsize start, GError **error)
{
    if (sheet->n_rows == CW_MAX_ROWS)
        return cw_fail(error, CW_ERROR_LIMIT,
                       _("“%s” has more rows than the limit of %s. Open a sample of them."),
                       sheet->name, cw_format_count(CW_MAX_ROWS).text);
    gsize *place = cw_spool_reserve(starts, sizeof start, NULL);
    if (!place)
        return cw_fail(error, CW_ERROR_LIMIT, _("“%s” does not fit in memory."), sheet->name);
    *place = start;
    starts->size += sizeof start;
    sheet->n_rows++;
    return TRUE;
}

/* Finds the rows from `offset` on. Lines equal to the one at `header` (if below the sheet's size)
 * are skipped, since joined files repeat it. */
static gboolean find_rows(CwSheet *sheet, gsize offset, gsize header, CwJob *job, GError **error)
{
    g_autoptr(CwScanner) scanner = cw_scanner_new(sheet);
    gsize header_length = cw_sheet_next_line(sheet, header) - header;
    gsize reported = offset;
    g_auto(CwSpool) starts = {sheet->scratch};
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
        if (!repeats_header && !add_row(sheet, &starts, start, error))
            return FALSE;
        if (offset - reported > PROGRESS_BYTES) {
            cw_job_advance(job, (double)(offset - reported) / sheet->size);
            cw_scratch_pass(sheet->scratch, offset - reported);
            reported = offset;
            if (!cw_job_check(job, error))
                return FALSE;
        }
    }
    sheet->index = cw_spool_finish(&starts, error);
    sheet->starts = sheet->index ? g_bytes_get_data(sheet->index, NULL) : NULL;
    return sheet->index != NULL;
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
    while (sheet->n_rows > 1 && n_rows - sheet->n_rows < CW_MAX_FOOTER_ROWS &&
           last_row_is_footer(sheet, scanner))
        sheet->n_rows--;
    if (sheet->n_rows < n_rows)
        cw_warn(
            warnings, CW_WARN_FOOTER,
            .other =
                cw_format_exact((double)cw_sheet_line(sheet, sheet->starts[sheet->n_rows])).text);
}

static gpointer new_cursor(gconstpointer sheet)
{
    return cw_scanner_new(sheet);
}

static const CwRecord *read_row(gpointer scanner, gsize row, GError **error)
{
    return cw_scanner_row(scanner, row, error);
}

static gsize text_size(gconstpointer store, gsize begin, gsize end)
{
    const CwSheet *sheet = store;
    return (end < sheet->n_rows ? sheet->starts[end] : sheet->size) - sheet->starts[begin];
}

static gsize line_of(gconstpointer store, gsize row)
{
    const CwSheet *sheet = store;
    return cw_sheet_line(sheet, sheet->starts[row]);
}

static gboolean index_lines(gpointer sheet, CwJob *job, GError **error)
{
    return cw_sheet_count_lines(sheet, job, error);
}

static const CwRowAccess sheet_access = {
    .new_cursor = new_cursor,
    .read = read_row,
    .free_cursor = (GDestroyNotify)cw_scanner_free,
    .text_size = text_size,
    .line = line_of,
    .index_lines = index_lines,
    .free_store = (GDestroyNotify)cw_sheet_free,
};

gboolean cw_text_rows_find(CwOpening *opening, CwRowSource *rows, CwSheet *sheet, CwLayout layout,
                           GError **error)
{
    rows->access = &sheet_access;
    rows->store = sheet;
    if (!find_rows(sheet, layout.body, layout.header, opening->job, error))
        return FALSE;
    if (sheet->n_rows == 0)
        return cw_fail(error, CW_ERROR_INPUT,
                       _("“%s” has column names but is otherwise empty: there are no rows."),
                       sheet->name);
    if (!layout.has_no_footer)
        drop_footer(sheet, opening->warnings);
    CwReadOptions *options = opening->options;
    options->delimiter = sheet->is_transcript ? 0 : sheet->delimiter;
    options->header_row =
        layout.header < sheet->size ? (int)cw_sheet_line(sheet, layout.header) : 0;
    rows->n_rows = sheet->n_rows;
    rows->width = sheet->width;
    rows->bytes = sheet->n_rows * sizeof *sheet->starts +
                  (options->encoding || sheet->is_transcript ? sheet->size : 0);
    return TRUE;
}
