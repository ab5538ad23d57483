#include "support/awkward.h"
#include "support/support.h"

static double distance_of(const CwFrame *frame, CwScale scale, gsize a, gsize b)
{
    g_autoptr(CwScaler) scaler = cw_scaler_fit(frame, scale, NULL, NULL);
    g_autoptr(CwDistance) distance = cw_distance_new(frame, scaler);
    CwRows rows = cw_rows_all(frame);
    return cw_distance_between(distance, cw_rows_at(&rows, a), cw_rows_at(&rows, b));
}

static void test_scaled(void)
{
    /* The deviations are 1 and 100. */
    g_autoptr(CwFrame) frame =
        cw_test_frame(4, 2, (double[]){0, 0, 2, 200, 0, 200, 2, 0}, (guint8[]){0, 0, 0, 1});
    g_assert_cmpfloat_with_epsilon(distance_of(frame, CW_SCALE_STANDARD, 0, 1), 8, 1e-12);
    g_assert_cmpfloat(distance_of(frame, CW_SCALE_NONE, 0, 1), ==, 40004);
}

static void test_missing(void)
{
    /* The medians are 3, 10 and 5. */
    const double numbers[] = {NAN, 10, NAN, 1, NAN, 4, 3, 0, 5, 9, 30, 8};
    g_autoptr(CwFrame) frame = cw_test_frame(4, 3, numbers, (guint8[]){0, 0, 0, 1});
    g_assert_cmpfloat(distance_of(frame, CW_SCALE_NONE, 0, 1), ==, 4 + 0 + 1);
    g_assert_cmpfloat(distance_of(frame, CW_SCALE_NONE, 3, 0), ==, 36 + 400 + 9);
}

static void test_mismatch(void)
{
    g_autoptr(CwFrame) frame = cw_test_awkward_frame(&(CwTestShape){5, 3, 2, 2}, 0);
    /* Within the rare class, rows 3 and 4, the deviations are 1, 3 and 50. */
    const double numbers[] = {0, 0, 0, 0, 0, 0, 7, 7, 7, 0, 0, 0, 2, 6, 100};
    const guint32 codes[] = {0, 0, 1, 2, 0, 0, 0, 1, 0, 1};
    memcpy(frame->numbers, numbers, sizeof numbers);
    memcpy(frame->codes, codes, sizeof codes);
    memcpy(frame->labels, (guint8[]){0, 0, 0, 1, 1}, 5);
    g_assert_cmpfloat(distance_of(frame, CW_SCALE_NONE, 0, 1), ==, 2 * 9);
    g_assert_cmpfloat(distance_of(frame, CW_SCALE_NONE, 2, 3), ==, 3 * 49 + 9);

    /* A class of one has no deviation. */
    frame->labels[3] = 0;
    g_assert_cmpfloat(distance_of(frame, CW_SCALE_NONE, 0, 1), ==, 2);
}

static void test_twins(void)
{
    g_autoptr(CwFrame) frame =
        cw_test_frame(6, 1, (double[]){4, 7, 4, NAN, 4, NAN}, (guint8[]){0, 0, 1, 0, 0, 0});
    CwRows rows = cw_rows_all(frame);
    g_auto(CwTwins) twins = {0};
    g_assert_true(cw_twins_find(&twins, &rows, NULL, NULL));
    const guint32 first[] = {0, 1, 3}, next[] = {2, CW_NO_ROW, 4, 5, CW_NO_ROW, CW_NO_ROW};
    g_assert_cmpmem(twins.first, twins.n_distinct * sizeof *first, first, sizeof first);
    g_assert_cmpmem(twins.next, sizeof next, next, sizeof next);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/distance/scaled", test_scaled);
    g_test_add_func("/distance/missing", test_missing);
    g_test_add_func("/distance/mismatch", test_mismatch);
    g_test_add_func("/distance/twins", test_twins);
    return g_test_run();
}
