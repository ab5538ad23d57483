#include "engine/samplers/generators/node.h"

#include "engine/base/blas.h"

#include <string.h>

#define MOST_TABLE_CELLS 16384
#define ROWS_PER_WEIGHT 3
/* Keeps a feature that its parents fix exactly from scoring infinitely well. */
#define LEAST_UNEXPLAINED 1e-4
/* A standard normal deviate lies below this two times in three. */
#define TERCILE 0.4307
#define PRODUCT_ROWS 64
#define MOST_WEIGHTS (CW_MAX_PARENTS * (CW_MAX_STATES + 1))

/* What a parent tells a table: its state or, if it has only one, the third that its score is in. */
static guint n_contexts(const CwCodedFeature *feature)
{
    return feature->n_states == 1 && feature->scored ? 3 : feature->n_states;
}

static guint context_of(const CwCodedFeature *feature, guint state, const double *cells)
{
    if (feature->n_states > 1 || !feature->scored)
        return state;
    double score = cells[cw_coded_score_column(feature)];
    return (score > -TERCILE) + (score > TERCILE);
}

static void add_rows(CwStatistics *self, gsize first, int count, double *buffer)
{
    const CwCoding *coding = self->coding;
    int width = (int)self->width;
    for (gsize row = first; row < first + count; row++) {
        double *cells = buffer + (row - first) * width;
        memcpy(cells, coding->matrix + row * coding->width, coding->width * sizeof *cells);
        for (guint i = 0; i < coding->n_features; i++) {
            const CwCodedFeature *feature = &coding->features[i];
            cells[coding->width + i] =
                feature->scored ? fabs(cells[cw_coded_score_column(feature)]) : 0;
            self->contexts[i * coding->n_rows + row] =
                context_of(feature, feature->states[row], cells);
        }
        cblas_daxpy(width, 1.0 / coding->n_rows, cells, 1, self->means, 1);
    }
    CW_BLAS(cblas_dsyrk(CblasRowMajor, CblasLower, CblasTrans, width, count, 1, buffer, width, 1,
                        self->products, width));
}

gboolean cw_statistics_init(CwStatistics *self, const CwCoding *coding, double penalty, CwJob *job,
                            GError **error)
{
    gsize n_rows = coding->n_rows, width = coding->width + coding->n_features;
    *self = (CwStatistics){coding, penalty * log(n_rows) / 2, width, g_new0(double, width)};
    self->products = cw_try_new(double, width *width, error);
    self->contexts = self->products ? cw_try_new(guint8, n_rows * coding->n_features, error) : NULL;
    if (!self->contexts)
        return FALSE;
    g_autofree double *buffer = g_new(double, PRODUCT_ROWS *width);
    for (gsize row = 0; row < n_rows; row += PRODUCT_ROWS) {
        if (!cw_job_check(job, error))
            return FALSE;
        add_rows(self, row, MIN(PRODUCT_ROWS, n_rows - row), buffer);
    }
    CW_BLAS(cblas_dsyr(CblasRowMajor, CblasLower, (int)width, -(double)n_rows, self->means, 1,
                       self->products, (int)width));
    return TRUE;
}

void cw_statistics_clear(CwStatistics *self)
{
    g_clear_pointer(&self->means, g_free);
    g_clear_pointer(&self->products, g_free);
    g_clear_pointer(&self->contexts, g_free);
}

/* A new table of rows per combination of the parents' contexts and state; NULL if too large. */
static guint32 *count_states(const CwStatistics *statistics, guint feature,
                             const CwParents *parents, gsize *n_combinations)
{
    const CwCoding *coding = statistics->coding;
    const CwCodedFeature *child = &coding->features[feature];
    guint sizes[CW_MAX_PARENTS];
    *n_combinations = 1;
    for (guint i = 0; i < parents->count; i++) {
        sizes[i] = n_contexts(&coding->features[parents->features[i]]);
        *n_combinations *= sizes[i];
    }
    if (*n_combinations * child->n_states > MOST_TABLE_CELLS)
        return NULL;
    guint32 *counts = g_new0(guint32, *n_combinations * child->n_states);
    for (gsize row = 0; row < coding->n_rows; row++) {
        gsize combination = 0;
        for (guint i = 0; i < parents->count; i++)
            combination = combination * sizes[i] +
                          statistics->contexts[parents->features[i] * coding->n_rows + row];
        counts[combination * child->n_states + child->states[row]]++;
    }
    return counts;
}

