/* The actions that edit the study and move about the window. Scripts rely on their names. */
#include "view/shell/window-private.h"

#include "model/edits/data-edits.h"
#include "model/edits/setting-edits.h"

#include "engine/base/i18n.h"

static GSimpleAction *find_action(CwWindow *self, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name));
}

void cw_window_enable(CwWindow *self, const char *action, gboolean enabled)
{
    g_simple_action_set_enabled(find_action(self, action), enabled);
}

static GVariant *setting_state(const CwSetting *setting, const CwStudy *study)
{
    g_autofree char *text = study ? cw_setting_get(setting, study) : g_strdup("");
    return setting->numeric_action ? g_variant_new_double(g_ascii_strtod(text, NULL))
                                   : g_variant_new_string(text);
}

static char *setting_text(GVariant *state)
{
    if (!g_variant_is_of_type(state, G_VARIANT_TYPE_DOUBLE))
        return g_variant_dup_string(state, NULL);
    double number = g_variant_get_double(state);
    return g_strdup(number == 0 ? "" : cw_format_exact(number).text);
}

static void on_setting(GSimpleAction *action, GVariant *value, CwWindow *self)
{
    g_autofree char *text = setting_text(value);
    g_autoptr(GError) error = NULL;
    if (!cw_session_set(self->session, g_action_get_name(G_ACTION(action)), text, &error))
        cw_window_toast(self, error->message);
}

static void on_test_loaded(gpointer self, gpointer source, const GError *error)
{
    if (source)
        cw_session_set_test_table(CW_WINDOW(self)->session, source);
    else
        cw_window_fail(self, _("The test table could not be opened"), error);
}

static void on_test(GSimpleAction *action, GVariant *value, CwWindow *self)
{
    const char *path = g_variant_get_string(value, NULL);
    if (*path && cw_session_get_study(self->session))
        cw_load_source(self->session, path, on_test_loaded, self);
    else
        on_setting(action, value, self);
}

/* The buttons say which edit they would take back, or make again. */
static void show_step(CwWindow *self, int direction)
{
    gboolean undoes = direction < 0;
    const CwSetting *edited = cw_session_peek_step(self->session, direction);
    /* Translators: %s is the name of a setting, such as "Cost of a miss". */
    g_autofree char *named =
        edited ? g_strdup_printf(undoes ? _("Undo: %s") : _("Redo: %s"), _(edited->label)) : NULL;
    const char *plain = undoes ? _("Undo") : _("Redo");
    GtkWidget *button = undoes ? self->undo_button : self->redo_button;
    if (g_strcmp0(gtk_widget_get_tooltip_text(button), named ? named : plain) != 0)
        gtk_widget_set_tooltip_text(button, named ? named : plain);
    cw_window_enable(self, undoes ? "undo" : "redo", cw_session_can_step(self->session, direction));
}

static void show_advice(CwWindow *self)
{
    gboolean current =
        cw_session_has_current_decision(self->session) && cw_session_get_decision(self->session);
    CwAdvice advice = current ? cw_session_assess(self->session).advice : CW_ADVICE_PENDING;
    g_simple_action_set_state(find_action(self, "advice"),
                              g_variant_new_string(cw_advice_choices[advice].id));
}

static void on_session_changed(CwWindow *self, CwChanges changes)
{
    show_advice(self);
    if (!(changes & CW_CHANGED_STUDY))
        return;
    for (const CwSetting *setting = cw_settings(); setting->name; setting++)
        if (setting->takes)
            g_simple_action_set_state(find_action(self, setting->name),
                                      setting_state(setting, cw_session_get_study(self->session)));
    show_step(self, -1);
    show_step(self, 1);
}

static void on_activity_changed(CwWindow *self, CwActivity *activity)
{
    g_simple_action_set_state(find_action(self, "busy"),
                              g_variant_new_boolean(cw_activity_is_busy(activity)));
}

static void on_page(GSimpleAction *action, GVariant *value, gpointer data)
{
    CwWindow *self = data;
    GtkWidget *page = gtk_stack_get_child_by_name(self->pages, g_variant_get_string(value, NULL));
    if (page)
        gtk_stack_set_visible_child(self->pages, page);
}

