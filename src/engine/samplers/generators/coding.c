#include "engine/samplers/generators/coding.h"

#include "engine/base/format.h"
#include "engine/samplers/generators/states.h"

#include "engine/base/i18n.h"
#include <stdlib.h>
#include <string.h>

/* Wide tables get fewer states per feature, so that all together stay about this many. */
#define ALL_STATES 2048

static double normal_share_below(double deviate)
{
    return 0.5 * erfc(-deviate / G_SQRT2);
}

/* Newton's method, which from 0 closes in from one side. */
static double normal_deviate(double share)
{
    double deviate = 0, step;
    do {
        double density = exp(-0.5 * deviate * deviate) / sqrt(2 * G_PI);
        step = (share - normal_share_below(deviate)) / density;
        deviate += step;
    } while (fabs(step) > 1e-4);
    return deviate;
}

typedef struct {
    double value;
    guint32 tie_break, row;
} Cell;

/* Missing cells come last. */
static int compare_cells(const void *one, const void *other)
{
    const Cell *a = one, *b = other;
    if (!isnan(a->value) != !isnan(b->value))
        return isnan(a->value) ? 1 : -1;
    if (islessgreater(a->value, b->value))
        return a->value < b->value ? -1 : 1;
    if (a->tie_break != b->tie_break)
        return a->tie_break < b->tie_break ? -1 : 1;
    return a->row < b->row ? -1 : 1;
}

typedef struct {
    CwCoding *coding;
    CwRows rows;
    CwRandom random;
    double *scores; /* feature by feature */
} Reading;

/* Equal values take their ranks at random, or the scores of two features would share the order of
 * the rows and look dependent. */
static Cell *sort_cells(const Reading *reading, guint feature)
{
    guint n_numeric = reading->coding->schema->n_numeric;
    CwRandom random = cw_random_branch(&reading->random, feature);
    Cell *cells = g_new(Cell, reading->rows.count);
    for (gsize row = 0; row < reading->rows.count; row++) {
        CwPoint point = cw_rows_at(&reading->rows, row);
        double value =
            feature < n_numeric ? point.numbers[feature] : point.codes[feature - n_numeric];
        cells[row] = (Cell){value, (guint32)cw_random_bits(&random), row};
    }
    qsort(cells, reading->rows.count, sizeof *cells, compare_cells);
    return cells;
}

/* Fills `states`, in the order of the sorted cells. */
static void find_states(const CwCoding *coding, guint index, const Cell *cells, guint8 *states)
{
    CwCodedFeature *feature = &coding->features[index];
    gsize n_present = 0;
    for (; n_present < coding->n_rows && !isnan(cells[n_present].value); n_present++)
        feature->values[n_present] = cells[n_present].value;
    gboolean incomplete = n_present < coding->n_rows;
    guint most = MIN(ALL_STATES / coding->n_features, CW_MAX_STATES) - incomplete;
    if (index < coding->schema->n_numeric && !coding->schema->numeric[index].two_valued)
        feature->n_states = cw_states_of_numbers(feature->values, n_present, most, states);
    else
        feature->n_states = cw_states_of_codes(feature->values, n_present, most, states);
    memset(states + n_present, (int)feature->n_states, coding->n_rows - n_present);
    feature->n_states += incomplete;
    feature->n_indicators = feature->n_states > 1 ? feature->n_states : 0;
}

static gboolean read_feature(gsize index, CwJob *job, gpointer data, GError **error)
{
    const Reading *reading = data;
    const CwCoding *coding = reading->coding;
    CwCodedFeature *feature = &coding->features[index];
    gsize count = coding->n_rows, next = 0;
    feature->values = cw_try_new(double, count, error);
    feature->states = feature->values ? cw_try_new(guint8, count, error) : NULL;
    if (!feature->states)
        return FALSE;
    g_autofree Cell *cells = sort_cells(reading, index);
    g_autofree guint8 *states = g_new(guint8, count);
    g_autofree guint32 *rows = g_new(guint32, count);
    find_states(coding, index, cells, states);

    for (guint state = 0; state < feature->n_states; state++) {
        gsize first = next;
        for (gsize i = 0; i < count; i++) {
            if (states[i] == state) {
                feature->states[cells[i].row] = state;
                feature->values[next] = cells[i].value;
                rows[next++] = cells[i].row;
            }
        }
        feature->starts[state + 1] = next;
        if (index >= coding->schema->n_numeric || cw_coded_is_fixed(feature, state))
            continue;
        feature->scored = TRUE;
        for (gsize i = first; i < next; i++)
            reading->scores[index * count + rows[i]] =
                normal_deviate(((double)(i - first) + 0.5) / (double)(next - first));
    }
    return TRUE;
}

