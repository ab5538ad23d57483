#include "report/scatter/close-up-figure.h"

#include "engine/projection/close-up.h"
#include "engine/study/resampled-rows.h"
#include "report/scatter/marks.h"
#include "report/words/row-words.h"
#include "report/words/story-words.h"

#include "engine/base/i18n.h"

#define MOST_NODES (CW_MOST_CAUSES + 1)
#define MOST_LENGTHS 4 /* more lines than this go without their lengths */
#define BEARINGS 12

typedef struct {
    CwXY at;
    guint label;
    CwMarkShape shape;
    char *name;
    gboolean joined; /* by a solid line to the first */
} Node;

typedef struct {
    CwFigure figure;
    Node nodes[MOST_NODES]; /* the story's own row first */
    guint n_nodes;
    double radius;         /* of a circle round it that decided its fate, or 0 */
    gboolean both_circles; /* and another round the second node */
    const char *circle;    /* what that means */
    gboolean blended;      /* the second and the third are its parents */
    GStrv classes;
} CloseUpFigure;

typedef struct {
    const CloseUpFigure *figure;
    CwCanvas *canvas;
    CwRect area;
    CwXY origin;
    double scale;
    CwRect taken[3 * MOST_NODES];
    guint n_taken;
} Drawing;

static CwXY position_of(const Drawing *self, guint node)
{
    CwXY at = self->figure->nodes[node].at;
    return (CwXY){self->origin.x + at.x * self->scale, self->origin.y - at.y * self->scale};
}

/* One scale both ways, or the distances would not be true. */
static void fit(Drawing *self)
{
    const CloseUpFigure *figure = self->figure;
    CwXY low = {0, 0}, high = {0, 0};
    for (guint i = 0; i < figure->n_nodes; i++) {
        CwXY at = figure->nodes[i].at;
        double reach = i == 0 || figure->both_circles ? figure->radius : 0;
        low = (CwXY){fmin(low.x, at.x - reach), fmin(low.y, at.y - reach)};
        high = (CwXY){fmax(high.x, at.x + reach), fmax(high.y, at.y + reach)};
    }
    double font = self->canvas->theme.font_size;
    double across = fmax(self->area.width - 6 * font, 1) / (high.x - low.x),
           up = fmax(self->area.height - (figure->both_circles ? 0.5 : 3.5) * font, 1) /
                (high.y - low.y);
    self->scale = isfinite(fmin(across, up)) ? fmin(across, up) : 0;
    self->origin = (CwXY){self->area.x + (self->area.width - (low.x + high.x) * self->scale) / 2,
                          self->area.y + (self->area.height + (low.y + high.y) * self->scale) / 2};
}

static double cost_of(const Drawing *self, CwRect box)
{
    double cost = box.width * box.height - cw_rect_overlap(box, self->area);
    for (guint i = 0; i < self->n_taken; i++)
        cost += cw_rect_overlap(box, self->taken[i]);
    CwXY own = position_of(self, 0);
    for (guint i = 1; i < self->figure->n_nodes; i++)
        for (int step = 1; step < 20; step++) {
            CwXY end = position_of(self, i);
            cost += 8 * cw_rect_contains(box, (CwXY){own.x + (end.x - own.x) * step / 20,
                                                     own.y + (end.y - own.y) * step / 20});
        }
    return cost;
}

/* Beside a point, where it hides least; above it if that is as good. */
static void write_beside(Drawing *self, CwXY at, double gap, const char *text, CwTextStyle style)
{
    CwRect box = cw_canvas_measure(self->canvas, text, style), best = box;
    double least = INFINITY;
    for (int i = 0; i < BEARINGS; i++) {
        double angle = 2 * G_PI * i / BEARINGS;
        box.x = at.x + sin(angle) * (gap + box.width / 2) - box.width / 2;
        box.y = at.y - cos(angle) * (gap + box.height / 2) - box.height / 2;
        double cost = cost_of(self, box) + fabs(sin(angle)) + 0.1 * (1 - cos(angle));
        if (cost < least) {
            least = cost;
            best = box;
        }
    }
    self->taken[self->n_taken++] = best;
    cw_canvas_text(self->canvas, (CwXY){best.x, best.y}, text, style);
}

