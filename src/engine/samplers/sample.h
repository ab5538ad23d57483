/* What a chain of samplers made of a frame, with the provenance of every row. Immutable. */
#pragma once

#include "engine/base/random.h"
#include "engine/neighbors/distance.h"
#include "engine/samplers/chain.h"
#include "engine/samplers/learnt.h"

/* A chain makes at most this many rows, and this many cells. */
#define CW_MAX_MADE_ROWS 10000000
#define CW_MAX_MADE_CELLS 300000000

typedef enum { CW_ORIGIN_INPUT, CW_ORIGIN_SYNTHETIC, CW_ORIGIN_COPY } CwOrigin;

typedef enum {
    CW_KEPT,
    CW_REMOVED_TOMEK,
    CW_REMOVED_NEARMISS,
    CW_REMOVED_RANDOM,
    CW_REMOVED_ENN,
    CW_REMOVED_REDUNDANT,
    CW_REMOVED_BORDERLINE,
    CW_REMOVED_NOISE,
} CwRemoval;

/* Rows are numbered from 0: the input rows, then the made ones. Steps count from 1. */
typedef struct {
    guint32 parent, partner; /* of a made row, else CW_NO_ROW */
    guint32 link;            /* the other end of its Tomek link, else CW_NO_ROW */
    float gap;               /* how far it lies from parent to partner */
    guint8 origin;           /* a CwOrigin */
    guint8 removal;          /* a CwRemoval */
    guint8 made_at;          /* 0 for an input row */
    guint8 removed_at;       /* 0 for a kept row */
    guint8 linked_at;        /* the step that gave it `link`, else 0 */
} CwFate;

typedef struct {
    CwChain chain;
    CwFrame *input, *made;
    CwScaler *scaler; /* fitted on `input` */
    gsize n_rows;     /* input and made, removed or not */
    CwFate *fates;
    gsize counts[CW_MAX_STEPS + 1]
                [CW_MAX_CLASSES]; /* per class after each step; [0] is the input */
    GPtrArray *warnings;
    guint rare, common;   /* the smallest and the largest class of `input` */
    CwDistance *distance; /* the one that every step uses */
    CwRandom random;
    /* Per step and class, the mean distance of the last row that NearMiss kept, or NAN. */
    double cutoffs[CW_MAX_STEPS + 1][CW_MAX_CLASSES];
    GArray *lessons; /* of CwLearnt, in the order of steps and classes */
} CwSample;

CwSample *cw_sample_new(const CwFrame *input, const CwChain *chain, CwScale scale, CwRandom random,
                        CwJob *job, GError **error);
CW_DECLARE_SHARED(CwSample, cw_sample)

/* The rows left at the end, to train on. With no steps it is the input itself. */
CwFrame *cw_sample_kept(const CwSample *self, GError **error);
gsize cw_sample_bytes(const CwSample *self);

/* Every row, removed or not, for cw_rows_point(). */
static inline CwRows cw_sample_rows(const CwSample *self)
{
    return (CwRows){self->input, self->made, NULL, self->n_rows};
}

/* The frame that holds a row; `row` becomes its index there. */
static inline const CwFrame *cw_sample_locate(const CwSample *self, gsize *row)
{
    CwRows rows = cw_sample_rows(self);
    return cw_rows_locate(&rows, row);
}

/* The squared distance between two rows. */
static inline double cw_sample_between(const CwSample *self, gsize a, gsize b)
{
    CwRows rows = cw_sample_rows(self);
    return cw_distance_between(self->distance, cw_rows_point(&rows, a), cw_rows_point(&rows, b));
}

static inline guint cw_sample_label(const CwSample *self, gsize row)
{
    const CwFrame *frame = cw_sample_locate(self, &row);
    return frame->labels[row];
}

static inline gboolean cw_fate_present_after(const CwFate *fate, guint step)
{
    return fate->made_at <= step && (fate->removed_at == 0 || fate->removed_at > step);
}