static gboolean fill_matrix(CwCoding *self, const double *scores, GError **error)
{
    for (guint i = 0; i < self->n_features; i++) {
        self->features[i].offset = self->width;
        self->width += self->features[i].n_indicators + self->features[i].scored;
    }
    self->matrix = cw_try_new(double, self->n_rows * self->width, error);
    for (gsize row = 0; self->matrix && row < self->n_rows; row++) {
        double *cells = self->matrix + row * self->width;
        for (guint i = 0; i < self->n_features; i++) {
            const CwCodedFeature *feature = &self->features[i];
            if (feature->n_indicators)
                cells[feature->offset + feature->states[row]] = 1;
            if (feature->scored)
                cells[cw_coded_score_column(feature)] = scores[i * self->n_rows + row];
        }
    }
    return self->matrix != NULL;
}

CwCoding *cw_coding_new(const CwStep *step, const CwBatch *batch, CwJob *job, GError **error)
{
    const CwSchema *schema = step->sample->input->schema;
    guint n_features = schema->n_numeric + schema->n_categorical;
    if (n_features > CW_MAX_GENERATED_COLUMNS) {
        g_set_error(
            error, CW_ERROR, CW_ERROR_LIMIT,
            _("%s can learn at most %s columns, and this table has %s. Ignore some, or choose SMOTE."),
            cw_step_name(step), cw_format_count(CW_MAX_GENERATED_COLUMNS).text,
            cw_format_count(n_features).text);
        return NULL;
    }
    g_autoptr(CwCoding) self = g_new(CwCoding, 1);
    *self = (CwCoding){schema, MIN(batch->sources->count, CW_MAX_LEARNT_ROWS), n_features,
                       .features = g_new0(CwCodedFeature, n_features)};
    g_autofree double *scores = cw_try_new(double, self->n_rows *n_features, error);
    if (!scores)
        return NULL;

    CwRandom random = cw_random_new(batch->random.state, "coding");
    g_autofree guint32 *ids = g_new(guint32, self->n_rows);
    for (gsize i = 0, taken = 0; taken < self->n_rows; i++)
        if (cw_random_below(&random, batch->sources->count - i) < self->n_rows - taken)
            ids[taken++] = batch->sources->ids[i];
    Reading reading = {self, cw_rows_with(batch->sources, ids, self->n_rows), random, scores};
    if (!cw_job_for_each(job, 0, n_features, read_feature, &reading, error) ||
        !fill_matrix(self, scores, error))
        return NULL;
    return g_steal_pointer(&self);
}

void cw_coding_free(CwCoding *self)
{
    for (guint i = 0; i < self->n_features; i++) {
        g_free(self->features[i].values);
        g_free(self->features[i].states);
    }
    g_free(self->features);
    g_free(self->matrix);
    g_free(self);
}

void cw_coding_write(const CwCoding *self, guint feature, guint state, double score,
                     CwRandom *random, double *numbers, guint32 *codes)
{
    const CwCodedFeature *coded = &self->features[feature];
    const double *values = coded->values + coded->starts[state];
    gsize count = cw_coded_rows_in(coded, state);
    if (feature >= self->schema->n_numeric) {
        codes[feature - self->schema->n_numeric] = (guint32)values[cw_random_below(random, count)];
        return;
    }
    double place = fmin(normal_share_below(score), 1) * (double)(count - 1);
    double below = values[(gsize)place], above = values[MIN((gsize)place + 1, count - 1)];
    double gap = place - floor(place);
    numbers[feature] = cw_plausible_value(&self->schema->numeric[feature],
                                          CLAMP((1 - gap) * below + gap * above, below, above));
}
