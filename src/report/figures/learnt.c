/* What a generator learnt: a Bayesian network's graph, or a GAN's losses. */
#include "engine/projection/projection.h"
#include "report/figures/resampling-figures.h"

#include "engine/base/i18n.h"

#define MOST_NODES 48

typedef struct {
    CwFigure figure;
    CwSample *sample;
    const CwLearnt *lesson;
} LessonFigure;

/* The features of the strongest edges, as many as fit. */
typedef struct {
    guint count, features[MOST_NODES];
    guint n_edges; /* drawn: the first so many */
} Nodes;

static guint place_of(const Nodes *nodes, guint feature)
{
    guint place = 0;
    while (place < nodes->count && nodes->features[place] != feature)
        place++;
    return place;
}

static Nodes choose_nodes(const GArray *edges, guint room)
{
    Nodes nodes = {0};
    for (; nodes.n_edges < edges->len; nodes.n_edges++) {
        const CwEdge *edge = &g_array_index(edges, CwEdge, nodes.n_edges);
        gboolean new_from = place_of(&nodes, edge->from) == nodes.count;
        gboolean new_to = place_of(&nodes, edge->to) == nodes.count;
        if (nodes.count + new_from + new_to > room)
            break;
        if (new_from)
            nodes.features[nodes.count++] = edge->from;
        if (new_to)
            nodes.features[nodes.count++] = edge->to;
    }
    return nodes;
}

static void draw_arc(CwCanvas *canvas, double x, double from, double to, double bulge,
                     double strength)
{
    cairo_t *cr = canvas->cr;
    CwColor color = cw_color_fade(canvas->theme.accent, 0.45 + 0.55 * strength);
    cairo_move_to(cr, x, from);
    cairo_curve_to(cr, x + bulge, from, x + bulge, to, x + 10, to);
    cw_canvas_stroke(canvas, (CwStroke){color, 0.8 + 2.2 * strength});
    cairo_move_to(cr, x + 4, to);
    cairo_line_to(cr, x + 11, to - 3.6);
    cairo_line_to(cr, x + 11, to + 3.6);
    cw_canvas_set_color(canvas, canvas->theme.accent);
    cairo_fill(cr);
}

/* An arc diagram, since a list of names stays legible at any width. */
static void draw_graph(const CwFigure *figure, CwCanvas *canvas, CwRect bounds,
                       CwGeometry *geometry)
{
    const LessonFigure *self = (const LessonFigure *)figure;
    const GArray *edges = self->lesson->edges;
    double line = cw_canvas_line_height(canvas);
    Nodes nodes = choose_nodes(edges, (guint)CLAMP(bounds.height / line - 2, 2, MOST_NODES));
    g_autofree char *note =
        edges->len == 0
            ? g_strdup(_("No column was found to depend on another, so each is drawn by itself."))
        : nodes.n_edges < edges->len
            ? g_strdup_printf(
                  _("The strongest %u of %u arrows. A column is drawn given those that point to it."),
                  nodes.n_edges, edges->len)
            : g_strdup(
                  _("A column is drawn given those that point to it. Thicker arrows matter more."));
    bounds.height -=
        cw_canvas_text(canvas, (CwXY){bounds.x, bounds.y + bounds.height}, note,
                       (CwTextStyle){{0, 1}, canvas->theme.muted, 0.92, bounds.width, 2})
            .height;
    double pitch = bounds.height / MAX(nodes.count, 1), top = bounds.y + pitch / 2;
    double x = round(bounds.x + bounds.width * 0.45), room = bounds.x + bounds.width - x;
    for (guint i = nodes.n_edges; i-- > 0;) {
        const CwEdge *edge = &g_array_index(edges, CwEdge, i);
        double from = top + pitch * place_of(&nodes, edge->from),
               to = top + pitch * place_of(&nodes, edge->to);
        draw_arc(canvas, x, from, to, 20 + (room - 10) * pow(fabs(to - from) / bounds.height, 0.8),
                 edge->strength);
    }
    for (guint place = 0; place < nodes.count; place++) {
        CwXY at = {x, top + pitch * place};
        cw_canvas_mark(canvas, at, (CwMark){CW_MARK_RIMMED_DOT, canvas->theme.ink, 3});
        cw_canvas_text(canvas, (CwXY){x - 9, at.y},
                       cw_schema_feature_name(self->sample->input->schema, nodes.features[place]),
                       (CwTextStyle){{1, 0.5}, .max_width = x - 9 - bounds.x});
    }
}

