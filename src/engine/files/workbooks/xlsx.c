/* The cells of an Excel workbook. A formula gives the result that was saved with it. */
#include "engine/base/format.h"
#include "engine/files/text/transcript.h"
#include "engine/files/workbooks/xlsx-book.h"
#include "engine/values/number.h"

#include <math.h>
#include <string.h>

/* Of each sheet's XML, to judge which holds the data. */
#define GLIMPSE_BYTES (1 << 18)
#define MOST_GLIMPSES 200
#define DAYS_TO_1904 1462
#define LAST_DAY 2958466
/* Excel counts a 29 February 1900. */
#define FALSE_LEAP_DAY 60

typedef struct {
    CwXml xml;
    const CwBook *book;
    CwTranscript cells;
    gsize row, column; /* from 1 */
    char type;         /* 's' shared, 't' text, 'b' true or false, 'n' number */
    CwCellStyle style;
    gboolean phonetic, has_formula;
    gsize n_unsaved; /* formulas without a result */
} Reader;

static void start_cell(Reader *self, const char **attributes)
{
    self->column++;
    self->type = 'n';
    self->style = (CwCellStyle){0};
    self->has_formula = FALSE;
    g_string_truncate(self->xml.text, 0);
    for (; *attributes; attributes += 2) {
        const char *value = attributes[1];
        char key = attributes[0][1] ? 0 : attributes[0][0];
        if (key == 'r' && g_ascii_isalpha(*value)) {
            for (self->column = 0; g_ascii_isalpha(*value) && self->column <= CW_MAX_COLUMNS;
                 value++)
                self->column = 26 * self->column + g_ascii_toupper(*value) - 'A' + 1;
        } else if (key == 't') {
            self->type = *value && !value[1] && strchr("sbn", *value) ? *value : 't';
        } else if (key == 's' && g_ascii_strtoull(value, NULL, 10) < self->book->styles->len) {
            self->style =
                g_array_index(self->book->styles, CwCellStyle, g_ascii_strtoull(value, NULL, 10));
        }
    }
}

static void on_start(CwXml *xml, const char *name, const char **attributes)
{
    Reader *self = (Reader *)xml;
    char letter = name[1] ? 0 : name[0];
    xml->collects = letter == 'v' || (letter == 't' && !self->phonetic);
    self->has_formula |= letter == 'f';
    if (letter == 'c') {
        start_cell(self, attributes);
    } else if (!letter && g_str_equal(name, "row")) {
        self->row = cw_xml_count(attributes, "r", self->row + 1);
        self->column = 0;
    } else if (!letter && g_str_equal(name, "rPh")) {
        self->phonetic = TRUE;
    }
}

static void respell_number(const Reader *self, GString *text)
{
    double value = 0;
    /* Excel writes 2.2 as 2.2000000000000002. */
    gboolean noisy = text->len > 16 && (strstr(text->str, "000000") || strstr(text->str, "999999"));
    if ((!self->style.is_date && !self->style.digits && !noisy) ||
        !cw_number_parse_plain(text->str, '.', &value))
        return;
    if (self->style.is_date && value >= !self->book->from_1904 && value < LAST_DAY) {
        g_autofree char *date =
            cw_date_to_string(value - CW_EXCEL_EPOCH +
                              (self->book->from_1904 ? DAYS_TO_1904 : value < FALSE_LEAP_DAY));
        g_string_assign(text, date);
        return;
    }
    g_string_assign(text, cw_format_exact(value).text);
    while (text->len < self->style.digits && !text->str[strspn(text->str, "0123456789")])
        g_string_prepend_c(text, '0');
}

static const char *cell_text(const Reader *self)
{
    GString *text = self->xml.text;
    if (text->len == 0)
        return "";
    if (self->type == 's')
        return cw_book_string(self->book, g_ascii_strtoull(text->str, NULL, 10));
    if (self->type == 'b')
        return *text->str == '0' || *text->str == 'f' ? "FALSE" : "TRUE";
    if (self->type == 'n')
        respell_number(self, text);
    else
        cw_xlsx_unescape(text);
    return text->str;
}

static void on_end(CwXml *xml, const char *name)
{
    Reader *self = (Reader *)xml;
    xml->collects = FALSE;
    if (name[0] != 'c' || name[1]) {
        self->phonetic = self->phonetic && !g_str_equal(name, "rPh");
        return;
    }
    const char *text = cell_text(self);
    self->n_unsaved += self->has_formula && self->type == 'n' && xml->text->len == 0;
    if (text && self->row > 0)
        cw_transcript_add(&self->cells, self->row - 1, self->column - 1, text, &xml->error);
    else
        cw_refuse_damaged(self->book->file->name, &xml->error);
}

static Reader reader_for(const CwBook *book)
{
    return (Reader){{on_start, on_end}, book, {book->file}};
}

/* A sheet's size is about how many cells it fills. One that cannot be read is for the full reading
 * to refuse, so that a smaller one is not taken in its place. */
static void glimpse(const CwBook *book, const CwWorksheet *sheet, GArray *sheets, CwJob *job)
{
    Reader reader = reader_for(book);
    g_autoptr(CwJob) quiet = cw_job_part(job, 0);
    gboolean looked = book->sheets->len > 1 && sheets->len < MOST_GLIMPSES &&
                      cw_xml_read(&reader.xml, book->file, sheet->part, GLIMPSE_BYTES, quiet, NULL);
    double bytes = sheet->part ? (double)sheet->part->size : INFINITY;
    double size =
        looked ? (double)reader.cells.n_cells * MAX(bytes / GLIMPSE_BYTES, 1) : bytes / 40;
    gboolean unlikely =
        sheet->hidden || (looked && reader.cells.end_column - reader.cells.first_column < 2);
    cw_sheets_add(sheets, sheet->name, g_strdup(reader.cells.glimpse),
                  unlikely ? 1e-9 * size : size);
    cw_transcript_clear(&reader.cells);
}

gboolean cw_xlsx_open(CwOpening *opening, CwRowSource *rows, GError **error)
{
    if (!opening->members || !cw_zip_find(opening->members, "[Content_Types].xml"))
        return TRUE;
    g_auto(CwBook) book = {opening->file, opening->members};
    if (!cw_book_read(&book, opening->job, error))
        return FALSE;
    for (guint i = 0; i < book.sheets->len; i++)
        glimpse(&book, &g_array_index(book.sheets, CwWorksheet, i), rows->sheets, opening->job);
    int chosen = cw_opening_choose_sheet(opening, rows->sheets, error);
    Reader reader = reader_for(&book);
    g_autoptr(CwJob) part = cw_job_part(opening->job, 0.9);
    gboolean read =
        chosen >= 0 &&
        cw_xml_read(&reader.xml, book.file, g_array_index(book.sheets, CwWorksheet, chosen).part,
                    G_MAXSIZE, part, error) &&
        cw_transcript_read(&reader.cells, opening, rows, error);
    if (reader.n_unsaved > 0)
        cw_warn(opening->warnings, CW_WARN_UNSAVED_RESULTS, .table = book.file->name,
                .count = reader.n_unsaved);
    cw_transcript_clear(&reader.cells);
    return read;
}
