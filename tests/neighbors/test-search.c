/* Holds the tree and both kernels equal to sorting every row by its distance. */
#include "support/awkward.h"
#include "support/support.h"

#include <gio/gio.h>

#define N_QUERIES 50

static const CwStrategy STRATEGIES[] = {CW_STRATEGY_TREE, CW_STRATEGY_SCAN,
                                        CW_STRATEGY_PORTABLE_SCAN};

typedef struct {
    const CwDistance *distance;
    CwRows targets, queries;
    gboolean farthest;
    GPtrArray *ranked; /* per query */
} Case;

static CwNeighbor expected(const Case *self, gsize query, guint rank)
{
    const GArray *ranked = self->ranked->pdata[query];
    return rank < ranked->len ? g_array_index(ranked, CwNeighbor, rank) : CW_NO_NEIGHBOR;
}

static void check_nearest(const Case *self, const CwSearch *search, CwJob *job)
{
    g_autofree CwNeighbor *found = cw_search_nearest(search, job, 0, NULL);
    for (gsize i = 0; i < self->queries.count * search->k; i++) {
        g_assert_cmpuint(found[i].row, ==, expected(self, i / search->k, i % search->k).row);
        g_assert_cmpfloat(found[i].distance, ==,
                          expected(self, i / search->k, i % search->k).distance);
    }
}

/* With the neighbour of some rank as the limit, exactly that many rows precede it. */
static void check_has_nearer(const Case *self, CwSearch search, CwJob *job)
{
    CwNeighbor limits[N_QUERIES];
    for (gsize query = 0; query < self->queries.count; query++)
        limits[query] = expected(self, query, search.k - query % 2);
    search.limits = limits;
    g_autofree guint8 *has_nearer = cw_search_has_nearer(&search, job, 0, NULL);
    for (gsize query = 0; query < self->queries.count; query++)
        g_assert_cmpint(has_nearer[query], ==,
                        query % 2 == 0 && expected(self, query, search.k - 1).row != CW_NO_ROW);
}

static void note_visit(gsize query, CwNeighbor neighbor, gpointer data)
{
    ((guint64 *)data)[query] += neighbor.row + 1;
}

static void check_visit(const Case *self, CwSearch search, CwJob *job)
{
    CwNeighbor limits[N_QUERIES];
    guint64 visited[N_QUERIES] = {0}, wanted[N_QUERIES] = {0};
    for (gsize query = 0; query < self->queries.count; query++) {
        limits[query] = expected(self, query, query);
        for (guint rank = 0; rank < query && expected(self, query, rank).row != CW_NO_ROW; rank++)
            note_visit(query, expected(self, query, rank), wanted);
    }
    search.limits = limits;
    g_assert_true(cw_search_visit(&search, note_visit, visited, job, 0, NULL));
    g_assert_cmpmem(visited, sizeof visited, wanted, sizeof wanted);
}

/* The targets are split over two indexes, as a step splits them by class. */
static void check_strategy(const Case *self, CwStrategy strategy, gboolean skip_self, CwJob *job)
{
    g_autofree guint32 *ids = g_new(guint32, self->targets.count);
    gsize half = (self->targets.count + 1) / 2;
    for (gsize i = 0; i < self->targets.count; i++)
        ids[i / 2 + i % 2 * half] = i;
    CwRows even = cw_rows_with(&self->targets, ids, half);
    CwRows odd = cw_rows_with(&self->targets, ids + half, self->targets.count - half);
    CwIndexOptions options = {.farthest = self->farthest, .strategy = strategy};
    g_autoptr(CwIndex) first = cw_index_new(self->distance, &even, &options, job, NULL);
    g_autoptr(CwIndex) second = cw_index_new(self->distance, &odd, &options, job, NULL);
    CwIndex *indexes[] = {first, second};
    for (guint k = 1; k < 30; k *= 5) {
        CwSearch search = {indexes, 2, self->queries, k, skip_self};
        check_nearest(self, &search, job);
        if (!self->farthest)
            check_has_nearer(self, search, job);
    }
    if (!self->farthest)
        check_visit(self, (CwSearch){indexes, 2, self->queries, .skip_self = skip_self}, job);
}