/* Opens a section of the sidebar, or folds the one that is open. */
static void on_section(GSimpleAction *action, GVariant *wanted, gpointer data)
{
    CwWindow *self = data;
    g_autoptr(GVariant) open = g_action_get_state(G_ACTION(action));
    self->section_is_chosen = TRUE;
    g_simple_action_set_state(action,
                              g_variant_equal(open, wanted) ? g_variant_new_string("") : wanted);
}

/* Until the user has opened one, the page brings the section that it is about. */
static void follow_page_in_sidebar(CwWindow *self)
{
    const char *page = gtk_stack_get_visible_child_name(self->pages);
    gboolean decides = g_str_equal(page, "decision");
    if (!self->section_is_chosen && (decides || g_str_equal(page, "resampling")))
        g_simple_action_set_state(find_action(self, "section"),
                                  g_variant_new_string(decides ? "case" : "resampling"));
}

static void on_page_shown(CwWindow *self)
{
    follow_page_in_sidebar(self);
    /* GTK does not end a drag whose figure leaves the screen. */
    cw_session_hold(self->session, FALSE);
    cw_window_shrink(self);
    g_simple_action_set_state(find_action(self, "page"),
                              g_variant_new_string(gtk_stack_get_visible_child_name(self->pages)));
}

static void on_show_table_notes(GSimpleAction *action, GVariant *unused, gpointer self)
{
    gtk_stack_set_visible_child_name(CW_WINDOW(self)->pages, "data");
}

static void on_undo(GSimpleAction *action, GVariant *unused, gpointer self)
{
    cw_session_step(CW_WINDOW(self)->session, -1);
}

static void on_redo(GSimpleAction *action, GVariant *unused, gpointer self)
{
    cw_session_step(CW_WINDOW(self)->session, 1);
}

static void on_stop(GSimpleAction *action, GVariant *unused, gpointer self)
{
    cw_activity_stop(cw_session_get_activity(CW_WINDOW(self)->session));
}

static void on_resume(GSimpleAction *action, GVariant *unused, gpointer self)
{
    cw_session_resume(CW_WINDOW(self)->session);
}

static void on_shrink(GSimpleAction *action, GVariant *unused, gpointer self)
{
    cw_window_shrink(self);
}

static void refuse_change(GSimpleAction *action, GVariant *value, gpointer self)
{
}

static void add_setting_action(CwWindow *self, const CwSetting *setting)
{
    GVariant *state = setting_state(setting, NULL);
    g_autoptr(GSimpleAction) action =
        g_simple_action_new_stateful(setting->name, g_variant_get_type(state), state);
    g_signal_connect(action, "change-state",
                     G_CALLBACK(setting->kind->held == CW_HELD_SOURCE ? on_test : on_setting),
                     self);
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
}

void cw_window_init_actions(CwWindow *self)
{
    static const GActionEntry entries[] = {
        {"page", NULL, "s", "'resampling'", on_page},
        {"section", on_section, "s", "'resampling'"},
        {"busy", NULL, NULL, "false", refuse_change},
        {"advice", NULL, NULL, "''", refuse_change},
        {"show-table-notes", on_show_table_notes},
        {"undo", on_undo},
        {"redo", on_redo},
        {"stop", on_stop},
        {"resume", on_resume},
        {"shrink", on_shrink},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    for (const CwSetting *setting = cw_settings(); setting->name; setting++)
        if (setting->takes)
            add_setting_action(self, setting);
    cw_window_enable(self, "shrink", FALSE);
    on_session_changed(self, CW_CHANGED_STUDY);
    g_signal_connect_swapped(self->session, "changed", G_CALLBACK(on_session_changed), self);
    g_signal_connect_swapped(cw_session_get_activity(self->session), "changed",
                             G_CALLBACK(on_activity_changed), self);
    g_signal_connect_swapped(self->pages, "notify::visible-child", G_CALLBACK(on_page_shown), self);
}
