/* Decisions and intervals on scores that take so few values that the answers follow by hand. */
#include "engine/decision/intervals.h"
#include "support/support.h"
#include "support/tables.h"

typedef struct {
    guint count;
    const char *line;
} Rows;

/* `rows` ends with a count of 0. */
static CwStudy *study_of(const Rows *rows, CwTerms terms)
{
    g_autoptr(GString) text = g_string_new("risk,label\n");
    for (; rows->count; rows++)
        for (guint i = 0; i < rows->count; i++)
            g_string_append_printf(text, "%s\n", rows->line);
    g_autoptr(CwSource) source = cw_test_source(text->str);
    CwStudy *study = cw_study_new(source);
    study->roles.target = g_intern_string("label");
    study->roles.positive = g_intern_string("ill");
    study->scenario.score_column = g_intern_string("risk");
    cw_roles_set_role(&study->roles, "risk", CW_ROLE_SCORE);
    study->terms = terms;
    return study;
}

static CwIntervals *intervals_of(const CwStudy *study)
{
    g_autoptr(CwDecision) decision = cw_study_decision(study, &study->scenario, NULL, NULL, NULL);
    return cw_intervals_new(decision, NULL, NULL);
}

static void assert_interval(CwInterval interval, double low, double high, double epsilon)
{
    g_assert_cmpfloat_with_epsilon(interval.low, low, epsilon);
    g_assert_cmpfloat_with_epsilon(interval.high, high, epsilon);
}

static const Rows worked[] = {{80, "1,ill"}, {20, "0,ill"}, {90, "1,well"}, {810, "0,well"}, {0}};

/* The example of docs/evaluation.md. The error is √(80 × 50² + 90 × 10² − 3,100² ÷ 1,000) = 447. */
static void test_worked_verdict(void)
{
    g_autoptr(CwStudy) study = study_of(worked, (CwTerms){50, 10});
    g_autoptr(CwIntervals) intervals = intervals_of(study);
    g_assert_cmpfloat(intervals->decision->saving, ==, 3100);
    assert_interval(intervals->saving, 3100 - 875, 3100 + 875, 110);
    g_assert_true(intervals->proven);
}

/* With the classes' sizes fixed, it is √(50² × 100 × 0.8 × 0.2 + 10² × 900 × 0.1 × 0.9) = 219. */
static void test_a_prevalence_is_no_luck(void)
{
    g_autoptr(CwStudy) study = study_of(worked, (CwTerms){50, 10, .prevalence = 0.1});
    g_autoptr(CwIntervals) intervals = intervals_of(study);
    assert_interval(intervals->saving, 3100 - 430, 3100 + 430, 80);
}

static CwStudy *study_of_catching(guint caught)
{
    const Rows rows[] = {
        {caught, "1,ill"}, {100 - caught, "0,ill"}, {50, "1,well"}, {50, "0,well"}, {0}};
    return study_of(rows, (CwTerms){1, 1, .prevalence = 0.5});
}

/* Catching 66 saves 16 with an error of √(66 × 0.34 + 25) = 6.9. That is 2.3 errors: past 1.96, and
 * short of √2 times that. Catching 72 is 3.3 errors. */
static void test_folds_are_lucky_together(void)
{
    g_autoptr(CwStudy) study = study_of_catching(66);
    g_autoptr(CwIntervals) folded = intervals_of(study);
    g_assert_cmpfloat(folded->decision->saving, ==, 16);
    g_assert_cmpfloat(folded->saving.low, ==, 0);
    g_assert_false(folded->proven);

    study->test_source = cw_source_ref(study->source);
    g_autoptr(CwIntervals) held_out = intervals_of(study);
    g_assert_cmpfloat_with_epsilon(held_out->saving.low, 16 - 1.96 * 6.9, 1);
    g_assert_true(held_out->proven);

    g_autoptr(CwStudy) better = study_of_catching(72);
    g_autoptr(CwIntervals) clear = intervals_of(better);
    g_assert_true(clear->proven);
}