static double times_log(double count)
{
    return count > 1 ? count * log(count) : 0;
}

static CwNodeScore score_table(const CwStatistics *statistics, guint feature,
                               const CwParents *parents)
{
    guint n_states = statistics->coding->features[feature].n_states;
    if (n_states == 1)
        return (CwNodeScore){0};
    gsize n_combinations = 0, n_parameters = 0;
    g_autofree guint32 *counts = count_states(statistics, feature, parents, &n_combinations);
    if (!counts)
        return (CwNodeScore){-INFINITY, -INFINITY};
    double likelihood = 0;
    for (gsize combination = 0; combination < n_combinations; combination++) {
        gsize total = 0;
        for (guint state = 0; state < n_states; state++) {
            likelihood += times_log(counts[combination * n_states + state]);
            total += counts[combination * n_states + state];
        }
        likelihood -= times_log(total);
        n_parameters += total ? n_states - 1 : 0;
    }
    return (CwNodeScore){likelihood, likelihood - statistics->price * n_parameters};
}

typedef struct {
    guint n_weights;
    guint columns[MOST_WEIGHTS + 1]; /* the regressors, then the score */
    double weights[MOST_WEIGHTS];
    double n_rows; /* whose state has a score */
    double unexplained;
} Line;

/* Gauss-Jordan elimination of all but the last variable, skipping any that the others fix. */
static void eliminate(double *matrix, guint size)
{
    for (guint pivot = 0; pivot + 1 < size; pivot++) {
        double *lead = matrix + (gsize)pivot * size;
        double scale = lead[pivot] > 1e-6 ? 1 / lead[pivot] : 0;
        for (guint column = pivot; column < size; column++)
            lead[column] *= scale;
        for (guint row = 0; row < size; row++) {
            double *cells = matrix + (gsize)row * size, factor = cells[pivot];
            for (guint column = pivot; row != pivot && column < size; column++)
                cells[column] -= factor * lead[column];
        }
    }
}

/* Least squares of the feature's score on its parents' states and scores. If `bent`, each score has
 * one slope below its middle and another above, which can follow an arch. */
static CwNodeScore fit_line(const CwStatistics *statistics, guint feature, const CwParents *parents,
                            gboolean bent, Line *line)
{
    const CwCoding *coding = statistics->coding;
    const CwCodedFeature *child = &coding->features[feature];
    guint size = 0;
    for (guint i = 0; i < parents->count; i++) {
        const CwCodedFeature *parent = &coding->features[parents->features[i]];
        /* The first state is implied by the others. */
        for (guint column = parent->n_indicators > 0;
             column < parent->n_indicators + parent->scored; column++)
            line->columns[size++] = parent->offset + column;
        if (bent && parent->scored)
            line->columns[size++] = coding->width + parents->features[i];
    }
    line->n_weights = size;
    line->columns[size++] = cw_coded_score_column(child);
    line->n_rows = 0;
    for (guint state = 0; state < child->n_states; state++)
        line->n_rows += cw_coded_is_fixed(child, state) ? 0 : cw_coded_rows_in(child, state);

    g_autofree double *matrix = g_new0(double, (gsize)size *size);
    for (guint i = 0; i < size * size; i++) {
        gsize a = line->columns[i / size], b = line->columns[i % size];
        matrix[i] = statistics->products[MAX(a, b) * statistics->width + MIN(a, b)];
    }
    double total = matrix[size * size - 1];
    eliminate(matrix, size);
    line->unexplained = fmax(matrix[size * size - 1] / total, LEAST_UNEXPLAINED);
    for (guint i = 0; i < line->n_weights; i++)
        line->weights[i] = matrix[i * size + size - 1];

    if (size > 1 && size * ROWS_PER_WEIGHT > line->n_rows)
        return (CwNodeScore){-INFINITY, -INFINITY};
    double likelihood = -0.5 * line->n_rows * log(line->unexplained);
    return (CwNodeScore){likelihood, likelihood - statistics->price * line->n_weights};
}

static CwNodeScore fit_best_line(const CwStatistics *statistics, guint feature,
                                 const CwParents *parents, Line *line)
{
    CwNodeScore bent = fit_line(statistics, feature, parents, TRUE, line);
    CwNodeScore straight = fit_line(statistics, feature, parents, FALSE, line);
    return bent.penalised > straight.penalised ? fit_line(statistics, feature, parents, TRUE, line)
                                               : straight;
}

