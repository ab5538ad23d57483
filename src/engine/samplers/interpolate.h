/* What SMOTE and its relatives share: making rows between a parent and one of its neighbours. */
#pragma once

#include "engine/samplers/sampler.h"

extern const CwParam cw_param_smote_k;

/* Fills a batch from `parents`, positions in its sources, which take turns in the order given. The
 * step's `k` setting is the number of neighbours. */
gboolean cw_interpolate(CwStep *step, const CwBatch *batch, const guint32 *parents, gsize n_parents,
                        CwJob *job, GError **error);
/* Plain SMOTE: every source is a parent. */
gboolean cw_interpolate_evenly(CwStep *step, const CwBatch *batch, CwJob *job, GError **error);

/* A new array: per source, how many of its `k` neighbours in all classes are of another class. */
guint8 *cw_count_foreign_neighbors(CwStep *step, const CwBatch *batch, guint k, CwJob *job,
                                   double share, GError **error);
