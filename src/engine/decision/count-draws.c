#include "engine/decision/count-draws.h"

#include "engine/decision/swap-draws.h"

enum { SAVING = CW_N_COUNT_METRICS, N_FIGURES };

/* A confusion matrix in rows or in stakes, with a row for each true class. */
typedef struct {
    double *own;   /* of the judged rows */
    double *units; /* what one resampled unit holds of each cell */
    float *totals; /* per cell and draw */
    double *drawn;
} Matrix;

static void matrix_clear(Matrix *self)
{
    g_free(self->own);
    g_free(self->units);
    g_free(self->totals);
    g_free(self->drawn);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Matrix, matrix_clear)

typedef struct {
    const CwDecision *decision;
    CwCountedAt at;
    const CwBootstrap *bootstrap;
    guint n_cells;
    CwCountDraws *draws;
} Drawing;

static CwConfusion confusion_of(const double *matrix)
{
    return (CwConfusion){.tn = matrix[0], .fp = matrix[1], .fn = matrix[2], .tp = matrix[3]};
}

static CwConfusion flag_alike(CwConfusion sums, gboolean flagged)
{
    double positives = sums.tp + sums.fn, negatives = sums.fp + sums.tn;
    return flagged ? (CwConfusion){positives, negatives}
                   : (CwConfusion){0, 0, positives, negatives};
}

static void measure_two(const CwDecision *decision, const double *rows, const double *stakes,
                        double *figures)
{
    const CwTerms *terms = &decision->terms;
    CwSums sums =
        cw_sums_reweight((CwSums){confusion_of(rows), confusion_of(stakes)}, terms->prevalence);
    for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++)
        figures[metric] = cw_sums_metric(&sums, metric, terms);
    CwSums alike = {flag_alike(sums.rows, decision->baseline_class),
                    flag_alike(sums.stakes, decision->baseline_class)};
    figures[SAVING] = cw_sums_metric(&alike, CW_METRIC_COST, terms) - figures[CW_METRIC_COST];
}

/* The baseline is priced on the same drawn rows, so the saving is paired. */
static void measure(const CwDecision *decision, const double *rows, const double *stakes,
                    double *figures)
{
    guint n_classes = decision->scores->n_classes;
    if (cw_scores_are_binary(decision->scores)) {
        measure_two(decision, rows, stakes, figures);
        return;
    }
    cw_matrix_metrics(rows, n_classes, decision->costs, &decision->terms, figures);
    figures[SAVING] = -figures[CW_METRIC_COST];
    for (guint actual = 0; actual < n_classes; actual++)
        for (guint predicted = 0; predicted < n_classes; predicted++)
            figures[SAVING] += rows[actual * n_classes + predicted] *
                               decision->costs[actual * n_classes + decision->baseline_class];
}

static guint16 *find_cells(const Drawing *self, guint repeat, GError **error)
{
    const CwDecision *decision = self->decision;
    const CwScores *scores = decision->scores;
    const double *keys = decision->curves->repeats[repeat].keys;
    guint16 *cells = cw_try_new(guint16, scores->n_rows, error);
    for (gsize row = 0; cells && row < scores->n_rows; row++)
        cells[row] = scores->labels[row] * scores->n_classes +
                     (self->at == CW_AT_DEPLOYED
                          ? cw_decision_apply(decision, keys + row * scores->n_columns)
                          : cw_decision_predicted(decision, repeat, row));
    return cells;
}

static gboolean matrix_init(Matrix *matrix, const Drawing *self, const guint16 *cells,
                            const double *amounts, CwDrawRange range, CwJob *job, GError **error)
{
    matrix->own = g_new0(double, self->n_cells);
    matrix->drawn = g_new0(double, self->n_cells);
    for (gsize row = 0; row < self->bootstrap->n_rows; row++)
        matrix->own[cells[row]] += amounts ? amounts[row] : 1;
    matrix->units = cw_bootstrap_units(self->bootstrap, cells, matrix->own);
    matrix->totals =
        cw_bootstrap_totals(self->bootstrap, cells, amounts, self->n_cells, range, job, error);
    return matrix->totals != NULL;
}

