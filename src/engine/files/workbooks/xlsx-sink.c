/* Writes an Excel workbook of one sheet. Text is inline, so that nothing waits in memory. */
#include "engine/base/format.h"
#include "engine/files/sink-formats.h"
#include "engine/files/workbooks/xlsx-book.h"
#include "engine/files/zip.h"

#include "engine/base/i18n.h"
#include <archive.h>
#include <archive_entry.h>
#include <math.h>
#include <string.h>

#define MOST_ROWS 1048576
#define MOST_CHARACTERS 32767
/* Without Zip64 a part’s size has 32 bits, and libarchive lets a streamed one overflow them. */
#define MOST_BYTES (G_MAXUINT32 - (1 << 16))
#define FIRST_TRUE_DAY 61
/* Stands for a text that no cell can hold. XML has no such character. */
#define TOO_LONG "\1"

#define DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
#define SCHEMAS "http://schemas.openxmlformats.org/"
#define MAIN "xmlns=\"" SCHEMAS "spreadsheetml/2006/main\""
#define KINDS SCHEMAS "officeDocument/2006/relationships"
#define TYPES "application/vnd.openxmlformats-officedocument.spreadsheetml."
#define END "</sheetData></worksheet>"
#define RELATIONSHIPS DECLARATION "<Relationships xmlns=\"" SCHEMAS "package/2006/relationships\">"

/* clang-format off */
/* The last goes on with the rows. Styles 1 and 2 are a date, and a date with its time. */
static const char *const parts[][2] = {
    {"[Content_Types].xml", DECLARATION "<Types xmlns=\"" SCHEMAS "package/2006/content-types\">"
        "<Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
        "<Default Extension=\"xml\" ContentType=\"application/xml\"/>"
        "<Override PartName=\"/xl/workbook.xml\" ContentType=\"" TYPES "sheet.main+xml\"/>"
        "<Override PartName=\"/xl/styles.xml\" ContentType=\"" TYPES "styles+xml\"/>"
        "<Override PartName=\"/xl/worksheets/sheet1.xml\" ContentType=\"" TYPES "worksheet+xml\"/></Types>"},
    {"_rels/.rels", RELATIONSHIPS
        "<Relationship Id=\"rId1\" Type=\"" KINDS "/officeDocument\" Target=\"xl/workbook.xml\"/></Relationships>"},
    {"xl/workbook.xml", DECLARATION "<workbook " MAIN " xmlns:r=\"" KINDS "\">"
        "<sheets><sheet name=\"Sheet1\" sheetId=\"1\" r:id=\"rId1\"/></sheets></workbook>"},
    {"xl/_rels/workbook.xml.rels", RELATIONSHIPS
        "<Relationship Id=\"rId1\" Type=\"" KINDS "/worksheet\" Target=\"worksheets/sheet1.xml\"/>"
        "<Relationship Id=\"rId2\" Type=\"" KINDS "/styles\" Target=\"styles.xml\"/></Relationships>"},
    {"xl/styles.xml", DECLARATION "<styleSheet " MAIN ">"
        "<fonts count=\"1\"><font><sz val=\"11\"/><name val=\"Calibri\"/></font></fonts>"
        "<fills count=\"2\"><fill><patternFill patternType=\"none\"/></fill><fill><patternFill patternType=\"gray125\"/></fill></fills>"
        "<borders count=\"1\"><border><left/><right/><top/><bottom/><diagonal/></border></borders>"
        "<cellStyleXfs count=\"1\"><xf numFmtId=\"0\"/></cellStyleXfs>"
        "<cellXfs count=\"3\"><xf numFmtId=\"0\" xfId=\"0\"/><xf numFmtId=\"14\" xfId=\"0\" applyNumberFormat=\"1\"/>"
        "<xf numFmtId=\"22\" xfId=\"0\" applyNumberFormat=\"1\"/></cellXfs>"
        "<cellStyles count=\"1\"><cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/></cellStyles></styleSheet>"},
    {"xl/worksheets/sheet1.xml", DECLARATION "<worksheet " MAIN "><sheetViews><sheetView workbookViewId=\"0\">"
        "<pane ySplit=\"1\" topLeftCell=\"A2\" activePane=\"bottomLeft\" state=\"frozen\"/></sheetView></sheetViews>"
        "<sheetFormatPr defaultColWidth=\"16\" defaultRowHeight=\"15\"/><sheetData>"},
};
/* clang-format on */

