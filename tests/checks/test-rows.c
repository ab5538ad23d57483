/* Copies, overlap and earlier resampling are found, and chance is not taken for them. */
#include "engine/base/warnings.h"
#include "engine/checks/overlap.h"
#include "support/noise.h"
#include "support/support.h"
#include "support/tables.h"

#include <math.h>
#include <string.h>

static void assert_untouched(const char *text)
{
    g_autoptr(CwDataset) dataset = cw_test_dataset(text, NULL);
    g_autofree char *said = cw_warnings_text(dataset->warnings);
    g_assert_cmpstr(said, ==, "");
    g_assert_null(dataset->groups.of_row);
}

static void test_equal_answers_are_no_copies(void)
{
    for (guint n_columns = 2; n_columns <= 12; n_columns++) {
        g_autofree char *survey = cw_noise_survey(3000, n_columns, n_columns);
        assert_untouched(survey);
    }
}

static void test_a_table_exported_twice_is_paired(void)
{
    char *tables[] = {cw_noise_table(1000, 1, NULL, NULL), cw_noise_survey(1000, 4, 2),
                      cw_noise_survey(1000, 7, 3)};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autofree char *once = tables[i], *twice = cw_text_append_rows(once, once, 0, 1000);
        g_autoptr(CwDataset) dataset = cw_test_dataset(twice, NULL);
        cw_assert_warns(dataset->warnings, "duplicates", "1,000 rows");
        g_assert_cmpuint(dataset->warnings->len, ==, 1);
        g_assert_cmpuint(dataset->groups.count, ==, 1000);
        g_assert_cmpmem(dataset->groups.of_row, 4000, dataset->groups.of_row + 1000, 4000);
        g_autoptr(CwDataset) accepted =
            cw_test_dataset(twice, &(CwRoles){.accepted = "duplicates"});
        g_assert_null(accepted->groups.of_row);
    }
}

/* Four columns allow 256 different answers, so most of 1,000 rows have a twin by chance. */
static void test_dropping_copies_keeps_the_class_shares(void)
{
    g_autofree char *once = cw_noise_survey(1000, 4, 2);
    g_autofree char *twice = cw_text_append_rows(once, once, 0, 1000);
    const char *tables[] = {once, twice};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autoptr(CwDataset) dataset =
            cw_test_dataset(tables[i], &(CwRoles){.tidy = CW_TIDY_DUPLICATES});
        g_assert_cmpuint(dataset->class_counts[0], ==, 900);
        g_assert_cmpuint(dataset->class_counts[1], ==, 100);
    }
}

static char *ward(guint row, CwRandom *random)
{
    return g_strdup_printf("w%u", row / 100);
}

/* Row 0, of ward w0, has a copy in w1, so the two wards are one group. */
static void test_copies_join_groups(void)
{
    g_autofree char *text = cw_noise_table(1000, 1, "ward", ward);
    g_autofree char *more = cw_text_append_rows(text, text, 0, 1);
    g_strrstr(more, "w0")[1] = '1';
    g_autoptr(CwDataset) dataset = cw_test_dataset(more, &(CwRoles){.group = "ward"});
    g_assert_cmpuint(dataset->groups.count, ==, 9);
}

static char *with_rare_copies(const char *text, guint count)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GString *longer = g_string_new(text);
    CwRandom random = cw_random_new(count, "copies");
    for (guint i = 0; i < count; i++)
        g_string_append_printf(longer, "%s\n", lines[1 + 10 * cw_random_below(&random, 100) + 3]);
    g_autofree char *appended = g_string_free(longer, FALSE);
    return cw_text_shuffle_rows(appended, count);
}

static void test_copies_of_rare_rows_are_set_aside(void)
{
    g_autofree char *text = cw_noise_table(1000, 1, NULL, NULL);
    for (guint count = 25; count <= 800; count *= 2) {
        g_autofree char *grown = with_rare_copies(text, count);
        g_autoptr(CwDataset) dataset = cw_test_dataset(grown, NULL);
        g_assert_cmpuint(dataset->n_set_aside, ==, count);
        g_assert_cmpuint(dataset->frame->n_rows, ==, 1000);
        g_assert_cmpuint(dataset->warnings->len, ==, 1);
    }
    g_autofree char *few = with_rare_copies(text, 4);
    g_autoptr(CwDataset) dataset = cw_test_dataset(few, NULL);
    g_assert_cmpuint(dataset->n_set_aside, ==, 0);
    cw_assert_warns(dataset->warnings, "duplicates", "4 rows");
}

/* Points on the segments from each rare row to the nearest other, rounded to `decimals`. */
static char *with_synthetic_rows(const char *text, guint each, int decimals)
{
    g_autoptr(CwDataset) dataset = cw_test_dataset(text, NULL);
    GString *longer = g_string_new(text);
    CwRandom random = cw_random_new(each, "gaps");
    for (guint row = 3; row < 1000; row += 10) {
        const double *own = cw_frame_numbers(dataset->frame, row), *nearest = own;
        double least = INFINITY;
        for (guint other = 3; other < 1000; other += 10) {
            const double *far = cw_frame_numbers(dataset->frame, other);
            double distance = hypot(hypot(far[0] - own[0], far[1] - own[1]),
                                    hypot(far[2] - own[2], far[3] - own[3]));
            if (other != row && distance < least) {
                least = distance;
                nearest = far;
            }
        }
        for (guint i = 0; i < each; i++) {
            double gap = cw_random_uniform(&random);
            for (guint column = 0; column < 4; column++)
                g_string_append_printf(longer, "%.*f,", decimals,
                                       own[column] + gap * (nearest[column] - own[column]));
            g_string_append(longer, "fraud\n");
        }
    }
    g_autofree char *appended = g_string_free(longer, FALSE);
    return cw_text_shuffle_rows(appended, each);
}

