#include "view/slides/presenter.h"

#include "model/edits/setting-edits.h"
#include "model/edits/slideshow.h"
#include "report/figures/decision-figures.h"
#include "view/sidebar/cost-matrix.h"
#include "view/slides/slide-view.h"
#include "view/widgets/setting-row.h"

#include "engine/base/i18n.h"
#include <math.h>

#define AWAKE_MILLISECONDS 3000
#define THRESHOLD_STEPS 5

struct _CwPresenter {
    CwPane parent;
    CwSlideView *view;
    GtkLabel *transcript, *message, *place;
    GtkWidget *controls, *terms, *matrix, *previous, *next;
    CwSlot *slot;
    CwDeck *deck;
    int index;
    int dragged; /* the slide's item on which the threshold is being dragged, or −1 */
    CwXY pointer;
    guint sleep;
};

G_DEFINE_FINAL_TYPE(CwPresenter, cw_presenter, CW_TYPE_PANE)

static void go_to(CwPresenter *self, int index)
{
    int count = self->deck ? (int)self->deck->shown->len : 0;
    if (count > 0)
        self->index = CLAMP(index, 0, count - 1);
    cw_slide_view_show(self->view, self->deck,
                       count ? cw_slide_choice_at(self->deck->shown, self->index) : NULL);
    gtk_label_set_text(self->transcript, cw_slide_view_get_text(self->view));
    g_autofree char *place = g_strdup_printf(C_("slide", "%d of %d"), self->index + 1, count);
    cw_view_set_text(self->place, count ? place : NULL);
    gtk_widget_set_sensitive(self->previous, count > 0 && self->index > 0);
    gtk_widget_set_sensitive(self->next, self->index + 1 < count);
}

static gboolean has_threshold(CwPresenter *self)
{
    return self->deck && cw_scores_are_binary(self->deck->decision->scores);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwPresenter *self = CW_PRESENTER(pane);
    CwDeck *deck = cw_slideshow_follow(self->slot, session);
    cw_deck_unref(self->deck);
    self->deck = deck;
    const GError *error = cw_slideshow_get_error(self->slot, session);
    cw_view_set_text(self->message, error  ? error->message
                                    : deck ? NULL
                                           : _("Preparing the slides…"));
    gtk_widget_set_visible(self->terms, has_threshold(self));
    gtk_widget_set_visible(self->matrix, deck && !has_threshold(self));
    go_to(self, self->index);
}

static void on_gathered(CwPresenter *self)
{
    cw_pane_refresh(self, CW_CHANGED_STATE);
}

static void bind(CwPane *pane, CwSession *session)
{
    CwPresenter *self = CW_PRESENTER(pane);
    self->slot = cw_activity_new_slot(cw_session_get_activity(session), &cw_evidence_kind);
    g_signal_connect_swapped(self->slot, "finished", G_CALLBACK(on_gathered), self);
}

static gboolean fall_asleep(gpointer data)
{
    CwPresenter *self = data;
    self->sleep = 0;
    gtk_widget_remove_css_class(self->controls, "awake");
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->view), "none");
    return G_SOURCE_REMOVE;
}

/* The controls show for a moment, and then leave the slide alone. */
static void wake(CwPresenter *self)
{
    gtk_widget_add_css_class(self->controls, "awake");
    g_clear_handle_id(&self->sleep, g_source_remove);
    self->sleep = g_timeout_add(AWAKE_MILLISECONDS, fall_asleep, self);
}

void cw_presenter_rewind(CwPresenter *self)
{
    self->index = 0;
    if (self->slot)
        cw_slot_reset(self->slot);
    cw_pane_refresh(self, CW_CHANGED_STATE);
    wake(self);
}

static void on_motion(CwPresenter *self, double x, double y)
{
    if (self->pointer.x == x && self->pointer.y == y)
        return;
    self->pointer = (CwXY){x, y};
    gboolean on_handle = cw_slide_view_find_handle(self->view, self->pointer) >= 0;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->view), on_handle ? "ew-resize" : NULL);
    wake(self);
}

static void turn(CwPresenter *self, int slides)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
    go_to(self, self->index + slides);
}

static void on_previous(CwPresenter *self)
{
    turn(self, -1);
}

static void on_next(CwPresenter *self)
{
    turn(self, 1);
}

