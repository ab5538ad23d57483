#include "engine/base/warnings.h"
#include "engine/files/text/scanner.h"
#include "support/support.h"
#include "support/tables.h"

#include <gio/gio.h>
#include <string.h>

#define ROWS "1.5,red,ok\n2,blue,ok\n-3,red,bad\n4,red,ok\n"
#define CELLS " / 1.5|red|ok / 2|blue|ok / -3|red|bad / 4|red|ok"

static void assert_reads(const char *text, const char *expected)
{
    g_autoptr(CwTable) table = cw_test_table(text);
    g_autofree char *described = cw_test_describe(table);
    g_assert_cmpstr(described, ==, expected);
}

static void test_spellings_of_one_table(void)
{
    static const char *const spellings[] = {
        "x,c,y\n" ROWS,
        "\xef\xbb\xbfx,c,y\r\n1.5,red,ok\r2,blue,ok\n-3,red,bad\r\n4,red,ok",
        "x;c;y\n1,5;red;ok\n2;blue;ok\n-3;red;bad\n4;red;ok\n",
        "sep=|\nx|c|y\n1.5|red|ok\n2|blue|ok\n-3|red|bad\n4|red|ok\n",
        "x\tc\ty\t\n1.5\tred\tok\t\n\t\t\t\n2\tblue\tok\t\n-3\tred\tbad\t\n4\tred\tok\t\n",
        "  x   c \t y\n1.5 red ok \n  2 blue ok\n -3  red bad\n4 \"red\" ok\n",
        "\"x\" , c , y\n\"1.5\", red, ok\n2 ,blue,\" OK\"\n-3,Red,bad\n4,red,ok\n",
        "Sales, March\nRows:,4\n\nx,c,y\n" ROWS,
        "Sales,,\n,,\nx,c,y\n" ROWS ",,\nTotal,,\n",
        "# Notes, with, many, commas\nx,c,y\n" ROWS,
        "Size,,Result\nx,c,y\n" ROWS,
        "x,c,y\n(kg),,\n" ROWS "(4 rows)\n",
        "x,c,y\n1.5,red,ok\n2,blue,ok\nx,c,y\n-3,red,bad\n4,red,ok\n",
        "x,c,y\n1.5 kg,red,ok\n2 kg,blue,ok\n-3 kg,red,bad\n4 kg,red,ok\n",
        "% Weka\n@RELATION r\n@attribute 'x' real\n@attribute c{red,blue}\n@attribute y {ok,bad}\n"
        "@data\n1.5,'red',ok\n% note\n2,blue,ok\n-3,red,bad\n4,red,ok\n",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++)
        assert_reads(spellings[i], "x|c|y" CELLS);
}

static void test_names(void)
{
    assert_reads(ROWS, "Column 1|Column 2|Column 3" CELLS);
    assert_reads(",a,A\n" ROWS, "Column 1|a|A (2)" CELLS);
    assert_reads("c,y\n" ROWS, "Column 1|c|y" CELLS);
    assert_reads("0,1,2,y\n5,3,1,a\n7,7,2,a\n", "0|1|2|y / 5|3|1|a / 7|7|2|a");
    assert_reads("sky,play\nsun,no\nrain,yes\nsun,no\n", "sky|play / sun|no / rain|yes / sun|no");
    assert_reads("a,b,y\n,,ok\n1,2,ok\n3,4,no\n", "a|b|y / ||ok / 1|2|ok / 3|4|no");
}

static void test_quotes(void)
{
    assert_reads("n,note\n1,\"a,\n\"\"b\"\"\"\n2,5\" disk\n", "n|note / 1|a,\n\"b\" / 2|5\" disk");
}

