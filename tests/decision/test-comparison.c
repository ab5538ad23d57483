#include "engine/decision/assessment.h"
#include "engine/decision/sweep.h"
#include "engine/decision/winners.h"
#include "engine/learners/learner.h"
#include "engine/study/own-columns.h"
#include "support/support.h"
#include "support/tables.h"

/* Of 200 rare and 2,000 common rows, `narrow` flags 100 and 20, and `wide` 180 and 400. */
static CwComparison *compare_flags(const CwTerms *terms)
{
    g_autoptr(GString) text = g_string_new("narrow,wide,label\n");
    for (guint row = 0; row < 200; row++)
        g_string_append_printf(text, "%d,%d,rare\n", row < 100, row < 180);
    for (guint row = 0; row < 2000; row++)
        g_string_append_printf(text, "%d,%d,common\n", row < 20, row < 400);
    g_autoptr(CwSource) source = cw_test_source(text->str);
    g_autoptr(CwStudy) study = cw_study_new(source);
    study->roles.target = g_intern_string("label");
    g_autoptr(GArray) scenarios = g_array_new(FALSE, FALSE, sizeof(CwScenario));
    const char *columns[] = {"narrow", "wide"};
    for (gsize i = 0; i < G_N_ELEMENTS(columns); i++) {
        cw_roles_set_role(&study->roles, columns[i], CW_ROLE_SCORE);
        cw_scenarios_add(scenarios, &(CwScenario){.score_column = g_intern_string(columns[i])});
    }
    g_autoptr(GArray) trials = cw_study_run_trials(study, scenarios, NULL, NULL, NULL, NULL, NULL);
    return cw_comparison_new(trials, terms, NULL, NULL, NULL, NULL);
}

static void test_ties(void)
{
    /* They cost the same when a miss is worth 380 ÷ 80 false alarms. */
    g_autoptr(CwComparison) level = compare_flags(&(CwTerms){.cost_fn = 4.7});
    g_assert_cmpstr(cw_standing_scenario(&level->standings[0])->score_column, ==, "narrow");
    g_assert_true(level->standings[1].tied);

    g_autoptr(CwComparison) clear = compare_flags(&(CwTerms){.cost_fn = 12});
    g_assert_cmpfloat(clear->standings[0].value, ==, 20 * 12 + 400);
    g_assert_false(clear->standings[1].tied);
    g_assert_true(clear->standings[0].proven);
}

static void test_the_goal_ranks(void)
{
    static const struct {
        CwTerms terms;
        CwMetric metric;
        const char *winner;
    } cases[] = {
        {{0}, CW_METRIC_AVERAGE_PRECISION, "narrow"},
        {{.rule = {CW_RULE_RECALL, 0.8}}, CW_METRIC_SPECIFICITY, "wide"},
        {{.rule = {CW_RULE_PRECISION, 0.25}}, CW_METRIC_RECALL, "wide"},
        {{.rule = {CW_RULE_ALERTS, 200}}, CW_METRIC_RECALL, "narrow"},
        {{.cost_fn = 2, .rule = {CW_RULE_RECALL, 0.4}}, CW_METRIC_COST, "narrow"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CwComparison) comparison = compare_flags(&cases[i].terms);
        g_assert_cmpint(comparison->metric, ==, cases[i].metric);
        g_assert_cmpstr(cw_standing_scenario(comparison->standings)->score_column, ==,
                        cases[i].winner);
    }
}

static void test_a_figure_has_one_interval(void)
{
    g_autoptr(CwComparison) comparison = compare_flags(&(CwTerms){.cost_fn = 12});
    const CwStanding *best = comparison->standings;
    g_autoptr(CwIntervals) alone = cw_intervals_new(cw_standing_decision(best), NULL, NULL);
    g_assert_cmpmem(alone->metrics, sizeof alone->metrics, best->intervals->metrics,
                    sizeof alone->metrics);
    g_assert_cmpfloat(alone->saving.low, ==, best->intervals->saving.low);
    g_assert_cmpfloat(best->saving.low, <, alone->saving.low);
}

