#include "report/figures/shares.h"

#include "engine/base/i18n.h"
#include <math.h>

#define GAP 8

typedef struct {
    CwFigure figure;
    CwSchema *schema;
    gsize counts[CW_MAX_CLASSES], total;
} Figure;

static CwText share_text(const Figure *self, guint label)
{
    return cw_format_percent((double)self->counts[label] / self->total);
}

static double width_of(CwCanvas *canvas, const char *text)
{
    return cw_canvas_measure(canvas, text, (CwTextStyle){0}).width;
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const Figure *self = (const Figure *)figure;
    guint n_classes = self->schema->n_classes;
    double names = 0, counts = 0, shares = 0;
    for (guint label = 0; label < n_classes; label++) {
        names = fmax(names, width_of(canvas, self->schema->classes[label]) + 1);
        counts = fmax(counts, width_of(canvas, cw_format_count(self->counts[label]).text));
        shares = fmax(shares, width_of(canvas, share_text(self, label).text));
    }
    names = fmin(names, 0.35 * bounds.width);
    double right = bounds.x + bounds.width, height = bounds.height / n_classes;
    double thickness = round(fmin(0.5 * height, 3 * canvas->theme.font_size));
    for (guint label = 0; label < n_classes; label++) {
        double middle = bounds.y + (label + 0.5) * height;
        CwRect bar = {round(bounds.x + names + GAP), round(middle - thickness / 2),
                      fmax(bounds.width - names - counts - shares - 3 * GAP, 1), thickness};
        cw_canvas_fill_rect(canvas, bar, 2, canvas->theme.grid);
        bar.width = fmax(bar.width * self->counts[label] / self->total, 2);
        cw_canvas_fill_rect(canvas, bar, fmin(bar.width / 2, 2),
                            cw_theme_series(&canvas->theme, label));
        cw_canvas_text(canvas, (CwXY){bounds.x, middle}, self->schema->classes[label],
                       (CwTextStyle){{0, 0.5}, .max_width = names});
        cw_canvas_text(canvas, (CwXY){right - shares - GAP, middle},
                       cw_format_count(self->counts[label]).text, (CwTextStyle){{1, 0.5}});
        cw_canvas_text(canvas, (CwXY){right, middle}, share_text(self, label).text,
                       (CwTextStyle){{1, 0.5}, canvas->theme.muted});
    }
}

static void clear(CwFigure *figure)
{
    cw_schema_unref(((Figure *)figure)->schema);
}

static const CwFigureClass shares_class = {draw, NULL, clear};

CwFigure *cw_shares_figure_new(const CwDataset *dataset)
{
    Figure *self = cw_figure_alloc(&shares_class, sizeof *self, _("Class shares"));
    self->schema = cw_schema_ref(dataset->frame->schema);
    self->total = dataset->frame->n_rows;
    GString *description = g_string_new(NULL);
    for (guint label = 0; label < self->schema->n_classes; label++) {
        self->counts[label] = dataset->class_counts[label];
        g_string_append(description, label ? " " : "");
        g_string_append_printf(
            description,
            ngettext("“%s” has %s row (%s).", "“%s” has %s rows (%s).", self->counts[label]),
            self->schema->classes[label], cw_format_count(self->counts[label]).text,
            share_text(self, label).text);
    }
    self->figure.description = g_string_free(description, FALSE);
    return &self->figure;
}
