#include "engine/learners/booster.h"

#include "engine/base/format.h"
#include "engine/learners/encoder.h"

#include <float.h>
#include <glib/gi18n.h>
#include <string.h>
#include <xgboost/c_api.h>

/* A call cannot be interrupted, so a forest is grown in batches of about this many cells. The first
 * call on a matrix also indexes its values, which cannot be split. */
#define CELLS_PER_CALL 1000000
#define MOST_TREES_PER_CALL 20
#define ROWS_PER_CALL 8192
/* The share of distinct rows in a bootstrap sample. */
#define BAGGED_SHARE 0.632
#define VOTE_DIGITS 5
/* Newton's first step, in log-odds, can be 1 ÷ the rare class's share. Below this share that
 * overshoots enough to repay a limit, which slows the search for splits. */
#define VERY_RARE 0.01
#define LONGEST_STEP 10
/* Above 1, so that rounding does not decide for balanced classes. */
#define SWITCH_RATIO 2

typedef void Matrix, Booster;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Matrix, XGDMatrixFree)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Booster, XGBoosterFree)

/* One booster's part in the scores. */
typedef struct {
    Booster *booster;
    guint first_class; /* its outputs add to the classes from this one on */
    double weight;
} Member;

typedef struct {
    CwEncoder *encoder;
    guint n_classes;
    /* Of two classes, the trees score the second unless it has most of the weight: a float holds a
     * chance near 0 far more finely than one near 1. */
    guint scored;
    CwWeighting weights;
    GArray *members;
    gboolean averaged;
} Model;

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

void cw_trees_free(gpointer model)
{
    Model *self = model;
    for (guint i = 0; i < self->members->len; i++)
        XGBoosterFree(g_array_index(self->members, Member, i).booster);
    g_array_unref(self->members);
    g_clear_pointer(&self->encoder, cw_encoder_free);
    g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, cw_trees_free)

static Model *model_new(const CwTraining *training, CwWeighting weighting, CwJob *job,
                        GError **error)
{
    g_autoptr(Model) self = g_new0(Model, 1);
    self->n_classes = training->frame->schema->n_classes;
    self->members = g_array_new(FALSE, FALSE, sizeof(Member));
    self->weights = weighting;
    const double *weights = weighting.of_class;
    gsize counts[CW_MAX_CLASSES];
    cw_frame_count_classes(training->frame, counts);
    self->scored = counts[1] * weights[1] <= SWITCH_RATIO * counts[0] * weights[0];
    self->encoder = cw_encoder_new(training->frame, training->scaler, job, error);
    return self->encoder ? g_steal_pointer(&self) : NULL;
}

static Matrix *matrix_new(const Model *self, const CwFrame *frame, gsize first, gsize count,
                          CwJob *job, GError **error)
{
    gsize width = cw_encoder_width(self->encoder);
    g_autofree guint8 *cells = cw_encoder_apply(self->encoder, frame, first, count, job, error);
    g_autofree float *values = cells ? cw_try_new(float, count *width, error) : NULL;
    if (!values)
        return NULL;
    for (gsize i = 0; i < count * width; i++)
        values[i] = cells[i];
    Matrix *matrix = NULL;
    int status = XGDMatrixCreateFromMat_omp(values, count, width, NAN, &matrix, 1);
    return succeeded(status, error) ? matrix : NULL;
}

