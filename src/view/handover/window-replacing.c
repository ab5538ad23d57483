/* Replace Table, and the question that it asks if not every choice fits. */
#include "view/shell/window-private.h"

#include "engine/base/warnings.h"
#include "model/handover/replacing.h"
#include "view/shell/dialogs.h"

#include "engine/base/i18n.h"

#define PROPOSAL_KEY "cw-proposal"

static void on_proposed(gpointer owner, gpointer result, const GError *error);

static void accept(CwWindow *self, const CwProposal *proposal)
{
    if (!cw_proposal_accept(proposal, self->session, self->document)) {
        cw_propose_table(self->session, proposal->path, on_proposed, self);
        return;
    }
    g_autofree char *message =
        g_strdup_printf(_("The study now uses “%s”."), proposal->replacement->study->source->name);
    cw_window_toast(self, message);
}

static void on_answered(GtkWidget *self, CwAnswer answer)
{
    g_autoptr(CwProposal) proposal = g_object_steal_data(G_OBJECT(self), PROPOSAL_KEY);
    if (proposal && answer == CW_ANSWER_ACCEPT)
        accept(CW_WINDOW(self), proposal);
}

static void on_proposed(gpointer owner, gpointer result, const GError *error)
{
    const CwProposal *proposal = result;
    if (!proposal) {
        cw_window_fail(owner, _("The table was not replaced"), error);
        return;
    }
    g_autofree char *misfits = cw_warnings_text(proposal->replacement->warnings);
    if (!*misfits) {
        accept(owner, proposal);
        return;
    }
    g_object_set_data_full(owner, PROPOSAL_KEY, cw_proposal_ref(proposal),
                           (GDestroyNotify)cw_proposal_unref);
    cw_dialog_ask(
        owner,
        (CwQuestion){_("Replace the table?"),
                     _("The study’s choices and slides are kept, but mind these differences."),
                     NULL, _("_Replace"), misfits},
        on_answered);
}

static void on_chosen(GtkWidget *self, const char *path, gpointer unused)
{
    if (path && *path && cw_session_get_study(CW_WINDOW(self)->session))
        cw_propose_table(CW_WINDOW(self)->session, path, on_proposed, self);
}

static void on_replace(GSimpleAction *action, GVariant *unused, gpointer self)
{
    cw_window_finish_typing(self);
    cw_dialog_open_file(self, _("Choose the Study’s New Table"), cw_table_files, on_chosen, NULL);
}

static void on_table(GSimpleAction *action, GVariant *path, gpointer self)
{
    on_chosen(self, g_variant_get_string(path, NULL), NULL);
}

static void follow_study(CwWindow *self, CwChanges changes)
{
    if (!(changes & CW_CHANGED_STUDY))
        return;
    const CwStudy *study = cw_session_get_study(self->session);
    cw_window_enable(self, "replace-table", study != NULL);
    cw_window_enable(self, "reload", cw_document_can_reload(self->document));
    g_simple_action_set_state(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), "table")),
        g_variant_new_string(study ? study->source->name : ""));
}

void cw_window_init_replacing(CwWindow *self)
{
    static const GActionEntry entries[] = {{"replace-table", on_replace},
                                           {"table", NULL, "s", "''", on_table}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    follow_study(self, CW_CHANGED_STUDY);
    g_signal_connect_swapped(self->session, "changed", G_CALLBACK(follow_study), self);
}
