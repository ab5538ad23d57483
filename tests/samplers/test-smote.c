#include "samplers/sampling.h"

static guint count_children(const CwSample *sample, guint32 parent)
{
    guint count = 0;
    for (gsize row = 0; row < sample->n_rows; row++)
        count += sample->fates[row].parent == parent;
    return count;
}

static void check_on_segment(const CwSample *sample, gsize row)
{
    const CwFate *fate = &sample->fates[row];
    g_autoptr(GArray) ranked = cw_test_ranked_after(sample, 0, 1, fate->parent, FALSE);
    guint rank = 0;
    while (g_array_index(ranked, CwNeighbor, rank).row != fate->partner)
        rank++;
    g_assert_cmpuint(rank, <, 5);
    CwRows rows = cw_sample_rows(sample);
    for (guint column = 0; column < 4; column++) {
        double from = cw_rows_point(&rows, fate->parent).numbers[column];
        double to = cw_rows_point(&rows, fate->partner).numbers[column];
        g_assert_cmpfloat_with_epsilon(cw_rows_point(&rows, row).numbers[column],
                                       from + fate->gap * (to - from), 1e-12);
    }
}

static void test_segments(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(1000, 30, 4, 1, 0);
    g_autoptr(CwSample) sample = cw_test_sample(frame, "smote", 0);
    double mean_gap = 0;
    for (gsize row = frame->n_rows; row < sample->n_rows; row++) {
        check_on_segment(sample, row);
        mean_gap += sample->fates[row].gap / 970;
    }
    g_assert_cmpfloat_with_epsilon(mean_gap, 0.5, 0.03);
    /* 970 rows from 30 parents. */
    for (guint32 row = 0; row < frame->n_rows; row++)
        g_assert_true(!frame->labels[row] || count_children(sample, row) / 2 == 16);
}

static void test_missing_at_the_nearer_end(void)
{
    g_autoptr(CwFrame) frame =
        cw_test_awkward_frame(&(CwTestShape){300, 3, 0, 2, .n_whole = 1, .missing = 0.3}, 0);
    const char *const chains[] = {"smote", "borderline-smote", "adasyn"};
    for (guint i = 0; i < G_N_ELEMENTS(chains); i++) {
        g_autoptr(CwSample) sample = cw_test_sample(frame, chains[i], 0);
        g_assert_cmpuint(sample->made->n_rows, >, 100);
        for (gsize cell = 0; cell < 3 * sample->made->n_rows; cell++) {
            const CwFate *fate = &sample->fates[frame->n_rows + cell / 3];
            double from = cw_frame_numbers(frame, fate->parent)[cell % 3];
            double to = cw_frame_numbers(frame, fate->partner)[cell % 3];
            double nearer = fate->gap < 0.5 ? from : to, made = sample->made->numbers[cell];
            g_assert_true(!isnan(made) == !isnan(nearer));
            if (!isnan(made) && isnan(from + to))
                g_assert_cmpfloat(made, ==, nearer);
        }
    }
}

static void test_vote(void)
{
    g_autoptr(CwFrame) frame = cw_test_awkward_frame(&(CwTestShape){12, 0, 1, 2}, 0);
    memcpy(frame->labels, (guint8[12]){1, 1, 1, 1}, 12);
    memcpy(frame->codes, (guint32[12]){0, 2, 1, 1}, 12 * sizeof(guint32));
    g_autoptr(CwSample) sample = cw_test_sample(frame, "smote:k=3", 0);
    /* Rows 0 and 1 are outvoted; rows 2 and 3 see a tie, which their nearest, each other, wins. */
    g_assert_cmpuint(sample->made->n_rows, ==, 4);
    for (gsize row = 0; row < 4; row++)
        g_assert_cmpuint(sample->made->codes[row], ==, 1);
}

/* Of their two neighbours, the rare rows have 2, 1, 1, 0, 0 and 0 common ones. */
#define BORDER "r0 r10 r11 r50 r51 r52 -1 1 12 -20 -21 -22 -23 -24 -25 -26"

static void test_borderline(void)
{
    g_autoptr(CwSample) sample = cw_test_line_sample(BORDER, "borderline-smote:k=2,m=2");
    const guint expected[] = {0, 2, 2, 0, 0, 0};
    for (guint32 row = 0; row < G_N_ELEMENTS(expected); row++)
        g_assert_cmpuint(count_children(sample, row), ==, expected[row]);
}

static void test_adasyn(void)
{
    /* Ten rows by the weights 2, 1 and 1 are 5, 2½ and 2½; the earlier half wins. */
    g_autoptr(CwSample) sample = cw_test_line_sample(BORDER, "adasyn:k=2,counts=c1:16");
    const guint expected[] = {5, 3, 2, 0, 0, 0};
    for (guint32 row = 0; row < G_N_ELEMENTS(expected); row++)
        g_assert_cmpuint(count_children(sample, row), ==, expected[row]);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/smote/segments", test_segments);
    g_test_add_func("/smote/missing", test_missing_at_the_nearer_end);
    g_test_add_func("/smote/vote", test_vote);
    g_test_add_func("/smote/borderline", test_borderline);
    g_test_add_func("/smote/adasyn", test_adasyn);
    return g_test_run();
}
