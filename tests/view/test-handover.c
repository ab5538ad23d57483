/* A model from its study to a file, and next month's rows in the window. */
#include "view/driver.h"

#include "handover/cases.h"
#include "support/tables.h"

static char *write_loans(const char *name, CwLoans loans, const char *old, const char *new)
{
    g_autofree char *own = cw_loans_text(loans);
    g_autoptr(GString) text = g_string_new(own);
    g_string_replace(text, old, new, 1);
    char *path = cw_test_path(name);
    g_assert_true(g_file_set_contents(path, text->str, -1, NULL));
    return path;
}

static void activate_with(CwWindow *window, const char *action, const char *path)
{
    g_action_group_activate_action(G_ACTION_GROUP(window), action, g_variant_new_string(path));
    cw_driver_settle(window);
}

static void press(gpointer root, const char *label)
{
    g_signal_emit_by_name(
        gtk_widget_get_ancestor(cw_driver_find_text(root, label), GTK_TYPE_BUTTON), "clicked");
}

static char *export_model(void)
{
    g_autofree char *table = write_loans("jan.csv", (CwLoans){400, 1}, "x", "x");
    char *model = cw_test_path("m.cwmodel");
    CwWindow *window = cw_driver_open(table);
    cw_driver_set(window, "model", "'knn'");
    cw_driver_activate(window, "hand-over");
    press(cw_window_get_panel(window), "Save the Model…");
    g_assert_false(cw_driver_is_choosing());
    cw_assert_shows(cw_driver_dialog(), "Share it only as you would the table");
    cw_driver_answer("Cancel");

    cw_driver_set(window, "model", "'logistic'");
    cw_assert_shows(cw_window_get_panel(window), "Logistic regression");
    press(cw_window_get_panel(window), "Save the Model…");
    cw_driver_choose(model);
    cw_driver_settle(window);
    cw_driver_close(window);
    return model;
}

static void test_a_model_meets_next_months_rows(void)
{
    g_autofree char *model = export_model(), *query = cw_test_path("q.sql"), *text = NULL;
    g_autofree char *broken = write_loans(
                        "feb.csv", (CwLoans){400, 2, .x_shift = 1, .unrelated = TRUE}, "x", "x"),
                    *open = write_loans("mar.csv", (CwLoans){60, 3}, "label", "other");
    CwWindow *window = cw_driver_open(NULL);
    activate_with(window, "open-path", model);
    cw_assert_shows(window, "400 rows of “jan.csv”");
    press(window, "Score New Data…");
    cw_driver_choose(broken);
    cw_driver_settle(window);
    cw_assert_shows(window, "falls short of its promise");
    cw_assert_shows(window, "“x” has drifted");

    activate_with(window, "apply-path", open);
    cw_assert_shows(window, "of 60 rows as “bad”");
    g_signal_emit_by_name(cw_driver_find(window, GTK_TYPE_COLUMN_VIEW, 0), "activate", 0);
    cw_driver_settle(window);
    cw_assert_shows(cw_window_get_panel(window), "Flagged, with a score of");
    press(window, "Action List…");
    cw_driver_choose(open);
    cw_assert_shows(cw_driver_dialog(), "“mar.csv” is open in this window");
    cw_driver_answer("Close");

    activate_with(window, "dialect", "postgresql");
    activate_with(window, "export-model", query);
    g_assert_true(g_file_get_contents(query, &text, NULL, NULL));
    cw_assert_contains(text, "LATERAL");
    cw_driver_close(window);
}

static void test_replace_table(void)
{
    g_autofree char *first = write_loans("jan.csv", (CwLoans){200, 1}, "x", "x"),
                    *second = write_loans("feb.csv", (CwLoans){150, 2}, "amount", "sum");
    CwWindow *window = cw_driver_open(first);
    cw_driver_set(window, "sampler", "'tomek'");
    cw_driver_activate(window, "replace-table");
    cw_driver_choose(second);
    cw_driver_settle(window);
    cw_assert_shows(cw_driver_dialog(), "The model used “amount”");
    g_assert_cmpstr(cw_driver_state(window, "table"), ==, "jan.csv");
    cw_driver_answer("Replace");
    cw_driver_settle(window);
    g_assert_cmpstr(cw_driver_state(window, "sampler"), ==, "tomek");

    /* Reloading follows the table that is in use, through undo too. */
    cw_driver_activate(window, "reload");
    cw_assert_shows(window, "150 rows");
    while (g_str_equal(cw_driver_state(window, "table"), "feb.csv"))
        cw_driver_activate(window, "undo");
    cw_driver_activate(window, "reload");
    cw_assert_shows(window, "200 rows");
    cw_driver_close(window);
}

int main(int argc, char **argv)
{
    cw_driver_init(&argc, &argv);
    g_test_add_func("/handover/model", test_a_model_meets_next_months_rows);
    g_test_add_func("/handover/replace-table", test_replace_table);
    return cw_driver_run();
}
