/* Opening, saving, closing, and getting work back after a crash. */
#include "view/driver.h"

#include "model/edits/scenario-edits.h"
#include "model/session/recovery.h"
#include "view/handover/scoring-view.h"
#include "view/shell/welcome.h"

#include <glib/gstdio.h>
#include <glob.h>
#include <signal.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

static char *write_table(const char *name, guint n_rows)
{
    g_autoptr(GString) table = g_string_new("<b>x&,y,label\n");
    for (guint row = 0; row < n_rows; row++)
        g_string_append_printf(table, "%u.5,%u.5,%s\n", row * 7 % 31, row * 11 % 17,
                               row % 5 ? "<i>ok" : "100%s");
    char *path = cw_test_path(name);
    g_assert_true(g_file_set_contents(path, table->str, -1, NULL));
    return path;
}

static void answer(CwWindow *window, const char *button)
{
    cw_driver_click(cw_driver_find_text(cw_driver_dialog(), button));
}

static void test_a_sample_opens_from_the_welcome_page(void)
{
    CwWindow *window = cw_driver_open(NULL);
    cw_driver_click(cw_driver_find_text(window, "Simulated"));
    cw_assert_shows(window, "two-columns.csv");
    cw_assert_shows(window, "1,600 rows");
    cw_driver_close(window);
}

typedef struct {
    gboolean ended, deletes;
} Drag;

static void on_drag_ended(Drag *self, GdkDrag *drag, gboolean deletes)
{
    *self = (Drag){TRUE, deletes};
}

/* The welcome page stands in for a file manager that offers these actions. */
/* GTK 4.8 keeps a reference to the drop itself on X11. */
static gboolean forgive_drop(GSignalInvocationHint *hint, guint count, const GValue *values,
                             gpointer unused)
{
#ifdef __SANITIZE_ADDRESS__
    __lsan_ignore_object(g_value_get_object(&values[1]));
#endif
    return FALSE;
}

static void test_a_dropped_file_opens(gconstpointer action)
{
    g_autofree char *path = write_table("dropped.csv", 50);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    CwWindow *window = cw_driver_open(NULL);
    GtkWidget *page = cw_driver_find(window, CW_TYPE_WELCOME, 0);
    g_autoptr(GdkContentProvider) content = gdk_content_provider_new_typed(G_TYPE_FILE, file);
    GtkEventController *source = g_object_new(GTK_TYPE_DRAG_SOURCE, "content", content, "actions",
                                              GPOINTER_TO_INT(action), NULL);
    Drag drag = {0};
    g_signal_connect_swapped(source, "drag-end", G_CALLBACK(on_drag_ended), &drag);
    gtk_widget_add_controller(page, source);
    g_signal_add_emission_hook(g_signal_lookup("accept", GTK_TYPE_DROP_TARGET), 0, forgive_drop,
                               NULL, NULL);
    cw_driver_drop(page, (CwXY){20, 20});
    for (guint tries = 0; !drag.ended && tries < 1000; tries++)
        cw_driver_pause(10);
    g_assert_true(drag.ended);
    /* On X11, GTK's own source does not heed that a move was declined. */
    if (GPOINTER_TO_INT(action) != GDK_ACTION_MOVE)
        g_assert_false(drag.deletes);
    cw_driver_settle(window);
    cw_assert_shows(window, "dropped.csv");
    cw_driver_close(window);
}

static void export_as(CwWindow *window, const char *path)
{
    cw_driver_activate(window, "export-curves");
    cw_driver_choose(path);
    cw_driver_settle(window);
}