static void draw_ties(const Drawing *self)
{
    const CloseUpFigure *figure = self->figure;
    CwCanvas *canvas = self->canvas;
    for (guint i = 0; figure->radius > 0 && i < 1U + figure->both_circles; i++) {
        cairo_new_path(canvas->cr);
        cairo_arc(canvas->cr, position_of(self, i).x, position_of(self, i).y,
                  figure->radius * self->scale, 0, 2 * G_PI);
        cw_canvas_set_color(canvas, cw_color_fade(canvas->theme.guide, 0.08));
        cairo_fill_preserve(canvas->cr);
        cw_canvas_stroke(canvas, (CwStroke){canvas->theme.guide, 1, CW_DOTTED});
    }
    if (figure->blended)
        cw_canvas_line(canvas, position_of(self, 1), position_of(self, 2),
                       (CwStroke){canvas->theme.guide, 1, CW_DOTTED});
    for (guint i = 1; i < figure->n_nodes; i++)
        cw_canvas_line(
            canvas, position_of(self, 0), position_of(self, i),
            (CwStroke){canvas->theme.muted, 1.3, figure->nodes[i].joined ? CW_SOLID : CW_DASHED});
}

static void draw_nodes(Drawing *self)
{
    const CloseUpFigure *figure = self->figure;
    const CwTheme *theme = &self->canvas->theme;
    double size = theme->font_size / 2;
    for (guint i = figure->n_nodes; i-- > 0;) {
        const Node *node = &figure->nodes[i];
        CwXY at = position_of(self, i);
        CwColor color = cw_theme_series(theme, node->label);
        if (node->shape == CW_MARK_DIAMOND) {
            cw_canvas_mark(self->canvas, at, (CwMark){CW_MARK_SOLID_DIAMOND, color, size + 2.5});
            cw_canvas_mark(self->canvas, at,
                           (CwMark){CW_MARK_SOLID_DIAMOND, theme->background, size - 1});
        } else {
            cw_canvas_mark(self->canvas, at, (CwMark){node->shape, color, size, TRUE});
        }
        self->taken[self->n_taken++] = cw_rect_inset((CwRect){at.x, at.y}, -size - 2);
    }
    for (guint i = 0; i < figure->n_nodes; i++)
        write_beside(self, position_of(self, i), size + 4, figure->nodes[i].name,
                     (CwTextStyle){.size = 0.92, .bold = i == 0});
    for (guint i = 1; i < figure->n_nodes && figure->n_nodes <= MOST_LENGTHS + 1; i++) {
        CwXY from = position_of(self, 0), to = position_of(self, i);
        if (hypot(to.x - from.x, to.y - from.y) > 5 * theme->font_size)
            write_beside(
                self, (CwXY){(from.x + to.x) / 2, (from.y + to.y) / 2}, 3,
                cw_format_number(hypot(figure->nodes[i].at.x, figure->nodes[i].at.y), 3).text,
                (CwTextStyle){.color = theme->muted, .size = 0.88});
    }
}

static void draw_legend(const CloseUpFigure *self, CwCanvas *canvas, CwRect *bounds,
                        CwLegend *legend)
{
    for (guint label = 0; self->classes[label]; label++) {
        gboolean shown = FALSE;
        for (guint i = 0; i < self->n_nodes; i++)
            shown |= self->nodes[i].label == label;
        g_autofree char *name = cw_class_name(self->classes[label]);
        if (shown && !canvas->live)
            cw_legend_add(legend,
                          (CwMark){CW_MARK_DOT, cw_theme_series(&canvas->theme, label), 3.2}, name);
    }
    if (self->radius > 0)
        cw_legend_add(legend, (CwMark){CW_MARK_DOTTED_LINE, canvas->theme.muted, 1.2},
                      self->circle);
    cw_legend_draw(legend, canvas, bounds);
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const CloseUpFigure *self = (const CloseUpFigure *)figure;
    draw_legend(self, canvas, &bounds, &geometry->legend);
    if (!canvas->live)
        bounds.height -=
            8 + cw_canvas_text(canvas, (CwXY){bounds.x, bounds.y + bounds.height},
                               figure->description,
                               (CwTextStyle){{0, 1}, .max_width = bounds.width, .max_lines = 5})
                    .height;
    Drawing drawing = {self, canvas, bounds};
    fit(&drawing);
    draw_ties(&drawing);
    draw_nodes(&drawing);
}

