#include "view/data/formula-panel.h"

#include "model/edits/formula-edits.h"
#include "view/data/formula-entry.h"
#include "view/shell/window.h"

#include "engine/base/i18n.h"

#define FORMULA_KEY "cw-formula"

struct _CwFormulaPanel {
    CwPane parent;
    GtkListBox *list;
    GtkToggleButton *as_column, *as_filter;
    GtkEditable *name;
    CwFormulaEntry *formula;
    GtkLabel *message;
    GtkGrid *preview;
    GtkButton *apply;
    CwSlot *slot;
    CwDraftFormula old; /* the one that is being changed; no text for a new one */
};

G_DEFINE_FINAL_TYPE(CwFormulaPanel, cw_formula_panel, CW_TYPE_PANE)

static GtkEditable *entry_of(const CwFormulaPanel *self)
{
    return GTK_EDITABLE(cw_formula_entry_get_entry(self->formula));
}

static CwDraftFormula read_draft(const CwFormulaPanel *self)
{
    g_autofree char *name =
        g_strstrip(g_strdelimit(g_strdup(gtk_editable_get_text(self->name)), "=\"", ' '));
    g_autofree char *text =
        g_strstrip(g_strdelimit(g_strdup(gtk_editable_get_text(entry_of(self))), "\r\n", ' '));
    const char *column =
        *name ? g_intern_string(name)
              : g_intern_string(gtk_entry_get_placeholder_text(GTK_ENTRY(self->name)));
    return (CwDraftFormula){gtk_toggle_button_get_active(self->as_filter) ? NULL : column,
                            *text ? g_intern_string(text) : NULL};
}

static void show_preview(CwFormulaPanel *self)
{
    const CwFormulaPreview *preview = cw_slot_get_current(self->slot);
    gtk_widget_set_sensitive(GTK_WIDGET(self->apply), preview && preview->is_sound);
    if (!preview && cw_slot_is_busy(self->slot))
        return;
    const char *hint = _(
        "Put text in 'single quotes', and a column whose name has spaces in \"double quotes\". Tab completes a name.");
    gtk_label_set_text(self->message, preview ? preview->message : hint);
    cw_view_set_class(self->message, "error", preview && !preview->is_sound);
    cw_view_clear(self->preview);
    gsize indent = strspn(gtk_editable_get_text(entry_of(self)), " ");
    if (preview)
        cw_formula_entry_mark(
            self->formula, (CwPlace){preview->fault.start + indent, preview->fault.end + indent});
    for (guint i = 0; preview && i < preview->cells->len; i++) {
        gboolean is_result = i % preview->width + 1 == preview->width;
        GtkWidget *cell = cw_view_new_label(
            preview->cells->pdata[i], 1,
            i < preview->width ? "caption-heading"
                               : (is_result ? "heading numeric" : "muted numeric"));
        gtk_grid_attach(self->preview, cell, (int)(i % preview->width), (int)(i / preview->width),
                        1, 1);
    }
}

static void on_typed(CwFormulaPanel *self)
{
    if (!self->slot)
        return;
    CwDraftFormula draft = read_draft(self);
    gtk_widget_set_visible(GTK_WIDGET(self->name), draft.name != NULL);
    gtk_entry_set_placeholder_text(GTK_ENTRY(entry_of(self)),
                                   draft.name ? "amount / income"
                                              : "channel = 'card' and amount > 0");
    if (draft.text)
        cw_formula_preview_request(self->slot, cw_view_get_session(self), self->old, draft);
    else
        cw_slot_reset(self->slot);
    show_preview(self);
}

static void start_editing(CwFormulaPanel *self, CwDraftFormula formula)
{
    self->old = formula;
    gtk_toggle_button_set_active(formula.text && !formula.name ? self->as_filter : self->as_column,
                                 TRUE);
    gtk_editable_set_text(self->name, formula.name ? formula.name : "");
    gtk_editable_set_text(entry_of(self), formula.text ? formula.text : "");
    gtk_button_set_label(self->apply, formula.text ? _("Change") : _("Add"));
}

static void on_apply(CwFormulaPanel *self)
{
    CwDraftFormula old = self->old, draft = read_draft(self);
    if (!gtk_widget_get_sensitive(GTK_WIDGET(self->apply)))
        return;
    start_editing(self, (CwDraftFormula){0});
    cw_session_replace_formula(cw_view_get_session(self), old, draft);
}