/* Gives each row the value that `by_class` has for its class, times its factor if there are any. */
static gboolean set_field(Matrix *matrix, const char *field, const CwFrame *frame,
                          const double *by_class, const double *factors, GError **error)
{
    g_autofree float *values = cw_try_new(float, frame->n_rows, error);
    if (!values)
        return FALSE;
    for (gsize row = 0; row < frame->n_rows; row++)
        values[row] = (float)(by_class[frame->labels[row]] * (factors ? factors[row] : 1));
    g_autofree char *array = g_strdup_printf(
        "{\"data\": [%" G_GUINTPTR_FORMAT ", true], \"shape\": [%" G_GSIZE_FORMAT
        "], \"typestr\": \"%cf4\", \"version\": 3}",
        (guintptr)values, frame->n_rows, G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>');
    return succeeded(XGDMatrixSetInfoFromInterface(matrix, field, array), error);
}

static Matrix *training_matrix(const Model *self, const CwFrame *frame, CwJob *job, GError **error)
{
    g_autoptr(Matrix) matrix = matrix_new(self, frame, 0, frame->n_rows, job, error);
    gboolean weighted = self->weights.factors != NULL;
    for (guint class = 0; class < self->n_classes; class ++)
        weighted |= self->weights.of_class[class] != 1;
    if (!matrix || (weighted && !set_field(matrix, "weight", frame, self->weights.of_class,
                                           self->weights.factors, error)))
        return NULL;
    return g_steal_pointer(&matrix);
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

/* Trains `booster` and keeps a copy of its trees, which holds none of its working memory. */
static gboolean add_member(Model *self, Member member, Booster *booster, Matrix *matrix,
                           guint rounds, double share, CwJob *job, GError **error)
{
    for (guint round = 0; round < rounds; round++) {
        if (!cw_job_check(job, error) ||
            !succeeded(XGBoosterUpdateOneIter(booster, (int)round, matrix), error))
            return FALSE;
        cw_job_advance(job, share / rounds);
    }
    if (!succeeded(XGBoosterSlice(booster, 0, (int)rounds, 1, &member.booster), error))
        return FALSE;
    g_array_append_val(self->members, member);
    return succeeded(XGBoosterSetParam(member.booster, "nthread", "1"), error);
}

/* The trees that tell one class from the rest. */
static gboolean grow_class(Model *self, const CwTraining *training, CwTreeSettings settings,
                           Matrix *matrix, guint class, CwJob *job, GError **error)
{
    double is_class[CW_MAX_CLASSES] = {0}, width = cw_encoder_width(self->encoder), heaviest = 1;
    for (guint each = 0; each < self->n_classes; each++)
        heaviest = MAX(heaviest, self->weights.of_class[each]);
    /* XGBoost makes no split that gains under 1e-6, and a light class among heavy ones gains in
     * inverse proportion to their weight. A taller label makes up for that. */
    is_class[class] = ldexp(1, ilogb(heaviest / self->weights.of_class[class]) / 2);
    if (!set_field(matrix, "label", training->frame, is_class, NULL, error))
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
        g_autoptr(Booster) booster = booster_new(matrix, "reg:squarederror", chosen,
                                                 cw_random_branch(&random, grown), error);
        double share = (double)trees / settings.trees;
        Member member = {.first_class = class, .weight = share / is_class[class]};
        if (!booster || !add_member(self, member, booster, matrix, 1, share, job, error))
            return FALSE;
    }
    return TRUE;
}

gpointer cw_trees_fit_averaged(const CwTraining *training, CwTreeSettings settings, CwJob *job,
                               GError **error)
{
    /* XGBoost limits a leaf by weight. With the lightest class at 1, any single row is enough. */
    CwWeighting weights = *training->weights;
    double lightest = INFINITY;
    for (guint class = 0; class < training->frame->schema->n_classes; class ++)
        lightest = MIN(lightest, weights.of_class[class]);
    for (guint class = 0; class < training->frame->schema->n_classes; class ++)
        weights.of_class[class] /= lightest;
    g_autoptr(Model) self = model_new(training, weights, job, error);
    g_autoptr(Matrix) matrix = self ? training_matrix(self, training->frame, job, error) : NULL;
    if (!matrix)
        return NULL;
    self->averaged = TRUE;
    gboolean binary = self->n_classes == 2;
    for (guint class = 0; class < self->n_classes; class ++) {
        if (binary && class != self->scored)
            continue;
        g_autoptr(CwJob) part = cw_job_part(job, binary ? 1 : 1.0 / self->n_classes);
        if (!grow_class(self, training, settings, matrix, class, part, error))
            return NULL;
    }
    return g_steal_pointer(&self);
}

gpointer cw_trees_fit_boosted(const CwTraining *training, CwTreeSettings settings, CwJob *job,
                              GError **error)
{
    /* The least weight of a leaf and the penalty are set against sums of second derivatives, which
     * at first come to about the weight outside the heaviest class. */
    CwWeighting weights = cw_weighting_raised(training->weights, training->frame, INFINITY);
    g_autoptr(Model) self = model_new(training, weights, job, error);
    g_autoptr(Matrix) matrix = self ? training_matrix(self, training->frame, job, error) : NULL;
    if (!matrix)
        return NULL;
    gboolean binary = self->n_classes == 2;
    double labels[CW_MAX_CLASSES];
    for (guint class = 0; class < CW_MAX_CLASSES; class ++)
        labels[class] = binary ? class == self->scored : class;
    if (!set_field(matrix, "label", training->frame, labels, NULL, error))
        return NULL;

    gsize counts[CW_MAX_CLASSES];
    cw_frame_count_classes(training->frame, counts);
    double share = counts[self->scored] * self->weights.of_class[self->scored] /
                   (counts[0] * self->weights.of_class[0] + counts[1] * self->weights.of_class[1]);
    const Setting chosen[] = {
        {"eta", settings.rate},
        {"max_depth", settings.depth},
        {"lambda", 1},
        {"min_child_weight", 0.5},
        {"max_delta_step", binary && share < VERY_RARE ? LONGEST_STEP : 0},
        {"base_score", binary ? MAX(share, FLT_MIN) : 0.5},
        {binary ? NULL : "num_class", self->n_classes},
        {NULL},
    };
    g_autoptr(Booster) booster = booster_new(matrix, binary ? "binary:logistic" : "multi:softprob",
                                             chosen, training->random, error);
    Member member = {.first_class = binary ? self->scored : 0, .weight = 1};
    if (!booster || !add_member(self, member, booster, matrix, settings.trees, 1, job, error))
        return NULL;
    return g_steal_pointer(&self);
}

static gboolean add_scores(const Model *self, const Member *member, Matrix *matrix, gsize n_rows,
                           double *probabilities, GError **error)
{
    static const char request[] =
        "{\"type\": 0, \"training\": false, \"iteration_begin\": 0, \"iteration_end\": 0, \"strict_shape\": true}";
    const bst_ulong *shape = NULL;
    bst_ulong dimensions = 0;
    const float *outputs = NULL;
    if (!succeeded(XGBoosterPredictFromDMatrix(member->booster, matrix, request, &shape,
                                               &dimensions, &outputs),
                   error))
        return FALSE;
    for (gsize row = 0; row < n_rows; row++)
        for (gsize output = 0; output < shape[1]; output++)
            probabilities[row * self->n_classes + member->first_class + output] +=
                member->weight * outputs[row * shape[1] + output];
    return TRUE;
}

/* XGBoost adds leaves up as floats, so equal votes differ in about the seventh digit. */
static double round_votes(double share)
{
    if (!(share >= FLT_MIN))
        return 0;
    double scale = pow(10, VOTE_DIGITS - ceil(log10(share)));
    return round(share * scale) / scale;
}

gboolean cw_trees_predict(gconstpointer model, const CwFrame *frame, double *probabilities,
                          CwJob *job, GError **error)
{
    const Model *self = model;
    memset(probabilities, 0, frame->n_rows * self->n_classes * sizeof(double));
    for (gsize first = 0; first < frame->n_rows; first += ROWS_PER_CALL) {
        gsize count = MIN(ROWS_PER_CALL, frame->n_rows - first);
        g_autoptr(Matrix) matrix = matrix_new(self, frame, first, count, job, error);
        if (!matrix)
            return FALSE;
        for (guint i = 0; i < self->members->len; i++)
            if (!cw_job_check(job, error) ||
                !add_scores(self, &g_array_index(self->members, Member, i), matrix, count,
                            probabilities + first * self->n_classes, error))
                return FALSE;
        cw_job_advance(job, (double)count / frame->n_rows);
    }
    for (gsize row = 0; row < frame->n_rows; row++) {
        double *shares = probabilities + row * self->n_classes;
        for (guint class = 0; self->averaged && class < self->n_classes; class ++)
            shares[class] = round_votes(shares[class]);
        if (self->n_classes > 2) {
            cw_normalise_shares(shares, self->n_classes);
            continue;
        }
        shares[self->scored] = CLAMP(shares[self->scored], 0, 1);
        shares[1 - self->scored] = 1 - shares[self->scored];
    }
    return TRUE;
}
