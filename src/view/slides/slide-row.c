#include "view/slides/slide-row.h"

#include "model/edits/slide-edits.h"
#include "view/slides/slide-view.h"

struct _CwSlideRow {
    GtkListBoxRow parent;
    CwSlideView *view;
    GtkLabel *topic, *problem;
    GtkEntry *title;
    GtkTextView *notes;
    GtkSwitch *shown;
    GtkWidget *up, *down, *remove, *alert, *answers, *keep;
    CwDeck *deck;                    /* NULL while it has no such slide */
    const char *id;                  /* interned, like the two below */
    const char *before, *after;      /* its neighbours, or NULL */
    char *saved_title, *saved_notes; /* the user's, or else the deck's */
    int place;
    gboolean dropped;
};

G_DEFINE_FINAL_TYPE(CwSlideRow, cw_slide_row, GTK_TYPE_LIST_BOX_ROW)

CwSlideRow *cw_slide_row_new(const char *id)
{
    CwSlideRow *self = g_object_new(CW_TYPE_SLIDE_ROW, NULL);
    self->id = g_intern_string(id);
    return self;
}

/* What is being typed stays, unless the study's text is news. */
static void show_texts(CwSlideRow *self, const CwSlideChoice *choice)
{
    const char *own = cw_slide_own_title(self->deck->study, choice);
    char *title = own ? g_strdup(own) : cw_slide_given_title(self->deck, choice);
    if (g_strcmp0(title, self->saved_title) != 0)
        gtk_editable_set_text(GTK_EDITABLE(self->title), title);
    g_free(self->saved_title);
    self->saved_title = title;

    char *notes = choice->notes ? g_strdup(choice->notes) : cw_deck_notes(self->deck, choice);
    if (g_strcmp0(notes, self->saved_notes) != 0)
        gtk_text_buffer_set_text(gtk_text_view_get_buffer(self->notes), notes, -1);
    g_free(self->saved_notes);
    self->saved_notes = notes;
}

static void show_problem(CwSlideRow *self, const CwSlideChoice *choice)
{
    g_autofree char *problem = cw_deck_describe_problem(self->deck, choice);
    gtk_label_set_text(self->problem, problem ? problem : "");
    gtk_widget_set_visible(self->alert, problem != NULL);
    gtk_widget_set_visible(self->answers, problem && cw_deck_find_outdated(self->deck, choice));
}

void cw_slide_row_show(CwSlideRow *self, const CwDeck *deck)
{
    const GArray *outline = deck->outline;
    self->place = cw_slide_choices_find(outline, self->id);
    cw_deck_unref(self->deck);
    self->deck = self->place < 0 ? NULL : cw_deck_ref(deck);
    gtk_widget_set_visible(GTK_WIDGET(self), self->deck != NULL);
    if (!self->deck)
        return;
    guint place = self->place;
    const CwSlideChoice *choice = cw_slide_choice_at(outline, place);
    gtk_label_set_text(self->topic, cw_slide_topic(deck->study->audience, choice));
    cw_view_set_name(self, gtk_label_get_text(self->topic));
    self->before = place > 0 ? cw_slide_choice_at(outline, place - 1)->id : NULL;
    self->after = place + 1 < outline->len ? cw_slide_choice_at(outline, place + 1)->id : NULL;
    self->dropped = cw_slide_choices_find(deck->shown, self->id) < 0;
    gtk_widget_set_sensitive(self->up, self->before != NULL);
    gtk_widget_set_sensitive(self->down, self->after != NULL);
    gtk_widget_set_visible(self->remove, choice->figure != NULL);
    gtk_switch_set_active(self->shown, !self->dropped);
    gtk_widget_set_sensitive(GTK_WIDGET(self->shown),
                             self->dropped ? choice->dropped : deck->shown->len > 1);
    cw_view_set_class(self, "dropped", self->dropped);
    show_texts(self, choice);
    show_problem(self, choice);
    cw_slide_view_show(self->view, deck, choice);
}

int cw_slide_row_compare(GtkListBoxRow *a, GtkListBoxRow *b, gpointer unused)
{
    return CW_SLIDE_ROW(a)->place - CW_SLIDE_ROW(b)->place;
}

