#include "engine/learners/trees/booster.h"

#include "engine/base/format.h"
#include "engine/learners/trees/booster-trees.h"

#include "engine/base/i18n.h"
#include <float.h>
#include <string.h>
#include <xgboost/c_api.h>

/* A call cannot be interrupted, so a forest is grown in batches of about this many cells. The first
 * call on a matrix also indexes its values, which cannot be split. */
#define CELLS_PER_CALL 1000000
#define MOST_TREES_PER_CALL 20
/* The share of distinct rows in a bootstrap sample. */
#define BAGGED_SHARE 0.632
/* Newton's first step, in log-odds, can be 1 ÷ the rare class's share. Below this share that
 * overshoots enough to repay a limit, which slows the search for splits. */
#define VERY_RARE 0.01
#define LONGEST_STEP 10
/* Above 1, so that rounding does not decide for balanced classes. */
#define SWITCH_RATIO 2

typedef void Matrix, Booster;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Matrix, XGDMatrixFree)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Booster, XGBoosterFree)

/* A fit under way. */
typedef struct {
    const CwTraining *training;
    CwWeighting weights; /* the training's, in the unit that XGBoost's limits need */
    CwEnsemble *ensemble;
    Matrix *matrix;
} Fit;

static void fit_clear(Fit *self)
{
    g_clear_pointer(&self->ensemble, cw_ensemble_free);
    g_clear_pointer(&self->matrix, XGDMatrixFree);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fit, fit_clear)

const char *cw_xgboost_version(void)
{
    int major = 0, minor = 0, patch = 0;
    XGBoostVersion(&major, &minor, &patch);
    g_autofree char *version = g_strdup_printf("%d.%d.%d", major, minor, patch);
    return g_intern_string(version);
}

static gboolean succeeded(int status, GError **error)
{
    if (status == 0)
        return TRUE;
    const char *message = XGBGetLastError();
    /* The first is C++'s own word, and the second that of XGBoost 3. */
    if (strstr(message, "bad_alloc") || strstr(message, "bad_malloc"))
        return cw_fail_for_memory(error);
    /* A stack trace follows the first line. */
    g_autofree char *cause = g_utf8_make_valid(message, (gssize)strcspn(message, "\n"));
    return cw_fail(error, CW_ERROR_FAILED, _("The trees could not be grown. XGBoost reports: %s"),
                   cause);
}

static Matrix *matrix_new(const CwEncoder *encoder, const CwFrame *frame, CwJob *job,
                          GError **error)
{
    gsize n_cells = frame->n_rows * encoder->width;
    g_autofree guint8 *cells = cw_encoder_apply(encoder, frame, 0, frame->n_rows, job, error);
    g_autofree float *values = cells ? cw_try_new(float, n_cells, error) : NULL;
    if (!values)
        return NULL;
    for (gsize i = 0; i < n_cells; i++)
        values[i] = cells[i];
    Matrix *matrix = NULL;
    int status = XGDMatrixCreateFromMat_omp(values, frame->n_rows, encoder->width, NAN, &matrix, 1);
    return succeeded(status, error) ? matrix : NULL;
}

