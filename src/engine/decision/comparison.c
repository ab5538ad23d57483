#include "engine/decision/comparison.h"

#include "engine/base/format.h"
#include "engine/metrics/joint.h"
#include "engine/study/stages.h"

#include <glib/gi18n.h>

static void comparison_clear(CwComparison *self)
{
    for (guint i = 0; i < self->n_standings; i++)
        cw_intervals_unref(self->standings[i].intervals);
    g_free(self->standings);
    g_array_unref(self->failures);
}

CW_DEFINE_SHARED(CwComparison, cw_comparison, comparison_clear)

typedef struct {
    CwComparison *comparison;
    const CwScores **scores;
    const CwTerms *terms;
    const GPtrArray *known;
} Judging;

static gboolean judge(gsize item, CwJob *job, gpointer data, GError **error)
{
    const Judging *judging = data;
    CwStanding *standing = &judging->comparison->standings[item];
    for (guint i = 0; judging->known && i < judging->known->len; i++) {
        const CwIntervals *known = judging->known->pdata[i];
        if (known->decision->scores == judging->scores[item] &&
            cw_terms_equal(&known->decision->terms, judging->terms)) {
            standing->intervals = cw_intervals_ref(known);
            return TRUE;
        }
    }
    g_autoptr(CwDecision) decision = cw_decision_new(judging->scores[item], judging->terms);
    standing->intervals = cw_intervals_new(decision, job, error);
    return standing->intervals != NULL;
}

/* Among equals the simpler scenario comes first, whatever the order in which they finished. */
static int compare_standings(gconstpointer first, gconstpointer second, gpointer metric)
{
    const CwStanding *a = first, *b = second;
    if (isnan(a->value) != isnan(b->value))
        return isnan(a->value) ? 1 : -1;
    if (!isnan(a->value) && a->value != b->value)
        return (a->value < b->value) == cw_metric_info(GPOINTER_TO_UINT(metric))->lower_is_better
                   ? -1
                   : 1;
    const CwScenario *left = cw_standing_scenario(a), *right = cw_standing_scenario(b);
    if (left->chain.n_steps != right->chain.n_steps)
        return left->chain.n_steps < right->chain.n_steps ? -1 : 1;
    g_autofree char *left_label = cw_scenario_label(left);
    g_autofree char *right_label = cw_scenario_label(right);
    return g_strcmp0(left_label, right_label);
}

static CwContrast contrast_of(const CwStanding *a, const CwStanding *b, CwMetric metric)
{
    return (CwContrast){cw_standing_decision(a)->expected.metrics[metric] -
                            cw_standing_decision(b)->expected.metrics[metric],
                        a->intervals->draws[metric], b->intervals->draws[metric]};
}

static void find_ties(CwComparison *self)
{
    g_autofree CwContrast *contrasts = g_new(CwContrast, self->n_standings);
    g_autofree CwInterval *gaps = g_new(CwInterval, self->n_standings);
    for (guint i = 0; i < self->n_standings; i++)
        contrasts[i] = contrast_of(&self->standings[i], &self->standings[0], self->metric);
    cw_joint_intervals(contrasts, self->n_standings, CW_TAIL_95, gaps);
    for (guint i = 0; i < self->n_standings; i++) {
        self->standings[i].gap = gaps[i];
        self->standings[i].tied = i == 0 || (gaps[i].low <= 0 && gaps[i].high >= 0);
    }
}

/* Each scenario's cost, or with `cost_rule` that rule's, as it holds among them all. */
static CwInterval *joint_costs(const CwComparison *self, gboolean cost_rule, double tail)
{
    g_autofree CwContrast *contrasts = g_new(CwContrast, self->n_standings);
    CwInterval *costs = g_new0(CwInterval, self->n_standings);
    for (guint i = 0; i < self->n_standings; i++) {
        const CwIntervals *each = self->standings[i].intervals;
        contrasts[i] = cost_rule && each->cost_rule_draws
                           ? (CwContrast){each->decision->cost_rule.metrics[CW_METRIC_COST],
                                          each->cost_rule_draws}
                           : (CwContrast){each->decision->expected.metrics[CW_METRIC_COST],
                                          each->draws[CW_METRIC_COST]};
    }
    cw_joint_intervals(contrasts, self->n_standings, tail, costs);
    return costs;
}