/* Of 100 rare and 100 common rows a column flags `caught` and 50, and has no score for the last
 * `gaps` common ones. Every mistake costs 1. */
static CwStudy *study_of_flags(guint caught, guint gaps)
{
    g_autoptr(GString) text = g_string_new("flag,x,label\n");
    for (guint row = 0; row < 100; row++)
        g_string_append_printf(text, "%d,%u,rare\n%s,%u,common\n", row < caught, row % 7,
                               row >= 100 - gaps ? "" : (row < 50 ? "1" : "0"), row % 7);
    g_autoptr(CwSource) source = cw_test_source(text->str);
    CwStudy *study = cw_study_new(source);
    study->roles.target = g_intern_string("label");
    study->roles.positive = g_intern_string("rare");
    cw_roles_set_role(&study->roles, "flag", CW_ROLE_SCORE);
    study->scenario.score_column = g_intern_string("flag");
    return study;
}

static void test_fewer_rows_do_not_win(void)
{
    g_autoptr(CwStudy) study = study_of_flags(50, 40);
    study->terms.cost_fn = 1;
    study->grid_run = TRUE;
    g_array_append_val(study->grid_models, study->scenario.model);
    g_autoptr(CwComparison) comparison = cw_study_compare(study, NULL, NULL, NULL, NULL);
    g_assert_cmpuint(comparison->n_standings, ==, 1);
    g_assert_null(cw_standing_scenario(comparison->standings)->score_column);
    cw_assert_contains(g_array_index(comparison->failures, CwTrial, 0).failure, "160 of the 200");
}

static CwAssessment assess_column(const CwComparison *comparison, const char *column)
{
    return cw_assess_standing(
        comparison, cw_comparison_find(comparison, &(CwScenario){.score_column = column}));
}

/* At 12 a miss, `narrow` costs 1,220 and `wide` 640, against 2,000 for flagging everybody. */
static void test_advice(void)
{
    g_autoptr(CwComparison) clear = compare_flags(&(CwTerms){.cost_fn = 12});
    g_assert_cmpint(assess_column(clear, "wide").advice, ==, CW_ADVICE_ADOPT);
    CwAssessment worse = assess_column(clear, "narrow");
    g_assert_cmpint(worse.advice, ==, CW_ADVICE_PREFER_OTHER);
    g_assert_cmpint(cw_assess_alone(worse.decision, worse.intervals).advice, ==, CW_ADVICE_ADOPT);
    g_assert_cmpint(cw_assess(worse.decision, worse.intervals, NULL).advice, ==, CW_ADVICE_PENDING);
    g_assert_cmpint(cw_assess(worse.decision, NULL, NULL).advice, ==, CW_ADVICE_PENDING);

    g_autoptr(CwComparison) level = compare_flags(&(CwTerms){.cost_fn = 4.7});
    g_assert_cmpint(assess_column(level, "wide").advice, ==, CW_ADVICE_ADOPT);
    g_autoptr(CwComparison) hopeless = compare_flags(&(CwTerms){.cost_fn = 1000});
    g_assert_cmpint(assess_column(hopeless, "wide").advice, ==, CW_ADVICE_UNPROVEN);
}

/* With 400 neighbours among 480 training rows, nearly all vote on every row and the scores hardly
 * differ. SMOTE's rows make the vote local again. */
static void test_resampling_that_gains_is_recommended(void)
{
    g_autoptr(GString) text = g_string_new("x,label\n");
    CwRandom random = cw_random_new(1, "rows");
    for (guint row = 0; row < 600; row++)
        g_string_append_printf(text, "%.5f,%s\n", cw_random_normal(&random) + 2.5 * (row % 10 == 0),
                               row % 10 ? "common" : "rare");
    g_autoptr(CwSource) source = cw_test_source(text->str);
    g_autoptr(CwStudy) study = cw_study_new(source);
    g_assert_true(cw_chain_parse(&study->scenario.chain, "smote", NULL));
    g_assert_true(cw_method_parse(&study->scenario.model, cw_learners(), "knn:k=400", NULL));
    g_autoptr(CwComparison) gains = cw_study_compare(study, NULL, NULL, NULL, NULL);
    g_assert_cmpint(gains->resampling, ==, CW_RESAMPLING_GAINS);
    g_assert_true(cw_scenario_resamples(cw_standing_scenario(gains->recommended)));

    g_assert_true(cw_method_parse(&study->scenario.model, cw_learners(), "logistic", NULL));
    g_autoptr(CwComparison) level = cw_study_compare(study, NULL, NULL, NULL, NULL);
    g_assert_cmpint(level->resampling, ==, CW_RESAMPLING_NO_GAIN);
    g_assert_false(cw_scenario_resamples(cw_standing_scenario(level->recommended)));
}