/* Gives each row the value that `by_class` has for its class, times its factor if there are any. */
static gboolean set_field(const Fit *self, const char *field, const double *by_class,
                          const double *factors, GError **error)
{
    const CwFrame *frame = self->training->frame;
    g_autofree float *values = cw_try_new(float, frame->n_rows, error);
    if (!values)
        return FALSE;
    for (gsize row = 0; row < frame->n_rows; row++)
        values[row] = (float)(by_class[frame->labels[row]] * (factors ? factors[row] : 1));
    g_autofree char *array = g_strdup_printf(
        "{\"data\": [%" G_GUINTPTR_FORMAT ", true], \"shape\": [%" G_GSIZE_FORMAT
        "], \"typestr\": \"%cf4\", \"version\": 3}",
        (guintptr)values, frame->n_rows, G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>');
    return succeeded(XGDMatrixSetInfoFromInterface(self->matrix, field, array), error);
}

static gboolean start_fit(Fit *self, CwTreeOutput output, CwJob *job, GError **error)
{
    const CwFrame *frame = self->training->frame;
    const double *weights = self->weights.of_class;
    self->ensemble = cw_ensemble_new(self->training, output, job, error);
    self->matrix = self->ensemble ? matrix_new(self->ensemble->encoder, frame, job, error) : NULL;
    if (!self->matrix)
        return FALSE;
    /* Of two classes, the trees score the second unless it has most of the weight: a float holds a
     * chance near 0 far more finely than one near 1. */
    gsize counts[CW_MAX_CLASSES];
    cw_frame_count_classes(frame, counts);
    self->ensemble->scored = counts[1] * weights[1] <= SWITCH_RATIO * counts[0] * weights[0];

    gboolean weighted = self->weights.factors != NULL;
    for (guint class = 0; class < frame->schema->n_classes; class ++)
        weighted |= weights[class] != 1;
    return !weighted || set_field(self, "weight", weights, self->weights.factors, error);
}

typedef struct {
    const char *name; /* NULL ends a list */
    double value;
} Setting;

/* Defaults differ between versions, so everything that matters is set. */
static Booster *booster_new(Matrix *matrix, const char *objective, const Setting *settings,
                            CwRandom random, GError **error)
{
    const Setting common[] = {
        {"nthread", 1},
        {"verbosity", 0},
        {"max_bin", CW_MAX_BINS + 1},
        {"gamma", 0},
        {"alpha", 0},
        {"seed_per_iteration", 1},
        {"seed", (double)cw_random_below(&random, 1U << 20)},
        {NULL},
    };
    g_autoptr(Booster) booster = NULL;
    gboolean done = succeeded(XGBoosterCreate(&matrix, 1, &booster), error) &&
                    succeeded(XGBoosterSetParam(booster, "tree_method", "hist"), error) &&
                    succeeded(XGBoosterSetParam(booster, "objective", objective), error);
    const Setting *lists[] = {common, settings};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const Setting *setting = lists[i]; done && setting->name; setting++)
            done = succeeded(
                XGBoosterSetParam(booster, setting->name, cw_format_exact(setting->value).text),
                error);
    return done ? g_steal_pointer(&booster) : NULL;
}

static gboolean train(const Fit *self, Booster *booster, guint rounds, double share, CwJob *job,
                      GError **error)
{
    for (guint round = 0; round < rounds; round++) {
        if (!cw_job_check(job, error) ||
            !succeeded(XGBoosterUpdateOneIter(booster, (int)round, self->matrix), error))
            return FALSE;
        cw_job_advance(job, share / rounds);
    }
    return TRUE;
}

static gboolean keep_trees(const Fit *self, Booster *booster, guint first_class, double weight,
                           GError **error)
{
    bst_ulong length = 0;
    const char *saved = NULL;
    int status = XGBoosterSaveModelToBuffer(booster, "{\"format\": \"ubj\"}", &length, &saved);
    return succeeded(status, error) &&
           cw_ensemble_add_saved(self->ensemble, saved, length, first_class, weight, error);
}

/* The trees that tell one class from the rest. */
static gboolean grow_class(const Fit *self, CwTreeSettings settings, guint class, CwJob *job,
                           GError **error)
{
    const CwTraining *training = self->training;
    double is_class[CW_MAX_CLASSES] = {0}, width = self->ensemble->encoder->width, heaviest = 1;
    for (guint each = 0; each < self->ensemble->n_classes; each++)
        heaviest = MAX(heaviest, self->weights.of_class[each]);
    /* XGBoost makes no split that gains under 1e-6, and a light class among heavy ones gains in
     * inverse proportion to their weight. A taller label makes up for that. */
    is_class[class] = ldexp(1, ilogb(heaviest / self->weights.of_class[class]) / 2);
    if (!set_field(self, "label", is_class, NULL, error))
        return FALSE;

    guint batch =
        (guint)CLAMP(CELLS_PER_CALL / (width * training->frame->n_rows), 1, MOST_TREES_PER_CALL);
    CwRandom random = cw_random_branch(&training->random, class);
    for (guint grown = 0; grown < settings.trees; grown += batch) {
        guint trees = MIN(batch, settings.trees - grown);
        const Setting chosen[] = {
            {"eta", 1},
            {"lambda", 0},
            {"base_score", 0},
            {"num_parallel_tree", trees},
            {"max_depth", settings.depth},
            {"min_child_weight", 0.5},
            {"subsample", BAGGED_SHARE},
            {"colsample_bynode", MIN(1, (floor(sqrt(width)) + 0.5) / width)},
            {NULL},
        };
        g_autoptr(Booster) booster = booster_new(self->matrix, "reg:squarederror", chosen,
                                                 cw_random_branch(&random, grown), error);
        double share = (double)trees / settings.trees;
        if (!booster || !train(self, booster, 1, share, job, error) ||
            !keep_trees(self, booster, class, share / is_class[class], error))
            return FALSE;
    }
    return TRUE;
}

