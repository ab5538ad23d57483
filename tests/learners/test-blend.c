/* The model `auto`, its parts, and the balanced forest. */
#include "engine/learners/blend/inner-folds.h"
#include "engine/learners/blend/stack.h"
#include "engine/learners/trees/ensemble.h"
#include "engine/learners/trees/risks.h"
#include "engine/samplers/row-weights.h"
#include "engine/validation/pipeline.h"
#include "support/support.h"
#include "support/tables.h"

static CwPipeline *fit(const char *model, const CwFrame *frame)
{
    g_autoptr(CwSource) source = cw_test_source("x,label\n");
    g_autoptr(CwStudy) study = cw_study_new(source);
    g_assert_true(cw_method_parse(&study->scenario.model, cw_learners(), model, NULL));
    return cw_pipeline_fit(study, &study->scenario, frame, NULL, NULL);
}

static double sigmoid(double odds)
{
    return 1 / (1 + exp(-odds));
}

typedef double (*Truth)(const double *numbers);

static double line(const double *x)
{
    return sigmoid(-2.5 + 1.2 * x[0] - x[1]);
}

static double chequers(const double *x)
{
    return x[0] * x[1] > 0.5 ? 0.6 : 0.02;
}

static double noise(const double *x)
{
    return 0.15;
}

static CwFrame *simulate(Truth truth, gsize n_rows, guint64 seed)
{
    CwFrame *frame = cw_test_blobs(n_rows / 2, n_rows / 2, 3, 0, seed);
    CwRandom random = cw_random_new(seed, "labels");
    for (gsize row = 0; row < frame->n_rows; row++) {
        for (guint column = 0; column < 3; column++)
            cw_frame_numbers(frame, row)[column] = cw_random_normal(&random);
        frame->labels[row] = cw_random_uniform(&random) < truth(cw_frame_numbers(frame, row));
    }
    return frame;
}

/* Returns the mean distance of its scores from the true chances. */
static double blend_on(Truth truth, double *shares)
{
    g_autoptr(CwFrame) frame = simulate(truth, 800, 1);
    g_autoptr(CwFrame) fresh = simulate(truth, 400, 2);
    g_autoptr(CwPipeline) pipeline = fit("auto", frame);
    cw_blend_shares(cw_pipeline_model(pipeline, &cw_form_blend), shares);
    g_autofree double *scores = cw_pipeline_score(pipeline, fresh, NULL, NULL);
    double distance = 0;
    for (gsize row = 0; row < fresh->n_rows; row++)
        distance += fabs(scores[row] - truth(cw_frame_numbers(fresh, row))) / (double)fresh->n_rows;
    return distance;
}

/* Always answering the mean chance is about 0.14 away on the line, and 0.19 on the chequers. */
static void test_it_finds_the_true_chances(void)
{
    double shares[CW_N_MEMBERS];
    g_assert_cmpfloat(blend_on(line, shares), <, 0.035);
    g_assert_cmpfloat(shares[CW_MEMBER_LOGISTIC], >, 0.3);
    g_assert_cmpfloat(blend_on(chequers, shares), <, 0.08);
    g_assert_cmpfloat(shares[CW_MEMBER_LOGISTIC], <, 0.25);
    g_assert_cmpfloat(blend_on(noise, shares), <, 0.03);
}

/* The first member tells half the true log-odds, the second nothing, and the third the opposite. */
static void test_weighing(void)
{
    const gsize count = 20000;
    g_autoptr(CwFrame) frame = cw_test_blobs(count / 2, count / 2, 1, 0, 1);
    g_autofree double *held_out = g_new(double, CW_N_MEMBERS *count * 2);
    CwRandom random = cw_random_new(1, "members");
    for (gsize row = 0; row < count; row++) {
        double odds = cw_random_normal(&random);
        frame->labels[row] = cw_random_uniform(&random) < sigmoid(odds);
        const double told[] = {odds / 2, cw_random_normal(&random),
                               -odds - cw_random_normal(&random)};
        for (gsize member = 0; member < CW_N_MEMBERS; member++) {
            double *pair = held_out + 2 * (member * count + row);
            pair[0] = 1 - (pair[1] = sigmoid(told[member]));
        }
    }
    CwBlend blend = {.n_classes = 2};
    g_assert_true(cw_blend_weigh(&blend,
                                 &(CwTraining){.frame = frame, .weights = &(CwWeighting){{1, 1}}},
                                 held_out, NULL, NULL));
    /* The floor of 0.05 flattens the evidence by a factor of 1.1. */
    g_assert_cmpfloat_with_epsilon(blend.weights[0], 2.2, 0.15);
    g_assert_cmpfloat_with_epsilon(blend.weights[1], 0, 0.05);
    g_assert_cmpfloat_with_epsilon(blend.weights[2], 0, 0.05);
    g_assert_cmpfloat(blend.weights[2], >=, 0);
}

/* Ten shops of 40 rows. With `signal`, half the rows of the first five are frauds and none of the
 * others; without, a quarter of each shop's. */
static CwDataset *shops(gboolean signal)
{
    g_autoptr(GString) text = g_string_new("shop,x,label\n");
    for (guint row = 0; row < 400; row++)
        g_string_append_printf(text, "s%u,%u.5,%s\n", row / 40, row * 37 % 401,
                               (signal ? row < 200 && row % 2 : row % 4 == 0) ? "fraud" : "ok");
    return cw_test_dataset(text->str, NULL);
}