/* The choice changes where the stakes equal the false-alarm rate added per recall added. */
static void test_winners(void)
{
    g_autoptr(CwComparison) comparison = compare_flags(&(CwTerms){.cost_fn = 1});
    g_autoptr(GArray) bands = cw_comparison_winners(comparison, NULL, NULL);
    const guint winners[] = {CW_WINNER_FLAG_NONE, 0, 1, CW_WINNER_FLAG_ALL};
    const double stakes[] = {0.01 / 0.5, 0.19 / 0.4, 0.8 / 0.1};
    g_assert_cmpuint(bands->len, ==, G_N_ELEMENTS(winners));
    for (guint i = 0; i < bands->len; i++)
        g_assert_cmpuint(g_array_index(bands, CwWinnerBand, i).winner, ==, winners[i]);
    for (guint i = 0; i < G_N_ELEMENTS(stakes); i++)
        g_assert_cmpfloat_with_epsilon(g_array_index(bands, CwWinnerBand, i).to, log10(stakes[i]),
                                       0.1);
}

/* Just to either side of where they cost the same, which smoothing alone cannot tell apart. */
static void test_own_terms_lie_with_the_leader(void)
{
    const double miss_costs[] = {4.74, 4.76};
    for (gsize i = 0; i < G_N_ELEMENTS(miss_costs); i++) {
        g_autoptr(CwComparison) comparison = compare_flags(&(CwTerms){.cost_fn = miss_costs[i]});
        g_autoptr(GArray) bands = cw_comparison_winners(comparison, NULL, NULL);
        const CwWinnerBand *band = &g_array_index(bands, CwWinnerBand, 0);
        while (band->to < log10(miss_costs[i] / 10))
            band++;
        g_assert_cmpuint(band->winner, ==, 0);
    }
}

static void test_sweep_values(void)
{
    g_autoptr(CwSource) source = cw_test_source("x,y\n");
    g_autoptr(CwStudy) study = cw_study_new(source);
    g_assert_true(cw_chain_parse(&study->scenario.chain, "smote:k=4,ratio=0.35", NULL));
    g_autoptr(GArray) knobs = cw_scenario_knobs(&study->scenario);
    g_assert_cmpuint(knobs->len, ==, 3);
    for (guint i = 0; i < knobs->len; i++) {
        CwKnob knob = g_array_index(knobs, CwKnob, i);
        const CwMethod *method = knob.step == CW_KNOB_MODEL
                                     ? &study->scenario.model
                                     : &study->scenario.chain.steps[knob.step];
        const CwParam *param = method->info->params[knob.param];
        g_autoptr(GArray) scenarios = cw_sweep_scenarios(&study->scenario, knob);
        g_assert_cmpuint(scenarios->len, >=, 5);
        g_assert_true(cw_scenarios_hold(scenarios, &study->scenario));
        g_assert_cmpfloat(cw_knob_value(knob, &g_array_index(scenarios, CwScenario, 0)), >=,
                          param->min);
        g_assert_cmpfloat(
            cw_knob_value(knob, &g_array_index(scenarios, CwScenario, scenarios->len - 1)), <=,
            param->max);
    }
}

