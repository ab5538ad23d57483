/* The Decision page, on outside scores whose every figure can be worked out by hand. */
#include "view/driver.h"

#include "view/decision/decision-page.h"
#include "view/decision/metrics-card.h"
#include "view/decision/outcomes-card.h"
#include "view/shell/verdict-bar.h"
#include "view/widgets/chooser.h"

enum { ROC, PR, COST, SCORES };

/* Of 20 frauds, 12 score 0.9 and 8 score 0.3. Of 980 others, 30 score 0.9, 150 score 0.3 and 800
 * score 0.02. */
static CwWindow *open_scores(void)
{
    g_autoptr(GString) table = g_string_new("amount,risk,label\n");
    for (guint row = 0; row < 1000; row++) {
        gboolean fraud = row < 20;
        const char *risk = row < 12 || (row >= 20 && row < 50) ? "0.9" : row < 200 ? "0.3" : "0.02";
        g_string_append_printf(table, "%u.5,%s,%s\n", row * 37 % 101, risk, fraud ? "fraud" : "ok");
    }
    g_autofree char *path = cw_test_path("scores.csv");
    g_assert_true(g_file_set_contents(path, table->str, -1, NULL));
    CwWindow *window = cw_driver_open(path);
    cw_driver_set(window, "page", "'decision'");
    cw_driver_set(window, "score", "'risk'");
    return window;
}

static void assert_outcomes(CwWindow *window, const char *caught, const char *false_alarms)
{
    GtkWidget *card = cw_driver_find(window, CW_TYPE_OUTCOMES_CARD, 0);
    const char *expected[] = {caught, false_alarms};
    for (guint i = 0; i < 2; i++) {
        GtkLabel *count =
            cw_driver_find(cw_driver_find(card, GTK_TYPE_BUTTON, 2 * i), GTK_TYPE_LABEL, 0);
        g_assert_cmpstr(gtk_label_get_text(count), ==, expected[i]);
    }
}

static CwXY position_in(CwFigureView *view, double x, double y)
{
    return cw_chart_position(&cw_figure_view_get_geometry(view)->chart, (CwXY){x, y});
}

static void test_a_drag_moves_everything_and_is_one_step(void)
{
    CwWindow *window = open_scores();
    assert_outcomes(window, "12", "30");
    CwFigureView *scores = cw_driver_find(window, CW_TYPE_FIGURE_VIEW, SCORES);
    cw_driver_drag(scores, position_in(scores, 0.6, 0.5), position_in(scores, 0.1, 0.5));
    g_assert_cmpfloat_with_epsilon(g_ascii_strtod(cw_driver_state(window, "threshold"), NULL), 0.1,
                                   0.01);
    assert_outcomes(window, "20", "180");
    cw_assert_shows(cw_driver_find(window, CW_TYPE_METRICS_CARD, 0), "10.0%");

    cw_driver_press(window, "ctrl+z");
    g_assert_cmpstr(cw_driver_state(window, "threshold"), ==, "0.5");
    assert_outcomes(window, "12", "30");
    cw_driver_press(window, "ctrl+shift+z");
    assert_outcomes(window, "20", "180");
    cw_driver_close(window);
}

static void test_curves_and_keys_move_the_threshold(void)
{
    CwWindow *window = open_scores();
    CwFigureView *roc = cw_driver_find(window, CW_TYPE_FIGURE_VIEW, ROC);
    cw_driver_click_at(roc, position_in(roc, 0.2, 0.97), 1);
    assert_outcomes(window, "20", "180");
    cw_driver_press(roc, "Right");
    assert_outcomes(window, "20", "980");
    cw_driver_press(roc, "Left Left");
    assert_outcomes(window, "12", "30");

    CwFigureView *pr = cw_driver_find(window, CW_TYPE_FIGURE_VIEW, PR);
    cw_driver_click_at(pr, position_in(pr, 0.98, 0.12), 1);
    assert_outcomes(window, "20", "180");
    cw_driver_close(window);
}

