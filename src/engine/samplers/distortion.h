/* What resampling did to the data: the input beside the rows present after some step. */
#pragma once

#include "engine/samplers/sample.h"

#define CW_PROFILE_BINS 32

/* One feature within one class. */
typedef struct {
    gsize n_rows;          /* those with a value */
    double mean, variance; /* of a number, in the table's units; else NAN */
    double shares[CW_PROFILE_BINS];
} CwProfile;

typedef struct {
    CwProfile before, after;
    double shift; /* the share of rows that would have to change bin to undo it, from 0 to 1 */
} CwChange;

typedef struct {
    const char *name;
    gboolean categorical;
    guint n_bins;
    /* Numbers: the bins span this range evenly, and the outer two take in the tails beyond it. */
    double low, high;
    /* Categories: each bin's level, the commonest first. NULL in the last bin: all the others. */
    const char *levels[CW_PROFILE_BINS];
    CwChange *classes; /* one per class */
} CwFeatureChange;

/* How the made rows of a class compare with its input rows. A figure is NAN without both. */
typedef struct {
    gsize n_made;    /* synthetic rows and copies */
    gsize n_checked; /* all of them, except that a generator's are sampled on a very large table */
    gsize n_strays;  /* those checked that lie nearer to an input row of another class */
    /* Median distances to the nearest input row of the class, in scaled units: from made rows, and
     * from the input rows themselves. Near 0, the first means that rows were as good as copied. */
    double made_to_real, real_to_real;
    double copied_share; /* of made rows, those identical to an input row */
    /* Between each two features, a correlation (numbers), correlation ratio (a number and a
     * category) or Cramér's V (categories). These are the mean and the largest change in it. */
    double dependency_error, worst_error;
    guint worst_pair[2]; /* features */
} CwFidelity;

typedef struct {
    CwSchema *schema;
    guint step;
    gsize n_rows;     /* of the sample */
    guint n_features; /* the schema's numeric ones first, then its categorical ones */
    CwFeatureChange *features;
    CwFidelity *classes; /* one per class */
    gsize n_strays;      /* present after the step, in all classes */
    guint8 *strays;      /* per row of the sample */
} CwDistortion;

/* `step` counts from 1; with 0, nothing has changed yet. */
CwDistortion *cw_distortion_new(const CwSample *sample, guint step, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwDistortion, cw_distortion)
gsize cw_distortion_bytes(const CwDistortion *self);
