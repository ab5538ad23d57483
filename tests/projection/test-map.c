/* The neighbour map, and the names of its areas. */
#include "engine/projection/placing.h"
#include "engine/projection/scatter.h"
#include "support/support.h"

#define ISLANDS 4

/* Row r is on the island r % ISLANDS, which lies 12 deviations out along that column. */
static CwFrame *islands(gsize common, gsize rare, guint64 seed)
{
    CwFrame *frame = cw_test_blobs(common, rare, 6, 0, seed);
    for (gsize row = 0; row < frame->n_rows; row++)
        cw_frame_numbers(frame, row)[row % ISLANDS] += 12;
    return frame;
}

static CwProjection *map_of(const CwFrame *frame, guint threads)
{
    g_autoptr(CwPool) pool = cw_pool_new(threads);
    g_autoptr(CwJob) job = cw_job_new(pool, CW_LANE_SCENARIO, NULL);
    return cw_projection_new(frame, &(CwProjectionRequest){{CW_AXES_MAP}, CW_SCALE_NONE}, job,
                             NULL);
}

static gsize nearest_on(const CwProjection *map, const double *point, gsize self)
{
    gsize nearest = 0;
    double least = INFINITY;
    for (gsize row = 0; row < map->input->n_rows; row++) {
        double distance = hypot(map->places[row][0] - point[0], map->places[row][1] - point[1]);
        if (row != self && distance < least) {
            least = distance;
            nearest = row;
        }
    }
    return nearest;
}

static void test_islands_stay_apart_and_classes_do_not(void)
{
    for (guint64 seed = 0; seed < 3; seed++) {
        g_autoptr(CwFrame) frame = islands(640, 160, seed);
        g_autoptr(CwProjection) map = map_of(frame, 2);
        guint rare_by_rare = 0;
        for (gsize row = 0; row < frame->n_rows; row++) {
            gsize nearest = nearest_on(map, map->places[row], row);
            g_assert_cmpuint(nearest % ISLANDS, ==, row % ISLANDS);
            rare_by_rare += frame->labels[row] && frame->labels[nearest];
        }
        /* By chance, a fifth of 160: 32, give or take 7. */
        g_assert_cmpuint(rare_by_rare, <, 56);
    }
}

static void test_neither_threads_nor_classes_move_a_row(void)
{
    g_autoptr(CwFrame) frame = islands(1100, 100, 1);
    g_autoptr(CwProjection) alone = map_of(frame, 1);
    for (gsize row = 0; row < frame->n_rows; row++)
        frame->labels[row] = row % 7 == 0;
    g_autoptr(CwProjection) shared = map_of(frame, 3);
    g_assert_cmpmem(alone->places, 1200 * sizeof *alone->places, shared->places,
                    1200 * sizeof *shared->places);
}

static void test_new_rows_stay_on_their_island(void)
{
    const char *const samplers[] = {"smote", "random-over", "bayes-net"};
    g_autoptr(CwFrame) frame = islands(300, 100, 2);
    g_autoptr(CwProjection) map = map_of(frame, 1);
    for (gsize i = 0; i < G_N_ELEMENTS(samplers); i++) {
        CwChain chain = {0};
        g_assert_true(cw_chain_parse(&chain, samplers[i], NULL));
        g_autoptr(CwSample) sample =
            cw_sample_new(frame, &chain, CW_SCALE_NONE, (CwRandom){0}, NULL, NULL);
        g_autofree double(*points)[2] = g_malloc0_n(sample->n_rows, sizeof *points);
        g_assert_true(cw_place_sample(map, sample, points, NULL, NULL));
        for (gsize row = 400; row < sample->n_rows; row++) {
            const double *numbers = cw_frame_numbers(sample->made, row - 400);
            guint own = 0, n_out = 0;
            for (guint column = 0; column < ISLANDS; column++) {
                own = numbers[column] > numbers[own] ? column : own;
                n_out += numbers[column] > 6;
            }
            if (n_out == 1)
                g_assert_cmpuint(nearest_on(map, points[row], row) % ISLANDS, ==, own);
        }
    }
}

