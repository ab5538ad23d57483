/* A row's weight follows it through any chain. */
#include "engine/samplers/row-weights.h"
#include "samplers/sampling.h"

/* A weight that is linear in the row's number stays so under copying, removing and blending. */
static void test_weights_follow_their_rows(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(80, 20, 1, 1, 1);
    double given[100];
    for (gsize row = 0; row < frame->n_rows; row++)
        given[row] = 20 + 3 * frame->numbers[row];
    const char *const chains[] = {"none",
                                  "random-over",
                                  "random-under",
                                  "smote+tomek",
                                  "enn+adasyn",
                                  "smote:ratio=0.5+enn+random-over",
                                  "random-over:ratio=0.5+smote"};
    for (guint i = 0; i < G_N_ELEMENTS(chains); i++) {
        g_autoptr(CwSample) sample = cw_test_sample(frame, chains[i], 1);
        g_autoptr(CwFrame) kept = cw_sample_kept(sample, NULL);
        g_autofree double *weights = cw_sample_kept_weights(sample, given, NULL);
        g_assert_true(i == 0 || sample->n_rows > MIN(frame->n_rows, kept->n_rows));
        for (gsize row = 0; row < kept->n_rows; row++)
            g_assert_cmpfloat_with_epsilon(weights[row], 20 + 3 * kept->numbers[row], 1e-5);
    }
}

/* The Tomek link takes the rare row of weight 90, which leaves a mean of (2 + 3 + 7) ÷ 3. */
static void test_rows_without_parents(void)
{
    g_autoptr(CwSample) sample =
        cw_test_line_sample("0 1 2 3 4 5 9 r9.1 r20 r21.5 r23.5", "tomek:remove=both+bayes-net");
    g_autofree double *weights =
        cw_sample_kept_weights(sample, (double[]){1, 1, 1, 1, 1, 1, 50, 90, 2, 3, 7}, NULL);
    const double expected[] = {1, 1, 1, 1, 1, 1, 2, 3, 7, 4, 4, 4};
    g_assert_cmpuint(sample->counts[2][0] + sample->counts[2][1], ==, G_N_ELEMENTS(expected));
    g_assert_cmpmem(weights, sizeof expected, expected, sizeof expected);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/weights/follow-their-rows", test_weights_follow_their_rows);
    g_test_add_func("/weights/rows-without-parents", test_rows_without_parents);
    return g_test_run();
}
