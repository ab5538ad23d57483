/* Why one row got its score, and what it would get if it were different. */
#pragma once

#include "engine/reasons/row-effects.h"
#include "engine/reasons/similar-rows.h"

/* A plain value; its strings are interned. With no row named, it is the first to be flagged. */
typedef struct {
    const CwPrediction *prediction; /* whose row it is; NULL for a judged one */
    gsize number;                   /* in its table, from 1 */
    const char *name;               /* instead: its identifier, or its number, as typed */
    gboolean of_own_table;          /* and not of the test table, if there is one */
    const char *edits;              /* see cw_row_edit() */
} CwRowChoice;

typedef struct {
    CwPrediction *prediction;
    const CwDataset
        *dataset; /* borrowed from the decision, or else an outline from the prediction */
    const char *currency;
    char *name; /* its identifier, or NULL */
    gsize number;
    gsize rank, n_rows;  /* from 1, as it was before any edit */
    gsize before, after; /* the numbers of the rows that rank next to it, or 0 */
    int actual;          /* its class; −1 for a new row */
    guint32 frame_row;   /* in the dataset's frame, or CW_NO_ROW */

    CwEffects *effects; /* of the one row, as edited */
    guint *order;       /* the features, by falling size of effect */
    guint8 *edited;     /* per feature */
    gboolean is_edited;
    double original_score;
    guint predicted, original_predicted;
    double chance, value, stake; /* two classes; the value is NAN without costs */
    CwSimilarRows similar;       /* only if asked for */
} CwRowReasons;

/* `decision` is NULL for a row that a model's file has scored, which takes no edits. */
CwRowReasons *cw_row_reasons_new(const CwDecision *decision, const CwRowChoice *choice, CwJob *job,
                                 GError **error);
void cw_row_reasons_free(CwRowReasons *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwRowReasons, cw_row_reasons_free)
