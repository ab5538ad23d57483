#include "engine/handover/review.h"

#include "engine/base/i18n.h"

/* Even a few training rows among those that are judged flatter the model. */
#define SEEN_SHARE 0.1

const CwChoice cw_delivery_choices[] = {
    [CW_AS_PROMISED] = {"as-promised", N_("As promised")},
    [CW_ABOVE_PROMISE] = {"higher", N_("Higher")},
    [CW_BELOW_PROMISE] = {"lower", N_("Lower")},
    [CW_NOT_COMPARABLE] = {"not-comparable", N_("Not comparable")},
    {NULL},
};

static void review_clear(CwReview *self)
{
    cw_frozen_unref(self->frozen);
    cw_intervals_unref(self->result);
    g_ptr_array_unref(self->warnings);
}

CW_DEFINE_SHARED(CwReview, cw_review, review_clear)

static const CwColumn *find_column(const CwFrozen *frozen, int own, const CwTable *table)
{
    int index = cw_table_find_named(table, frozen->policy.outline->columns[own]->name);
    return index < 0 ? NULL : &table->columns[index];
}

gboolean cw_frozen_finds_outcomes(const CwFrozen *frozen, const CwTable *table)
{
    const CwColumn *target = find_column(frozen, (int)frozen->policy.outline->target, table);
    return target && target->n_missing < table->n_rows;
}

static CwScores *score(const CwFrozen *frozen, const CwTable *table, CwJob *job, GError **error)
{
    const CwPolicy *policy = &frozen->policy;
    g_autoptr(CwScores) scores = cw_scores_new_for_model(policy->choices, policy->outline,
                                                         policy->pipeline, table, job, error);
    if (!scores)
        return NULL;
    const CwFrame *rows = scores->fitted->frame;
    const char *name = table->source->name;
    scores->are_frozen = TRUE;
    scores->frozen_threshold = policy->threshold;
    scores->drift =
        cw_histograms_compare_frame(frozen->histograms, rows, name, scores->warnings, job, error);
    g_autoptr(GArray) hashes = g_array_new(FALSE, FALSE, sizeof(guint64));
    cw_sketch_sample(rows, rows->n_rows, hashes);
    cw_sketch_warn(frozen->sketch, hashes, SEEN_SHARE, name, scores->warnings);
    cw_warnings_accept(scores->warnings, policy->outline->accepted);
    return scores->drift ? g_steal_pointer(&scores) : NULL;
}

/* The baseline is the promise's. Today's rule may have ended with the hand-over, though. */
static CwBaseline choose_baseline(const CwFrozen *frozen, const CwTable *table)
{
    int today = frozen->policy.outline->baseline;
    if (today >= 0)
        return find_column(frozen, today, table) ? frozen->policy.choices->terms.baseline
                                                 : (CwBaseline){CW_AGAINST_AUTO};
    gboolean alike = frozen->promise.against == CW_AGAINST_NOBODY ||
                     frozen->promise.against == CW_AGAINST_EVERYBODY;
    return (CwBaseline){alike ? frozen->promise.against : CW_AGAINST_AUTO};
}

/* The two figures come from different rows, so their luck adds in squares (Newcombe 1998). */
static CwDelivery compare(CwKeyFigure promised, CwKeyFigure delivered)
{
    double gap = delivered.value - promised.value;
    const CwKeyFigure *higher = gap > 0 ? &delivered : &promised,
                      *lower = gap > 0 ? &promised : &delivered;
    double luck = hypot(higher->value - higher->interval.low, lower->interval.high - lower->value);
    if (isnan(gap) || isnan(luck))
        return CW_NOT_COMPARABLE;
    if (fabs(gap) <= luck)
        return CW_AS_PROMISED;
    return gap > 0 ? CW_ABOVE_PROMISE : CW_BELOW_PROMISE;
}

static void compare_all(CwReview *self)
{
    const CwPromise *promise = &self->frozen->promise, outcome = cw_promise_of_result(self->result);
    CwKeyFigure promised[CW_MOST_KEY_FIGURES], delivered[CW_MOST_KEY_FIGURES];
    self->n_lines = cw_promise_key_figures(promise, &self->frozen->policy, promised);
    cw_promise_key_figures(&outcome, &self->frozen->policy, delivered);
    for (guint i = 0; i < self->n_lines; i++) {
        gboolean other_baseline =
            promised[i].metric == CW_FIGURE_SAVING && outcome.against != promise->against;
        self->lines[i] =
            (CwReviewLine){promised[i], delivered[i],
                           other_baseline ? CW_NOT_COMPARABLE : compare(promised[i], delivered[i])};
    }
}

CwReview *cw_review_new(const CwFrozen *frozen, const CwTable *table, CwJob *job, GError **error)
{
    cw_job_set_activity(job, _("Judging the later rows…"));
    g_autoptr(CwJob) scoring = cw_job_part(job, 0.7), drawing = cw_job_part(job, 0.3);
    g_autoptr(CwScores) scores = score(frozen, table, scoring, error);
    CwTerms terms = frozen->policy.choices->terms;
    terms.baseline = choose_baseline(frozen, table);
    g_autoptr(CwDecision) decision =
        scores ? cw_decide(scores, &terms, NULL, scoring, error) : NULL;
    CwIntervals *result = decision ? cw_intervals_new(decision, drawing, error) : NULL;
    if (!result)
        return NULL;
    CwReview *self = g_atomic_rc_box_new(CwReview);
    *self = (CwReview){cw_frozen_ref(frozen), result, .warnings = cw_warnings_new()};
    cw_decision_warn_with_scores(decision, self->warnings);
    compare_all(self);
    return self;
}
