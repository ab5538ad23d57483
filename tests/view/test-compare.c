#include "view/driver.h"

#include "engine/learners/learner.h"
#include "engine/study/study-json.h"
#include "model/edits/scenario-edits.h"
#include "view/compare/compare-page.h"
#include "view/compare/standing-row.h"
#include "view/widgets/chooser.h"

#define LONGEST_WAIT (60L * G_USEC_PER_SEC)

static void wait_until(CwWindow *window, const char *text, gboolean shown)
{
    gint64 deadline = g_get_monotonic_time() + LONGEST_WAIT;
    while ((cw_driver_find_text(window, text) != NULL) != shown) {
        if (g_get_monotonic_time() > deadline)
            g_error("Waited in vain for “%s” in: %s", text, cw_driver_read(window));
        cw_driver_pause(30);
    }
    cw_driver_settle(window);
}

/* The Compare page, with no resampling and SMOTE against one or two models. */
static CwWindow *open_grid(const char *first, const char *second)
{
    CwWindow *window = cw_driver_open("sample:card-fraud");
    g_autoptr(GArray) chains = g_array_new(FALSE, TRUE, sizeof(CwChain));
    g_autoptr(GArray) models = g_array_new(FALSE, TRUE, sizeof(CwMethod));
    g_assert_true(
        cw_chain_parse((CwChain *)g_array_set_size(chains, 1)->data, "smote:ratio=0.1", NULL));
    g_array_set_size(models, second ? 2 : 1);
    for (guint i = 0; i < models->len; i++)
        g_assert_true(cw_method_parse(&g_array_index(models, CwMethod, i), cw_learners(),
                                      i ? second : first, NULL));
    cw_session_set_grid(cw_view_get_session(window), chains, models);
    cw_session_choose_model(cw_view_get_session(window), first);
    cw_driver_set(window, "page", "'compare'");
    return window;
}

static CwStandingRow *row_with(CwWindow *window, const char *text)
{
    GtkWidget *list = gtk_widget_get_parent(cw_driver_find(window, CW_TYPE_STANDING_ROW, 0));
    return CW_STANDING_ROW(
        gtk_widget_get_ancestor(cw_driver_find_text(list, text), CW_TYPE_STANDING_ROW));
}

static void test_run_choose_and_pin(void)
{
    CwWindow *window = open_grid("naive-bayes", NULL);
    GtkWidget *page = cw_driver_find(window, CW_TYPE_COMPARE_PAGE, 0);
    cw_driver_click(cw_driver_find_text(page, "Compare 2 Scenarios"));
    wait_until(window, "simply moving the threshold", TRUE);
    g_assert_null(cw_standing_row_get_scenario(row_with(window, "Flag nobody")));

    cw_driver_click(cw_driver_find_text(row_with(window, "SMOTE"), "SMOTE"));
    cw_driver_settle(window);
    g_assert_cmpstr(cw_driver_state(window, "sampler"), ==, "smote:ratio=0.1");
    g_assert_cmpstr(cw_driver_state(window, "model"), ==, "naive-bayes");
    g_assert_cmpstr(cw_driver_state(window, "advice"), ==, "prefer-other");
    cw_driver_click(cw_driver_find_text(window, "Drop Resampling"));
    cw_driver_settle(window);
    g_assert_cmpstr(cw_driver_state(window, "sampler"), ==, "none");
    g_assert_cmpstr(cw_driver_state(window, "advice"), ==, "adopt");
    cw_driver_activate(window, "undo");

    CwSession *session = cw_view_get_session(window);
    cw_driver_click(cw_driver_find_text(page, "Pin Current"));
    cw_driver_settle(window);
    g_assert_cmpuint(cw_session_get_study(session)->pins->len, ==, 1);
    cw_session_pin(session, &cw_session_get_study(session)->scenario, "<b>Plan A</b>");
    cw_assert_shows(page, "<b>Plan A</b>");

    /* 100 frauds at 7 each. */
    cw_driver_set(window, "cost-fn", "7.0");
    wait_until(window, "flagging nobody", TRUE);
    wait_until(window, "5,000,000", FALSE);
    cw_assert_shows(row_with(window, "Flag nobody"), "700");

    GtkWidget *figures = cw_driver_find(
        gtk_widget_get_parent(cw_driver_find(page, CW_TYPE_FIGURE_CARD, 0)), CW_TYPE_CHOOSER, 0);
    g_signal_emit_by_name(figures, "chosen", "winners");
    g_assert_nonnull(cw_figure_view_get_figure(cw_driver_find(page, CW_TYPE_FIGURE_VIEW, 0)));
    g_signal_emit_by_name(figures, "chosen", "sweep");
    wait_until(window, "Click a point", TRUE);
    cw_driver_close(window);
}

