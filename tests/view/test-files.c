/* Opening, saving, closing, and getting work back after a crash. */
#include "view/driver.h"

#include "model/recovery.h"

#include <glib/gstdio.h>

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

static void test_a_dropped_file_opens(void)
{
    g_autofree char *path = write_table("dropped.csv", 50);
    CwWindow *window = cw_driver_open(NULL);
    g_auto(GValue) dropped = G_VALUE_INIT;
    g_value_take_object(g_value_init(&dropped, G_TYPE_FILE), g_file_new_for_path(path));
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(window));
    gboolean accepted = FALSE;
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_DROP_TARGET(controller) &&
            gdk_content_formats_contain_gtype(
                gtk_drop_target_get_formats(GTK_DROP_TARGET(controller)), G_TYPE_FILE))
            g_signal_emit_by_name(controller, "drop", &dropped, 0.0, 0.0, &accepted);
    }
    g_assert_true(accepted);
    cw_driver_settle(window);
    cw_assert_shows(window, "dropped.csv");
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

int main(int argc, char **argv)
{
    cw_driver_init(&argc, &argv);
    g_test_add_func("/files/sample", test_a_sample_opens_from_the_welcome_page);
    g_test_add_func("/files/drop", test_a_dropped_file_opens);
    g_test_add_func("/files/missing", test_a_missing_file_loses_nothing);
    g_test_add_func("/files/saved", test_a_saved_study_shows_the_same);
    g_test_add_func("/files/reload", test_reload_keeps_the_settings);
    g_test_add_func("/files/closing", test_closing_asks_and_a_failed_save_stays_open);
    g_test_add_func("/files/recovery", test_unsaved_work_comes_back);
    return cw_driver_run();
}
