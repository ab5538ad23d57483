#include "engine/metrics/bootstrap.h"
#include "engine/metrics/classes.h"
#include "engine/metrics/delong.h"
#include "engine/metrics/rule.h"
#include "support/support.h"

#include <math.h>

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon(a, b, 1e-7)

static const double scores[] = {0.1, 0.9, 0.4, 0.8, 0.4, 0.7, 0.2, 0.3};
static const guint8 labels[] = {0, 1, 1, 0, 0, 1, 0, 0};

static CwCurve *example(void)
{
    g_autoptr(CwRanking) ranking =
        cw_ranking_new(scores, 1, labels, 1, G_N_ELEMENTS(scores), NULL, NULL);
    return cw_curve_new(ranking, NULL);
}

static void test_areas(void)
{
    g_autoptr(CwCurve) curve = example();
    g_assert_cmpuint(curve->n_cuts, ==, 8);
    assert_near(curve->roc_auc, (5 + 4 + 3.5) / 15);
    assert_near(curve->average_precision, (1 + 2.0 / 3 + 3.0 / 5) / 3);
    assert_near(cw_curve_brier(curve, 0),
                (0.01 + 0.01 + 0.36 + 0.64 + 0.16 + 0.09 + 0.04 + 0.09) / 8);
    /* The placements are 1, 0.8, 0.7 and 1/3, 5/6, 1, 1, 1. */
    assert_near(cw_delong_error(curve), sqrt(0.07 / 3 / 3 + 1.0 / 12 / 5));

    CwConfusion counts = cw_curve_confusion(curve, cw_curve_find(curve, 0.4), 0);
    g_assert_cmpfloat(counts.tp, ==, 3);
    g_assert_cmpfloat(counts.fp, ==, 2);
    g_assert_true(isnan(cw_curve_metric(curve, 0, CW_METRIC_PRECISION, &(CwTerms){0})));
    assert_near(cw_curve_metric(curve, 4, CW_METRIC_PRECISION, &(CwTerms){.prevalence = 0.1}),
                0.1 / (0.1 + 0.9 * 0.4));
}

static void test_metrics_by_hand(void)
{
    const CwConfusion counts = {.tp = 32, .fn = 18, .fp = 48, .tn = 252};
    const CwTerms terms = {0};
    assert_near(cw_confusion_metric(&counts, CW_METRIC_SPECIFICITY, &terms), 0.84);
    assert_near(cw_confusion_metric(&counts, CW_METRIC_G_MEAN, &terms), sqrt(0.64 * 0.84));
    /* Two in five flagged rows are positive, and one in seven of all. */
    assert_near(cw_confusion_metric(&counts, CW_METRIC_LIFT, &terms), 2.8);
    assert_near(cw_confusion_metric(&counts, CW_METRIC_LR_POSITIVE, &terms), 0.64 / 0.16);
    assert_near(cw_confusion_metric(&counts, CW_METRIC_LR_NEGATIVE, &terms), 0.36 / 0.84);
    assert_near(cw_confusion_metric(&(CwConfusion){3, 5, 1, 11}, CW_METRIC_NPV, &terms), 11.0 / 12);
    assert_near(cw_confusion_metric(&(CwConfusion){3, 5, 1, 11}, CW_METRIC_FLAGGED_SHARE, &terms),
                0.4);
    CwConfusion rarer = cw_confusion_reweight(counts, 0.02);
    assert_near(cw_confusion_metric(&rarer, CW_METRIC_SPECIFICITY, &terms), 0.84);
    assert_near(cw_confusion_metric(&rarer, CW_METRIC_LIFT, &terms),
                0.64 / (0.02 * 0.64 + 0.98 * 0.16));
    g_assert_true(
        isnan(cw_confusion_metric(&(CwConfusion){.fn = 5, .tn = 9}, CW_METRIC_LIFT, &terms)));
}

