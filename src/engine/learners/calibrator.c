#include "engine/learners/calibrator.h"

#include "engine/learners/learner.h"
#include "engine/learners/minimise.h"

#include <float.h>
#include <stdlib.h>

#define RIDGE 1e-6

CwCalibrator *cw_calibrator_new(CwCalibrate kind, guint n_classes)
{
    CwCalibrator *self = g_new0(CwCalibrator, 1);
    self->kind = kind;
    self->n_classes = n_classes;
    return self;
}

void cw_calibrator_free(CwCalibrator *self)
{
    for (guint class = 0; class < self->n_classes; class ++)
        g_free(self->maps[class].blocks);
    g_free(self);
}

gsize cw_calibrator_bytes(const CwCalibrator *self)
{
    gsize bytes = sizeof *self;
    for (guint class = 0; class < self->n_classes; class ++)
        bytes += self->maps[class].n_blocks * sizeof(CwScoreBlock);
    return bytes;
}

CwCalibrator *cw_calibrator_new_prior(const double *factors, guint n_classes)
{
    CwCalibrator *self = cw_calibrator_new(CW_CALIBRATE_PRIOR, n_classes);
    for (guint class = 0; class < n_classes; class ++)
        self->maps[class].factor = factors[class];
    return self;
}

/* The log-odds, with their tails drawn in: a model that is absurdly sure of a few rows must not
 * flatten the line for the others. The order of the scores is kept. */
static double softened_odds(double probability)
{
    double odds = log(MAX(probability, DBL_MIN)) - log(MAX(1 - probability, DBL_EPSILON / 4));
    double edge = -log(CW_PLATT_SURE);
    return fabs(odds) <= edge ? odds : copysign(edge + log1p(fabs(odds) - edge), odds);
}

static double sigmoid(double odds)
{
    return 1 / (1 + exp(-odds));
}

typedef struct {
    const double *odds;
    const guint8 *labels;
    gsize n_rows;
    guint class;
    double targets[2]; /* Platt's, a little inside 0 and 1 */
    double hessian[3];
} Line;

static gboolean evaluate_line(gpointer data, const double *point, gboolean curvature, double *value,
                              double *gradient, CwJob *job, GError **error)
{
    Line *line = data;
    *value = gradient[0] = gradient[1] = line->hessian[1] = 0;
    line->hessian[0] = line->hessian[2] = RIDGE;
    for (gsize row = 0; row < line->n_rows; row++) {
        double x = line->odds[row], odds = point[0] + point[1] * x, fitted = sigmoid(odds);
        double target = line->targets[line->labels[row] == line->class],
               bend = fitted * (1 - fitted);
        *value += log1p(exp(-fabs(odds))) + MAX(odds, 0) - target * odds;
        gradient[0] += fitted - target;
        gradient[1] += (fitted - target) * x;
        line->hessian[0] += bend;
        line->hessian[1] += bend * x;
        line->hessian[2] += bend * x * x;
    }
    return cw_job_check(job, error);
}

static void solve_line(gpointer data, double *vector)
{
    const double *hessian = ((const Line *)data)->hessian;
    double determinant = hessian[0] * hessian[2] - hessian[1] * hessian[1], first = vector[0];
    vector[0] = (hessian[2] * first - hessian[1] * vector[1]) / determinant;
    vector[1] = (hessian[0] * vector[1] - hessian[1] * first) / determinant;
}

CwCalibrator *cw_calibrator_new_platt(const double *probabilities, const guint8 *labels,
                                      gsize n_rows, guint n_classes, CwJob *job, GError **error)
{
    g_autoptr(CwCalibrator) self = cw_calibrator_new(CW_CALIBRATE_PLATT, n_classes);
    g_autofree double *odds = cw_try_new(double, n_rows, error);
    if (!odds)
        return NULL;
    for (guint class = cw_calibrator_first_mapped(self); class < n_classes; class ++) {
        double positives = 0;
        for (gsize row = 0; row < n_rows; row++) {
            odds[row] = softened_odds(probabilities[row * n_classes + class]);
            positives += labels[row] == class;
        }
        double negatives = n_rows - positives, *point = self->maps[class].line;
        Line line = {
            odds, labels, n_rows, class, {1 / (negatives + 2), (positives + 1) / (positives + 2)}};
        double flat = point[0] = log((positives + 1) / (negatives + 1));
        if (!cw_minimise(&(CwObjective){2, TRUE, evaluate_line, solve_line, &line}, point, job,
                         error))
            return NULL;
        /* Scores are never flipped. */
        if (point[1] < 0) {
            point[0] = flat;
            point[1] = 0;
        }
    }
    return g_steal_pointer(&self);
}

