/* The scaler's single pass against sorting each column. */
#include "engine/table/scaler.h"
#include "support/support.h"

static int compare_numbers(gconstpointer one, gconstpointer other)
{
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

static void check_column(const CwFrame *frame, const CwScaler *scaler, guint column)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    double sum = 0, squares = 0;
    for (gsize row = 0; row < frame->n_rows; row++) {
        double value = cw_frame_numbers(frame, row)[column];
        if (!isnan(value))
            g_array_append_val(values, value);
        sum += cw_scaler_value(scaler, column, value);
        squares += pow(cw_scaler_value(scaler, column, value), 2);
    }
    g_array_sort(values, compare_numbers);
    const double *sorted = (double *)values->data;
    g_assert_cmpfloat_with_epsilon(
        scaler->fill[column], (sorted[(values->len - 1) / 2] + sorted[values->len / 2]) / 2, 1e-12);
    g_assert_cmpfloat_with_epsilon(sum / frame->n_rows, 0, 1e-9);
    g_assert_cmpfloat_with_epsilon(squares / frame->n_rows, 1, 1e-9);
}

static void test_standard(void)
{
    const gsize sizes[] = {30, 999, 1001, 4000};
    for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(CwFrame) frame = cw_test_blobs(sizes[i], 0, 11, 0, i);
        for (gsize row = 0; row < frame->n_rows; row++) {
            double *cells = cw_frame_numbers(frame, row);
            cells[0] = round(cells[0]);
            cells[1] = cells[2] > 1 ? NAN : cells[1];
            cells[3] = cells[2] > -0.5 ? NAN : cells[3];
            /* In the last frame, the rows that are probed all lie far from the median. */
            cells[9] = row % 4 == 0 ? 1000.0 + row : cells[9];
            cells[8] = row % 7 == 0 ? G_MAXDOUBLE : cells[8];
            cells[10] = 1e6 + row;
        }
        g_autoptr(CwScaler) scaler = cw_scaler_fit(frame, CW_SCALE_STANDARD, NULL, NULL);
        for (guint column = 0; column < scaler->n_columns; column++)
            check_column(frame, scaler, column);
    }
}

static void test_other_scales(void)
{
    /* The first column is 1, 2, 3, 4, 9 once filled; the second is constant, the third empty. */
    const double numbers[] = {1, 7, NAN, 2, 7, NAN, NAN, 7, NAN, 4, 7, NAN, 9, 7, NAN};
    g_autoptr(CwFrame) frame = cw_test_frame(5, 3, numbers, (guint8[5]){1});
    g_autoptr(CwScaler) robust = cw_scaler_fit(frame, CW_SCALE_ROBUST, NULL, NULL);
    g_assert_true(robust->centre[0] == 3 && robust->spread[0] == 2);
    g_autoptr(CwScaler) minmax = cw_scaler_fit(frame, CW_SCALE_MINMAX, NULL, NULL);
    g_assert_true(minmax->centre[0] == 1 && minmax->spread[0] == 8);
    g_autoptr(CwScaler) standard = cw_scaler_fit(frame, CW_SCALE_STANDARD, NULL, NULL);
    g_assert_true(cw_scaler_value(standard, 1, 7) == 0 && cw_scaler_value(standard, 2, NAN) == 0);
}

static void test_units(void)
{
    /* The quartiles are both 0. The mean is 1, the deviation 2 and the range 5. */
    const double pattern[] = {0, 0, 0, 0, 5}, expected[] = {2, 2.5, 1};
    double numbers[5][4];
    for (guint row = 0; row < 5; row++)
        memcpy(numbers[row],
               (double[]){pattern[row], pattern[row] * 1e-200, pattern[row] * 1e200,
                          pattern[row] + 1e14},
               sizeof numbers[row]);
    g_autoptr(CwFrame) frame = cw_test_frame(5, 4, numbers[0], (guint8[5]){1});
    for (CwScale scale = CW_SCALE_STANDARD; scale <= CW_SCALE_MINMAX; scale++) {
        g_autoptr(CwScaler) scaler = cw_scaler_fit(frame, scale, NULL, NULL);
        for (guint column = 0; column < 4; column++)
            g_assert_cmpfloat_with_epsilon(cw_scaler_value(scaler, column, numbers[4][column]),
                                           expected[scale], 1e-12);
    }
}

/* The other values reach 1 from the median, so one beyond 10 is wild and counts as 2. The second
 * row is among the probes of the small frame only. */
static void test_wild_values(void)
{
    for (gsize count = 99; count < 10000; count *= 51) {
        g_autoptr(CwFrame) frame = cw_test_blobs(count, 0, 2, 0, 0);
        for (gsize cell = 0; cell < 2 * count; cell++)
            frame->numbers[cell] = (double)((cell / 2 + 1) % 3) - 1;
        memcpy(cw_frame_numbers(frame, 1), (double[]){3.7e14, 9}, 2 * sizeof(double));
        g_autoptr(CwScaler) scaler = cw_scaler_fit(frame, CW_SCALE_STANDARD, NULL, NULL);
        g_assert_cmpfloat(cw_scaler_tamed(scaler, 0, 3.7e14), ==, 2);
        g_assert_cmpfloat(cw_scaler_tamed(scaler, 1, 9), ==, 9);
        g_assert_cmpfloat_with_epsilon(scaler->mean[0], 1.0 / count, 1e-12);
        check_column(frame, scaler, 0);
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/scaler/standard", test_standard);
    g_test_add_func("/scaler/other-scales", test_other_scales);
    g_test_add_func("/scaler/units", test_units);
    g_test_add_func("/scaler/wild-values", test_wild_values);
    return g_test_run();
}
