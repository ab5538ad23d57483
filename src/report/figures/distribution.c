#include "report/figures/distribution.h"

#include "engine/values/date.h"
#include "engine/values/words.h"
#include "report/words/row-words.h"

#include "engine/base/i18n.h"
#include <math.h>

#define MAX_CLASSES_SHOWN 6
#define FEW_ROWS 10 /* a chance among fewer is drawn faint */
#define PANEL_GAP 12
#define MAX_DATES 5

typedef struct {
    CwFigure figure;
    CwDistribution *data;
    guint n_shown, shown[MAX_CLASSES_SHOWN]; /* the largest classes, and the rare one last */
    guint n_ranges;                          /* 0 if the bins are values */
    GStrv names;                             /* per bin */
    const char *dates[MAX_DATES];            /* some of those, for the axis */
    char *range_title, *chance_title;
    double most_share, most_chance, prevalence;
    gboolean has_faint_bars;
} Figure;

static const CwColumn *column_of(const CwDistribution *data)
{
    return data->dataset->columns[data->column];
}

static double share_of(const Figure *self, guint bin, guint label)
{
    return (double)self->data->bins[bin].counts[label] / self->data->dataset->class_counts[label];
}

static CwColor chance_color(const Figure *self, const CwCanvas *canvas, const CwBin *bin)
{
    return cw_color_fade(cw_theme_series(&canvas->theme, self->data->rare),
                         bin->total < FEW_ROWS ? 0.3 : 0.82);
}

/* Room for the bin of missing cells, to the right of the ranges. */
static double missing_room(const Figure *self, CwCanvas *canvas)
{
    if (self->n_ranges == self->data->n_bins)
        return 0;
    return cw_canvas_measure(canvas, _("missing"), (CwTextStyle){0}).width + PANEL_GAP;
}

static guint date_step(const Figure *self)
{
    return self->n_ranges / MAX_DATES + 1;
}

/* An axis cannot spell dates, so for those it names some of the ranges. */
static CwAxis range_axis(const Figure *self)
{
    const CwDistribution *data = self->data;
    if (column_of(data)->type == CW_TYPE_DATE)
        return (CwAxis){0, (double)self->n_ranges / date_step(self), .names = self->dates,
                        .n_names = (self->n_ranges + date_step(self) - 1) / date_step(self)};
    return (CwAxis){data->start, data->start + self->n_ranges * data->width};
}

static CwRect range_rect(const Figure *self, const CwChart *chart, double room, guint bin)
{
    CwRect rect = chart->area;
    rect.width /= self->n_ranges;
    rect.x += bin * rect.width;
    if (bin == self->n_ranges) {
        rect.width = fmin(rect.width, room - PANEL_GAP);
        rect.x += (room + PANEL_GAP - rect.width) / 2;
    }
    return rect;
}

static void draw_histogram(const Figure *self, CwCanvas *canvas, const CwChart *chart, guint label)
{
    cairo_t *cr = canvas->cr;
    double room = missing_room(self, canvas), floor_y = chart->y.start;
    for (guint bin = 0; bin < self->data->n_bins; bin++) {
        CwRect rect = range_rect(self, chart, room, bin);
        double top = round(cw_axis_position(&chart->y, share_of(self, bin, label)));
        if (bin == 0 || bin == self->n_ranges)
            cairo_move_to(cr, round(rect.x), floor_y);
        cairo_line_to(cr, round(rect.x), top);
        cairo_line_to(cr, round(rect.x + rect.width), top);
        if (bin + 1 >= self->n_ranges)
            cairo_line_to(cr, round(rect.x + rect.width), floor_y);
    }
    CwColor color = cw_theme_series(&canvas->theme, label);
    cw_canvas_set_color(canvas, cw_color_fade(color, self->n_shown == 2 ? 0.15 : 0.06));
    cairo_fill_preserve(cr);
    cw_canvas_stroke(canvas, (CwStroke){color, 1.6});
}

