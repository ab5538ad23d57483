#include "support/support.h"

#include "engine/base/random.h"
#include "engine/base/runtime.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *home;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    return remove(path);
}

static void remove_home(void)
{
    nftw(home, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

/* GLib's own isolation would hide the system's icons and fonts too, and it leaks by design. */
void cw_test_init(int *argc, char ***argv)
{
    const char *folders[] = {"XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME",
                             "XDG_DATA_HOME"};
    home = g_dir_make_tmp("counterweight-XXXXXX", NULL);
    atexit(remove_home);
    for (guint i = 0; i < G_N_ELEMENTS(folders); i++)
        g_setenv(folders[i], home, TRUE);
    g_test_init(argc, argv, NULL);
    cw_runtime_init();
}

char *cw_test_path(const char *name)
{
    g_autofree char *folder = g_build_filename(home, "tests", g_test_get_path(), NULL);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    return g_build_filename(folder, name, NULL);
}

static CwNumericFeature describe_column(const double *numbers, gsize n_rows, guint n_columns,
                                        guint column)
{
    CwNumericFeature feature = {g_strdup_printf("x%u", column), column, .min = INFINITY,
                                .max = -INFINITY};
    for (gsize row = 0; row < n_rows; row++) {
        feature.min = fmin(feature.min, numbers[row * n_columns + column]);
        feature.max = fmax(feature.max, numbers[row * n_columns + column]);
    }
    return feature;
}

CwFrame *cw_test_frame(gsize n_rows, guint n_columns, const double *numbers, const guint8 *labels)
{
    guint n_classes = 2;
    for (gsize row = 0; row < n_rows; row++)
        n_classes = MAX(n_classes, labels[row] + 1U);
    g_autoptr(CwSchema) schema = cw_schema_new(n_columns, 0, n_classes);
    for (guint column = 0; column < n_columns; column++)
        schema->numeric[column] = describe_column(numbers, n_rows, n_columns, column);
    for (guint label = 0; label < n_classes; label++)
        schema->classes[label] = g_strdup_printf("c%u", label);

    CwFrame *frame = cw_frame_new(schema, n_rows, NULL);
    memcpy(frame->numbers, numbers, n_rows * n_columns * sizeof *numbers);
    memcpy(frame->labels, labels, n_rows);
    return frame;
}

CwFrame *cw_test_blobs(gsize common, gsize rare, guint n_columns, double gap, guint64 seed)
{
    gsize n_rows = common + rare;
    CwRandom random = cw_random_new(seed, "blobs");
    g_autofree double *numbers = g_new(double, n_rows *n_columns);
    g_autofree guint8 *labels = g_new(guint8, n_rows);
    for (gsize row = 0; row < n_rows; row++) {
        labels[row] = cw_random_below(&random, n_rows - row) < rare;
        rare -= labels[row];
        for (guint column = 0; column < n_columns; column++)
            numbers[row * n_columns + column] = cw_random_normal(&random) + gap * labels[row];
    }
    return cw_test_frame(n_rows, n_columns, numbers, labels);
}
