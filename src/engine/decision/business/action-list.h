/* Whom to act on: the flagged rows, the best first. Immutable. */
#pragma once

#include "engine/decision/prediction.h"

typedef struct {
    guint32 table_row;
    double score;
    double chance; /* the score, corrected for resampling and weights */
    double stake;  /* what missing it would cost */
    double value;
    guint32 row; /* among the judged rows, or the new ones */
} CwAction;

typedef struct {
    CwDecision *decision;     /* of judged rows, or else NULL */
    CwPrediction *prediction; /* of new rows, or else NULL */
    const CwDataset *dataset; /* these two are borrowed from that */
    const CwTerms *terms;
    CwTable *table;
    int id;              /* the column of `table` that names the rows, or −1 */
    gboolean has_values; /* without them, `stake` and `value` mean nothing */
    gsize n_actions;
    CwAction *actions;
} CwActionList;

/* Of the judged rows, as the decision's `expected` counts them. Both fail with many classes. */
CwActionList *cw_action_list_new(const CwDecision *decision, CwJob *job, GError **error);
CwActionList *cw_action_list_new_for_prediction(const CwPrediction *prediction, CwJob *job,
                                                GError **error);
CW_DECLARE_SHARED(CwActionList, cw_action_list)

/* The column of `table` that names its rows as the dataset's are named, or −1. */
int cw_dataset_find_id(const CwDataset *dataset, const CwTable *table);