static void draw_losses(const CwFigure *figure, CwCanvas *canvas, CwRect bounds,
                        CwGeometry *geometry)
{
    const GArray *losses = ((const LessonFigure *)figure)->lesson->losses;
    g_autoptr(GArray) generator = cw_points_new();
    g_autoptr(GArray) discriminator = cw_points_new();
    CwChart *chart = &geometry->chart;
    *chart = (CwChart){{0, 1, _("Iteration")}, {G_LN2, G_LN2}};
    for (guint i = 0; i < losses->len; i++) {
        const CwLoss *loss = &g_array_index(losses, CwLoss, i);
        cw_points_add(generator, loss->round, loss->generator);
        cw_points_add(discriminator, loss->round, loss->discriminator);
        chart->x.max = loss->round;
        chart->y.min = fmin(chart->y.min, fmin(loss->generator, loss->discriminator));
        chart->y.max = fmax(chart->y.max, fmax(loss->generator, loss->discriminator));
    }
    cw_axis_round_out(&chart->y);
    CwColor colors[] = {canvas->theme.accent, cw_theme_series(&canvas->theme, 2)};
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_LINE, colors[0], 1.8}, _("Generator"));
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_LINE, colors[1], 1.8}, _("Discriminator"));
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_DOTTED_LINE, canvas->theme.muted, 1},
                  _("Equilibrium"));
    cw_legend_draw(&geometry->legend, canvas, &bounds);
    cw_chart_begin(chart, canvas, bounds);
    cw_chart_level(chart, canvas, G_LN2, NULL, 0);
    cw_chart_line(chart, canvas, generator, (CwStroke){colors[0], 1.8});
    cw_chart_line(chart, canvas, discriminator, (CwStroke){colors[1], 1.8});
}

static void clear(CwFigure *figure)
{
    cw_sample_unref(((LessonFigure *)figure)->sample);
}

static char *describe_graph(const CwSchema *schema, const GArray *edges)
{
    GString *text = g_string_new(_("The graph of the Bayesian network."));
    for (guint i = 0; i < MIN(edges->len, 10); i++) {
        const CwEdge *edge = &g_array_index(edges, CwEdge, i);
        g_string_append_c(text, ' ');
        g_string_append_printf(text, _("“%s” depends on “%s”."),
                               cw_schema_feature_name(schema, edge->to),
                               cw_schema_feature_name(schema, edge->from));
    }
    return g_string_free(text, FALSE);
}

CwFigure *cw_learnt_figure_new(const CwSample *sample, guint step, guint label)
{
    static const CwFigureClass graph = {draw_graph, NULL, clear},
                               losses = {draw_losses, NULL, clear};
    const CwLearnt *lesson = NULL;
    for (guint i = 0; i < sample->lessons->len; i++) {
        const CwLearnt *other = &g_array_index(sample->lessons, CwLearnt, i);
        if (other->step <= step && (!lesson || lesson->label != label || other->label == label))
            lesson = other;
    }
    if (!lesson)
        return NULL;
    LessonFigure *self =
        cw_figure_alloc(lesson->edges ? &graph : &losses, sizeof *self,
                        lesson->edges ? _("The learnt graph") : _("Training losses"));
    self->sample = cw_sample_ref(sample);
    self->lesson = lesson;
    self->figure.subtitle =
        g_strdup_printf(_("“%s” rows"), sample->input->schema->classes[lesson->label]);
    self->figure.description =
        lesson->edges
            ? describe_graph(sample->input->schema, lesson->edges)
            : g_strdup(_(
                  "The losses of the generator and the discriminator during training. Near 0.69, the discriminator cannot tell synthetic rows from real ones."));
    return &self->figure;
}