static void judge_savings(CwComparison *self)
{
    double tail = cw_proof_tail(cw_standing_decision(self->standings)->scores);
    g_autofree CwInterval *shown = joint_costs(self, FALSE, CW_TAIL_95);
    g_autofree CwInterval *strict = joint_costs(self, FALSE, tail),
                          *by_rule = joint_costs(self, TRUE, tail);
    for (guint i = 0; i < self->n_standings; i++) {
        CwStanding *standing = &self->standings[i];
        const CwIntervals *own = standing->intervals;
        double baseline = own->decision->baseline.metrics[CW_METRIC_COST];
        standing->saving = own->saving;
        standing->proven = own->proven;
        if (self->n_standings == 1)
            continue;
        standing->saving = (CwInterval){MIN(baseline - shown[i].high, own->saving.low),
                                        MAX(baseline - MAX(shown[i].low, 0), own->saving.high)};
        standing->proven &= strict[i].high < baseline && by_rule[i].high < baseline;
    }
}

/* At a fixed threshold, resampling wins on any figure made of counts just by shifting the scores.
 * Moving the threshold does that too, so then the scores themselves are compared. */
static CwMetric resampling_metric(const CwComparison *self)
{
    const CwDecision *decision = cw_standing_decision(&self->standings[0]);
    gboolean fixed = cw_scores_are_binary(decision->scores) ? decision->rule.kind == CW_RULE_NUMBER
                                                            : !decision->has_costs;
    return fixed && self->metric < CW_N_COUNT_METRICS ? CW_METRIC_AVERAGE_PRECISION : self->metric;
}

/* A new array: per standing, 1 if it is proven better than `other`, −1 if proven worse, else 0.
 * With `only_resampled` the rest are not tested, and so do not widen the intervals. */
static int *set_against(const CwComparison *self, const CwStanding *other, gboolean only_resampled)
{
    CwMetric metric = resampling_metric(self);
    g_autofree CwContrast *contrasts = g_new(CwContrast, self->n_standings);
    g_autofree CwInterval *gains = g_new(CwInterval, self->n_standings);
    g_autofree guint *tested = g_new(guint, self->n_standings);
    int *signs = g_new0(int, self->n_standings),
        better = cw_metric_info(metric)->lower_is_better ? -1 : 1;
    guint count = 0;
    for (guint i = 0; i < self->n_standings; i++) {
        if (only_resampled && !cw_scenario_resamples(cw_standing_scenario(&self->standings[i])))
            continue;
        contrasts[count] = contrast_of(&self->standings[i], other, metric);
        tested[count++] = i;
    }
    if (count > 0)
        cw_joint_intervals(contrasts, count, CW_TAIL_95, gains);
    for (guint i = 0; i < count; i++)
        signs[tested[i]] = better * ((gains[i].low > 0) - (gains[i].high < 0));
    return signs;
}

static const CwStanding *best_without_resampling(const CwComparison *self, CwMetric metric)
{
    double better = cw_metric_info(metric)->lower_is_better ? -1 : 1;
    const CwStanding *plain = NULL;
    for (const CwStanding *each = self->standings; each < self->standings + self->n_standings;
         each++)
        if (!cw_scenario_resamples(cw_standing_scenario(each)) &&
            (!plain || contrast_of(each, plain, metric).value * better > 0))
            plain = each;
    return plain;
}

static void recommend(CwComparison *self)
{
    const CwStanding *plain = best_without_resampling(self, resampling_metric(self));
    self->recommended = plain ? best_without_resampling(self, self->metric) : self->standings;
    g_autofree int *against_plain = plain ? set_against(self, plain, TRUE) : NULL;
    for (guint i = self->n_standings; plain && i-- > 0;) {
        CwStanding *standing = &self->standings[i];
        standing->beats_plain = against_plain[i] > 0;
        if (standing->beats_plain) {
            self->resampling = CW_RESAMPLING_GAINS;
            self->recommended = standing;
        } else if (cw_scenario_resamples(cw_standing_scenario(standing))) {
            self->resampling = MAX(self->resampling, CW_RESAMPLING_NO_GAIN);
        }
    }
    g_autofree int *against_recommended = set_against(self, self->recommended, FALSE);
    for (guint i = 0; i < self->n_standings; i++)
        self->standings[i].behind_recommended = against_recommended[i] < 0;
}

static void rank(CwComparison *self)
{
    for (guint i = 0; i < self->n_standings; i++)
        self->standings[i].value =
            cw_standing_decision(&self->standings[i])->expected.metrics[self->metric];
    g_qsort_with_data(self->standings, (int)self->n_standings, sizeof(CwStanding),
                      compare_standings, GUINT_TO_POINTER(self->metric));
    find_ties(self);
    judge_savings(self);
    recommend(self);
}

/* Fills `scores` with those that can be ranked, and lists the other trials as failures. A column of
 * scores with gaps is judged on fewer rows than a model, and would cost less for that alone. */
