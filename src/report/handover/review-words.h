/* A model's review on later rows, in plain, translated words and as a figure. */
#pragma once

#include "engine/handover/review.h"
#include "plot/figure.h"
#include "report/words/verdict.h"

/* Whether it kept its promise; and on which rows it was judged. */
char *cw_review_headline(const CwReview *review);
char *cw_review_detail(const CwReview *review);
CwTone cw_review_tone(const CwReview *review);
/* How many columns of an array of CwDrift have moved. */
char *cw_drift_sentence(const GArray *drift, gsize n_rows);
/* So many of them are listed. */
#define CW_DRIFTS_SHOWN 6

/* Promised against delivered, with their intervals. */
CwFigure *cw_review_figure_new(const CwReview *review);
/* The columns that have moved most; NULL for too few rows. */
CwFigure *cw_drift_figure_new(const CwPrediction *prediction);
