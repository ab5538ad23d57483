#include "engine/table/sheet.h"

#include "engine/base/format.h"
#include "engine/table/decode.h"

#include <csv.h>
#include <glib/gi18n.h>
#include <string.h>

/* Text reaches libcsv a line at a time, or in pieces of this size, so that limits act at once. */
#define PIECE 1024
#define MAX_RECORD_BYTES (64 << 20)
#define LINE_BLOCK 16384
#define PROGRESS_BYTES (1 << 20)

struct CwScanner {
    const CwSheet *sheet;
    struct csv_parser parser;
    char *buffer; /* the record's cells, each ending in a NUL */
    gsize used, room;
    gsize offsets[CW_MAX_COLUMNS + 1];
    char *cells[CW_MAX_COLUMNS + 1];
    char spaced[PIECE]; /* a piece with spaces for its tabs */
    CwRecord record;
    gboolean ended, too_wide, too_long;
};

CwSheet *cw_sheet_new(const char *name, GBytes *text)
{
    CwSheet *self = g_new0(CwSheet, 1);
    self->bytes = g_bytes_ref(text);
    self->text = g_bytes_get_data(text, &self->size);
    self->name = name;
    self->delimiter = ',';
    self->quote = '"';
    return self;
}

void cw_sheet_free(CwSheet *self)
{
    if (!self)
        return;
    g_bytes_unref(self->bytes);
    g_free(self->starts);
    g_free(self->line_ends);
    g_free(self);
}

gsize cw_sheet_line(const CwSheet *self, gsize offset)
{
    gsize block = self->line_ends ? offset / LINE_BLOCK : 0;
    return 1 + (block ? self->line_ends[block] : 0) +
           cw_count_line_ends(self->text, block * LINE_BLOCK, offset);
}

gboolean cw_sheet_count_lines(CwSheet *self, CwJob *job, GError **error)
{
    if (self->line_ends)
        return TRUE;
    self->line_ends = g_new0(gsize, self->size / LINE_BLOCK + 1);
    for (gsize block = 1; block <= self->size / LINE_BLOCK && !cw_job_is_cancelled(job); block++)
        self->line_ends[block] =
            self->line_ends[block - 1] +
            cw_count_line_ends(self->text, (block - 1) * LINE_BLOCK, block * LINE_BLOCK);
    return cw_job_check(job, error);
}

static gboolean is_line_end(char character)
{
    return character == '\n' || character == '\r';
}

/* The length up to and including the next line end, at most PIECE. */
static gsize piece_length(const CwSheet *self, gsize offset)
{
    const char *start = self->text + offset;
    gsize length = MIN(self->size - offset, PIECE);
    const char *end = memchr(start, '\n', length);
    length = end ? (gsize)(end - start) + 1 : length;
    end = memchr(start, '\r', length);
    return end ? (gsize)(end - start) + 1 : length;
}

gsize cw_sheet_next_line(const CwSheet *self, gsize offset)
{
    while (offset < self->size) {
        offset += piece_length(self, offset);
        if (is_line_end(self->text[offset - 1]))
            break;
    }
    if (offset > 0 && offset < self->size && self->text[offset - 1] == '\r' &&
        self->text[offset] == '\n')
        offset++;
    return offset;
}

gsize cw_sheet_skip_blank(const CwSheet *self, gsize offset)
{
    for (gsize at = offset; at < self->size; at++) {
        char character = self->text[at];
        if (is_line_end(character)) {
            offset = at + 1;
        } else if (at == offset && character == self->comment) {
            offset = cw_sheet_next_line(self, at);
            at = offset - 1;
        } else if (character == self->quote && at + 1 < self->size &&
                   self->text[at + 1] == self->quote) {
            at++;
        } else if (character != self->delimiter && character != ' ' && character != '\t' &&
                   character != '\x1a') {
            return offset;
        }
    }
    return self->size;
}

CwScanner *cw_scanner_new(const CwSheet *sheet)
{
    CwScanner *self = g_new(CwScanner, 1);
    self->sheet = sheet;
    self->room = PIECE;
    self->buffer = g_malloc(self->room);
    self->record.cells = self->cells;
    /* Not CSV_STRICT, which rejects 5" disk. */
    csv_init(&self->parser, CSV_STRICT_FINI | CSV_EMPTY_IS_NULL | CSV_REPALL_NL);
    csv_set_delim(&self->parser, sheet->delimiter);
    csv_set_quote(&self->parser, sheet->quote);
    csv_set_blk_size(&self->parser, 16384);
    return self;
}

void cw_scanner_free(CwScanner *self)
{
    if (!self)
        return;
    csv_free(&self->parser);
    g_free(self->buffer);
    g_free(self);
}

static void on_cell(void *cell, size_t length, void *data)
{
    CwScanner *self = data;
    if (!cell && self->sheet->delimiter == ' ')
        return;
    /* One more than the limit leaves room for a trailing separator. */
    self->too_wide |= self->record.n_cells >= CW_MAX_COLUMNS + (length == 0);
    self->too_long |= length > CW_MAX_CELL_BYTES;
    if (self->too_wide || self->too_long)
        return;
    const char *text = cell ? cell : "";
    for (; length > 0 && g_ascii_isspace(*text); length--)
        text++;
    while (length > 0 && g_ascii_isspace(text[length - 1]))
        length--;
    if (self->used + length + 2 > self->room) {
        self->room = 2 * (self->used + length + 2);
        self->buffer = g_realloc(self->buffer, self->room);
    }
    self->offsets[self->record.n_cells++] = self->used;
    memcpy(self->buffer + self->used, text, length);
    self->used += length;
    self->buffer[self->used++] = '\0';
}