/* Every draw stands for as many rows as were judged. `stakes` may be `rows` itself. */
static void draw_matrices(const Drawing *self, const Matrix *rows, const Matrix *stakes,
                          CwDrawRange range, guint draw)
{
    const Matrix *both[] = {rows, stakes};
    guint count = stakes == rows ? 1 : 2;
    for (guint i = 0; i < count; i++)
        cw_bootstrap_matrix(self->bootstrap, both[i]->totals + (draw - range.first), range.count,
                            draw, both[i]->units, both[i]->drawn);
    double total = 0;
    for (guint cell = 0; cell < self->n_cells; cell++)
        total += rows->drawn[cell];
    for (guint i = 0; i < count; i++)
        for (guint cell = 0; cell < self->n_cells; cell++)
            both[i]->drawn[cell] *= self->bootstrap->n_rows / total;
}

/* A model that flags none of these rows has no precision, but may have one on new rows. */
static void record(const Drawing *self, guint draw, const double *own, const double *drawn)
{
    const CwDecision *decision = self->decision;
    const double *mean =
        (self->at == CW_AT_DEPLOYED ? &decision->here : &decision->expected)->metrics;
    double widening = self->bootstrap->widening;
    for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++)
        self->draws->metrics[metric][draw] =
            isnan(own[metric]) ? drawn[metric]
                               : mean[metric] + widening * (drawn[metric] - own[metric]);
    self->draws->saving[draw] = decision->baseline.metrics[CW_METRIC_COST] - mean[CW_METRIC_COST] +
                                widening * (drawn[SAVING] - own[SAVING]);
}

static gboolean draw_repeat(const Drawing *self, guint repeat, CwJob *job, GError **error)
{
    const CwDecision *decision = self->decision;
    const double *amounts = decision->curves->stakes;
    CwDrawRange range = cw_draw_range(repeat, decision->scores->n_repeats);
    g_autofree guint16 *cells = find_cells(self, repeat, error);
    g_auto(Matrix) rows = {0};
    g_auto(Matrix) priced = {0};
    if (!cells || !matrix_init(&rows, self, cells, NULL, range, job, error) ||
        (amounts && !matrix_init(&priced, self, cells, amounts, range, job, error)))
        return FALSE;

    const Matrix *stakes = amounts ? &priced : &rows;
    double own[N_FIGURES], drawn[N_FIGURES];
    measure(decision, rows.own, stakes->own, own);
    for (guint draw = range.first; draw < range.first + range.count; draw++) {
        if (!cw_job_check(job, error))
            return FALSE;
        draw_matrices(self, &rows, stakes, range, draw);
        measure(decision, rows.drawn, stakes->drawn, drawn);
        record(self, draw, own, drawn);
    }
    const CwOutcome *mean = self->at == CW_AT_DEPLOYED ? &decision->here : &decision->expected;
    return decision->against != CW_AGAINST_TODAY ||
           cw_swap_draw(decision, mean, cells, self->bootstrap, range, self->draws->saving, job,
                        error);
}

CwCountDraws *cw_count_draws_new(const CwDecision *decision, CwCountedAt at,
                                 const CwBootstrap *bootstrap, CwJob *job, GError **error)
{
    const CwScores *scores = decision->scores;
    g_autofree CwCountDraws *draws = g_new0(CwCountDraws, 1);
    Drawing self = {decision, at, bootstrap, scores->n_classes * scores->n_classes, draws};
    for (guint repeat = 0; repeat < scores->n_repeats; repeat++)
        if (!draw_repeat(&self, repeat, job, error))
            return NULL;
    return g_steal_pointer(&draws);
}
