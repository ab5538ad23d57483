/* Fitted models other than trees, and their calibration. */
#include "engine/handover/file/parts.h"
#include "engine/learners/knn.h"
#include "engine/learners/linear.h"
#include "engine/learners/naive-bayes.h"

/* Sums of a hundred such numbers stay finite. */
#define FACTOR ((CwBounds){0, 1e300})
/* A class that had no training row has the logarithm of 0. */
#define LOGARITHM ((CwBounds){-INFINITY, DBL_MAX})
#define MOST_QUESTIONS (CW_MAX_CLASSES + 2)
#define MOST_NEIGHBOURS 1000
#define MOST_BACKGROUND_ROWS 1000

static void carry_columns(CwCodec *codec, const char *name, guint *columns, guint *count,
                          guint n_columns)
{
    guint length = cw_codec_enter_list(codec, name, *count, n_columns);
    if (cw_codec_reads(codec))
        *count = length;
    for (guint i = 0; i < length; i++)
        cw_codec_count(codec, NULL, &columns[i], 0, n_columns - 1);
    cw_codec_leave(codec);
}

/* A new reference to `own`, or to the one that was read. */
static CwScaler *carry_scaler(CwCodec *codec, const CwSchema *schema, const CwScaler *own)
{
    guint count = schema->n_numeric;
    CwScaler *self = own ? cw_scaler_ref(own) : cw_scaler_new(count);
    cw_codec_enter(codec, "scaling");
    cw_codec_numbers(codec, "centre", self->centre, count, CW_FINITE);
    cw_codec_numbers(codec, "spread", self->spread, count, CW_POSITIVE);
    cw_codec_numbers(codec, "mean", self->mean, count, CW_FINITE);
    cw_codec_numbers(codec, "deviation", self->deviation, count, CW_POSITIVE);
    cw_codec_numbers(codec, "fill", self->fill, count, CW_FINITE);
    cw_codec_numbers(codec, "low", self->low, count, (CwBounds){-INFINITY, DBL_MAX});
    cw_codec_numbers(codec, "high", self->high, count, (CwBounds){-DBL_MAX, INFINITY});
    carry_columns(codec, "incomplete", self->incomplete, &self->n_incomplete, count);
    cw_codec_leave(codec);
    return self;
}

/* The file has the categories in their order, whichever of them the design writes out first. */
static void carry_by_column(CwCodec *codec, const char *name, const CwDesign *design,
                            double *values)
{
    const CwSchema *schema = design->schema;
    cw_codec_enter_each(codec, name, 1 + schema->n_categorical);
    cw_codec_numbers(codec, NULL, values, 1 + schema->n_numeric + design->scaler->n_incomplete,
                     CW_FINITE);
    for (guint i = 0; i < schema->n_categorical; i++)
        cw_codec_numbers(codec, NULL, values + design->offsets[i], schema->categorical[i].n_levels,
                         CW_FINITE);
    cw_codec_leave(codec);
}

static void carry_linear(CwCodec *codec, const CwSchema *schema, CwLinear **linear)
{
    g_autoptr(CwScaler) scaler =
        carry_scaler(codec, schema, *linear ? (*linear)->design->scaler : NULL);
    if (!*linear && cw_codec_is_sound(codec) && (*linear = cw_linear_new(schema, scaler, NULL)))
        (*linear)->means = g_new0(double, (*linear)->design->width);
    const CwLinear *self = *linear;
    if (!cw_codec_require(codec, "coefficients", self != NULL) || !self)
        return;
    cw_codec_enter_each(codec, "coefficients", self->n_outputs);
    for (guint output = 0; output < self->n_outputs; output++)
        carry_by_column(codec, NULL, self->design,
                        self->coefficients + output * self->design->width);
    cw_codec_leave(codec);
    carry_by_column(codec, "means", self->design, self->means);
}

static void carry_blend(CwCodec *codec, const CwSchema *schema, CwBlend **blend)
{
    if (!*blend) {
        *blend = g_new0(CwBlend, 1);
        (*blend)->n_classes = schema->n_classes;
    }
    CwBlend *self = *blend;
    cw_codec_numbers(codec, "biases", self->biases, schema->n_classes, LOGARITHM);
    cw_codec_numbers(codec, "floors", self->floors, schema->n_classes, CW_NOT_NEGATIVE);
    for (CwMember member = 0; member < CW_N_MEMBERS; member++) {
        if (!cw_codec_has(codec, cw_member_ids[member], self->models[member] != NULL))
            continue;
        cw_codec_enter(codec, cw_member_ids[member]);
        cw_codec_number(codec, "weight", &self->weights[member], FACTOR);
        if (cw_member_form(member) == &cw_form_linear)
            carry_linear(codec, schema, (CwLinear **)&self->models[member]);
        else
            cw_carry_ensemble(codec, schema, (CwEnsemble **)&self->models[member]);
        cw_codec_leave(codec);
    }
}

