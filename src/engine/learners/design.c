#include "engine/learners/design.h"

#include <string.h>

#define MOST_DENSE_LEVELS 160
/* Past these, a penalty already does nothing or holds its coefficient at 0. */
#define LEAST_PENALTY 1e-12
#define MOST_PENALTY 1e100

/* Each equals a penalty of 1 on the coefficient of the scaled number. The constant has none. */
static double *find_penalties(const CwScaler *scaler, gsize width)
{
    double *penalties = g_new0(double, width);
    for (gsize column = 1; column < width; column++)
        penalties[column] = 1;
    for (guint column = 0; column < scaler->n_columns; column++) {
        double ratio = scaler->spread[column] / scaler->deviation[column];
        penalties[1 + column] = CLAMP(ratio * ratio, LEAST_PENALTY, MOST_PENALTY);
    }
    return penalties;
}

CwDesign *cw_design_new(const CwSchema *schema, const CwScaler *scaler)
{
    CwDesign *self = g_new0(CwDesign, 1);
    self->schema = cw_schema_ref(schema);
    self->scaler = cw_scaler_ref(scaler);
    self->offsets = g_new0(gsize, schema->n_categorical);
    gsize first_level = 1 + schema->n_numeric + scaler->n_incomplete;
    self->dense = first_level;
    for (guint i = 0; i < schema->n_categorical; i++) {
        if (self->dense + schema->categorical[i].n_levels > first_level + MOST_DENSE_LEVELS)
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
    self->penalties = find_penalties(scaler, self->width);
    return self;
}

void cw_design_free(CwDesign *self)
{
    cw_schema_unref(self->schema);
    cw_scaler_unref(self->scaler);
    g_free(self->penalties);
    g_free(self->offsets);
    g_free(self);
}

gsize cw_design_bytes(const CwDesign *self)
{
    return sizeof *self + cw_scaler_bytes(self->scaler) + self->width * sizeof(double) +
           self->schema->n_categorical * sizeof(gsize);
}

void cw_design_expand(const CwDesign *self, const CwFrame *frame, gsize first, gsize count,
                      double *rows)
{
    const CwSchema *schema = self->schema;
    const CwScaler *scaler = self->scaler;
    guint n_numeric = schema->n_numeric;
    for (gsize i = 0; i < count; i++) {
        double *row = rows + i * self->dense;
        const double *numbers = cw_frame_numbers(frame, first + i);
        row[0] = 1;
        for (guint column = 0; column < n_numeric; column++)
            row[1 + column] = cw_scaler_standard(scaler, column, numbers[column]);
        double *indicators = row + 1 + n_numeric;
        if (indicators == row + self->dense)
            continue;
        memset(indicators, 0, (self->dense - 1 - n_numeric) * sizeof(double));
        for (guint nth = 0; nth < scaler->n_incomplete; nth++)
            indicators[nth] = !!isnan(numbers[scaler->incomplete[nth]]);
        const guint32 *codes = cw_frame_codes(frame, first + i);
        for (guint c = 0; c < schema->n_categorical; c++)
            if (self->offsets[c] < self->dense && codes[c] < schema->categorical[c].n_levels)
                row[self->offsets[c] + codes[c]] = 1;
    }
}
