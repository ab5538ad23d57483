#include "decision/simulation.h"

#include "engine/base/warnings.h"
#include "engine/learners/learner.h"
#include "engine/validation/holdout.h"
#include "engine/validation/pipeline.h"

#include <string.h>

#define N_COLUMNS 4
#define GROUP_SPREAD 0.4 /* of a group's shifts, and of the logarithm of its rare share */

typedef struct {
    double shifts[N_COLUMNS], share;
} Group;

typedef struct {
    double numbers[N_COLUMNS];
    guint class;
} Row;

static guint classes_of(const CwRegime *regime)
{
    return MAX(regime->n_classes, 2);
}

static Group draw_group(const CwRegime *regime, CwRandom *random)
{
    double spread = regime->groups ? GROUP_SPREAD : 0;
    Group group = {.share = regime->share * exp(spread * cw_random_normal(random))};
    for (guint column = 0; column < N_COLUMNS; column++)
        group.shifts[column] = spread * cw_random_normal(random);
    return group;
}

/* With two classes every column tells; with more, each rare class has its own. */
static Row draw_row(const CwRegime *regime, const Group *group, guint index, CwRandom *random)
{
    double place = regime->exact_share ? index % (guint)round(1 / group->share)
                                       : cw_random_uniform(random) / group->share;
    Row row = {.class = place < classes_of(regime) - 1 ? 1 + (guint)place : 0};
    for (guint column = 0; column < N_COLUMNS; column++) {
        gboolean tells = classes_of(regime) == 2 ? row.class == 1 : row.class == column + 1;
        row.numbers[column] =
            cw_random_normal(random) + group->shifts[column] + regime->gap * tells;
    }
    return row;
}

