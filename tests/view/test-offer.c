/* The window tries the model `auto` by itself, and offers it only if it is clearly better. */
#include "view/driver.h"

/* On a grid of 20 × 20, frauds lie in two opposite corners, which no straight line finds; or else
 * towards one corner. */
static CwWindow *open_grid(gboolean two_corners)
{
    g_autoptr(GString) table = g_string_new("a,b,label\n");
    for (int a = 0; a < 20; a++)
        for (int b = 0; b < 20; b++)
            g_string_append_printf(table, "%d.5,%d.5,%s\n", a, b,
                                   a + b > 30 || (two_corners && a + b < 8) ? "fraud" : "ok");
    g_autofree char *path = cw_test_path("grid.csv");
    g_assert_true(g_file_set_contents(path, table->str, -1, NULL));
    return cw_driver_open(path);
}

static void try_auto(gboolean wanted)
{
    g_action_group_change_action_state(G_ACTION_GROUP(cw_driver_application()), "try-auto",
                                       g_variant_new_boolean(wanted));
}

static void wait_for_idle_work(CwWindow *window)
{
    cw_engine_drain(cw_application_get_engine(cw_driver_application()));
    cw_driver_settle(window);
}

static void test_it_is_offered_and_taken(void)
{
    CwWindow *window = open_grid(TRUE);
    g_autofree char *advice = g_strdup(cw_driver_state(window, "advice"));
    try_auto(TRUE);
    wait_for_idle_work(window);
    cw_assert_shows(window, "the automatic blend catches");
    g_assert_cmpstr(cw_driver_state(window, "advice"), ==, advice);

    cw_driver_set(window, "cost-fn", "10.0");
    cw_driver_set(window, "threshold", "'0.3'");
    wait_for_idle_work(window);
    cw_assert_shows(window, "The automatic blend would save a further");
    cw_driver_click(cw_driver_find_text(window, "Use the Blend"));
    wait_for_idle_work(window);
    g_assert_cmpstr(cw_driver_state(window, "model"), ==, "auto");
    g_assert_cmpstr(cw_driver_state(window, "threshold"), !=, "0.3");
    g_assert_null(cw_driver_find_text(window, "Use the Blend"));

    cw_driver_activate(window, "undo");
    wait_for_idle_work(window);
    cw_assert_shows(window, "Use the Blend");
    try_auto(FALSE);
    cw_driver_settle(window);
    g_assert_null(cw_driver_find_text(window, "Use the Blend"));
    cw_driver_close(window);
}

static void test_nothing_is_offered_where_a_line_is_right(void)
{
    try_auto(TRUE);
    CwWindow *window = open_grid(FALSE);
    wait_for_idle_work(window);
    g_assert_null(cw_driver_find_text(window, "Use the Blend"));
    /* Closing while it trains. */
    cw_driver_set(window, "folds", "'4'");
    cw_driver_close(window);
    try_auto(FALSE);
}

int main(int argc, char **argv)
{
    cw_driver_init(&argc, &argv);
    g_test_add_func("/offer/taken", test_it_is_offered_and_taken);
    g_test_add_func("/offer/none", test_nothing_is_offered_where_a_line_is_right);
    return cw_driver_run();
}
