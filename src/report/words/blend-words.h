/* What the model `auto` blended, and what it would gain. */
#pragma once

#include "engine/decision/challenge.h"

/* NULL for any other model. */
char *cw_blend_sentence(const CwScores *scores);
char *cw_challenge_sentence(const CwChallenge *self);
