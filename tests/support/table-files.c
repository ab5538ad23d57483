#include "support/table-files.h"

#include "engine/base/random.h"
#include "engine/files/row-sink.h"
#include "engine/values/date.h"
#include "support/support.h"
#include "support/workbooks.h"

#include <math.h>
#include <readstat.h>
#include <stdio.h>

#define NAMES "x y amount day kind label"
#define NEW_YEAR 20089    /* 2025, in days since 1970 */
#define SPSS_EPOCH 141428 /* days before 1970 */

enum { X, Y, AMOUNT, DAY, N_NUMBERS, N_WORDS = 2 };

typedef struct {
    double numbers[N_NUMBERS];
    const char *words[N_WORDS];
} Row;

static Row *make_rows(guint n_rows)
{
    static const char *const kinds[] = {"a", "a", "a", "b", "b", "c"};
    CwRandom random = cw_random_new(0, "table");
    Row *rows = g_new0(Row, n_rows);
    for (guint i = 0; i < n_rows; i++) {
        gboolean rare = i % 12 == 0;
        rows[i].numbers[X] = round(1000 * (cw_random_normal(&random) + rare)) / 1000;
        rows[i].numbers[Y] = round(1000 * (cw_random_normal(&random) - rare)) / 1000;
        rows[i].numbers[AMOUNT] = ceil(exp(4 + cw_random_normal(&random)));
        rows[i].numbers[DAY] = NEW_YEAR + (double)cw_random_below(&random, 365);
        rows[i].words[0] = kinds[cw_random_below(&random, G_N_ELEMENTS(kinds))];
        rows[i].words[1] = rare ? "fraud" : "ok";
    }
    return rows;
}

static gboolean add_rows(CwRowBatch *batch, gsize begin, gsize end, gconstpointer rows,
                         GError **error)
{
    for (const Row *row = (const Row *)rows + begin; row < (const Row *)rows + end; row++) {
        for (guint i = 0; i < DAY; i++)
            cw_row_batch_number(batch, row->numbers[i]);
        g_autofree char *day = cw_date_to_string(row->numbers[DAY]);
        cw_row_batch_date(batch, row->numbers[DAY], day);
        for (guint i = 0; i < N_WORDS; i++)
            cw_row_batch_text(batch, row->words[i]);
        cw_row_batch_end_row(batch);
    }
    return TRUE;
}

static char *export(const char *name, const Row *rows, guint n_rows)
{
    char *path = cw_test_path(name);
    g_autoptr(CwOutput) output = cw_output_new(path, NULL);
    g_autoptr(CwRowSink) sink = cw_row_sink_new(output, NULL, NULL);
    cw_row_batch_names(cw_row_sink_header(sink), NAMES);
    g_assert_true(cw_row_sink_write(sink, n_rows, add_rows, rows, NULL, 1, NULL) &&
                  cw_row_sink_finish(sink, NULL) && cw_output_commit(output, NULL));
    return path;
}

static char *pack(const char *name, const char *table)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(table, &text, NULL, NULL));
    g_autoptr(CwSource) zip =
        cw_test_zip(name, (const char *[]){"a.csv", text, "b.csv", text, NULL});
    char *path = cw_test_path(name);
    g_assert_true(cw_output_write(path, zip->bytes, NULL, NULL));
    return path;
}

static ssize_t on_written(const void *data, size_t size, void *file)
{
    return (ssize_t)fwrite(data, 1, size, file);
}

static char *write_spss(const char *name, const Row *rows, guint n_rows)
{
    char *path = cw_test_path(name);
    FILE *file = fopen(path, "wb");
    g_auto(GStrv) names = g_strsplit(NAMES, " ", -1);
    readstat_writer_t *writer = readstat_writer_init();
    readstat_set_data_writer(writer, on_written);
    for (int i = 0; names[i]; i++)
        readstat_add_variable(writer, names[i],
                              i < N_NUMBERS ? READSTAT_TYPE_DOUBLE : READSTAT_TYPE_STRING, 8);
    readstat_variable_set_format(readstat_get_variable(writer, DAY), "DATE11");
    readstat_begin_writing_sav(writer, file, n_rows);
    for (const Row *row = rows; row < rows + n_rows; row++) {
        readstat_begin_row(writer);
        for (int i = 0; i < N_NUMBERS; i++)
            readstat_insert_double_value(writer, readstat_get_variable(writer, i),
                                         i == DAY ? (row->numbers[i] + SPSS_EPOCH) * 86400
                                                  : row->numbers[i]);
        for (int i = 0; i < N_WORDS; i++)
            readstat_insert_string_value(writer, readstat_get_variable(writer, N_NUMBERS + i),
                                         row->words[i]);
        readstat_end_row(writer);
    }
    g_assert_cmpint(readstat_end_writing(writer), ==, READSTAT_OK);
    readstat_writer_free(writer);
    fclose(file);
    return path;
}

GStrv cw_test_write_table_files(guint n_rows)
{
    g_autofree Row *rows = make_rows(n_rows);
    GStrv paths = g_new0(char *, 5);
    paths[0] = export("table.csv", rows, n_rows);
    paths[1] = export("table.xlsx", rows, n_rows);
    paths[2] = pack("table.zip", paths[0]);
    paths[3] = write_spss("table.sav", rows, n_rows);
    return paths;
}