/* Missing one of the ill rows that score 0.2 costs 50, and every other mistake 1. */
static const Rows priced[] = {
    {20, "0.9,ill"}, {130, "0.5,well"}, {10, "0.2,ill"}, {140, "0.1,well"}, {0}};

static double stake_of(double score)
{
    return score == 0.2 ? 50 : 1;
}

static void price(const CwScores *scores, double *stakes, gconstpointer data)
{
    for (gsize row = 0; row < scores->n_rows; row++)
        stakes[row] = stake_of(scores->repeats[0].scores[row]);
}

static void rank_by_value(const CwScores *scores, guint repeat, double *keys, gconstpointer data)
{
    const double *own = scores->repeats[repeat].scores;
    for (gsize row = 0; row < scores->n_rows; row++)
        keys[row] = own[row] * stake_of(own[row]);
}

static CwDecision *decide(const CwStudy *study, CwCurveRecipe recipe)
{
    g_autoptr(CwScores) scores = cw_study_scores(study, &study->scenario, NULL, NULL, NULL);
    g_autoptr(CwCurves) curves = cw_curves_new(scores, &recipe, NULL, NULL);
    return cw_decision_new_on_curves(scores, curves, &study->terms);
}

static void check_rankings(const CwStudy *study)
{
    g_autoptr(CwDecision) flat = decide(study, (CwCurveRecipe){0});
    g_assert_cmpfloat(flat->expected.metrics[CW_METRIC_COST], ==, 10);
    g_assert_cmpfloat(flat->saving, ==, 20);

    g_autoptr(CwDecision) by_score = decide(study, (CwCurveRecipe){.price = price});
    g_assert_cmpfloat(by_score->flag_none.metrics[CW_METRIC_COST], ==, 520);
    g_assert_cmpfloat(by_score->expected.metrics[CW_METRIC_COST], ==, 130);
    g_assert_cmpfloat(by_score->expected.confusion.tp, ==, 30);
    g_assert_cmpfloat(by_score->saving, ==, 270 - 130);

    g_autoptr(CwDecision) by_value = decide(study, (CwCurveRecipe){rank_by_value, price});
    g_assert_cmpfloat(by_value->expected.metrics[CW_METRIC_COST], ==, 0);
    g_assert_cmpuint(cw_decision_predicted(by_value, 0, 150), ==, 1);
    g_assert_cmpfloat(by_value->expected.metrics[CW_METRIC_ROC_AUC], ==,
                      flat->expected.metrics[CW_METRIC_ROC_AUC]);
}

static void test_other_rankings_and_prices(void)
{
    g_autoptr(CwStudy) study = study_of(priced, (CwTerms){1, 1});
    check_rankings(study);
    study->test_source = cw_source_ref(study->source);
    check_rankings(study);
}

/* No mistake was seen, so the cost's upper end is the prior's: 2.51 misses, half of chi-squared's
 * 97.5% point, at the mean stake of 520 ÷ 30. */
static void test_intervals_follow_the_stakes(void)
{
    g_autoptr(CwStudy) study = study_of(priced, (CwTerms){1, 1});
    g_autoptr(CwDecision) decision = decide(study, (CwCurveRecipe){rank_by_value, price});
    g_autoptr(CwIntervals) intervals = cw_intervals_new(decision, NULL, NULL);
    assert_interval(intervals->metrics[CW_METRIC_COST], 0, 2.51 * 520 / 30, 6);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/intervals/worked-verdict", test_worked_verdict);
    g_test_add_func("/intervals/prevalence", test_a_prevalence_is_no_luck);
    g_test_add_func("/intervals/folds-are-lucky-together", test_folds_are_lucky_together);
    g_test_add_func("/intervals/other-rankings", test_other_rankings_and_prices);
    g_test_add_func("/intervals/stakes", test_intervals_follow_the_stakes);
    return g_test_run();
}