static void test_rows_on_segments_allow_no_verdict(void)
{
    g_autofree char *text = cw_noise_table(1000, 1, NULL, NULL);
    assert_untouched(text);
    for (guint each = 1; each <= 8; each *= 2) {
        g_autofree char *grown = with_synthetic_rows(text, each, each == 2 ? 4 : 9);
        g_autoptr(CwDataset) dataset = cw_test_dataset(grown, NULL);
        g_autoptr(GError) error = NULL;
        g_assert_false(cw_warnings_allow_verdict(dataset->warnings, &error));
        g_assert_cmpfloat_with_epsilon(cw_error_warning(error)->count / 100.0, each / (each + 1.0),
                                       0.12);
        const CwSuspectSegment *segment = &g_array_index(dataset->segments, CwSuspectSegment, 0);
        double middle = *cw_frame_numbers(dataset->frame, segment->row);
        g_assert_cmpfloat((*cw_frame_numbers(dataset->frame, segment->ends[0]) - middle) *
                              (*cw_frame_numbers(dataset->frame, segment->ends[1]) - middle),
                          <, 0);
        g_autoptr(CwDataset) accepted = cw_test_dataset(grown, &(CwRoles){.accepted = "resampled"});
        g_assert_true(cw_warnings_allow_verdict(accepted->warnings, NULL));
    }
}

/* Every row lies on one of three lines, or in one plane. */
static void test_columns_that_follow_from_each_other_are_honest(void)
{
    for (guint plane = 0; plane < 2; plane++) {
        g_autoptr(GString) text = g_string_new("net,tax,gross,label\n");
        CwRandom random = cw_random_new(plane, "prices");
        for (guint row = 0; row < 3000; row++) {
            double net = exp(6 + cw_random_normal(&random) + 0.5 * (row % 4 == 0));
            double tax = net * (plane ? 0.1 * cw_random_uniform(&random) : 0.05 + 0.07 * (row % 3));
            g_string_append_printf(text, "%.4f,%.4f,%.4f,%s\n", net, tax, net + tax,
                                   row % 4 ? "ok" : "fraud");
        }
        assert_untouched(text->str);
    }
}

/* Whole numbers lie on no segment, but the order and the counts still tell. */
static void test_appended_rows_at_a_round_ratio(void)
{
    g_autofree char *survey = cw_noise_survey(1000, 14, 1), *other = cw_noise_survey(8000, 14, 2);
    g_autoptr(GString) text = g_string_new(survey);
    g_auto(GStrv) lines = g_strsplit(other, "\n", -1);
    for (guint i = 0; i < 800; i++) {
        if (i == 222)
            assert_untouched(text->str);
        g_string_append_printf(text, "%s\n", lines[1 + 10 * i + 3]);
    }
    g_autoptr(CwDataset) dataset = cw_test_dataset(text->str, NULL);
    cw_assert_warns(dataset->warnings, "resampled", "ends in 800 rows of “fraud”");
}

/* The last 1,000 rows are the test, and of them the first `copies` repeat training rows. */
static gsize count_overlap(const char *text, guint copies, gsize *among_copies)
{
    g_autofree char *header = g_strndup(text, strcspn(text, "\n") + 1);
    g_autofree char *training = cw_text_append_rows(header, text, 0, 2000);
    g_autofree char *both = cw_text_append_rows(training, text, 2000 - copies, 1000);
    g_autoptr(CwDataset) dataset = cw_test_dataset(both, NULL);
    CwRows rows = cw_rows_all(dataset->frame);
    g_autofree guint16 *marks = cw_overlap_find(&rows, 2000, NULL, NULL);
    gsize count = 0;
    *among_copies = 0;
    for (guint row = 0; row < 1000; row++) {
        count += marks[row];
        *among_copies += marks[row] && row < copies;
    }
    return count;
}

static void test_overlap(void)
{
    gsize found = 0;
    g_autofree char *noise = cw_noise_table(3000, 1, NULL, NULL);
    g_assert_cmpuint(count_overlap(noise, 3, &found), ==, 3);
    g_assert_cmpuint(found, ==, 3);
    for (guint n_columns = 3; n_columns <= 11; n_columns += 2) {
        g_autofree char *survey = cw_noise_survey(3000, n_columns, n_columns);
        g_assert_cmpuint(count_overlap(survey, 0, &found), ==, 0);
        if (n_columns < 7)
            continue;
        count_overlap(survey, 400, &found);
        g_assert_cmpuint(found, ==, 400);
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/rows/equal-answers", test_equal_answers_are_no_copies);
    g_test_add_func("/rows/exported-twice", test_a_table_exported_twice_is_paired);
    g_test_add_func("/rows/copies-join-groups", test_copies_join_groups);
    g_test_add_func("/rows/oversampled-copies", test_copies_of_rare_rows_are_set_aside);
    g_test_add_func("/rows/segments", test_rows_on_segments_allow_no_verdict);
    g_test_add_func("/rows/dependent-columns", test_columns_that_follow_from_each_other_are_honest);
    g_test_add_func("/rows/appended", test_appended_rows_at_a_round_ratio);
    g_test_add_func("/rows/overlap", test_overlap);
    g_test_add_func("/rows/dropping-copies", test_dropping_copies_keeps_the_class_shares);
    return g_test_run();
}
