#include "engine/study/bundled-tables.h"
#include "engine/values/typed-number.h"
#include "model/edits/chain-edits.h"
#include "model/edits/setting-edits.h"
#include "model/lists/positions.h"
#include "support/support.h"

static CwEngine *engine;

static void settle(CwSession *session)
{
    while (cw_activity_is_busy(cw_session_get_activity(session)))
        g_main_context_iteration(NULL, TRUE);
}

static CwSession *open_sample(void)
{
    CwSession *session = cw_session_new(engine);
    g_autoptr(CwStudy) study = cw_study_from_bundled("two-columns", NULL);
    cw_session_open(session, study);
    settle(session);
    return session;
}

static void set(CwSession *session, const char *id, const char *text)
{
    g_assert_true(cw_session_set(session, id, text, NULL));
}

static void assert_setting(CwSession *session, const char *id, const char *expected)
{
    g_autofree char *text = cw_setting_get(cw_setting_find(id), cw_session_get_study(session));
    g_assert_cmpstr(text, ==, expected);
}

static void test_typed_numbers(void)
{
    const struct {
        const char *text;
        double value;
    } cases[] = {
        {"50,000", 50000}, {"50 000", 50000}, {"$1,234.50", 1234.5}, {"1.234,5 €", 1234.5},
        {"0,5", 0.5},      {"0,004", 0.004},  {"1,5", 1.5},          {"0.7%", 0.007},
        {"1e-4", 0.0001},  {"１２０", 120},   {"1.000.000", 1e6},    {"1.250", 1.25},
        {"−3", -3},
    };
    double value = 0;
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_true(cw_parse_typed_number(cases[i].text, &value, NULL));
        g_assert_cmpfloat(value, ==, cases[i].value);
    }
    const char *refused[] = {"", "ten", "1,2,3", "5k", "%"};
    for (guint i = 0; i < G_N_ELEMENTS(refused); i++)
        g_assert_false(cw_parse_typed_number(refused[i], &value, NULL));
}

static void test_terms_never_refit(void)
{
    g_autoptr(CwSession) session = open_sample();
    const CwScores *scores = cw_session_get_decision(session)->scores;
    set(session, "cost-fn", "900");
    set(session, "threshold", "0.25");
    /* With no turn of the main loop. */
    g_assert_true(cw_session_has_current_decision(session));
    g_assert_true(cw_session_get_decision(session)->scores == scores);
    g_assert_cmpfloat(cw_session_get_decision(session)->threshold, ==, 0.25);
    g_assert_null(cw_session_get_intervals(session));
    settle(session);
    g_assert_nonnull(cw_session_get_intervals(session));
}

static void test_the_latest_edit_wins(void)
{
    g_autoptr(CwSession) session = open_sample();
    const CwScores *first = cw_session_get_decision(session)->scores;
    set(session, "sampler", "gan");
    g_assert_true(cw_activity_is_busy(cw_session_get_activity(session)));
    g_assert_true(cw_session_get_decision(session)->scores == first);
    set(session, "sampler", "tomek");
    settle(session);
    g_assert_cmpstr(cw_session_get_decision(session)->scores->scenario.chain.steps[0].info->id, ==,
                    "tomek");
    /* Straight from the cache. */
    g_assert_true(cw_session_get_reference(session) == first);
}

static void test_stopped_work_resumes(void)
{
    g_autoptr(CwSession) session = open_sample();
    set(session, "sampler", "smote");
    cw_activity_stop(cw_session_get_activity(session));
    settle(session);
    g_assert_true(cw_error_is_cancel(cw_session_get_error(session)));
    cw_session_resume(session);
    settle(session);
    g_assert_null(cw_session_get_error(session));
    g_assert_true(cw_session_has_current_decision(session));
}

