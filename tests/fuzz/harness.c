/* Takes any bytes through reading, checking and writing, and reads back what was written. */
#include "fuzz/harness.h"

#include "engine/base/warnings.h"
#include "engine/checks/prepare.h"
#include "engine/table/csv-writer.h"

/* The options come from the length, so that the input stays a plain table. Most are guessed. */
static CwReadOptions options_for(size_t size)
{
    static const CwReadOptions unusual[] = {
        {NULL, ' ', ',', 0}, {NULL, ';', '.', 2}, {"UTF-16", 0, 0, 1}, {"BIG5", '\t', 0, 0}};
    return size % 16 < G_N_ELEMENTS(unusual) ? unusual[size % 16] : CW_READ_OPTIONS_DEFAULT;
}

static void check_cells(const CwTable *table)
{
    g_autoptr(CwCsvWriter) writer = cw_csv_writer_new();
    cw_csv_writer_table_names(writer, table);
    cw_csv_writer_end_row(writer);
    for (gsize row = 0; row < table->n_rows; row++) {
        for (guint column = 0; column < table->n_columns; column++) {
            g_autofree char *text = cw_table_cell_text(table, row, column);
            g_assert_true(g_utf8_validate(text, -1, NULL));
        }
        cw_csv_writer_table_row(writer, table, NULL, row);
        cw_csv_writer_end_row(writer);
    }
    g_autoptr(GBytes) written = cw_csv_writer_finish(writer, NULL);
    g_assert_nonnull(written);
    g_autoptr(CwSource) source = cw_source_new("again.csv", written);
    g_autoptr(CwTable) again =
        cw_table_read(source, &(CwReadOptions){NULL, ',', '.', 1}, NULL, NULL);
    if (again)
        g_assert_cmpuint(again->n_columns, ==, table->n_columns);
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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(CwSource) source = cw_source_new("fuzz.csv", bytes);
    CwReadOptions options = options_for(size);
    g_autofree char *preview = cw_source_preview(source, options.encoding, 5);
    g_assert_true(g_utf8_validate(preview, -1, NULL));
    g_autoptr(GError) error = NULL;
    g_autoptr(CwTable) table = cw_table_read(source, &options, NULL, &error);
    if (!table) {
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
        return 0;
    }
    check_cells(table);
    check_dataset(table, size);
    return 0;
}
