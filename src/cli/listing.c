#include "cli/listing.h"

#include <string.h>

#define GAP 2

struct CwListing {
    char *alignments;
    GPtrArray *cells;
};

CwListing *cw_listing_new(const char *alignments)
{
    CwListing *self = g_new(CwListing, 1);
    *self = (CwListing){g_strdup(alignments), g_ptr_array_new_with_free_func(g_free)};
    return self;
}

void cw_listing_free(CwListing *self)
{
    g_free(self->alignments);
    g_ptr_array_unref(self->cells);
    g_free(self);
}

char *cw_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(printable,
                                g_unichar_iscntrl(character) && *at != '\n' ? ' ' : character);
    }
    return g_string_free(printable, FALSE);
}

void cw_listing_cell(CwListing *self, const char *text)
{
    g_ptr_array_add(self->cells, g_strdelimit(cw_printable(text), "\n", ' '));
}

void cw_listing_cells(CwListing *self, const char *const *cells)
{
    for (; *cells; cells++)
        cw_listing_cell(self, *cells);
}

static int width_of(const char *text)
{
    int width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    return width;
}

static void end_line(GString *out)
{
    while (out->len > 0 && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

static void print_rule(const int *widths, guint n_columns, GString *out)
{
    for (guint column = 0; column < n_columns; column++)
        for (int i = 0; i < widths[column] + GAP; i++)
            g_string_append(out, i < widths[column] ? "─" : " ");
    end_line(out);
}

void cw_listing_print(const CwListing *self, gboolean headed, GString *out)
{
    guint n_columns = strlen(self->alignments);
    g_autofree int *widths = g_new0(int, n_columns);
    for (guint i = 0; i < self->cells->len; i++)
        widths[i % n_columns] = MAX(widths[i % n_columns], width_of(self->cells->pdata[i]));
    if (out->len > 0)
        g_string_append_c(out, '\n');
    for (guint i = 0; i < self->cells->len; i++) {
        const char *cell = self->cells->pdata[i];
        int padding = widths[i % n_columns] - width_of(cell);
        int before = self->alignments[i % n_columns] == 'r' ? padding : 0;
        g_string_append_printf(out, "%*s%s%*s", before, "", cell, padding - before + GAP, "");
        if ((i + 1) % n_columns == 0)
            end_line(out);
        if (headed && i + 1 == n_columns)
            print_rule(widths, n_columns, out);
    }
}