static int compare_blocks(const void *a, const void *b)
{
    double first = ((const CwScoreBlock *)a)->low, second = ((const CwScoreBlock *)b)->low;
    return (first > second) - (first < second);
}

static void merge(CwScoreBlock *into, const CwScoreBlock *next)
{
    *into = (CwScoreBlock){into->low, next->high, into->rows + next->rows,
                           into->positives + next->positives};
}

/* Pools adjacent violators in place, tied scores first, and returns how many blocks are left. */
static gsize pool_blocks(CwScoreBlock *blocks, gsize count)
{
    gsize kept = 0;
    for (gsize i = 0; i < count;) {
        CwScoreBlock *last = &blocks[kept++];
        *last = blocks[i++];
        while (i < count && blocks[i].low == last->high)
            merge(last, &blocks[i++]);
        for (; kept > 1 && last[-1].positives * last->rows >= last->positives * last[-1].rows;
             kept--, last--)
            merge(last - 1, last);
    }
    return kept;
}

CwCalibrator *cw_calibrator_new_isotonic(const double *probabilities, const guint8 *labels,
                                         gsize n_rows, guint n_classes, CwJob *job, GError **error)
{
    g_autoptr(CwCalibrator) self = cw_calibrator_new(CW_CALIBRATE_ISOTONIC, n_classes);
    g_autofree CwScoreBlock *blocks = cw_try_new(CwScoreBlock, n_rows, error);
    for (guint class = cw_calibrator_first_mapped(self); class < n_classes; class ++) {
        if (!blocks || !cw_job_check(job, error))
            return NULL;
        for (gsize row = 0; row < n_rows; row++) {
            double score = probabilities[row * n_classes + class];
            blocks[row] = (CwScoreBlock){score, score, 1, labels[row] == class};
        }
        qsort(blocks, n_rows, sizeof(CwScoreBlock), compare_blocks);
        CwScoreMap *map = &self->maps[class];
        map->n_blocks = pool_blocks(blocks, n_rows);
        map->blocks = g_memdup2(blocks, map->n_blocks * sizeof(CwScoreBlock));
    }
    return g_steal_pointer(&self);
}

static double follow_blocks(const CwScoreMap *map, double score)
{
    gsize low = 0, high = map->n_blocks - 1;
    while (low < high) {
        gsize middle = (low + high) / 2;
        if (map->blocks[middle].high < score)
            low = middle + 1;
        else
            high = middle;
    }
    const CwScoreBlock *block = &map->blocks[low];
    double share = block->positives / block->rows;
    if (low == 0 || score >= block->low)
        return share;
    double below = block[-1].positives / block[-1].rows;
    return below + (share - below) * (score - block[-1].high) / (block->low - block[-1].high);
}

static double map_score(CwCalibrate kind, const CwScoreMap *map, double score)
{
    if (kind == CW_CALIBRATE_PRIOR)
        return score * map->factor;
    if (kind == CW_CALIBRATE_PLATT)
        return sigmoid(map->line[0] + map->line[1] * softened_odds(score));
    return follow_blocks(map, score);
}

void cw_calibrator_apply(const CwCalibrator *self, double *probabilities, gsize n_rows)
{
    for (gsize row = 0; row < n_rows; row++) {
        double *shares = probabilities + row * self->n_classes;
        for (guint class = cw_calibrator_first_mapped(self); class < self->n_classes; class ++)
            shares[class] = map_score(self->kind, &self->maps[class], shares[class]);
        if (cw_calibrator_first_mapped(self))
            shares[0] = 1 - shares[1];
        else
            cw_normalise_shares(shares, self->n_classes);
    }
}