static void test_stopping_keeps_what_is_done(void)
{
    CwWindow *window = open_grid("naive-bayes", "boosting:trees=5000,rate=0.001");
    cw_driver_click(cw_driver_find_text(window, "Compare 4 Scenarios"));
    wait_until(window, "2 of 4 done", TRUE);
    cw_driver_set(window, "cost-fp", "50.0");
    cw_assert_shows(window, "2 of 4 done");
    g_assert_cmpstr(cw_driver_state(window, "advice"), ==, "");
    cw_assert_shows(window, "once every scenario has run");

    cw_driver_click(cw_driver_find_text(window, "Stop"));
    wait_until(window, "was stopped", TRUE);
    wait_until(window, "simply moving the threshold", TRUE);
    g_assert_nonnull(cw_standing_row_get_scenario(row_with(window, "SMOTE")));

    /* Closing in mid-run must be clean too. */
    cw_driver_click(cw_driver_find_text(window, "Compare 4 Scenarios"));
    wait_until(window, "2 of 4 done", TRUE);
    cw_driver_close(window);
}

static void test_ticks_for_own_settings_come_and_go(void)
{
    CwWindow *window = cw_driver_open("sample:two-columns");
    cw_driver_set(window, "page", "'compare'");
    GtkWidget *page = cw_driver_find(window, CW_TYPE_COMPARE_PAGE, 0);
    cw_driver_set(window, "sampler", "'smote:k=17'");
    cw_assert_shows(page, "17");
    cw_driver_set(window, "sampler", "'smote:k=19'");
    g_assert_null(cw_driver_find_text(page, "17"));
    cw_assert_shows(page, "19");
    cw_assert_shows(page, "NearMiss");

    /* Four models with three samplers, two weighted ones alone, and the current scenario. */
    cw_driver_click(cw_driver_find_text(page, "Random undersampling"));
    cw_assert_shows(page, "Compare 15 Scenarios");

    /* A study that opens with pins shows them at once. */
    CwSession *session = cw_view_get_session(window);
    cw_session_pin(session, &cw_session_get_study(session)->scenario, "Plan A");
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    cw_session_open(session, study);
    wait_until(window, "Plan A", TRUE);
    cw_driver_close(window);
}

static void test_a_saved_pin_keeps_its_columns(void)
{
    CwWindow *window = cw_driver_open("sample:two-columns");
    cw_driver_set(window, "page", "'compare'");
    cw_driver_click(cw_driver_find_text(window, "Pin the Current Scenario"));
    cw_driver_set(window, "ignore", "'distance'");
    wait_until(window, "with “distance”", TRUE);
    g_assert_false(cw_session_is_pinned(cw_view_get_session(window)));
    g_autofree char *json = cw_study_json_write(cw_session_get_study(cw_view_get_session(window)));
    g_assert_nonnull(strstr(json, "amount\\u000adistance"));

    cw_driver_click(
        cw_driver_find_text(cw_driver_find(window, CW_TYPE_STANDING_ROW, 0), "with “distance”"));
    cw_driver_settle(window);
    g_assert_cmpstr(cw_driver_state(window, "ignore"), ==, "");
    g_assert_true(cw_session_is_pinned(cw_view_get_session(window)));
    cw_driver_close(window);
}

int main(int argc, char **argv)
{
    cw_driver_init(&argc, &argv);
    g_test_add_func("/compare/run-choose-and-pin", test_run_choose_and_pin);
    g_test_add_func("/compare/stopping-keeps-what-is-done", test_stopping_keeps_what_is_done);
    g_test_add_func("/compare/own-settings", test_ticks_for_own_settings_come_and_go);
    g_test_add_func("/compare/pinned-columns", test_a_saved_pin_keeps_its_columns);
    return cw_driver_run();
}
