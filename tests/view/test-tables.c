/* Sheets, the question of the target, and formulas in the window. */
#include "view/driver.h"

#include "support/workbooks.h"
#include "view/data/formula-entry.h"

static CwWindow *open_zip(void)
{
    g_autoptr(GString) table = g_string_new("amount,income,churn,cancelled,churn_score\n");
    for (guint row = 0; row < 120; row++)
        g_string_append_printf(table, "%u.5,%u,%d,%d,0.%u\n", row * 7 % 31, 2 + row % 13,
                               row % 6 == 0, row % 7 == 1, row % 11);
    g_autoptr(CwSource) zip = cw_test_zip(
        "t.zip", (const char *[]){"key.csv", "word\nmeaning\n", "data.csv", table->str, NULL});
    g_autofree char *path = cw_test_path("t.zip");
    g_assert_true(g_file_set_contents(path, g_bytes_get_data(zip->bytes, NULL),
                                      (gssize)g_bytes_get_size(zip->bytes), NULL));
    CwWindow *window = cw_driver_open(path);
    cw_driver_set(window, "page", "'data'");
    return window;
}

static void test_the_question_and_the_sheet(void)
{
    CwWindow *window = open_zip();
    cw_assert_shows(window, "Which is the outcome?");
    cw_driver_click(cw_driver_find_text(window, "Confirm"));
    g_assert_null(cw_driver_find_text(window, "Which is the outcome?"));
    g_assert_cmpstr(cw_driver_state(window, "target"), ==, "cancelled");
    g_assert_cmpstr(cw_driver_state(window, "ignore"), ==, "churn");
    cw_driver_set(window, "sheet", "'key.csv'");
    cw_assert_shows(window, "only one column");
    cw_assert_shows(window, "meaning");
    cw_assert_shows(window, "key.csv");
    cw_driver_close(window);
}

static void test_a_formula_is_completed_previewed_and_removed(void)
{
    CwWindow *window = open_zip();
    cw_driver_click(cw_driver_find_text(window, "Formulas…"));
    GtkWindow *panel = cw_driver_dialog();
    GtkEntry *entry = cw_formula_entry_get_entry(cw_driver_find(panel, CW_TYPE_FORMULA_ENTRY, 0));
    cw_driver_click(entry);
    cw_driver_press(entry, "a m Tab slash i n c");
    cw_assert_shows(panel, "no column “inc”");
    cw_driver_press(entry, "Tab");
    cw_assert_shows(panel, "120 of the 120 rows");
    cw_assert_shows(panel, "0.25");
    cw_driver_press(entry, "Return");
    g_assert_cmpstr(cw_driver_state(window, "derive"), ==, "formula_1=amount/income");
    cw_driver_set(window, "ignore", "'formula_1'");
    cw_driver_click(
        cw_driver_find(cw_driver_find(panel, GTK_TYPE_LIST_BOX, 0), GTK_TYPE_BUTTON, 0));
    g_assert_cmpstr(cw_driver_state(window, "derive"), ==, "");
    g_assert_null(cw_session_get_error(cw_view_get_session(window)));
    cw_driver_close(window);
}

int main(int argc, char **argv)
{
    cw_driver_init(&argc, &argv);
    g_test_add_func("/tables/question", test_the_question_and_the_sheet);
    g_test_add_func("/tables/formula", test_a_formula_is_completed_previewed_and_removed);
    return cw_driver_run();
}