static void test_a_quotation_ends_with_its_cell(void)
{
    static const char *const rows[][2] = {
        {"\"Big\" Joe,\"red\",ok\n", "\"Big\" Joe|red|ok"},
        {" \"Big\" Joe ,red,ok\nTall 5\",red,ok\n", "\"Big\" Joe|red|ok / Tall 5\"|red|ok"},
        {"\"Big, Bad\" Joe,red,ok\n", "\"Big, Bad\" Joe|red|ok"},
        {"\"Big\" Joe,\"red,\nblue\",ok\n", "\"Big\" Joe|red,\nblue|ok"},
        {"Joe,red,\"ok\" now", "Joe|red|\"ok\" now"},
        {"\"Joe \"Big\" Lee\",red,ok\n", "Joe \"Big\" Lee|red|ok"},
        {"\"12\" pizza, large\",red,ok\n", "12\" pizza, large|red|ok"},
        {"\"Joe \"Big\" and\nLee\",red,ok\n", "Joe \"Big\" and\nLee|red|ok"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *text =
            g_strconcat("name,c,y\nAl,red,ok\nBo,red,ok\nCy,red,ok\n", rows[i][0], NULL);
        g_autofree char *expected =
            g_strconcat("name|c|y / Al|red|ok / Bo|red|ok / Cy|red|ok / ", rows[i][1], NULL);
        assert_reads(text, expected);
    }
}

/* The same pointer shows that the row was not split again. */
static void test_a_row_is_split_once_for_all_its_cells(void)
{
    g_autoptr(CwTable) table = cw_test_table("x,c,y\n" ROWS "5,blue\n");
    const char *first = cw_row_source_cell(table->rows, 1, 1);
    g_assert_cmpstr(first, ==, "blue");
    g_assert_cmpstr(cw_row_source_cell(table->rows, 2, 0), ==, "-3");
    g_assert_cmpstr(cw_row_source_cell(table->rows, 4, 2), ==, "");
    g_assert_true(cw_row_source_cell(table->rows, 1, 1) == first);
}

static void assert_warns(const char *text, const char *code, const char *part)
{
    g_autoptr(CwTable) table = cw_test_table(text);
    cw_assert_warns(table->warnings, code, part);
}

static void test_doubts_are_voiced(void)
{
    assert_warns("d,y\n01/02/2024,a\n03/04/2024,b\n", "ambiguous-date", "01/02/2024");
    assert_warns("n;y\n1.234;a\n5.678;b\n", "ambiguous-number", "1.234");
    assert_warns("n,y\n1.350,a\n872,b\n", "ambiguous-number", "1.350");
    assert_warns("x,c,y\n" ROWS "\nsoon,red,ok\n", "stray-text", "“soon”, on line 7");
    assert_warns("x,c,y\n1,red\n" ROWS, "short-rows", "line 2");
    assert_reads("d,y\n01/02/2024,a\n1/13/2024,b\n", "d|y / 2024-01-02|a / 2024-01-13|b");
}

/* The sample that plans a column cannot see every row. */
static void test_a_late_row_settles_the_dates(void)
{
    g_autofree char *start = cw_test_lines("d,y\n", 30000, "01/02/2024,a\n");
    g_autofree char *text = g_strconcat(start, "01/13/2024,b\n", NULL);
    g_autoptr(CwTable) table = cw_test_table(text);
    g_autofree char *first = cw_table_cell_text(table, 0, 0);
    g_assert_cmpstr(first, ==, "2024-01-02");
    g_assert_cmpuint(table->warnings->len, ==, 0);
}

static void assert_refused(const char *text, gssize size, int code, const char *part)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, size < 0 ? strlen(text) : (gsize)size);
    g_autoptr(CwSource) source = cw_source_new("bad.csv", bytes);
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_table_read(source, &CW_READ_OPTIONS_DEFAULT, NULL, &error));
    g_assert_error(error, CW_ERROR, code);
    cw_assert_contains(error->message, part);
}

