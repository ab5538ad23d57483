/* Labelling new rows with the study's scenario, trained on all the labelled ones. */
#pragma once

#include "engine/decision/decision.h"
#include "engine/validation/final-model.h"

typedef struct {
    CwDecision *decision; /* gives the threshold, and what to expect of it */
    CwTable *table;
    gsize n_rows;
    guint32 *table_rows;
    GArray *unscored; /* of guint32: the table's rows that a filter leaves out */
    CwFrame *frame;
    CwFinalModel *model;
    double *scores;    /* n_rows × the decision's n_columns */
    double correction; /* see cw_pipeline_correction() */
    CwLedger ledger;
    double *values; /* NULL unless the rows are ranked by value */
    guint8 *predicted;
    gsize class_counts[CW_MAX_CLASSES]; /* of `predicted` */
    GPtrArray *warnings;
} CwPrediction;

/* Labels every row of `source`, or if that is NULL the unlabelled rows of the study's own table. */
CwPrediction *cw_study_predict(const CwStudy *study, const CwSource *source, CwCache *cache,
                               CwJob *job, GError **error);
CW_DECLARE_SHARED(CwPrediction, cw_prediction)
