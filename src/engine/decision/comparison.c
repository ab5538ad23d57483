#include "engine/decision/comparison.h"

#include "engine/base/format.h"
#include "engine/decision/gaps.h"
#include "engine/metrics/joint.h"
#include "engine/study/stages.h"

#include "engine/base/i18n.h"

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
    const CwWorklist *worklist = NULL;
    for (guint i = 0; judging->known && i < judging->known->len; i++) {
        const CwIntervals *known = judging->known->pdata[i];
        if (known->decision->scores == judging->scores[item] &&
            cw_terms_equal(&known->decision->terms, judging->terms)) {
            standing->intervals = cw_intervals_ref(known);
            return TRUE;
        }
        if (cw_worklist_fits(known->decision->worklist, judging->scores[item], judging->terms))
            worklist = known->decision->worklist;
    }
    g_autoptr(CwDecision) decision =
        cw_decide(judging->scores[item], judging->terms, worklist, job, error);
    standing->intervals = decision ? cw_intervals_new(decision, job, error) : NULL;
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

static void find_ties(CwComparison *self)
{
    g_autofree const CwIntervals **all = g_new(const CwIntervals *, self->n_standings);
    for (guint i = 0; i < self->n_standings; i++)
        all[i] = self->standings[i].intervals;
    g_autofree CwInterval *gaps =
        cw_gaps_new(all, self->n_standings, self->standings->intervals, self->metric);
    for (guint i = 0; i < self->n_standings; i++) {
        self->standings[i].gap = gaps[i];
        self->standings[i].tied = i == 0 || (gaps[i].low <= 0 && gaps[i].high >= 0);
    }
}

/* Each scenario's saving, or with `cost_rule` that rule's, as it holds among them all. */
static CwInterval *joint_savings(const CwComparison *self, gboolean cost_rule)
{
    g_autofree CwContrast *contrasts = g_new(CwContrast, self->n_standings);
    for (guint i = 0; i < self->n_standings; i++) {
        const CwIntervals *each = self->standings[i].intervals;
        const CwDecision *decision = each->decision;
        contrasts[i] =
            cost_rule && each->cost_rule_draws
                ? (CwContrast){cw_decision_cost_rule_saving(decision), each->cost_rule_draws}
                : (CwContrast){decision->saving, each->saving_draws};
    }
    CwInterval reach = cw_joint_reach(contrasts, self->n_standings);
    CwInterval *savings = g_new0(CwInterval, self->n_standings);
    for (guint i = 0; i < self->n_standings; i++) {
        double spread = cw_contrast_spread(&contrasts[i]), value = contrasts[i].value;
        savings[i] = cw_saving_interval(
            cw_standing_decision(&self->standings[i]), value,
            (CwInterval){value + reach.low * spread, value + reach.high * spread});
    }
    return savings;
}

static void judge_savings(CwComparison *self)
{
    g_autofree CwInterval *joint = joint_savings(self, FALSE);
    g_autofree CwInterval *by_rule = joint_savings(self, TRUE);
    for (guint i = 0; i < self->n_standings; i++) {
        CwStanding *standing = &self->standings[i];
        standing->saving = standing->intervals->saving;
        standing->proven = standing->intervals->proven;
        if (self->n_standings == 1)
            continue;
        standing->saving = cw_interval_hull(standing->saving, joint[i]);
        standing->proven &= standing->saving.low > 0 && by_rule[i].low > 0;
    }
}

/* At a fixed threshold, resampling wins on any figure made of counts just by shifting the scores.
 * Moving the threshold does that too, so then the scores themselves are compared. */
static CwMetric resampling_metric(const CwComparison *self)
{
    const CwDecision *decision = cw_standing_decision(&self->standings[0]);
    gboolean fixed =
        cw_scores_are_binary(decision->scores)
            ? decision->rule.kind == CW_RULE_NUMBER && !cw_decision_is_by_value(decision)
            : !decision->has_costs;
    return fixed && self->metric < CW_N_COUNT_METRICS ? CW_METRIC_AVERAGE_PRECISION : self->metric;
}

