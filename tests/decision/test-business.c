/* The business case on ten payments whose every figure is worked out by hand. */
#include "engine/decision/business/action-list.h"
#include "engine/decision/business/assumptions.h"
#include "engine/decision/intervals.h"
#include "engine/study/settings/setting.h"
#include "support/support.h"
#include "support/tables.h"

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon((a), (b), 1e-9)

/* Acting costs 10 and prevents half of the amount, so a row's value is risk × amount ÷ 2 − 10. The
 * first five fall on a Sunday, and the rest on the Monday after. */
static const char payments[] = "day,risk,amount,rule,label\n"
                               "2025-01-05,0.9,10,Y,fraud\n"  /* −5.5 */
                               "2025-01-05,0.5,200,N,fraud\n" /* 40 */
                               "2025-01-05,0.2,400,N,ok\n"    /* 30 */
                               "2025-01-05,0.8,20,y,ok\n"     /* −2 */
                               "2025-01-05,0.1,30,N,ok\n"     /* −8.5 */
                               "2025-01-06,0.6,100,Y,fraud\n" /* 20 */
                               "2025-01-06,0.4,150,,fraud\n"  /* 20 */
                               "2025-01-06,0.7,15,Y,ok\n"     /* −4.75 */
                               "2025-01-06,0.1,100,N,ok\n"    /* −5 */
                               "2025-01-06,0.05,50,N,ok\n";   /* −8.75 */

#define CAMPAIGN "score=risk cost-fn-column=amount cost-action=10 success=0.5 threshold=0 "

/* `settings` are NAME=VALUE, with spaces between. */
static CwStudy *study_of(const char *table, const char *settings)
{
    g_autoptr(CwSource) source = cw_test_source(table);
    CwStudy *study = cw_study_new(source);
    g_autofree char *all = g_strconcat("target=label positive=fraud folds=2 ", settings, NULL);
    g_auto(GStrv) words = g_strsplit(g_strstrip(all), " ", -1);
    for (char **word = words; *word; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
        g_assert_true(cw_setting_set(cw_setting_find(parts[0]), study, parts[1], NULL));
    }
    return study;
}

static CwDecision *decide(const char *table, const char *settings)
{
    g_autoptr(CwStudy) study = study_of(table, settings);
    g_autoptr(GError) error = NULL;
    CwDecision *decision = cw_study_decision(study, &study->scenario, NULL, NULL, &error);
    g_assert_no_error(error);
    return decision;
}

static void assert_flags(const CwDecision *decision, const char *expected)
{
    char flags[16] = "";
    for (gsize row = 0; row < decision->scores->n_rows; row++)
        flags[row] = cw_decision_predicted(decision, 0, row) ? 'X' : '.';
    g_assert_cmpstr(flags, ==, expected);
}

static double cost_of(const CwOutcome *outcome)
{
    return outcome->metrics[CW_METRIC_COST];
}

static void test_rows_have_their_own_stakes(void)
{
    g_autoptr(CwDecision) decision = decide(payments, CAMPAIGN);
    assert_flags(decision, ".XX..XX...");
    assert_near(cost_of(&decision->expected), 4 * 10 + 450 / 2.0 + 10);
    assert_near(cost_of(&decision->flag_none), 460);
    assert_near(cost_of(&decision->flag_all), 100 + 230);
    assert_near(decision->saving, 330 - 275);
    /* Of the 24 pairs, the scores put 6 + 4 + 4 + 4 in order. */
    assert_near(decision->expected.metrics[CW_METRIC_ROC_AUC], 18.0 / 24);

    g_autoptr(CwDecision) by_score = decide(payments, CAMPAIGN "flag-by=score threshold=0.6");
    assert_flags(by_score, "X..X.X.X..");

    /* Frauds count 0.5 times and the others 4 ÷ 3 times. */
    g_autoptr(CwDecision) rarer = decide(payments, CAMPAIGN "prevalence=0.2");
    assert_near(cost_of(&rarer->expected), 0.5 * (30 + 225 + 10) + 40.0 / 3);
}

