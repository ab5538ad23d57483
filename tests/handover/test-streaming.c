/* New rows that go through the disk in small slices give just what they give in memory. */
#include "handover/cases.h"
#include "report/export/result-tables.h"
#include "report/reasons/tables.h"
#include "support/support.h"
#include "support/tables.h"

#include <gio/gio.h>
#include <string.h>
#include <sys/resource.h>

#define NEW_ROWS 3000
#define SMALL_SLICE 512
#define BUSINESS "cost-fn-column=amount\ncost-action=9\ndate=day\ncapacity=40/week\n"
#define FORMULAS "derive=share=x / amount\nderive=lot=substr(ref, -1)\nwhere=x > -2\n"

/* A category's other spelling, a quoted line break, odd cells and a short row come last. */
#define LATE_ROWS                                                                                  \
    "L1,2025-02-27,oops,<3,2.5,SALES,no,bad\n"                                                     \
    "L2,2025-02-28,inf,-999,2.5,\"two\nlines\",no,bad\n"                                           \
    "L3,,70,1,3\n"

static CwFrozen *train(const char *options)
{
    g_autoptr(CwSource) old = cw_loans((CwLoans){280, 1});
    g_autoptr(CwStudy) study = cw_loans_study(old, options);
    return cw_study_through_file(study, NULL);
}

static char *new_rows(const char *last)
{
    g_autofree char *rows = cw_loans_text((CwLoans){NEW_ROWS, 2, .later = TRUE, .x_shift = 1});
    return g_strconcat("Loans in February\n\n", rows, last, NULL);
}

static char *save(const char *data, gssize size)
{
    char *path = cw_test_path("new.csv");
    g_assert_true(g_file_set_contents(path, data, size, NULL));
    return path;
}

/* The scored rows, or else the action list. */
static void append_table(GString *all, const CwPrediction *prediction, const CwActionList *list)
{
    g_autoptr(CwOutput) output = cw_test_output();
    g_autoptr(CwRowSink) sink = cw_row_sink_new(output, NULL, NULL);
    g_assert_true(list ? cw_write_actions(sink, list, NULL, NULL)
                       : cw_write_labelled(sink, prediction, NULL, NULL));
    g_autofree char *text = cw_test_output_text(output);
    g_string_append(all, text);
}

/* All that `predict` gives, or its error. */
static char *outcome(const CwFrozen *frozen, const CwSource *source)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CwTable) table = cw_frozen_read(frozen, source, NULL, &error);
    g_autoptr(CwPrediction) prediction =
        table ? cw_frozen_predict(frozen, table, NULL, &error) : NULL;
    if (!prediction)
        return g_strdup(error->message);
    g_autofree char *warnings = cw_warnings_text(prediction->warnings);
    GString *all = g_string_new(warnings);
    for (guint i = 0; i < prediction->drift->len; i++)
        g_string_append_printf(all, "%a\n", g_array_index(prediction->drift, CwDrift, i).psi);
    g_autoptr(CwActionList) list = cw_action_list_new_for_prediction(prediction, NULL, NULL);
    g_assert_cmpuint(list->n_actions, >, 0);
    append_table(all, prediction, NULL);
    append_table(all, prediction, list);
    return g_string_free(all, FALSE);
}

static void assert_alike(const CwFrozen *frozen, const char *data, gssize size, const char *part)
{
    g_autofree char *path = save(data, size);
    g_autoptr(CwSource) whole = cw_source_load(path, NULL, NULL);
    g_autofree char *expected = outcome(frozen, whole);
    cw_assert_contains(expected, part);
    const gsize slices[] = {SMALL_SLICE, 50000, CW_SLICE_BYTES};
    for (gsize i = 0; i < G_N_ELEMENTS(slices); i++) {
        g_autoptr(CwSource) sliced = cw_source_stream(path, slices[i], NULL, NULL);
        g_autofree char *found = outcome(frozen, sliced);
        g_assert_cmpstr(found, ==, expected);
    }
}

static void test_slices(gconstpointer options)
{
    g_autoptr(CwFrozen) frozen = train(options);
    g_autofree char *text = new_rows(LATE_ROWS);
    assert_alike(frozen, text, -1, "“oops”, on line 3004");
}