/* A pin with other columns shows what they are worth, but the user has since chosen the study's:
 * it is never recommended, and says nothing about resampling. */
static gboolean is_candidate(const CwStanding *standing, gboolean resampled)
{
    const CwScenario *scenario = cw_standing_scenario(standing);
    return !cw_scenario_has_own_columns(scenario) && cw_scenario_resamples(scenario) == resampled;
}

/* A new array: per standing, 1 if it is proven better than `other`, −1 if proven worse, else 0.
 * With `only_resampled` the rest are not tested, and so do not widen the intervals. */
static int *set_against(const CwComparison *self, const CwStanding *other, gboolean only_resampled)
{
    CwMetric metric = resampling_metric(self);
    g_autofree const CwIntervals **rivals = g_new(const CwIntervals *, self->n_standings);
    g_autofree guint *tested = g_new(guint, self->n_standings);
    int *signs = g_new0(int, self->n_standings),
        better = cw_metric_info(metric)->lower_is_better ? -1 : 1;
    guint count = 0;
    for (guint i = 0; i < self->n_standings; i++) {
        if (only_resampled && !is_candidate(&self->standings[i], TRUE))
            continue;
        rivals[count] = self->standings[i].intervals;
        tested[count++] = i;
    }
    g_autofree CwInterval *gains = cw_gaps_new(rivals, count, other->intervals, metric);
    for (guint i = 0; i < count; i++)
        signs[tested[i]] = better * ((gains[i].low > 0) - (gains[i].high < 0));
    return signs;
}

static double value_of(const CwStanding *standing, CwMetric metric)
{
    return cw_standing_decision(standing)->expected.metrics[metric];
}

static const CwStanding *best_without_resampling(const CwComparison *self, CwMetric metric)
{
    double better = cw_metric_info(metric)->lower_is_better ? -1 : 1;
    const CwStanding *plain = NULL;
    for (const CwStanding *each = self->standings; each < self->standings + self->n_standings;
         each++)
        if (is_candidate(each, FALSE) &&
            (!plain || (value_of(each, metric) - value_of(plain, metric)) * better > 0))
            plain = each;
    return plain;
}

static void recommend(CwComparison *self)
{
    const CwStanding *plain = best_without_resampling(self, resampling_metric(self));
    self->recommended = plain ? best_without_resampling(self, self->metric) : self->standings;
    for (guint i = self->n_standings; !plain && i-- > 0;)
        if (is_candidate(&self->standings[i], TRUE))
            self->recommended = &self->standings[i];
    g_autofree int *against_plain = plain ? set_against(self, plain, TRUE) : NULL;
    for (guint i = self->n_standings; plain && i-- > 0;) {
        CwStanding *standing = &self->standings[i];
        standing->beats_plain = against_plain[i] > 0;
        if (standing->beats_plain) {
            self->resampling = CW_RESAMPLING_GAINS;
            self->recommended = standing;
        } else if (is_candidate(standing, TRUE)) {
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
        self->standings[i].value = value_of(&self->standings[i], self->metric);
    g_qsort_with_data(self->standings, (int)self->n_standings, sizeof(CwStanding),
                      compare_standings, GUINT_TO_POINTER(self->metric));
    find_ties(self);
    judge_savings(self);
    recommend(self);
}

/* A rule that fixes one side of the trade leaves the other to be won. */
static CwMetric goal_metric(const CwDecision *decision)
{
    if (decision->has_costs)
        return CW_METRIC_COST;
    if (decision->rule.kind == CW_RULE_RECALL)
        return CW_METRIC_SPECIFICITY;
    if (decision->rule.kind == CW_RULE_PRECISION || cw_rule_counts_alerts(decision->rule))
        return CW_METRIC_RECALL;
    return CW_METRIC_AVERAGE_PRECISION;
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
                _("Scores cover only %s of the %s rows that the other scenarios are evaluated on. To compare them, remove the rows without a score from the table."),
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
        self->metric = goal_metric(cw_standing_decision(self->standings));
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
