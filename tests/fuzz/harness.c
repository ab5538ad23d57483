/* Takes any bytes through reading, checking and writing, and reads back what was written. */
#include "fuzz/harness.h"

#include "engine/base/warnings.h"
#include "engine/checks/prepare.h"
#include "engine/files/sink-formats.h"
#include "engine/formulas/derive.h"
#include "engine/table/write-cells.h"
#include "support/workbooks.h"

#include <math.h>
#include <string.h>

/* The options come from the length, so that the input stays a plain table. Most are guessed. */
static CwReadOptions options_for(size_t size)
{
    static const CwReadOptions unusual[] = {
        {NULL, ' ', ',', 0}, {NULL, ';', '.', 2}, {"UTF-16", 0, 0, 1}, {"BIG5", '\t', 0, 0}};
    return size % 16 < G_N_ELEMENTS(unusual) ? unusual[size % 16] : CW_READ_OPTIONS_DEFAULT;
}

static void check_cells(const CwTable *table)
{
    for (gsize row = 0; row < table->n_rows; row++) {
        for (guint column = 0; column < table->n_columns; column++) {
            g_autofree char *text = cw_table_cell_text(table, row, column);
            g_assert_true(g_utf8_validate(text, -1, NULL));
        }
    }
}

/* The reader skips empty lines, and those that repeat the header. */
static gboolean is_skipped(const CwRowBatch *batch, gsize header_size, gsize start)
{
    g_autofree char *line = g_strndup(batch->data + start, batch->size - start);
    return !line[strspn(line, ",\x1a\n")] ||
           (strlen(line) == header_size && memcmp(line, batch->data, header_size) == 0);
}

/* `kept` receives the rows that must be read back. */
static GBytes *export(const CwTable *table, GArray *kept)
{
    g_auto(CwRowBatch) batch = {&cw_csv_format, .starts_file = TRUE};
    g_autoptr(CwRowCursor) cursor = cw_row_cursor_new(table->rows);
    cw_write_table_names(&batch, table);
    cw_row_batch_end_row(&batch);
    gsize header_size = batch.size;
    for (gsize row = 0; row < table->n_rows; row++) {
        gsize start = batch.size;
        g_assert_true(cw_write_table_cells(&batch, table, NULL, cursor, row, NULL));
        cw_row_batch_end_row(&batch);
        if (!is_skipped(&batch, header_size, start))
            g_array_append_val(kept, row);
    }
    g_assert_false(batch.failed);
    return g_bytes_new(batch.data, batch.size);
}

static void check_numbers(const CwTable *table, const CwTable *again, const GArray *kept)
{
    for (guint index = 0; index < table->n_columns; index++) {
        if (table->columns[index].type != CW_TYPE_NUMERIC)
            continue;
        CwColumn column;
        g_assert_true(cw_table_retype(again, index, CW_TYPE_NUMERIC, &column, NULL, NULL));
        for (gsize row = 0; row < again->n_rows; row++) {
            double number = table->columns[index].numbers[g_array_index(kept, gsize, row)];
            if (!isnan(number))
                g_assert_cmpfloat(column.numbers[row], ==, number);
        }
        cw_column_clear(&column);
    }
}

static void check_export(const CwTable *table)
{
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(gsize));
    g_autoptr(GBytes) written = export(table, kept);
    if (kept->len == 0)
        return;
    g_autoptr(CwSource) source = cw_source_new("again.csv", written);
    g_autoptr(GError) error = NULL;
    g_autoptr(CwTable) again =
        cw_table_read(source, &(CwReadOptions){NULL, ',', '.', 1}, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(again->n_columns, ==, table->n_columns);
    if (cw_warnings_find(again->warnings, "footer"))
        g_assert_cmpuint(again->n_rows, <, kept->len);
    else
        g_assert_cmpuint(again->n_rows, ==, kept->len);
    check_numbers(table, again, kept);
}

static void check_dataset(const CwTable *table, size_t size)
{
    CwRoles roles = {.target = size % 3 ? NULL : "2", .tidy = size % 5 ? 0 : size % 32};
    if (size % 7 == 0)
        cw_roles_set_type(&roles, "1", size / 7 % 4);
    g_autoptr(GArray) choices G_GNUC_UNUSED = roles.columns;
    g_autoptr(GError) error = NULL;
    g_autoptr(CwDataset) dataset = cw_dataset_new(table, &roles, FALSE, NULL, &error);
    g_assert_true((dataset == NULL) == (error != NULL));
    if (!dataset)
        return;
    g_autofree char *warnings = cw_warnings_text(dataset->warnings);
    g_assert_true(g_utf8_validate(warnings, -1, NULL));
    g_autoptr(CwFrame) matched = cw_dataset_match(dataset, table, NULL, TRUE, NULL, NULL, NULL);
    g_assert_nonnull(matched);
    g_assert_cmpuint(matched->n_rows, >=, dataset->frame->n_rows);
}

/* Every part of a workbook, with form feeds between them. */
static CwSource *pack_workbook(const char *text)
{
    const char *parts[] = {
        "_rels/.rels", NULL, "b.xml", NULL, "_rels/b.xml.rels",    NULL,       "s.xml", NULL,
        "t.xml",       NULL, "1.xml", NULL, "[Content_Types].xml", "<Types/>", NULL};
    g_auto(GStrv) contents = g_strsplit(text, "\f", 6);
    for (guint i = 0; i < 6; i++)
        parts[2 * i + 1] = i < g_strv_length(contents) ? contents[i] : "";
    return cw_test_zip("t.xlsx", parts);
}

/* Changed bytes would never pass a zip's checksum, so XML is packed here. */
static CwSource *source_for(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    if (g_str_has_prefix(text, "<row"))
        return cw_test_xlsx(text, size % 2);
    if (g_str_has_prefix(text, "<R>"))
        return pack_workbook(text);
    if (g_str_has_prefix(text, "<table:"))
        return cw_test_ods(text);
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    return cw_source_new("fuzz.csv", bytes);
}

static void check_formula(const uint8_t *data, size_t size)
{
    static const char rows[] = "a,d,w\n1.5,2025-01-31,x\n,,\n-3,2024-02-29 12:00,é\n";
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size),
                    *entry = g_strconcat("y=1*", g_strdelimit(text + 1, "\n", ' '), NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_static(rows, strlen(rows));
    g_autoptr(CwSource) source = cw_source_new("fuzz.csv", bytes);
    g_autoptr(CwTable) base = cw_table_read(source, &CW_READ_OPTIONS_DEFAULT, NULL, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(CwTable) table =
        cw_table_derive(base, &(CwFormulas){entry}, &(CwRoles){0}, NULL, NULL, &error);
    g_assert_true(table || g_utf8_validate(error->message, -1, NULL));
    if (table)
        check_cells(table);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0 && *data == '=')
        check_formula(data, size);
    g_autoptr(CwSource) source = source_for(data, size);
    CwReadOptions options = options_for(size);
    g_autofree char *preview = cw_source_preview(source, &options, 5);
    g_assert_true(g_utf8_validate(preview, -1, NULL));
    g_autoptr(GError) error = NULL;
    g_autoptr(CwTable) table = cw_table_read(source, &options, NULL, &error);
    if (!table) {
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
        return 0;
    }
    check_cells(table);
    check_export(table);
    check_dataset(table, size);
    return 0;
}
