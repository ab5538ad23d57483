/* Judged rows in the order in which they would be flagged, as cumulative sums of outcomes and of
 * money: all that a decision reads. Scores come with the curves of their own order. Any other
 * ranking of the same rows is a result of its own, and refits nothing. */
#pragma once

#include "engine/base/shared.h"
#include "engine/metrics/curve.h"

typedef struct CwScores CwScores;
typedef struct CwCurves CwCurves;

/* How two classes' rows are ranked and priced. Each function fills a finite number per judged row
 * of `scores`; with held-out rows it is also called for the folds within the training rows. */
typedef struct {
    /* The highest is flagged first. NULL ranks by score. */
    void (*rank)(const CwScores *scores, guint repeat, double *keys, gconstpointer data);
    /* The row's stake, which multiplies the terms' cost of a mistake on it. NULL makes it 1. */
    void (*price)(const CwScores *scores, double *stakes, gconstpointer data);
    gconstpointer data;
    /* The rest is optional, and for the judged rows alone. */
    const guint8 *today; /* per row, whether today's rule flags it */
    /* Marks the places in `ranking` that a capacity leaves no room for. */
    gboolean (*bar)(const CwRanking *ranking, guint8 *barred, gconstpointer data, GError **error);
} CwCurveRecipe;

typedef struct {
    CwCurve *curve;  /* two classes: of the fold's own rows */
    CwCurve *tuning; /* two classes: of the other folds' rows, if there are any; never capped */
    CwCurve *today;  /* of those of its own rows that today's rule flags; or NULL */
    double *matrix;  /* many classes: the fold's confusion matrix by likeliest class */
    double *roc_auc, *average_precision; /* many classes: of each against the rest */
} CwFold;

typedef struct {
    const double *keys; /* n_rows × n_columns: `own_keys`, or else the scores, borrowed */
    double *own_keys;   /* −∞ for a row that is barred */
    CwCurve **pooled;   /* per column; with many classes, one against the rest */
    CwCurve *uncapped;  /* the pooled curve with no row barred; NULL if none is */
    CwFold *folds;
} CwRepeatCurves;

struct CwCurves {
    gsize n_rows;
    guint n_repeats, n_folds, n_columns;
    CwRepeatCurves *repeats;
    double *stakes;  /* per row, or NULL */
    CwCurves *inner; /* of the scores' `inner`, or NULL */
};

/* `scores` must outlive the curves' use. A NULL `recipe` ranks by score at flat costs; many
 * classes allow no other. */
CwCurves *cw_curves_new(const CwScores *scores, const CwCurveRecipe *recipe, CwJob *job,
                        GError **error);
CW_DECLARE_SHARED(CwCurves, cw_curves)
gsize cw_curves_bytes(const CwCurves *self);

/* Two classes. Rules choose on this one, and a capacity then holds back what it must. */
static inline const CwCurve *cw_curves_uncapped(const CwCurves *self, guint repeat)
{
    const CwRepeatCurves *own = &self->repeats[repeat];
    return own->uncapped ? own->uncapped : own->pooled[0];
}

/* Two classes: the curve on which a rule chooses the threshold to deploy. */
static inline const CwCurve *cw_curves_deployment(const CwCurves *self)
{
    return cw_curves_uncapped(self->inner ? self->inner : self, 0);
}

/* Two classes: the curve on which a rule chooses a fold's threshold. A frozen model's rows have
 * only their own. */
static inline const CwCurve *cw_curves_tuning(const CwCurves *self, guint repeat, guint fold)
{
    return self->inner || self->n_folds == 1 ? cw_curves_deployment(self)
                                             : self->repeats[repeat].folds[fold].tuning;
}
