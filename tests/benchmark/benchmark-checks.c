/* What the checks add to opening a table of 500,000 rows and 30 columns. */
#include "engine/base/random.h"
#include "engine/base/runtime.h"
#include "engine/checks/prepare.h"

#include <math.h>
#include <stdio.h>

#define ROWS 500000
#define COLUMNS 30
#define RUNS 5

typedef struct {
    const char *name;
    double rare_share;
    guint whole_columns, word_columns;
    guint copy_every; /* 0 for no copies */
} Shape;

static CwSource *simulate(const Shape *shape)
{
    GString *text = g_string_new(NULL);
    for (guint column = 0; column < COLUMNS; column++)
        g_string_append_printf(text, "x%u,", column);
    g_string_append(text, "label\n");
    CwRandom rows = cw_random_new(0, "rows");
    for (guint row = 0; row < ROWS; row++) {
        gboolean copy = shape->copy_every && row % shape->copy_every == 1;
        CwRandom random = cw_random_branch(&rows, row - copy);
        gboolean rare = cw_random_uniform(&random) < shape->rare_share;
        for (guint column = 0; column < COLUMNS; column++) {
            double value = cw_random_normal(&random) + 0.5 * rare;
            if (column < shape->word_columns)
                g_string_append_printf(text, "level %.0f,", fabs(4 * value));
            else if (column < shape->word_columns + shape->whole_columns)
                g_string_append_printf(text, "%.0f,", 1000 * exp(value));
            else
                g_string_append_printf(text, "%.6f,", value);
        }
        g_string_append(text, rare ? "fraud\n" : "ok\n");
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    return cw_source_new("simulated.csv", bytes);
}

/* The least of several runs, of each on its own. */
static void measure(const Shape *shape, CwPool *pool)
{
    g_autoptr(CwSource) source = simulate(shape);
    double opening = INFINITY, checking = INFINITY;
    for (guint run = 0; run < RUNS; run++) {
        g_autoptr(CwJob) job = cw_job_new(pool, CW_LANE_SCENARIO, NULL);
        gint64 started = g_get_monotonic_time();
        g_autoptr(CwTable) table = cw_table_read(source, &CW_READ_OPTIONS_DEFAULT, job, NULL);
        g_autoptr(CwDataset) dataset = cw_dataset_new(table, &(CwRoles){0}, FALSE, job, NULL);
        g_assert_nonnull(dataset);
        double whole = (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC;
        g_autoptr(GArray) times = cw_job_times(job);
        double checks = g_array_index(times, CwStageTime, 0).seconds;
        opening = MIN(opening, whole - checks);
        checking = MIN(checking, checks);
    }
    printf("%-32s opening %4.0f ms, checks %4.0f ms (%.0f%%)\n", shape->name, 1000 * opening,
           1000 * checking, 100 * checking / opening);
}

int main(void)
{
    static const Shape shapes[] = {
        {"fractions, 1% rare", 0.01},
        {"fractions, 1% rare, 0.5% copies", 0.01, .copy_every = 200},
        {"mixed columns, 5% rare", 0.05, 10, 10},
        {"fractions, 20% rare", 0.2},
        {"fractions, balanced", 0.5},
    };
    cw_runtime_init();
    g_autoptr(CwPool) pool = cw_pool_new(0);
    for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++)
        measure(&shapes[i], pool);
    return 0;
}
