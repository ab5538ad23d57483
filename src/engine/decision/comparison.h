/* Which scenario is best, and whether that is real. */
#pragma once

#include "engine/decision/intervals.h"

/* One scenario, run. A plain value that owns its pointers. */
typedef struct {
    CwScenario scenario;
    CwScores *scores; /* NULL if it failed */
    char *failure;    /* the message, if it did */
} CwTrial;

/* An array of CwTrial that clears them. */
GArray *cw_trials_new(void);
/* Appends a copy. */
void cw_trials_add(GArray *trials, const CwTrial *trial);

/* For arrays of CwScenario. Adding one that is there already does nothing. */
gboolean cw_scenarios_hold(const GArray *scenarios, const CwScenario *scenario);
void cw_scenarios_add(GArray *scenarios, const CwScenario *scenario);

/* The study's grid, or the default one where it has none, as new arrays of CwChain and CwMethod. */
GArray *cw_study_grid_chains(const CwStudy *study);
GArray *cw_study_grid_models(const CwStudy *study);
/* What a study compares, for every front end: its own scenario, that model without resampling, the
 * pins, the columns of outside scores, and the grid once it has been run. A new array of
 * CwScenario. */
GArray *cw_study_compared(const CwStudy *study, const CwDataset *dataset);

/* Called from any thread, one call at a time, as each scenario ends. */
typedef void (*CwTrialFunc)(const CwTrial *trial, gpointer data);

/* Runs the scenarios on shared folds and returns their trials in the same order. It fails only if
 * cancelled or if the table cannot be used. `func` may be NULL. */
GArray *cw_study_run_trials(const CwStudy *study, const GArray *scenarios, CwTrialFunc func,
                            gpointer data, CwCache *cache, CwJob *job, GError **error);

typedef struct {
    CwIntervals *intervals; /* its `decision` leads to the scores and the scenario */
    double value;           /* of the ranking metric */
    CwInterval gap;         /* its value less the best one's: paired, and holding for all at once */
    gboolean tied;          /* it cannot be told from the best; true of the best itself */
    CwInterval saving;      /* widened to hold for all the scenarios at once */
    gboolean proven;        /* even so */
    gboolean beats_plain;   /* it resamples, and is proven better than the best that does not */
    gboolean behind_recommended; /* it is proven worse than that one */
} CwStanding;

typedef enum {
    CW_RESAMPLING_UNTESTED, /* the scenarios were all with, or all without */
    CW_RESAMPLING_NO_GAIN,  /* none is proven better than moving the threshold */
    CW_RESAMPLING_GAINS,
} CwResamplingFinding;

typedef struct {
    CwMetric metric;
    guint n_standings;     /* at least 1 */
    CwStanding *standings; /* the best first */
    GArray *failures;      /* of CwTrial: those that failed, or cover too few rows */

    /* The best without resampling, unless one with it is proven better. */
    const CwStanding *recommended;
    CwResamplingFinding resampling;
} CwComparison;

/* Ranks finished trials under any terms, without refitting. `rank_by` is a metric's id, or NULL for
 * the user's goal: cost if costs are set, else what the rule leaves open, else average precision.
 * `known`, or NULL, is an array of CwIntervals
 * that are used where they still hold. It fails if every trial did. */
CwComparison *cw_comparison_new(const GArray *trials, const CwTerms *terms, const char *rank_by,
                                const GPtrArray *known, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwComparison, cw_comparison)

/* Adds a reference to each standing's intervals to such an array. `self` may be NULL. */
void cw_comparison_lend_intervals(const CwComparison *self, GPtrArray *known);
/* NULL if the scenario is not ranked. */
const CwStanding *cw_comparison_find(const CwComparison *self, const CwScenario *scenario);
/* How many scenarios besides the best cannot be told from it. */
guint cw_comparison_count_ties(const CwComparison *self);
/* Which scenarios could not be run, and why: as warnings, or a line each. */
void cw_comparison_warn_of_failures(const CwComparison *self, GPtrArray *warnings);
char *cw_comparison_describe_failures(const CwComparison *self);

/* Equal whenever the same trials would be ranked in the same way. */
char *cw_study_ranking_key(const CwStudy *study);
/* The whole of it, for the study's scenarios, terms and ranking. `earlier`, or NULL, lends the
 * intervals that still hold. */
CwComparison *cw_study_compare(const CwStudy *study, const CwComparison *earlier, CwCache *cache,
                               CwJob *job, GError **error);

static inline const CwDecision *cw_standing_decision(const CwStanding *self)
{
    return self->intervals->decision;
}

static inline const CwScenario *cw_standing_scenario(const CwStanding *self)
{
    return &self->intervals->decision->scores->scenario;
}
