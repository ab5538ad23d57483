/* The actions that take a model out of the workbench, and bring new rows in. */
#include "view/shell/window-private.h"

#include "view/decision/apply-panel.h"
#include "view/shell/exports.h"

#include "engine/base/i18n.h"

static void on_table_chosen(GtkWidget *window, const char *path, gpointer unused)
{
    if (path)
        cw_apply_panel_present(window, path);
}

static void on_apply(GSimpleAction *action, GVariant *unused, gpointer self)
{
    cw_dialog_open_file(self, _("Choose the Table to Label"), cw_table_files, on_table_chosen,
                        NULL);
}

static void on_apply_unlabelled(GSimpleAction *action, GVariant *unused, gpointer self)
{
    cw_apply_panel_present(self, NULL);
}

static void enable_actions(CwWindow *self)
{
    const CwDataset *dataset = cw_session_get_dataset(self->session);
    cw_window_enable(self, "apply", dataset != NULL);
    cw_window_enable(self, "apply-unlabelled", dataset && dataset->n_unlabelled > 0);
}

void cw_window_init_handover(CwWindow *self)
{
    static const GActionEntry entries[] = {{"apply", on_apply}, {"apply-unlabelled", on_apply_unlabelled}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    enable_actions(self);
    g_signal_connect_swapped(self->session, "changed", G_CALLBACK(enable_actions), self);
}
