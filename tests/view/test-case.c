/* A business case in the window, from its starting point to the exported list. */
#include "view/driver.h"

#include "model/lists/option.h"
#include "view/decision/actions-card.h"
#include "view/decision/case-card.h"
#include "view/sidebar/case-editor.h"
#include "view/widgets/setting-row.h"

#include <string.h>

/* Of 200 customers, the first 40 leave. Those numbered 0 to 29 and 40 to 59 score 0.6, and the rest
 * 0.05. Even ones pay 100 and odd ones 10. Today we call those from 20 to 99. */
static CwWindow *open_customers(void)
{
    g_autoptr(GString) table = g_string_new("customer_id,charges,called,risk,churn\n");
    for (guint row = 0; row < 200; row++)
        g_string_append_printf(table, "C%03u,%u,%s,%s,%s\n", row, row % 2 ? 10 : 100,
                               row >= 20 && row < 100 ? "yes" : "no",
                               row < 30 || (row >= 40 && row < 60) ? "0.6" : "0.05",
                               row < 40 ? "left" : "stayed");
    g_autofree char *path = cw_test_path("customers.csv");
    g_assert_true(g_file_set_contents(path, table->str, -1, NULL));
    CwWindow *window = cw_driver_open(path);
    cw_driver_set(window, "page", "'decision'");
    cw_driver_set(window, "score", "'risk'");
    return window;
}

static GtkWidget *row_of(CwWindow *window, const char *label)
{
    return gtk_widget_get_ancestor(
        cw_driver_find_text(cw_driver_find(window, CW_TYPE_CASE_EDITOR, 0), label),
        CW_TYPE_SETTING_ROW);
}

static void choose(CwWindow *window, const char *label, const char *wanted)
{
    GtkDropDown *list = cw_driver_find(row_of(window, label), GTK_TYPE_DROP_DOWN, 0);
    GListModel *options = gtk_drop_down_get_model(list);
    for (guint i = 0; i < g_list_model_get_n_items(options); i++) {
        g_autoptr(CwOption) option = g_list_model_get_item(options, i);
        if (g_str_equal(cw_option_get_id(option), wanted))
            gtk_drop_down_set_selected(list, i);
    }
    cw_driver_pause(20);
    cw_driver_settle(window);
}

static void fill(CwWindow *window, const char *label, const char *text)
{
    cw_driver_fill(cw_driver_find(window, CW_TYPE_CASE_EDITOR, 0), label, text);
    cw_driver_settle(window);
}

/* A call to a churner who pays 100 keeps 360, and to one who pays 10 keeps 36. So only the 25 who
 * pay 100 and score 0.6 are worth 50: they gain 15 × 360 − 25 × 50, and today 10 × 396 − 80 × 50.
 */
static CwWindow *open_campaign(void)
{
    CwWindow *window = open_customers();
    g_assert_null(cw_driver_find_text(window, "Compare with"));
    choose(window, "Template", "churn");
    fill(window, "A lost customer costs", "12");
    choose(window, "times its", "charges");
    fill(window, "A call costs", "$50");
    fill(window, "and works", "30");
    choose(window, "Compare with", "called");
    cw_driver_set(window, "threshold", "'0'");
    return window;
}

static void test_a_rule_is_never_made_up(void)
{
    CwWindow *window = open_campaign();
    choose(window, "Compare with", "charges");
    g_assert_cmpstr(cw_driver_state(window, "baseline"), ==, "called");
    fill(window, "which flags", ">50");
    g_assert_cmpstr(cw_driver_state(window, "baseline"), ==, "charges=>50");
    cw_driver_close(window);
}

