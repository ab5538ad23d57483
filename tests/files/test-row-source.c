#include "engine/base/warnings.h"
#include "engine/files/row-source.h"
#include "support/support.h"
#include "support/tables.h"

static CwRowSource *open_rows(const CwSource *file, CwReadOptions *options)
{
    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    CwRowSource *rows = cw_row_source_open(file, options, warnings, NULL, NULL);
    g_assert_nonnull(rows);
    return rows;
}

static void assert_row(CwRowCursor *cursor, gsize row, const char *first, const char *second)
{
    const CwRecord *record = cw_row_cursor_read(cursor, row, NULL);
    g_assert_cmpstr(record->cells[0], ==, first);
    g_assert_cmpstr(record->cells[1], ==, second);
}

static void test_delimited_text(void)
{
    g_autoptr(CwSource) file = cw_test_source("Sales\nx;y\n007;\"a\nb\"\n\n2;c\n3;c\n4;c\n");
    CwReadOptions options = CW_READ_OPTIONS_DEFAULT;
    g_autoptr(CwRowSource) rows = open_rows(file, &options);
    g_assert_cmpint(options.delimiter, ==, ';');
    g_assert_cmpint(options.header_row, ==, 2);
    g_assert_cmpuint(rows->n_rows, ==, 4);
    g_assert_cmpuint(rows->width, ==, 2);
    g_assert_cmpstr(rows->names->pdata[1], ==, "y");
    g_assert_cmpint(rows->target, ==, -1);
    g_assert_cmpuint(cw_row_source_line(rows, 1), ==, 6);
    g_assert_cmpuint(cw_row_source_text_size(rows, 1, 4), ==, 12);

    g_autoptr(CwRowCursor) cursor = cw_row_cursor_new(rows);
    assert_row(cursor, 3, "4", "c");
    assert_row(cursor, 0, "007", "a\nb");
}

static void test_a_format_declares_its_columns(void)
{
    static const char keel[] = "@relation r\n@attribute y {1,2}\n@attribute x real\n@outputs y\n"
                               "@data\n1, 0.5\n2, 1.5\n";
    gsize size = 0;
    char *wide = g_convert(keel, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(wide, size);
    g_autoptr(CwSource) file = cw_source_new("keel.dat", bytes);
    CwReadOptions options = {"UTF-16", .header_row = CW_HEADER_GUESS};
    g_autoptr(CwRowSource) rows = open_rows(file, &options);
    g_assert_cmpint(rows->target, ==, 0);
    g_assert_cmpint(g_array_index(rows->declared, CwDeclared, 0), ==, CW_DECLARED_CATEGORIES);
    g_assert_cmpint(g_array_index(rows->declared, CwDeclared, 1), ==, 0);
    g_assert_cmpuint(cw_row_source_line(rows, 1), ==, 7);

    g_autoptr(CwRowCursor) cursor = cw_row_cursor_new(rows);
    assert_row(cursor, 1, "2", "1.5");
}

static void test_a_cursor_outlasts_a_broken_row(void)
{
    g_autoptr(CwSource) file = cw_test_source("x,y\n1,a\n2,b,c\n3\n4,a\n5,b\n");
    CwReadOptions options = CW_READ_OPTIONS_DEFAULT;
    g_autoptr(CwRowSource) rows = open_rows(file, &options);
    g_autoptr(CwRowCursor) cursor = cw_row_cursor_new(rows);
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_row_cursor_read(cursor, 1, &error));
    cw_assert_contains(error->message, "Line 3");
    g_assert_cmpstr(cw_row_source_cell(rows, 1, 0), ==, "");
    g_assert_cmpuint(cw_row_cursor_read(cursor, 2, NULL)->n_cells, ==, 1);
    assert_row(cursor, 2, "3", "");
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/row-source/delimited", test_delimited_text);
    g_test_add_func("/row-source/declared", test_a_format_declares_its_columns);
    g_test_add_func("/row-source/broken-row", test_a_cursor_outlasts_a_broken_row);
    return g_test_run();
}