static void test_refusals(void)
{
    assert_refused("", -1, CW_ERROR_INPUT, "empty");
    assert_refused(" \n\n", -1, CW_ERROR_INPUT, "empty");
    assert_refused("x,c,y\n", -1, CW_ERROR_INPUT, "no rows");
    assert_refused("x\n1\n2\n", -1, CW_ERROR_INPUT, "one column");
    assert_refused("x,c,y\n" ROWS "1,2,red,ok\n", -1, CW_ERROR_INPUT, "Line 6");
    assert_refused("x,c,y\n" ROWS "1,\"red,ok\n" ROWS, -1, CW_ERROR_INPUT, "quote opens on line 6");
    assert_refused("x,c,y\n" ROWS "\"1,red,ok\n2,\"red\",ok\n", -1, CW_ERROR_INPUT, "quote opens");
    assert_refused("x,c,y\n" ROWS "1,\"red,ok\n2,\"red\",ok\n", -1, CW_ERROR_INPUT, "on line 6");
    assert_refused("x,c,y\n" ROWS "\"1,\"red\",ok\n", -1, CW_ERROR_INPUT, "quote opens on line 6");
    assert_refused("x,c,y\n" ROWS "\"Big\" Joe,5\",ok\n", -1, CW_ERROR_INPUT, "on line 6");
    assert_refused("x;\"c;y\n1;red;ok\n2;red;ok\n", -1, CW_ERROR_INPUT, "quote opens on line 1");
    assert_refused("[{\"a\": 1, \"b\": 2}]", -1, CW_ERROR_INPUT, "JSON");
    assert_refused("PK\x03\x04...", -1, CW_ERROR_INPUT, "CSV");
    assert_refused("\x89PNG\r\n\x1a\n", -1, CW_ERROR_INPUT, "picture");
    assert_refused("a,b\n1,\0\n", 8, CW_ERROR_ENCODING, "binary");
    assert_refused("a,b\n1,caf\xe9\n", -1, CW_ERROR_ENCODING, "Line 2");
    assert_refused("@relation r\n@attribute a real\n@data\n{0 1}\n", -1, CW_ERROR_INPUT, "sparse");

    g_autofree char *wide = cw_test_lines("", CW_MAX_COLUMNS + 1, "c#,");
    assert_refused(wide, -1, CW_ERROR_LIMIT, "10,000");
    g_autofree char *cell = g_strnfill(CW_MAX_CELL_BYTES + 1, 'a');
    g_autofree char *tall = g_strconcat("x,c,y\n" ROWS "1,", cell, ",ok\n", NULL);
    assert_refused(tall, -1, CW_ERROR_LIMIT, "Line 6");
}

/* Its cells are all within their own limit, and the bad row before it is never parsed. */
static void test_a_long_row_is_refused_first(void)
{
    g_autoptr(GString) text = g_string_new("x,c,y\n" ROWS "1,2,3,4\n");
    g_autofree char *cell = g_strnfill(CW_MAX_CELL_BYTES, 'a');
    while (text->len < CW_MAX_RECORD_BYTES + CW_MAX_CELL_BYTES)
        g_string_append_c(g_string_append(text, cell), ',');
    assert_refused(text->str, (gssize)text->len, CW_ERROR_LIMIT, "Line 7");
}

static void test_a_long_arff_name_is_cut_safely(void)
{
    g_autofree char *name = cw_test_lines("@attribute ", CW_MAX_CELL_BYTES / 2, "é");
    g_autofree char *text = g_strconcat(name, " real\n@attribute y {a}\n@data\n1,a\n", NULL);
    g_autoptr(CwTable) table = cw_test_table(text);
    g_assert_true(g_utf8_validate(table->columns[0].name, -1, NULL));
}

static void test_lines_are_counted_as_characters(void)
{
    /* Two lines of UTF-16, and half a surrogate pair. */
    static const char text[] = "a\0\r\0\n\0b\0\r\0\n\0\0\xdc";
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, sizeof text - 1);
    g_autoptr(CwSource) source = cw_source_new("wide.csv", bytes);
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_table_read(source, &(CwReadOptions){"UTF-16LE"}, NULL, &error));
    cw_assert_contains(error->message, "Line 3 ");
}

