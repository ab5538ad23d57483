/* Which scenario is best, and whether that is real. */
#pragma once

#include "engine/study/intervals.h"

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
/* A new array of CwScenario: the grid, with no resampling always in it, and the pinned ones. */
GArray *cw_study_grid(const CwStudy *study);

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

    /* The winner's, widened to hold for all the scenarios at once. */
    CwInterval saving;
    gboolean proven;
    CwResamplingFinding resampling;
} CwComparison;

/* Ranks finished trials under any terms, without refitting. `rank_by` is a metric's id, or NULL for
 * cost if costs are set and else average precision. `earlier`, or NULL, lends the intervals that
 * still hold. It fails if every trial did. */
CwComparison *cw_comparison_new(const GArray *trials, const CwTerms *terms, const char *rank_by,
                                const CwComparison *earlier, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwComparison, cw_comparison)

/* How many scenarios besides the best cannot be told from it. */
guint cw_comparison_count_ties(const CwComparison *self);
/* Which scenarios could not be run, and why: as warnings, or a line each. */
void cw_comparison_warn_of_failures(const CwComparison *self, GPtrArray *warnings);
char *cw_comparison_describe_failures(const CwComparison *self);

/* The whole of it, for the study's grid, terms and ranking. */
CwComparison *cw_study_compare(const CwStudy *study, CwCache *cache, CwJob *job, GError **error);

static inline const CwDecision *cw_standing_decision(const CwStanding *self)
{
    return self->intervals->decision;
}

static inline const CwScenario *cw_standing_scenario(const CwStanding *self)
{
    return &self->intervals->decision->scores->scenario;
}
