#include "engine/files/text/scanner.h"

#include "engine/base/format.h"
#include "engine/base/i18n.h"
#include "engine/files/text/quotes.h"

#include <csv.h>
#include <string.h>

/* A line reaches libcsv in pieces of this size, so that limits act at once. */
#define PIECE 1024
#define CELL_GROWTH 16384
#define OPTIONS (CSV_EMPTY_IS_NULL | CSV_REPALL_NL)
#define STRICT_OPTIONS (OPTIONS | CSV_STRICT)

typedef enum { FAULT_NONE, FAULT_QUOTE, FAULT_WIDTH, FAULT_LENGTH, FAULT_MEMORY } Fault;

struct CwScanner {
    const CwSheet *sheet;
    struct csv_parser parser;
    char *buffer; /* the record's cells, each ending in a NUL */
    gsize used, room;
    gsize offsets[CW_MAX_COLUMNS + 1];
    char *cells[CW_MAX_COLUMNS + 1];
    char spaced[PIECE]; /* a piece with spaces for its tabs */
    CwRecord record;
    gboolean between_cells, ended, spans_lines;
    gboolean doubtful; /* a stray quote leaves open where a cell ends */
    Fault fault;
    gsize place; /* for the sheet's scratch */
};

CwScanner *cw_scanner_new(const CwSheet *sheet)
{
    CwScanner *self = g_new(CwScanner, 1);
    self->sheet = sheet;
    self->room = PIECE;
    self->buffer = g_malloc(self->room);
    self->record.cells = self->cells;
    csv_init(&self->parser, OPTIONS);
    csv_set_delim(&self->parser, sheet->delimiter);
    csv_set_quote(&self->parser, sheet->quote);
    csv_set_blk_size(&self->parser, CELL_GROWTH);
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

/* The caller may copy the record, so there must be room for that too. */
static gboolean grow_buffer(CwScanner *self, gsize needed)
{
    if (needed > CELL_GROWTH && !cw_check_room(4 * needed, NULL))
        return FALSE;
    self->room = 2 * needed;
    self->buffer = g_realloc(self->buffer, self->room);
    return TRUE;
}

static void on_cell(void *cell, size_t length, void *data)
{
    CwScanner *self = data;
    self->between_cells = TRUE;
    if (self->fault || (!cell && self->sheet->delimiter == ' '))
        return;
    gsize needed = self->used + length + 2;
    /* One more than the limit leaves room for a trailing separator. */
    if (self->record.n_cells >= CW_MAX_COLUMNS + (length == 0))
        self->fault = FAULT_WIDTH;
    else if (length > CW_MAX_CELL_BYTES)
        self->fault = FAULT_LENGTH;
    else if (needed > self->room && !grow_buffer(self, needed))
        self->fault = FAULT_MEMORY;
    if (self->fault)
        return;
    const char *text = cell ? cell : "";
    for (; length > 0 && g_ascii_isspace(*text); length--)
        text++;
    while (length > 0 && g_ascii_isspace(text[length - 1]))
        length--;
    /* The apostrophe that keeps +ve from being a formula in a spreadsheet, as our exports have it.
     */
    if (length > 2 && *text == '\'' && strchr("=+-@", text[1]) && text[length - 1] != '\'' &&
        !self->sheet->is_transcript) {
        text++;
        length--;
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
    if (csv_parse(&self->parser, piece, length, on_cell, on_record, self) < length)
        self->fault = csv_error(&self->parser) == CSV_EPARSE ? FAULT_QUOTE : FAULT_MEMORY;
    else if (csv_get_buffer_size(&self->parser) > 2 * CW_MAX_CELL_BYTES)
        self->fault = FAULT_LENGTH;
}

static void feed_span(CwScanner *self, gsize begin, gsize end)
{
    for (; begin < end && !self->fault; begin += PIECE)
        feed(self, self->sheet->text + begin, MIN(end - begin, PIECE));
}

/* The text has no NUL, so that stands for "none". */
static void feed_verbatim(CwScanner *self, gsize begin, gsize end)
{
    csv_set_quote(&self->parser, '\0');
    csv_set_delim(&self->parser, '\0');
    feed_span(self, begin, end);
    csv_set_quote(&self->parser, self->sheet->quote);
    csv_set_delim(&self->parser, self->sheet->delimiter);
}

static void begin_record(CwScanner *self, unsigned char options)
{
    self->used = self->record.n_cells = 0;
    self->between_cells = TRUE;
    self->ended = self->spans_lines = self->doubtful = FALSE;
    self->fault = FAULT_NONE;
    csv_set_opts(&self->parser, options);
}

/* Cell by cell, since libcsv would take the quote of "Big" Joe to be open still. */
static void feed_leniently(CwScanner *self, gsize at, gsize end)
{
    CwSheet line = cw_sheet_cut(self->sheet, at, end - at);
    while (at < end && !self->fault) {
        gsize stop = at;
        CwQuoting quoting =
            self->between_cells ? cw_quoting_judge(&line, at, &stop) : CW_QUOTING_SOUND;
        self->doubtful |= quoting != CW_QUOTING_SOUND;
        if (quoting == CW_QUOTING_VERBATIM) {
            feed_verbatim(self, at, stop);
            at = stop;
        }
        stop = MIN(cw_find_cell_end(&line, at) + 1, end);
        self->between_cells = FALSE;
        feed_span(self, at, stop);
        at = stop;
    }
}

/* A stray quote is text, but only on a record's first line. A quote that is still open at a line
 * end may be a mistake that swallows the rows up to the next one, which strict parsing notices. */
static void feed_line(CwScanner *self, gsize begin, gsize end)
{
    feed_span(self, begin, end);
    if (self->fault == FAULT_QUOTE && !self->spans_lines) {
        csv_fini(&self->parser, NULL, NULL, NULL);
        begin_record(self, OPTIONS);
        feed_leniently(self, begin, end);
    }
    char last = self->sheet->text[end - 1];
    if (!self->ended && !self->fault && (last == '\n' || last == '\r')) {
        self->spans_lines = TRUE;
        csv_set_opts(&self->parser, STRICT_OPTIONS);
    }
}

static const CwRecord *refuse_record(CwScanner *self, Fault fault, gsize start, GError **error)
{
    /* The first forgets the record under way, and the second its buffer. */
    csv_fini(&self->parser, NULL, NULL, NULL);
    csv_free(&self->parser);

    const CwSheet *sheet = self->sheet;
    gsize line = error ? cw_sheet_line(sheet, start) : 0;
    if (fault == FAULT_MEMORY)
        cw_fail_for_memory(error);
    else if (fault == FAULT_WIDTH)
        g_set_error(error, CW_ERROR, CW_ERROR_LIMIT,
                    _("Line %zu of “%s” has more columns than the limit of %s."), line, sheet->name,
                    cw_format_count(CW_MAX_COLUMNS).text);
    else if (fault == FAULT_LENGTH && !self->spans_lines)
        g_set_error(error, CW_ERROR, CW_ERROR_LIMIT,
                    _("Line %zu of “%s” is too long. The limit is 1 MB a cell and 8 MB a row."),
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
    gsize start = *offset;
    CwSheet allowed = cw_sheet_cut(self->sheet, start, CW_MAX_RECORD_BYTES + 1);
    begin_record(self, STRICT_OPTIONS);
    while (!self->ended && !self->fault && *offset < allowed.size) {
        gsize end = cw_sheet_next_line(&allowed, *offset);
        if (end - start > CW_MAX_RECORD_BYTES)
            self->fault = FAULT_LENGTH;
        feed_line(self, *offset, end);
        *offset = end;
    }
    /* A last line end of our own closes a last line that has none, unless a quote is open. */
    if (!self->ended && !self->fault)
        feed(self, "\n", 1);
    if (!self->ended || self->fault)
        return refuse_record(self, self->fault ? self->fault : FAULT_QUOTE, start, error);
    guint n_read = self->record.n_cells, margin = self->sheet->margin;
    self->buffer[self->used] = '\0';
    self->record.n_cells = self->sheet->grid_width ? self->sheet->grid_width : n_read;
    for (guint i = 0; i < self->record.n_cells; i++)
        self->cells[i] =
            self->buffer + (margin + i < n_read ? self->offsets[margin + i] : self->used);
    return &self->record;
}

const CwRecord *cw_scanner_row(CwScanner *self, gsize row, GError **error)
{
    const CwSheet *sheet = self->sheet;
    gsize offset = sheet->starts[row];
    cw_scratch_jump(sheet->scratch, offset / sizeof(double), &self->place);
    if (!cw_scanner_read(self, &offset, error))
        return NULL;
    guint filled = self->record.n_cells;
    while (filled > sheet->width && !*self->cells[filled - 1])
        filled--;
    if (filled != sheet->width && (self->spans_lines || self->doubtful))
        return refuse_record(self, FAULT_QUOTE, sheet->starts[row], error);
    if (filled > sheet->width) {
        g_set_error(
            error, CW_ERROR, CW_ERROR_INPUT,
            _("Line %zu of “%s” has %u fields, but the table has %u columns. Put quotes round a value that holds the separator, or remove the extra fields."),
            error ? cw_sheet_line(sheet, sheet->starts[row]) : 0, sheet->name, filled,
            sheet->width);
        return NULL;
    }
    for (guint i = filled; i < sheet->width; i++)
        self->cells[i] = self->buffer + self->used;
    return &self->record;
}
