#include "engine/samplers/row-weights.h"

#include <string.h>

/* Fills in the weights of the rows that one step made, from `row` on. Returns where they end. */
static gsize weigh_made_rows(const CwSample *self, gsize row, double *weights)
{
    guint step = self->fates[row].made_at;
    double sums[CW_MAX_CLASSES] = {0};
    for (gsize earlier = 0; earlier < row; earlier++)
        if (cw_fate_present_after(&self->fates[earlier], step - 1))
            sums[cw_sample_label(self, earlier)] += weights[earlier];

    for (; row < self->n_rows && self->fates[row].made_at == step; row++) {
        const CwFate *fate = &self->fates[row];
        guint label = cw_sample_label(self, row);
        weights[row] = fate->parent == CW_NO_ROW ? sums[label] / self->counts[step - 1][label]
                                                 : weights[fate->parent];
        if (fate->partner != CW_NO_ROW)
            weights[row] += fate->gap * (weights[fate->partner] - weights[row]);
    }
    return row;
}

double *cw_sample_kept_weights(const CwSample *self, const double *input_weights, GError **error)
{
    double *weights = cw_try_new(double, self->n_rows, error);
    if (!weights)
        return NULL;
    memcpy(weights, input_weights, self->input->n_rows * sizeof *weights);
    for (gsize row = self->input->n_rows; row < self->n_rows;)
        row = weigh_made_rows(self, row, weights);
    for (gsize row = 0, n_kept = 0; row < self->n_rows; row++)
        if (!self->fates[row].removed_at)
            weights[n_kept++] = weights[row];
    return weights;
}

guint32 *cw_sample_kept_units(const CwSample *self, const guint32 *input_units, GError **error)
{
    guint32 *units = cw_try_new(guint32, self->n_rows, error), unused = 0;
    if (!units)
        return NULL;
    for (gsize row = 0; row < self->input->n_rows; row++) {
        units[row] = input_units[row];
        unused = MAX(unused, units[row] + 1);
    }
    for (gsize row = self->input->n_rows; row < self->n_rows; row++)
        units[row] =
            self->fates[row].parent == CW_NO_ROW ? unused++ : units[self->fates[row].parent];
    for (gsize row = 0, n_kept = 0; row < self->n_rows; row++)
        if (!self->fates[row].removed_at)
            units[n_kept++] = units[row];
    return units;
}
