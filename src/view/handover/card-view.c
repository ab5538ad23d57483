#include "view/handover/card-view.h"

#include "model/handover/handing.h"
#include "model/handover/scoring.h"
#include "view/handover/card-sections.h"
#include "view/shell/exports.h"
#include "view/shell/window.h"

#include "engine/base/i18n.h"

struct _CwCardView {
    CwPane parent;
    GtkBox *sections;
    GtkLabel *status, *no_query;
    GtkWidget *buttons, *save_model, *query_form;
    GtkPopover *query;
    GtkEditable *table;
    CwSlot *slot;
    CwFrozen *shown;
    char *name; /* of the model's file; NULL: it follows the study */
};

G_DEFINE_FINAL_TYPE(CwCardView, cw_card_view, CW_TYPE_PANE)

static const CwWarning holds_rows = {CW_WARN_HOLDS_ROWS};

void cw_card_view_present(gpointer widget)
{
    cw_window_present_panel(widget, _("Hand Over the Model"), g_object_new(CW_TYPE_CARD_VIEW, NULL),
                            640, 700);
}

static void show_card(CwCardView *self, const CwFrozen *frozen)
{
    if (frozen == self->shown)
        return;
    cw_frozen_unref(self->shown);
    self->shown = cw_frozen_ref(frozen);
    cw_view_clear(self->sections);
    if (!frozen)
        return;
    g_autoptr(CwCard) card = cw_card_new(frozen);
    cw_view_add_card(self->sections, card);
    g_autoptr(GError) error = NULL;
    gtk_widget_set_visible(self->query_form,
                           cw_model_suits_sql(&frozen->policy.choices->scenario.model, &error));
    cw_view_set_text(self->no_query, error ? error->message : NULL);
}

void cw_card_view_show_file(CwCardView *self, const CwFrozen *frozen, const char *name)
{
    g_free(self->name);
    self->name = g_strdup(name);
    gtk_widget_set_visible(self->save_model, FALSE);
    show_card(self, frozen);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwCardView *self = CW_CARD_VIEW(pane);
    cw_freezing_follow(self->slot, session);
    const GError *error = cw_session_get_error(session);
    error = error ? error : cw_slot_get_error(self->slot);
    gboolean current = !error && cw_slot_get_current(self->slot);
    show_card(self, error ? NULL : cw_slot_get_result(self->slot));
    const char *waiting = self->shown ? NULL : _("Training on all the rows…");
    cw_view_set_text(self->status, error ? error->message : waiting);
    cw_view_set_class(self->sections, "stale", !current);
    gtk_widget_set_sensitive(self->buttons, current);
}

static void on_frozen(CwCardView *self)
{
    cw_pane_refresh(self, CW_CHANGED_STATE);
}

static void bind(CwPane *pane, CwSession *session)
{
    CwCardView *self = CW_CARD_VIEW(pane);
    self->slot = cw_activity_new_slot(cw_session_get_activity(session), &cw_freezing_kind);
    g_signal_connect_swapped(self->slot, "finished", G_CALLBACK(on_frozen), self);
}

static void export(CwCardView *self, const CwFrozen *frozen, const char *title, const char *ending,
                   const CwFileKind *kinds)
{
    g_autofree char *name = cw_export_name_after(
        self->name ? self->name : frozen->policy.choices->source->name, ending);
    cw_export_to_name(
        self, title, name, kinds,
        cw_handing_new_export(frozen, NULL, cw_window_get_sql_options(cw_window_of(self))));
}

static void export_model(CwCardView *self, const CwFrozen *frozen)
{
    static const CwFileKind kinds[] = {{N_("Counterweight model"), "cwmodel"}, {NULL}};
    export(self, frozen, _("Save the Model"), ".cwmodel", kinds);
}

static void on_rows_answered(GtkWidget *widget, CwAnswer answer)
{
    CwCardView *self = CW_CARD_VIEW(widget);
    if (answer != CW_ANSWER_ACCEPT || !self->shown)
        return;
    g_autoptr(CwFrozen) agreed =
        cw_frozen_apply_remedy(self->shown, &holds_rows, cw_warning_remedy(&holds_rows, 0));
    export_model(self, agreed ? agreed : self->shown);
}

static void on_save_model(CwCardView *self)
{
    g_autoptr(GError) error = NULL;
    if (!cw_frozen_check_privacy(self->shown, &error))
        cw_dialog_error(self, _("The file was not saved"), error);
    else if (cw_study_can_hand_over(self->shown->policy.choices, CW_HAND_MODEL, &error))
        export_model(self, self->shown);
    else
        cw_dialog_ask(self,
                      (CwQuestion){_("Export the training rows too?"), error->message, _("_Cancel"),
                                   _("Export Anyway"), .discards_by_default = TRUE},
                      on_rows_answered);
}

static void on_query_shown(CwCardView *self)
{
    gtk_editable_set_text(self->table, cw_window_get_sql_options(cw_window_of(self)).table);
}

static void on_save_query(CwCardView *self)
{
    static const CwFileKind kinds[] = {{N_("SQL query"), "sql"}, {NULL}};
    g_autofree char *table = g_strstrip(g_strdup(gtk_editable_get_text(self->table)));
    g_autoptr(GError) error = NULL;
    gtk_popover_popdown(self->query);
    if (!cw_sql_check_table(table, &error) || !cw_frozen_check_privacy(self->shown, &error)) {
        cw_dialog_error(self, _("The file was not saved"), error);
        return;
    }
    gtk_widget_activate_action(GTK_WIDGET(self), "win.sql-table", "s", table);
    export(self, self->shown, _("Save the Query"), ".sql", kinds);
}

static void on_save_card(CwCardView *self)
{
    static const CwFileKind kinds[] = {{N_("PDF document"), "pdf"}, {NULL}};
    export(self, self->shown, _("Save the Model Card"), "card.pdf", kinds);
}

static void cw_card_view_dispose(GObject *object)
{
    CwCardView *self = CW_CARD_VIEW(object);
    g_clear_object(&self->slot);
    g_clear_pointer(&self->shown, cw_frozen_unref);
    g_clear_pointer(&self->name, g_free);
    G_OBJECT_CLASS(cw_card_view_parent_class)->dispose(object);
}

static void cw_card_view_class_init(CwCardViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_card_view_dispose;
    CW_PANE_CLASS(klass)->bind = bind;
    CW_PANE_CLASS(klass)->refresh = refresh;
    gtk_widget_class_set_css_name(widget_class, "modelcard");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("card-view"));
    gtk_widget_class_bind_template_child(widget_class, CwCardView, sections);
    gtk_widget_class_bind_template_child(widget_class, CwCardView, status);
    gtk_widget_class_bind_template_child(widget_class, CwCardView, no_query);
    gtk_widget_class_bind_template_child(widget_class, CwCardView, buttons);
    gtk_widget_class_bind_template_child(widget_class, CwCardView, save_model);
    gtk_widget_class_bind_template_child(widget_class, CwCardView, query_form);
    gtk_widget_class_bind_template_child(widget_class, CwCardView, query);
    gtk_widget_class_bind_template_child(widget_class, CwCardView, table);
    gtk_widget_class_bind_template_callback(widget_class, on_save_model);
    gtk_widget_class_bind_template_callback(widget_class, on_query_shown);
    gtk_widget_class_bind_template_callback(widget_class, on_save_query);
    gtk_widget_class_bind_template_callback(widget_class, on_save_card);
}

static void cw_card_view_init(CwCardView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
