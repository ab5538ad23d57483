#include "engine/files/text/transcript.h"

#include "engine/base/format.h"
#include "engine/files/packed/unpack.h"
#include "engine/files/text/text-rows.h"
#include "engine/values/words.h"

#include "engine/base/i18n.h"
#include <csv.h>
#include <string.h>

#define CELLS_GLIMPSED 12

void cw_transcript_clear(CwTranscript *self)
{
    cw_row_batch_clear(&self->text);
}

static gboolean check_place(const CwTranscript *self, gsize row, gsize column, gsize length,
                            GError **error)
{
    const char *name = self->file->name;
    if (row > CW_MAX_ROWS)
        return cw_fail(error, CW_ERROR_LIMIT,
                       _("“%s” has more rows than the limit of %s. Open a sample of them."), name,
                       cw_format_count(CW_MAX_ROWS).text);
    if (column >= CW_MAX_COLUMNS)
        return cw_fail(error, CW_ERROR_LIMIT, _("“%s” has more columns than the limit of %s."),
                       name, cw_format_count(CW_MAX_COLUMNS).text);
    if (row < self->row || (row == self->row && self->n_cells > 0 && column <= self->column))
        return cw_refuse_damaged(name, error);
    return cw_check_swelling(name, g_bytes_get_size(self->file->bytes), self->text.size + length,
                             error);
}

static void note_cell(CwTranscript *self, guint column, const char *text)
{
    self->first_column = self->n_cells ? MIN(self->first_column, column) : column;
    self->end_column = MAX(self->end_column, column + 1);
    if (self->n_cells++ >= CELLS_GLIMPSED)
        return;
    g_autofree char *shown = cw_word_shorten(text),
                    *longer = g_strconcat(self->glimpse, *self->glimpse ? " · " : "", shown, NULL);
    if (strlen(longer) < sizeof self->glimpse)
        g_strlcpy(self->glimpse, longer, sizeof self->glimpse);
}

gboolean cw_transcript_add(CwTranscript *self, gsize row, gsize column, const char *text,
                           GError **error)
{
    if (!*text)
        return TRUE;
    gsize plain = strcspn(text, ",\"\r\n"), length = plain + strlen(text + plain);
    if (!check_place(self, row, column, length, error))
        return FALSE;
    gsize lines = row - self->row, commas = lines ? column : column - self->column;
    char *end = cw_row_batch_reserve(&self->text, lines + commas + 2 * length + 2);
    if (!end)
        return cw_fail_for_memory(error);
    memset(end, '\n', lines);
    memset(end + lines, ',', commas);
    end += lines + commas;
    end = plain < length ? end + csv_write(end, 2 * length + 2, text, length)
                         : mempcpy(end, text, length);
    self->text.size = end - self->text.data;
    self->row = row;
    self->column = column;
    note_cell(self, column, text);
    return TRUE;
}

CwSheet *cw_transcript_to_sheet(CwTranscript *self)
{
    g_autoptr(GBytes) text = cw_row_batch_steal(&self->text);
    CwSheet *sheet = cw_sheet_new(self->file->name, text);
    sheet->is_transcript = TRUE;
    return sheet;
}

gboolean cw_transcript_read(CwTranscript *self, CwOpening *opening, CwRowSource *rows,
                            GError **error)
{
    CwSheet *sheet = cw_transcript_to_sheet(self);
    sheet->margin = self->first_column;
    sheet->grid_width = self->end_column - self->first_column;
    rows->has_typed_numbers = TRUE;
    if (sheet->grid_width >= 2)
        return cw_delimited_read(opening, rows, sheet, error);
    cw_sheet_free(sheet);
    return cw_fail(error, CW_ERROR_INPUT,
                   _("The sheet “%s” of “%s” holds no table of two columns or more."),
                   opening->options->sheet, self->file->name);
}
