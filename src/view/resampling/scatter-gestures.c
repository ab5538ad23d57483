#include "view/resampling/scatter-gestures.h"

#include "model/edits/setting-edits.h"
#include "report/words/area-words.h"
#include "view/shell/window.h"
#include "view/widgets/rows-view.h"

#include "engine/base/i18n.h"

#define ZOOM_STEP 1.25
#define PAN_STEP 0.1
#define CLICK_SLACK 4
#define REST_MS 160

typedef enum { PANNING, LASSOING, MOVING_THRESHOLD } Drag;

typedef struct {
    CwFigureView *view;
    CwExplorer *explorer;
    GtkToggleButton *selecting;
    CwXY pointer, start, dragged;
    Drag drag;
    gboolean dragging;
    gboolean listing; /* the region's rows are to be listed once they are found */
    double pinched;
    guint rest_timer;
} Gestures;

static const CwGeometry *geometry_of(const Gestures *self)
{
    return cw_figure_view_get_geometry(self->view);
}

static gboolean come_to_rest(gpointer data)
{
    Gestures *self = data;
    self->rest_timer = 0;
    cw_explorer_choices(self->explorer)->moving = FALSE;
    cw_explorer_update(self->explorer);
    return G_SOURCE_REMOVE;
}

static void keep_moving(Gestures *self)
{
    cw_explorer_choices(self->explorer)->moving = TRUE;
    g_clear_handle_id(&self->rest_timer, g_source_remove);
    self->rest_timer = g_timeout_add(REST_MS, come_to_rest, self);
}

static void zoom_at(Gestures *self, double factor, CwXY position)
{
    CwXY fixed = cw_chart_value(cw_scatter_panel_at(geometry_of(self), position), position);
    if (!isfinite(fixed.x) || !isfinite(fixed.y))
        return;
    keep_moving(self);
    cw_explorer_zoom(self->explorer, factor, (double[]){fixed.x, fixed.y});
}

static Drag drag_at(const Gestures *self, CwXY position, GdkModifierType modifiers)
{
    const CwFigure *figure = cw_figure_view_get_figure(self->view);
    if (gtk_toggle_button_get_active(self->selecting) || modifiers & GDK_SHIFT_MASK)
        return LASSOING;
    return figure && cw_scatter_figure_has_threshold_at(figure, geometry_of(self), position)
               ? MOVING_THRESHOLD
               : PANNING;
}

static void on_motion(Gestures *self, double x, double y)
{
    static const char *const cursors[] = {
        [LASSOING] = "crosshair", [MOVING_THRESHOLD] = "ew-resize"};
    self->pointer = (CwXY){x, y};
    gboolean on_legend = cw_legend_entry_at(&geometry_of(self)->legend, self->pointer) != NULL;
    gtk_widget_set_cursor_from_name(
        GTK_WIDGET(self->view), on_legend ? "pointer" : cursors[drag_at(self, self->pointer, 0)]);
}

static gboolean on_scroll(Gestures *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
    gboolean in_pixels = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_SURFACE;
    zoom_at(self, pow(ZOOM_STEP, in_pixels ? dy / 30 : dy), self->pointer);
    return TRUE;
}

static void on_pinch_begin(Gestures *self)
{
    self->pinched = 1;
}

static void on_pinch(Gestures *self, double scale, GtkGesture *pinch)
{
    CwXY centre;
    if (scale > 0 && gtk_gesture_get_bounding_box_center(pinch, &centre.x, &centre.y))
        zoom_at(self, self->pinched / scale, centre);
    self->pinched = scale;
}

static void on_drag_begin(Gestures *self, double x, double y, GtkEventController *drag)
{
    self->start = (CwXY){x, y};
    self->dragged = (CwXY){0, 0};
    self->dragging = FALSE;
    self->drag = drag_at(self, self->start, gtk_event_controller_get_current_event_state(drag));
}

static void extend_lasso(Gestures *self, const CwChart *chart, CwXY position)
{
    CwExplorerChoices *choices = cw_explorer_choices(self->explorer);
    CwXY start = cw_chart_value(chart, self->start), at = cw_chart_value(chart, position);
    if (!choices->selecting)
        choices->region = (CwLasso){1, {{start.x, start.y}}};
    cw_lasso_add(&choices->region, at.x, at.y);
    choices->selecting = TRUE;
    choices->light = CW_LIGHT_NONE;
    cw_explorer_update(self->explorer);
}

static void on_drag_update(Gestures *self, double dx, double dy)
{
    const CwFigure *figure = cw_figure_view_get_figure(self->view);
    self->dragging = self->dragging || hypot(dx, dy) > CLICK_SLACK;
    if (!self->dragging || !figure)
        return;
    const CwChart *chart = cw_scatter_panel_at(geometry_of(self), self->start);
    CwXY moved = {dx - self->dragged.x, dy - self->dragged.y};
    if (self->drag == LASSOING && hypot(moved.x, moved.y) < CLICK_SLACK)
        return;
    self->dragged = (CwXY){dx, dy};
    if (self->drag == LASSOING) {
        extend_lasso(self, chart, (CwXY){self->start.x + dx, self->start.y + dy});
    } else if (self->drag == MOVING_THRESHOLD) {
        cw_session_set_threshold(
            cw_view_get_session(self->view),
            cw_scatter_figure_pick_threshold(figure, chart, self->start.x + dx));
    } else {
        keep_moving(self);
        cw_explorer_pan(self->explorer, -moved.x / chart->area.width, moved.y / chart->area.height);
    }
}

