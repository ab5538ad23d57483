/* The rules that hold for every sampler. */
#include "engine/samplers/distortion.h"
#include "engine/samplers/story.h"
#include "samplers/sampling.h"

#include <gio/gio.h>

/* A short training, since these tests are not about what the GAN learns. */
static const char *quick(const CwMethodInfo *info)
{
    return g_str_equal(info->id, "gan") ? "gan:rounds=100,width=8" : info->id;
}

static void assert_counts(const CwFrame *frame, const char *chain, gsize common, gsize rare)
{
    g_autoptr(CwSample) sample = cw_test_sample(frame, chain, 0);
    g_autoptr(CwFrame) kept = cw_sample_kept(sample, NULL);
    gsize counts[CW_MAX_CLASSES];
    cw_frame_count_classes(kept, counts);
    g_assert_cmpuint(counts[0], ==, common);
    g_assert_cmpuint(counts[1], ==, rare);
    g_assert_cmpmem(counts, 2 * sizeof *counts, sample->counts[sample->chain.n_steps],
                    2 * sizeof *counts);
}

static void test_ratio(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(100, 7, 2, 1, 0);
    assert_counts(frame, "random-over:ratio=0.29", 100, 29);
    assert_counts(frame, "random-over:ratio=0.145", 100, 15);
    assert_counts(frame, "random-under:ratio=0.07", 100, 7);
    assert_counts(frame, "random-under:ratio=100", 1, 7);
    assert_counts(frame, "smote:ratio=0.05", 100, 7);
    assert_counts(frame, "smote:ratio=0.2+random-under:ratio=0.5", 40, 20);
    assert_counts(frame, "nearmiss:ratio=0.25+smote", 28, 28);
    /* The rare class stays the rare one, even once it is the larger. */
    assert_counts(frame, "smote:ratio=2+random-under:ratio=4", 50, 200);
}

static void test_counts(void)
{
    g_autoptr(CwFrame) frame = cw_test_awkward_frame(&(CwTestShape){200, 2, 0, 3}, 0);
    g_autoptr(CwSample) grown = cw_test_sample(frame, "smote:counts=c1:77", 0);
    g_assert_cmpuint(grown->counts[1][1], ==, 77);
    g_assert_cmpuint(grown->counts[1][2], ==, grown->counts[0][0]);
    g_autoptr(CwSample) shrunk = cw_test_sample(frame, "random-under:counts=c0:50/c1:3/c2:4", 0);
    g_assert_cmpmem(shrunk->counts[1], 3 * sizeof(gsize), ((gsize[]){50, 3, 4}), 3 * sizeof(gsize));
    g_assert_cmpuint(shrunk->warnings->len, ==, 0);

    g_autoptr(CwSample) missed = cw_test_sample(frame, "smote:counts=c1:2", 0);
    g_assert_cmpuint(missed->counts[1][1], ==, missed->counts[0][1]);
    g_assert_true(cw_test_warns(missed, "target-missed"));
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_test_try_sample(frame, "smote:counts=c9:50", 0, NULL, &error));
    g_assert_error(error, CW_ERROR, CW_ERROR_INPUT);
}

static void test_limit(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(20, 5, 2, 1, 0);
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_test_try_sample(frame, "smote:counts=c1:10000006", 0, NULL, &error));
    g_assert_error(error, CW_ERROR, CW_ERROR_LIMIT);
    g_assert_nonnull(strstr(error->message, "10,000,000"));
}

static void test_warnings(void)
{
    const char *cases[][3] = {
        {"0 1 2 3 4 r7 r8", "smote", "k-lowered"},
        {"0 1 2 r7", "smote", "fallback"},
        {"0 1 2 3 r70 r71 r72", "adasyn:k=2", "fallback"},
        {"0 1 2 3 r70 r71 r72", "borderline-smote:k=2,m=2", "fallback"},
        {"0 1 2 3 r1.1", "enn:k=1,remove=both", "fallback"},
        {"0 1 2 3 r70 r71 r72", "nearmiss:version=3,k=1,ratio=1", "target-missed"},
        {"0 1 2 3 r7 r7", "smote:k=1,ratio=5", "collapse"},
        {"5 5 5 5 5 5 5 5 5 5 5 0 1 2 r6", "nearmiss:k=1,counts=c0:11", "collapse"},
        {"0 1 2 3 r7", "random-over:ratio=20", NULL},
        {"5 5 5 5 5 5 5 5 5 5 5 5 r6", "random-under:counts=c0:11", NULL},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CwSample) sample = cw_test_line_sample(cases[i][0], cases[i][1]);
        g_assert_cmpuint(sample->warnings->len, ==, cases[i][2] != NULL);
        g_assert_true(!cases[i][2] || cw_test_warns(sample, cases[i][2]));
    }
}

