/* L2-penalised logistic regression, multinomial for many classes: the minimum of
 * ½‖w‖² + C × Σ weight × log-loss, with the intercepts unpenalised. */
#include "engine/learners/logistic.h"

#include "engine/base/blas.h"
#include "engine/learners/minimise.h"

#include "engine/base/i18n.h"
#include <f77blas.h>
#include <string.h>

#define MOST_PARTS 16
#define FEWEST_ROWS_PER_PART 4096
#define LARGEST_BLOCK 400
#define MOST_BLOCK_CELLS 400000
#define RIDGE 1e-10
/* With more outputs, most rows hardly bend any one of them. Such rows pass their curvature on to a
 * later row, which then stands for them. That guides the search, and does not move its end. */
#define FEW_OUTPUTS 12
#define LEAST_BEND 0.1
/* A search of many steps keeps the expanded rows, if they take no more than this. */
#define MOST_KEPT_BYTES ((gsize)96 << 20)
/* In rows. With less, the penalty leaves a slope that is lost among the folds' intercepts. */
#define LEAST_EVIDENCE 1

static const CwParam param_c = {
    .id = "c",
    .label = N_("Flexibility (C)"),
    .help = N_("Lower values hold the coefficients closer to zero."),
    .type = CW_PARAM_REAL,
    .min = 1e-6,
    .max = 1e6,
    .fallback = 1,
};

/* The Hessian is kept for each output alone: in full for the first `block` columns, which usually
 * are all there are, and as its diagonal for the rest. Each part of the rows sums into its own
 * stretch of `sums`: the loss, the gradient, the diagonals and the blocks. */
typedef struct {
    const CwLinear *model;
    const CwTraining *training;
    double c;
    CwWeighting weights;
    gsize size, block, grain, n_parts, part_size;
    double *sums;
    double *expanded;            /* all the rows, or NULL */
    double *diagonals, *factors; /* for solve(): the blocks' Cholesky factors */

    const double *point;
    gboolean curvature;
    CwJob *job;
} Loss;

static void add_sparse(const CwDesign *design, const CwLinearBatch *batch, const double *amounts,
                       double *sums)
{
    for (gsize i = 0; design->width > design->dense && i < batch->count; i++)
        for (guint c = 0; c < design->schema->n_categorical; c++) {
            gsize column = cw_design_sparse_column(design, batch->frame, batch->first + i, c);
            sums[column] += column ? amounts[i] : 0;
        }
}

static void add_curvature(const Loss *loss, const CwLinearBatch *batch, gsize output,
                          const double *bends, double *scratch, double *sums)
{
    const CwDesign *design = loss->model->design;
    double *diagonal = sums + 1 + loss->size + output * design->width;
    double *block = sums + 1 + 2 * loss->size + output * loss->block * loss->block;
    double carried = 0, least = loss->model->n_outputs > FEW_OUTPUTS ? LEAST_BEND : 0;
    gsize count = 0;
    for (gsize i = 0; i < batch->count; i++) {
        const double *row = batch->rows + i * design->dense;
        for (gsize column = loss->block; column < design->dense; column++)
            diagonal[column] += bends[i] * row[column] * row[column];
        carried += bends[i];
        if (carried < least && i + 1 < batch->count)
            continue;
        double root = sqrt(carried), *scaled = scratch + count++ * loss->block;
        for (gsize column = 0; column < loss->block; column++)
            scaled[column] = root * row[column];
        carried = 0;
    }
    CW_BLAS(cblas_dsyrk(CblasColMajor, CblasLower, CblasNoTrans, loss->block, count, 1, scratch,
                        loss->block, 1, block, loss->block));
    add_sparse(design, batch, bends, diagonal);
}

static void add_batch(const Loss *loss, const CwLinearBatch *batch, double *scratch, double *sums)
{
    const CwLinear *model = loss->model;
    const CwDesign *design = model->design;
    const guint8 *labels = batch->frame->labels + batch->first;
    cw_linear_find_outputs(model, loss->point, batch);
    double total = 0, weights[CW_LINEAR_BATCH];
    for (gsize i = 0; i < batch->count; i++) {
        weights[i] = cw_weighting_of_row(&loss->weights, batch->frame, batch->first + i);
        total += weights[i] * cw_linear_normalise(batch->outputs + i, model->n_outputs, labels[i]);
    }
    sums[0] += total;

    /* Each output's probabilities become its slopes, in place. */
    for (gsize output = 0; output < model->n_outputs; output++) {
        double bends[CW_LINEAR_BATCH], *slopes = batch->outputs + output * CW_LINEAR_BATCH;
        for (gsize i = 0; i < batch->count; i++) {
            double probability = slopes[i];
            gboolean own = labels[i] == (model->n_outputs == 1 ? 1 : output);
            slopes[i] = weights[i] * (probability - own);
            bends[i] = weights[i] * probability * (1 - probability);
        }
        add_sparse(design, batch, slopes, sums + 1 + output * design->width);
        if (loss->curvature)
            add_curvature(loss, batch, output, bends, scratch, sums);
    }
    if (model->n_outputs == 1)
        CW_BLAS(cblas_dgemv(CblasRowMajor, CblasTrans, batch->count, design->dense, 1, batch->rows,
                            design->dense, batch->outputs, 1, 1, sums + 1, 1));
    else
        CW_BLAS(cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, model->n_outputs,
                            design->dense, batch->count, 1, batch->outputs, CW_LINEAR_BATCH,
                            batch->rows, design->dense, 1, sums + 1, design->width));
}

