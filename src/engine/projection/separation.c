#include "engine/projection/separation.h"

#include "engine/base/quantile.h"

#include <stdlib.h>

#define BINS 6
#define SHORTLIST 24
#define ROWS_EXAMINED 6000

typedef struct {
    guint feature;
    double information;
    guint8 *bins; /* per examined row */
} Candidate;

typedef struct {
    const CwFrame *frame;
    const CwScaler *scaler;
    GArray *rows; /* of guint32: about as many of each class, where it has them */
    double weights[CW_MAX_CLASSES];
} Search;

static void choose_rows(Search *self)
{
    guint n_classes = self->frame->schema->n_classes;
    gsize counts[CW_MAX_CLASSES], seen[CW_MAX_CLASSES] = {0}, taken[CW_MAX_CLASSES] = {0};
    cw_frame_count_classes(self->frame, counts);
    for (guint32 row = 0; row < self->frame->n_rows; row++) {
        guint label = self->frame->labels[row];
        if (seen[label]++ % (counts[label] * n_classes / ROWS_EXAMINED + 1) == 0) {
            g_array_append_val(self->rows, row);
            taken[label]++;
        }
    }
    for (guint label = 0; label < n_classes; label++)
        self->weights[label] = 1.0 / (n_classes * MAX(taken[label], 1));
}

static double value_at(const Search *self, guint index, guint feature)
{
    guint32 row = g_array_index(self->rows, guint32, index);
    guint n_numeric = self->frame->schema->n_numeric;
    if (feature >= n_numeric)
        return cw_frame_codes(self->frame, row)[feature - n_numeric];
    return cw_scaler_value(self->scaler, feature, cw_frame_numbers(self->frame, row)[feature]);
}

static guint8 *bin_feature(const Search *self, guint feature)
{
    guint count = self->rows->len;
    g_autofree double *values = g_new(double, count);
    for (guint i = 0; i < count; i++)
        values[i] = value_at(self, i, feature);
    double edges[BINS - 1];
    for (guint edge = 0; edge < BINS - 1; edge++)
        edges[edge] = cw_quantile(values, count, (edge + 1.0) / BINS);
    guint8 *bins = g_new0(guint8, count);
    for (guint i = 0; i < count; i++) {
        double value = value_at(self, i, feature);
        for (guint edge = 0; edge < BINS - 1; edge++)
            bins[i] += value > edges[edge];
    }
    return bins;
}

/* Minus the entropy of the class given the cell: the mutual information, less a constant. */
static double information(const Search *self, const guint8 *across, const guint8 *up)
{
    guint n_classes = self->frame->schema->n_classes;
    g_autofree double *mass = g_new0(double, (gsize)BINS *BINS *n_classes);
    double cell_mass[BINS * BINS] = {0}, sum = 0;
    for (guint i = 0; i < self->rows->len; i++) {
        guint label = self->frame->labels[g_array_index(self->rows, guint32, i)];
        guint cell = across[i] * BINS + up[i];
        mass[cell * n_classes + label] += self->weights[label];
        cell_mass[cell] += self->weights[label];
    }
    for (guint i = 0; i < BINS * BINS * n_classes; i++)
        if (mass[i] > 0)
            sum += mass[i] * log(mass[i] / cell_mass[i / n_classes]);
    return sum;
}

static int by_information(const void *a, const void *b)
{
    const Candidate *first = a, *second = b;
    if (first->information != second->information)
        return first->information > second->information ? -1 : 1;
    return first->feature < second->feature ? -1 : 1;
}

static void candidate_clear(gpointer candidate)
{
    g_free(((Candidate *)candidate)->bins);
}

static GArray *shortlist(const Search *self)
{
    const CwSchema *schema = self->frame->schema;
    guint n_continuous = 0;
    for (guint column = 0; column < schema->n_numeric; column++)
        n_continuous += !schema->numeric[column].two_valued;

    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(candidates, candidate_clear);
    for (guint feature = 0; feature < schema->n_numeric + schema->n_categorical; feature++) {
        if (n_continuous >= 2 &&
            (feature >= schema->n_numeric || schema->numeric[feature].two_valued))
            continue;
        Candidate candidate = {feature, .bins = bin_feature(self, feature)};
        candidate.information = information(self, candidate.bins, candidate.bins);
        g_array_append_val(candidates, candidate);
        g_array_sort(candidates, by_information);
        g_array_set_size(candidates, MIN(candidates->len, SHORTLIST));
    }
    return candidates;
}

void cw_separating_pair(const CwFrame *frame, const CwScaler *scaler, guint *features)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint32));
    Search search = {frame, scaler, rows};
    choose_rows(&search);
    g_autoptr(GArray) candidates = shortlist(&search);
    double best = -INFINITY;
    for (guint i = 0; i < candidates->len; i++) {
        for (guint j = i + 1; j < candidates->len; j++) {
            const Candidate *across = &g_array_index(candidates, Candidate, i);
            const Candidate *up = &g_array_index(candidates, Candidate, j);
            double found = information(&search, across->bins, up->bins);
            if (found > best) {
                best = found;
                features[0] = across->feature;
                features[1] = up->feature;
            }
        }
    }
}