static void test_chosen_options(void)
{
    g_autoptr(CwSource) source = cw_test_source("junk;;;\n\xa6\x7e\xc4\xd6:2\n1.234:5\n");
    CwReadOptions options = {"BIG5", ':', ',', 2};
    g_autoptr(CwTable) table = cw_table_read(source, &options, NULL, NULL);
    g_autofree char *described = cw_test_describe(table);
    g_assert_cmpstr(described, ==, "年齡|2 / 1234|5");
    g_autofree char *preview = cw_source_preview(source, &(CwReadOptions){"BIG5"}, 2);
    g_assert_cmpstr(preview, ==, "junk;;;\n年齡:2");

    g_autoptr(CwSource) picture = cw_test_source("GIF89a;;;");
    g_autofree char *nothing = cw_source_preview(picture, &CW_READ_OPTIONS_DEFAULT, 2);
    g_assert_cmpstr(nothing, ==, "");
}

/* The circled 1 is among the characters that Windows adds to Shift JIS. */
static void test_the_advised_encoding_reads_japanese_windows(void)
{
    const char *text = "n,y\n1,\x87\x40\n2,b\n";
    assert_refused(text, -1, CW_ERROR_ENCODING, "CP932");
    g_autoptr(CwSource) source = cw_test_source(text);
    g_autoptr(CwTable) table =
        cw_table_read(source, &(CwReadOptions){"CP932", .header_row = 1}, NULL, NULL);
    g_autofree char *described = cw_test_describe(table);
    g_assert_cmpstr(described, ==, "n|y / 1|① / 2|b");
}

static void test_threads_and_cancel(void)
{
    g_autofree char *text = cw_test_lines("n,note,y\n", 40000, "#.5,\"line\n#\",a\n");
    g_autoptr(CwSource) source = cw_test_source(text);
    g_autoptr(CwPool) pool = cw_pool_new(3);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(CwJob) job = cw_job_new(pool, CW_LANE_SCENARIO, cancellable);
    g_autoptr(CwTable) table = cw_table_read(source, &CW_READ_OPTIONS_DEFAULT, job, NULL);
    g_assert_cmpuint(table->n_rows, ==, 40000);
    g_assert_cmpint(table->columns[1].type, ==, CW_TYPE_TEXT);
    for (gsize row = 0; row < table->n_rows; row++) {
        g_assert_cmpfloat(table->columns[0].numbers[row], ==, row + 1.5);
        g_assert_cmpuint(table->columns[1].codes[row], ==, row);
    }
    g_assert_cmpfloat_with_epsilon(cw_job_progress(job), 1, 1e-9);

    g_cancellable_cancel(cancellable);
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_table_read(source, &CW_READ_OPTIONS_DEFAULT, job, &error));
    g_assert_true(cw_error_is_cancel(error));
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/reading/spellings-of-one-table", test_spellings_of_one_table);
    g_test_add_func("/reading/names", test_names);
    g_test_add_func("/reading/quotes", test_quotes);
    g_test_add_func("/reading/quotation", test_a_quotation_ends_with_its_cell);
    g_test_add_func("/reading/split-once", test_a_row_is_split_once_for_all_its_cells);
    g_test_add_func("/reading/japanese", test_the_advised_encoding_reads_japanese_windows);
    g_test_add_func("/reading/doubts-are-voiced", test_doubts_are_voiced);
    g_test_add_func("/reading/a-late-row-settles-the-dates", test_a_late_row_settles_the_dates);
    g_test_add_func("/reading/refusals", test_refusals);
    g_test_add_func("/reading/long-row", test_a_long_row_is_refused_first);
    g_test_add_func("/reading/long-arff-name", test_a_long_arff_name_is_cut_safely);
    g_test_add_func("/reading/lines-in-utf-16", test_lines_are_counted_as_characters);
    g_test_add_func("/reading/chosen-options", test_chosen_options);
    g_test_add_func("/reading/threads-and-cancel", test_threads_and_cancel);
    return g_test_run();
}
