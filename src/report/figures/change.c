/* What became of a column's distribution. */
#include "report/figures/resampling-figures.h"
#include "report/words/distortion-words.h"

#include "engine/base/i18n.h"

typedef struct {
    CwFigure figure;
    CwDistortion *distortion;
    const CwFeatureChange *feature;
    guint label;
    const char *levels[CW_PROFILE_BINS];
} ChangeFigure;

static double bin_edge(const CwFeatureChange *feature, double bin)
{
    if (feature->categorical)
        return bin - 0.5;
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
    chart->x =
        (CwAxis){bin_edge(feature, 0), bin_edge(feature, feature->n_bins),
                 .names = feature->categorical ? self->levels : NULL, .n_names = feature->n_bins};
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

static gboolean probe_bin(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                          CwProbe *probe)
{
    const ChangeFigure *self = (const ChangeFigure *)figure;
    const CwFeatureChange *feature = self->feature;
    const CwChange *change = &feature->classes[self->label];
    double along = (position.x - geometry->chart.area.x) / geometry->chart.area.width;
    guint bin = (guint)CLAMP(along * feature->n_bins, 0, feature->n_bins - 1);
    g_autofree char *range =
        feature->categorical
            ? g_strdup(self->levels[bin])
            : g_strdup_printf(C_("range", "%s to %s"),
                              cw_format_number(bin_edge(feature, bin), 3).text,
                              cw_format_number(bin_edge(feature, bin + 1), 3).text);
    probe->position = cw_chart_position(
        &geometry->chart, (CwXY){bin_edge(feature, bin + 0.5), change->after.shares[bin]});
    probe->text = g_strdup_printf(_("%s\nBefore %s, after %s"), range,
                                  cw_format_percent(change->before.shares[bin]).text,
                                  cw_format_percent(change->after.shares[bin]).text);
    return TRUE;
}

static void clear_change(CwFigure *figure)
{
    cw_distortion_unref(((ChangeFigure *)figure)->distortion);
}

CwFigure *cw_change_figure_new(const CwDistortion *distortion, guint feature, guint label)
{
    static const CwFigureClass kind = {draw_change, probe_bin, clear_change};
    const CwFeatureChange *change = &distortion->features[feature];
    g_autofree char *title = g_strdup_printf(_("“%s” in the “%s” rows"), change->name,
                                             distortion->schema->classes[label]);
    ChangeFigure *self = cw_figure_alloc(&kind, sizeof *self, title);
    self->distortion = cw_distortion_ref(distortion);
    self->feature = change;
    self->label = label;
    for (guint bin = 0; change->categorical && bin < change->n_bins; bin++)
        self->levels[bin] = !change->levels[bin]   ? _("Others")
                            : *change->levels[bin] ? change->levels[bin]
                                                   : _("missing");
    self->figure.subtitle = cw_change_text(change, label);
    self->figure.description =
        g_strdup_printf(_("The distribution of %s, before and after resampling. %s."), title,
                        self->figure.subtitle);
    return &self->figure;
}