static void draw_ranges(const Figure *self, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    CwChart *shares = &geometry->chart, *chances = &geometry->second;
    *shares =
        (CwChart){range_axis(self), {0, self->most_share, _("Share of class"), .percent = TRUE}};
    *chances = (CwChart){shares->x, {0, self->most_chance, self->chance_title, .percent = TRUE}};
    shares->x.no_ticks = TRUE;
    chances->x.title = self->range_title;
    double room = missing_room(self, canvas);
    bounds.width -= room;
    CwRect upper = cw_rect_take_top(&bounds, round(0.48 * bounds.height));
    cw_rect_take_top(&bounds, PANEL_GAP / 2.0);
    cw_chart_lay_out(shares, canvas, upper);
    chances->left_margin = shares->left_margin;
    cw_chart_begin(chances, canvas, bounds);
    shares->left_margin = chances->left_margin;
    cw_chart_begin(shares, canvas, upper);

    for (guint i = 0; i < self->n_shown; i++)
        draw_histogram(self, canvas, shares, self->shown[i]);
    for (guint index = 0; index < self->data->n_bins; index++) {
        const CwBin *bin = &self->data->bins[index];
        CwRect rect = range_rect(self, chances, room, index);
        double top = round(cw_axis_position(&chances->y, fmin(bin->chance, self->most_chance)));
        CwRect bar = {round(rect.x) + 1, top, round(rect.width) - 2, chances->y.start - top};
        if (bin->chance > 0)
            cw_canvas_fill_rect(canvas, bar, 0, chance_color(self, canvas, bin));
        if (bin->kind == CW_BIN_MISSING)
            cw_canvas_text(canvas, (CwXY){rect.x + rect.width / 2, chances->y.start + 4},
                           _("missing"), (CwTextStyle){{0.5, 0}, canvas->theme.muted});
    }
    cw_chart_level(chances, canvas, self->prevalence, NULL, 0);
}

static CwRect value_rect(const Figure *self, const CwChart *chart, guint bin)
{
    CwRect rect = chart->area;
    rect.height /= self->data->n_bins;
    rect.y += bin * rect.height;
    return rect;
}

static void draw_across(CwCanvas *canvas, const CwChart *chart, double top, double height,
                        double value, CwColor color)
{
    double length = cw_axis_position(&chart->x, fmin(value, chart->x.max)) - chart->x.start;
    if (value > 0)
        cw_canvas_fill_rect(canvas, (CwRect){chart->x.start + 1, top, fmax(length - 1, 1), height},
                            0, color);
}

static void draw_value(const Figure *self, CwCanvas *canvas, const CwGeometry *geometry,
                       guint index)
{
    const CwBin *bin = &self->data->bins[index];
    CwRect row = value_rect(self, &geometry->chart, index);
    double each = fmax(floor(fmin(0.78 * row.height / self->n_shown, 22)), 1);
    double middle = row.y + row.height / 2, top = round(middle - each * self->n_shown / 2);
    for (guint i = 0; i < self->n_shown; i++)
        draw_across(canvas, &geometry->chart, top + i * each, each - (each > 4),
                    share_of(self, index, self->shown[i]),
                    cw_theme_series(&canvas->theme, self->shown[i]));
    double thick = round(fmin(0.6 * row.height, 22));
    draw_across(canvas, &geometry->second, round(middle - thick / 2), thick, bin->chance,
                chance_color(self, canvas, bin));
    cw_canvas_text(canvas, (CwXY){row.x - 6, middle}, self->names[index],
                   (CwTextStyle){{1, 0.5}, .max_width = geometry->chart.left_margin - 6});
}