static void test_against_todays_rule(void)
{
    g_autoptr(CwDecision) decision = decide(payments, CAMPAIGN "baseline=rule");
    assert_near(cost_of(&decision->baseline), 40 + 110 / 2.0 + 350);
    assert_near(decision->saving, 445 - 275);
    CwSwap rows = cw_decision_swap(decision), money = cw_decision_swap_money(decision);
    g_assert_true(rows.gained == 2 && rows.lost == 1 && rows.added == 1 && rows.cleared == 2);
    g_assert_true(money.gained == 155 && money.lost == 5 && money.added == -10 &&
                  money.cleared == 20);

    g_autoptr(CwDecision) large = decide(payments, CAMPAIGN "baseline=amount=>=150");
    assert_near(cost_of(&large->baseline), 30 + 175 + 110);
    g_autoptr(CwDecision) opposite = decide(payments, CAMPAIGN "baseline=RULE=n");
    assert_near(opposite->baseline.confusion.fp, 4);
}

/* The four flags gain success × miss × 450 − 4 × action. Against the rule it is 340 and no more
 * flags. */
static void test_break_even(void)
{
    g_autoptr(CwDecision) decision = decide(payments, CAMPAIGN "baseline=rule");
    const CwOutcome *nobody = &decision->flag_none;
    assert_near(cw_decision_break_even(decision, nobody, CW_ASSUMED_SUCCESS), 40.0 / 450);
    assert_near(cw_decision_break_even(decision, nobody, CW_ASSUMED_COST_ACTION), 225.0 / 4);
    assert_near(cw_decision_break_even(decision, nobody, CW_ASSUMED_COST_FN), 40.0 / 225);
    g_assert_true(
        isnan(cw_decision_break_even(decision, &decision->baseline, CW_ASSUMED_COST_ACTION)));
    assert_near(cw_decision_saving_if(decision, &decision->baseline, CW_ASSUMED_SUCCESS, 0.25), 85);
}

static void test_capacity(void)
{
    const char *const cases[][2] = {
        {CAMPAIGN "capacity=3", ".XX..X...."},
        {CAMPAIGN "date=day capacity=1/day", ".X...X...."},
        {CAMPAIGN "date=day capacity=1/week", ".X...X...."},
        {CAMPAIGN "date=day capacity=1/month", ".X........"},
        {CAMPAIGN "per=day volume=5 capacity=1/day", ".XX......."},
        {CAMPAIGN "capacity=9", ".XX..XX..."},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CwDecision) decision = decide(payments, cases[i][0]);
        assert_flags(decision, cases[i][1]);
        g_assert_cmpint(decision->against, ==, CW_AGAINST_NOBODY);
    }
}

/* Twenty days of ten rows, of which the first is a fraud and has the highest risk. */
static char *twenty_days(const char *last_day)
{
    GString *table = g_string_new("day,risk,label\n");
    for (guint row = 0; row < 200; row++) {
        g_autofree char *day = g_strdup_printf("2025-01-%02u", 1 + row / 10);
        g_string_append_printf(table, "%s,0.%u%03u,%s\n", last_day && row >= 190 ? last_day : day,
                               9 - row % 10, row, row % 10 ? "ok" : "fraud");
    }
    return g_string_free(table, FALSE);
}

static void test_capacity_under_a_what_if(void)
{
    const struct {
        const char *settings;
        double caught, flagged; /* in all the days */
        gsize listed;
    } cases[] = {
        /* A fraud stands for 4, so a quarter of each fits into its day. */
        {"capacity=1/day prevalence=0.4", 20, 20, 5},
        /* A fraud stands for 0.1 and another row for 1.1, so one of each fits, and 0.8 is left. */
        {"capacity=2/day prevalence=0.01", 2, 2 + 1.1 * (20 + 14), 40},
        /* Every row stands for 5: two flags a day are 8 of the 20 frauds. */
        {"capacity=2/day per=day volume=50", 8, 8, 8},
    };
    g_autofree char *table = twenty_days(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *settings =
            g_strconcat("score=risk threshold=0 date=day ", cases[i].settings, NULL);
        g_autoptr(CwDecision) decision = decide(table, settings);
        const CwConfusion *counts = &decision->expected.confusion;
        assert_near(counts->tp, cases[i].caught);
        assert_near(counts->tp + counts->fp, cases[i].flagged);
        g_autoptr(CwActionList) list = cw_action_list_new(decision, NULL, NULL);
        g_assert_cmpuint(list->n_actions, ==, cases[i].listed);
    }
}

static void test_undated_rows_are_counted(void)
{
    g_autofree char *table = twenty_days("");
    g_autoptr(CwDecision) decision = decide(table, "score=risk date=day capacity=1/day");
    g_assert_cmpuint(cw_warnings_find(decision->worklist->warnings, "undated")->count, ==, 10);
}