static void test_only_cost_weights_refit(void)
{
    g_autoptr(CwSource) source = cw_test_source("x,y\n");
    g_autoptr(CwStudy) study = cw_study_new(source);
    g_autoptr(CwStudy) priced = cw_study_copy(study);
    priced->terms = (CwTerms){.cost_fn = 9, .prevalence = 0.1, .rule = {CW_RULE_F1}};
    CwScenario scenario = study->scenario;
    for (guint weighted = 0; weighted < 2; weighted++) {
        g_assert_true(
            cw_method_set(&scenario.model, "weights", weighted ? "cost" : "balanced", NULL));
        g_autofree char *before = cw_study_scores_key(study, &scenario);
        g_autofree char *after = cw_study_scores_key(priced, &scenario);
        g_assert_cmpint(g_str_equal(before, after), ==, !weighted);
    }
}

static CwStudy *study_of_two_columns(void)
{
    g_autoptr(GString) text = g_string_new("signal,noise,label\n");
    for (guint row = 0; row < 400; row++)
        g_string_append_printf(text, "%d.5,%d,%s\n", row * 37 % 101 + (row % 5 ? 0 : 50),
                               row * 7 % 11, row % 5 ? "no" : "yes");
    g_autoptr(CwSource) source = cw_test_source(text->str);
    return cw_study_new(source);
}

static void test_a_pin_keeps_its_columns(void)
{
    g_autoptr(CwStudy) study = study_of_two_columns();
    g_autoptr(CwCache) cache = cw_cache_new(G_MAXSIZE);
    g_autoptr(CwComparison) before = cw_study_compare(study, NULL, cache, NULL, NULL);
    g_array_append_vals(study->pins, &(CwPin){"", *cw_standing_scenario(before->standings)}, 1);
    g_autoptr(CwComparison) pinned = cw_study_compare(study, NULL, cache, NULL, NULL);
    g_assert_cmpuint(pinned->n_standings, ==, 1);

    /* Without "signal" many rows are copies, and the pin must share the folds that this makes. */
    cw_roles_set_role(&study->roles, "signal", CW_ROLE_IGNORED);
    g_autoptr(CwComparison) after = cw_study_compare(study, NULL, cache, NULL, NULL);
    g_assert_cmpuint(after->n_standings, ==, 2);
    const CwScores *own = cw_standing_decision(after->standings)->scores,
                   *present = cw_standing_decision(&after->standings[1])->scores;
    g_autofree char *label = cw_scenario_label(&own->scenario);
    g_assert_cmpstr(label, ==, "Logistic regression, with “signal”");
    g_assert_cmpmem(own->repeats[0].fold_of, 400 * sizeof *own->repeats[0].fold_of,
                    present->repeats[0].fold_of, 400 * sizeof *own->repeats[0].fold_of);
    /* Two uniform ranges that overlap by half: 1 − 1/8. */
    g_assert_cmpfloat_with_epsilon(cw_scores_curve(own, 0)->roc_auc, 0.875, 0.03);
    g_assert_false(after->standings[1].tied);
    g_assert_true(after->recommended == &after->standings[1]);

    cw_study_adopt_scenario(study, &own->scenario);
    g_autoptr(CwComparison) back = cw_study_compare(study, NULL, cache, NULL, NULL);
    g_assert_cmpuint(back->n_standings, ==, 1);
    g_assert_cmpfloat(back->standings->value, ==, before->standings->value);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/comparison/ties", test_ties);
    g_test_add_func("/comparison/goal", test_the_goal_ranks);
    g_test_add_func("/comparison/one-interval", test_a_figure_has_one_interval);
    g_test_add_func("/comparison/fewer-rows-do-not-win", test_fewer_rows_do_not_win);
    g_test_add_func("/comparison/winners", test_winners);
    g_test_add_func("/comparison/own-terms-lie-with-the-leader",
                    test_own_terms_lie_with_the_leader);
    g_test_add_func("/comparison/sweep-values", test_sweep_values);
    g_test_add_func("/comparison/only-cost-weights-refit", test_only_cost_weights_refit);
    g_test_add_func("/comparison/advice", test_advice);
    g_test_add_func("/comparison/resampling-gains", test_resampling_that_gains_is_recommended);
    g_test_add_func("/comparison/a-pin-keeps-its-columns", test_a_pin_keeps_its_columns);
    return g_test_run();
}
