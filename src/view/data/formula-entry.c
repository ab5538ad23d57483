#include "view/data/formula-entry.h"

#include "model/edits/formula-edits.h"

struct _CwFormulaEntry {
    AdwBin parent;
    GtkEditable *entry;
    GtkBox *completions;
    CwPlace word;
};

G_DEFINE_FINAL_TYPE(CwFormulaEntry, cw_formula_entry, ADW_TYPE_BIN)

static guint changed_signal, activated_signal;

GtkEntry *cw_formula_entry_get_entry(CwFormulaEntry *self)
{
    return GTK_ENTRY(self->entry);
}

void cw_formula_entry_mark(CwFormulaEntry *self, CwPlace fault)
{
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    PangoAttribute *marks[] = {pango_attr_underline_new(PANGO_UNDERLINE_ERROR),
                               pango_attr_underline_color_new(0xe000, 0x1b00, 0x2400),
                               pango_attr_weight_new(PANGO_WEIGHT_BOLD)};
    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++) {
        marks[i]->start_index = fault.start;
        marks[i]->end_index = fault.end;
        pango_attr_list_insert(attributes, marks[i]);
    }
    gtk_entry_set_attributes(GTK_ENTRY(self->entry), attributes);
}

static void on_completed(CwFormulaEntry *self, GtkWidget *button)
{
    const char *text = gtk_editable_get_text(self->entry);
    int start = (int)g_utf8_strlen(text, (gssize)self->word.start),
        end = (int)g_utf8_strlen(text, (gssize)self->word.end);
    g_autofree char *name =
        g_strdup(gtk_label_get_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button)))));
    gtk_editable_delete_text(self->entry, start, end);
    gtk_editable_insert_text(self->entry, name, -1, &start);
    gtk_entry_grab_focus_without_selecting(GTK_ENTRY(self->entry));
    gtk_editable_set_position(self->entry, start);
}

static void offer_completions(CwFormulaEntry *self)
{
    CwSession *session = cw_view_get_session(self);
    const char *text = gtk_editable_get_text(self->entry);
    gsize cursor = g_utf8_offset_to_pointer(
                       text, MIN(gtk_editable_get_position(self->entry), g_utf8_strlen(text, -1))) -
                   text;
    g_autoptr(GPtrArray) names = cw_formula_complete(
        session ? cw_session_get_dataset(session) : NULL, text, cursor, &self->word);
    cw_view_clear(self->completions);
    for (guint i = 0; i < names->len; i++) {
        GtkWidget *button =
            g_object_new(GTK_TYPE_BUTTON, "child", cw_view_new_label(names->pdata[i], 0.5, NULL),
                         "focusable", FALSE, NULL);
        cw_view_set_class(button, "small", TRUE);
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_completed), self);
        gtk_box_append(self->completions, button);
    }
}

static void on_changed(CwFormulaEntry *self)
{
    cw_formula_entry_mark(self, (CwPlace){0});
    offer_completions(self);
    g_signal_emit(self, changed_signal, 0);
}

static void on_activate(CwFormulaEntry *self)
{
    g_signal_emit(self, activated_signal, 0);
}

/* Tab goes on to the next control once the word is whole. */
static gboolean on_key(CwFormulaEntry *self, guint key)
{
    GtkWidget *first = gtk_widget_get_first_child(GTK_WIDGET(self->completions));
    g_autofree char *typed = g_strndup(gtk_editable_get_text(self->entry) + self->word.start,
                                       self->word.end - self->word.start);
    if (key != GDK_KEY_Tab || !first || !*typed ||
        g_str_equal(typed, gtk_label_get_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(first))))))
        return FALSE;
    on_completed(self, first);
    return TRUE;
}

static void cw_formula_entry_class_init(CwFormulaEntryClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    changed_signal = cw_view_new_signal(klass, "changed", G_TYPE_NONE);
    activated_signal = cw_view_new_signal(klass, "activated", G_TYPE_NONE);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("formula-entry"));
    gtk_widget_class_bind_template_child(widget_class, CwFormulaEntry, entry);
    gtk_widget_class_bind_template_child(widget_class, CwFormulaEntry, completions);
    gtk_widget_class_bind_template_callback(widget_class, offer_completions);
    gtk_widget_class_bind_template_callback(widget_class, on_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_activate);
    gtk_widget_class_bind_template_callback(widget_class, on_key);
}

static void cw_formula_entry_init(CwFormulaEntry *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
