/* Scenarios that run as long work and are ranked as they finish: a comparison, or a sweep. Edits do
 * not disturb it. "changed" is emitted when its results or its progress change. Main thread only.
 */
#pragma once

#include "engine/study/comparison.h"
#include "model/session.h"

#define CW_TYPE_CONTEST (cw_contest_get_type())
G_DECLARE_FINAL_TYPE(CwContest, cw_contest, CW, CONTEST, GObject)

CwContest *cw_contest_new(CwSession *session);

/* Makes `scenarios`, of CwScenario, the field under the current study. Results that still hold are
 * kept, and the others are run. */
void cw_contest_run(CwContest *self, GArray *scenarios);
/* Adds one scenario to those finished or under way. */
void cw_contest_add(CwContest *self, const CwScenario *scenario);
/* Keeps what is done. */
void cw_contest_stop(CwContest *self);
void cw_contest_reset(CwContest *self);
/* Ranks the finished scenarios again if the study's terms have changed. */
void cw_contest_follow_terms(CwContest *self);

/* The job at work, or NULL. */
CwJob *cw_contest_get_job(CwContest *self);
guint cw_contest_count_done(CwContest *self);
guint cw_contest_count_wanted(CwContest *self);
/* Whether running `scenarios` would change nothing: they are the field, under the current study. */
gboolean cw_contest_is_field(CwContest *self, const GArray *scenarios);
/* Whether an edit since the run would give other scores. */
gboolean cw_contest_is_outdated(CwContest *self);
/* Whether scenarios are yet to join the comparison. */
gboolean cw_contest_is_growing(CwContest *self);
gboolean cw_contest_is_ranking(CwContest *self);

/* NULL until a scenario has finished. */
const CwComparison *cw_contest_get_comparison(CwContest *self);
/* The comparison's CwWinnerBand array; NULL with many classes. */
const GArray *cw_contest_get_winners(CwContest *self);
/* Why there is nothing to rank, or NULL. */
const GError *cw_contest_get_error(CwContest *self);
