#include "engine/files/row-sink.h"
#include "support/support.h"
#include "support/tables.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>
#include <sys/resource.h>

/* Numbers of seven digits and their line ends, under the header "n". */
#define FIRST_NUMBER 1000000
#define ROW_BYTES 8
#define HEADER_BYTES 2

static CwRowSink *new_sink(CwOutput *output)
{
    CwRowSink *sink = cw_row_sink_new(output, NULL, NULL);
    cw_row_batch_text(cw_row_sink_header(sink), "n");
    return sink;
}

static gboolean write_numbers(CwRowBatch *batch, gsize begin, gsize end, gconstpointer data,
                              GError **error)
{
    for (gsize row = begin; row < end; row++) {
        cw_row_batch_number(batch, (double)(FIRST_NUMBER + row));
        cw_row_batch_end_row(batch);
    }
    return TRUE;
}

/* The size of the part file in the test's folder, or −1 if there is none. */
static goffset draft_size(void)
{
    g_autofree char *folder = cw_test_path(".");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = cw_test_path(name);
        GStatBuf status;
        if (g_str_has_suffix(name, ".part") && g_stat(path, &status) == 0)
            return status.st_size;
    }
    return -1;
}

static gboolean write_awkward(CwRowBatch *batch, gsize begin, gsize end, gconstpointer data,
                              GError **error)
{
    static const char *const texts[] = {"", "a,b", "5\" disk", "x;y", "=1+1", "-", "-2.5"};
    static const double numbers[] = {NAN, -12, 0.1, 1e15, 1.0 / 3};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        cw_row_batch_text(batch, texts[i]);
    cw_row_batch_end_row(batch);
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        cw_row_batch_number(batch, numbers[i]);
    cw_row_batch_digits(batch, "007");
    cw_row_batch_end_row(batch);
    return TRUE;
}

static void test_csv_cells(void)
{
    g_autoptr(CwOutput) output = cw_test_output();
    g_autoptr(CwRowSink) sink = new_sink(output);
    g_assert_true(cw_row_sink_write(sink, 1, write_awkward, NULL, NULL, 1, NULL));
    g_assert_true(cw_row_sink_finish(sink, NULL));
    g_autofree char *text = cw_test_output_text(output);
    g_assert_cmpstr(text, ==,
                    "n\n"
                    ",\"a,b\",\"5\"\" disk\",\"x;y\",'=1+1,-,-2.5\n"
                    ",-12,0.1,1e+15,0.3333333333333333,007\n");
}

static void test_a_table_without_rows_has_its_header(void)
{
    g_autoptr(CwOutput) output = cw_test_output();
    g_autoptr(CwRowSink) sink = new_sink(output);
    g_assert_true(cw_row_sink_finish(sink, NULL));
    g_autofree char *text = cw_test_output_text(output);
    g_assert_cmpstr(text, ==, "n\n");
}

static void test_a_first_name_is_no_signature(void)
{
    g_autoptr(CwOutput) output = cw_test_output();
    g_autoptr(CwRowSink) sink = cw_row_sink_new(output, NULL, NULL);
    cw_row_batch_text(cw_row_sink_header(sink), "%PDF opened");
    cw_row_batch_text(cw_row_sink_header(sink), "%PDF saved");
    g_assert_true(cw_row_sink_finish(sink, NULL));
    g_autofree char *text = cw_test_output_text(output);
    g_assert_cmpstr(text, ==, "\"%PDF opened\",%PDF saved\n");
}