/* A weight of 3 is the row three times over. */
static void test_weights_are_copies(void)
{
    const double weights[] = {1, 1, 3, 2, 1, 1, 1, 1};
    double ranked_weights[G_N_ELEMENTS(weights)];
    const double copied[] = {0.1, 0.9, 0.4, 0.4, 0.4, 0.8, 0.8, 0.4, 0.7, 0.2, 0.3};
    const guint8 copied_labels[] = {0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0};
    g_autoptr(CwRanking) once =
        cw_ranking_new(scores, 1, labels, 1, G_N_ELEMENTS(scores), NULL, NULL);
    g_autoptr(CwRanking) often =
        cw_ranking_new(copied, 1, copied_labels, 1, G_N_ELEMENTS(copied), NULL, NULL);
    for (gsize rank = 0; rank < once->n_rows; rank++)
        ranked_weights[rank] = weights[once->rows[rank]];
    once->weights = ranked_weights;
    g_autoptr(CwCurve) weighted = cw_curve_new(once, NULL);
    g_autoptr(CwCurve) plain = cw_curve_new(often, NULL);
    assert_near(weighted->roc_auc, (6 + 4 + 3 * 3.5) / 30);
    for (gsize cut = 1; cut < plain->n_cuts - 1; cut++)
        for (CwMetric metric = 0; metric < CW_N_METRICS; metric++) {
            double own = cw_curve_metric(weighted, cut, metric, &(CwTerms){0});
            double expected = cw_curve_metric(plain, cut, metric, &(CwTerms){0});
            g_assert_true(isnan(own) ? isnan(expected) : fabs(own - expected) < 1e-7);
        }
}

static void test_rules(void)
{
    static const struct {
        const char *text;
        guint flagged;
    } cases[] = {{"0.4", 5},
                 {"cost", 1},
                 {"f1", 5},
                 {"fbeta:0.1", 1},
                 {"youden", 5},
                 {"recall:0.6", 3},
                 {"precision:0.65", 3},
                 {"alerts:4", 3},
                 {"alerts:0", 0},
                 {"alerts:99", 8}};
    g_autoptr(CwCurve) curve = example();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        CwRule rule = {0};
        g_assert_true(cw_rule_parse(&rule, cases[i].text, NULL));
        g_autofree char *text = cw_rule_to_string(&rule);
        g_assert_cmpstr(text, ==, cases[i].text);
        gsize cut = cw_rule_cut(rule, curve, &(CwTerms){0});
        g_assert_cmpfloat(curve->tp[cut] + curve->fp[cut], ==, cases[i].flagged);
    }
    const char *wrong[] = {"", "recall", "recall:90", "alerts:1.5", "cost:1", "fbeta:0", "nan"};
    for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++)
        g_assert_false(cw_rule_parse(&(CwRule){0}, wrong[i], NULL));
}

#define ROWS 60

/* A thinned curve's hull must find what trying every cut of the same rows finds. */
static void check_best_cut(const CwCurve *tuning, const CwCurve *whole, CwRule rule,
                           CwMetric metric, const CwTerms *terms)
{
    double sign = cw_metric_info(metric)->lower_is_better ? -1 : 1, best = -INFINITY;
    for (gsize cut = 0; cut < whole->n_cuts; cut++) {
        best = fmax(best, sign * cw_curve_metric(whole, cut, metric, terms));
        g_assert_cmpuint(cw_curve_find(whole, cw_curve_threshold(whole, cut)), ==, cut);
    }
    double threshold = cw_curve_threshold(tuning, cw_rule_cut(rule, tuning, terms));
    assert_near(sign * cw_curve_metric(whole, cw_curve_find(whole, threshold), metric, terms),
                best);
}

static void test_rules_equal_brute_force(void)
{
    for (guint seed = 0; seed < 200; seed++) {
        CwRandom random = cw_random_new(seed, "test");
        double values[ROWS];
        guint8 classes[ROWS];
        guint16 folds[ROWS];
        for (guint row = 0; row < ROWS; row++) {
            classes[row] = cw_random_below(&random, 3) == 0;
            values[row] = round((1 + seed % 20) * (cw_random_normal(&random) + classes[row])) / 7;
            folds[row] = row % 5 == 0;
        }
        g_autoptr(CwRanking) ranking = cw_ranking_new(values, 1, classes, 1, ROWS, NULL, NULL);
        g_autoptr(CwCurve) tuning = cw_curve_new_tuning(ranking, folds, 1, NULL);
        g_autoptr(CwCurve) whole = cw_curve_new_fold(ranking, folds, 0, NULL);
        CwTerms terms = {.cost_fn = exp(2 * cw_random_normal(&random)),
                         .prevalence = 0.05 * (seed % 3)};
        check_best_cut(tuning, whole, (CwRule){CW_RULE_COST}, CW_METRIC_COST, &terms);
        check_best_cut(tuning, whole, (CwRule){CW_RULE_F1}, CW_METRIC_F1, &terms);
        check_best_cut(tuning, whole, (CwRule){CW_RULE_YOUDEN}, CW_METRIC_BALANCED_ACCURACY,
                       &terms);
    }
}

