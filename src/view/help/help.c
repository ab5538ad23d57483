#include "view/help/help.h"

#include "report/help/guide.h"
#include "report/help/terms.h"
#include "view/widgets/pane.h"

#include "engine/base/i18n.h"

#define ENTRY_KEY "cw-entry"

struct _CwHelp {
    CwPane parent;
    GtkStack *pages;
    GtkSearchEntry *search;
    GtkListBox *steps, *terms;
    GPtrArray *buttons;
    GArray *glossary;
};

G_DEFINE_FINAL_TYPE(CwHelp, cw_help, CW_TYPE_PANE)

static void add_row(GtkListBox *list, GtkBuilder *builder, const char *title, const char *text)
{
    cw_view_set_text(GTK_LABEL(gtk_builder_get_object(builder, "title")), title);
    cw_view_set_text(GTK_LABEL(gtk_builder_get_object(builder, "text")), text);
    cw_view_set_name(gtk_builder_get_object(builder, "row"), title);
    gtk_list_box_append(list, GTK_WIDGET(gtk_builder_get_object(builder, "row")));
}

static void add_step(CwHelp *self, const CwGuideStep *step, guint number)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CW_TEMPLATE("help-row"));
    cw_view_set_text(GTK_LABEL(gtk_builder_get_object(builder, "number")),
                     cw_format_count(number).text);
    add_row(self->steps, builder, _(step->title), _(step->text));
    if (!step->action)
        return;
    GObject *button = gtk_builder_get_object(builder, "go");
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), step->action);
    g_ptr_array_add(self->buttons, button);
}

static void add_term(CwHelp *self, CwTerm *entry)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CW_TEMPLATE("help-row"));
    cw_view_set_text(GTK_LABEL(gtk_builder_get_object(builder, "synonyms")), entry->synonyms);
    g_object_set_data(gtk_builder_get_object(builder, "row"), ENTRY_KEY, entry);
    add_row(self->terms, builder, entry->name, entry->meaning);
}

static int rate_row(GtkListBoxRow *row, gpointer self)
{
    return cw_glossary_match(g_object_get_data(G_OBJECT(row), ENTRY_KEY),
                             gtk_editable_get_text(GTK_EDITABLE(CW_HELP(self)->search)));
}

static int compare_rows(GtkListBoxRow *first, GtkListBoxRow *second, gpointer self)
{
    const CwTerm *a = g_object_get_data(G_OBJECT(first), ENTRY_KEY),
                 *b = g_object_get_data(G_OBJECT(second), ENTRY_KEY);
    int better = rate_row(second, self) - rate_row(first, self);
    return better ? better : (a > b) - (a < b);
}

static void on_search(CwHelp *self)
{
    gtk_list_box_invalidate_filter(self->terms);
    gtk_list_box_invalidate_sort(self->terms);
    if (*gtk_editable_get_text(GTK_EDITABLE(self->search)))
        gtk_stack_set_visible_child_name(self->pages, "glossary");
}

static void on_stop_search(CwHelp *self)
{
    if (*gtk_editable_get_text(GTK_EDITABLE(self->search)))
        gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    else
        gtk_widget_activate_action(GTK_WIDGET(self), "window.close", NULL);
}

/* A pane is refreshed only while a study is open, and before that there is no page to go to. */
static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    const GPtrArray *buttons = CW_HELP(pane)->buttons;
    for (guint i = 0; i < buttons->len; i++)
        gtk_widget_set_visible(buttons->pdata[i], TRUE);
}

static void cw_help_finalize(GObject *object)
{
    g_array_unref(CW_HELP(object)->glossary);
    g_ptr_array_unref(CW_HELP(object)->buttons);
    G_OBJECT_CLASS(cw_help_parent_class)->finalize(object);
}

static void cw_help_class_init(CwHelpClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = cw_help_finalize;
    CW_PANE_CLASS(klass)->refresh = refresh;
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("help"));
    gtk_widget_class_bind_template_child(widget_class, CwHelp, pages);
    gtk_widget_class_bind_template_child(widget_class, CwHelp, search);
    gtk_widget_class_bind_template_child(widget_class, CwHelp, steps);
    gtk_widget_class_bind_template_child(widget_class, CwHelp, terms);
    gtk_widget_class_bind_template_callback(widget_class, on_search);
    gtk_widget_class_bind_template_callback(widget_class, on_stop_search);
}

static void cw_help_init(CwHelp *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->buttons = g_ptr_array_new();
    self->glossary = cw_glossary_new();
    for (const CwGuideStep *step = cw_guide(); step->title; step++)
        add_step(self, step, step - cw_guide() + 1);
    for (guint i = 0; i < self->glossary->len; i++)
        add_term(self, &g_array_index(self->glossary, CwTerm, i));
    gtk_list_box_set_filter_func(self->terms, rate_row, self, NULL);
    gtk_list_box_set_sort_func(self->terms, compare_rows, self, NULL);
}

GtkWindow *cw_help_new_panel(CwWindow *window)
{
    CwHelp *self = g_object_new(CW_TYPE_HELP, NULL);
    GtkWindow *panel = cw_window_new_panel(window, _("Help"), GTK_WIDGET(self), 640, 680);
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
    return panel;
}
