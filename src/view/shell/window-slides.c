/* The actions that take a study out of the workbench: presenting it, and its slides. */
#include "view/shell/window-private.h"

#include "model/edits/slideshow.h"
#include "report/deck/what-if-words.h"
#include "view/shell/exports.h"
#include "view/slides/organiser.h"
#include "view/slides/presenter.h"
#include "view/slides/write-up-panel.h"

#include "engine/base/i18n.h"

static void on_what_if_answered(GtkWidget *window, CwAnswer answer)
{
    CwSession *session = CW_WINDOW(window)->session;
    g_autoptr(CwStudy) tried = cw_study_ref(cw_session_get_what_if(session));
    if (tried && answer == CW_ANSWER_ACCEPT)
        cw_session_commit(session, tried);
}

static void ask_about_what_if(CwWindow *self)
{
    const CwStudy *tried = cw_session_get_what_if(self->session);
    if (!tried)
        return;
    g_autofree char *changes = cw_what_if_changes(tried, cw_session_get_study(self->session));
    cw_dialog_ask(self,
                  (CwQuestion){_("Keep the What-If in the Study?"), changes, _("_Discard"),
                               _("_Keep"), .discards_by_default = TRUE},
                  on_what_if_answered);
}

static void on_present(GSimpleAction *action, GVariant *value, gpointer data)
{
    CwWindow *self = data;
    GtkWidget *presenter = gtk_stack_get_child_by_name(self->screens, "presenter");
    gboolean wanted = g_variant_get_boolean(value) && cw_session_get_study(self->session);
    g_autoptr(GVariant) state = g_action_get_state(G_ACTION(action));
    if (wanted == g_variant_get_boolean(state))
        return;
    g_simple_action_set_state(action, g_variant_new_boolean(wanted));
    cw_session_hold(self->session, FALSE);
    if (self->panel)
        gtk_window_close(self->panel);
    cw_window_finish_typing(self);
    cw_session_set_presenting(self->session, wanted);
    if (wanted)
        cw_presenter_rewind(CW_PRESENTER(presenter));
    gtk_widget_set_visible(self->header, !wanted);
    gtk_stack_set_visible_child_name(self->screens, wanted ? "presenter" : "workbench");
    g_object_set(self, "fullscreened", wanted, NULL);
    if (wanted)
        gtk_widget_grab_focus(presenter);
    else
        ask_about_what_if(self);
}

static void on_present_to(GSimpleAction *action, GVariant *audience, gpointer self)
{
    g_action_group_change_action_state(self, "audience", audience);
    g_action_group_change_action_state(self, "present", g_variant_new_boolean(TRUE));
}

static void on_write_up(GSimpleAction *action, GVariant *unused, gpointer self)
{
    cw_write_up_panel_present(self);
}

static void on_organise(GSimpleAction *action, GVariant *unused, gpointer self)
{
    cw_organiser_present(self);
}

static void on_export_pdf(GSimpleAction *action, GVariant *unused, gpointer self)
{
    static const CwFileKind kinds[] = {{N_("PDF document"), "pdf"}, {NULL}};
    cw_export_to_file(self, _("Export the Slides"), ".pdf", kinds,
                      cw_slideshow_new_export(CW_WINDOW(self)->session));
}

static void on_export_pptx(GSimpleAction *action, GVariant *unused, gpointer self)
{
    static const CwFileKind kinds[] = {{N_("PowerPoint presentation"), "pptx"}, {NULL}};
    cw_export_to_file(self, _("Export the Slides"), ".pptx", kinds,
                      cw_slideshow_new_export(CW_WINDOW(self)->session));
}

static void on_export_deck(GSimpleAction *action, GVariant *path, gpointer self)
{
    cw_export_to_path(self, g_variant_get_string(path, NULL),
                      cw_slideshow_new_export(CW_WINDOW(self)->session));
}

static void on_session_changed(CwWindow *self, CwChanges changes)
{
    static const char *const need_dataset[] = {"present-to", "organise-slides", "write-up",
                                               "export-pdf", "export-pptx",     "export-deck"};
    const CwDataset *dataset = cw_session_get_dataset(self->session);
    for (guint i = 0; i < G_N_ELEMENTS(need_dataset); i++)
        cw_window_enable(self, need_dataset[i], dataset != NULL);
    gtk_widget_set_sensitive(self->present_button, dataset != NULL);
    /* It stays open while the table is being read, and a presenter can always leave. */
    cw_window_enable(self, "present",
                     dataset || !cw_session_get_error(self->session) ||
                         !gtk_widget_get_visible(self->header));
    if (changes & CW_CHANGED_OPENED)
        g_action_group_change_action_state(G_ACTION_GROUP(self), "present",
                                           g_variant_new_boolean(FALSE));
}

void cw_window_init_slides(CwWindow *self)
{
    static const GActionEntry entries[] = {
        {"present", NULL, NULL, "false", on_present},
        {"present-to", on_present_to, "s"},
        {"organise-slides", on_organise},
        {"write-up", on_write_up},
        {"export-pdf", on_export_pdf},
        {"export-pptx", on_export_pptx},
        {"export-deck", on_export_deck, "s"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    gtk_stack_add_named(self->screens, g_object_new(CW_TYPE_PRESENTER, NULL), "presenter");
    /* GTK 4.8 leaves the focus in a submenu that has closed, where no key reaches the window. */
    g_signal_connect_swapped(gtk_menu_button_get_popover(GTK_MENU_BUTTON(self->export_button)),
                             "closed", G_CALLBACK(gtk_widget_grab_focus), self->export_button);
    on_session_changed(self, 0);
    g_signal_connect_swapped(self->session, "changed", G_CALLBACK(on_session_changed), self);
}