static void carry_density(CwCodec *codec, CwDensity *self, guint n_classes)
{
    cw_codec_enter(codec, NULL);
    guint count = cw_codec_enter_list(codec, "questions", self->questions->len, MOST_QUESTIONS);
    if (cw_codec_reads(codec))
        g_array_set_size(self->questions, count);
    for (guint i = 0; i < count; i++) {
        CwQuestion *question = &g_array_index(self->questions, CwQuestion, i);
        cw_codec_enter(codec, NULL);
        cw_codec_number(codec, "value", &question->value, (CwBounds){-DBL_MAX, DBL_MAX, TRUE});
        if (cw_codec_new_numbers(codec, "logs", &question->yes_logs, 2 * (gsize)n_classes,
                                 CW_FINITE) &&
            cw_codec_reads(codec))
            question->no_logs = question->yes_logs + n_classes;
        cw_codec_leave(codec);
    }
    cw_codec_leave(codec);
    G_STATIC_ASSERT(sizeof(CwBell) == 4 * sizeof(double));
    if (cw_codec_has(codec, "curves", self->curves != NULL))
        cw_codec_new_numbers(codec, "curves", (double **)&self->curves, 4 * (gsize)n_classes,
                             CW_FINITE);
    cw_codec_leave(codec);
}

static void carry_naive_bayes(CwCodec *codec, const CwSchema *schema, CwNaiveBayes **model)
{
    gsize n_classes = schema->n_classes;
    g_autoptr(CwScaler) scaler =
        carry_scaler(codec, schema, *model ? (*model)->densities->scaler : NULL);
    if (!*model) {
        *model = g_new(CwNaiveBayes, 1);
        **model =
            (CwNaiveBayes){cw_schema_ref(schema), .densities = cw_densities_new(scaler, n_classes)};
        for (guint i = 0; i < schema->n_categorical; i++)
            (*model)->n_levels += schema->categorical[i].n_levels;
    }
    CwNaiveBayes *self = *model;
    cw_codec_numbers(codec, "priors", self->prior_logs, n_classes, LOGARITHM);
    cw_codec_new_numbers(codec, "levels", &self->level_logs, n_classes * self->n_levels, CW_FINITE);
    cw_codec_new_numbers(codec, "average", &self->average, n_classes * cw_schema_n_features(schema),
                         LOGARITHM);
    cw_codec_enter_each(codec, "densities", schema->n_numeric);
    for (guint i = 0; i < schema->n_numeric; i++)
        carry_density(codec, &self->densities->columns[i], n_classes);
    cw_codec_leave(codec);
}

static void carry_frame(CwCodec *codec, const char *name, const CwSchema *schema, CwFrame **frame,
                        gsize most_rows, CwBounds bounds)
{
    if (!*frame) {
        *frame = g_atomic_rc_box_new0(CwFrame);
        (*frame)->schema = cw_schema_ref(schema);
    }
    CwFrame *self = *frame;
    cw_codec_enter(codec, name);
    cw_codec_size(codec, "n_rows", &self->n_rows, 1, most_rows);
    cw_codec_new_numbers(codec, "numbers", &self->numbers, self->n_rows * schema->n_numeric,
                         bounds);
    cw_codec_array(codec, "codes", &self->codes, self->n_rows * schema->n_categorical,
                   sizeof(guint32));
    gboolean sound = cw_codec_array(codec, "classes", &self->labels, self->n_rows, 1);
    for (gsize row = 0; sound && row < self->n_rows; row++)
        sound = cw_codec_require(codec, "classes", self->labels[row] < schema->n_classes);
    cw_codec_leave(codec);
}

