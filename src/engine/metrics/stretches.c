#include "engine/metrics/stretches.h"

void cw_stretches_extend(CwStretches *self, const CwCurve *curve, gsize cut)
{
    if (cut <= self->end)
        return;
    g_assert(self->count < CW_MOST_STRETCHES);
    gsize i = self->count++, start = self->end;
    self->floors[i] = curve->thresholds[cut];
    self->tied[i] = cut == start + 1;
    self->counts[2 * i] = (float)(curve->fp[cut] - curve->fp[start]);
    self->counts[2 * i + 1] = (float)(curve->tp[cut] - curve->tp[start]);
    self->stakes[2 * i] = (float)(curve->fp_stakes[cut] - curve->fp_stakes[start]);
    self->stakes[2 * i + 1] = (float)(curve->tp_stakes[cut] - curve->tp_stakes[start]);
    self->end = cut;
}

/* A binary search without branches, since the rows come in no order. */
static guint stretch_of(const CwStretches *self, double score)
{
    guint first = 0;
    for (guint count = self->count; count > 1; count -= count / 2)
        first += self->floors[first + count / 2 - 1] > score ? count / 2 : 0;
    return first;
}

guint16 *cw_stretches_cells(const CwStretches *self, CwCurveRows rows, gsize n_rows, GError **error)
{
    guint16 *cells = cw_try_new(guint16, n_rows, error);
    for (gsize row = 0; cells && row < n_rows; row++)
        cells[row] = 2 * stretch_of(self, rows.scores[row * rows.stride]) +
                     (rows.labels[row] == rows.positive);
    return cells;
}