static void on_record(int terminator, void *data)
{
    ((CwScanner *)data)->ended = TRUE;
}

static void feed(CwScanner *self, const char *piece, gsize length)
{
    if (self->sheet->delimiter == ' ') {
        for (gsize i = 0; i < length; i++)
            self->spaced[i] = piece[i] == '\t' ? ' ' : piece[i];
        piece = self->spaced;
    }
    if (csv_parse(&self->parser, piece, length, on_cell, on_record, self) < length ||
        csv_get_buffer_size(&self->parser) > 2 * CW_MAX_CELL_BYTES)
        self->too_long = TRUE;
}

static const CwRecord *refuse_record(CwScanner *self, gsize start, GError **error)
{
    const CwSheet *sheet = self->sheet;
    gsize line = error ? cw_sheet_line(sheet, start) : 0;
    if (self->too_wide)
        g_set_error(error, CW_ERROR, CW_ERROR_LIMIT,
                    _("Line %zu of “%s” has more columns than the limit of %s."), line, sheet->name,
                    cw_format_count(CW_MAX_COLUMNS).text);
    else if (self->too_long && !self->record.spans_lines)
        g_set_error(error, CW_ERROR, CW_ERROR_LIMIT,
                    _("Line %zu of “%s” is too long. The limit is 1 MB a cell and 64 MB a row."),
                    line, sheet->name);
    else
        g_set_error(
            error, CW_ERROR, CW_ERROR_INPUT,
            _("A quote opens on line %zu of “%s” and is not closed where its cell ends. Close it or remove it."),
            line, sheet->name);
    return NULL;
}

const CwRecord *cw_scanner_read(CwScanner *self, gsize *offset, GError **error)
{
    const CwSheet *sheet = self->sheet;
    gsize start = *offset;
    self->used = self->record.n_cells = 0;
    self->ended = self->too_wide = self->too_long = self->record.spans_lines = FALSE;
    while (!self->ended && *offset < sheet->size) {
        gsize length = piece_length(sheet, *offset);
        feed(self, sheet->text + *offset, length);
        *offset += length;
        self->record.spans_lines |= !self->ended && is_line_end(sheet->text[*offset - 1]);
        self->too_long |= *offset - start > MAX_RECORD_BYTES;
        if (self->too_wide || self->too_long)
            return refuse_record(self, start, error);
    }
    /* A last line end of our own closes a last line that has none, unless a quote is open. */
    if (!self->ended)
        feed(self, "\n", 1);
    if (!self->ended || self->too_wide || self->too_long)
        return refuse_record(self, start, error);
    for (guint i = 0; i < self->record.n_cells; i++)
        self->cells[i] = self->buffer + self->offsets[i];
    return &self->record;
}

const CwRecord *cw_scanner_row(CwScanner *self, gsize row, GError **error)
{
    const CwSheet *sheet = self->sheet;
    gsize offset = sheet->starts[row];
    if (!cw_scanner_read(self, &offset, error))
        return NULL;
    guint filled = self->record.n_cells;
    while (filled > sheet->width && !*self->cells[filled - 1])
        filled--;
    if (filled != sheet->width && self->record.spans_lines)
        return refuse_record(self, sheet->starts[row], error);
    if (filled > sheet->width) {
        g_set_error(
            error, CW_ERROR, CW_ERROR_INPUT,
            _("Line %zu of “%s” has %u fields, but the table has %u columns. Put quotes round a value that holds the separator, or remove the extra fields."),
            error ? cw_sheet_line(sheet, sheet->starts[row]) : 0, sheet->name, filled,
            sheet->width);
        return NULL;
    }
    self->buffer[self->used] = '\0';
    for (guint i = filled; i < sheet->width; i++)
        self->cells[i] = self->buffer + self->used;
    return &self->record;
}

static gboolean add_row(CwSheet *self, gsize *room, gsize start, GError **error)
{
    if (self->n_rows == CW_MAX_ROWS)
        return cw_fail(error, CW_ERROR_LIMIT,
                       _("“%s” has more rows than the limit of %s. Open a sample of them."),
                       self->name, cw_format_count(CW_MAX_ROWS).text);
    if (self->n_rows == *room) {
        *room = 2 * *room + 1024;
        gsize *larger = g_try_renew(gsize, self->starts, *room);
        if (!larger)
            return cw_fail(error, CW_ERROR_LIMIT, _("“%s” does not fit in memory."), self->name);
        self->starts = larger;
    }
    self->starts[self->n_rows++] = start;
    return TRUE;
}

gboolean cw_sheet_find_rows(CwSheet *self, gsize offset, gsize header, CwJob *job, GError **error)
{
    g_autoptr(CwScanner) scanner = cw_scanner_new(self);
    gsize header_length = cw_sheet_next_line(self, header) - header;
    gsize room = 0, reported = offset;
    while ((offset = cw_sheet_skip_blank(self, offset)) < self->size) {
        gsize start = offset;
        offset = cw_sheet_next_line(self, start);
        gboolean repeats_header =
            offset - start == header_length &&
            memcmp(self->text + start, self->text + header, header_length) == 0;
        /* Only a line with a quote can go on past its end. */
        if (memchr(self->text + start, self->quote, offset - start)) {
            offset = start;
            if (!cw_scanner_read(scanner, &offset, error))
                return FALSE;
        }
        if (!repeats_header && !add_row(self, &room, start, error))
            return FALSE;
        if (offset - reported > PROGRESS_BYTES) {
            cw_job_advance(job, (double)(offset - reported) / self->size);
            reported = offset;
            if (!cw_job_check(job, error))
                return FALSE;
        }
    }
    return TRUE;
}
