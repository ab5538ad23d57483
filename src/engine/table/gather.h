/* Gathers table columns into the rows of a frame. */
#pragma once

#include "engine/table/dataset.h"

/* Where a feature's cells come from. */
typedef struct {
    const CwColumn *column;
    /* For a categorical feature, the frame's code for each of the column's, then for a missing
     * cell. */
    guint32 *codes;
} CwFeed;

/* An array of CwFeed that owns their `codes`: the numeric features, then the categorical ones. */
GArray *cw_feeds_new(void);
/* A frame of the given table rows, with its labels still to be set. */
CwFrame *cw_feeds_gather(const GArray *feeds, const CwSchema *schema, const guint32 *rows,
                         gsize count, CwJob *job, GError **error);

/* The same for a dataset whose roles and rows are settled. `summaries` are per table column. */
CwFrame *cw_features_gather(const CwDataset *dataset, const CwSummary *summaries, GStrv classes,
                            gsize count, CwJob *job, GError **error);
