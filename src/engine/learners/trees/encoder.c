#include "engine/learners/trees/encoder.h"

#define MOST_INDICATORS 32
#define ROWS_PER_TASK 128

static void choose_indicators(CwEncoder *self, CwEncodedCategory *category)
{
    guint n_levels = category->n_levels;
    /* Of two levels, one indicator tells all. */
    guint wanted = n_levels == 2 ? 1 : MIN(n_levels, MOST_INDICATORS);
    for (guint chosen = 0; chosen < wanted; chosen++) {
        CwEncodedLevel *commonest = NULL;
        for (CwEncodedLevel *level = category->levels; level < category->levels + n_levels; level++)
            if (!level->indicator && (!commonest || level->rows > commonest->rows))
                commonest = level;
        if (commonest)
            commonest->indicator = ++self->width;
    }
    if (n_levels > MOST_INDICATORS) {
        category->frequency_column = ++self->width;
        category->frequencies = g_new(CwBins, 1);
    }
}

static const CwEncodedLevel *level_of(const CwEncoder *self, const CwFrame *frame, gsize row,
                                      guint category)
{
    return &self->categories[category].levels[cw_frame_codes(frame, row)[category]];
}

typedef struct {
    CwEncoder *encoder;
    const CwFrame *frame;
    const CwScaler *scaler;
} Fit;

/* The numeric features come first. */
static gboolean fit_bins(gsize feature, CwJob *job, gpointer data, GError **error)
{
    const Fit *fit = data;
    const CwEncoder *self = fit->encoder;
    guint n_numeric = self->n_numeric;
    CwBins *bins = feature < n_numeric ? &self->bins[feature]
                                       : self->categories[feature - n_numeric].frequencies;
    if (!bins)
        return TRUE;
    g_autofree double *values = cw_try_new(double, fit->frame->n_rows, error);
    for (gsize row = 0; values && row < fit->frame->n_rows; row++)
        values[row] = feature < n_numeric
                          ? cw_frame_numbers(fit->frame, row)[feature]
                          : level_of(self, fit->frame, row, feature - n_numeric)->rows;
    double median = feature < n_numeric ? fit->scaler->fill[feature] : 0;
    return values && cw_bins_fit(bins, values, median, fit->frame, error);
}

CwEncoder *cw_encoder_new(const CwFrame *training, const CwScaler *scaler, CwJob *job,
                          GError **error)
{
    const CwSchema *schema = training->schema;
    g_autoptr(CwEncoder) self = g_atomic_rc_box_new0(CwEncoder);
    self->n_numeric = schema->n_numeric;
    self->n_categories = schema->n_categorical;
    self->categories = g_new0(CwEncodedCategory, schema->n_categorical);
    self->width = schema->n_numeric;
    for (guint i = 0; i < schema->n_categorical; i++) {
        CwEncodedCategory *category = &self->categories[i];
        category->n_levels = schema->categorical[i].n_levels;
        category->levels = g_new0(CwEncodedLevel, category->n_levels + 1);
        for (gsize row = 0; row < training->n_rows; row++)
            category->levels[cw_frame_codes(training, row)[i]].rows++;
        choose_indicators(self, category);
    }
    self->bins = cw_try_new(CwBins, schema->n_numeric, error);
    if (!self->bins || !cw_job_for_each(job, 0, schema->n_numeric + schema->n_categorical, fit_bins,
                                        &(Fit){self, training, scaler}, error))
        return NULL;
    return g_steal_pointer(&self);
}

static void encoder_clear(CwEncoder *self)
{
    for (guint i = 0; i < self->n_categories; i++) {
        g_free(self->categories[i].levels);
        g_free(self->categories[i].frequencies);
    }
    g_free(self->bins);
    g_free(self->categories);
}

CW_DEFINE_SHARED(CwEncoder, cw_encoder, encoder_clear)

gsize cw_encoder_bytes(const CwEncoder *self)
{
    gsize bytes = sizeof *self + self->n_numeric * sizeof(CwBins);
    for (guint i = 0; i < self->n_categories; i++) {
        const CwEncodedCategory *category = &self->categories[i];
        bytes += sizeof *category + (category->n_levels + 1) * sizeof(CwEncodedLevel) +
                 (category->frequencies ? sizeof(CwBins) : 0);
    }
    return bytes;
}

typedef struct {
    const CwEncoder *encoder;
    const CwFrame *frame;
    gsize first;
    guint8 *cells;
} Encoding;

static void encode_categories(const CwEncoder *self, const CwFrame *frame, gsize row, guint8 *cells)
{
    for (guint i = 0; i < self->n_categories; i++) {
        const CwEncodedCategory *category = &self->categories[i];
        const CwEncodedLevel *level = level_of(self, frame, row, i);
        if (level->indicator)
            cells[level->indicator - 1] = 1;
        if (category->risk_column)
            cells[category->risk_column - 1] = level->risk;
        if (category->frequency_column)
            cw_bins_find(category->frequencies, &(double){level->rows}, 1,
                         &cells[category->frequency_column - 1]);
    }
}

/* Column by column, since the edges of a wide table do not fit in the cache together. */
static void encode_rows(gsize begin, gsize end, gpointer data)
{
    const Encoding *encoding = data;
    const CwEncoder *self = encoding->encoder;
    const double *numbers = cw_frame_numbers(encoding->frame, encoding->first);
    gsize n_numeric = self->n_numeric, width = self->width;
    guint8 *cells = encoding->cells;
    for (gsize column = 0; column < n_numeric; column++) {
        double values[ROWS_PER_TASK];
        guint8 found[ROWS_PER_TASK];
        for (gsize i = begin; i < end; i++)
            values[i - begin] = numbers[i * n_numeric + column];
        cw_bins_find(&self->bins[column], values, end - begin, found);
        for (gsize i = begin; i < end; i++)
            cells[i * width + column] = found[i - begin];
    }
    for (gsize i = begin; i < end; i++)
        encode_categories(self, encoding->frame, encoding->first + i, cells + i * width);
}

guint8 *cw_encoder_apply(const CwEncoder *self, const CwFrame *frame, gsize first, gsize count,
                         CwJob *job, GError **error)
{
    g_autofree guint8 *cells = cw_try_new(guint8, count * self->width, error);
    Encoding encoding = {self, frame, first, cells};
    if (!cells || !cw_job_for(job, 0, count, ROWS_PER_TASK, encode_rows, &encoding, error))
        return NULL;
    return g_steal_pointer(&cells);
}

gboolean cw_cells_init(CwCells *self, const CwEncoder *encoder, const CwFrame *frame, CwJob *job,
                       GError **error)
{
    *self = (CwCells){cw_encoder_apply(encoder, frame, 0, frame->n_rows, job, error), frame->n_rows,
                      encoder->width};
    if (!self->cells || !(self->n_bins = cw_try_new(guint16, self->width, error)))
        return FALSE;
    for (gsize row = 0; row < self->n_rows; row++) {
        if (row % ROWS_PER_TASK == 0 && !cw_job_check(job, error))
            return FALSE;
        const guint8 *cells = cw_cells_row(self, row);
        for (gsize column = 0; column < self->width; column++)
            self->n_bins[column] = MAX(self->n_bins[column], cells[column] + 1);
    }
    return TRUE;
}

void cw_cells_clear(CwCells *self)
{
    g_free(self->cells);
    g_free(self->n_bins);
}