static CwSource *draw_table(const CwRegime *regime, CwRandom random)
{
    GString *text = g_string_new("a,b,c,d,site,day,label\n");
    guint size = regime->groups ? regime->rows / regime->groups : regime->rows;
    Group group = {0};
    for (guint i = 0; i < regime->rows; i++) {
        if (i % size == 0)
            group = draw_group(regime, &random);
        Row row = draw_row(regime, &group, i, &random);
        g_string_append_printf(text, "%.5f,%.5f,%.5f,%.5f,s%u,%u,%c\n", row.numbers[0],
                               row.numbers[1], row.numbers[2], row.numbers[3], i / size, i,
                               'p' + row.class);
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    return cw_source_new("simulated.csv", bytes);
}

static CwScenario scenario_of(const char *chain, const char *model)
{
    CwScenario scenario = {0};
    g_assert_true(cw_chain_parse(&scenario.chain, chain ? chain : "none", NULL));
    g_assert_true(
        cw_method_parse(&scenario.model, cw_learners(), model ? model : "logistic", NULL));
    return scenario;
}

static CwStudy *draw_study(const CwRegime *regime, guint64 seed, gsize table)
{
    CwRandom tables = cw_random_new(seed, "tables");
    g_autoptr(CwSource) source = draw_table(regime, cw_random_branch(&tables, table));
    CwStudy *study = cw_study_new(source);
    study->roles.target = g_intern_string("label");
    study->roles.group = regime->groups ? g_intern_string("site") : NULL;
    study->roles.order = regime->out_of_time ? g_intern_string("day") : NULL;
    if (!study->roles.group)
        cw_roles_set_role(&study->roles, "site", CW_ROLE_IGNORED);
    if (!study->roles.order)
        cw_roles_set_role(&study->roles, "day", CW_ROLE_IGNORED);
    study->seed = table;
    study->repeats = MAX(regime->repeats, 1);
    study->terms = cw_terms_copy(&regime->terms);
    study->scenario = scenario_of(regime->chain, regime->model);
    return study;
}

typedef struct {
    double estimate, truth;
    CwInterval interval;
} Figure;

typedef struct {
    const CwRegime *regime;
    guint64 seed;
    const Row *population;
    guint n_population;
    Figure *figures; /* per table, CW_N_ESTIMATES */
    const GArray *scenarios;
    CwFindings *findings; /* per table */
} Simulation;

static CwFrame *population_frame(const Simulation *self, const CwScores *scores)
{
    const CwSchema *schema = scores->dataset->frame->schema;
    g_assert_cmpuint(schema->n_numeric, ==, N_COLUMNS);
    g_assert_cmpuint(schema->n_classes, ==, classes_of(self->regime));
    guint8 labels[CW_MAX_CLASSES] = {0};
    for (guint label = 0; label < schema->n_classes; label++)
        labels[schema->classes[label][0] - 'p'] = label;
    CwFrame *frame = cw_frame_new(schema, self->n_population, NULL);
    for (guint row = 0; row < self->n_population; row++) {
        memcpy(cw_frame_numbers(frame, row), self->population[row].numbers,
               sizeof(double[N_COLUMNS]));
        frame->labels[row] = labels[self->population[row].class];
    }
    return frame;
}

/* The model that is deployed: fitted on all the rows, or the one that an out-of-time test judged.
 */
static double *score_population(const CwStudy *study, const CwScores *scores, const CwFrame *frame)
{
    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    g_autoptr(CwPart) training = NULL;
    g_autoptr(CwPart) judged = NULL;
    g_assert_true(cw_study_parts(study, scores->dataset, TRUE, &training, &judged, warnings, NULL,
                                 NULL, NULL));
    CwRecipe recipe = {study, &study->scenario, training ? "holdout" : "all"};
    g_autoptr(CwPipeline) pipeline =
        cw_pipeline_fit_part(&recipe, training ? training : judged, NULL, NULL);
    return cw_pipeline_score(pipeline, frame, NULL, NULL);
}

static void find_true_counts(const CwDecision *decision, const CwFrame *frame, const double *scored,
                             double *truth)
{
    const CwScores *scores = decision->scores;
    const CwTerms *terms = &decision->terms;
    gsize n_classes = scores->n_classes;
    g_autofree double *matrix = g_new0(double, n_classes *n_classes);
    double weight = (double)scores->n_rows / frame->n_rows, baseline = 0;
    for (gsize row = 0; row < frame->n_rows; row++) {
        gsize first = frame->labels[row] * n_classes;
        matrix[first + cw_decision_apply(decision, scored + row * scores->n_columns)] += weight;
        baseline += n_classes > 2 ? weight * decision->costs[first + decision->baseline_class] : 0;
    }
    if (n_classes > 2) {
        cw_matrix_metrics(matrix, n_classes, decision->costs, terms, truth);
    } else {
        CwConfusion counts = cw_confusion_reweight(
            (CwConfusion){matrix[3], matrix[1], matrix[2], matrix[0]}, terms->prevalence);
        for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++)
            truth[metric] = cw_confusion_metric(&counts, metric, terms);
        baseline = decision->baseline_class ? cw_terms_alarm_cost(terms) * (counts.fp + counts.tn)
                                            : cw_terms_miss_cost(terms) * (counts.tp + counts.fn);
    }
    truth[CW_SAVING] = baseline - truth[CW_METRIC_COST];
}

static void find_true_areas(const CwDecision *decision, const CwFrame *frame, const double *scored,
                            double *truth)
{
    guint n_columns = decision->scores->n_columns;
    for (guint column = 0; column < n_columns; column++) {
        g_autoptr(CwRanking) ranking =
            cw_ranking_new(scored + column, n_columns, frame->labels, n_columns == 1 ? 1 : column,
                           frame->n_rows, NULL, NULL);
        g_autoptr(CwCurve) curve = cw_curve_new(ranking, NULL);
        for (CwMetric metric = CW_N_COUNT_METRICS; metric < CW_N_METRICS; metric++)
            truth[metric] += cw_curve_metric(curve, 0, metric, &decision->terms) /
                             (metric == CW_METRIC_BRIER ? 1 : n_columns);
    }
}

static gboolean judge_table(gsize table, CwJob *job, gpointer data, GError **error)
{
    const Simulation *self = data;
    g_autoptr(CwStudy) study = draw_study(self->regime, self->seed, table);
    g_autoptr(CwDecision) decision = cw_study_decision(study, &study->scenario, NULL, NULL, error);
    g_autoptr(CwIntervals) intervals = decision ? cw_intervals_new(decision, NULL, error) : NULL;
    if (!intervals)
        return FALSE;
    g_autoptr(CwFrame) frame = population_frame(self, decision->scores);
    g_autofree double *scored = score_population(study, decision->scores, frame);
    double truth[CW_N_ESTIMATES] = {0};
    find_true_counts(decision, frame, scored, truth);
    find_true_areas(decision, frame, scored, truth);

    Figure *figures = self->figures + table * CW_N_ESTIMATES;
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++)
        figures[metric] =
            (Figure){decision->expected.metrics[metric], truth[metric], intervals->metrics[metric]};
    figures[CW_SAVING] = (Figure){decision->saving, truth[CW_SAVING], intervals->saving};
    return TRUE;
}