static void clear(CwFigure *figure)
{
    CloseUpFigure *self = (CloseUpFigure *)figure;
    for (guint i = 0; i < self->n_nodes; i++)
        g_free(self->nodes[i].name);
    g_strfreev(self->classes);
}

static char *name_cause(const CwCause *cause, const char *number)
{
    if (cause->chapter->kind == CW_CHAPTER_BLENDED)
        return g_strdup_printf(cause->citation == 0 ? _("Parent %s") : _("Neighbour %s"), number);
    return g_strdup(number);
}

static Node node_of(const CwSample *sample, guint32 row, guint step, char *name)
{
    const CwFate *fate = &sample->fates[row];
    CwMarkShape kept = fate->made_at ? CW_MARK_DIAMOND : CW_MARK_RIMMED_DOT;
    return (Node){.label = cw_sample_label(sample, row),
                  .name = name,
                  .shape = fate->removed_at && fate->removed_at <= step
                               ? cw_removal_shape(fate->removal)
                               : kept};
}

static void find_circle(CloseUpFigure *self, const CwCloseUp *close_up)
{
    const CwCause *last = &close_up->each[close_up->count - 1];
    CwChapterKind kind = last->chapter->kind;
    if (kind == CW_CHAPTER_LINKED && close_up->count == 1) {
        self->radius = last->distance;
        self->both_circles = TRUE;
        self->circle = _("No other row lies this near");
    } else if (kind >= CW_CHAPTER_NEAREST_MEAN && kind <= CW_CHAPTER_TRIMMED_MEAN &&
               isfinite(last->chapter->cutoff)) {
        self->radius = last->chapter->cutoff;
        self->circle = _("The limit on its mean distance");
    }
}

CwFigure *cw_close_up_figure_new(const CwStory *story, const CwDataset *dataset,
                                 const CwSample *sample)
{
    static const CwFigureClass kind = {draw, NULL, clear};
    CwText own = cw_format_count(cw_sample_row_number(dataset, story->row));
    g_autofree char *title = g_strdup_printf(_("Row %s, close up"), own.text);
    CloseUpFigure *self = cw_figure_alloc(&kind, sizeof *self, title);
    self->figure.subtitle = g_strdup(_("Drawn to true distances"));
    self->figure.description = cw_story_text(story, dataset, sample);
    self->classes = g_strdupv(sample->input->schema->classes);
    const char *fate = story->fate.removed_at
                           ? _("Removed")
                           : (story->fate.made_at ? _("Synthetic") : _("This row"));
    self->nodes[self->n_nodes++] = node_of(sample, story->row, CW_MAX_STEPS, g_strdup(fate));
    CwCloseUp close_up = cw_close_up_of(story, sample);
    for (const CwCause *cause = close_up.each; cause < close_up.each + close_up.count; cause++) {
        Node *node = &self->nodes[self->n_nodes++];
        *node = node_of(
            sample, cause->row, cause->chapter->step,
            name_cause(cause, cw_format_count(cw_sample_row_number(dataset, cause->row)).text));
        node->at = (CwXY){cause->at[0], cause->at[1]};
        node->joined =
            cause->chapter->kind == CW_CHAPTER_BLENDED || cause->chapter->kind == CW_CHAPTER_LINKED;
    }
    self->blended = close_up.count >= 2 && close_up.each[1].chapter->kind == CW_CHAPTER_BLENDED;
    if (close_up.count > 0)
        find_circle(self, &close_up);
    return &self->figure;
}
