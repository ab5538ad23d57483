/* What became of a column's distribution. */
#include "plot/strips.h"
#include "report/figures/resampling-figures.h"
#include "report/words/distortion-words.h"

#include "engine/base/i18n.h"

#define NAMES_SHARE 0.55
#define GAP 6

typedef struct {
    CwFigure figure;
    CwDistortion *distortion;
    const CwFeatureChange *feature;
    guint label;
    const char *levels[CW_PROFILE_BINS];
    guint order[CW_PROFILE_BINS]; /* of the categories: those that moved most first */
} ChangeFigure;

static double bin_edge(const CwFeatureChange *feature, double bin)
{
    return feature->low + (feature->high > feature->low ? feature->high - feature->low : 1) * bin /
                              feature->n_bins;
}

static void draw_change(const CwFigure *figure, CwCanvas *canvas, CwRect bounds,
                        CwGeometry *geometry)
{
    const ChangeFigure *self = (const ChangeFigure *)figure;
    const CwFeatureChange *feature = self->feature;
    const CwChange *change = &feature->classes[self->label];
    CwColor color = cw_theme_series(&canvas->theme, self->label), pale = cw_color_fade(color, 0.3);
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_SQUARE, pale, 5}, _("Before"));
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_LINE, color, 1.6}, _("After"));
    cw_legend_draw(&geometry->legend, canvas, &bounds);

    CwChart *chart = &geometry->chart;
    chart->x = (CwAxis){bin_edge(feature, 0), bin_edge(feature, feature->n_bins)};
    chart->y = (CwAxis){0, 0.01, .percent = TRUE};
    for (guint bin = 0; bin < feature->n_bins; bin++)
        chart->y.max =
            fmax(chart->y.max, 1.03 * fmax(change->before.shares[bin], change->after.shares[bin]));
    /* On screen the column is named just below, and room is short. */
    chart->x.title = canvas->live ? NULL : feature->name;
    chart->y.title = canvas->live ? NULL : _("Share of class");
    chart->no_grid = TRUE;
    cw_chart_begin(chart, canvas, bounds);

    g_autoptr(GArray) outline = cw_points_new();
    cw_points_add(outline, chart->x.min, 0);
    for (guint bin = 0; bin < feature->n_bins; bin++) {
        double left = bin_edge(feature, bin), right = bin_edge(feature, bin + 1);
        cw_chart_bar(chart, canvas, (CwXY){left, 0}, (CwXY){right, change->before.shares[bin]},
                     pale);
        cw_points_add(outline, left, change->after.shares[bin]);
        cw_points_add(outline, right, change->after.shares[bin]);
    }
    cw_points_add(outline, chart->x.max, 0);
    cw_chart_line(chart, canvas, outline, (CwStroke){color, 1.6});
}

static char *tell_shares(const ChangeFigure *self, const char *name, guint bin)
{
    const CwChange *change = &self->feature->classes[self->label];
    return g_strdup_printf(_("%s\nBefore %s, after %s"), name,
                           cw_format_percent(change->before.shares[bin]).text,
                           cw_format_percent(change->after.shares[bin]).text);
}

static gboolean probe_bin(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                          CwProbe *probe)
{
    const ChangeFigure *self = (const ChangeFigure *)figure;
    const CwFeatureChange *feature = self->feature;
    const CwChange *change = &feature->classes[self->label];
    double along = (position.x - geometry->chart.area.x) / geometry->chart.area.width;
    guint bin = (guint)CLAMP(along * feature->n_bins, 0, feature->n_bins - 1);
    g_autofree char *range =
        g_strdup_printf(C_("range", "%s to %s"), cw_format_number(bin_edge(feature, bin), 3).text,
                        cw_format_number(bin_edge(feature, bin + 1), 3).text);
    probe->position = cw_chart_position(
        &geometry->chart, (CwXY){bin_edge(feature, bin + 0.5), change->after.shares[bin]});
    probe->text = tell_shares(self, range, bin);
    return TRUE;
}