static void test_threads_keep_the_order(void)
{
    const gsize count = 700001;
    g_autoptr(CwPool) pool = cw_pool_new(4);
    g_autoptr(CwJob) job = cw_job_new(pool, CW_LANE_LONG, NULL);
    g_autoptr(CwOutput) output = cw_test_output();
    g_autoptr(CwRowSink) sink = new_sink(output);
    g_assert_true(cw_row_sink_write(sink, count, write_numbers, NULL, job, 0.5, NULL));
    g_assert_cmpfloat_with_epsilon(cw_job_progress(job), 0.5, 1e-9);
    g_assert_true(cw_row_sink_finish(sink, NULL));
    g_assert_false(g_file_test(cw_output_path(output), G_FILE_TEST_EXISTS));

    g_autofree char *text = cw_test_output_text(output);
    g_autoptr(GString) expected = g_string_new("n\n");
    for (gsize row = 0; row < count; row++)
        g_string_append_printf(expected, "%zu\n", FIRST_NUMBER + row);
    g_assert_true(g_str_equal(text, expected->str));
}

static gboolean write_and_watch(CwRowBatch *batch, gsize begin, gsize end, gconstpointer data,
                                GError **error)
{
    goffset waiting = (goffset)(HEADER_BYTES + end * ROW_BYTES) - draft_size();
    g_assert_cmpint(waiting, <, 2 << 20);
    return write_numbers(batch, begin, end, data, error);
}

/* Of 16 MB, never more than 2 are made and not yet in the file. */
static void test_few_rows_wait_in_memory(void)
{
    const gsize count = 2000000;
    g_autoptr(CwOutput) output = cw_test_output();
    g_autoptr(CwRowSink) sink = new_sink(output);
    g_assert_true(cw_row_sink_write(sink, count, write_and_watch, NULL, NULL, 1, NULL));
    g_assert_true(cw_row_sink_finish(sink, NULL));
    g_assert_cmpint(draft_size(), ==, HEADER_BYTES + count * ROW_BYTES);
}

static void test_a_full_disk_spares_the_old_file(void)
{
    g_autoptr(CwOutput) output = cw_test_output();
    g_assert_true(g_file_set_contents(cw_output_path(output), "precious", -1, NULL));
    g_autoptr(CwRowSink) sink = new_sink(output);
    g_autoptr(GError) error = NULL;

    /* A limit on file sizes stands in for a full disk. */
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, usual.rlim_max});
    gboolean written = cw_row_sink_write(sink, 500000, write_numbers, NULL, NULL, 1, &error);
    setrlimit(RLIMIT_FSIZE, &usual);

    g_assert_false(written);
    cw_assert_contains(error->message, "out.csv” could not be written");
    g_assert_cmpint(draft_size(), ==, -1);
    g_autofree char *text = cw_test_output_text(output);
    g_assert_cmpstr(text, ==, "precious");
}

static gboolean write_and_cancel(CwRowBatch *batch, gsize begin, gsize end, gconstpointer data,
                                 GError **error)
{
    if (begin > 300000)
        g_cancellable_cancel((GCancellable *)data);
    return write_numbers(batch, begin, end, data, error);
}

static void test_cancelling_leaves_no_file(void)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(CwJob) job = cw_job_new(NULL, CW_LANE_LONG, cancellable);
    g_autoptr(GError) error = NULL;
    CwOutput *output = cw_test_output();
    g_autofree char *path = g_strdup(cw_output_path(output));
    CwRowSink *sink = new_sink(output);
    g_assert_false(cw_row_sink_write(sink, 1000000, write_and_cancel, cancellable, job, 1, &error));
    g_assert_true(cw_error_is_cancel(error));
    g_assert_cmpint(draft_size(), >, HEADER_BYTES);
    cw_row_sink_free(sink);
    cw_output_free(output);
    g_assert_cmpint(draft_size(), ==, -1);
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/row-sink/csv-cells", test_csv_cells);
    g_test_add_func("/row-sink/no-rows", test_a_table_without_rows_has_its_header);
    g_test_add_func("/row-sink/signature", test_a_first_name_is_no_signature);
    g_test_add_func("/row-sink/order", test_threads_keep_the_order);
    g_test_add_func("/row-sink/bounded", test_few_rows_wait_in_memory);
    g_test_add_func("/row-sink/full-disk", test_a_full_disk_spares_the_old_file);
    g_test_add_func("/row-sink/cancel", test_cancelling_leaves_no_file);
    return g_test_run();
}
