/* The cells of an OpenDocument spreadsheet. All its sheets lie in one part. */
#include "engine/files/text/transcript.h"
#include "engine/files/workbooks/xml.h"

#include "engine/base/i18n.h"
#include <string.h>

#define MOST_SPACES 1000
#define MOST_SHEETS 10000

typedef struct {
    gsize column, count;
    char *text;
} Run;

typedef struct {
    CwXml xml;
    GArray *sheets;
    const char *wanted; /* NULL: the largest */
    const char *name, *kept_name;
    CwTranscript cells, kept;
    GArray *runs; /* of Run: the filled cells of this row */
    gsize row, column, row_count, column_count;
    guint aside;     /* how deep inside a comment or a drawing */
    guint paragraph; /* how deep inside one */
    gboolean in_cell, has_value;
} Reader;

static gboolean is_aside(const char *name)
{
    return g_str_equal(name, "annotation") || g_str_equal(name, "frame") ||
           g_str_equal(name, "shapes") || g_str_equal(name, "custom-shape") ||
           g_str_equal(name, "ruby-text") || g_str_equal(name, "dde-links");
}

static gboolean is_cell(const char *name)
{
    return g_str_equal(name, "table-cell") || g_str_equal(name, "covered-table-cell");
}

/* A number's paragraph shows it rounded, so its value is taken instead. */
static void start_cell(Reader *self, const char **attributes)
{
    const char *type = cw_xml_attribute(attributes, "value-type");
    g_autofree char *own = g_strconcat(type ? type : "", "-value", NULL);
    const char *value = cw_xml_attribute(attributes, own);
    if (!value && type && !g_str_equal(type, "string"))
        value = cw_xml_attribute(attributes, "value");
    self->has_value = value && *value && !g_str_equal(own, "time-value");
    g_string_assign(self->xml.text, self->has_value ? value : "");
    if (g_str_equal(own, "boolean-value"))
        g_string_ascii_up(self->xml.text);
    self->column_count = cw_xml_count(attributes, "number-columns-repeated", 1);
    self->in_cell = TRUE;
}

static void start_in_cell(Reader *self, const char *name, const char **attributes)
{
    GString *text = self->xml.text;
    gboolean is_paragraph = g_str_equal(name, "p");
    if (!self->has_value && ((is_paragraph && text->len > 0) || g_str_equal(name, "line-break")))
        g_string_append_c(text, '\n');
    else if (!self->has_value && (g_str_equal(name, "s") || g_str_equal(name, "tab")))
        g_string_append_printf(text, "%*s", (int)MIN(cw_xml_count(attributes, "c", 1), MOST_SPACES),
                               name[0] == 's' ? " " : "\t");
    self->paragraph += is_paragraph;
}

static void on_start(CwXml *xml, const char *name, const char **attributes)
{
    Reader *self = (Reader *)xml;
    if (self->aside || is_aside(name)) {
        self->aside++;
    } else if (self->in_cell) {
        start_in_cell(self, name, attributes);
    } else if (is_cell(name)) {
        start_cell(self, attributes);
    } else if (g_str_equal(name, "table-row")) {
        self->row_count = cw_xml_count(attributes, "number-rows-repeated", 1);
        self->column = 0;
    } else if (g_str_equal(name, "table") && self->sheets->len < MOST_SHEETS) {
        self->name = g_intern_string(cw_xml_attribute(attributes, "name"));
        self->row = 0;
    }
    xml->collects = self->paragraph && !self->aside && !self->has_value;
}

static void end_cell(Reader *self)
{
    if (self->xml.text->len > 0 && self->runs->len <= CW_MAX_COLUMNS && self->column_count > 0)
        g_array_append_vals(
            self->runs, &(Run){self->column, self->column_count, g_strdup(self->xml.text->str)}, 1);
    self->column += self->column_count;
    self->in_cell = FALSE;
}