static void admit(CwComparison *self, const GArray *trials, const CwScores **scores)
{
    gsize all_rows = 0;
    for (guint i = 0; i < trials->len; i++) {
        const CwScores *each = g_array_index(trials, CwTrial, i).scores;
        all_rows = each ? MAX(all_rows, each->n_rows) : all_rows;
    }
    for (guint i = 0; i < trials->len; i++) {
        const CwTrial *trial = &g_array_index(trials, CwTrial, i);
        if (!trial->scores) {
            cw_trials_add(self->failures, trial);
        } else if (trial->scores->n_rows == all_rows) {
            scores[self->n_standings++] = trial->scores;
        } else {
            g_autofree char *reason = g_strdup_printf(
                _("Scores cover only %s of the %s rows that the other scenarios are judged on. To compare them, remove the rows without a score from the table."),
                cw_format_count(trial->scores->n_rows).text, cw_format_count(all_rows).text);
            cw_trials_add(self->failures, &(CwTrial){trial->scenario, .failure = reason});
        }
    }
}

CwComparison *cw_comparison_new(const GArray *trials, const CwTerms *terms, const char *rank_by,
                                const GPtrArray *known, CwJob *job, GError **error)
{
    g_autoptr(CwComparison) self = g_atomic_rc_box_new0(CwComparison);
    self->failures = cw_trials_new();
    self->standings = g_new0(CwStanding, trials->len);
    g_autofree const CwScores **scores = g_new0(const CwScores *, trials->len);
    admit(self, trials, scores);
    if (self->n_standings == 0) {
        g_set_error_literal(error, CW_ERROR, CW_ERROR_INPUT,
                            trials->len ? g_array_index(trials, CwTrial, 0).failure
                                        : _("There are no scenarios to compare."));
        return NULL;
    }
    Judging judging = {self, scores, terms, known};
    if ((rank_by && !cw_metric_parse(&self->metric, rank_by, error)) ||
        !cw_job_for_each(job, 1, self->n_standings, judge, &judging, error))
        return NULL;
    if (!rank_by)
        self->metric = cw_standing_decision(&self->standings[0])->has_costs
                           ? CW_METRIC_COST
                           : CW_METRIC_AVERAGE_PRECISION;
    rank(self);
    return g_steal_pointer(&self);
}

void cw_comparison_lend_intervals(const CwComparison *self, GPtrArray *known)
{
    for (guint i = 0; self && i < self->n_standings; i++)
        g_ptr_array_add(known, cw_intervals_ref(self->standings[i].intervals));
}

const CwStanding *cw_comparison_find(const CwComparison *self, const CwScenario *scenario)
{
    for (guint i = 0; i < self->n_standings; i++)
        if (cw_scenario_equal(cw_standing_scenario(&self->standings[i]), scenario))
            return &self->standings[i];
    return NULL;
}

guint cw_comparison_count_ties(const CwComparison *self)
{
    guint ties = 0;
    for (guint i = 1; i < self->n_standings; i++)
        ties += self->standings[i].tied;
    return ties;
}

char *cw_study_ranking_key(const CwStudy *study)
{
    static const CwStage ranking = {"ranking", CW_FEEDS_DECISION | CW_FEEDS_RANKING};
    return cw_stage_key(&ranking, study, NULL);
}

CwComparison *cw_study_compare(const CwStudy *study, const CwComparison *earlier, CwCache *cache,
                               CwJob *job, GError **error)
{
    g_autoptr(CwJob) reading = cw_job_part(job, 0.05);
    g_autoptr(CwDataset) dataset = cw_study_dataset(study, cache, reading, error);
    if (!dataset)
        return NULL;
    g_autoptr(GArray) scenarios = cw_study_compared(study, dataset);
    g_autoptr(CwJob) running = cw_job_part(job, 0.9);
    g_autoptr(GArray) trials =
        cw_study_run_trials(study, scenarios, NULL, NULL, cache, running, error);
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func((GDestroyNotify)cw_intervals_unref);
    cw_comparison_lend_intervals(earlier, known);
    g_autoptr(CwJob) ranking = cw_job_part(job, 0.05);
    return trials ? cw_comparison_new(trials, &study->terms, study->rank_by, known, ranking, error)
                  : NULL;
}

void cw_comparison_warn_of_failures(const CwComparison *self, GPtrArray *warnings)
{
    for (guint i = 0; i < self->failures->len; i++) {
        const CwTrial *trial = &g_array_index(self->failures, CwTrial, i);
        g_autofree char *label = cw_scenario_label(&trial->scenario);
        cw_warn(warnings, CW_WARN_SCENARIO_FAILED, .value = label, .other = trial->failure);
    }
}

char *cw_comparison_describe_failures(const CwComparison *self)
{
    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    cw_comparison_warn_of_failures(self, warnings);
    return cw_warnings_text(warnings);
}