static void check_frames(const CwFrame *targets, const CwFrame *queries, CwScale scale)
{
    g_autoptr(CwPool) pool = cw_pool_new(3);
    g_autoptr(CwJob) job = cw_job_new(pool, CW_LANE_SCENARIO, NULL);
    g_autoptr(CwScaler) scaler = cw_scaler_fit(targets, scale, job, NULL);
    g_autoptr(CwDistance) distance = cw_distance_new(targets, scaler);
    for (int farthest = FALSE; farthest <= TRUE; farthest++) {
        g_autoptr(GPtrArray) ranked = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
        Case one = {distance, cw_rows_all(targets), cw_rows_all(queries), farthest, ranked};
        one.queries.count = MIN(one.queries.count, N_QUERIES);
        for (gsize i = 0; i < one.queries.count; i++)
            g_ptr_array_add(ranked,
                            cw_test_rank_rows(distance, &one.targets, cw_rows_at(&one.queries, i),
                                              targets == queries ? i : CW_NO_ROW, farthest));
        for (guint i = 0; i < G_N_ELEMENTS(STRATEGIES); i++)
            check_strategy(&one, STRATEGIES[i], targets == queries, job);
    }
}

static void test_own_rows(void)
{
    for (guint64 seed = 0; seed < 36; seed++) {
        const gsize sizes[] = {1, 17, 200, 1100};
        CwTestShape shape = cw_test_awkward_shape(seed, sizes[seed % G_N_ELEMENTS(sizes)]);
        g_autoptr(CwFrame) frame = cw_test_awkward_frame(&shape, seed);
        check_frames(frame, frame, (CwScale)(seed / 9));
    }
}

static void test_other_frame(void)
{
    CwTestShape shape = {600, 4, 2, 2, .n_whole = 2, .missing = 0.1};
    g_autoptr(CwFrame) known = cw_test_awkward_frame(&shape, 1);
    g_autoptr(CwFrame) unknown = cw_test_awkward_frame(&shape, 2);
    for (gsize row = 0; row < N_QUERIES; row += 3)
        cw_frame_codes(unknown, row)[1] = known->schema->categorical[1].n_levels;
    check_frames(known, unknown, CW_SCALE_STANDARD);
}

/* Differences that single precision cannot see, and sizes that it cannot hold. */
static void test_extremes(void)
{
    const struct {
        double factor, offset;
    } stretches[] = {{1e-9, 1000}, {1e-25, 0}, {1e-170, 0}, {1e18, 0}, {1, 1e200}};
    for (guint i = 0; i < G_N_ELEMENTS(stretches); i++) {
        g_autoptr(CwFrame) frame = cw_test_awkward_frame(&(CwTestShape){300, 5, i % 2, 2}, i);
        for (gsize cell = 0; cell < frame->n_rows * 5; cell++)
            frame->numbers[cell] = frame->numbers[cell] * stretches[i].factor +
                                   (cell / 5 % 3 == 0 ? stretches[i].offset : 0);
        check_frames(frame, frame, CW_SCALE_NONE);
        check_frames(frame, frame, CW_SCALE_STANDARD);
    }
}

/* Single precision rounds these steps unevenly, and one huge row shrinks them to specks. */
static void test_a_far_grid(void)
{
    g_autoptr(CwFrame) frame = cw_test_awkward_frame(&(CwTestShape){400, 2, 0, 2}, 0);
    for (gsize cell = 0; cell < frame->n_rows * 2; cell++)
        frame->numbers[cell] = rint(4 * frame->numbers[cell]) + (cell / 2 % 3 == 0 ? 3e7 : 0);
    check_frames(frame, frame, CW_SCALE_STANDARD);
    frame->numbers[2] = frame->numbers[3] = 1e37;
    check_frames(frame, frame, CW_SCALE_STANDARD);
    frame->numbers[2] = -G_MAXDOUBLE;
    check_frames(frame, frame, CW_SCALE_NONE);
}

static void test_cancel(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(100, 10, 3, 1, 0);
    g_autoptr(CwScaler) scaler = cw_scaler_fit(frame, CW_SCALE_STANDARD, NULL, NULL);
    g_autoptr(CwDistance) distance = cw_distance_new(frame, scaler);
    CwRows rows = cw_rows_all(frame);
    g_autoptr(CwIndex) index = cw_index_new(distance, &rows, NULL, NULL, NULL);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(CwJob) job = cw_job_new(NULL, CW_LANE_SCENARIO, cancellable);
    g_autoptr(GError) error = NULL;
    g_cancellable_cancel(cancellable);
    g_assert_null(cw_search_nearest(&(CwSearch){&index, 1, rows, 3}, job, 1, &error));
    g_assert_true(cw_error_is_cancel(error));
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/search/own-rows", test_own_rows);
    g_test_add_func("/search/other-frame", test_other_frame);
    g_test_add_func("/search/extremes", test_extremes);
    g_test_add_func("/search/far-grid", test_a_far_grid);
    g_test_add_func("/search/cancel", test_cancel);
    return g_test_run();
}
