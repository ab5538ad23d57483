/* A frame's rows as trees see them: the bin of each number, and for each category an indicator for
 * each of its commonest levels, with the bin of the level's frequency standing in for the others.
 */
#pragma once

#include "engine/learners/trees/bins.h"
#include "engine/table/scaler.h"

typedef struct {
    guint32 rows;    /* in training: its frequency */
    gsize indicator; /* its column plus 1, or 0 */
    guint8 risk;     /* its cell in the risk column */
} CwEncodedLevel;

typedef struct {
    guint n_levels;
    CwEncodedLevel *levels; /* and one more, for an unseen one */
    gsize frequency_column; /* plus 1, or 0 */
    CwBins *frequencies;    /* with a frequency column */
    gsize risk_column;      /* plus 1, or 0; see risks.h */
    double shrinkage;       /* with a risk column: the average rows that are added to each level */
} CwEncodedCategory;

/* The numbers' columns come first, then those of each category in turn, then any risk columns. */
typedef struct {
    guint n_numeric, n_categories;
    CwBins *bins; /* per numeric column */
    CwEncodedCategory *categories;
    gsize width;
} CwEncoder;

/* The job's progress is left as it is. */
CwEncoder *cw_encoder_new(const CwFrame *training, const CwScaler *scaler, CwJob *job,
                          GError **error);
CW_DECLARE_SHARED(CwEncoder, cw_encoder)

gsize cw_encoder_bytes(const CwEncoder *self);
/* A new array of `count` × width values below CW_MAX_BINS. */
guint8 *cw_encoder_apply(const CwEncoder *self, const CwFrame *frame, gsize first, gsize count,
                         CwJob *job, GError **error);

/* Encoded rows to grow trees on. */
typedef struct {
    guint8 *cells;
    gsize n_rows, width;
    guint16 *n_bins; /* per column: its cells are below this */
} CwCells;

gboolean cw_cells_init(CwCells *self, const CwEncoder *encoder, const CwFrame *frame, CwJob *job,
                       GError **error);
void cw_cells_clear(CwCells *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwCells, cw_cells_clear)

static inline guint8 *cw_cells_row(const CwCells *self, gsize row)
{
    return self->cells + row * self->width;
}
