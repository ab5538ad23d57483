/* Scenarios that run as long work and are ranked as they finish: a study's comparison, or a sweep.
 * "changed" is emitted when its results change, and "progress" often while it runs. Main thread
 * only. */
#pragma once

#include "engine/study/winners.h"
#include "model/activity.h"

#define CW_TYPE_CONTEST (cw_contest_get_type())
G_DECLARE_FINAL_TYPE(CwContest, cw_contest, CW, CONTEST, GObject)

CwContest *cw_contest_new(CwActivity *activity);

typedef struct {
    const CwStudy *study;
    const GArray *scenarios;      /* of CwScenario */
    const CwScores *scores[2];    /* any of theirs that are at hand, or NULL */
    const CwIntervals *intervals; /* the same */
    gboolean with_winners;
} CwContestRequest;

/* Runs and ranks whatever the request needs that is not done or under way. Results that still hold
 * are kept, and the last ranking stays until the next is in. */
void cw_contest_follow(CwContest *self, const CwContestRequest *request);
/* Keeps what is done, until cw_contest_resume() or other scenarios are asked for. */
void cw_contest_stop(CwContest *self);
void cw_contest_resume(CwContest *self);
/* Drops the work under way, for when its table is gone. */
void cw_contest_suspend(CwContest *self);
void cw_contest_reset(CwContest *self);

/* The job at work, or NULL. */
CwJob *cw_contest_get_job(CwContest *self);
guint cw_contest_count_done(CwContest *self);
guint cw_contest_count_wanted(CwContest *self);
/* Whether scenarios are yet to join the ranking. */
gboolean cw_contest_is_growing(CwContest *self);

/* The last ranking; NULL until a scenario has finished. */
const CwComparison *cw_contest_get_comparison(CwContest *self);
/* Whether that ranks all that is done of the last request, and is under this study's settings. */
gboolean cw_contest_is_current(CwContest *self, const CwStudy *study);
/* Its CwWinnerBand array; NULL with many classes, or unless it was asked for. */
const GArray *cw_contest_get_winners(CwContest *self);
/* Why there is nothing to rank, or NULL. */
const GError *cw_contest_get_error(CwContest *self);
