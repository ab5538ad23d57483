/* Segments, deciles and net benefit worked out by hand, and blind spots planted or absent. */
#include "engine/metrics/deciles.h"
#include "engine/reasons/net-benefit.h"
#include "reasons/cases.h"
#include "support/support.h"

static const char loans[] = "day,job,risk,label\n"
                            "2025-01-05,office,0.9,bad\n"
                            "2025-01-09,office,0.8,good\n"
                            "2025-01-12,sales,0.7,bad\n"
                            "2025-01-20,sales,0.6,good\n"
                            "2025-02-02,sales,0.55,good\n"
                            "2025-02-03,office,0.4,bad\n"
                            "2025-02-11,office,0.3,good\n"
                            "2025-02-12,office,0.2,good\n"
                            "2025-02-20,office,0.15,good\n"
                            "2025-02-27,,0.1,good\n";

static void test_segments_by_hand(void)
{
    g_autoptr(CwDecision) decision = cw_test_decide(loans, "score=risk");
    g_autoptr(CwSegments) jobs = cw_segments_new(decision, "JOB", NULL);
    g_assert_cmpuint(jobs->count, ==, 3);
    const CwSegment *office = &jobs->each[0], *sales = &jobs->each[1];
    g_assert_cmpstr(sales->label, ==, "sales");
    g_assert_true(jobs->each[2].is_missing && isnan(jobs->each[2].rates[CW_RATE_RECALL]));
    assert_near(office->rates[CW_RATE_RECALL], 1 / 2.0);
    assert_near(office->rates[CW_RATE_FALSE_ALARMS], 1 / 4.0);
    assert_near(sales->ratios[CW_RATE_FALSE_ALARMS], 4);
    assert_near(sales->ratios[CW_RATE_FLAGGED], 3);
    /* Wilson's interval for 1 of 4. */
    g_assert_cmpfloat_with_epsilon(office->intervals[CW_RATE_FALSE_ALARMS].low, 0.0456, 1e-4);
    g_assert_cmpfloat_with_epsilon(office->intervals[CW_RATE_FALSE_ALARMS].high, 0.6994, 1e-4);
    g_assert_null(jobs->worse_off);

    g_autoptr(CwFindings) found = cw_test_find(decision, (CwFindRequest){CW_FIND_PERIODS});
    const CwSegments *months = found->segments->pdata[0];
    g_assert_cmpstr(months->each[1].label, ==, "2025-02");
    g_assert_cmpuint(months->each[1].rows, ==, 6);
    assert_near(months->each[0].confusion.fp + months->each[1].confusion.fp, 3);
}

static void test_deciles_and_net_benefit_by_hand(void)
{
    g_autoptr(CwDecision) decision = cw_test_decide(loans, "score=risk");
    CwDecile deciles[CW_N_DECILES];
    cw_curve_deciles(cw_scores_curve(decision->scores, 0), 0, deciles);
    assert_near(deciles[0].lift, 10 / 3.0);
    assert_near(deciles[1].lift, 0);
    assert_near(deciles[4].cumulative_recall, 2 / 3.0);
    assert_near(cw_curve_ks(cw_scores_curve(decision->scores, 0)), 1 - 3 / 7.0);
    CwNetBenefit benefit = cw_decision_net_benefit(decision, 0.25);
    assert_near(benefit.model, 0.3 - 0.4 / 3);
    assert_near(benefit.everybody, 0.3 - 0.7 / 3);
}

/* Three in four frauds are caught, but for those of the channel `blind`. */
static CwDecision *decide_channels(guint64 seed, guint blind)
{
    g_autoptr(GString) text = g_string_new("channel,shop,risk,label\n");
    CwRandom random = cw_random_new(seed, "channels");
    for (guint row = 0; row < 900; row++) {
        guint channel = cw_random_below(&random, 6), shop = cw_random_below(&random, 30);
        gboolean fraud = row % 3 == 0,
                 caught = fraud && channel != blind && cw_random_uniform(&random) < 0.75;
        g_string_append_printf(text, "c%u,s%u,%.4f,%s\n", channel, shop,
                               0.5 * caught + 0.49 * cw_random_uniform(&random),
                               fraud ? "fraud" : "ok");
    }
    return cw_test_decide(text->str, "score=risk");
}

static void test_blind_spots_are_found_and_not_invented(void)
{
    CwBlindSpot spots[CW_MOST_BLIND_SPOTS];
    g_autoptr(CwDecision) planted = decide_channels(0, 4);
    g_assert_cmpuint(cw_blind_spots_find(planted, spots, NULL), ==, 1);
    g_assert_cmpstr(spots[0].column, ==, "channel");
    g_assert_cmpstr(spots[0].value, ==, "c4");
    assert_near(spots[0].recall, 0);
    guint invented = 0;
    for (guint seed = 0; seed < 40; seed++) {
        g_autoptr(CwDecision) even = decide_channels(seed, G_MAXUINT);
        invented += cw_blind_spots_find(even, spots, NULL) > 0;
    }
    g_assert_cmpuint(invented, <=, 2);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/segments/by-hand", test_segments_by_hand);
    g_test_add_func("/segments/deciles", test_deciles_and_net_benefit_by_hand);
    g_test_add_func("/segments/blind-spots", test_blind_spots_are_found_and_not_invented);
    return g_test_run();
}