static void put(CwRowBatch *batch, const char *text)
{
    cw_row_batch_append(batch, text, strlen(text));
}

static void start_cell(CwRowBatch *batch, const char *tag)
{
    put(batch, batch->column == 0 ? "<row>" : "");
    put(batch, tag);
}

static void put_character(CwRowBatch *batch, const char *at)
{
    gunichar character = g_utf8_get_char(at);
    char escape[16];
    if (character < 0x80 && strchr("&<>\n\r", (int)character))
        g_snprintf(escape, sizeof escape, "&#%u;", character);
    else if ((character < ' ' && character != '\t') || character == 0xfffe || character == 0xffff ||
             cw_xlsx_is_escape(at))
        g_snprintf(escape, sizeof escape, "_x%04X_", character);
    else
        escape[g_unichar_to_utf8(character, escape)] = '\0';
    put(batch, escape);
}

static void add_text(CwRowBatch *batch, const char *text)
{
    /* Excel trims outer spaces without this attribute, though the standard's schema lacks it. */
    gboolean padded = *text && (g_ascii_isspace(*text) || g_ascii_isspace(text[strlen(text) - 1]));
    start_cell(batch, *text ? "<c t=\"inlineStr\"><is><t" : "<c/>");
    put(batch, padded ? " xml:space=\"preserve\">" : (*text ? ">" : ""));
    put(batch, g_utf8_strlen(text, -1) > MOST_CHARACTERS ? TOO_LONG : "");
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        put_character(batch, at);
    put(batch, *text ? "</t></is></c>" : "");
}

static void add_value(CwRowBatch *batch, const char *tag, const char *digits)
{
    start_cell(batch, tag);
    put(batch, digits);
    put(batch, "</v></c>");
}

static void add_digits(CwRowBatch *batch, const char *digits)
{
    if (!*digits || (digits[0] == '0' && g_ascii_isdigit(digits[1])))
        add_text(batch, digits);
    else
        add_value(batch, "<c><v>", digits);
}

static void add_date(CwRowBatch *batch, double days, const char *typed)
{
    if (days + CW_EXCEL_EPOCH >= FIRST_TRUE_DAY)
        add_value(batch, days == floor(days) ? "<c s=\"1\"><v>" : "<c s=\"2\"><v>",
                  cw_format_exact(days + CW_EXCEL_EPOCH).text);
    else
        add_text(batch, typed);
}

static void end_row(CwRowBatch *batch)
{
    start_cell(batch, "</row>\n");
}

typedef struct {
    CwOutput *output;
    struct archive *zip;
    GError *error; /* of the output */
    gsize n_rows;
    guint64 n_bytes;
} Workbook;

static la_ssize_t on_packed(struct archive *zip, void *data, const void *bytes, size_t size)
{
    Workbook *self = data;
    return self->output && !self->error && cw_output_append(self->output, bytes, size, &self->error)
               ? (la_ssize_t)size
               : -1;
}

static gboolean refuse(Workbook *self, GError **error)
{
    const char *reason = self->zip ? archive_error_string(self->zip) : NULL;
    if (!self->error)
        return cw_fail(error, CW_ERROR_FAILED, _("The file could not be packed: %s."),
                       reason ? reason : "?");
    g_propagate_error(error, g_error_copy(self->error));
    return FALSE;
}

