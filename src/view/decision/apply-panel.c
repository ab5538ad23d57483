#include "view/decision/apply-panel.h"

#include "model/lists/labelling.h"
#include "report/words/prediction-words.h"
#include "view/shell/exports.h"
#include "view/shell/window.h"
#include "view/widgets/rows-view.h"
#include "view/widgets/warning-list.h"

#include "engine/base/i18n.h"

struct _CwApplyPanel {
    CwPane parent;
    GtkLabel *headline, *detail;
    CwWarningList *warnings;
    GtkWidget *notice, *save, *save_actions;
    CwRowsView *rows;
    CwSlot *slot;
    char *path;
    CwRowList *shown;
};

G_DEFINE_FINAL_TYPE(CwApplyPanel, cw_apply_panel, CW_TYPE_PANE)

void cw_apply_panel_present(gpointer widget, const char *path)
{
    CwApplyPanel *self = g_object_new(CW_TYPE_APPLY_PANEL, NULL);
    self->path = g_strdup(path);
    cw_window_present_panel(widget, _("Label New Rows"), GTK_WIDGET(self), 900, 600);
}

static const CwPrediction *prediction_of(CwRowList *rows)
{
    return rows ? cw_row_list_get_prediction(rows) : NULL;
}

static void show_rows(CwApplyPanel *self, CwRowList *rows)
{
    if (g_set_object(&self->shown, rows))
        cw_rows_view_set_rows(self->rows, rows);
}

static void show_warnings(CwApplyPanel *self, const GError *error)
{
    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    if (cw_error_warning(error))
        cw_warnings_add(warnings, cw_error_warning(error));
    else if (self->shown)
        cw_warnings_extend(warnings, prediction_of(self->shown)->warnings);
    cw_warning_list_show(self->warnings, warnings);
    gtk_widget_set_visible(self->notice, warnings->len > 0);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwApplyPanel *self = CW_APPLY_PANEL(pane);
    cw_labelling_follow(self->slot, session, self->path);
    const GError *error = cw_session_get_error(session);
    if (!error)
        error = cw_slot_get_error(self->slot);
    const CwPrediction *current = prediction_of(cw_slot_get_current(self->slot));
    g_autofree char *headline =
        current ? cw_prediction_headline(current)
                : g_strdup(error ? _("The rows could not be labelled.") : _("Labelling the rows…"));
    g_autofree char *detail = current ? cw_prediction_detail(current) : NULL;
    cw_view_set_text(self->headline, headline);
    cw_view_set_text(self->detail, error && !cw_error_warning(error) ? error->message : detail);
    gtk_widget_set_sensitive(self->save, current != NULL);
    gtk_widget_set_visible(self->save_actions, current && cw_policy_is_binary(&current->policy));
    cw_view_set_class(self->rows, "stale", !current);
    show_rows(self, error ? NULL : cw_slot_get_result(self->slot));
    show_warnings(self, error);
}

static void on_labelled(CwApplyPanel *self)
{
    cw_pane_refresh(self, CW_CHANGED_STATE);
}

static void bind(CwPane *pane, CwSession *session)
{
    CwApplyPanel *self = CW_APPLY_PANEL(pane);
    self->slot = cw_activity_new_slot(cw_session_get_activity(session), &cw_labelling_kind);
    g_signal_connect_swapped(self->slot, "finished", G_CALLBACK(on_labelled), self);
}

static void on_save(CwApplyPanel *self)
{
    cw_export_to_file(self, _("Save the Labelled Rows"), "labelled.csv", cw_exported_tables,
                      cw_labelling_new_export(prediction_of(self->shown), FALSE));
}

static void on_save_actions(CwApplyPanel *self)
{
    cw_export_to_file(self, _("Export the Action List"), "actions.csv", cw_exported_tables,
                      cw_labelling_new_export(prediction_of(self->shown), TRUE));
}

static void cw_apply_panel_dispose(GObject *object)
{
    CwApplyPanel *self = CW_APPLY_PANEL(object);
    g_clear_object(&self->slot);
    g_clear_pointer(&self->path, g_free);
    g_clear_object(&self->shown);
    G_OBJECT_CLASS(cw_apply_panel_parent_class)->dispose(object);
}

static void cw_apply_panel_class_init(CwApplyPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_apply_panel_dispose;
    CW_PANE_CLASS(klass)->bind = bind;
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_ROWS_VIEW);
    g_type_ensure(CW_TYPE_WARNING_LIST);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("apply-panel"));
    gtk_widget_class_bind_template_child(widget_class, CwApplyPanel, headline);
    gtk_widget_class_bind_template_child(widget_class, CwApplyPanel, detail);
    gtk_widget_class_bind_template_child(widget_class, CwApplyPanel, warnings);
    gtk_widget_class_bind_template_child(widget_class, CwApplyPanel, notice);
    gtk_widget_class_bind_template_child(widget_class, CwApplyPanel, save);
    gtk_widget_class_bind_template_child(widget_class, CwApplyPanel, rows);
    gtk_widget_class_bind_template_child(widget_class, CwApplyPanel, save_actions);
    gtk_widget_class_bind_template_callback(widget_class, on_save);
    gtk_widget_class_bind_template_callback(widget_class, on_save_actions);
}

static void cw_apply_panel_init(CwApplyPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
