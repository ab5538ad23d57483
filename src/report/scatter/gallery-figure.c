/* The gallery's panels in a grid. */
#include "report/scatter/gallery.h"

#include "engine/base/placeholders.h"

#include "engine/base/i18n.h"

#define BEST_ASPECT 1.25
#define PADDING 7

typedef struct {
    CwFigure figure;
    CwGallery *gallery;
    char *names[CW_MOST_PANELS];
    double results[CW_MOST_PANELS];
    int current; /* or −1 */
} GalleryFigure;

static guint count_lines(guint n_panels, guint per_line)
{
    return (n_panels + per_line - 1) / MAX(per_line, 1);
}

/* As many to a line as makes the pictures largest. */
static guint choose_per_line(guint n_panels, CwRect bounds, double words)
{
    guint best = n_panels;
    double largest = 0;
    for (guint per_line = n_panels; per_line > 0; per_line--) {
        double size = fmin(bounds.width / per_line / BEST_ASPECT,
                           bounds.height / count_lines(n_panels, per_line) - words);
        if (size > largest) {
            largest = size;
            best = per_line;
        }
    }
    return best;
}

static CwRect box_of(const CwGeometry *geometry, guint index)
{
    CwRect all = geometry->chart.area;
    guint per_line = MAX(geometry->per_line, 1), line = index / per_line;
    double width = all.width / per_line,
           height = all.height / count_lines(geometry->n_panels, per_line);
    return (CwRect){round(all.x + index % per_line * width), round(all.y + line * height),
                    floor(width), floor(height)};
}

/* The changes are left out if both do not fit. */
static void write_counts(const CwPanel *panel, CwXY at, double width, CwCanvas *canvas)
{
    CwTextStyle left = {{0}, canvas->theme.muted, 0.92, width},
                right = {{1, 0}, left.color, left.size};
    double used = cw_canvas_text(canvas, at, panel->counts, left).width;
    if (used + 6 + cw_canvas_measure(canvas, panel->changes, right).width <= width)
        cw_canvas_text(canvas, (CwXY){at.x + width, at.y}, panel->changes, right);
}

static void draw_panel(const GalleryFigure *self, guint index, CwRect box, CwCanvas *canvas)
{
    const CwPanel *panel = &self->gallery->panels[index];
    const CwTheme *theme = &canvas->theme;
    double line = cw_canvas_line_height(canvas);
    if ((int)index == self->current)
        cw_canvas_fill_rect(canvas, cw_rect_inset(box, 1), 7, cw_color_fade(theme->accent, 0.1));
    else
        cw_canvas_fill_rect(canvas, cw_rect_inset(box, 2), 7, cw_color_fade(theme->ink, 0.025));
    box = (CwRect){box.x + PADDING, box.y + 3, fmax(box.width - 2 * PADDING, 1),
                   fmax(box.height - 5, 1)};
    CwRect top = cw_rect_take_top(&box, line);
    if (!isnan(self->results[index]))
        top.width -=
            6 + cw_canvas_text(canvas, (CwXY){top.x + top.width, top.y},
                               cw_format_fixed(self->results[index], 3).text, (CwTextStyle){{1, 0}})
                    .width;
    cw_canvas_text(canvas, (CwXY){top.x, top.y}, self->names[index],
                   (CwTextStyle){.max_width = fmax(top.width, 1), .bold = TRUE});
    if (panel->failure) {
        cw_canvas_text(
            canvas, (CwXY){box.x, box.y + 4}, panel->failure,
            (CwTextStyle){{0}, theme->muted, 0.92, box.width, (guint)fmax(box.height / line, 1)});
        return;
    }
    box.height = fmax(box.height - line, 1);
    cw_miniature_paint(&panel->picture, &self->gallery->view, box, canvas);
    write_counts(panel, (CwXY){box.x, box.y + box.height + 1}, box.width, canvas);
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const GalleryFigure *self = (const GalleryFigure *)figure;
    geometry->chart.area = bounds;
    geometry->n_panels = self->gallery->n_panels;
    geometry->per_line =
        choose_per_line(geometry->n_panels, bounds, 2 * cw_canvas_line_height(canvas));
    for (guint i = 0; i < geometry->n_panels; i++)
        draw_panel(self, i, box_of(geometry, i), canvas);
}

static char *describe_panel(const GalleryFigure *self, guint index)
{
    const CwPanel *panel = &self->gallery->panels[index];
    if (panel->failure)
        return g_strdup_printf(_("%s cannot be used. %s"), self->names[index], panel->failure);
    return cw_fill(
        isnan(self->results[index])
            ? _("{method} leaves {counts} rows ({changes}).")
            : _("{method} leaves {counts} rows ({changes}), and gives a PR AUC of {result}."),
        "method", self->names[index], "counts", panel->counts, "changes", panel->changes, "result",
        cw_format_fixed(self->results[index], 3).text, NULL);
}

static gboolean probe_panel(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                            CwProbe *probe)
{
    for (guint i = 0; i < geometry->n_panels; i++)
        if (cw_rect_contains(box_of(geometry, i), position) &&
            i < ((const GalleryFigure *)figure)->gallery->n_panels) {
            *probe = (CwProbe){position, NULL, i};
            return TRUE;
        }
    return FALSE;
}

static void clear(CwFigure *figure)
{
    GalleryFigure *self = (GalleryFigure *)figure;
    for (guint i = 0; i < self->gallery->n_panels; i++)
        g_free(self->names[i]);
    cw_gallery_unref(self->gallery);
}

/* With its settings only where another panel has the same methods. */
static char *name_panel(const CwGallery *gallery, guint index)
{
    const CwChain *chain = &gallery->panels[index].chain;
    g_autofree char *name = cw_chain_label(chain, FALSE);
    for (guint i = 0; i < gallery->n_panels; i++) {
        g_autofree char *other = cw_chain_label(&gallery->panels[i].chain, FALSE);
        if (i != index && g_str_equal(name, other))
            return cw_chain_label(chain, TRUE);
    }
    return g_steal_pointer(&name);
}

CwFigure *cw_gallery_figure_new(const CwGallery *gallery, const GArray *results,
                                const CwScenario *current)
{
    static const CwFigureClass kind = {draw, probe_panel, clear, .pickable = TRUE};
    GalleryFigure *self = cw_figure_alloc(&kind, sizeof *self, _("Methods side by side"));
    self->gallery = cw_gallery_ref(gallery);
    self->current = current ? cw_gallery_find(gallery, &current->chain) : -1;
    GString *description = g_string_new(NULL);
    for (guint i = 0; i < gallery->n_panels; i++) {
        self->names[i] = name_panel(gallery, i);
        self->results[i] = results ? g_array_index(results, double, i) : NAN;
        g_autofree char *sentence = describe_panel(self, i);
        g_string_append_printf(description, i ? "\n%s" : "%s", sentence);
    }
    self->figure.subtitle =
        g_strdup(results ? _("The same axes, with each method’s PR AUC and its rows by class")
                         : _("The same axes, with each method’s rows by class"));
    self->figure.description = g_string_free(description, FALSE);
    return &self->figure;
}