static void check_explicable(const CwSample *sample)
{
    g_autoptr(CwDistortion) distortion = cw_distortion_new(sample, 1, NULL, NULL);
    gsize n_made = 0;
    for (guint label = 0; label < distortion->schema->n_classes; label++)
        n_made += distortion->classes[label].n_made;
    g_assert_cmpuint(n_made, ==, sample->made->n_rows);
    gboolean rare_lack_it = !!isnan(sample->input->numbers[sample->input->n_rows - 1]);
    for (guint32 row = 0; row < sample->n_rows; row++) {
        g_autoptr(CwStory) story = cw_story_new(sample, row, NULL, NULL);
        g_assert_true(story->chapters->len > 0 || !(story->fate.made_at || story->fate.removed_at));
        if (story->fate.origin != CW_ORIGIN_SYNTHETIC)
            continue;
        double made = sample->made->numbers[row - sample->input->n_rows];
        g_assert_true(rare_lack_it ? isnan(made) : isfinite(made));
    }
}

static void test_tiny_classes(void)
{
    const char *lines[] = {
        "0 r1",
        "0 1 2 r1",
        "3 3 3 3 r3 r3",
        "0 1 2 3 4 r90 r91 r92",
        "0 1 2",
        "1 2 3 nan rnan rnan",
        "-1e308 1e308 0 5 6 r1e308 r-1e308 r3",
    };
    for (const CwMethodInfo *const *info = cw_samplers(); *info; info++) {
        for (guint i = 0; i < G_N_ELEMENTS(lines); i++) {
            g_autoptr(CwSample) sample = cw_test_line_sample(lines[i], quick(*info));
            const gsize *before = sample->counts[0], *after = sample->counts[1];
            g_assert_cmpuint(after[0], >, 0);
            g_assert_cmpuint(after[1], ==,
                             before[1] && cw_sampler_grows(*info) ? before[0] : before[1]);
            check_explicable(sample);
        }
    }
}

static void check_made_row(const CwSample *sample, gsize row)
{
    const double *numbers = cw_frame_numbers(sample->made, row);
    if (sample->fates[sample->input->n_rows + row].origin == CW_ORIGIN_COPY)
        return;
    g_assert_true(isnan(numbers[0]) || numbers[0] == round(numbers[0]));
    g_assert_true(numbers[1] == 0.25 || numbers[1] == 7.5);
    g_assert_true(!isinf(numbers[2]));
    g_assert_cmpuint(cw_frame_codes(sample->made, row)[0], !=, sample->made->labels[row]);
}

static void test_plausible_rows(void)
{
    CwTestShape shape = {200, 3, 1, 3, .n_whole = 1, .missing = 0.1};
    g_autoptr(CwFrame) frame = cw_test_awkward_frame(&shape, 0);
    CwNumericFeature *flag = &frame->schema->numeric[1];
    *flag = (CwNumericFeature){flag->name, 1, .two_valued = TRUE, .min = 0.25, .max = 7.5};
    for (gsize row = 0; row < frame->n_rows; row++) {
        cw_frame_numbers(frame, row)[1] = row % 2 ? flag->min : flag->max;
        /* Each class lacks one level. */
        cw_frame_codes(frame, row)[0] = (frame->labels[row] + 1 + row / 2 % 2) % 3;
    }
    for (const CwMethodInfo *const *info = cw_samplers(); *info; info++) {
        g_autoptr(CwSample) sample = cw_test_sample(frame, quick(*info), 0);
        for (gsize row = 0; row < sample->made->n_rows; row++)
            check_made_row(sample, row);
    }
}

/* In the rare class a number is missing in 6 rows of 10, a flag in 3 and a third column in all. */
static void test_made_rows_lack_numbers(void)
{
    const guint tenths[] = {6, 3, 10, 0};
    g_autoptr(CwFrame) frame = cw_test_blobs(900, 200, 4, 0.5, 0);
    CwNumericFeature *flag = &frame->schema->numeric[1];
    *flag = (CwNumericFeature){flag->name, 1, .two_valued = TRUE, .min = 0, .max = 1};
    for (gsize row = 0, n_rare = 0; row < frame->n_rows; n_rare += frame->labels[row++]) {
        double *numbers = cw_frame_numbers(frame, row);
        numbers[1] = numbers[1] > 0;
        for (guint column = 0; frame->labels[row] && column < 4; column++)
            numbers[column] = n_rare % 10 < tenths[column] ? NAN : numbers[column];
    }
    /* Borderline-SMOTE and ADASYN choose their parents, so their rows follow those instead. */
    const char *const chains[] = {"smote", "bayes-net", "gan:rounds=600,width=16"};
    for (guint i = 0; i < G_N_ELEMENTS(chains); i++) {
        g_autoptr(CwSample) sample = cw_test_sample(frame, chains[i], 0);
        for (guint column = 0; column < 4; column++) {
            double missing = 0;
            for (gsize row = 0; row < sample->made->n_rows; row++)
                missing += !!isnan(cw_frame_numbers(sample->made, row)[column]);
            g_assert_cmpfloat_with_epsilon(missing / sample->made->n_rows, tenths[column] / 10.0,
                                           tenths[column] % 10 ? 0.2 : 1e-9);
        }
    }
}