static void test_a_campaign(void)
{
    CwWindow *window = open_campaign();
    g_assert_cmpstr(cw_driver_state(window, "success"), ==, "0.3");
    cw_assert_shows(window, "Saves $4,190 against today’s rule");
    cw_assert_shows(
        window, "The number of calls goes from 80 to 25, and of churners caught from 20 to 15.");
    cw_assert_shows(cw_driver_find(window, CW_TYPE_CASE_CARD, 0), "Churners no longer caught: 15");

    choose(window, "Report results", "quarter");
    g_assert_cmpstr(cw_driver_state(window, "volume"), ==, "200");
    fill(window, "Customers per quarter", "1,200");
    cw_assert_shows(window, "Saves $25,140 a quarter");
    fill(window, "Calls at most", "60");
    g_assert_cmpstr(cw_driver_state(window, "capacity"), ==, "60/quarter");
    cw_assert_shows(window, "goes from 480 to 60 a quarter");

    fill(window, "and works", "130");
    cw_assert_shows(window, "is not a success rate");
    cw_driver_click(cw_driver_find_text(window, "Clear"));
    cw_driver_settle(window);
    g_assert_null(cw_driver_find_text(window, "Action list"));
    cw_driver_close(window);
}

static void test_dragging_the_capacity(void)
{
    CwWindow *window = open_campaign();
    cw_driver_set(window, "capacity", "'20'");
    CwFigureView *view = cw_driver_find(window, CW_TYPE_FIGURE_VIEW, 0);
    const CwChart *chart = &cw_figure_view_get_geometry(view)->chart;
    cw_driver_drag(view, cw_chart_position(chart, (CwXY){20, 1000}),
                   cw_chart_position(chart, (CwXY){10, 1000}));
    cw_driver_settle(window);
    g_assert_cmpstr(cw_driver_state(window, "capacity"), ==, "10");
    cw_assert_shows(window, "goes from 80 to 10,");
    cw_driver_activate(window, "undo");
    g_assert_cmpstr(cw_driver_state(window, "capacity"), ==, "20");
    cw_driver_close(window);
}

static void assert_first_name(GtkWidget *card, const char *name)
{
    g_assert_cmpstr(gtk_inscription_get_text(cw_driver_find(card, GTK_TYPE_INSCRIPTION, 1)), ==,
                    name);
}

static void test_the_action_list(void)
{
    CwWindow *window = open_campaign();
    GtkWidget *card = cw_driver_find(window, CW_TYPE_ACTIONS_CARD, 0);
    cw_driver_pause(100);
    assert_first_name(card, "C000");
    cw_driver_click(cw_driver_find_text(card, "Rank"));
    cw_driver_settle(window);
    assert_first_name(card, "C058");
    gtk_editable_set_text(cw_driver_find(card, GTK_TYPE_SEARCH_ENTRY, 0), "c01");
    while (!cw_driver_find_text(card, "5 of 25"))
        cw_driver_pause(20);

    g_autofree char *path = cw_test_path("calls.csv"), *text = NULL;
    cw_driver_click(cw_driver_find_text(card, "Export…"));
    cw_driver_choose(path);
    cw_driver_settle(window);
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_assert_true(g_str_has_prefix(text, "cw_rank,cw_score,cw_value,customer_id,"));
    const char *last = strstr(text, "\n25,0.6,");
    g_assert_true(last && strstr(last, ",C058,100,yes,0.6,stayed"));
    g_assert_cmpfloat_with_epsilon(g_ascii_strtod(last + strlen("\n25,0.6,"), NULL), 166, 1e-9);
    cw_driver_close(window);
}

static void test_one_section_is_open_and_a_row_takes_a_click(void)
{
    CwWindow *window = open_customers();
    cw_driver_click(cw_driver_find_text(window, "A miss costs"));
    g_assert_true(gtk_widget_is_ancestor(gtk_window_get_focus(GTK_WINDOW(window)),
                                         row_of(window, "A miss costs")));
    cw_driver_click(cw_driver_find_text(window, "Validation"));
    cw_driver_settle(window);
    cw_assert_shows(window, "Repeats");
    g_assert_null(cw_driver_find_text(window, "A miss costs"));
    cw_driver_close(window);
}

int main(int argc, char **argv)
{
    cw_driver_init(&argc, &argv);
    g_test_add_func("/case/campaign", test_a_campaign);
    g_test_add_func("/case/rule", test_a_rule_is_never_made_up);
    g_test_add_func("/case/capacity", test_dragging_the_capacity);
    g_test_add_func("/case/action-list", test_the_action_list);
    g_test_add_func("/case/sidebar", test_one_section_is_open_and_a_row_takes_a_click);
    return cw_driver_run();
}
