#include "engine/base/quantile.h"
#include "engine/base/random.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void test_quantiles_equal_a_sort(void)
{
    CwRandom random = cw_random_new(3, "quantile");
    for (gsize count = 2; count < 200; count++) {
        g_autofree double *values = g_new(double, count);
        for (gsize i = 0; i < count; i++)
            values[i] = (double)cw_random_below(&random, count % 2 ? 5 : 1000);
        double share = cw_random_uniform(&random), found = cw_quantile(values, count, share);
        qsort(values, count, sizeof *values, by_value);
        double position = share * (count - 1);
        gsize rank = (gsize)position;
        g_assert_cmpfloat_with_epsilon(
            found, values[rank] + (position - rank) * (values[rank + 1] - values[rank]), 1e-9);
    }
}

/* The first outputs of the authors' reference code for the seed 1234567. */
static void test_the_generator_is_splitmix64(void)
{
    CwRandom random = {1234567};
    g_assert_cmpuint(cw_random_bits(&random), ==, 6457827717110365317U);
    g_assert_cmpuint(cw_random_bits(&random), ==, 3203168211198807973U);
}

static void test_branches_are_independent_normals(void)
{
    const int count = 20000;
    CwRandom parent = cw_random_new(0, "branches");
    double sum = 0, squares = 0, lagged = 0, previous = 0;
    for (int item = 0; item < count; item++) {
        CwRandom branch = cw_random_branch(&parent, item);
        double value = cw_random_normal(&branch);
        sum += value;
        squares += value * value;
        lagged += value * previous;
        previous = value;
    }
    /* Four standard errors. */
    g_assert_cmpfloat_with_epsilon(sum / count, 0, 4 / sqrt(count));
    g_assert_cmpfloat_with_epsilon(squares / count, 1, 4 * sqrt(2.0 / count));
    g_assert_cmpfloat_with_epsilon(lagged / count, 0, 4 / sqrt(count));
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/statistics/quantile", test_quantiles_equal_a_sort);
    g_test_add_func("/statistics/splitmix", test_the_generator_is_splitmix64);
    g_test_add_func("/statistics/branches", test_branches_are_independent_normals);
    return g_test_run();
}