static void test_undo_steps(void)
{
    g_autoptr(CwSession) session = open_sample();
    g_assert_false(cw_session_set(session, "folds", "1", NULL));
    set(session, "folds", "5");
    g_assert_false(cw_session_can_step(session, -1));

    set(session, "sampler", "smote:ratio=0.5+tomek");
    cw_session_hold(session, TRUE);
    for (int step = 1; step <= 9; step++)
        cw_session_set_threshold(session, step / 10.0);
    cw_session_hold(session, FALSE);
    cw_session_choose_step(session, 0, "adasyn");
    cw_session_swap_steps(session, 0);
    assert_setting(session, "sampler", "tomek+adasyn:ratio=0.5");

    cw_session_step(session, -1);
    cw_session_step(session, -1);
    assert_setting(session, "threshold", "0.9");
    cw_session_step(session, -1);
    assert_setting(session, "threshold", "cost");
    cw_session_remove_step(session, 0);
    assert_setting(session, "sampler", "tomek");
    g_assert_false(cw_session_can_step(session, 1));
}

static void test_a_bad_target_can_be_undone(void)
{
    g_autoptr(CwSession) session = open_sample();
    set(session, "target", "lable");
    settle(session);
    g_assert_nonnull(strstr(cw_session_get_error(session)->message, "lable"));
    g_assert_nonnull(cw_session_get_table(session));
    g_assert_null(cw_session_get_dataset(session));
    cw_session_step(session, -1);
    settle(session);
    g_assert_true(cw_session_has_current_decision(session));
}

static gpointer ignore_cancel(gconstpointer gate, CwCache *cache, CwJob *job, GError **error)
{
    return g_async_queue_pop((GAsyncQueue *)gate);
}

static void test_work_that_cannot_stop_holds_nothing_up(void)
{
    static const CwSlotKind kind = {CW_LANE_SCENARIO, .work = ignore_cancel,
                                    (GDestroyNotify)g_async_queue_unref, g_free};
    g_autoptr(CwSlot) slot = cw_slot_new(engine, &kind);
    g_autoptr(GAsyncQueue) stuck = g_async_queue_new();
    GAsyncQueue *ready = g_async_queue_new();
    g_async_queue_push(ready, g_strdup("new"));
    cw_slot_request(slot, "old", g_async_queue_ref(stuck));
    cw_slot_request(slot, "new", ready);
    while (cw_slot_is_busy(slot))
        g_main_context_iteration(NULL, TRUE);
    g_async_queue_push(stuck, g_strdup("old"));
    cw_engine_drain(engine);
    g_assert_cmpstr(cw_slot_get_current(slot), ==, "new");
}

static void test_a_typed_cost_brings_its_currency(void)
{
    g_autoptr(CwSession) session = open_sample();
    set(session, "cost-fn", "€50 000");
    set(session, "cost-fp", "$3");
    assert_setting(session, "cost-fn", "50000");
    assert_setting(session, "currency", "€");
    settle(session);
}

static void test_a_row_keeps_its_item_while_it_is_held(void)
{
    g_autoptr(CwPositions) rows = g_object_new(CW_TYPE_POSITIONS, NULL);
    cw_positions_set_count(rows, 1600);
    g_autoptr(GObject) first = g_list_model_get_item(G_LIST_MODEL(rows), 7);
    g_autoptr(GObject) again = g_list_model_get_item(G_LIST_MODEL(rows), 7);
    g_autoptr(GObject) other = g_list_model_get_item(G_LIST_MODEL(rows), 8);
    g_assert_true(first == again && first != other);
    g_assert_null(g_list_model_get_item(G_LIST_MODEL(rows), 1600));
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/session/typed-numbers", test_typed_numbers);
    g_test_add_func("/session/terms", test_terms_never_refit);
    g_test_add_func("/session/latest", test_the_latest_edit_wins);
    g_test_add_func("/session/stop", test_stopped_work_resumes);
    g_test_add_func("/session/undo", test_undo_steps);
    g_test_add_func("/session/bad-target", test_a_bad_target_can_be_undone);
    g_test_add_func("/session/stuck", test_work_that_cannot_stop_holds_nothing_up);
    g_test_add_func("/session/currency", test_a_typed_cost_brings_its_currency);
    g_test_add_func("/session/row-list", test_a_row_keeps_its_item_while_it_is_held);
    engine = cw_engine_new();
    int status = g_test_run();
    cw_engine_drain(engine);
    cw_engine_unref(engine);
    return status;
}