static gboolean are_equal(const CwSample *a, const CwSample *b)
{
    g_autoptr(CwFrame) one = cw_sample_kept(a, NULL);
    g_autoptr(CwFrame) other = cw_sample_kept(b, NULL);
    return one->n_rows == other->n_rows &&
           memcmp(one->numbers, other->numbers,
                  one->n_rows * one->schema->n_numeric * sizeof(double)) == 0;
}

static void test_threads_and_seeds(void)
{
    g_autoptr(CwFrame) frame = cw_test_awkward_frame(&(CwTestShape){3000, 3, 1, 2}, 0);
    g_autoptr(CwPool) pool = cw_pool_new(4);
    for (const CwMethodInfo *const *info = cw_samplers(); *info; info++) {
        g_autofree char *chain = g_strconcat("smote:ratio=0.4+", quick(*info), NULL);
        g_autoptr(CwJob) job = cw_job_new(pool, CW_LANE_SCENARIO, NULL);
        g_autoptr(CwSample) alone = cw_test_sample(frame, chain, 1);
        g_autoptr(CwSample) together = cw_test_try_sample(frame, chain, 1, job, NULL);
        g_autoptr(CwSample) reseeded = cw_test_sample(frame, chain, 2);
        g_assert_true(are_equal(alone, together));
        g_assert_false(are_equal(alone, reseeded));
        g_assert_cmpfloat_with_epsilon(cw_job_progress(job), 1, 1e-9);
    }
}

static gpointer cancel_soon(gpointer cancellable)
{
    g_usleep(20 * G_TIME_SPAN_MILLISECOND);
    g_cancellable_cancel(cancellable);
    return NULL;
}

static void test_cancel(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(200, 50, 3, 1, 0);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(CwJob) job = cw_job_new(NULL, CW_LANE_SCENARIO, cancellable);
    g_autoptr(GError) error = NULL;
    GThread *thread = g_thread_new("cancel", cancel_soon, cancellable);
    g_assert_null(cw_test_try_sample(frame, "gan:rounds=100000", 0, job, &error));
    g_assert_true(cw_error_is_cancel(error));
    g_thread_join(thread);
}

static void test_indicators_stay_one_of_many(void)
{
    enum { ROWS = 90, WIDTH = 4 };
    double numbers[ROWS][WIDTH] = {0};
    guint8 labels[ROWS];
    for (guint row = 0; row < ROWS; row++) {
        numbers[row][0] = row * 7 % 23;
        numbers[row][1 + row % 3] = 1;
        labels[row] = row % 5 == 0;
    }
    g_autoptr(CwFrame) frame = cw_test_frame(ROWS, WIDTH, numbers[0], labels);
    for (guint column = 1; column < WIDTH; column++) {
        CwNumericFeature *feature = &frame->schema->numeric[column];
        *feature = (CwNumericFeature){feature->name, column, TRUE, TRUE, 0, 1};
    }
    g_autoptr(CwSample) sample = cw_test_sample(frame, "gan:rounds=100,width=8", 0);
    g_assert_cmpuint(sample->made->n_rows, ==, 54);
    for (gsize row = 0; row < sample->made->n_rows; row++) {
        const double *made = cw_frame_numbers(sample->made, row);
        g_assert_cmpfloat(made[1] + made[2] + made[3], ==, 1);
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/rules/ratio", test_ratio);
    g_test_add_func("/rules/counts", test_counts);
    g_test_add_func("/rules/limit", test_limit);
    g_test_add_func("/rules/warnings", test_warnings);
    g_test_add_func("/rules/tiny-classes", test_tiny_classes);
    g_test_add_func("/rules/plausible-rows", test_plausible_rows);
    g_test_add_func("/rules/made-rows-lack-numbers", test_made_rows_lack_numbers);
    g_test_add_func("/rules/threads-and-seeds", test_threads_and_seeds);
    g_test_add_func("/rules/indicators", test_indicators_stay_one_of_many);
    g_test_add_func("/rules/cancel", test_cancel);
    return g_test_run();
}