static void draw_values(const Figure *self, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    CwChart *shares = &geometry->chart, *chances = &geometry->second;
    CwAxis rows = {0, 1, .no_ticks = TRUE};
    *shares = (CwChart){{0, self->most_share, _("Share of class"), .percent = TRUE}, rows};
    *chances =
        (CwChart){{0, self->most_chance, self->chance_title, .percent = TRUE}, rows, 2 * PANEL_GAP};
    for (char **name = self->names; *name; name++)
        shares->left_margin = fmax(shares->left_margin,
                                   cw_canvas_measure(canvas, *name, (CwTextStyle){0}).width + 10);
    shares->left_margin = CLAMP(shares->left_margin, 2 * PANEL_GAP, 0.3 * bounds.width);
    CwRect left = bounds;
    left.width = round(shares->left_margin + 0.52 * (bounds.width - shares->left_margin));
    bounds.x += left.width;
    bounds.width -= left.width;
    cw_chart_begin(shares, canvas, left);
    cw_chart_begin(chances, canvas, bounds);
    for (guint bin = 0; bin < self->data->n_bins; bin++)
        draw_value(self, canvas, geometry, bin);
    cw_chart_upright(chances, canvas, self->prevalence,
                     (CwStroke){canvas->theme.muted, 1, CW_DOTTED});
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const Figure *self = (const Figure *)figure;
    for (guint i = 0; i < self->n_shown; i++) {
        g_autofree char *name =
            cw_class_name(self->data->dataset->frame->schema->classes[self->shown[i]]);
        CwColor color = cw_theme_series(&canvas->theme, self->shown[i]);
        gboolean outlined = self->n_ranges > 0 && canvas->theme.greyscale;
        cw_legend_add(&geometry->legend,
                      outlined ? (CwMark){CW_MARK_LINE, color, 1.6}
                               : (CwMark){CW_MARK_SQUARE, color, 5},
                      name);
    }
    CwLegendEntry *overall =
        cw_legend_add(&geometry->legend, (CwMark){CW_MARK_DOTTED_LINE, canvas->theme.muted, 1.4},
                      _("overall rate"));
    g_strlcpy(overall->count, cw_format_percent(self->prevalence).text, sizeof overall->count);
    if (self->has_faint_bars)
        cw_legend_add(&geometry->legend,
                      (CwMark){CW_MARK_SQUARE, chance_color(self, canvas, &(CwBin){0}), 5},
                      _("too few rows to tell"));
    cw_legend_draw(&geometry->legend, canvas, &bounds);
    if (self->n_ranges > 0)
        draw_ranges(self, canvas, bounds, geometry);
    else
        draw_values(self, canvas, bounds, geometry);
}

static char *edge_text(const CwDistribution *data, double value)
{
    if (column_of(data)->type == CW_TYPE_DATE)
        return cw_date_to_string(data->width >= 1 ? floor(value) : value);
    int decimals = (int)fmax(ceil(-log10(data->width) - 1e-9), 0);
    return g_strdup(cw_format_fixed(value, decimals).text);
}

static char *describe_bin(const Figure *self, guint index)
{
    const CwBin *bin = &self->data->bins[index];
    if (bin->kind != CW_BIN_RANGE)
        return g_strdup(self->names[index]);
    g_autofree char *low = edge_text(self->data, bin->low),
                    *high = edge_text(self->data, bin->high);
    if (isinf(bin->low))
        return g_strdup_printf(_("Below %s"), high);
    if (isinf(bin->high))
        return g_strdup_printf(_("%s and above"), low);
    return g_strdup_printf(_("From %s to under %s"), low, high);
}

static gboolean probe(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                      CwProbe *found)
{
    const Figure *self = (const Figure *)figure;
    const CwDistribution *data = self->data;
    CwRect area = geometry->second.area;
    double place = self->n_ranges ? (position.x - area.x) / area.width * self->n_ranges
                                  : (position.y - area.y) / area.height * data->n_bins;
    if (!(place >= 0) || data->n_bins == 0 || position.y < geometry->chart.area.y ||
        position.y > area.y + area.height)
        return FALSE;
    guint index = (guint)fmin(place, data->n_bins - 1);
    const CwBin *bin = &data->bins[index];
    g_autofree char *name = describe_bin(self, index);
    GString *text = g_string_new(name);
    for (guint i = 0; i < self->n_shown; i++) {
        guint label = self->shown[i];
        g_autofree char *class = cw_word_shorten(data->dataset->frame->schema->classes[label]);
        g_string_append_printf(text, "\n%s: %s (%s)", class,
                               cw_format_count(bin->counts[label]).text,
                               cw_format_percent(share_of(self, index, label)).text);
    }
    g_string_append_printf(text, "\n%s: %s", self->chance_title,
                           cw_format_percent(bin->chance).text);
    double chance = bin->total ? fmin(bin->chance, self->most_chance) : 0;
    CwXY at = cw_chart_position(&geometry->second, (CwXY){chance, chance});
    if (self->n_ranges)
        at.x = index < self->n_ranges ? area.x + (index + 0.5) * area.width / self->n_ranges
                                      : position.x;
    else
        at.y = area.y + (index + 0.5) * area.height / data->n_bins;
    *found = (CwProbe){at, g_string_free(text, FALSE)};
    return TRUE;
}

