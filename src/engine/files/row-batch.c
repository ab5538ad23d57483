#include "engine/files/row-batch.h"

#include "engine/base/format.h"
#include "engine/files/sink-formats.h"

#include <math.h>
#include <string.h>

#define LARGEST_WHOLE 1e15

void cw_row_batch_clear(CwRowBatch *self)
{
    g_free(self->data);
    *self = (CwRowBatch){self->format};
}

char *cw_row_batch_reserve(CwRowBatch *self, gsize length)
{
    if (self->size + length > self->room && !self->failed) {
        self->room = self->size + length + self->room / 2;
        char *larger = g_try_realloc(self->data, self->room);
        self->data = larger ? larger : self->data;
        self->failed = !larger;
    }
    return self->failed ? NULL : self->data + self->size;
}

void cw_row_batch_append(CwRowBatch *self, const char *bytes, gsize length)
{
    char *end = length > 0 ? cw_row_batch_reserve(self, length) : NULL;
    if (!end)
        return;
    memcpy(end, bytes, length);
    self->size += length;
}

void cw_row_batch_text(CwRowBatch *self, const char *text)
{
    self->format->add_text(self, text);
    self->column++;
}

void cw_row_batch_digits(CwRowBatch *self, const char *digits)
{
    self->format->add_digits(self, digits);
    self->column++;
}

/* Many times faster than printing a double. */
static void add_whole(CwRowBatch *self, gint64 value)
{
    char digits[24], *first = digits + sizeof digits;
    *--first = '\0';
    gint64 rest = ABS(value);
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *--first = '-';
    cw_row_batch_digits(self, first);
}

void cw_row_batch_names(CwRowBatch *self, const char *names)
{
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    for (char **name = each; *name; name++)
        cw_row_batch_text(self, *name);
}

void cw_row_batch_number(CwRowBatch *self, double value)
{
    if (isnan(value))
        cw_row_batch_text(self, "");
    else if (value == floor(value) && fabs(value) < LARGEST_WHOLE)
        add_whole(self, (gint64)value);
    else
        cw_row_batch_digits(self, cw_format_exact(value).text);
}

void cw_row_batch_end_row(CwRowBatch *self)
{
    self->format->end_row(self);
    self->column = 0;
}

void cw_row_batch_date(CwRowBatch *self, double days, const char *typed)
{
    if (self->format->add_date && !isnan(days))
        self->format->add_date(self, days, typed);
    else
        self->format->add_text(self, typed);
    self->column++;
}

GBytes *cw_row_batch_steal(CwRowBatch *self)
{
    GBytes *bytes = g_bytes_new_take(g_realloc(self->data, self->size + 1), self->size);
    *self = (CwRowBatch){self->format};
    return bytes;
}
