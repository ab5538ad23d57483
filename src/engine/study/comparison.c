#include "engine/study/comparison.h"

#include "engine/base/format.h"
#include "engine/metrics/joint.h"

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
    const CwComparison *earlier;
} Judging;

static gboolean judge(gsize item, CwJob *job, gpointer data, GError **error)
{
    const Judging *judging = data;
    CwStanding *standing = &judging->comparison->standings[item];
    for (guint i = 0; judging->earlier && i < judging->earlier->n_standings; i++) {
        const CwIntervals *known = judging->earlier->standings[i].intervals;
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

/* The winner's cost, or with `cost_rule` that rule's, as it holds among all the scenarios'. */
static CwInterval joint_cost(const CwComparison *self, gboolean cost_rule, double tail)
{
    g_autofree CwContrast *contrasts = g_new(CwContrast, self->n_standings);
    g_autofree CwInterval *costs = g_new0(CwInterval, self->n_standings);
    for (guint i = 0; i < self->n_standings; i++) {
        const CwIntervals *each = self->standings[i].intervals;
        contrasts[i] = cost_rule ? (CwContrast){each->decision->cost_rule.metrics[CW_METRIC_COST],
                                                each->cost_rule_draws}
                                 : (CwContrast){each->decision->expected.metrics[CW_METRIC_COST],
                                                each->draws[CW_METRIC_COST]};
    }
    cw_joint_intervals(contrasts, self->n_standings, tail, costs);
    return costs[0];
}

static void judge_winner(CwComparison *self)
{
    const CwIntervals *winner = self->standings[0].intervals;
    double baseline = winner->decision->baseline.metrics[CW_METRIC_COST];
    CwInterval cost = joint_cost(self, FALSE, CW_TAIL_95);
    self->saving = (CwInterval){MIN(baseline - cost.high, winner->saving.low),
                                MAX(baseline - MAX(cost.low, 0), winner->saving.high)};
    double tail = cw_proof_tail(winner->decision->scores);
    self->proven = winner->proven && joint_cost(self, FALSE, tail).high < baseline &&
                   (!winner->cost_rule_draws || joint_cost(self, TRUE, tail).high < baseline);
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

/* Whether some resampling beats the best scenario that has none. */
static void judge_resampling(CwComparison *self)
{
    CwMetric metric = resampling_metric(self);
    gboolean lower = cw_metric_info(metric)->lower_is_better;
    const CwStanding *plain = NULL;
    for (const CwStanding *each = self->standings; each < self->standings + self->n_standings;
         each++)
        if (cw_standing_scenario(each)->chain.n_steps == 0 &&
            (!plain || contrast_of(each, plain, metric).value * (lower ? -1 : 1) > 0))
            plain = each;

    g_autofree CwContrast *contrasts = g_new(CwContrast, self->n_standings);
    g_autofree CwInterval *gains = g_new(CwInterval, self->n_standings);
    guint count = 0;
    for (guint i = 0; plain && i < self->n_standings; i++)
        if (cw_standing_scenario(&self->standings[i])->chain.n_steps > 0)
            contrasts[count++] = contrast_of(&self->standings[i], plain, metric);
    if (count == 0)
        return;
    cw_joint_intervals(contrasts, count, CW_TAIL_95, gains);
    self->resampling = CW_RESAMPLING_NO_GAIN;
    for (guint i = 0; i < count; i++)
        if (lower ? gains[i].high < 0 : gains[i].low > 0)
            self->resampling = CW_RESAMPLING_GAINS;
}

static void rank(CwComparison *self)
{
    for (guint i = 0; i < self->n_standings; i++)
        self->standings[i].value =
            cw_standing_decision(&self->standings[i])->expected.metrics[self->metric];
    g_qsort_with_data(self->standings, (int)self->n_standings, sizeof(CwStanding),
                      compare_standings, GUINT_TO_POINTER(self->metric));
    find_ties(self);
    judge_winner(self);
    judge_resampling(self);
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
                                const CwComparison *earlier, CwJob *job, GError **error)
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
    Judging judging = {self, scores, terms, earlier};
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

guint cw_comparison_count_ties(const CwComparison *self)
{
    guint ties = 0;
    for (guint i = 1; i < self->n_standings; i++)
        ties += self->standings[i].tied;
    return ties;
}

CwComparison *cw_study_compare(const CwStudy *study, CwCache *cache, CwJob *job, GError **error)
{
    CwMetric metric = 0;
    if (study->rank_by && !cw_metric_parse(&metric, study->rank_by, error))
        return NULL;
    g_autoptr(GArray) scenarios = cw_study_grid(study);
    g_autoptr(CwJob) running = cw_job_part(job, 0.95);
    g_autoptr(GArray) trials =
        cw_study_run_trials(study, scenarios, NULL, NULL, cache, running, error);
    g_autoptr(CwJob) ranking = cw_job_part(job, 0.05);
    return trials ? cw_comparison_new(trials, &study->terms, study->rank_by, NULL, ranking, error)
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