static void clear(CwFigure *figure)
{
    Figure *self = (Figure *)figure;
    cw_distribution_unref(self->data);
    g_strfreev(self->names);
    g_free(self->range_title);
    g_free(self->chance_title);
}

static const CwFigureClass distribution_class = {draw, probe, clear};

static char *name_bin(const CwDistribution *data, guint index)
{
    const CwBin *bin = &data->bins[index];
    if (bin->kind == CW_BIN_RANGE)
        return edge_text(data, data->start + index * data->width);
    if (bin->kind == CW_BIN_VALUE)
        return cw_word_shorten(bin->name);
    return g_strdup(bin->kind == CW_BIN_OTHER ? _("(all others)") : _("(missing)"));
}

/* A chance among a handful of rows must not squash the ones that mean something. */
static void measure(Figure *self)
{
    const CwDistribution *data = self->data;
    self->most_chance = self->prevalence;
    for (guint index = 0; index < data->n_bins; index++) {
        const CwBin *bin = &data->bins[index];
        self->names[index] = name_bin(data, index);
        self->n_ranges += bin->kind == CW_BIN_RANGE;
        self->has_faint_bars |= bin->total < FEW_ROWS && bin->chance > 0;
        for (guint i = 0; i < self->n_shown; i++)
            self->most_share = fmax(self->most_share, share_of(self, index, self->shown[i]));
        if (bin->total >= FEW_ROWS || data->dataset->frame->n_rows < 20UL * FEW_ROWS)
            self->most_chance = fmax(self->most_chance, bin->chance);
    }
    for (guint index = 0; index < self->n_ranges; index += date_step(self))
        self->dates[index / date_step(self)] = self->names[index];
    self->most_share = fmin(1.06 * self->most_share, 1);
    self->most_chance = fmin(1.12 * self->most_chance, 1);
}

static char *range_title(const Figure *self)
{
    const char *name = column_of(self->data)->name;
    gboolean below = self->n_ranges > 0 && isinf(self->data->bins[0].low);
    gboolean above = self->n_ranges > 0 && isinf(self->data->bins[self->n_ranges - 1].high);
    if (!below && !above)
        return g_strdup(name);
    /* Translators: the name of a column, under its histogram. */
    return g_strdup_printf(!below   ? _("%s (the last bar includes all higher values)")
                           : !above ? _("%s (the first bar includes all lower values)")
                                    : _("%s (the end bars include all values beyond them)"),
                           name);
}

CwFigure *cw_distribution_figure_new(const CwDistribution *distribution)
{
    const CwDataset *dataset = distribution->dataset;
    Figure *self =
        cw_figure_alloc(&distribution_class, sizeof *self, column_of(distribution)->name);
    self->data = cw_distribution_ref(distribution);
    self->n_shown = MIN(dataset->frame->schema->n_classes, MAX_CLASSES_SHOWN);
    for (guint i = 0; i < self->n_shown; i++)
        self->shown[i] = i + 1 < self->n_shown ? i : distribution->rare;
    self->prevalence = (double)dataset->class_counts[distribution->rare] / dataset->frame->n_rows;
    self->names = g_new0(char *, distribution->n_bins + 1);
    measure(self);
    self->range_title = range_title(self);

    g_autofree char *rare = cw_word_shorten(dataset->frame->schema->classes[distribution->rare]);
    CwText overlap = cw_format_percent(distribution->overlap);
    self->chance_title = g_strdup_printf(_("Rate of “%s”"), rare);
    self->figure.subtitle =
        self->n_shown == 2 ? g_strdup_printf(_("The classes overlap by %s"), overlap.text)
                           : g_strdup_printf(_("“%s” overlaps the rest by %s"), rare, overlap.text);
    self->figure.description = g_strdup_printf(
        _("The distribution of “%s” in each class. The class “%s” overlaps the rest by %s."),
        self->figure.title, rare, overlap.text);
    return &self->figure;
}