static void test_typed_costs_reach_the_verdict(void)
{
    CwWindow *window = open_scores();
    cw_driver_fill(window, "A miss", "$50,000");
    cw_driver_fill(window, "A false alarm", "100");
    /* 180 false alarms cost 18,000, where flagging all 980 costs 98,000. */
    assert_outcomes(window, "20", "180");
    cw_assert_shows(window, "18,000");
    cw_assert_shows(window, "80,000");

    cw_driver_fill(window, "A miss", "0");
    cw_assert_shows(window, "A cost must be above 0");
    cw_driver_fill(window, "A miss", "-5");
    cw_assert_shows(window, "A cost cannot be negative");
    g_assert_cmpfloat(cw_session_get_study(cw_view_get_session(window))->terms.cost_fn, ==, 50000);

    cw_driver_fill(window, "Prevalence", "10%");
    assert_outcomes(window, "100", "165");
    cw_driver_close(window);
}

static void test_a_cell_lists_its_rows(void)
{
    CwWindow *window = open_scores();
    cw_driver_click(cw_driver_find_text(window, "missed"));
    GtkWindow *list = cw_driver_dialog();
    g_assert_cmpstr(gtk_window_get_title(list), ==, "Missed “fraud” rows");
    cw_assert_shows(list, "8 rows");
    cw_driver_set(window, "threshold", "'0.95'");
    cw_assert_shows(list, "20 rows");
    cw_driver_close(window);
}

static void test_a_metric_explains_itself(void)
{
    CwWindow *window = open_scores();
    GtkWidget *metrics = cw_driver_find(window, CW_TYPE_METRICS_CARD, 0);
    cw_assert_shows(metrics, "flagging nobody already scores 98.0%");
    cw_driver_click(cw_driver_find_text(metrics, "Recall"));
    cw_assert_shows(metrics, "12 caught + 8 missed");
    cw_driver_close(window);
}

static void test_a_figure_fills_the_page(void)
{
    CwWindow *window = open_scores();
    GtkWidget *roc = cw_driver_find(window, CW_TYPE_FIGURE_VIEW, ROC);
    int width = gtk_widget_get_width(roc);
    gtk_widget_activate_action(roc, "figure.enlarge", NULL);
    cw_driver_settle(window);
    g_assert_cmpint(gtk_widget_get_width(roc), >, 2 * width);
    cw_driver_click_at(roc, position_in(CW_FIGURE_VIEW(roc), 0.2, 0.97), 1);
    cw_driver_press(window, "Escape");
    g_assert_cmpint(gtk_widget_get_width(roc), ==, width);
    assert_outcomes(window, "20", "180");

    /* Its menu still works after the move. */
    GtkWidget *card = gtk_widget_get_ancestor(roc, CW_TYPE_FIGURE_CARD);
    cw_driver_click(cw_driver_find(card, GTK_TYPE_MENU_BUTTON, 0));
    g_assert_true(gtk_widget_is_sensitive(cw_driver_find_text(card, "Copy Figure")));
    cw_driver_press(window, "Escape");
    cw_driver_close(window);
}

static void test_many_classes_take_a_cost_matrix(void)
{
    CwWindow *window = cw_driver_open("sample:hpc-data");
    cw_driver_set(window, "page", "'decision'");
    cw_assert_shows(window, "Macro average");
    cw_driver_click(cw_driver_find_text(window, "Edit the cost matrix…"));
    GtkWidget *entry = cw_driver_find(cw_driver_dialog(), GTK_TYPE_ENTRY, 12);
    gtk_widget_grab_focus(entry);
    gtk_editable_set_text(GTK_EDITABLE(entry), "1,000");
    cw_driver_press(entry, "Return");
    const CwDecision *decision = cw_session_get_decision(cw_view_get_session(window));
    g_assert_cmpfloat(cw_terms_cell_cost(&decision->terms, "L", "VF"), ==, 1000);
    g_assert_true(decision->has_costs);

    /* Undo reaches the study from its panel. */

    cw_driver_press(entry, "ctrl+z");
    g_assert_false(cw_session_get_decision(cw_view_get_session(window))->has_costs);
    cw_driver_close(window);
}

