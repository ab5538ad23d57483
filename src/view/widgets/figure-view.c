#include "view/widgets/figure-view.h"

#include "report/help/terms.h"
#include "view/widgets/pane.h"
#include "view/widgets/pixels.h"

#include <math.h>

#define PAGE_STEPS 20
#define FIGURE_TO_TEXT_SIZE 0.82

struct _CwFigureView {
    GtkWidget parent;
    CwFigure *figure;
    CwGeometry geometry;
    cairo_surface_t *picture; /* kept, so that a moving pointer redraws only handles and callouts */
    CwXY pointer;
    gboolean hovering, dragging, restyled;
    guint announcement;
};

G_DEFINE_FINAL_TYPE(CwFigureView, cw_figure_view, GTK_TYPE_WIDGET)

static guint picked_signal, stepped_signal, laid_out_signal;

CwTheme cw_view_get_theme(gpointer widget)
{
    AdwStyleManager *style = adw_style_manager_get_default();
    CwTheme theme =
        cw_theme_new(adw_style_manager_get_dark(style), adw_style_manager_get_high_contrast(style));
    PangoContext *context = gtk_widget_get_pango_context(widget);
    const PangoFontDescription *font = pango_context_get_font_description(context);
    double size = pango_units_to_double(pango_font_description_get_size(font));
    if (!pango_font_description_get_size_is_absolute(font))
        size *= pango_cairo_context_get_resolution(context) / 72;
    theme.font = g_intern_string(pango_font_description_get_family(font));
    theme.font_size = fmax(round(size * FIGURE_TO_TEXT_SIZE * 2) / 2, 11);
    return theme;
}

static CwRect bounds_of(CwFigureView *self)
{
    return (CwRect){0, 0, gtk_widget_get_width(GTK_WIDGET(self)),
                    gtk_widget_get_height(GTK_WIDGET(self))};
}

static gboolean announce_layout(gpointer data)
{
    CW_FIGURE_VIEW(data)->announcement = 0;
    g_signal_emit(data, laid_out_signal, 0);
    return G_SOURCE_REMOVE;
}

static void draw_picture(CwFigureView *self)
{
    CwRect bounds = bounds_of(self), before = self->geometry.chart.area;
    g_autoptr(cairo_surface_t) image = cw_view_new_image(self);
    g_autoptr(cairo_t) cr = cairo_create(image);
    CwTheme theme = cw_view_get_theme(self);
    g_autoptr(CwCanvas) canvas = cw_canvas_new(cr, &theme, cw_view_get_scale(self), FALSE);
    canvas->live = TRUE;
    self->geometry = (CwGeometry){0};
    self->figure->kind->draw(self->figure, canvas, bounds, &self->geometry);
    self->picture = cairo_surface_reference(image);

    CwRect area = self->geometry.chart.area;
    /* Listeners change widgets, which they may not do in the middle of a frame. */
    if ((self->restyled || area.width != before.width || area.height != before.height) &&
        !self->announcement)
        self->announcement = g_idle_add_full(G_PRIORITY_DEFAULT, announce_layout, self, NULL);
    self->restyled = FALSE;
}

static gboolean probe_pointer(CwFigureView *self, CwProbe *probe)
{
    const CwGeometry *geometry = &self->geometry;
    gboolean on_chart = geometry->chart.area.width == 0 ||
                        cw_rect_contains(cw_rect_inset(geometry->chart.area, -8), self->pointer) ||
                        cw_rect_contains(geometry->second.area, self->pointer);
    return self->hovering && !self->dragging && on_chart &&
           cw_figure_probe(self->figure, geometry, self->pointer, probe);
}

static void draw_probe(CwFigureView *self, CwCanvas *canvas, const CwProbe *probe)
{
    if (probe->position.x != self->pointer.x || probe->position.y != self->pointer.y)
        cw_canvas_mark(canvas, probe->position, (CwMark){CW_MARK_RING, canvas->theme.ink, 4.5});
    if (probe->text)
        cw_canvas_callout(canvas, bounds_of(self), probe->position, probe->text);
}

static void cw_figure_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    CwFigureView *self = CW_FIGURE_VIEW(widget);
    CwRect size = bounds_of(self);
    if (!self->figure || size.width < 1 || size.height < 1)
        return;
    if (!self->picture)
        draw_picture(self);
    graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, (float)size.width, (float)size.height);
    /* Not a texture: GTK 4.8's software renderer converts those pixel by pixel in every frame. */
    g_autoptr(cairo_t) cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    cw_view_paint_image(cr, self->picture);
    CwTheme theme = cw_view_get_theme(self);
    g_autoptr(CwCanvas) canvas = cw_canvas_new(cr, &theme, cw_view_get_scale(self), FALSE);
    canvas->live = TRUE;
    if (self->figure->kind->draw_handles)
        self->figure->kind->draw_handles(self->figure, canvas, &self->geometry);
    CwProbe probe = {0};
    if (probe_pointer(self, &probe))
        draw_probe(self, canvas, &probe);
    g_free(probe.text);
}

