/* New rows with their scores and classes. engine/handover/predict.h makes them. */
#pragma once

#include "engine/decision/decision.h"
#include "engine/table/match.h"

/* All that turns a new row into a class. It holds no training row, but for those of `knn`. */
typedef struct {
    CwStudy *choices;   /* its table is empty */
    CwDataset *outline; /* see outline.h */
    CwPipeline *pipeline;
    double threshold;    /* two classes */
    gboolean has_values; /* a row's expected value can be told */
    gboolean by_value;   /* and the threshold applies to that */
} CwPolicy;

/* With references of its own, until cw_policy_clear(). */
CwPolicy cw_policy_copy(const CwPolicy *self);
void cw_policy_clear(CwPolicy *self);

static inline const CwSchema *cw_policy_schema(const CwPolicy *self)
{
    return self->outline->frame->schema;
}

static inline gboolean cw_policy_is_binary(const CwPolicy *self)
{
    return cw_policy_schema(self)->n_classes == 2;
}

/* The scores that a row gets: the positive class's, or one per class. */
static inline guint cw_policy_n_scores(const CwPolicy *self)
{
    return cw_policy_is_binary(self) ? 1 : cw_policy_schema(self)->n_classes;
}

/* Many classes: a new table for cw_cheapest_class(), or NULL if every mistake costs the same. */
double *cw_policy_cost_table(const CwPolicy *self);

typedef struct {
    CwPolicy policy;
    CwDecision *decision; /* of the study that was frozen for these rows; NULL for a model's file */
    CwTable *table;
    gsize n_rows;
    const guint32 *table_rows;
    GArray *unscored; /* of guint32: the table's rows that a filter leaves out */
    CwMatch *match;   /* gives the rows' features */
    double *scores;   /* n_rows × cw_policy_n_scores() */
    CwLedger ledger;
    double *values; /* NULL unless the rows are ranked by value */
    guint8 *predicted;
    gsize class_counts[CW_MAX_CLASSES]; /* of `predicted` */
    GArray *drift;                      /* of CwDrift */
    GPtrArray *warnings;
} CwPrediction;

CW_DECLARE_SHARED(CwPrediction, cw_prediction)

/* The positive class's score, or with many classes the predicted one's. */
double cw_prediction_score(const CwPrediction *self, gsize row);
/* Two classes: that as a probability. */
double cw_prediction_chance(const CwPrediction *self, gsize row);