static CwEncoder *encoder_with_risks(const CwFrame *frame)
{
    g_autoptr(CwScaler) scaler = cw_scaler_fit(frame, CW_SCALE_STANDARD, NULL, NULL);
    CwEncoder *encoder = cw_encoder_new(frame, scaler, NULL, NULL);
    cw_encoder_add_risks(encoder, frame);
    return encoder;
}

static void test_risks(void)
{
    g_autoptr(CwDataset) even = shops(FALSE);
    g_autoptr(CwEncoder) without = encoder_with_risks(even->frame);
    g_assert_cmpuint(without->categories[0].risk_column, ==, 0);

    g_autoptr(CwDataset) dataset = shops(TRUE);
    CwFrame *frame = dataset->frame;
    g_autoptr(CwEncoder) encoder = encoder_with_risks(frame);
    /* Within: 3/16. Between: (400 ÷ 16 − 9 × 3/16) ÷ (400 − 40). */
    g_assert_cmpfloat_with_epsilon(encoder->categories[0].shrinkage, 0.1875 * 360 / 23.3125, 1e-9);
    guint8 folds[400];
    for (guint row = 0; row < 400; row++)
        folds[row] = row % 5;
    g_auto(CwCells) cells = {0};
    g_assert_true(cw_cells_init(&cells, encoder, frame, NULL, NULL));
    cw_cells_cross_fit_risks(&cells, encoder, frame, folds, 5);
    gsize column = encoder->categories[0].risk_column - 1;
    guint8 risky = cw_cells_row(&cells, 0)[column], safe = cw_cells_row(&cells, 395)[column];
    g_assert_cmpuint(risky, >, safe);

    /* No class in a row's own fold reaches its cell. */
    for (guint row = 0; row < 400; row += 5)
        frame->labels[row] = row >= 200;
    cw_cells_cross_fit_risks(&cells, encoder, frame, folds, 5);
    g_assert_true(cw_cells_row(&cells, 0)[column] == risky &&
                  cw_cells_row(&cells, 395)[column] == safe);
}

static void test_copies_share_an_inner_fold(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(100, 10, 2, 1, 1);
    CwChain chain = {0};
    g_assert_true(cw_chain_parse(&chain, "random-over", NULL));
    g_autoptr(CwSample) sample =
        cw_sample_new(frame, &chain, CW_SCALE_STANDARD, cw_random_new(0, "test"), NULL, NULL);
    g_autoptr(CwFrame) kept = cw_sample_kept(sample, NULL);
    guint32 rows[110];
    for (guint row = 0; row < 110; row++)
        rows[row] = row;
    g_autofree guint32 *units = cw_sample_kept_units(sample, rows, NULL);
    g_auto(CwInnerFolds) inner = {0};
    g_assert_true(cw_inner_folds_init(
        &inner, &(CwTraining){.frame = kept, .weights = &(CwWeighting){{1, 1}}, .units = units},
        NULL));
    guint rare[CW_INNER_FOLDS] = {0};
    for (gsize row = 0; row < kept->n_rows; row++) {
        g_assert_cmpuint(inner.folds[row], ==,
                         inner.folds[row < 110 ? row : sample->fates[row].parent]);
        rare[inner.folds[row]] += row < 110 && kept->labels[row];
    }
    for (guint fold = 0; fold < CW_INNER_FOLDS; fold++)
        g_assert_cmpuint(rare[fold], ==, 2);
}

static void test_a_large_class_is_sampled(void)
{
    const gsize most = CW_MOST_BLENDED_ROWS_OF_A_CLASS;
    g_autoptr(CwFrame) frame = cw_test_blobs(most + most / 2, 50, 1, 1, 1);
    g_auto(CwInnerFolds) inner = {0};
    g_assert_true(cw_inner_folds_init(
        &inner, &(CwTraining){.frame = frame, .weights = &(CwWeighting){{1, 1}}}, NULL));
    gsize counts[CW_MAX_CLASSES];
    cw_frame_count_classes(inner.training.frame, counts);
    g_assert_true(counts[0] == most && counts[1] == 50);
    g_assert_true(inner.training.weights->of_class[0] == 1.5 &&
                  inner.training.weights->of_class[1] == 1);
}

/* Where nothing can be split, a tree's one leaf is the rare class's share of its rows. */
static void test_a_balanced_forest_sees_even_classes(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(190, 10, 1, 0, 1);
    for (gsize row = 0; row < frame->n_rows; row++)
        frame->numbers[row] = 1;
    g_autoptr(CwPipeline) pipeline = fit("balanced-forest", frame);
    const CwEnsemble *model = cw_pipeline_model(pipeline, &cw_form_ensemble);
    for (guint i = 0; i < model->trees->len; i++)
        g_assert_cmpfloat_with_epsilon(g_array_index(model->trees, CwGrownTree, i).nodes->value,
                                       0.5 / 100, 1e-12);
    g_assert_cmpfloat_with_epsilon(cw_score_correct(0.5, cw_pipeline_correction(pipeline)), 0.05,
                                   1e-12);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/blend/true-chances", test_it_finds_the_true_chances);
    g_test_add_func("/blend/weighing", test_weighing);
    g_test_add_func("/blend/risks", test_risks);
    g_test_add_func("/blend/copies", test_copies_share_an_inner_fold);
    g_test_add_func("/blend/large-class", test_a_large_class_is_sampled);
    g_test_add_func("/blend/balanced-forest", test_a_balanced_forest_sees_even_classes);
    return g_test_run();
}