/* A line for each, where a long name has room that it would lack under a bar. */
static void draw_categories(const CwFigure *figure, CwCanvas *canvas, CwRect bounds,
                            CwGeometry *geometry)
{
    const ChangeFigure *self = (const ChangeFigure *)figure;
    const CwChange *change = &self->feature->classes[self->label];
    const CwTheme *theme = &canvas->theme;
    CwColor color = cw_theme_series(theme, self->label), pale = cw_color_fade(color, 0.3);
    CwChart *chart = &geometry->chart;
    CwRect head = cw_rect_take_top(&bounds, cw_canvas_line_height(canvas) + 1);
    guint shown = cw_strips_fit(chart, canvas, bounds, self->feature->n_bins);
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_SQUARE, pale, 5}, _("Before"));
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_SQUARE, color, 5}, _("After"));
    cw_legend_draw(&geometry->legend, canvas, &(CwRect){head.x, head.y, head.width, head.height});
    double right = bounds.x + bounds.width, names = 0;
    g_autofree char *part = g_strdup_printf(_("%u of %u categories"), shown, self->feature->n_bins);
    if (shown < self->feature->n_bins)
        cw_strip_text(canvas, head, right, part, (CwTextStyle){{1, 0}, theme->muted, 0.92});

    chart->x = (CwAxis){0, 0.01};
    for (const guint *bin = self->order; bin < self->order + shown; bin++) {
        names =
            fmax(names, cw_canvas_measure(canvas, self->levels[*bin], (CwTextStyle){0}).width + 1);
        chart->x.max =
            fmax(chart->x.max, fmax(change->before.shares[*bin], change->after.shares[*bin]));
    }
    names = fmin(names, NAMES_SHARE * bounds.width);
    chart->x.start = bounds.x + names + GAP;
    chart->x.end = fmax(right - 3.2 * theme->font_size - GAP, chart->x.start + 1);
    for (guint i = 0; i < shown; i++) {
        CwRect strip = cw_strip(chart, i), thin = strip;
        double after = change->after.shares[self->order[i]];
        cw_strip_text(canvas, strip, bounds.x, self->levels[self->order[i]],
                      (CwTextStyle){.max_width = names});
        cw_strip_bar(chart, canvas, strip, 0, change->before.shares[self->order[i]], pale);
        thin.y += 0.3 * strip.height;
        thin.height *= 0.4;
        cw_strip_bar(chart, canvas, thin, 0, after, color);
        cw_strip_text(canvas, strip, right, cw_format_percent_aligned(after).text,
                      (CwTextStyle){{1, 0}, theme->muted});
    }
}

static gboolean probe_category(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                               CwProbe *probe)
{
    const ChangeFigure *self = (const ChangeFigure *)figure;
    int line = cw_strip_at(&geometry->chart, position);
    if (line >= 0)
        *probe = (CwProbe){position,
                           tell_shares(self, self->levels[self->order[line]], self->order[line])};
    return line >= 0;
}

static int compare_moves(gconstpointer first, gconstpointer second, gpointer data)
{
    const CwChange *change = data;
    guint a = *(const guint *)first, b = *(const guint *)second;
    double moved_a = fabs(change->after.shares[a] - change->before.shares[a]),
           moved_b = fabs(change->after.shares[b] - change->before.shares[b]);
    return (moved_a < moved_b) - (moved_a > moved_b);
}

static void clear_change(CwFigure *figure)
{
    cw_distortion_unref(((ChangeFigure *)figure)->distortion);
}

CwFigure *cw_change_figure_new(const CwDistortion *distortion, guint feature, guint label)
{
    static const CwFigureClass numbers = {draw_change, probe_bin, clear_change},
                               categories = {draw_categories, probe_category, clear_change};
    const CwFeatureChange *change = &distortion->features[feature];
    g_autofree char *title = g_strdup_printf(_("“%s” in the “%s” rows"), change->name,
                                             distortion->schema->classes[label]);
    ChangeFigure *self =
        cw_figure_alloc(change->categorical ? &categories : &numbers, sizeof *self, title);
    self->distortion = cw_distortion_ref(distortion);
    self->feature = change;
    self->label = label;
    for (guint bin = 0; change->categorical && bin < change->n_bins; bin++) {
        self->order[bin] = bin;
        self->levels[bin] = !change->levels[bin]   ? _("Others")
                            : *change->levels[bin] ? change->levels[bin]
                                                   : _("missing");
    }
    if (change->categorical)
        g_qsort_with_data(self->order, (int)change->n_bins, sizeof *self->order, compare_moves,
                          (gpointer)&change->classes[label]);
    self->figure.subtitle = cw_change_text(change, label);
    self->figure.description =
        g_strdup_printf(_("The distribution of %s, before and after resampling. %s."), title,
                        self->figure.subtitle);
    return &self->figure;
}
