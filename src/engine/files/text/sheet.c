#include "engine/files/text/sheet.h"

#include "engine/files/text/decode.h"

#include <string.h>

/* How far the search for one kind of line end may run past one of the other kind. */
#define LOOK_AHEAD 1024
#define LINE_BLOCK 16384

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
    g_clear_pointer(&self->index, g_bytes_unref);
    g_free(self->line_ends);
    g_free(self);
}

gsize cw_sheet_line(const CwSheet *self, gsize offset)
{
    gsize block = self->line_ends ? offset / LINE_BLOCK : 0;
    return 1 + (block ? self->line_ends[block] : 0) +
           cw_count_line_ends(self->text, block * LINE_BLOCK, offset, self->scratch);
}

gboolean cw_sheet_count_lines(CwSheet *self, CwJob *job, GError **error)
{
    if (self->line_ends)
        return TRUE;
    self->line_ends = g_new0(gsize, self->size / LINE_BLOCK + 1);
    for (gsize block = 1; block <= self->size / LINE_BLOCK && !cw_job_is_cancelled(job); block++)
        self->line_ends[block] =
            self->line_ends[block - 1] + cw_count_line_ends(self->text, (block - 1) * LINE_BLOCK,
                                                            block * LINE_BLOCK, self->scratch);
    return cw_job_check(job, error);
}

CwSheet cw_sheet_cut(const CwSheet *self, gsize offset, gsize length)
{
    CwSheet cut = *self;
    cut.size = MIN(self->size, offset + length);
    return cut;
}

gsize cw_sheet_next_line(const CwSheet *self, gsize offset)
{
    for (; offset < self->size; offset += LOOK_AHEAD) {
        const char *start = self->text + offset;
        gsize length = MIN(self->size - offset, LOOK_AHEAD);
        const char *feed = memchr(start, '\n', length);
        const char *carriage = memchr(start, '\r', feed ? (gsize)(feed - start) : length);
        if (carriage) {
            gsize after = carriage + 1 - self->text;
            return after + (after < self->size && self->text[after] == '\n');
        }
        if (feed)
            return feed + 1 - self->text;
    }
    return self->size;
}

gsize cw_sheet_skip_blank(const CwSheet *self, gsize offset)
{
    for (gsize at = offset; at < self->size; at++) {
        char character = self->text[at];
        if (character == '\n' || character == '\r') {
            offset = at + 1;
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
