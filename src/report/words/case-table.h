/* The baseline beside the proposal, line by line, for the terms' period. The figures are rounded so
 * that they add up as they are shown. */
#pragma once

#include "report/words/case-words.h"

#define CW_MOST_CASE_LINES 11

typedef struct {
    char *label;
    const char *note; /* what it means, or the statistician's name for it; or NULL */
    CwText baseline, proposed, change;
    int gain; /* of the total: the sign of its change; else 0 */
    gboolean is_total;
} CwCaseLine;

/* One step from the baseline's cost to the proposal's. */
typedef struct {
    char *label; /* with its number of rows */
    double gain;
    CwText text;
} CwCaseStep;

typedef struct {
    char *baseline; /* its name */
    guint n_lines, n_steps;
    CwCaseLine lines[CW_MOST_CASE_LINES];
    CwCaseStep steps[4];
    double baseline_cost, proposed_cost;
} CwCaseTable;

/* For two classes. */
CwCaseTable *cw_case_table_new(const CwDecision *decision);
void cw_case_table_free(CwCaseTable *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCaseTable, cw_case_table_free)
