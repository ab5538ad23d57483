/* Whether the model `auto` would clearly beat the study's own scenario. It is no part of the
 * study's comparison, and changes no advice. */
#pragma once

#include "engine/decision/comparison.h"

typedef struct {
    CwComparison *comparison; /* of the two */
    const CwDecision *own, *offered;
    gboolean is_better; /* by more than luck, and by enough to matter */
} CwChallenge;

/* `auto` as it comes, with no resampling. */
CwScenario cw_challenge_scenario(void);
/* Not if these scores are its own, or come from outside, or it would take very long. */
gboolean cw_scores_invite_challenge(const CwScores *scores);
/* A threshold that was set for one model's scores says nothing of another's. So with costs, both
 * are judged by the lowest-cost rule, and taking the challenger takes these terms too. */
CwRule cw_challenge_rule(const CwTerms *terms);

CwChallenge *cw_challenge_new(const CwScores *own, const CwScores *challenger, const CwTerms *terms,
                              CwJob *job, GError **error);
void cw_challenge_free(CwChallenge *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwChallenge, cw_challenge_free)