static void on_row_activated(CwFormulaPanel *self, GObject *row)
{
    start_editing(self, *(const CwDraftFormula *)g_object_get_data(row, FORMULA_KEY));
    gtk_widget_grab_focus(GTK_WIDGET(entry_of(self)));
}

static void on_removed(CwFormulaPanel *self, GtkWidget *button)
{
    CwDraftFormula formula = *(const CwDraftFormula *)g_object_get_data(
        G_OBJECT(gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW)), FORMULA_KEY);
    if (formula.text == self->old.text)
        start_editing(self, (CwDraftFormula){0});
    cw_session_replace_formula(cw_view_get_session(self), formula, (CwDraftFormula){0});
}

static void add_row(CwFormulaPanel *self, const CwDraftFormula *formula)
{
    GtkBox *line = g_object_new(GTK_TYPE_BOX, "spacing", 10, "margin-start", 10, NULL);
    GtkWidget *text = cw_view_new_label(formula->text, 0, NULL),
              *remove = gtk_button_new_from_icon_name("edit-delete-symbolic");
    gtk_widget_set_hexpand(text, TRUE);
    cw_view_set_name(remove, _("Remove"));
    gtk_widget_set_tooltip_text(remove, _("Remove"));
    cw_view_set_class(remove, "flat", TRUE);
    g_signal_connect_swapped(remove, "clicked", G_CALLBACK(on_removed), self);
    gtk_box_append(line, cw_view_new_label(formula->name ? formula->name : _("Filter"), 0,
                                           formula->name ? "heading" : "muted"));
    gtk_box_append(line, text);
    gtk_box_append(line, remove);
    GObject *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, NULL);
    g_object_set_data_full(row, FORMULA_KEY, g_memdup2(formula, sizeof *formula), g_free);
    gtk_list_box_append(self->list, GTK_WIDGET(row));
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwFormulaPanel *self = CW_FORMULA_PANEL(pane);
    if (!(changes & CW_CHANGED_STUDY))
        return;
    g_autoptr(GArray) formulas = cw_study_list_formulas(cw_session_get_study(session));
    cw_view_clear(self->list);
    for (guint i = 0; i < formulas->len; i++)
        add_row(self, &g_array_index(formulas, CwDraftFormula, i));
    gtk_widget_set_visible(GTK_WIDGET(self->list), formulas->len > 0);
    g_autofree char *name = g_strdup_printf("formula_%u", formulas->len + 1);
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->name), name);
    on_typed(self);
}

static void bind(CwPane *pane, CwSession *session)
{
    CwFormulaPanel *self = CW_FORMULA_PANEL(pane);
    self->slot = cw_activity_new_slot(cw_session_get_activity(session), &cw_formula_preview_kind);
    g_signal_connect_object(self->slot, "finished", G_CALLBACK(show_preview), self,
                            G_CONNECT_SWAPPED);
}

static void cw_formula_panel_dispose(GObject *object)
{
    g_clear_object(&CW_FORMULA_PANEL(object)->slot);
    G_OBJECT_CLASS(cw_formula_panel_parent_class)->dispose(object);
}

static void cw_formula_panel_class_init(CwFormulaPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_formula_panel_dispose;
    CW_PANE_CLASS(klass)->bind = bind;
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_FORMULA_ENTRY);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("formula-panel"));
    gtk_widget_class_bind_template_child(widget_class, CwFormulaPanel, list);
    gtk_widget_class_bind_template_child(widget_class, CwFormulaPanel, as_column);
    gtk_widget_class_bind_template_child(widget_class, CwFormulaPanel, as_filter);
    gtk_widget_class_bind_template_child(widget_class, CwFormulaPanel, name);
    gtk_widget_class_bind_template_child(widget_class, CwFormulaPanel, formula);
    gtk_widget_class_bind_template_child(widget_class, CwFormulaPanel, message);
    gtk_widget_class_bind_template_child(widget_class, CwFormulaPanel, preview);
    gtk_widget_class_bind_template_child(widget_class, CwFormulaPanel, apply);
    gtk_widget_class_bind_template_callback(widget_class, on_typed);
    gtk_widget_class_bind_template_callback(widget_class, on_apply);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void cw_formula_panel_init(CwFormulaPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

void cw_formula_panel_present(gpointer widget)
{
    CwFormulaPanel *self = g_object_new(CW_TYPE_FORMULA_PANEL, NULL);
    cw_window_present_panel(widget, _("Formulas"), GTK_WIDGET(self), 720, 500);
    gtk_widget_grab_focus(GTK_WIDGET(entry_of(self)));
}
