/* What scores come to under a set of terms. It only reads cumulative counts, so it is quick enough
 * for every frame of a drag. (With many classes and a cost matrix it makes one pass over the rows.)
 */
#pragma once

#include "engine/base/warnings.h"
#include "engine/decision/business/worklist.h"
#include "engine/metrics/classes.h"

typedef struct {
    CwConfusion confusion; /* two classes only; under the terms' prevalence */
    double metrics[CW_N_METRICS];
    CwConfusion stakes; /* of the rows in `confusion` */
} CwOutcome;

static inline CwSums cw_outcome_sums(const CwOutcome *self)
{
    return (CwSums){self->confusion, self->stakes};
}

typedef struct {
    double threshold; /* chosen without this fold's rows */
    CwOutcome outcome;
} CwFoldOutcome;

typedef struct {
    CwScores *scores;
    CwCurves *curves;     /* the ranking that thresholds cut; the areas are always the scores' */
    CwWorklist *worklist; /* NULL without a business case */
    CwTerms terms;
    gboolean has_costs; /* without them every mistake costs 1 */

    CwOutcome expected;   /* on new rows: cross-fitted. The matrix, metrics and verdict show this */
    CwOutcome baseline;   /* as the terms ask, or else the cheapest way to treat all rows alike */
    guint baseline_class; /* the class that such a way gives everybody: with two, 0 flags nobody */
    CwOutcome flag_none;  /* with many classes: everybody is given the largest class */
    double saving;        /* the baseline's cost less the expected cost */
    CwFoldOutcome *folds; /* n_repeats × n_folds */

    /* Two classes only. */
    CwRule rule;      /* never CW_RULE_DEFAULT */
    double threshold; /* to deploy; always finite */
    gsize cut;        /* where that lies on cw_decision_curve() */
    CwOutcome here;   /* on these rows at that threshold; for a number, the same as `expected` */
    CwOutcome flag_all;
    CwAgainst against;   /* never CW_AGAINST_AUTO */
    CwOutcome agreed;    /* of flagging only the rows that the baseline flags too */
    double per_period;   /* what turns a total into a figure for the terms' period; 1 without one */
    CwOutcome cost_rule; /* what the cross-fitted cost rule gives, whatever the rule in force */
    double cost_rule_threshold;
    gboolean rule_unmet; /* no threshold reaches the precision asked for, so nobody is flagged */

    /* Many classes only. The matrices have a row for each true class. */
    double *matrix, *costs;
    CwClassFigures *per_class;
    CwAverages averages;
    guint worst_class; /* the one with the lowest recall */
} CwDecision;

/* For any terms. With a business case it may have to rank the rows, so it belongs on a job.
 * `known`, or NULL, spares it that if it fits. */
CwDecision *cw_decide(const CwScores *scores, const CwTerms *terms, const CwWorklist *known,
                      CwJob *job, GError **error);
/* These are quick. The first is for terms that need no worklist. */
CwDecision *cw_decision_new(const CwScores *scores, const CwTerms *terms);
CwDecision *cw_decision_new_on_worklist(const CwWorklist *worklist, const CwTerms *terms);
/* With the rows in the same order, even if these terms would rank them otherwise. */
CwDecision *cw_decision_with_terms(const CwDecision *self, const CwTerms *terms);
/* For any ranking of the rows, from cw_curves_new(). */
CwDecision *cw_decision_new_on_curves(const CwScores *scores, const CwCurves *curves,
                                      const CwTerms *terms);
CW_DECLARE_SHARED(CwDecision, cw_decision)
/* The rule in force. A default of 0.5 means nothing among points or odds, so they get Youden's.
 * `scores` may be NULL. */
CwRule cw_scores_rule(const CwScores *scores, const CwTerms *terms);
/* cw_study_scores(), with all that it costs, and then their decision under the study's terms. */
CwDecision *cw_study_decision(const CwStudy *study, const CwScenario *scenario, CwCache *cache,
                              CwJob *job, GError **error);

/* The curve to draw: column 0 with two classes, else that class against the rest. */
static inline const CwCurve *cw_decision_curve(const CwDecision *self, guint column)
{
    return self->curves->repeats[0].pooled[column];
}

/* Then the threshold is an amount of money. */
static inline gboolean cw_decision_is_by_value(const CwDecision *self)
{
    return self->worklist && self->worklist->by_value;
}

/* Whether a capacity keeps some rows from ever being flagged. */
static inline gboolean cw_decision_is_capped(const CwDecision *self)
{
    return self->curves->repeats[0].uncapped != NULL;
}

/* How many times over a capacity applies to the judged rows. It needs a worklist. */
double cw_decision_capacity_periods(const CwDecision *self);

/* Of the judged rows; never NULL. */
const CwLedger *cw_decision_ledger(const CwDecision *self);

/* What changes hands against the baseline: positives gained and lost, false alarms added and
 * cleared. */
typedef struct {
    double gained, lost, added, cleared;
} CwSwap;

/* In rows, and in the money that flagging those rows gains or loses. */
CwSwap cw_decision_swap(const CwDecision *self);
CwSwap cw_decision_swap_money(const CwDecision *self);

/* Whether the threshold was given as a number. That may have been picked by eye on these very rows,
 * so the cost rule must bear it out. */
static inline gboolean cw_decision_is_by_eye(const CwDecision *self)
{
    return cw_scores_are_binary(self->scores) && self->terms.rule.kind == CW_RULE_NUMBER &&
           !self->scores->are_frozen;
}

static inline double cw_decision_cost_rule_saving(const CwDecision *self)
{
    return self->baseline.metrics[CW_METRIC_COST] - self->cost_rule.metrics[CW_METRIC_COST];
}

typedef enum {
    CW_BASELINE_RANKED,
    CW_BASELINE_BREAKS_RULE,
    CW_BASELINE_OVER_CAPACITY,
    CW_BASELINE_ONE_SIDED, /* the metric is blind to the only mistake that it makes */
} CwBaselineStatus;

/* Whether giving everybody `class` can be ranked beside the scenario by `metric`. */
CwBaselineStatus cw_decision_baseline_status(const CwDecision *self, guint class, CwMetric metric);

/* The class predicted for a judged row, as `expected` counts it. The window shows repeat 0. */
guint cw_decision_predicted(const CwDecision *self, guint repeat, gsize row);
/* The class for a new row with these n_columns scores, or this value, at the threshold to deploy.
 */
guint cw_decision_apply(const CwDecision *self, const double *scores);

/* Whether new rows are expected to miss the rule's recall or precision by more than is usual. */
gboolean cw_decision_falls_short(const CwDecision *self);
/* Adds a warning for each of the terms that does not fit these scores. */
void cw_decision_warn(const CwDecision *self, GPtrArray *warnings);
/* The same, after the warnings that scoring gave. */
void cw_decision_warn_with_scores(const CwDecision *self, GPtrArray *warnings);
/* Adds the dataset's warnings. For outside scores, those about the features are left out. */
void cw_dataset_warn(const CwDataset *dataset, gboolean outside, GPtrArray *warnings);
/* Whether some warning keeps the saving from being proven; `doubt`, if not NULL, receives it. */
gboolean cw_decision_is_in_doubt(const CwDecision *self, CwWarning *doubt);

/* Two classes: one repeat's sums of real rows, with each fold judged at the threshold that `rule`
 * chooses on the others. `thresholds`, if not NULL, receives those. */
CwSums cw_repeat_cross_fit(const CwCurves *curves, guint repeat, CwRule rule, const CwTerms *terms,
                           double *thresholds);