static void on_drag_update(CwPresenter *self, double dx, double dy, GtkGestureDrag *drag)
{
    CwXY start;
    gtk_gesture_drag_get_start_point(drag, &start.x, &start.y);
    double threshold =
        cw_slide_view_pick(self->view, self->dragged, (CwXY){start.x + dx, start.y + dy});
    if (!isnan(threshold))
        cw_session_set_threshold(cw_view_get_session(self), threshold);
}

static void on_drag_begin(CwPresenter *self, double x, double y, GtkGestureDrag *drag)
{
    gboolean was_typing =
        GTK_IS_EDITABLE(gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self))));
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
    self->dragged = cw_slide_view_find_handle(self->view, (CwXY){x, y});
    if (self->dragged >= 0) {
        cw_session_hold(cw_view_get_session(self), TRUE);
        on_drag_update(self, 0, 0, drag);
    } else if (!was_typing) {
        turn(self, 1);
    }
}

static void on_drag_end(CwPresenter *self)
{
    self->dragged = -1;
    cw_session_hold(cw_view_get_session(self), FALSE);
}

static void step_threshold(CwPresenter *self, int steps)
{
    if (has_threshold(self))
        cw_session_set_threshold(cw_view_get_session(self),
                                 cw_decision_step_threshold(self->deck->decision, steps));
}

/* Keys that the focused control has no use for arrive here. */
static gboolean on_key(CwPresenter *self, guint key, guint code, GdkModifierType modifiers)
{
    static const struct {
        guint key;
        int slides, steps;
    } keys[] = {
        {GDK_KEY_Right, 1},        {GDK_KEY_Down, 1},       {GDK_KEY_Page_Down, 1},
        {GDK_KEY_space, 1},        {GDK_KEY_Left, -1},      {GDK_KEY_Up, -1},
        {GDK_KEY_Page_Up, -1},     {GDK_KEY_BackSpace, -1}, {GDK_KEY_Home, G_MININT16},
        {GDK_KEY_End, G_MAXINT16}, {GDK_KEY_plus, 0, 1},    {GDK_KEY_equal, 0, 1},
        {GDK_KEY_KP_Add, 0, 1},    {GDK_KEY_minus, 0, -1},  {GDK_KEY_KP_Subtract, 0, -1},
    };
    if (key == GDK_KEY_Escape)
        return gtk_widget_activate_action(GTK_WIDGET(self), "win.present", NULL);
    if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    gboolean typing = GTK_IS_EDITABLE(gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self))));
    if (typing && key != GDK_KEY_Page_Down && key != GDK_KEY_Page_Up)
        return FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (keys[i].key != key)
            continue;
        if (keys[i].slides)
            turn(self, keys[i].slides);
        else
            step_threshold(self, keys[i].steps * THRESHOLD_STEPS);
        return TRUE;
    }
    return FALSE;
}

/* Once a cost is entered, the arrow keys turn the slides again. */
static void on_key_released(CwPresenter *self, guint key)
{
    if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
        gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static gboolean cw_presenter_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(CW_PRESENTER(widget)->view));
}

static void cw_presenter_dispose(GObject *object)
{
    CwPresenter *self = CW_PRESENTER(object);
    g_clear_handle_id(&self->sleep, g_source_remove);
    g_clear_object(&self->slot);
    g_clear_pointer(&self->deck, cw_deck_unref);
    G_OBJECT_CLASS(cw_presenter_parent_class)->dispose(object);
}

static void cw_presenter_class_init(CwPresenterClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_presenter_dispose;
    widget_class->grab_focus = cw_presenter_grab_focus;
    CW_PANE_CLASS(klass)->bind = bind;
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_SETTING_ROW);
    g_type_ensure(CW_TYPE_SLIDE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("presenter"));
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, view);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, transcript);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, message);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, place);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, controls);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, terms);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, matrix);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, previous);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, next);
    gtk_widget_class_bind_template_callback(widget_class, cw_cost_matrix_present);
    gtk_widget_class_bind_template_callback(widget_class, on_motion);
    gtk_widget_class_bind_template_callback(widget_class, on_previous);
    gtk_widget_class_bind_template_callback(widget_class, on_next);
    gtk_widget_class_bind_template_callback(widget_class, on_drag_begin);
    gtk_widget_class_bind_template_callback(widget_class, on_drag_update);
    gtk_widget_class_bind_template_callback(widget_class, on_drag_end);
    gtk_widget_class_bind_template_callback(widget_class, on_key);
    gtk_widget_class_bind_template_callback(widget_class, on_key_released);
}

static void cw_presenter_init(CwPresenter *self)
{
    self->dragged = -1;
    gtk_widget_init_template(GTK_WIDGET(self));
}
