/* A comparison as the rows of a leaderboard, with the baselines in their places or at the end. */
#pragma once

#include "engine/decision/comparison.h"
#include "plot/chart.h"

typedef struct {
    char *label;
    const CwStanding *standing; /* NULL for a baseline */
    const CwOutcome *outcome;
    guint rank; /* from 1; 0 for a baseline */
    gboolean is_today;
    const char
        *unranked; /* why a baseline comes last whatever its value, in a few words; or NULL */
} CwRankingRow;

typedef struct {
    CwComparison *comparison;
    GArray *rows; /* of CwRankingRow */
    CwAxis axis;  /* of the ranking metric, for all the rows' intervals */
    double mark;  /* where the line for having no model is drawn; NAN for none */
    const char *currency;
    int value_width; /* in characters, of the longest value */
} CwRankingRows;

/* The best by `sort_by` first. `pins`, of CwPin, gives scenarios their names; it may be NULL. */
CwRankingRows *cw_ranking_rows_new(const CwComparison *comparison, const GArray *pins,
                                   CwMetric sort_by);
CW_DECLARE_SHARED(CwRankingRows, cw_ranking_rows)

static inline const CwRankingRow *cw_ranking_rows_row(const CwRankingRows *self, guint index)
{
    return &g_array_index(self->rows, CwRankingRow, index);
}

CwText cw_ranking_rows_value(const CwRankingRows *self, guint index);
/* A row's value and interval across `bounds`, over a line at the baseline. */
void cw_ranking_rows_draw_interval(const CwRankingRows *self, guint index, CwCanvas *canvas,
                                   CwRect bounds);
/* Their scale, along the foot of `bounds`. Its labels may reach beyond them. */
void cw_ranking_rows_draw_axis(const CwRankingRows *self, CwCanvas *canvas, CwRect bounds);

/* Why a baseline is not ranked, in a few words; or NULL. */
const char *cw_baseline_status_label(CwBaselineStatus status);

/* The index of a scenario's pin, or −1. */
int cw_pins_find(const GArray *pins, const CwScenario *scenario);
/* The name that the user gave it, or else its label. */
char *cw_pins_label(const GArray *pins, const CwScenario *scenario);
