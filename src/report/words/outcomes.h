/* The cells of a confusion matrix, in numbers and words, for any number of classes. */
#pragma once

#include "engine/base/format.h"
#include "engine/decision/decision.h"

typedef struct {
    guint actual, predicted;
} CwCell;

typedef struct {
    double rows;
    double share;     /* of the actual class */
    char cost[128];   /* "cost $1,440"; empty if there is nothing to say */
    const char *name; /* "missed", "false alarms"; NULL with many classes */
} CwCellSummary;

/* The class in a row or column of the matrix as it is shown: with two, the positive one first. */
guint cw_matrix_class_at(const CwDecision *decision, guint place);
/* The heading of a predicted class: "Flagged", "Passed", or its label. */
const char *cw_matrix_heading(const CwDecision *decision, guint predicted);

CwCellSummary cw_cell_summary(const CwDecision *decision, CwCell cell);
/* A heading for the cell's rows, such as "Missed “fraud” rows". */
char *cw_cell_title(const CwDecision *decision, CwCell cell);
/* A new array of guint32: the judged rows that fell in the cell. */
GArray *cw_cell_rows(const CwDecision *decision, CwCell cell);
