#include "engine/samplers/effects/effects.h"
#include "samplers/sampling.h"

static void test_profiles(void)
{
    g_autoptr(CwSample) sample = cw_test_line_sample("0 2 4 10 nan r11 r13", "tomek");
    g_autoptr(CwDistortion) distortion = cw_distortion_new(sample, 1, NULL, NULL);
    const CwChange *common = &distortion->features[0].classes[0];
    g_assert_cmpuint(common->before.n_rows, ==, 4);
    g_assert_cmpfloat_with_epsilon(common->before.mean, 4, 1e-12);
    g_assert_cmpfloat_with_epsilon(common->before.variance, 14, 1e-12);
    g_assert_cmpfloat_with_epsilon(common->after.mean, 2, 1e-12);
    g_assert_cmpfloat_with_epsilon(common->after.variance, 8.0 / 3, 1e-12);
    g_assert_cmpfloat(common->before.shares[0], ==, 0.25);
    g_assert_cmpfloat_with_epsilon(common->shift, 0.25, 1e-12);
    g_assert_cmpfloat(distortion->features[0].classes[1].shift, ==, 0);
    g_assert_true(isnan(distortion->classes[1].made_to_real));

    g_autoptr(CwDistortion) untouched = cw_distortion_new(sample, 0, NULL, NULL);
    g_assert_cmpfloat(untouched->features[0].classes[0].shift, ==, 0);
}

static void test_copies(void)
{
    g_autoptr(CwSample) sample = cw_test_line_sample("0 1 2 3 4 5 r5 r7 r10", "random-over");
    g_autoptr(CwDistortion) distortion = cw_distortion_new(sample, 1, NULL, NULL);
    const CwFidelity *rare = &distortion->classes[1];
    g_assert_true(rare->n_made == 3 && rare->n_checked == 3 && rare->n_strays == 0);
    g_assert_true(rare->copied_share == 1 && rare->made_to_real == 0 && rare->real_to_real == 2);
}

static gboolean is_stray(const CwSample *sample, guint32 row)
{
    g_autoptr(GArray) ranked = cw_test_ranked_after(sample, 0, -1, row, FALSE);
    const CwNeighbor *nearest = (CwNeighbor *)ranked->data;
    for (guint i = 0; i < ranked->len && nearest[i].distance == nearest->distance; i++)
        if (cw_sample_label(sample, nearest[i].row) == cw_sample_label(sample, row))
            return FALSE;
    return TRUE;
}

static void test_strays(void)
{
    const char *chains[] = {"smote:k=2,ratio=3", "bayes-net:ratio=0.5+smote-tomek"};
    gsize total = 0;
    for (guint64 seed = 0; seed < 18; seed++) {
        CwTestShape shape = cw_test_awkward_shape(seed, 150);
        g_autoptr(CwFrame) frame = cw_test_awkward_frame(&shape, seed);
        g_autoptr(CwSample) sample = cw_test_sample(frame, chains[seed % 2], seed);
        g_autoptr(CwDistortion) distortion =
            cw_distortion_new(sample, sample->chain.n_steps, NULL, NULL);
        gsize n_strays = 0;
        for (guint32 row = frame->n_rows; row < sample->n_rows; row++) {
            gboolean stray = !sample->fates[row].removed_at && is_stray(sample, row);
            g_assert_cmpint(distortion->strays[row], ==, stray);
            n_strays += stray;
        }
        g_assert_cmpuint(distortion->n_strays, ==, n_strays);
        total += n_strays;
    }
    g_assert_cmpuint(total, >, 0);
}

static void test_dependencies(void)
{
    g_autoptr(CwFrame) frame = cw_test_awkward_frame(&(CwTestShape){5000, 3, 3, 2}, 0);
    for (gsize row = 0; row < frame->n_rows; row++) {
        double *numbers = cw_frame_numbers(frame, row);
        guint32 *codes = cw_frame_codes(frame, row);
        numbers[1] = -2 * numbers[0];
        numbers[2] = codes[0] == 1;
        codes[1] = (codes[0] + 1) % 3;
    }
    g_autoptr(CwSample) sample = cw_test_sample(frame, "random-over", 0);
    g_autoptr(CwDistortion) distortion = cw_distortion_new(sample, 1, NULL, NULL);
    const CwFidelity *rare = &distortion->classes[1];
    guint8 own_bins[] = {0, 1, 2};
    const CwBinning binnings[] = {[3] = {own_bins}, {own_bins}, {own_bins}};
    CwRows rows = cw_rows_all(frame);
    g_autofree double *matrix = cw_dependency_matrix(sample->distance, &rows, binnings, NULL, NULL);
    const double(*real)[6] = (const double(*)[6])matrix;
    g_assert_cmpfloat_with_epsilon(real[0][1], -1, 1e-9);
    g_assert_cmpfloat_with_epsilon(real[2][3], 1, 1e-9);
    g_assert_cmpfloat_with_epsilon(real[4][3], 1, 1e-9);
    g_assert_true(fabs(real[0][2]) < 0.1 && real[0][5] < 0.1 && real[3][5] < 0.1);
    g_assert_cmpfloat(rare->dependency_error, <, 0.05);
    g_assert_cmpfloat(rare->worst_error, >=, rare->dependency_error);

    const CwFeatureChange *category = &distortion->features[3];
    g_assert_true(category->categorical && category->n_bins == 3);
    g_assert_cmpfloat_with_epsilon(category->classes[1].after.shares[2], 1.0 / 3, 0.05);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/distortion/profiles", test_profiles);
    g_test_add_func("/distortion/copies", test_copies);
    g_test_add_func("/distortion/strays", test_strays);
    g_test_add_func("/distortion/dependencies", test_dependencies);
    return g_test_run();
}