/* NULL if what was typed has no slide left to go to. */
static CwSession *session_to_edit(CwSlideRow *self)
{
    CwSession *session = cw_view_get_session(self);
    return session && self->deck &&
                   cw_session_get_study(session)->audience == self->deck->study->audience
               ? session
               : NULL;
}

static void on_retitled(CwSlideRow *self)
{
    CwSession *session = session_to_edit(self);
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->title)));
    if (!session || g_str_equal(text, self->saved_title))
        return;
    /* An emptied text comes back even if that is no edit. */
    if (!*g_strstrip(text))
        gtk_editable_set_text(GTK_EDITABLE(self->title), self->saved_title);
    cw_session_retitle_slide(session, self->deck, self->id, text);
}

static void on_annotated(CwSlideRow *self)
{
    CwSession *session = session_to_edit(self);
    if (!session)
        return;
    g_autofree char *text = NULL;
    g_object_get(gtk_text_view_get_buffer(self->notes), "text", &text, NULL);
    if (g_str_equal(text, self->saved_notes))
        return;
    if (!*g_strstrip(text))
        gtk_text_buffer_set_text(gtk_text_view_get_buffer(self->notes), self->saved_notes, -1);
    cw_session_annotate_slide(session, self->deck, self->id, text);
}

static void on_settled(CwSlideRow *self, GtkWidget *button)
{
    if (session_to_edit(self))
        cw_session_settle_slide(cw_view_get_session(self), self->deck, self->id,
                                button == self->keep);
}

static void on_removed(CwSlideRow *self)
{
    cw_session_remove_figure_slide(cw_view_get_session(self), self->id);
}

static void on_switched(CwSlideRow *self)
{
    if (gtk_switch_get_active(self->shown) == self->dropped)
        cw_session_drop_slide(cw_view_get_session(self), self->id, !self->dropped);
}

static void on_moved(CwSlideRow *self, GtkWidget *button)
{
    cw_session_move_slide(cw_view_get_session(self), self->id,
                          button == self->up ? self->before : self->after);
}

static GdkContentProvider *on_drag(CwSlideRow *self, double x, double y, GtkDragSource *source)
{
    g_autoptr(GdkPaintable) picture = gtk_widget_paintable_new(GTK_WIDGET(self->view));
    gtk_drag_source_set_icon(source, picture, (int)x, (int)y);
    return gdk_content_provider_new_typed(CW_TYPE_SLIDE_ROW, self);
}

static gboolean on_drop(CwSlideRow *self, const GValue *value)
{
    CwSlideRow *moved = g_value_get_object(value);
    gboolean sibling =
        gtk_widget_get_parent(GTK_WIDGET(moved)) == gtk_widget_get_parent(GTK_WIDGET(self));
    if (sibling)
        cw_session_move_slide(cw_view_get_session(self), moved->id, self->id);
    return sibling;
}

static void cw_slide_row_dispose(GObject *object)
{
    CwSlideRow *self = CW_SLIDE_ROW(object);
    g_clear_pointer(&self->deck, cw_deck_unref);
    g_clear_pointer(&self->saved_title, g_free);
    g_clear_pointer(&self->saved_notes, g_free);
    G_OBJECT_CLASS(cw_slide_row_parent_class)->dispose(object);
}

static void cw_slide_row_class_init(CwSlideRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_slide_row_dispose;
    g_type_ensure(CW_TYPE_SLIDE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("slide-row"));
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, view);
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, topic);
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, title);
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, shown);
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, up);
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, down);
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, remove);
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, notes);
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, alert);
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, problem);
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, answers);
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, keep);
    gtk_widget_class_bind_template_callback(widget_class, on_retitled);
    gtk_widget_class_bind_template_callback(widget_class, on_annotated);
    gtk_widget_class_bind_template_callback(widget_class, on_settled);
    gtk_widget_class_bind_template_callback(widget_class, on_removed);
    gtk_widget_class_bind_template_callback(widget_class, on_switched);
    gtk_widget_class_bind_template_callback(widget_class, on_moved);
    gtk_widget_class_bind_template_callback(widget_class, on_drag);
    gtk_widget_class_bind_template_callback(widget_class, on_drop);
}

static void cw_slide_row_init(CwSlideRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
