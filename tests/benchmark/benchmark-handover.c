/* Usage: benchmark-handover CLI
 * The whole `predict` command with a model's file on a million new rows: its rate and peak memory.
 */
#include "engine/base/random.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define TRAINING_ROWS 20000
#define NEW_ROWS 1000000
#define COLUMNS 20

static double simulate(const char *path, guint n_rows)
{
    FILE *file = g_fopen(path, "w");
    CwRandom random = cw_random_new(n_rows, "benchmark");
    for (guint column = 0; column < COLUMNS; column++)
        fprintf(file, "x%u,", column);
    fputs("label\n", file);
    for (guint row = 0; row < n_rows; row++) {
        gboolean rare = cw_random_uniform(&random) < 0.05;
        for (guint column = 0; column < COLUMNS; column++)
            fprintf(file, "%.4f,",
                    cw_random_normal(&random) * (1 + 0.3 * rare) + rare / (column + 1.0));
        fputs(rare ? "rare\n" : "common\n", file);
    }
    double megabytes = (double)ftell(file) / 1e6;
    fclose(file);
    return megabytes;
}

typedef struct {
    double seconds, processor_seconds, megabytes;
} Cost;

static Cost run(const char *const *arguments)
{
    gint64 started = g_get_monotonic_time();
    GPid child = 0;
    int status = 1;
    struct rusage usage = {0};
    g_assert_true(g_spawn_async(NULL, (char **)arguments, NULL,
                                G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                                &child, NULL));
    wait4(child, &status, 0, &usage);
    g_assert_cmpint(status, ==, 0);
    double used = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                  (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    return (Cost){(double)(g_get_monotonic_time() - started) / G_TIME_SPAN_SECOND, used,
                  (double)usage.ru_maxrss * 1024 / 1e6};
}

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, ==, 2);
    g_autofree char *cli = g_canonicalize_filename(argv[1], NULL),
                    *folder = g_dir_make_tmp("counterweight-XXXXXX", NULL);
    g_assert_cmpint(g_chdir(folder), ==, 0);
    simulate("old.csv", TRAINING_ROWS);
    printf("%d new rows of %d columns, in a file of %.0f MB\n", NEW_ROWS, COLUMNS,
           simulate("new.csv", NEW_ROWS));
    const char *models[] = {"logistic", "boosting", "forest", "auto"};
    for (gsize i = 0; i < G_N_ELEMENTS(models); i++) {
        run((const char *[]){cli, "export", "old.csv", "--model", models[i], "--folds", "2",
                             "--output", "m.cwmodel", NULL});
        Cost cost = run((const char *[]){cli, "predict", "m.cwmodel", "--new", "new.csv",
                                         "--output", "out.csv", NULL});
        printf("%-10s %5.1f s  %7.0f rows a second  processor %5.1f s  peak %4.0f MB\n", models[i],
               cost.seconds, NEW_ROWS / cost.seconds, cost.processor_seconds, cost.megabytes);
    }
    const char *made[] = {"old.csv", "new.csv", "m.cwmodel", "out.csv", folder};
    for (gsize i = 0; i < G_N_ELEMENTS(made); i++)
        g_remove(made[i]);
    return 0;
}
