/* What the files that draw the figures of a decision share. */
#pragma once

#include "report/figures/decision-figures.h"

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
    CW_FIGURE_GAIN,
} CwDecisionFigureKind;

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
    cw_scores_figure, cw_calibration_figure, cw_importance_figure, cw_matrix_figure, cw_gain_figure;

/* The entry's `variant` is the kind. */
CwFigure *cw_decision_figure_new(const CwFigureInfo *info, const CwFigureParts *parts);
void cw_decision_figure_clear(CwFigure *figure);

CwMark cw_handle_mark(const CwTheme *theme);
CwMark cw_expected_mark(const CwTheme *theme);
CwMark cw_today_mark(const CwTheme *theme);
/* Shows the area under its curve after its label. */
void cw_legend_entry_set_area(CwLegendEntry *entry, double area);
/* "SMOTE + Tomek links", or the name of the score column. */
char *cw_decision_curve_label(const CwDecision *decision);
/* The exact values at a threshold, for a probe. */
char *cw_decision_probe_text(const CwDecision *decision, double threshold);