static gboolean pack(Workbook *self, const char *bytes, gsize size, GError **error)
{
    return size == 0 || archive_write_data(self->zip, bytes, size) == (la_ssize_t)size ||
           refuse(self, error);
}

static gboolean begin_part(Workbook *self, const char *name, const char *text, GError **error)
{
    struct archive_entry *header = archive_entry_new();
    if (!header)
        return cw_fail_for_memory(error);
    archive_entry_set_pathname(header, name);
    archive_entry_set_mode(header, AE_IFREG | 0644);
    gboolean begun = archive_write_header(self->zip, header) == ARCHIVE_OK || refuse(self, error);
    archive_entry_free(header);
    return begun && pack(self, text, strlen(text), error);
}

static void free_file(gpointer file)
{
    Workbook *self = file;
    self->output = NULL;
    archive_free(self->zip);
    g_clear_error(&self->error);
    g_free(self);
}

/* Without Zip64, which libarchive would use for a part of unknown size, and not every spreadsheet
 * reads. */
static gpointer open_file(CwOutput *output, GError **error)
{
    Workbook *self = g_new(Workbook, 1);
    *self = (Workbook){output, archive_write_new()};
    gboolean open =
        (self->zip && archive_write_set_format_zip(self->zip) == ARCHIVE_OK &&
         archive_write_set_options(self->zip, "zip:!zip64,zip:compression-level=1") == ARCHIVE_OK &&
         archive_write_set_bytes_in_last_block(self->zip, 1) == ARCHIVE_OK &&
         archive_write_open(self->zip, self, NULL, on_packed, NULL) == ARCHIVE_OK) ||
        refuse(self, error);
    for (gsize i = 0; open && i < G_N_ELEMENTS(parts); i++)
        open = begin_part(self, parts[i][0], parts[i][1], error);
    if (!open)
        g_clear_pointer(&self, free_file);
    return self;
}

static gboolean write_rows(gpointer file, const char *rows, gsize size, GError **error)
{
    Workbook *self = file;
    self->n_bytes += size;
    if (self->n_bytes > MOST_BYTES)
        return cw_fail(
            error, CW_ERROR_LIMIT,
            _("A workbook holds at most 4 GB before it is packed. Save this table as CSV."));
    for (gsize i = 0; i < size; i++)
        self->n_rows += rows[i] == '\n';
    if (self->n_rows > MOST_ROWS || (size > 0 && memchr(rows, *TOO_LONG, size)))
        return cw_fail(
            error, CW_ERROR_LIMIT,
            _("A workbook holds at most %s rows, and %s characters in a cell. Save this table as CSV."),
            cw_format_count(MOST_ROWS).text, cw_format_count(MOST_CHARACTERS).text);
    return pack(self, rows, size, error);
}

static gboolean finish_file(gpointer file, GError **error)
{
    Workbook *self = file;
    return pack(self, END, strlen(END), error) &&
           (archive_write_close(self->zip) == ARCHIVE_OK || refuse(self, error)) &&
           cw_output_end(self->output, error);
}

GBytes *cw_xlsx_pack(const CwRowBatch *rows, GError **error)
{
    g_autoptr(GArray) entries = cw_zip_entries_new();
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        GString *text = g_string_new(parts[i][1]);
        if (i + 1 == G_N_ELEMENTS(parts))
            g_string_append(g_string_append_len(text, rows->data, (gssize)rows->size), END);
        g_autoptr(GBytes) part = g_string_free_to_bytes(text);
        cw_zip_entries_add(entries, parts[i][0], part);
    }
    return cw_zip_pack(entries, NULL, error);
}

const CwSinkFormat cw_xlsx_format = {
    .suffix = ".xlsx",
    .add_text = add_text,
    .add_digits = add_digits,
    .add_date = add_date,
    .end_row = end_row,
    .open = open_file,
    .write = write_rows,
    .finish = finish_file,
    .free = free_file,
};