static gboolean cw_figure_view_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                             GtkTooltip *tooltip)
{
    CwFigureView *self = CW_FIGURE_VIEW(widget);
    const CwLegendEntry *entry = cw_legend_entry_at(&self->geometry.legend, (CwXY){x, y});
    const CwTerm *term = entry && self->figure ? cw_term_in(entry->label) : NULL;
    if (!term)
        return FALSE;
    g_autofree char *text = cw_term_explain(term);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void redraw(CwFigureView *self)
{
    g_clear_pointer(&self->picture, cairo_surface_destroy);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void restyle(CwFigureView *self)
{
    self->restyled = TRUE;
    redraw(self);
}

static void cw_figure_view_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    CwFigureView *self = CW_FIGURE_VIEW(widget);
    if (self->picture && !cw_view_fits_image(self, self->picture))
        redraw(self);
}

static void cw_figure_view_system_setting_changed(GtkWidget *widget, GtkSystemSetting setting)
{
    GTK_WIDGET_CLASS(cw_figure_view_parent_class)->system_setting_changed(widget, setting);
    restyle(CW_FIGURE_VIEW(widget));
}

static gboolean is_pickable(CwFigureView *self)
{
    return self->figure && self->figure->kind->pickable;
}

void cw_figure_view_set_figure(CwFigureView *self, const CwFigure *figure)
{
    gboolean was_pickable = is_pickable(self);
    CwFigure *old = self->figure;
    self->figure = cw_figure_ref(figure);
    if (!old || !figure || g_strcmp0(old->description, figure->description) != 0)
        gtk_accessible_update_property(
            GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, figure ? figure->title : "",
            GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
            figure && figure->description ? figure->description : "", -1);
    gboolean same_backdrop = old && figure && old->backdrop_key &&
                             g_strcmp0(old->backdrop_key, figure->backdrop_key) == 0;
    cw_figure_unref(old);
    if (was_pickable != is_pickable(self)) {
        gtk_widget_set_focusable(GTK_WIDGET(self), is_pickable(self));
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), is_pickable(self) ? "pointer" : NULL);
    }
    if (same_backdrop)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    else
        redraw(self);
}

const CwFigure *cw_figure_view_get_figure(CwFigureView *self)
{
    return self->figure;
}

const CwGeometry *cw_figure_view_get_geometry(CwFigureView *self)
{
    return &self->geometry;
}

static void on_motion(CwFigureView *self, double x, double y)
{
    if (self->hovering && self->pointer.x == x && self->pointer.y == y)
        return;
    self->pointer = (CwXY){x, y};
    self->hovering = TRUE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_leave(CwFigureView *self)
{
    self->hovering = FALSE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_drag_update(CwFigureView *self, double dx, double dy, GtkGestureDrag *drag)
{
    CwXY start;
    CwProbe probe;
    gtk_gesture_drag_get_start_point(drag, &start.x, &start.y);
    if (!is_pickable(self) ||
        !cw_figure_probe(self->figure, &self->geometry, (CwXY){start.x + dx, start.y + dy}, &probe))
        return;
    g_free(probe.text);
    g_signal_emit(self, picked_signal, 0, probe.value);
}

static void set_dragging(CwFigureView *self, gboolean dragging)
{
    self->dragging = dragging;
    if (cw_view_get_session(self))
        cw_session_hold(cw_view_get_session(self), dragging);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_drag_begin(CwFigureView *self, double x, double y, GtkGestureDrag *drag)
{
    set_dragging(self, TRUE);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (!cw_legend_entry_at(&self->geometry.legend, (CwXY){x, y}))
        on_drag_update(self, 0, 0, drag);
}

static void on_drag_end(CwFigureView *self)
{
    set_dragging(self, FALSE);
}

static gboolean on_key(CwFigureView *self, guint key, guint code, GdkModifierType modifiers)
{
    int steps = key == GDK_KEY_Right || key == GDK_KEY_Up    ? 1
                : key == GDK_KEY_Left || key == GDK_KEY_Down ? -1
                : key == GDK_KEY_Page_Up                     ? PAGE_STEPS
                : key == GDK_KEY_Page_Down                   ? -PAGE_STEPS
                                                             : 0;
    if (steps == 0 || !is_pickable(self) || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
        return FALSE;
    g_signal_emit(self, stepped_signal, 0, steps);
    return TRUE;
}

static void cw_figure_view_dispose(GObject *object)
{
    CwFigureView *self = CW_FIGURE_VIEW(object);
    g_clear_handle_id(&self->announcement, g_source_remove);
    g_clear_pointer(&self->figure, cw_figure_unref);
    g_clear_pointer(&self->picture, cairo_surface_destroy);
    G_OBJECT_CLASS(cw_figure_view_parent_class)->dispose(object);
}

static void cw_figure_view_class_init(CwFigureViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_figure_view_dispose;
    widget_class->query_tooltip = cw_figure_view_query_tooltip;
    widget_class->snapshot = cw_figure_view_snapshot;
    widget_class->size_allocate = cw_figure_view_size_allocate;
    widget_class->system_setting_changed = cw_figure_view_system_setting_changed;
    gtk_widget_class_set_css_name(widget_class, "figure");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("figure-view"));
    gtk_widget_class_bind_template_callback(widget_class, on_motion);
    gtk_widget_class_bind_template_callback(widget_class, on_leave);
    gtk_widget_class_bind_template_callback(widget_class, on_drag_begin);
    gtk_widget_class_bind_template_callback(widget_class, on_drag_update);
    gtk_widget_class_bind_template_callback(widget_class, on_drag_end);
    gtk_widget_class_bind_template_callback(widget_class, on_key);

    picked_signal = cw_view_new_signal(klass, "picked", G_TYPE_DOUBLE);
    stepped_signal = cw_view_new_signal(klass, "stepped", G_TYPE_INT);
    laid_out_signal = cw_view_new_signal(klass, "laid-out", G_TYPE_NONE);
}

static void cw_figure_view_init(CwFigureView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    cw_view_follow_scale(self, G_CALLBACK(restyle));
    g_signal_connect_object(adw_style_manager_get_default(), "notify", G_CALLBACK(restyle), self,
                            G_CONNECT_SWAPPED);
}