static void test_periods(void)
{
    g_autoptr(CwDecision) dated = decide(payments, CAMPAIGN "date=day per=week");
    assert_near(dated->per_period, 7 / 2.0);
    g_autoptr(CwDecision) counted = decide(payments, CAMPAIGN "date=day per=week volume=1,200");
    assert_near(counted->per_period, 120);
    /* 2024-03-31 and the two days after it. */
    g_assert_cmpint(cw_period_of(CW_PERIOD_QUARTER, 19813.9) + 1, ==,
                    cw_period_of(CW_PERIOD_QUARTER, 19814));
    g_assert_cmpint(cw_period_of(CW_PERIOD_MONTH, 19814), ==, cw_period_of(CW_PERIOD_MONTH, 19815));
}

static void test_action_list(void)
{
    g_autoptr(CwDecision) decision = decide(payments, CAMPAIGN);
    g_autoptr(CwActionList) list = cw_action_list_new(decision, NULL, NULL);
    const double expected[][2] = {{1, 40}, {2, 30}, {5, 20}, {6, 20}};
    g_assert_cmpuint(list->n_actions, ==, G_N_ELEMENTS(expected));
    for (gsize i = 0; i < G_N_ELEMENTS(expected); i++) {
        assert_near(list->actions[i].table_row, expected[i][0]);
        assert_near(list->actions[i].value, expected[i][1]);
    }
}

