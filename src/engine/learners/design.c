#include "engine/learners/design.h"

#include <string.h>

#define MOST_DENSE_LEVELS 160

CwDesign *cw_design_new(const CwSchema *schema, const CwScaler *scaler)
{
    CwDesign *self = g_new0(CwDesign, 1);
    self->schema = cw_schema_ref(schema);
    self->scaler = cw_scaler_ref(scaler);
    self->factors = g_new(double, schema->n_numeric);
    for (guint column = 0; column < schema->n_numeric; column++)
        self->factors[column] = 1 / scaler->spread[column];

    self->offsets = g_new0(gsize, schema->n_categorical);
    self->dense = 1 + schema->n_numeric;
    for (guint i = 0; i < schema->n_categorical; i++) {
        if (self->dense + schema->categorical[i].n_levels >
            1 + schema->n_numeric + MOST_DENSE_LEVELS)
            continue;
        self->offsets[i] = self->dense;
        self->dense += schema->categorical[i].n_levels;
    }
    self->width = self->dense;
    for (guint i = 0; i < schema->n_categorical; i++) {
        if (self->offsets[i] > 0)
            continue;
        self->offsets[i] = self->width;
        self->width += schema->categorical[i].n_levels;
    }
    return self;
}

void cw_design_free(CwDesign *self)
{
    cw_schema_unref(self->schema);
    cw_scaler_unref(self->scaler);
    g_free(self->factors);
    g_free(self->offsets);
    g_free(self);
}

void cw_design_expand(const CwDesign *self, const CwFrame *frame, gsize first, gsize count,
                      double *rows)
{
    const CwSchema *schema = self->schema;
    const double *fill = self->scaler->fill, *centre = self->scaler->centre,
                 *factors = self->factors;
    guint n_numeric = schema->n_numeric;
    for (gsize i = 0; i < count; i++) {
        double *row = rows + i * self->dense;
        const double *numbers = cw_frame_numbers(frame, first + i);
        row[0] = 1;
        for (guint column = 0; column < n_numeric; column++) {
            double value = G_UNLIKELY(isnan(numbers[column])) ? fill[column] : numbers[column];
            row[1 + column] = (value - centre[column]) * factors[column];
        }
        if (schema->n_categorical == 0)
            continue;
        memset(row + 1 + n_numeric, 0, (self->dense - 1 - n_numeric) * sizeof(double));
        const guint32 *codes = cw_frame_codes(frame, first + i);
        for (guint c = 0; c < schema->n_categorical; c++)
            if (self->offsets[c] < self->dense && codes[c] < schema->categorical[c].n_levels)
                row[self->offsets[c] + codes[c]] = 1;
    }
}
