/* The actions that take a model out of the workbench, and bring new rows in. */
#include "view/shell/window-private.h"

#include "engine/study/settings/kinds.h"
#include "model/handover/handing.h"
#include "model/session/preferences.h"
#include "view/handover/card-view.h"
#include "view/handover/scoring-view.h"
#include "view/shell/exports.h"

#include "engine/base/i18n.h"

static void enable_actions(CwWindow *self)
{
    const CwStudy *study = cw_session_get_study(self->session);
    const CwDataset *dataset = cw_session_get_dataset(self->session);
    gboolean trains = dataset && cw_study_can_freeze(study, NULL);
    cw_window_enable(self, "hand-over", trains);
    cw_window_enable(self, "export-model", trains || self->model);
    cw_window_enable(self, "apply", trains || self->model);
    cw_window_enable(self, "apply-path", trains || self->model);
    cw_window_enable(self, "apply-unlabelled", trains && dataset->n_unlabelled > 0);
}

static void fit_model(CwWindow *self)
{
    if (self->model)
        cw_model_screen_set_narrow(self->model, cw_breakpoint_is_narrow(self->breakpoint));
}

static void on_model_loaded(gpointer owner, gpointer frozen, const GError *error)
{
    CwWindow *self = owner;
    if (!frozen) {
        self->model_path = NULL;
        cw_window_fail(self, _("The file could not be opened"), error);
        return;
    }
    g_autofree char *name = g_filename_display_basename(self->model_path);
    self->model = cw_model_screen_new(frozen, name);
    gtk_stack_add_named(self->screens, GTK_WIDGET(self->model), "model");
    gtk_stack_set_visible_child_name(self->screens, "model");
    gtk_label_set_text(self->title, name);
    gtk_window_set_title(GTK_WINDOW(self), name);
    cw_view_set_text(self->subtitle, _("Exported model"));
    gtk_widget_set_visible(self->study_title, TRUE);
    fit_model(self);
    enable_actions(self);
    if (g_path_is_absolute(self->model_path))
        cw_preferences_add_recent(self->preferences, self->model_path);
}

void cw_window_open_model(CwWindow *self, const char *path)
{
    self->model_path = g_intern_string(path);
    cw_load_model(self->session, path, on_model_loaded, self);
}

void cw_window_score(CwWindow *self, const char *path)
{
    if (self->model)
        cw_model_screen_score(self->model, path);
    else
        cw_scoring_view_present(self, path);
}

static void on_table_chosen(GtkWidget *self, const char *path, gpointer unused)
{
    if (path)
        cw_window_score(CW_WINDOW(self), path);
}

static void on_apply(GSimpleAction *action, GVariant *unused, gpointer self)
{
    cw_dialog_open_file(self, _("Choose the Table to Score"), cw_table_files, on_table_chosen,
                        NULL);
}

static void on_apply_path(GSimpleAction *action, GVariant *path, gpointer self)
{
    cw_window_score(self, g_variant_get_string(path, NULL));
}

static void on_apply_unlabelled(GSimpleAction *action, GVariant *unused, gpointer self)
{
    cw_window_score(self, NULL);
}

static void on_hand_over(GSimpleAction *action, GVariant *unused, gpointer self)
{
    cw_card_view_present(self);
}

CwSqlOptions cw_window_get_sql_options(CwWindow *self)
{
    g_autoptr(GVariant) dialect = g_action_group_get_action_state(G_ACTION_GROUP(self), "dialect"),
                        table = g_action_group_get_action_state(G_ACTION_GROUP(self), "sql-table");
    return (CwSqlOptions){
        cw_read_choice(g_variant_get_string(dialect, NULL), cw_dialect_choices, NULL),
        g_intern_string(g_variant_get_string(table, NULL))};
}

static void on_dialect(GSimpleAction *action, GVariant *value, gpointer self)
{
    g_autoptr(GError) error = NULL;
    const char *text = g_variant_get_string(value, NULL);
    int choice = *text ? cw_read_choice(text, cw_dialect_choices, &error) : CW_DIALECT_SQLITE;
    if (choice < 0)
        cw_window_toast(self, error->message);
    else
        g_simple_action_set_state(action, g_variant_new_string(cw_dialect_choices[choice].id));
}

static void on_sql_table(GSimpleAction *action, GVariant *value, gpointer self)
{
    g_autoptr(GError) error = NULL;
    const char *text = g_variant_get_string(value, NULL), *name = *text ? text : CW_SQL_TABLE;
    if (cw_sql_check_table(name, &error))
        g_simple_action_set_state(action, g_variant_new_string(name));
    else
        cw_window_toast(self, error->message);
}

static void on_export_model(GSimpleAction *action, GVariant *path, gpointer data)
{
    CwWindow *self = data;
    cw_export_to_path(self, g_variant_get_string(path, NULL),
                      cw_handing_new_export(
                          self->model ? cw_model_screen_get_model(self->model) : NULL,
                          cw_session_get_study(self->session), cw_window_get_sql_options(self)));
}

void cw_window_init_handover(CwWindow *self)
{
    static const GActionEntry entries[] = {
        {"hand-over", on_hand_over},
        {"export-model", on_export_model, "s"},
        {"dialect", NULL, "s", "'sqlite'", on_dialect},
        {"sql-table", NULL, "s", "'" CW_SQL_TABLE "'", on_sql_table},
        {"apply", on_apply},
        {"apply-path", on_apply_path, "s"},
        {"apply-unlabelled", on_apply_unlabelled},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    enable_actions(self);
    g_signal_connect_swapped(self->session, "changed", G_CALLBACK(enable_actions), self);
    g_signal_connect_swapped(self->breakpoint, "notify::narrow", G_CALLBACK(fit_model), self);
}
