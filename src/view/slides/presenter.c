#include "view/slides/presenter.h"

#include "model/edits/setting-edits.h"
#include "model/edits/slideshow.h"
#include "report/deck/what-if-words.h"
#include "report/figures/decision-figures.h"
#include "view/slides/slide-view.h"
#include "view/slides/what-if-fields.h"

#include "engine/base/i18n.h"
#include <math.h>

#define AWAKE_MILLISECONDS 3000
#define THRESHOLD_STEPS 5
#define GRAB_PIXELS 6 /* a press that moves less is a click, even on the handle */

struct _CwPresenter {
    CwPane parent;
    CwSlideView *view;
    GtkLabel *transcript, *message, *place, *notes, *difference;
    GtkWidget *stage, *banner, *controls, *previous, *next;
    GtkToggleButton *what_if, *show_notes;
    CwSlot *slot;
    CwDeck *deck;
    CwDeck *planned; /* the last one without a what-if, or NULL */
    int index;
    int pressed;          /* the slide's item whose handle the button went down on, or −1 */
    gboolean click_turns; /* the press is neither a grab nor the end of typing */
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
    gtk_label_set_text(self->notes, cw_slide_view_get_notes(self->view));
    g_autofree char *place = g_strdup_printf(C_("slide", "%d of %d"), self->index + 1, count);
    cw_view_set_text(self->place, count ? place : NULL);
    gtk_widget_set_sensitive(self->previous, count > 0 && self->index > 0);
    gtk_widget_set_sensitive(self->next, self->index + 1 < count);
}

static gboolean has_threshold(CwPresenter *self)
{
    return self->deck && cw_scores_are_binary(self->deck->decision->scores);
}

static void show_what_if(CwPresenter *self, CwSession *session)
{
    gboolean trying = cw_session_get_study(session) != cw_session_get_kept_study(session);
    if (!trying) {
        cw_deck_unref(self->planned);
        self->planned = cw_deck_ref(self->deck);
    }
    g_autofree char *difference =
        trying && self->deck ? cw_what_if_difference(self->deck, self->planned) : NULL;
    gtk_label_set_text(self->difference, difference ? difference : "");
    gtk_widget_set_visible(self->banner, difference != NULL);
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
    show_what_if(self, session);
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

static gboolean is_blank(CwPresenter *self)
{
    return gtk_widget_get_opacity(self->stage) == 0;
}

static void set_blank(CwPresenter *self, gboolean blank)
{
    gtk_widget_set_opacity(self->stage, !blank);
    gtk_widget_set_can_target(self->controls, !blank);
}

void cw_presenter_rewind(CwPresenter *self)
{
    self->index = 0;
    set_blank(self, FALSE);
    gtk_toggle_button_set_active(self->what_if, FALSE);
    gtk_toggle_button_set_active(self->show_notes, FALSE);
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
    go_to(self, self->index + (is_blank(self) ? 0 : slides));
    set_blank(self, FALSE);
}

static void on_previous(CwPresenter *self)
{
    turn(self, -1);
}

static void on_next(CwPresenter *self)
{
    turn(self, 1);
}

static gboolean is_typing(CwPresenter *self)
{
    return GTK_IS_EDITABLE(gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self))));
}

static void on_drag_begin(CwPresenter *self, double x, double y)
{
    self->click_turns = !is_typing(self);
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
    self->pressed = is_blank(self) ? -1 : cw_slide_view_find_handle(self->view, (CwXY){x, y});
}

static void on_drag_update(CwPresenter *self, double dx, double dy, GtkGestureDrag *drag)
{
    CwSession *session = cw_view_get_session(self);
    if (self->pressed < 0 || (!cw_session_is_held(session) && hypot(dx, dy) < GRAB_PIXELS))
        return;
    self->click_turns = FALSE;
    cw_session_hold(session, TRUE);
    CwXY start;
    gtk_gesture_drag_get_start_point(drag, &start.x, &start.y);
    double threshold =
        cw_slide_view_pick(self->view, self->pressed, (CwXY){start.x + dx, start.y + dy});
    if (!isnan(threshold))
        cw_session_set_threshold(session, threshold);
}

static void on_drag_end(CwPresenter *self)
{
    self->pressed = -1;
    cw_session_hold(cw_view_get_session(self), FALSE);
    if (self->click_turns)
        turn(self, 1);
    self->click_turns = FALSE;
}

