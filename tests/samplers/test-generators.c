#include "engine/samplers/distortion.h"
#include "samplers/sampling.h"

enum { MODES, FOLLOWER, AMOUNT, KIND };

/* Two modes, a number and a category that follow them, and an amount that is often 0. */
static CwFrame *make_frame(void)
{
    CwFrame *frame = cw_test_awkward_frame(&(CwTestShape){2400, 3, 1, 2}, 0);
    CwRandom random = cw_random_new(0, "modes");
    for (gsize row = 0; row < frame->n_rows; row++) {
        double *numbers = cw_frame_numbers(frame, row);
        gboolean high = cw_random_uniform(&random) < 0.35;
        numbers[MODES] = (high ? 3 : -3) + 0.7 * cw_random_normal(&random);
        numbers[FOLLOWER] = 0.8 * numbers[MODES] + cw_random_normal(&random);
        numbers[AMOUNT] = cw_random_uniform(&random) < 0.4 ? 0 : exp(cw_random_normal(&random));
        cw_frame_codes(frame, row)[0] = high ^ (cw_random_uniform(&random) < 0.05);
    }
    return frame;
}

static void check_made_rows(const CwSample *sample)
{
    const CwFrame *made = sample->made;
    double between = 0, high = 0, agreeing = 0, zeros = 0;
    for (gsize row = 0; row < made->n_rows; row++) {
        const double *numbers = cw_frame_numbers(made, row);
        between += fabs(numbers[MODES]) < 1;
        high += numbers[MODES] > 0;
        agreeing += (numbers[MODES] > 0) == (int)cw_frame_codes(made, row)[0];
        zeros += numbers[AMOUNT] == 0;
        g_assert_cmpfloat(numbers[AMOUNT], >=, 0);
    }
    g_assert_cmpfloat(between / made->n_rows, <, 0.02);
    g_assert_cmpfloat_with_epsilon(high / made->n_rows, 0.35, 0.07);
    g_assert_cmpfloat_with_epsilon(zeros / made->n_rows, 0.4, 0.07);
    g_assert_cmpfloat(agreeing / made->n_rows, >, 0.88);

    g_autoptr(CwDistortion) distortion = cw_distortion_new(sample, 1, NULL, NULL);
    const CwFidelity *rare = &distortion->classes[1];
    g_assert_cmpfloat(rare->worst_error, <, 0.15);
    g_assert_cmpfloat(rare->copied_share, ==, 0);
    g_assert_cmpfloat(rare->made_to_real, >, 0.7 * rare->real_to_real);
}

static gboolean joins(const GArray *edges, guint a, guint b)
{
    for (guint i = 0; i < edges->len; i++) {
        const CwEdge *edge = &g_array_index(edges, CwEdge, i);
        if ((edge->from == a && edge->to == b) || (edge->from == b && edge->to == a))
            return TRUE;
    }
    return FALSE;
}

static void test_bayes_net(void)
{
    g_autoptr(CwFrame) frame = make_frame();
    g_autoptr(CwSample) sample = cw_test_sample(frame, "bayes-net", 0);
    check_made_rows(sample);
    const GArray *edges = g_array_index(sample->lessons, CwLearnt, 0).edges;
    g_assert_true(joins(edges, MODES, FOLLOWER) && joins(edges, MODES, KIND));
    for (guint other = MODES; other <= KIND; other++)
        g_assert_false(joins(edges, AMOUNT, other));
}

/* In a Markov chain, only neighbours depend on each other directly. */
static void test_structure(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(2000, 1000, 6, 0, 0);
    for (gsize row = 0; row < frame->n_rows; row++) {
        double *numbers = cw_frame_numbers(frame, row);
        for (guint column = 1; column < 6; column++)
            numbers[column] = 0.8 * numbers[column - 1] + 0.6 * numbers[column];
    }
    g_autoptr(CwSample) sample = cw_test_sample(frame, "bayes-net:parents=1", 0);
    const GArray *edges = g_array_index(sample->lessons, CwLearnt, 0).edges;
    g_assert_cmpuint(edges->len, ==, 5);
    for (guint i = 0; i < 5; i++) {
        g_assert_true(joins(edges, i, i + 1));
        g_assert_cmpfloat_with_epsilon(g_array_index(edges, CwEdge, i).strength, 0.8, 0.04);
    }
}

/* An arch has no correlation, yet the one column decides the other. */
static void test_arch(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(1000, 300, 2, 0, 0);
    for (double *cells = frame->numbers; cells < frame->numbers + 2 * frame->n_rows; cells += 2)
        cells[1] = -cells[0] * cells[0] + 0.1 * cells[1];
    g_autoptr(CwSample) sample = cw_test_sample(frame, "bayes-net", 0);
    gsize on_arch = 0;
    for (gsize row = 0; row < sample->made->n_rows; row++) {
        const double *cells = cw_frame_numbers(sample->made, row);
        on_arch += fabs(cells[1] + cells[0] * cells[0]) < 0.5;
    }
    /* Of independent columns, about a third would be. */
    g_assert_cmpuint(on_arch, >, 2 * sample->made->n_rows / 3);
}

static void test_gan(void)
{
    g_autoptr(CwFrame) frame = make_frame();
    g_autoptr(CwSample) sample = cw_test_sample(frame, "gan:rounds=1500,width=24", 0);
    check_made_rows(sample);
    /* The discriminator first gains the upper hand, and ends up near ln 2, which is guessing. */
    const GArray *losses = g_array_index(sample->lessons, CwLearnt, 0).losses;
    const CwLoss *last = &g_array_index(losses, CwLoss, losses->len - 1);
    g_assert_cmpfloat(g_array_index(losses, CwLoss, 3).discriminator, <,
                      last->discriminator - 0.02);
    g_assert_cmpfloat_with_epsilon(last->discriminator, G_LN2, 0.05);
    g_assert_cmpuint(last->round, ==, 1500);
}

static void test_many_levels(void)
{
    g_autoptr(CwFrame) frame = cw_test_awkward_frame(&(CwTestShape){3000, 1, 1, 2}, 0);
    for (gsize row = 0; row < frame->n_rows; row++)
        frame->codes[row] = row;
    const char *chains[] = {"bayes-net", "gan:rounds=100,width=8", "smote"};
    for (guint i = 0; i < G_N_ELEMENTS(chains); i++) {
        g_autoptr(CwSample) sample = cw_test_sample(frame, chains[i], 0);
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        for (gsize row = 0; row < sample->made->n_rows; row++) {
            g_assert_cmpuint(frame->labels[sample->made->codes[row]], ==, 1);
            g_hash_table_add(seen, GUINT_TO_POINTER(sample->made->codes[row]));
        }
        g_assert_cmpuint(g_hash_table_size(seen), >, 300);
    }
}

static void test_too_wide(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(6, 3, 501, 0, 0);
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_test_try_sample(frame, "gan", 0, NULL, &error));
    g_assert_error(error, CW_ERROR, CW_ERROR_LIMIT);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/generators/bayes-net", test_bayes_net);
    g_test_add_func("/generators/structure", test_structure);
    g_test_add_func("/generators/arch", test_arch);
    g_test_add_func("/generators/gan", test_gan);
    g_test_add_func("/generators/many-levels", test_many_levels);
    g_test_add_func("/generators/too-wide", test_too_wide);
    return g_test_run();
}
