/* How many rows of each class a step left. */
#include "report/figures/resampling-figures.h"
#include "report/words/row-words.h"

typedef struct {
    CwFigure figure;
    guint n_classes;
    double shares[CW_MAX_CLASSES];
} StepBar;

static double total_rows(const CwSample *sample, guint step)
{
    double total = 0;
    for (guint label = 0; label < sample->input->schema->n_classes; label++)
        total += (double)sample->counts[step][label];
    return total;
}

char *cw_step_counts_text(const CwSample *sample, guint step)
{
    if (sample->input->schema->n_classes > 2)
        return g_strdup(cw_format_count(total_rows(sample, step)).text);
    return g_strdup_printf("%s : %s", cw_format_count((double)sample->counts[step][0]).text,
                           cw_format_count((double)sample->counts[step][1]).text);
}

static void draw_bar(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const StepBar *self = (const StepBar *)figure;
    double gap = self->n_classes <= 12 ? 1 : 0, room = bounds.width - 3 * gap * self->n_classes;
    for (guint label = 0; label < self->n_classes; label++) {
        bounds.width = fmax(round(room * self->shares[label]), 2 * gap);
        cw_canvas_fill_rect(canvas, bounds, 1.5, cw_theme_series(&canvas->theme, label));
        bounds.x += bounds.width + gap;
    }
}

CwFigure *cw_step_bar_figure_new(const CwSample *sample, guint step)
{
    static const CwFigureClass kind = {draw_bar};
    g_autofree char *title = cw_step_label(sample, step);
    StepBar *self = cw_figure_alloc(&kind, sizeof *self, title);
    double largest = 1;
    for (guint other = 0; other <= sample->chain.n_steps; other++)
        largest = fmax(largest, total_rows(sample, other));
    self->n_classes = sample->input->schema->n_classes;
    g_autoptr(GString) counts = g_string_new(NULL);
    for (guint label = 0; label < self->n_classes; label++) {
        self->shares[label] = (double)sample->counts[step][label] / largest;
        g_string_append_printf(counts, "%s%s: %s", label ? "\n" : "",
                               sample->input->schema->classes[label],
                               cw_format_count((double)sample->counts[step][label]).text);
    }
    self->figure.description = g_strdup(counts->str);
    return &self->figure;
}
