#include "plot/legend.h"

#include <math.h>

#define ENTRY_GAP 13
#define COUNT_GAP 8      /* with room for PowerPoint’s wider font */
#define LONGEST_LABEL 34 /* in font sizes */

CwLegendEntry *cw_legend_add(CwLegend *self, CwMark mark, const char *label)
{
    self->n_entries = MIN(self->n_entries + 1, CW_MAX_LEGEND);
    CwLegendEntry *entry = &self->entries[self->n_entries - 1];
    *entry = (CwLegendEntry){.mark = mark};
    g_strlcpy(entry->label, label, sizeof entry->label);
    const char *whole_characters_end = NULL;
    g_utf8_validate(entry->label, -1, &whole_characters_end);
    entry->label[whole_characters_end - entry->label] = '\0';
    return entry;
}

static double swatch_width(const CwLegendEntry *entry)
{
    return entry->mark.shape >= CW_MARK_LINE ? cw_mark_length(entry->mark) + 5 : 15;
}

static void draw_entry(const CwLegendEntry *entry, CwCanvas *canvas, CwTextStyle style)
{
    double opacity = entry->off ? 0.35 : 1, middle = entry->box.y + entry->box.height / 2;
    CwMark mark = entry->mark;
    mark.color = cw_color_fade(mark.color, opacity);
    cw_canvas_mark(canvas, (CwXY){entry->box.x + (swatch_width(entry) - 3) / 2, middle}, mark);
    style.color = cw_color_fade(canvas->theme.ink, opacity);
    cw_canvas_text(canvas, (CwXY){entry->box.x + swatch_width(entry), middle}, entry->label, style);
    if (*entry->count)
        cw_canvas_text(canvas, (CwXY){entry->box.x + entry->box.width, middle}, entry->count,
                       (CwTextStyle){{1, 0.5}, cw_color_fade(canvas->theme.muted, opacity)});
}

void cw_legend_draw(CwLegend *self, CwCanvas *canvas, CwRect *bounds)
{
    if (self->n_entries == 0)
        return;
    double line = cw_canvas_line_height(canvas) + 1;
    CwXY pen = {0, 0};
    for (guint i = 0; i < self->n_entries; i++) {
        CwLegendEntry *entry = &self->entries[i];
        double width = swatch_width(entry);
        if (*entry->count)
            width += COUNT_GAP + cw_canvas_measure(canvas, entry->count, (CwTextStyle){0}).width;
        CwTextStyle style = {
            {0, 0.5},
            .max_width = CLAMP(bounds->width - width, 1, canvas->theme.font_size * LONGEST_LABEL)};
        width += cw_canvas_measure(canvas, entry->label, style).width;
        if (pen.x > 0 && pen.x + width > bounds->width)
            pen = (CwXY){0, pen.y + line};
        entry->box = (CwRect){bounds->x + pen.x, bounds->y + pen.y, width, line};
        draw_entry(entry, canvas, style);
        pen.x += width + ENTRY_GAP;
    }
    cw_rect_take_top(bounds, pen.y + line);
}

const CwLegendEntry *cw_legend_entry_at(const CwLegend *self, CwXY point)
{
    for (guint i = 0; i < self->n_entries; i++)
        if (cw_rect_contains(self->entries[i].box, point))
            return &self->entries[i];
    return NULL;
}