static void test_refusals(void)
{
    const char *const cases[][2] = {
        {"cost-fn-column=rule", "The cost column “rule” does not hold numbers"},
        {"baseline=amount", "Its values: 10 to 400"},
        {"baseline=rule=maybe", "is never “maybe”"},
        {"baseline=label", "is the target"},
        {"target= positive= baseline=label=fraud", "is the target"},
        {"date=amount", "does not hold dates"},
        {"per=month", "volume"},
        {"capacity=5/day", "volume"},
        {"volume=100", "needs its period"},
        {"split=2025-01-06", "--order"},
        {"order=day split=2025-01-07", "no later than 2025-01-06"},
        {"order=day split=06/01/2025", "written in the same way"},
        {"order=day gap=1", "leaves no rows"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *settings = g_strconcat(CAMPAIGN, cases[i][0], NULL);
        g_autoptr(CwStudy) study = study_of(payments, settings);
        g_autoptr(GError) error = NULL;
        g_assert_null(cw_study_decision(study, &study->scenario, NULL, NULL, &error));
        cw_assert_contains(error->message, cases[i][1]);
    }
}

/* One row in ten is fraud, which shows in x. `lost` is the amount where it was. */
static char *simulate(guint rows, guint64 seed)
{
    GString *text = g_string_new("day,x,amount,lost,rule,label\n");
    CwRandom random = cw_random_new(seed, "payments");
    for (guint row = 0; row < rows; row++) {
        gboolean fraud = row % 10 == 0;
        double x = cw_random_normal(&random) + fraud, amount = exp(4 + cw_random_normal(&random));
        g_string_append_printf(text, "2025-03-%02u,%.4f,%.2f,%.2f,%d,%s\n", 1 + row * 20 / rows, x,
                               amount, fraud * amount, x + cw_random_normal(&random) > 2,
                               fraud ? "fraud" : "ok");
    }
    return g_string_free(text, FALSE);
}

static void test_a_loss_known_afterwards_only_prices(void)
{
    g_autofree char *table = simulate(400, 1);
    g_autoptr(CwDecision) decision = decide(table, "cost-fn-column=lost cost-action=5");
    g_assert_false(cw_decision_is_by_value(decision));
    g_assert_cmpint(decision->scores->dataset->roles[3], ==, CW_ROLE_IGNORED);
    cw_assert_warns(decision->scores->dataset->warnings, "cost-leak", "lost");
    g_assert_false(cw_decision_is_in_doubt(decision, NULL));

    g_autoptr(CwDecision) forced = decide(table, "cost-fn-column=lost cost-action=5 flag-by=value");
    g_assert_true(cw_decision_is_in_doubt(forced, NULL));
}

static void test_cut_off_and_gap(void)
{
    g_autofree char *table = simulate(400, 1);
    g_autoptr(CwDecision) decision = decide(table, "ignore=lost order=day split=2025-03-16 gap=3");
    g_assert_cmpuint(decision->scores->trained.rows, ==, 12UL * 20);
    g_assert_cmpuint(decision->scores->judged.rows, ==, 5UL * 20);
    assert_near(decision->scores->judged.from - decision->scores->trained.to, 4);
}

/* A tree that may not split scores every row with the frauds' share of the weight. */
static void test_values_rest_on_corrected_scores(void)
{
    g_autofree char *table = simulate(400, 1);
    const char *const shifts[] = {"sampler=smote model=tree:leaf=999",
                                  "model=tree:leaf=999,weights=cost"};
    for (gsize i = 0; i < G_N_ELEMENTS(shifts); i++) {
        g_autofree char *settings =
            g_strconcat("ignore=lost cost-fn-column=amount cost-action=5 ", shifts[i], NULL);
        g_autoptr(CwDecision) decision = decide(table, settings);
        g_assert_cmpfloat(decision->scores->repeats[0].scores[0], >, 0.45);
        g_assert_cmpfloat_with_epsilon(cw_scores_chance(decision->scores, 0, 0), 0.1, 1e-4);
    }
}

/* The curves' sums against the definition, row by row. */
static void check_row_by_row(const CwDecision *decision, guint capacity)
{
    const CwScores *scores = decision->scores;
    const CwColumn *const *columns = scores->dataset->columns;
    double costs[2] = {0}, gained = 0, each_day[20] = {0};
    for (gsize row = 0; row < scores->n_rows; row++) {
        gboolean flags[] = {columns[4]->numbers[row] == 1,
                            cw_decision_predicted(decision, 0, row) == 1};
        double amount = columns[2]->numbers[row];
        for (guint i = 0; i < 2; i++)
            costs[i] += scores->labels[row] ? 2 * amount * (flags[i] ? 0.4 : 1) + 5 * flags[i]
                                            : flags[i] * (5 + 0.05 * amount);
        gained += scores->labels[row] && flags[1] && !flags[0];
        each_day[row * 20 / scores->n_rows] += flags[1];
    }
    g_assert_cmpfloat_with_epsilon(decision->saving, costs[0] - costs[1], 1e-6);
    assert_near(cw_decision_swap(decision).gained, gained);
    for (guint day = 0; day < G_N_ELEMENTS(each_day); day++)
        g_assert_cmpfloat(each_day[day], <=, capacity);
    g_autoptr(CwIntervals) intervals = cw_intervals_new(decision, NULL, NULL);
    g_assert_true(intervals->saving.low < decision->saving &&
                  decision->saving < intervals->saving.high);
}

static void test_any_case_adds_up(void)
{
    const char *const rules[] = {"cost", "0", "recall:0.8", "alerts:15%", "f1"};
    for (guint seed = 0; seed < 10; seed++) {
        g_autofree char *table = simulate(300, seed);
        guint capacity = 1 + seed * seed / 4;
        g_autofree char *settings = g_strdup_printf(
            "ignore=lost folds=3 cost-fn-column=amount cost-fp-column=amount cost-action=5 success=0.6 cost-fn=2 "
            "cost-fp=0.05 baseline=rule date=day capacity=%u/day threshold=%s flag-by=%s",
            capacity, rules[seed % G_N_ELEMENTS(rules)], seed % 2 ? "score" : "value");
        g_autoptr(CwDecision) decision = decide(table, settings);
        check_row_by_row(decision, capacity);
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/business/stakes", test_rows_have_their_own_stakes);
    g_test_add_func("/business/todays-rule", test_against_todays_rule);
    g_test_add_func("/business/break-even", test_break_even);
    g_test_add_func("/business/capacity", test_capacity);
    g_test_add_func("/business/capacity-under-a-what-if", test_capacity_under_a_what_if);
    g_test_add_func("/business/undated", test_undated_rows_are_counted);
    g_test_add_func("/business/periods", test_periods);
    g_test_add_func("/business/action-list", test_action_list);
    g_test_add_func("/business/refusals", test_refusals);
    g_test_add_func("/business/cost-leak", test_a_loss_known_afterwards_only_prices);
    g_test_add_func("/business/cut-off", test_cut_off_and_gap);
    g_test_add_func("/business/corrected-scores", test_values_rest_on_corrected_scores);
    g_test_add_func("/business/adds-up", test_any_case_adds_up);
    return g_test_run();
}
