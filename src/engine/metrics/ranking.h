/* Rows sorted by one score, or by any other number, the highest first. */
#pragma once

#include "engine/base/job.h"

typedef struct {
    gsize n_rows;
    guint32 *rows; /* tied rows keep their order */
    double *scores;
    guint8 *positive;
    /* Borrowed, and in this order too; NULL stands for all 1. A row counts as `weight` rows, and
     * its `stake` multiplies the terms' cost of a mistake on it. */
    const double *weights, *stakes;
    const guint8 *barred; /* likewise, or NULL: a capacity leaves no room to flag these */
} CwRanking;

/* Row r has the finite score `scores[r * stride]`, and is positive if its label is `positive`.
 * `labels` may be NULL. */
CwRanking *cw_ranking_new(const double *scores, gsize stride, const guint8 *labels, guint positive,
                          gsize n_rows, CwJob *job, GError **error);
void cw_ranking_free(CwRanking *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwRanking, cw_ranking_free)

/* Whether every score lies from 0 to 1. */
gboolean cw_ranking_is_probability(const CwRanking *self);
