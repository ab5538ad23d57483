/* The figures of one decision. In the pickable ones, a probe's value is a threshold. */
#pragma once

#include "engine/base/method.h"
#include "engine/decision/intervals.h"
#include "plot/figure.h"

typedef enum {
    CW_FIGURE_ROC,
    CW_FIGURE_ROC_LOG,
    CW_FIGURE_PR,
    CW_FIGURE_CALIBRATION,
    CW_FIGURE_GAINS,
    CW_FIGURE_IMPORTANCE,
    CW_FIGURE_COST,
    CW_FIGURE_SCORES,
    CW_FIGURE_MATRIX,
    CW_N_DECISION_FIGURES,
} CwDecisionFigureKind;

/* Indexed by the kind; ends with {NULL}. */
extern const CwChoice cw_decision_figure_choices[];

typedef struct {
    const CwDecision *decision;
    const CwScores *reference; /* the same model without resampling, or NULL */
    const CwIntervals *bands;  /* of the same scores and prevalence, or NULL */
} CwDecisionParts;

/* Some figures need two classes, chances as scores, or a model of our own. */
gboolean cw_decision_figure_applies(CwDecisionFigureKind kind, const CwDecision *decision);
/* It takes no time to speak of, and keeps its own references to the parts. */
CwFigure *cw_decision_figure_new(CwDecisionFigureKind kind, const CwDecisionParts *parts);

/* The threshold that lies `steps` visible steps along the curve from the decision's; negative
 * steps flag more rows. */
double cw_decision_step_threshold(const CwDecision *decision, int steps);
/* Whether the rule's result on new rows differs from its result on these. */
gboolean cw_decision_is_cross_fitted(const CwDecision *decision);
