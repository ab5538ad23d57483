/* All that it takes to read new rows as a dataset's own were read. It is plain data that holds no
 * row, so a fitted model can keep it when the training table is gone. */
#pragma once

#include "engine/table/dataset.h"
#include "engine/table/sentinels.h"

typedef struct {
    char *name; /* NULL for a column that is neither a feature nor the target */
    CwColumnType type;
    char decimal;
    CwDateOrder dates;
    CwSpellingEvidence evidence;
    CwUsualRange usual;     /* of a numeric column */
    gboolean mostly_filled; /* over half of the training rows have a value */
} CwColumnReading;

typedef struct {
    char *table_name; /* for messages */
    CwSchema *schema;
    guint n_columns, target;
    CwColumnReading *columns; /* per column of the training table, as the schema counts them */
    GPtrArray *labels;        /* the target's values */
    guint8 label_classes[CW_MAX_CLASSES]; /* per label: its class, or CW_NO_CLASS */
    gboolean against_rest;                /* class 0 also takes labels that were never seen */
    const char *missing, *not_missing;    /* interned: for the new table's CwReadOptions */
    const char *accepted;                 /* interned: as in CwDataset */
} CwReadingPlan;

CwReadingPlan *cw_reading_plan_new(const CwDataset *dataset);
CW_DECLARE_SHARED(CwReadingPlan, cw_reading_plan)