/* The expected figures are scikit-learn's. */
static void test_many_classes(void)
{
    const double matrix[] = {5, 1, 0, 2, 3, 1, 0, 1, 2}, costs[] = {0, 1, 1, 1, 0, 1, 20, 5, 0};
    CwAverages averages = cw_matrix_averages(matrix, 3);
    assert_near(averages.macro.precision, 0.66031746);
    assert_near(averages.macro.f1, 0.66045066);
    assert_near(averages.weighted.f1, 0.65920746);
    assert_near(averages.micro.recall, 2.0 / 3);
    double metrics[CW_N_METRICS];
    cw_matrix_metrics(matrix, 3, costs, &(CwTerms){0}, metrics);
    assert_near(metrics[CW_METRIC_MCC], 0.48252928);
    assert_near(metrics[CW_METRIC_COST], 9);
    /* These three by hand, each class against the rest. */
    assert_near(metrics[CW_METRIC_G_MEAN], cbrt(5.0 / 6 * 3 / 6 * 2 / 3));
    assert_near(metrics[CW_METRIC_SPECIFICITY], (7.0 / 9 + 7.0 / 9 + 11.0 / 12) / 3);
    assert_near(metrics[CW_METRIC_LIFT], (5.0 / 7 / 0.4 + 3.0 / 5 / 0.4 + 2.0 / 3 / 0.2) / 3);
    g_assert_cmpuint(cw_cheapest_class((double[]){0.6, 0.2, 0.2}, 3, NULL), ==, 0);
    g_assert_cmpuint(cw_cheapest_class((double[]){0.6, 0.2, 0.2}, 3, costs), ==, 2);
}

static CwInterval recall_interval(guint missed, guint copies)
{
    const gsize n_rows = 100 * (gsize)copies;
    g_autofree guint8 *classes = g_new(guint8, n_rows);
    g_autofree guint16 *cells = g_new(guint16, n_rows);
    g_autofree guint32 *groups = g_new(guint32, n_rows);
    for (gsize row = 0; row < n_rows; row++) {
        groups[row] = row % 100;
        classes[row] = groups[row] < 50;
        cells[row] = classes[row] ? 2 + (groups[row] >= missed) : 0;
    }
    g_autoptr(CwBootstrap) bootstrap =
        cw_bootstrap_new(classes, 2, copies > 1 ? groups : NULL, 100, n_rows, 0, NULL, NULL);
    g_autofree float *totals =
        cw_bootstrap_totals(bootstrap, cells, NULL, 4, (CwDrawRange){0, CW_DRAWS}, NULL, NULL);
    const double own[] = {50.0 * copies, 0, missed * copies, (50.0 - missed) * copies};
    g_autofree double *units = cw_bootstrap_units(bootstrap, cells, own);
    double recalls[CW_DRAWS], matrix[4];
    for (guint draw = 0; draw < CW_DRAWS; draw++) {
        cw_bootstrap_matrix(bootstrap, totals + draw, CW_DRAWS, draw, units, matrix);
        recalls[draw] = matrix[3] / (matrix[2] + matrix[3]);
    }
    return cw_draws_interval(recalls);
}

/* The expected ends are SciPy's beta quantiles. Ten copies of each row in a group tell no more. */
static void test_jeffreys(void)
{
    for (guint copies = 1; copies <= 10; copies += 9) {
        g_assert_cmpfloat_with_epsilon(recall_interval(10, copies).low, 0.6742, 0.012);
        g_assert_cmpfloat_with_epsilon(recall_interval(10, copies).high, 0.8923, 0.012);
        g_assert_cmpfloat_with_epsilon(recall_interval(0, copies).low, 0.9512, 0.008);
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/curves/areas", test_areas);
    g_test_add_func("/curves/metrics", test_metrics_by_hand);
    g_test_add_func("/curves/weights", test_weights_are_copies);
    g_test_add_func("/curves/rules", test_rules);
    g_test_add_func("/curves/rules-equal-brute-force", test_rules_equal_brute_force);
    g_test_add_func("/curves/many-classes", test_many_classes);
    g_test_add_func("/curves/jeffreys", test_jeffreys);
    return g_test_run();
}
