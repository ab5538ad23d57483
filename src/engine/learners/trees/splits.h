/* The search for a node's best split, over histograms of its rows. For grower.c. */
#pragma once

#include "engine/learners/trees/grower.h"

#define CW_BINS_PER_COLUMN (G_MAXUINT8 + 1)
#define CW_COLUMNS_ABREAST 6

/* A node's rows. */
typedef struct {
    const CwCells *cells;
    const CwMass *masses;
    guint32 *rows;
    gsize count;
    CwMass all;
} CwNodeRows;

typedef struct {
    double score;
    guint32 column;
    guint cut; /* 0 if there is no split */
    CwMass lower;
} CwSplit;

/* All 0 between searches. */
typedef struct {
    CwMass bins[CW_COLUMNS_ABREAST][CW_BINS_PER_COLUMN];
    guint64 filled[CW_COLUMNS_ABREAST][CW_BINS_PER_COLUMN / 64];
} CwSplitScratch;

/* Improves `best` if any of these columns can, keeping no histogram. */
void cw_split_search(const CwNodeRows *node, const guint32 *columns, gsize n_columns,
                     const CwGrowth *growth, CwSplitScratch *scratch, CwRandom *random,
                     CwSplit *best);

/* Histograms that are kept, so that a larger child's are its parent's less its sibling's. The bins
 * of `columns[i]` lie from `starts[i]` to `starts[i + 1]`. */
typedef struct {
    const guint32 *columns;
    const gsize *starts;
    gsize n_columns;
} CwHistogramLayout;

/* FALSE if cancelled. */
gboolean cw_histogram_fill(CwMass *bins, const CwHistogramLayout *layout, const CwNodeRows *node,
                           const CwJob *job);
void cw_histogram_search(const CwMass *bins, const CwHistogramLayout *layout, CwMass all,
                         const CwGrowth *growth, CwSplit *best);