static void test_a_list_is_as_wide_as_its_options(void)
{
    CwWindow *window = open_scores();
    GtkWidget *page = cw_driver_find(window, CW_TYPE_DECISION_PAGE, 0);
    GtkWidget *chooser = cw_driver_find(page, CW_TYPE_CHOOSER, 0);
    cw_driver_click(chooser);
    GtkWidget *option = cw_driver_find_text(chooser, "Precision and recall");
    int natural = 0;
    gtk_widget_measure(option, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &natural, NULL, NULL);
    g_assert_cmpint(gtk_widget_get_width(option), >=, natural);
    cw_driver_press(window, "Escape");
    cw_driver_close(window);
}

static void test_the_verdict_holds_still_during_a_drag(void)
{
    CwWindow *window = open_scores();
    GtkWidget *bar = cw_driver_find(window, CW_TYPE_VERDICT_BAR, 0);
    int height = gtk_widget_get_height(bar);
    cw_session_hold(cw_view_get_session(window), TRUE);
    /* These lengthen its words far more than any threshold does. */
    cw_driver_set(
        window, "name",
        "'positives=wwwwwwwwwwwwwwwwwwww wwwwwwwwwwwwwwwww\\nflags=wwwwwwwwwwwwwwwwwwww wwwwwwwwwwwwwwwww'");
    g_assert_cmpint(gtk_widget_get_height(bar), ==, height);
    cw_session_hold(cw_view_get_session(window), FALSE);
    cw_driver_settle(window);
    g_assert_cmpint(gtk_widget_get_height(bar), >, height);
    cw_driver_close(window);
}

static void test_a_figure_is_saved_for_a_journal(void)
{
    CwWindow *window = open_scores();
    gtk_widget_activate_action(cw_driver_find(window, CW_TYPE_FIGURE_VIEW, ROC), "figure.save",
                               NULL);
    GtkWindow *panel = cw_driver_dialog();
    g_signal_emit_by_name(cw_driver_find(panel, CW_TYPE_CHOOSER, 0), "chosen",
                          "Journal, one column");
    /* 85 × 80 mm at 600 dpi. */
    cw_assert_shows(panel, "2,008 × 1,890 pixels");
    gtk_spin_button_set_value(cw_driver_find(panel, GTK_TYPE_SPIN_BUTTON, 3), 127);
    cw_driver_answer("Save…");

    /* The full name is taken, so the chooser asks again before it is replaced. */
    g_autofree char *path = cw_test_path("roc v1.2.png"), *typed = cw_test_path("roc v1.2");
    g_assert_true(g_file_set_contents(path, "old", -1, NULL));
    cw_driver_choose(typed);
    g_assert_true(cw_driver_is_choosing());
    cw_driver_choose(path);
    cw_driver_settle(window);
    g_autoptr(cairo_surface_t) image = cairo_image_surface_create_from_png(path);
    g_assert_cmpint(cairo_image_surface_get_width(image), ==, 425);
    g_assert_cmpint(cairo_image_surface_get_height(image), ==, 400);
    cw_driver_close(window);
}

int main(int argc, char **argv)
{
    cw_driver_init(&argc, &argv);
    g_test_add_func("/decision/drag", test_a_drag_moves_everything_and_is_one_step);
    g_test_add_func("/decision/curves-and-keys", test_curves_and_keys_move_the_threshold);
    g_test_add_func("/decision/costs", test_typed_costs_reach_the_verdict);
    g_test_add_func("/decision/cell", test_a_cell_lists_its_rows);
    g_test_add_func("/decision/explanation", test_a_metric_explains_itself);
    g_test_add_func("/decision/enlarge", test_a_figure_fills_the_page);
    g_test_add_func("/decision/many-classes", test_many_classes_take_a_cost_matrix);
    g_test_add_func("/decision/lists", test_a_list_is_as_wide_as_its_options);
    g_test_add_func("/decision/verdict-holds-still", test_the_verdict_holds_still_during_a_drag);
    g_test_add_func("/decision/save-figure", test_a_figure_is_saved_for_a_journal);
    return cw_driver_run();
}