static void light_region(Gestures *self)
{
    CwExplorerChoices *choices = cw_explorer_choices(self->explorer);
    cw_lasso_close(&choices->region);
    choices->selecting = FALSE;
    choices->light = CW_LIGHT_REGION;
    self->listing = TRUE;
    gtk_toggle_button_set_active(self->selecting, FALSE);
}

static void on_drag_end(Gestures *self)
{
    const CwFigure *figure = cw_figure_view_get_figure(self->view);
    CwExplorerChoices *choices = cw_explorer_choices(self->explorer);
    const CwLegendEntry *entry = cw_legend_entry_at(&geometry_of(self)->legend, self->start);
    const CwScene *scene = cw_explorer_get_scene(self->explorer);
    if (!figure || !scene || scene->scatter != cw_explorer_get_scatter(self->explorer))
        choices->selecting = FALSE;
    else if (self->dragging && self->drag == LASSOING)
        light_region(self);
    else if (!self->dragging && entry)
        choices->hidden ^= (guint64)1 << entry->id;
    else if (!self->dragging)
        choices->row = cw_scatter_figure_row_at(figure, geometry_of(self), self->start);
    cw_explorer_update(self->explorer);
}

static void on_explorer_changed(Gestures *self)
{
    const CwScene *scene = cw_explorer_get_scene(self->explorer);
    if (!self->listing || !scene || !scene->lit || scene->light != CW_LIGHT_REGION ||
        !cw_lasso_equal(&scene->region, &cw_explorer_choices(self->explorer)->region))
        return;
    self->listing = FALSE;
    g_autoptr(CwRowList) rows = cw_row_list_new_for_scatter(scene->scatter, scene->lit);
    g_type_ensure(CW_TYPE_ROWS_VIEW);
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CW_TEMPLATE("lasso-rows"));
    g_autofree char *text = cw_area_sentences(&scene->area, scene->scatter->dataset);
    gtk_label_set_text(GTK_LABEL(gtk_builder_get_object(builder, "text")), text);
    cw_rows_view_set_rows(CW_ROWS_VIEW(gtk_builder_get_object(builder, "rows")), rows);
    g_autofree char *title =
        g_strdup_printf(ngettext("%s Row in the Region", "%s Rows in the Region", scene->lit->len),
                        cw_format_count(scene->lit->len).text);
    cw_window_present_panel(self->view, title,
                            GTK_WIDGET(gtk_builder_get_object(builder, "content")), 1000, 400);
}

static gboolean use_digit(Gestures *self, guint digit)
{
    const CwLegend *legend = &geometry_of(self)->legend;
    if (digit > legend->n_entries)
        return FALSE;
    if (digit == 0) {
        cw_explorer_reset_view(self->explorer);
        return TRUE;
    }
    cw_explorer_choices(self->explorer)->hidden ^= (guint64)1 << legend->entries[digit - 1].id;
    cw_explorer_update(self->explorer);
    return TRUE;
}

static gboolean on_key(Gestures *self, guint key, guint code, GdkModifierType modifiers)
{
    CwExplorerChoices *choices = cw_explorer_choices(self->explorer);
    gunichar character = gdk_keyval_to_unicode(key);
    int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
        up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    if (right || up) {
        keep_moving(self);
        cw_explorer_pan(self->explorer, right * PAN_STEP, up * PAN_STEP);
    } else if (character == '+' || character == '=' || character == '-') {
        cw_explorer_zoom(self->explorer, character == '-' ? ZOOM_STEP : 1 / ZOOM_STEP, NULL);
    } else if (key == GDK_KEY_Return) {
        choices->region = cw_lasso_of_extent(&choices->screen.view);
        light_region(self);
        cw_explorer_update(self->explorer);
    } else {
        return character >= '0' && character <= '9' && use_digit(self, character - '0');
    }
    return TRUE;
}

static void on_view_destroyed(Gestures *self)
{
    g_clear_handle_id(&self->rest_timer, g_source_remove);
    g_signal_handlers_disconnect_by_data(self->explorer, self);
    g_signal_handlers_disconnect_by_data(self->view, self);
    g_clear_object(&self->explorer);
}

static gpointer attach(Gestures *self, gpointer controller, const char *signal, GCallback handler)
{
    g_signal_connect_swapped(controller, signal, handler, self);
    gtk_widget_add_controller(GTK_WIDGET(self->view), controller);
    return controller;
}

void cw_scatter_add_gestures(CwFigureView *view, CwExplorer *explorer, GtkToggleButton *selecting)
{
    Gestures *self = g_new(Gestures, 1);
    *self = (Gestures){view, g_object_ref(explorer), selecting};
    g_object_set_data_full(G_OBJECT(view), "cw-scatter-gestures", self, g_free);
    g_signal_connect_swapped(view, "destroy", G_CALLBACK(on_view_destroyed), self);
    g_signal_connect_swapped(explorer, "changed", G_CALLBACK(on_explorer_changed), self);
    gtk_widget_set_focusable(GTK_WIDGET(view), TRUE);

    gpointer motion =
        attach(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_motion), self);
    attach(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    attach(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
           G_CALLBACK(on_scroll));
    gpointer pinch = attach(self, gtk_gesture_zoom_new(), "begin", G_CALLBACK(on_pinch_begin));
    g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);
    gpointer drag = attach(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_drag_begin));
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
}