static CwNodeScore score_line(const CwStatistics *statistics, guint feature,
                              const CwParents *parents)
{
    Line line;
    return statistics->coding->features[feature].scored
               ? fit_best_line(statistics, feature, parents, &line)
               : (CwNodeScore){0};
}

typedef CwNodeScore (*Scorer)(const CwStatistics *statistics, guint feature,
                              const CwParents *parents);

/* Takes each parent in turn into `used` if it raises the score. */
static CwNodeScore choose_parents(const CwStatistics *statistics, guint feature, Scorer scorer,
                                  const CwParents *parents, CwParents *used)
{
    *used = (CwParents){0};
    CwNodeScore best = scorer(statistics, feature, used);
    for (guint i = 0; i < parents->count; i++) {
        used->features[used->count++] = parents->features[i];
        CwNodeScore score = scorer(statistics, feature, used);
        if (score.penalised > best.penalised)
            best = score;
        else
            used->count--;
    }
    return best;
}

CwNodeScore cw_node_score(const CwStatistics *statistics, guint feature, const CwParents *parents)
{
    CwParents used;
    CwNodeScore table = choose_parents(statistics, feature, score_table, parents, &used);
    CwNodeScore line = choose_parents(statistics, feature, score_line, parents, &used);
    return (CwNodeScore){table.likelihood + line.likelihood, table.penalised + line.penalised};
}

struct CwNode {
    const CwStatistics *statistics;
    guint feature;
    CwParents table_parents;
    guint32 *counts;
    Line line;
};

CwNode *cw_node_new(const CwStatistics *statistics, guint feature, const CwParents *parents)
{
    CwNode *self = g_new(CwNode, 1);
    *self = (CwNode){statistics, feature};
    gsize n_combinations = 0;
    choose_parents(statistics, feature, score_table, parents, &self->table_parents);
    self->counts = count_states(statistics, feature, &self->table_parents, &n_combinations);
    if (statistics->coding->features[feature].scored) {
        CwParents used;
        choose_parents(statistics, feature, score_line, parents, &used);
        fit_best_line(statistics, feature, &used, &self->line);
    }
    return self;
}

void cw_node_free(CwNode *self)
{
    g_free(self->counts);
    g_free(self);
}

static guint draw_state(const CwNode *self, CwDraw *draw)
{
    const CwCoding *coding = self->statistics->coding;
    const CwCodedFeature *child = &coding->features[self->feature];
    gsize combination = 0, total = 0;
    for (guint i = 0; i < self->table_parents.count; i++) {
        guint parent = self->table_parents.features[i];
        combination = combination * n_contexts(&coding->features[parent]) + draw->contexts[parent];
    }
    const guint32 *counts = self->counts + combination * child->n_states;
    for (guint state = 0; state < child->n_states; state++)
        total += counts[state];
    /* No real row has these parents, so the state is that of any row. */
    if (total == 0)
        return child->states[cw_random_below(&draw->random, coding->n_rows)];
    guint state = 0;
    for (gsize pick = cw_random_below(&draw->random, total); pick >= counts[state]; state++)
        pick -= counts[state];
    return state;
}

void cw_node_draw(const CwNode *self, CwDraw *draw)
{
    const CwCoding *coding = self->statistics->coding;
    const CwCodedFeature *child = &coding->features[self->feature];
    const Line *line = &self->line;
    guint state = draw_state(self, draw);
    if (child->n_indicators)
        draw->cells[child->offset + state] = 1;
    double score = 0;
    if (child->scored && !cw_coded_is_fixed(child, state)) {
        score = sqrt(line->unexplained) * cw_random_normal(&draw->random);
        for (guint i = 0; i < line->n_weights; i++)
            score += line->weights[i] *
                     (draw->cells[line->columns[i]] - self->statistics->means[line->columns[i]]);
        draw->cells[cw_coded_score_column(child)] = score;
        draw->cells[coding->width + self->feature] = fabs(score);
    }
    draw->contexts[self->feature] = context_of(child, state, draw->cells);
    cw_coding_write(coding, self->feature, state, score, &draw->random, draw->numbers, draw->codes);
}