/* Few distinct rows keep it quick: 70,000 rows over 600 points, so most are placed by a twin. */
static void test_a_large_table_comes_in_two_parts(void)
{
    g_autoptr(CwFrame) few = islands(500, 100, 3);
    g_autofree guint32 *rows = g_new0(guint32, 70000);
    for (guint32 row = 0; row < 70000; row++)
        rows[row] = row % 600;
    g_autoptr(CwFrame) frame = cw_frame_select(few, rows, 70000, NULL);
    for (gsize row = 0; row < 70000; row++)
        frame->labels[row] = row % 23 == 0;
    g_autoptr(CwProjection) first = map_of(frame, 2);
    g_autoptr(CwProjection) whole = cw_projection_complete(first, NULL, NULL);
    g_assert_true(first->partial && !whole->partial);
    for (gsize row = 0; row < 70000; row++) {
        g_assert_true(whole->places[row][0] == whole->places[row % 600][0]);
        g_assert_true(first->places[row][0] == whole->places[row][0] ||
                      (isnan(first->places[row][0]) && !frame->labels[row]));
    }
}

static void test_each_island_is_named_by_its_column(void)
{
    g_autoptr(CwFrame) frame = islands(600, 200, 4);
    double points[800][2];
    gsize rare[ISLANDS] = {0};
    for (gsize row = 0; row < 800; row++) {
        points[row][0] = 100 * (double)(row % 2) + cw_frame_numbers(frame, row)[4];
        points[row][1] = 100 * (double)(row % ISLANDS > 1) + cw_frame_numbers(frame, row)[5];
        rare[row % ISLANDS] += frame->labels[row];
    }
    CwAreas areas;
    cw_areas_find(&areas, frame, (const double(*)[2])points, &(CwExtent){{-20, -20}, {120, 120}});
    g_assert_cmpuint(areas.count, ==, ISLANDS);
    for (const CwArea *area = areas.each; area < areas.each + areas.count; area++) {
        guint island = (area->at[0] > 50) + 2 * (area->at[1] > 50);
        g_assert_cmpuint(area->traits.count, ==, 1);
        g_assert_cmpuint(area->traits.each[0].feature, ==, island);
        g_assert_cmpint(area->traits.each[0].kind, ==, CW_TRAIT_AT_LEAST);
        g_assert_cmpuint(area->n_rows, ==, 200);
        g_assert_cmpfloat(area->share, ==, (double)rare[island] / 200);
    }
}

static void test_chosen_rows_get_a_range_or_no_name(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(1800, 200, 3, 0, 5);
    g_autoptr(GArray) band = g_array_new(FALSE, FALSE, sizeof(guint32)), any = g_array_copy(band);
    for (guint32 row = 0; row < 2000; row++) {
        if (fabs(cw_frame_numbers(frame, row)[1]) < 0.5)
            g_array_append_val(band, row);
        if (row % 5 == 0)
            g_array_append_val(any, row);
    }
    CwTraits traits = cw_area_of_rows(frame, band).traits;
    g_assert_cmpuint(traits.count, ==, 1);
    g_assert_cmpint(traits.each[0].kind, ==, CW_TRAIT_BETWEEN);
    g_assert_cmpfloat_with_epsilon(traits.each[0].value, -0.5, 0.06);
    g_assert_cmpfloat_with_epsilon(traits.each[0].limit, 0.5, 0.06);
    g_assert_cmpuint(cw_area_of_rows(frame, any).traits.count, ==, 0);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/map/islands", test_islands_stay_apart_and_classes_do_not);
    g_test_add_func("/map/still", test_neither_threads_nor_classes_move_a_row);
    g_test_add_func("/map/new-rows", test_new_rows_stay_on_their_island);
    g_test_add_func("/map/large", test_a_large_table_comes_in_two_parts);
    g_test_add_func("/map/areas", test_each_island_is_named_by_its_column);
    g_test_add_func("/map/lasso", test_chosen_rows_get_a_range_or_no_name);
    return g_test_run();
}
