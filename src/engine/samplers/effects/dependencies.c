/* How strongly each two features depend on each other, among real rows and among made ones. The
 * measures for categories are corrected for chance (Kelley 1935; Bergsma 2013), or a few real rows
 * would seem more dependent than many made ones. */
#include "engine/samplers/effects/effects.h"

#define MOST_ROWS 4000
#define MOST_FEATURES 64

/* One feature over the compared rows: numbers with mean 0 and length 1, or bins. */
typedef struct {
    gboolean categorical;
    guint n_used; /* bins that have rows */
    double counts[CW_PROFILE_BINS];
    double numbers[MOST_ROWS];
    guint8 bins[MOST_ROWS];
} Column;

static void read_numbers(Column *self, const CwDistance *distance, const CwRows *rows, guint column)
{
    double mean = 0, squares = 0;
    for (gsize i = 0; i < rows->count; i++) {
        self->numbers[i] =
            cw_distance_filled(distance, cw_rows_at(rows, i), column) * distance->weights[column];
        double step = self->numbers[i] - mean;
        mean += step / (double)(i + 1);
        squares += step * (self->numbers[i] - mean);
    }
    for (gsize i = 0; i < rows->count; i++)
        self->numbers[i] = isnormal(squares) ? (self->numbers[i] - mean) / sqrt(squares) : 0;
}

static void read_bins(Column *self, const guint8 *of_level, const CwRows *rows, guint column)
{
    self->categorical = TRUE;
    for (gsize i = 0; i < rows->count; i++) {
        self->bins[i] = of_level[cw_rows_at(rows, i).codes[column]];
        self->n_used += self->counts[self->bins[i]]++ == 0;
    }
}

static double correlation(const Column *a, const Column *b, gsize count)
{
    double sum = 0;
    for (gsize i = 0; i < count; i++)
        sum += a->numbers[i] * b->numbers[i];
    return CLAMP(sum, -1, 1);
}

static double correlation_ratio(const Column *number, const Column *category, gsize count)
{
    if (count <= category->n_used)
        return 0;
    double sums[CW_PROFILE_BINS] = {0}, explained = 0;
    for (gsize i = 0; i < count; i++)
        sums[category->bins[i]] += number->numbers[i];
    for (guint bin = 0; bin < CW_PROFILE_BINS; bin++)
        explained += sums[bin] * sums[bin] / fmax(category->counts[bin], 1);
    double corrected = 1 - (1 - explained) * (count - 1.0) / (double)(count - category->n_used);
    return sqrt(CLAMP(corrected, 0, 1));
}

static double cramers_v(const Column *a, const Column *b, gsize count)
{
    double fewer = MIN(a->n_used, b->n_used) - 1.0;
    if (fewer < 1 || count <= MAX(a->n_used, b->n_used))
        return 0;
    double joint[CW_PROFILE_BINS][CW_PROFILE_BINS] = {0}, phi_squared = -1;
    for (gsize i = 0; i < count; i++)
        joint[a->bins[i]][b->bins[i]]++;
    for (guint i = 0; i < CW_PROFILE_BINS; i++)
        for (guint j = 0; j < CW_PROFILE_BINS; j++)
            phi_squared += joint[i][j] * joint[i][j] / fmax(a->counts[i] * b->counts[j], 1);
    double by_chance = (a->n_used - 1.0) * (b->n_used - 1.0) / (count - 1.0);
    double corrected = (phi_squared - by_chance) / (fewer - fewer * fewer / (count - 1.0));
    return sqrt(CLAMP(corrected, 0, 1));
}

/* Numbers come before categories, so `a` is a category only if `b` is. */
static double dependency(const Column *a, const Column *b, gsize count)
{
    if (a->categorical)
        return cramers_v(a, b, count);
    return b->categorical ? correlation_ratio(a, b, count) : correlation(a, b, count);
}

static guint count_compared(const CwDistance *distance)
{
    return MIN(distance->n_numeric + distance->n_categorical, MOST_FEATURES);
}

static guint nth_compared(const CwDistance *distance, guint nth)
{
    return nth * (distance->n_numeric + distance->n_categorical) / count_compared(distance);
}

double *cw_dependency_matrix(const CwDistance *distance, const CwRows *all,
                             const CwBinning *binnings, CwJob *job, GError **error)
{
    guint size = count_compared(distance);
    g_autofree Column *columns = cw_job_check(job, error) ? cw_try_new(Column, size, error) : NULL;
    if (!columns)
        return NULL;
    guint32 ids[MOST_ROWS];
    CwRows rows = cw_rows_thinned(all, MOST_ROWS, ids);
    double *matrix = g_new(double, (gsize)size *size);
    for (guint i = 0; i < size; i++) {
        guint feature = nth_compared(distance, i);
        if (feature < distance->n_numeric)
            read_numbers(&columns[i], distance, &rows, feature);
        else
            read_bins(&columns[i], binnings[feature].of_level, &rows,
                      feature - distance->n_numeric);
        for (guint j = 0; j < i; j++)
            matrix[i * size + j] = matrix[j * size + i] =
                dependency(&columns[j], &columns[i], rows.count);
        matrix[i * size + i] = 1;
    }
    return matrix;
}

static void compare_matrices(const CwDistance *distance, const double *real, const double *made,
                             CwFidelity *fidelity)
{
    guint size = count_compared(distance);
    double sum = 0;
    fidelity->worst_error = -1;
    for (guint i = 0; i < size; i++) {
        for (guint j = i + 1; j < size; j++) {
            double change = fabs(made[i * size + j] - real[i * size + j]);
            sum += change;
            if (change > fidelity->worst_error) {
                fidelity->worst_error = change;
                fidelity->worst_pair[0] = nth_compared(distance, i);
                fidelity->worst_pair[1] = nth_compared(distance, j);
            }
        }
    }
    fidelity->dependency_error = sum / (size * (size - 1) / 2.0);
}

gboolean cw_measure_dependencies(const CwClassRows *rows, const CwBinning *binnings,
                                 CwFidelity *fidelity, CwJob *job, GError **error)
{
    const CwDistance *distance = rows->sample->distance;
    if (count_compared(distance) < 2 || rows->real.count < 2 || rows->made.count < 2)
        return TRUE;
    g_autofree double *real = cw_dependency_matrix(distance, &rows->real, binnings, job, error);
    g_autofree double *made =
        real ? cw_dependency_matrix(distance, &rows->made, binnings, job, error) : NULL;
    if (made)
        compare_matrices(distance, real, made, fidelity);
    return made != NULL;
}
