#include "view/shell/offer-bar.h"

#include "model/session/challenger.h"
#include "report/words/blend-words.h"

struct _CwOfferBar {
    CwPane parent;
    GtkWidget *line;
    GtkLabel *text;
    CwChallenger *challenger;
    GAction *wanted;   /* the application's */
    gboolean declined; /* for this study */
};

G_DEFINE_FINAL_TYPE(CwOfferBar, cw_offer_bar, CW_TYPE_PANE)

static void show_offer(CwOfferBar *self)
{
    gboolean current = FALSE;
    const CwChallenge *offer = cw_challenger_get_offer(self->challenger, &current);
    g_autofree char *sentence = offer ? cw_challenge_sentence(offer) : NULL;
    cw_view_set_class(self->text, "stale", !current);
    /* Its coming or going would move a figure that is being dragged. */
    if (cw_view_get_session(self) && cw_session_is_held(cw_view_get_session(self)))
        return;
    gtk_widget_set_visible(self->line, offer != NULL);
    cw_view_set_text(self->text, sentence);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwOfferBar *self = CW_OFFER_BAR(pane);
    g_autoptr(GVariant) wanted = g_action_get_state(self->wanted);
    self->declined &= !(changes & CW_CHANGED_OPENED);
    if (self->declined || !g_variant_get_boolean(wanted))
        cw_challenger_reset(self->challenger);
    else
        cw_challenger_follow(self->challenger);
    show_offer(self);
}

static void follow_wishes(CwOfferBar *self)
{
    cw_pane_refresh(self, CW_CHANGED_STATE);
}

static void on_taken(CwOfferBar *self)
{
    cw_challenger_take(self->challenger);
}

static void on_declined(CwOfferBar *self)
{
    self->declined = TRUE;
    follow_wishes(self);
}

static void bind(CwPane *pane, CwSession *session)
{
    CwOfferBar *self = CW_OFFER_BAR(pane);
    GtkApplication *application =
        gtk_window_get_application(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
    self->wanted = g_object_ref(g_action_map_lookup_action(G_ACTION_MAP(application), "try-auto"));
    self->challenger = cw_challenger_new(session);
    g_signal_connect_object(self->challenger, "changed", G_CALLBACK(show_offer), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->wanted, "notify::state", G_CALLBACK(follow_wishes), self,
                            G_CONNECT_SWAPPED);
}

static void cw_offer_bar_dispose(GObject *object)
{
    CwOfferBar *self = CW_OFFER_BAR(object);
    g_clear_object(&self->challenger);
    g_clear_object(&self->wanted);
    G_OBJECT_CLASS(cw_offer_bar_parent_class)->dispose(object);
}

static void cw_offer_bar_class_init(CwOfferBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_offer_bar_dispose;
    CW_PANE_CLASS(klass)->bind = bind;
    CW_PANE_CLASS(klass)->refresh = refresh;
    gtk_widget_class_set_css_name(widget_class, "offer");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("offer-bar"));
    gtk_widget_class_bind_template_child(widget_class, CwOfferBar, line);
    gtk_widget_class_bind_template_child(widget_class, CwOfferBar, text);
    gtk_widget_class_bind_template_callback(widget_class, on_taken);
    gtk_widget_class_bind_template_callback(widget_class, on_declined);
}

static void cw_offer_bar_init(CwOfferBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
