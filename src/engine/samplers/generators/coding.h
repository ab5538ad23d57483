/* The form in which generators learn a class. A cell becomes a state (its category, the mode or
 * much-repeated value that its number belongs to, or missing) and, for a number, a score: its rank
 * within that state as a standard normal deviate. Any state and score turn back into a value within
 * the range of the class, so a generator has only the dependencies left to learn. */
#pragma once

#include "engine/samplers/sampler.h"

#define CW_MAX_STATES 32
#define CW_MAX_GENERATED_COLUMNS 500
/* A larger class is learnt from this many of its rows, picked at random. */
#define CW_MAX_LEARNT_ROWS 5000

typedef struct {
    guint n_states;
    gboolean scored; /* some state has more than one number */
    /* Its columns in the matrix: from `offset`, an indicator per state if it has several, and then
     * the score if it has one. */
    guint offset, n_indicators;
    gsize starts[CW_MAX_STATES + 1]; /* where each state begins in `values` */
    double *values;                  /* state by state, ascending in each */
    guint8 *states;                  /* per row */
} CwCodedFeature;

typedef struct {
    const CwSchema *schema;
    gsize n_rows;
    guint n_features, width;
    CwCodedFeature *features; /* the numeric ones first */
    double *matrix;           /* n_rows × width. A state of a single number has the score 0 */
} CwCoding;

CwCoding *cw_coding_new(const CwStep *step, const CwBatch *batch, CwJob *job, GError **error);
void cw_coding_free(CwCoding *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCoding, cw_coding_free)

static inline guint cw_coded_score_column(const CwCodedFeature *self)
{
    return self->offset + self->n_indicators;
}

static inline gsize cw_coded_rows_in(const CwCodedFeature *self, guint state)
{
    return self->starts[state + 1] - self->starts[state];
}

/* Whether a state holds a single value or missing ones, so that its score means nothing. */
static inline gboolean cw_coded_is_fixed(const CwCodedFeature *self, guint state)
{
    return !(self->values[self->starts[state]] < self->values[self->starts[state + 1] - 1]);
}

/* Writes one cell of a made row. */
void cw_coding_write(const CwCoding *self, guint feature, guint state, double score,
                     CwRandom *random, double *numbers, guint32 *codes);
