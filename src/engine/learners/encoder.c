#include "engine/learners/encoder.h"

#include <float.h>

#define MOST_INDICATORS 32

typedef struct {
    guint32 rows;
    gsize indicator; /* its column plus 1, or 0 */
} Level;

typedef struct {
    Level *levels;          /* one more than the schema's, for an unseen one */
    gsize frequency_column; /* plus 1, or 0 */
} Category;

struct CwEncoder {
    CwScaler *scaler;
    guint n_categories;
    Category *categories;
    gsize width;
};

static void choose_indicators(CwEncoder *self, Category *category, guint n_levels)
{
    /* Of two levels, one indicator tells all. */
    guint wanted = n_levels == 2 ? 1 : MIN(n_levels, MOST_INDICATORS);
    for (guint chosen = 0; chosen < wanted; chosen++) {
        Level *commonest = NULL;
        for (Level *level = category->levels; level < category->levels + n_levels; level++)
            if (!level->indicator && (!commonest || level->rows > commonest->rows))
                commonest = level;
        if (commonest)
            commonest->indicator = ++self->width;
    }
    if (n_levels > MOST_INDICATORS)
        category->frequency_column = ++self->width;
}

CwEncoder *cw_encoder_new(const CwFrame *training, const CwScaler *scaler)
{
    const CwSchema *schema = training->schema;
    CwEncoder *self = g_new0(CwEncoder, 1);
    self->scaler = cw_scaler_ref(scaler);
    self->n_categories = schema->n_categorical;
    self->categories = g_new0(Category, schema->n_categorical);
    self->width = schema->n_numeric;
    for (guint i = 0; i < schema->n_categorical; i++) {
        Category *category = &self->categories[i];
        category->levels = g_new0(Level, schema->categorical[i].n_levels + 1);
        for (gsize row = 0; row < training->n_rows; row++)
            category->levels[cw_frame_codes(training, row)[i]].rows++;
        choose_indicators(self, category, schema->categorical[i].n_levels);
    }
    return self;
}

void cw_encoder_free(CwEncoder *self)
{
    for (guint i = 0; i < self->n_categories; i++)
        g_free(self->categories[i].levels);
    g_free(self->categories);
    cw_scaler_unref(self->scaler);
    g_free(self);
}

gsize cw_encoder_width(const CwEncoder *self)
{
    return self->width;
}

float *cw_encoder_apply(const CwEncoder *self, const CwFrame *frame, gsize first, gsize count,
                        GError **error)
{
    float *values = cw_try_new(float, count * self->width, error);
    for (gsize i = 0; values && i < count; i++) {
        float *row = values + i * self->width;
        for (guint column = 0; column < self->scaler->n_columns; column++) {
            double value =
                cw_scaler_value(self->scaler, column, cw_frame_numbers(frame, first + i)[column]);
            row[column] = (float)CLAMP(value, -FLT_MAX / 4, FLT_MAX / 4);
        }
        for (guint c = 0; c < self->n_categories; c++) {
            const Category *category = &self->categories[c];
            const Level *level = &category->levels[cw_frame_codes(frame, first + i)[c]];
            if (level->indicator)
                row[level->indicator - 1] = 1;
            if (category->frequency_column)
                row[category->frequency_column - 1] = (float)level->rows;
        }
    }
    return values;
}
