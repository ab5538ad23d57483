/* What the files that draw the figures of a decision share. */
#pragma once

#include "report/figures/decision-figures.h"

typedef struct {
    CwFigure figure;
    CwDecisionFigureKind kind;
    CwDecision *decision;
    CwScores *reference;
    CwIntervals *bands;
} CwDecisionFigure;

typedef struct {
    CwFigureClass figure;
    /* Fills in the subtitle and the description. */
    void (*describe)(CwDecisionFigure *self);
} CwDecisionFigureClass;

extern const CwDecisionFigureClass cw_curve_figure, cw_class_curves_figure, cw_cost_figure,
    cw_scores_figure, cw_calibration_figure, cw_importance_figure, cw_matrix_figure;

void cw_decision_figure_clear(CwFigure *figure);

CwMark cw_handle_mark(const CwTheme *theme);
CwMark cw_expected_mark(const CwTheme *theme);
/* "SMOTE + Tomek links", or the name of the score column. */
char *cw_decision_curve_label(const CwDecision *decision);
/* The exact values at a threshold, for a probe. */
char *cw_decision_probe_text(const CwDecision *decision, double threshold);