static void test_a_name_gets_its_suffix(void)
{
    g_autofree char *table = write_table("table.csv", 50), *typed = cw_test_path("curves v1.2"),
                    *whole = cw_test_path("curves v1.2.csv"), *text = NULL;
    CwWindow *window = cw_driver_open(table);
    export_as(window, typed);
    g_assert_true(g_file_test(whole, G_FILE_TEST_EXISTS));

    /* Nobody has agreed to replace that file, so the chooser comes back. */
    g_assert_true(g_file_set_contents(whole, "theirs", -1, NULL));
    export_as(window, typed);
    g_assert_true(cw_driver_is_choosing());
    cw_driver_choose(NULL);
    cw_driver_settle(window);
    g_assert_true(g_file_get_contents(whole, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, "theirs");
    g_assert_false(g_file_test(typed, G_FILE_TEST_EXISTS));
    cw_driver_close(window);
}

static void test_a_missing_file_loses_nothing(void)
{
    g_autofree char *path = write_table("R&D <1>.csv", 50);
    CwWindow *window = cw_driver_open(path);
    cw_window_open(window, "/nowhere/absent.csv");
    cw_driver_settle(window);
    cw_assert_shows(cw_driver_dialog(), "absent.csv");
    answer(window, "Close");
    cw_assert_shows(window, "R&D <1>.csv");
    cw_assert_shows(window, "50 rows, 20.0% “100%s”");
    cw_driver_close(window);
}

static void test_a_saved_study_shows_the_same(void)
{
    g_autofree char *table = write_table("table.csv", 100);
    g_autofree char *path = cw_test_path("saved.cwstudy");
    CwWindow *window = cw_driver_open(table);
    cw_driver_set(window, "page", "'decision'");
    cw_driver_set(window, "sampler", "'adasyn:k=3'");
    cw_driver_set(window, "cost-fn", "20.0");
    cw_document_save(cw_window_get_document(window), path);
    cw_driver_settle(window);
    g_assert_false(cw_document_is_modified(cw_window_get_document(window)));
    g_autofree char *before = cw_driver_read(cw_driver_find(window, GTK_TYPE_STACK, 0));
    cw_driver_close(window);
    g_unlink(table);

    window = cw_driver_open(NULL);
    cw_driver_click(cw_driver_find_text(window, "saved.cwstudy"));
    cw_driver_set(window, "page", "'decision'");
    g_autofree char *after = cw_driver_read(cw_driver_find(window, GTK_TYPE_STACK, 0));
    g_assert_cmpstr(after, ==, before);
    cw_driver_close(window);
}

static void test_reload_keeps_the_settings(void)
{
    g_autofree char *path = write_table("table.csv", 50);
    CwWindow *window = cw_driver_open(path);
    cw_driver_set(window, "sampler", "'tomek'");
    g_free(write_table("table.csv", 80));
    cw_driver_activate(window, "reload");
    cw_assert_shows(window, "80 rows");
    g_assert_cmpstr(cw_driver_state(window, "sampler"), ==, "tomek");
    cw_driver_activate(window, "undo");
    cw_assert_shows(window, "50 rows");
    cw_driver_close(window);
}

static void test_closing_asks_and_a_failed_save_stays_open(void)
{
    g_autofree char *path = write_table("table.csv", 50);
    CwWindow *window = cw_driver_open(path);
    cw_driver_set(window, "sampler", "'smote'");
    gtk_window_close(GTK_WINDOW(window));
    cw_assert_shows(cw_driver_dialog(), "Save the study?");
    answer(window, "Cancel");

    cw_document_save(cw_window_get_document(window), "/nowhere/study.cwstudy");
    gtk_window_close(GTK_WINDOW(window));
    cw_driver_settle(window);
    cw_assert_shows(cw_driver_dialog(), "The study was not saved");
    answer(window, "Close");
    g_assert_true(cw_document_is_modified(cw_window_get_document(window)));

    g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
    gtk_window_close(GTK_WINDOW(window));
    /* The question may outlive its window, as it does when a key answers it. */
    g_autoptr(GtkWindow) question G_GNUC_UNUSED = g_object_ref(cw_driver_dialog());
    answer(window, "Discard");
    while (window)
        cw_driver_pause(10);
}

static guint count_copies(void)
{
    cw_engine_drain(cw_application_get_engine(cw_driver_application()));
    g_autoptr(GPtrArray) folders = cw_recovery_list();
    return folders->len;
}

static void test_unsaved_work_comes_back(void)
{
    g_assert_cmpuint(count_copies(), ==, 0);
    g_autofree char *path = write_table("table.csv", 50);
    CwWindow *crashed = cw_driver_open(path);
    cw_driver_set(crashed, "sampler", "'nearmiss:version=2'");
    while (count_copies() == 0)
        cw_driver_pause(100);
    gtk_widget_hide(GTK_WIDGET(crashed));

    /* What the next start would find. */
    g_ptr_array_extend_and_steal(cw_application_get_leftovers(cw_driver_application()),
                                 cw_recovery_list());
    CwWindow *window = cw_driver_open(NULL);
    cw_driver_click(cw_driver_find_text(window, "Restore"));
    g_assert_cmpstr(cw_driver_state(window, "sampler"), ==, "nearmiss:version=2");
    cw_assert_shows(window, "• table.csv");
    cw_driver_close(window);
    g_assert_cmpuint(count_copies(), ==, 0);
    cw_driver_close(crashed);
}

static guint mode_of(const char *path)
{
    GStatBuf status;
    g_assert_cmpint(g_stat(path, &status), ==, 0);
    return status.st_mode & 0777;
}

static void test_private_rows_stay_private(void)
{
    umask(022);
    g_autofree char *open = write_table("open.csv", 50), *own = write_table("own.csv", 50);
    g_autofree char *study = cw_test_path("a.cwstudy"), *labelled = cw_test_path("labelled.csv");
    g_assert_cmpint(g_chmod(own, 0600), ==, 0);
    CwWindow *window = cw_driver_open(open);
    cw_scoring_view_present(window, own);
    cw_driver_settle(window);
    cw_driver_answer("Save the Rows…");
    cw_driver_choose(labelled);
    cw_driver_settle(window);
    g_assert_cmpuint(mode_of(labelled), ==, 0600);
    cw_driver_close(window);

    window = cw_driver_open(own);
    cw_document_save(cw_window_get_document(window), study);
    cw_driver_settle(window);
    g_assert_cmpuint(mode_of(study), ==, 0600);
    cw_assert_shows(window, "It holds the whole table");

    g_assert_false(cw_document_check_export(cw_window_get_document(window), study, NULL));
    cw_document_save(cw_window_get_document(window), own);
    cw_assert_shows(cw_driver_dialog(), "“own.csv” is open in this window");
    cw_driver_close(window);
}

static void test_an_edit_during_opening_is_kept(void)
{
    g_autofree char *first = write_table("first.csv", 50), *second = write_table("second.csv", 50);
    CwWindow *window = cw_driver_open(first);
    cw_window_open(window, second);
    cw_driver_set(window, "sampler", "'tomek'");
    cw_assert_shows(window, "• first.csv");
    GList *windows = gtk_application_get_windows(GTK_APPLICATION(cw_driver_application()));
    CwWindow *other = windows->data == window ? windows->next->data : windows->data;
    cw_driver_settle(other);
    cw_assert_shows(other, "second.csv");
    cw_driver_close(other);
    cw_driver_close(window);
}

static void test_an_edit_past_a_limit_is_refused(void)
{
    g_autofree char *path = write_table("table.csv", 50);
    CwWindow *window = cw_driver_open(path);
    CwSession *session = cw_view_get_session(window);
    CwScenario scenario = cw_session_get_study(session)->scenario;
    for (int pin = 1; pin <= 101; pin++) {
        g_autofree char *chain = g_strdup_printf("smote:ratio=0.%03d", pin);
        g_assert_true(cw_chain_parse(&scenario.chain, chain, NULL));
        cw_session_pin(session, &scenario, "");
    }
    /* Before the work is over, by when the message may have gone. */
    cw_driver_wait_for_frame(GTK_WIDGET(window));
    cw_assert_shows(window, "At most 100 scenarios can be pinned.");
    g_assert_cmpuint(cw_session_get_study(session)->pins->len, ==, 100);
    cw_driver_close(window);
}

static void test_a_failed_copy_is_told(void)
{
    g_assert_cmpuint(count_copies(), ==, 0);
    g_autofree char *path = write_table("table.csv", 50);
    g_autofree char *copies =
        g_build_filename(g_get_user_state_dir(), "counterweight", "unsaved", NULL);
    /* A file in the folder's place stops root too. */
    g_assert_cmpint(g_mkdir_with_parents(copies, 0700), ==, 0);
    g_assert_true(g_rmdir(copies) == 0 && g_file_set_contents(copies, "", 0, NULL));
    CwWindow *window = cw_driver_open(path);
    cw_driver_set(window, "sampler", "'tomek'");
    g_assert_cmpuint(count_copies(), ==, 0);
    cw_assert_shows(window, "no recovery copy");

    g_unlink(copies);
    cw_driver_set(window, "sampler", "'enn'");
    while (count_copies() == 0)
        cw_driver_pause(20);
    g_assert_null(cw_driver_find_text(window, "no recovery copy"));
    cw_driver_close(window);
}

/* The second edit comes too soon after the first to have been copied. */
static void edit_and_be_ended(void)
{
    g_autofree char *path = write_table("table.csv", 50);
    CwWindow *window = cw_driver_open(path);
    g_action_group_change_action_state(G_ACTION_GROUP(window), "folds", g_variant_new_string("3"));
    g_action_group_change_action_state(G_ACTION_GROUP(window), "folds", g_variant_new_string("4"));
    raise(SIGTERM);
    raise(SIGHUP);
    for (;;)
        g_main_context_iteration(NULL, TRUE);
}

static void test_a_signal_leaves_the_last_edit(void)
{
    if (g_test_subprocess())
        edit_and_be_ended();
    /* The child makes its private folders there. */
    g_autofree char *folder = cw_test_path("."), *usual = g_strdup(g_get_tmp_dir());
    g_setenv("TMPDIR", folder, TRUE);
    g_test_trap_subprocess(NULL, 0, 0);
    g_setenv("TMPDIR", usual, TRUE);
    g_test_trap_assert_failed();

    g_autofree char *pattern = g_build_filename(folder, "*/counterweight/unsaved/*/*", NULL);
    glob_t found;
    g_assert_cmpint(glob(pattern, 0, NULL, &found), ==, 0);
    /* The table, its name and the settings. */
    g_assert_cmpuint(found.gl_pathc, ==, 3);
    for (gsize i = 0; i < found.gl_pathc; i++)
        g_assert_cmpuint(mode_of(found.gl_pathv[i]), ==, 0600);
    g_autofree char *copy = g_path_get_dirname(found.gl_pathv[0]);
    globfree(&found);
    g_autoptr(CwStudy) study = cw_recovery_read(copy, NULL, NULL);
    g_assert_cmpuint(study->folds, ==, 4);
}

int main(int argc, char **argv)
{
    cw_driver_init(&argc, &argv);
    g_test_add_func("/files/sample", test_a_sample_opens_from_the_welcome_page);
    g_test_add_data_func("/files/drop/copy", GINT_TO_POINTER(GDK_ACTION_COPY | GDK_ACTION_MOVE),
                         test_a_dropped_file_opens);
    g_test_add_data_func("/files/drop/move", GINT_TO_POINTER(GDK_ACTION_MOVE),
                         test_a_dropped_file_opens);
    g_test_add_func("/files/suffix", test_a_name_gets_its_suffix);
    g_test_add_func("/files/missing", test_a_missing_file_loses_nothing);
    g_test_add_func("/files/saved", test_a_saved_study_shows_the_same);
    g_test_add_func("/files/reload", test_reload_keeps_the_settings);
    g_test_add_func("/files/closing", test_closing_asks_and_a_failed_save_stays_open);
    g_test_add_func("/files/recovery", test_unsaved_work_comes_back);
    g_test_add_func("/files/failed-copy", test_a_failed_copy_is_told);
    g_test_add_func("/files/signal", test_a_signal_leaves_the_last_edit);
    g_test_add_func("/files/private", test_private_rows_stay_private);
    g_test_add_func("/files/edit-during-opening", test_an_edit_during_opening_is_kept);
    g_test_add_func("/files/limit", test_an_edit_past_a_limit_is_refused);
    return cw_driver_run();
}