static void on_button(CwPresenter *self, int count, double x, double y, GtkGestureSingle *click)
{
    enum { BUTTON_BACK = 8, BUTTON_FORWARD };
    guint button = gtk_gesture_single_get_current_button(click);
    if (button == GDK_BUTTON_SECONDARY || button == BUTTON_BACK || button == BUTTON_FORWARD)
        turn(self, button == BUTTON_FORWARD ? 1 : -1);
}

static gboolean on_scroll(CwPresenter *self, double dx, double dy)
{
    turn(self, (dy > 0) - (dy < 0));
    return TRUE;
}

/* Clickers send the page keys, the arrows, Enter or a media player's keys. */
static int slides_for_key(guint key)
{
    static const struct {
        guint key;
        int slides;
    } keys[] = {
        {GDK_KEY_Right, 1},        {GDK_KEY_Down, 1},     {GDK_KEY_Page_Down, 1},
        {GDK_KEY_space, 1},        {GDK_KEY_Return, 1},   {GDK_KEY_KP_Enter, 1},
        {GDK_KEY_AudioNext, 1},    {GDK_KEY_Forward, 1},  {GDK_KEY_Left, -1},
        {GDK_KEY_Up, -1},          {GDK_KEY_Page_Up, -1}, {GDK_KEY_BackSpace, -1},
        {GDK_KEY_AudioPrev, -1},   {GDK_KEY_Back, -1},    {GDK_KEY_Home, G_MININT16},
        {GDK_KEY_End, G_MAXINT16},
    };
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
        if (keys[i].key == key)
            return keys[i].slides;
    return 0;
}

static void toggle(GtkToggleButton *button)
{
    gtk_toggle_button_set_active(button, !gtk_toggle_button_get_active(button));
}

/* Only while the what-if fields are open, so that a stray key changes nothing. */
static void step_threshold(CwPresenter *self, int steps)
{
    if (has_threshold(self) && gtk_toggle_button_get_active(self->what_if))
        cw_session_set_threshold(cw_view_get_session(self),
                                 cw_decision_step_threshold(self->deck->decision, steps));
}

static gboolean obey(CwPresenter *self, gunichar letter)
{
    if (letter == 'b' || letter == '.')
        set_blank(self, !is_blank(self));
    else if (letter == 's')
        toggle(self->show_notes);
    else if (letter == 'w')
        toggle(self->what_if);
    else if (letter == 'r')
        cw_session_step(cw_view_get_session(self), -1);
    else if (letter == '+' || letter == '=' || letter == '-')
        step_threshold(self, letter == '-' ? -THRESHOLD_STEPS : THRESHOLD_STEPS);
    else
        return FALSE;
    return TRUE;
}

/* Keys that the focused control has no use for arrive here. */
static gboolean on_key(CwPresenter *self, guint key, guint code, GdkModifierType modifiers)
{
    if (key == GDK_KEY_Escape)
        return gtk_widget_activate_action(GTK_WIDGET(self), "win.present", NULL);
    if ((modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) ||
        (is_typing(self) && key != GDK_KEY_Page_Down && key != GDK_KEY_Page_Up))
        return FALSE;
    if (!slides_for_key(key))
        return obey(self, gdk_keyval_to_unicode(gdk_keyval_to_lower(key)));
    turn(self, slides_for_key(key));
    return TRUE;
}

static void on_what_if_toggled(CwPresenter *self)
{
    cw_view_set_class(self->controls, "open", gtk_toggle_button_get_active(self->what_if));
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
    g_clear_pointer(&self->planned, cw_deck_unref);
    G_OBJECT_CLASS(cw_presenter_parent_class)->dispose(object);
}

static void cw_presenter_class_init(CwPresenterClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_presenter_dispose;
    widget_class->grab_focus = cw_presenter_grab_focus;
    CW_PANE_CLASS(klass)->bind = bind;
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_WHAT_IF_FIELDS);
    g_type_ensure(CW_TYPE_SLIDE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("presenter"));
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, view);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, transcript);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, message);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, place);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, controls);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, notes);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, difference);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, stage);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, banner);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, what_if);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, show_notes);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, previous);
    gtk_widget_class_bind_template_child(widget_class, CwPresenter, next);
    gtk_widget_class_bind_template_callback(widget_class, on_button);
    gtk_widget_class_bind_template_callback(widget_class, on_scroll);
    gtk_widget_class_bind_template_callback(widget_class, on_what_if_toggled);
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
    self->pressed = -1;
    gtk_widget_init_template(GTK_WIDGET(self));
}