/* A file ends in a million empty rows, which cost nothing. */
static void end_row(Reader *self)
{
    for (gsize row = self->row; self->runs->len > 0 && row < self->row + self->row_count; row++) {
        for (guint i = 0; i < self->runs->len; i++) {
            const Run *run = &g_array_index(self->runs, Run, i);
            for (gsize column = run->column; column < run->column + run->count; column++)
                if (!cw_transcript_add(&self->cells, row, column, run->text, &self->xml.error))
                    return;
        }
    }
    self->row += self->row_count;
    g_array_set_size(self->runs, 0);
}

static void end_sheet(Reader *self)
{
    CwTranscript *cells = &self->cells;
    cw_sheets_add(self->sheets, self->name, g_strdup(cells->glimpse),
                  (double)cells->n_cells *
                      (cells->end_column - cells->first_column < 2 ? 1e-9 : 1));
    if (self->wanted ? self->name == self->wanted
                     : !self->kept_name || cells->n_cells > self->kept.n_cells) {
        CwTranscript earlier = self->kept;
        self->kept = *cells;
        self->kept_name = self->name;
        *cells = earlier;
    }
    cw_transcript_clear(cells);
    *cells = (CwTranscript){self->kept.file};
    self->name = NULL;
}

static void on_end(CwXml *xml, const char *name)
{
    Reader *self = (Reader *)xml;
    if (self->aside)
        self->aside--;
    else if (is_cell(name))
        end_cell(self);
    else if (self->paragraph)
        self->paragraph -= g_str_equal(name, "p");
    else if (g_str_equal(name, "table-row"))
        end_row(self);
    else if (g_str_equal(name, "table") && self->name)
        end_sheet(self);
    xml->collects = self->paragraph && !self->aside && !self->has_value;
}

static void run_clear(gpointer run)
{
    g_free(((Run *)run)->text);
}

/* Lists the sheets, and keeps the cells of `*name`; or if that is NULL of the largest, which it
 * names. */
static gboolean read_sheets(const CwOpening *opening, GArray *sheets, const char **name,
                            CwTranscript *kept, GError **error)
{
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(Run));
    g_array_set_clear_func(runs, run_clear);
    g_autoptr(CwJob) part = cw_job_part(opening->job, *name ? 0 : 0.9);
    Reader reader = {{on_start, on_end},       g_array_set_size(sheets, 0), *name,
                     .cells = {opening->file}, .kept = {opening->file},     .runs = runs};
    gboolean read =
        cw_xml_read(&reader.xml, opening->file, cw_zip_find(opening->members, "content.xml"),
                    G_MAXSIZE, part, error);
    cw_transcript_clear(&reader.cells);
    cw_transcript_clear(kept);
    *kept = reader.kept;
    *name = reader.kept_name;
    return read;
}

static gboolean is_locked(const CwOpening *opening)
{
    const CwZipMember *part = cw_zip_find(opening->members, "META-INF/manifest.xml");
    g_autoptr(GBytes) manifest = part ? cw_unpack(opening->file, part, 1, NULL, NULL) : NULL;
    return manifest && g_strstr_len(g_bytes_get_data(manifest, NULL),
                                    (gssize)g_bytes_get_size(manifest), "encryption-data");
}

gboolean cw_ods_open(CwOpening *opening, CwRowSource *rows, GError **error)
{
    if (!opening->members || !cw_zip_find(opening->members, "mimetype"))
        return TRUE;
    if (is_locked(opening))
        return cw_refuse_locked(opening->file->name, error);
    g_auto(CwTranscript) cells = {0};
    const char *name = NULL;
    if (!read_sheets(opening, rows->sheets, &name, &cells, error))
        return FALSE;
    if (rows->sheets->len == 0)
        return cw_fail(error, CW_ERROR_INPUT,
                       _("“%s” holds no table. Save the table as CSV or .xlsx, and open that."),
                       opening->file->name);
    if (cw_opening_choose_sheet(opening, rows->sheets, error) < 0)
        return FALSE;
    const char *chosen = opening->options->sheet;
    return (chosen == name || read_sheets(opening, rows->sheets, &chosen, &cells, error)) &&
           cw_transcript_read(&cells, opening, rows, error);
}