static gsize sums_in_use(const Loss *loss)
{
    return loss->curvature ? loss->part_size : 1 + loss->size;
}

static void sum_part(gsize begin, gsize end, gpointer data)
{
    const Loss *loss = data;
    const CwDesign *design = loss->model->design;
    double *sums = loss->sums + begin / loss->grain * loss->part_size;
    memset(sums, 0, sums_in_use(loss) * sizeof(double));
    g_autofree double *rows = g_new(double, loss->expanded ? 0 : CW_LINEAR_BATCH * design->dense);
    g_autofree double *outputs = g_new0(double, (gsize)CW_LINEAR_BATCH * loss->model->n_outputs);
    g_autofree double *scratch = g_new(double, CW_LINEAR_BATCH * loss->block);
    for (gsize first = begin; first < end && !cw_job_is_cancelled(loss->job);
         first += CW_LINEAR_BATCH) {
        CwLinearBatch batch = {loss->training->frame, first, MIN(CW_LINEAR_BATCH, end - first),
                               loss->expanded ? loss->expanded + first * design->dense : rows,
                               outputs};
        if (!loss->expanded)
            cw_design_expand(design, batch.frame, first, batch.count, rows);
        add_batch(loss, &batch, scratch, sums);
    }
}

/* Factors a block plus the penalty. Where rounding defeats that, a larger ridge is tried. */
static void factor_block(const Loss *loss, const double *block, double *factor)
{
    blasint size = loss->block, failed = 1;
    const double *penalties = loss->model->design->penalties;
    char lower = 'L';
    for (int attempt = 0; failed && attempt < 12; attempt++) {
        double ridge = RIDGE * pow(10, attempt);
        cblas_dcopy(size * size, block, 1, factor, 1);
        for (gsize i = 0; i < loss->block; i++)
            factor[i * size + i] +=
                (i > 0 ? penalties[i] / loss->c : ridge) + ridge * block[i * size + i];
        CW_BLAS(BLASFUNC(dpotrf)(&lower, &size, factor, &size, &failed));
    }
}

static gboolean evaluate(gpointer data, const double *point, gboolean curvature, double *value,
                         double *gradient, CwJob *job, GError **error)
{
    Loss *loss = data;
    loss->point = point;
    loss->curvature = curvature;
    loss->job = job;
    if (!cw_job_for(job, 0, loss->training->frame->n_rows, loss->grain, sum_part, loss, error))
        return FALSE;
    for (gsize part = 1; part < loss->n_parts; part++)
        cblas_daxpy(sums_in_use(loss), 1, loss->sums + part * loss->part_size, 1, loss->sums, 1);

    const CwDesign *design = loss->model->design;
    *value = loss->sums[0];
    for (gsize i = 0; i < loss->size; i++) {
        double penalty = design->penalties[i % design->width] / loss->c;
        *value += penalty * point[i] * point[i] / 2;
        gradient[i] = loss->sums[1 + i] + penalty * point[i];
        if (curvature)
            loss->diagonals[i] = loss->sums[1 + loss->size + i] + penalty;
    }
    gsize cells = loss->block * loss->block;
    for (gsize output = 0; curvature && output < loss->model->n_outputs; output++)
        factor_block(loss, loss->sums + 1 + 2 * loss->size + output * cells,
                     loss->factors + output * cells);
    return TRUE;
}

/* Adding the same to every class's coefficient changes no probability, and the least penalty is
 * where they sum to 0. Steps stay there, since each class's own curvature badly misjudges that one
 * direction. */
static void centre_over_classes(const CwLinear *model, double *vector)
{
    gsize width = model->design->width, n_outputs = model->n_outputs;
    for (gsize column = 0; n_outputs > 1 && column < width; column++) {
        double mean = 0;
        for (gsize output = 0; output < n_outputs; output++)
            mean += vector[output * width + column] / (double)n_outputs;
        for (gsize output = 0; output < n_outputs; output++)
            vector[output * width + column] -= mean;
    }
}