static void test_late_faults(void)
{
    g_autoptr(CwFrozen) frozen = train("");
    g_autofree char *wide = new_rows("L,,1,2,3,4,5,6,7\n"), *open = new_rows("L,\"open\n1,2\n"),
                    *binary = new_rows("L,,1,2,3,\xff,no,bad\n");
    assert_alike(frozen, wide, -1, "Line 3004 of “new.csv” has 9 fields");
    assert_alike(frozen, open, -1, "A quote opens on line 3004");
    assert_alike(frozen, binary, -1, "Line 3004 of “new.csv” is not UTF-8");
}

static void test_packed_utf16(void)
{
    g_autoptr(CwFrozen) trained = train("");
    g_autoptr(CwStudy) choices = cw_study_copy(trained->policy.choices);
    choices->reading.encoding = g_intern_static_string("UTF-16");
    g_autoptr(CwFrozen) frozen = cw_frozen_with_choices(trained, choices, NULL);
    gsize size = 0, read = 0, written = 0;
    g_autofree char *text = new_rows(LATE_ROWS),
                    *wide = g_convert(text, -1, "UTF-16", "UTF-8", NULL, &size, NULL),
                    *packed = g_malloc(size);
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
    g_assert_cmpint(g_converter_convert(G_CONVERTER(gzip), wide, size, packed, size,
                                        G_CONVERTER_INPUT_AT_END, &read, &written, NULL),
                    ==, G_CONVERTER_FINISHED);
    assert_alike(frozen, packed, (gssize)written, "Büro");
    assert_alike(frozen, wide, (gssize)size - 1, "Line 3007 of “new.csv” is not UTF-16");
}

/* In kilobytes, of the mapping that starts at `start`; −1 if no scratch file is mapped there. */
static int resident_size(gconstpointer start)
{
    g_autofree char *maps = NULL,
                    *address = g_strdup_printf("\n%08" G_GINTPTR_MODIFIER "x-", (guintptr)start);
    g_assert_true(g_file_get_contents("/proc/self/smaps", &maps, NULL, NULL));
    const char *entry = strstr(maps, address), *size = entry ? strstr(entry, "Rss:") : NULL;
    return size && g_strstr_len(entry, size - entry, "(deleted)")
               ? (int)g_ascii_strtoll(size + strlen("Rss:"), NULL, 10)
               : -1;
}

static void test_little_is_held(void)
{
    g_autofree char *text = new_rows(""), *path = save(text, -1);
    g_autoptr(CwSource) source = cw_source_stream(path, SMALL_SLICE, NULL, NULL);
    g_autoptr(CwTable) table = cw_table_read(source, &CW_READ_OPTIONS_DEFAULT, NULL, NULL);
    g_assert_cmpint(resident_size(g_bytes_get_data(source->bytes, NULL)), ==, 0);
    g_assert_cmpint(table->columns[0].type, ==, CW_TYPE_TEXT);
    g_assert_cmpuint(table->columns[0].levels->len, ==, 0);
}

static void test_full_disk(void)
{
    g_autoptr(CwFrozen) frozen = train("");
    g_autofree char *text = new_rows(""), *path = save(text, -1);
    g_autoptr(CwSource) whole = cw_source_load(path, NULL, NULL);
    g_autoptr(CwPrediction) expected = cw_score_source(frozen, whole);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    /* It refuses the first slice, or a later one. */
    for (rlim_t room = 0; room <= 20000; room += 20000) {
        g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, usual.rlim_max}), ==, 0);
        g_autoptr(CwSource) sliced = cw_source_stream(path, SMALL_SLICE, NULL, NULL);
        g_autoptr(CwPrediction) found = cw_score_source(frozen, sliced);
        setrlimit(RLIMIT_FSIZE, &usual);
        g_assert_true(g_bytes_equal(sliced->bytes, whole->bytes));
        g_assert_cmpmem(found->scores, found->n_rows * sizeof(double), expected->scores,
                        NEW_ROWS * sizeof(double));
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_setenv("TMPDIR", g_get_tmp_dir(), TRUE);
    g_test_add_data_func("/streaming/plain", "cost-fn=4", test_slices);
    g_test_add_data_func("/streaming/business", BUSINESS FORMULAS, test_slices);
    g_test_add_data_func("/streaming/trees", "model=forest:trees=5\ncapacity=50", test_slices);
    g_test_add_func("/streaming/late-faults", test_late_faults);
    g_test_add_func("/streaming/packed-utf16", test_packed_utf16);
    g_test_add_func("/streaming/little-is-held", test_little_is_held);
    g_test_add_func("/streaming/full-disk", test_full_disk);
    return g_test_run();
}
