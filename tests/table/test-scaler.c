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

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/scaler/standard", test_standard);
    g_test_add_func("/scaler/other-scales", test_other_scales);
    return g_test_run();
}
