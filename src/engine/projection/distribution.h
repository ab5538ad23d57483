/* How the rows of each class are spread over the values of one column. */
#pragma once

#include "engine/table/dataset.h"

#define CW_MAX_BINS 40

typedef enum {
    CW_BIN_RANGE, /* from `low` up to but not including `high`; the outer ones may be infinite */
    CW_BIN_VALUE, /* one number or category, in `name` */
    CW_BIN_OTHER, /* all the rarer categories */
    CW_BIN_MISSING,
} CwBinKind;

typedef struct {
    CwBinKind kind;
    double low, high;
    char *name;
    gsize counts[CW_MAX_CLASSES];
    gsize total;
    double chance; /* the share of its rows that are of the rare class; NAN if it has none */
} CwBin;

typedef struct {
    CwDataset *dataset;
    guint column;
    guint rare;          /* the positive class, or the smallest of many */
    double start, width; /* of the first range; the width is 0 if the bins are values */
    guint n_bins;
    CwBin bins[CW_MAX_BINS];
    double overlap; /* the area shared by the rare class's histogram and the others', from 0 to 1 */
} CwDistribution;

CwDistribution *cw_distribution_new(const CwDataset *dataset, guint column, CwJob *job,
                                    GError **error);
CW_DECLARE_SHARED(CwDistribution, cw_distribution)