static void solve(gpointer data, double *vector)
{
    const Loss *loss = data;
    gsize width = loss->model->design->width;
    centre_over_classes(loss->model, vector);
    for (gsize output = 0; output < loss->model->n_outputs; output++) {
        const double *factor = loss->factors + output * loss->block * loss->block;
        double *part = vector + output * width;
        CW_BLAS(cblas_dtrsv(CblasColMajor, CblasLower, CblasNoTrans, CblasNonUnit, loss->block,
                            factor, loss->block, part, 1));
        CW_BLAS(cblas_dtrsv(CblasColMajor, CblasLower, CblasTrans, CblasNonUnit, loss->block,
                            factor, loss->block, part, 1));
        for (gsize column = loss->block; column < width; column++)
            part[column] /= loss->diagonals[output * width + column];
    }
    centre_over_classes(loss->model, vector);
}

/* The best model without any column: each class's weighted share. */
static void start_from_shares(CwLinear *self, const CwFrame *frame, const double *weights)
{
    gsize counts[CW_MAX_CLASSES];
    double logs[CW_MAX_CLASSES] = {0};
    cw_frame_count_classes(frame, counts);
    for (guint class = 0; class < frame->schema->n_classes; class ++)
        logs[class] = log(counts[class] * weights[class] + RIDGE);
    for (gsize output = 0; output < self->n_outputs; output++)
        self->coefficients[output * self->design->width] =
            self->n_outputs == 1 ? logs[1] - logs[0] : logs[output];
}

static gboolean optimise(CwLinear *self, const CwTraining *training, double c, CwJob *job,
                         GError **error)
{
    const CwDesign *design = self->design;
    gsize n_rows = training->frame->n_rows;
    gsize affordable = (gsize)sqrt((double)MOST_BLOCK_CELLS / self->n_outputs);
    Loss loss = {
        .model = self,
        .training = training,
        .c = c,
        .weights = cw_weighting_raised(training->weights, training->frame, LEAST_EVIDENCE),
        .size = self->n_outputs * design->width,
        .block = MIN(design->dense, MIN(LARGEST_BLOCK, affordable)),
        .grain = MAX(FEWEST_ROWS_PER_PART, n_rows / MOST_PARTS + 1),
    };
    gsize block_cells = self->n_outputs * loss.block * loss.block;
    loss.n_parts = (n_rows + loss.grain - 1) / loss.grain;
    loss.part_size = 1 + 2 * loss.size + block_cells;
    g_autofree double *space = cw_try_new(double, (loss.n_parts + 1) * loss.part_size, error);
    if (!space)
        return FALSE;
    loss.diagonals = space;
    loss.factors = space + loss.size;
    loss.sums = space + loss.part_size;

    gboolean exact = loss.block == loss.size;
    g_autofree double *expanded = loss.expanded =
        !exact && n_rows * design->dense * sizeof(double) <= MOST_KEPT_BYTES
            ? g_try_new(double, n_rows * design->dense)
            : NULL;
    for (gsize first = 0; expanded && first < n_rows && !cw_job_is_cancelled(job);
         first += CW_LINEAR_BATCH)
        cw_design_expand(design, training->frame, first, MIN(CW_LINEAR_BATCH, n_rows - first),
                         expanded + first * design->dense);
    CwObjective objective = {loss.size, exact, evaluate, solve, &loss};
    return cw_minimise(&objective, self->coefficients, job, error);
}

CwLinear *cw_logistic_fit(const CwTraining *training, double c, const CwLinear *near, CwJob *job,
                          GError **error)
{
    g_autoptr(CwLinear) self = cw_linear_new(training->frame->schema, training->scaler, error);
    if (!self)
        return NULL;
    if (near)
        memcpy(self->coefficients, near->coefficients,
               self->n_outputs * self->design->width * sizeof(double));
    else
        start_from_shares(self, training->frame, training->weights->of_class);
    return optimise(self, training, c, job, error) &&
                   cw_linear_find_means(self, training->frame, error)
               ? g_steal_pointer(&self)
               : NULL;
}

static gpointer fit(const CwTraining *training, CwJob *job, GError **error)
{
    return cw_logistic_fit(training, cw_method_get(training->method, "c"), NULL, job, error);
}

const CwLearner cw_learner_logistic = {
    .info =
        {
            .id = "logistic",
            .label = N_("Logistic regression"),
            .help = N_("Weighs each column and adds them up: fast, steady and easy to explain."),
            .drawback = N_("It can only draw a straight boundary between the classes."),
            .params = {&param_c, &cw_param_weights, &cw_param_calibrate},
        },
    .fit = fit,
    .form = &cw_form_linear,
};
