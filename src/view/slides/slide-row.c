#include "view/slides/slide-row.h"

#include "model/edits/slideshow.h"
#include "view/slides/slide-view.h"

struct _CwSlideRow {
    GtkListBoxRow parent;
    CwSlideView *view;
    GtkLabel *topic;
    GtkEntry *title;
    GtkSwitch *shown;
    GtkWidget *up, *down;
    const char *id;             /* interned, like the two below */
    const char *before, *after; /* its neighbours, or NULL */
    const char *saved_title;
    int place;
    gboolean dropped;
};

G_DEFINE_FINAL_TYPE(CwSlideRow, cw_slide_row, GTK_TYPE_LIST_BOX_ROW)

CwSlideRow *cw_slide_row_new(const char *id)
{
    CwSlideRow *self = g_object_new(CW_TYPE_SLIDE_ROW, NULL);
    self->id = g_intern_string(id);
    gtk_label_set_text(self->topic, cw_slide_topic(id));
    cw_view_set_name(self, cw_slide_topic(id));
    return self;
}

static void show_title(CwSlideRow *self, const CwDeck *deck, const CwSlideChoice *choice)
{
    g_autofree char *headline = cw_deck_headline(deck, self->id);
    gtk_entry_set_placeholder_text(self->title, headline);
    const char *title = g_str_equal(self->id, CW_COVER_ID) ? deck->study->title : choice->title;
    /* What is being typed stays, unless the study's title is news. */
    if (title != self->saved_title)
        gtk_editable_set_text(GTK_EDITABLE(self->title), title ? title : "");
    self->saved_title = title;
}

void cw_slide_row_show(CwSlideRow *self, const CwDeck *deck)
{
    const GArray *outline = deck->outline;
    self->place = cw_slide_choices_find(outline, self->id);
    gtk_widget_set_visible(GTK_WIDGET(self), self->place >= 0);
    if (self->place < 0)
        return;
    guint place = self->place;
    const CwSlideChoice *choice = cw_slide_choice_at(outline, place);
    self->before = place > 0 ? cw_slide_choice_at(outline, place - 1)->id : NULL;
    self->after = place + 1 < outline->len ? cw_slide_choice_at(outline, place + 1)->id : NULL;
    self->dropped = cw_slide_choices_find(deck->shown, self->id) < 0;
    gtk_widget_set_sensitive(self->up, self->before != NULL);
    gtk_widget_set_sensitive(self->down, self->after != NULL);
    gtk_switch_set_active(self->shown, !self->dropped);
    gtk_widget_set_sensitive(GTK_WIDGET(self->shown), self->dropped || deck->shown->len > 1);
    cw_view_set_class(self, "dropped", self->dropped);
    show_title(self, deck, choice);
    cw_slide_view_show(self->view, deck, choice);
}

int cw_slide_row_compare(GtkListBoxRow *a, GtkListBoxRow *b, gpointer unused)
{
    return CW_SLIDE_ROW(a)->place - CW_SLIDE_ROW(b)->place;
}

static void on_retitled(CwSlideRow *self)
{
    const char *text = gtk_editable_get_text(GTK_EDITABLE(self->title));
    CwSession *session = cw_view_get_session(self);
    if (session && !g_str_equal(text, self->saved_title ? self->saved_title : ""))
        cw_session_retitle_slide(session, self->id, text);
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

static void cw_slide_row_class_init(CwSlideRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    g_type_ensure(CW_TYPE_SLIDE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("slide-row"));
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, view);
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, topic);
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, title);
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, shown);
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, up);
    gtk_widget_class_bind_template_child(widget_class, CwSlideRow, down);
    gtk_widget_class_bind_template_callback(widget_class, on_retitled);
    gtk_widget_class_bind_template_callback(widget_class, on_switched);
    gtk_widget_class_bind_template_callback(widget_class, on_moved);
    gtk_widget_class_bind_template_callback(widget_class, on_drag);
    gtk_widget_class_bind_template_callback(widget_class, on_drop);
}

static void cw_slide_row_init(CwSlideRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