static void carry_knn(CwCodec *codec, const CwSchema *schema, CwKnn **model)
{
    g_autoptr(CwScaler) scaler = carry_scaler(codec, schema, *model ? (*model)->scaler : NULL);
    if (!*model) {
        *model = g_new(CwKnn, 1);
        **model = (CwKnn){cw_scaler_ref(scaler), g_array_new(FALSE, TRUE, sizeof(guint))};
        g_array_set_size((*model)->marked, schema->n_numeric);
    }
    CwKnn *self = *model;
    guint n_marked = self->marked->len;
    carry_columns(codec, "marked", (guint *)self->marked->data, &n_marked, schema->n_numeric);
    if (cw_codec_reads(codec)) {
        g_array_set_size(self->marked, n_marked);
        self->schema =
            cw_schema_new(schema->n_numeric, schema->n_categorical + n_marked, schema->n_classes);
    }
    carry_frame(codec, "rows", self->schema, &self->frame, CW_MOST_STORED_ROWS, CW_FINITE);
    carry_frame(codec, "background", schema, &self->background, MOST_BACKGROUND_ROWS,
                (CwBounds){-DBL_MAX, DBL_MAX, TRUE});
    if (cw_codec_has(codec, "factors", self->factors != NULL))
        cw_codec_new_numbers(codec, "factors", &self->factors, self->frame->n_rows, FACTOR);
    cw_codec_count(codec, "k", &self->k, 1, MIN(self->frame->n_rows, MOST_NEIGHBOURS));
    cw_codec_numbers(codec, "votes", self->votes, schema->n_classes, FACTOR);
    if (cw_codec_reads(codec) && cw_codec_is_sound(codec))
        cw_codec_require(codec, "rows", cw_knn_index(self, NULL, NULL));
}

static gboolean are_rising(const CwScoreMap *map)
{
    for (const CwScoreBlock *block = map->blocks; block < map->blocks + map->n_blocks; block++)
        if (block->rows < 1 || block->positives > block->rows || block->low > block->high ||
            (block > map->blocks && block->low <= block[-1].high))
            return FALSE;
    return TRUE;
}

static void carry_map(CwCodec *codec, CwCalibrate kind, CwScoreMap *map)
{
    G_STATIC_ASSERT(sizeof(CwScoreBlock) == 4 * sizeof(double));
    cw_codec_enter(codec, NULL);
    if (kind == CW_CALIBRATE_PRIOR) {
        cw_codec_number(codec, "factor", &map->factor, FACTOR);
    } else if (kind == CW_CALIBRATE_PLATT) {
        cw_codec_number(codec, "intercept", &map->line[0], CW_FINITE);
        cw_codec_number(codec, "slope", &map->line[1], CW_FINITE);
    } else {
        cw_codec_size(codec, "n_blocks", &map->n_blocks, 1, CW_MAX_ROWS);
        if (cw_codec_new_numbers(codec, "blocks", (double **)&map->blocks, 4 * map->n_blocks,
                                 CW_NOT_NEGATIVE))
            cw_codec_require(codec, "blocks", are_rising(map));
    }
    cw_codec_leave(codec);
}

static void carry_calibrator(CwCodec *codec, guint n_classes, CwCalibrator **calibrator)
{
    if (!cw_codec_has(codec, "calibration", *calibrator != NULL))
        return;
    if (!*calibrator)
        *calibrator = cw_calibrator_new(CW_CALIBRATE_NONE, n_classes);
    CwCalibrator *self = *calibrator;
    cw_codec_enter(codec, "calibration");
    cw_codec_choice(codec, "kind", &self->kind, cw_param_calibrate.choices);
    cw_codec_require(codec, "kind", self->kind != CW_CALIBRATE_NONE);
    cw_codec_enter_each(codec, "maps", n_classes - cw_calibrator_first_mapped(self));
    for (guint class = cw_calibrator_first_mapped(self); class < n_classes; class ++)
        carry_map(codec, self->kind, &self->maps[class]);
    cw_codec_leave(codec);
    cw_codec_leave(codec);
}

void cw_carry_pipeline(CwCodec *codec, const CwLearner *learner, const CwSchema *schema,
                       CwPipeline **pipeline)
{
    const CwPipeline *own = *pipeline;
    gpointer model = own ? (gpointer)cw_pipeline_model(own, learner->form) : NULL;
    CwCalibrator *calibrator = own ? (CwCalibrator *)cw_pipeline_calibrator(own) : NULL;
    double correction = own ? cw_pipeline_correction(own) : 1;
    cw_codec_enter(codec, "model");
    if (learner->form == &cw_form_linear)
        carry_linear(codec, schema, (CwLinear **)&model);
    else if (learner->form == &cw_form_ensemble)
        cw_carry_ensemble(codec, schema, (CwEnsemble **)&model);
    else if (learner->form == &cw_form_blend)
        carry_blend(codec, schema, (CwBlend **)&model);
    else if (learner == &cw_learner_naive_bayes)
        carry_naive_bayes(codec, schema, (CwNaiveBayes **)&model);
    else
        carry_knn(codec, schema, (CwKnn **)&model);
    cw_codec_leave(codec);
    carry_calibrator(codec, schema->n_classes, &calibrator);
    cw_codec_number(codec, "correction", &correction, (CwBounds){1e-300, 1e300});
    if (!own)
        *pipeline = cw_pipeline_new(learner, model, calibrator, correction);
}