/* Tables in which the figure is undefined, as precision is without flags, are left out. */
static void summarise(const Figure *figures, guint tables, double *covered, double *width)
{
    double count = 0, held = 0, widths = 0, squares = 0;
    for (gsize table = 0; table < tables; table++) {
        const Figure *each = &figures[table * CW_N_ESTIMATES];
        double miss = each->estimate - each->truth, slack = 1e-9 * fabs(each->truth);
        if (isnan(miss))
            continue;
        count++;
        held +=
            each->interval.low <= each->truth + slack && each->truth - slack <= each->interval.high;
        widths += each->interval.high - each->interval.low;
        squares += miss * miss;
    }
    *covered = held / count;
    *width = widths / count / (2 * CW_NORMAL_95 * sqrt(squares / count));
}

CwCoverage cw_simulate_coverage(const CwRegime *regime, guint tables, guint population,
                                guint64 seed, CwJob *job)
{
    CwRandom random = cw_random_new(seed, "population");
    g_autofree Row *rows = g_new(Row, population);
    for (guint row = 0; row < population; row++) {
        Group group = draw_group(regime, &random);
        rows[row] = draw_row(regime, &group, row, &random);
    }
    g_autofree Figure *figures = g_new0(Figure, (gsize)tables * CW_N_ESTIMATES);
    g_autoptr(GError) error = NULL;
    cw_job_for_each(job, 0, tables, judge_table,
                    &(Simulation){regime, seed, rows, population, figures}, &error);
    g_assert_no_error(error);
    CwCoverage coverage;
    for (guint figure = 0; figure < CW_N_ESTIMATES; figure++)
        summarise(figures + figure, tables, &coverage.covered[figure], &coverage.width[figure]);
    return coverage;
}

static gboolean compare_on_table(gsize table, CwJob *job, gpointer data, GError **error)
{
    const Simulation *self = data;
    g_autoptr(CwStudy) study = draw_study(self->regime, self->seed, table);
    g_autoptr(CwCache) cache = cw_cache_new(1 << 26);
    g_autoptr(GArray) trials =
        cw_study_run_trials(study, self->scenarios, NULL, NULL, cache, NULL, error);
    g_autoptr(CwComparison) comparison =
        trials ? cw_comparison_new(trials, &study->terms, NULL, NULL, NULL, error) : NULL;
    if (!comparison)
        return FALSE;
    g_assert_cmpuint(comparison->n_standings, ==, self->scenarios->len);
    self->findings[table] =
        (CwFindings){comparison->standings->proven,
                     cw_comparison_count_ties(comparison) + 1 < comparison->n_standings};
    return TRUE;
}

CwFindings cw_simulate_comparison(const CwRegime *regime, const char *const *scenarios,
                                  guint tables, guint64 seed, CwJob *job)
{
    g_autoptr(GArray) parsed = g_array_new(FALSE, FALSE, sizeof(CwScenario));
    for (; *scenarios; scenarios++) {
        g_auto(GStrv) words = g_strsplit(*scenarios, " ", 2);
        CwScenario scenario = scenario_of(words[0], words[1]);
        g_array_append_val(parsed, scenario);
    }
    g_autofree CwFindings *findings = g_new0(CwFindings, tables);
    g_autoptr(GError) error = NULL;
    cw_job_for_each(job, 0, tables, compare_on_table,
                    &(Simulation){regime, seed, .scenarios = parsed, .findings = findings}, &error);
    g_assert_no_error(error);
    CwFindings sum = {0};
    for (guint table = 0; table < tables; table++)
        sum = (CwFindings){sum.proven + findings[table].proven, sum.apart + findings[table].apart};
    return (CwFindings){sum.proven / tables, sum.apart / tables};
}