CwEnsemble *cw_trees_fit_averaged(const CwTraining *training, CwTreeSettings settings, CwJob *job,
                                  GError **error)
{
    guint n_classes = training->frame->schema->n_classes;
    g_auto(Fit) fit = {training, *training->weights};
    /* XGBoost limits a leaf by weight. With the lightest class at 1, any single row is enough. */
    double lightest = INFINITY;
    for (guint class = 0; class < n_classes; class ++)
        lightest = MIN(lightest, fit.weights.of_class[class]);
    for (guint class = 0; class < n_classes; class ++)
        fit.weights.of_class[class] /= lightest;
    if (!start_fit(&fit, CW_OUTPUT_VOTES, job, error))
        return NULL;
    for (guint class = 0; class < n_classes; class ++) {
        if (!cw_ensemble_scores(fit.ensemble, class))
            continue;
        g_autoptr(CwJob) part = cw_job_part(job, n_classes == 2 ? 1 : 1.0 / n_classes);
        if (!grow_class(&fit, settings, class, part, error))
            return NULL;
    }
    return g_steal_pointer(&fit.ensemble);
}

/* Asks a booster that has no trees yet, since how `base_score` becomes log-odds is up to the
 * version. */
static gboolean keep_base(const Fit *self, Booster *booster, guint first_class, GError **error)
{
    static const char request[] =
        "{\"type\": 1, \"training\": true, \"iteration_begin\": 0, \"iteration_end\": 0, \"strict_shape\": true}";
    const bst_ulong *shape = NULL;
    bst_ulong dimensions = 0;
    const float *outputs = NULL;
    if (!succeeded(XGBoosterPredictFromDMatrix(booster, self->matrix, request, &shape, &dimensions,
                                               &outputs),
                   error))
        return FALSE;
    for (gsize output = 0; output < shape[1]; output++)
        self->ensemble->base[first_class + output] = outputs[output];
    return TRUE;
}

CwEnsemble *cw_trees_fit_boosted(const CwTraining *training, CwTreeSettings settings, CwJob *job,
                                 GError **error)
{
    /* The least weight of a leaf and the penalty are set against sums of second derivatives, which
     * at first come to about the weight outside the heaviest class. */
    g_auto(Fit) fit = {training, cw_weighting_raised(training->weights, training->frame, INFINITY)};
    if (!start_fit(&fit, CW_OUTPUT_LOG_ODDS, job, error))
        return NULL;
    gboolean binary = fit.ensemble->n_classes == 2;
    guint scored = fit.ensemble->scored, first_class = binary ? scored : 0;
    double labels[CW_MAX_CLASSES];
    for (guint class = 0; class < CW_MAX_CLASSES; class ++)
        labels[class] = binary ? class == scored : class;
    if (!set_field(&fit, "label", labels, NULL, error))
        return NULL;

    gsize counts[CW_MAX_CLASSES];
    cw_frame_count_classes(training->frame, counts);
    const double *weights = fit.weights.of_class;
    double share =
        counts[scored] * weights[scored] / (counts[0] * weights[0] + counts[1] * weights[1]);
    const Setting chosen[] = {
        {"eta", settings.rate},
        {"max_depth", settings.depth},
        {"lambda", 1},
        {"min_child_weight", 0.5},
        {"max_delta_step", binary && share < VERY_RARE ? LONGEST_STEP : 0},
        {"base_score", binary ? MAX(share, FLT_MIN) : 0.5},
        {binary ? NULL : "num_class", fit.ensemble->n_classes},
        {NULL},
    };
    g_autoptr(Booster) booster = booster_new(
        fit.matrix, binary ? "binary:logistic" : "multi:softprob", chosen, training->random, error);
    if (!booster || !keep_base(&fit, booster, first_class, error) ||
        !train(&fit, booster, settings.trees, 1, job, error) ||
        !keep_trees(&fit, booster, first_class, 1, error))
        return NULL;
    return g_steal_pointer(&fit.ensemble);
}
