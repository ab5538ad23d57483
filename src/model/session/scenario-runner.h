/* Scenarios that run as long work and are ranked as they finish: a study's comparison, or a sweep.
 * "changed" is emitted when its results change, and "progress" often while it runs. Main thread
 * only. */
#pragma once

#include "engine/decision/winners.h"
#include "model/session/activity.h"

#include <gio/gio.h>

#define CW_TYPE_RUNNER (cw_runner_get_type())
G_DECLARE_FINAL_TYPE(CwRunner, cw_runner, CW, RUNNER, GObject)

CwRunner *cw_runner_new(CwActivity *activity);

typedef struct {
    const CwStudy *study;
    const GArray *scenarios;      /* of CwScenario */
    const CwScores *scores[2];    /* any of theirs that are at hand, or NULL */
    const CwIntervals *intervals; /* the same */
    gboolean with_winners;
} CwRunnerRequest;

/* Runs and ranks whatever the request needs that is not done or under way. Results that still hold
 * are kept, and the last ranking stays until the next is in. */
void cw_runner_follow(CwRunner *self, const CwRunnerRequest *request);
/* Keeps what is done, until cw_runner_resume() or other scenarios are asked for. */
void cw_runner_stop(CwRunner *self);
void cw_runner_resume(CwRunner *self);
/* Drops the work under way, for when its table is gone. */
void cw_runner_suspend(CwRunner *self);
void cw_runner_reset(CwRunner *self);

/* The job at work, or NULL. */
CwJob *cw_runner_get_job(CwRunner *self);
guint cw_runner_count_done(CwRunner *self);
guint cw_runner_count_wanted(CwRunner *self);
/* Whether scenarios are yet to join the ranking. */
gboolean cw_runner_is_growing(CwRunner *self);

/* The last ranking; NULL until a scenario has finished. */
const CwComparison *cw_runner_get_comparison(CwRunner *self);
/* Whether that ranks all that is done of the last request, and is under this study's settings. */
gboolean cw_runner_is_current(CwRunner *self, const CwStudy *study);
/* Its CwWinnerBand array; NULL with many classes, or unless it was asked for. */
const GArray *cw_runner_get_winners(CwRunner *self);
/* Why there is nothing to rank, or NULL. */
const GError *cw_runner_get_error(CwRunner *self);
