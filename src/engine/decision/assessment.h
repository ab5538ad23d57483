/* The one conclusion about a scenario, which the window, the slides and every command only show. It
 * is a cheap, pure function of the results that are in, and says what is still to come. */
#pragma once

#include "engine/base/method.h"
#include "engine/decision/comparison.h"

typedef enum {
    CW_ADVICE_PENDING, /* it depends on a result that is not in */
    CW_ADVICE_ADOPT,
    CW_ADVICE_PREFER_OTHER, /* it pays, but the comparison recommends another scenario */
    CW_ADVICE_UNPROVEN,
    CW_ADVICE_SUSPECT, /* a warning puts the result itself in doubt */
} CwAdvice;

/* Indexed by CwAdvice; ends with {NULL}. The first id is empty. */
extern const CwChoice cw_advice_choices[];

/* Why the advice is what it is. */
typedef enum {
    CW_GROUND_NO_INTERVALS,  /* pending */
    CW_GROUND_NO_COMPARISON, /* pending */
    CW_GROUND_PROVEN,
    CW_GROUND_OTHER_IS_BETTER,
    CW_GROUND_NEEDLESS_RESAMPLING,
    CW_GROUND_DEARER,
    CW_GROUND_WITHIN_LUCK,
    CW_GROUND_BY_EYE,       /* the threshold is a number, and the cost rule does not bear it out */
    CW_GROUND_BEST_OF_MANY, /* it is proven alone, but not as the pick of a comparison */
    CW_GROUND_DOUBT,
} CwGround;

/* A plain value that borrows its pointers. */
typedef struct {
    const CwDecision *decision;
    const CwIntervals *intervals;   /* or NULL */
    const CwComparison *comparison; /* NULL unless it is in, and ranks the scenario */
    const CwStanding *standing;     /* the scenario's place in it */
    CwAdvice advice;
    CwGround ground;
    gboolean proven;
    CwWarning doubt; /* for CW_GROUND_DOUBT */
} CwAssessment;

/* For a scenario that is compared with nothing. `intervals` is NULL until they are in. */
CwAssessment cw_assess_alone(const CwDecision *decision, const CwIntervals *intervals);
/* For one of a study's comparison, which is NULL too until it is in. */
CwAssessment cw_assess(const CwDecision *decision, const CwIntervals *intervals,
                       const CwComparison *comparison);
CwAssessment cw_assess_standing(const CwComparison *comparison, const CwStanding *standing);
