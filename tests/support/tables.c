#include "support/tables.h"
#include "engine/base/warnings.h"
#include "engine/checks/prepare.h"
#include "support/support.h"

#include <string.h>

CwSource *cw_test_source(const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return cw_source_new("test.csv", bytes);
}

CwTable *cw_test_table(const char *text)
{
    g_autoptr(CwSource) source = cw_test_source(text);
    g_autoptr(GError) error = NULL;
    CwTable *table = cw_table_read(source, &CW_READ_OPTIONS_DEFAULT, NULL, &error);
    g_assert_no_error(error);
    return table;
}

CwDataset *cw_test_dataset(const char *text, const CwRoles *roles)
{
    g_autoptr(CwTable) table = cw_test_table(text);
    g_autoptr(GError) error = NULL;
    CwDataset *dataset = cw_dataset_new(table, roles ? roles : &(CwRoles){0}, FALSE, NULL, &error);
    g_assert_no_error(error);
    return dataset;
}

char *cw_test_describe(const CwTable *table)
{
    GString *text = g_string_new(NULL);
    for (guint column = 0; column < table->n_columns; column++)
        g_string_append_printf(text, column ? "|%s" : "%s", table->columns[column].name);
    for (gsize row = 0; row < table->n_rows; row++) {
        for (guint column = 0; column < table->n_columns; column++) {
            g_autofree char *cell = cw_table_cell_text(table, row, column);
            g_string_append_printf(text, column ? "|%s" : " / %s", cell);
        }
    }
    return g_string_free(text, FALSE);
}

char *cw_test_lines(const char *header, guint count, const char *format)
{
    GString *text = g_string_new(header);
    for (guint line = 1; line <= count; line++) {
        for (const char *at = format; *at; at++) {
            if (*at == '#')
                g_string_append_printf(text, "%u", line);
            else
                g_string_append_c(text, *at);
        }
    }
    return g_string_free(text, FALSE);
}

CwOutput *cw_test_output(void)
{
    g_autofree char *path = cw_test_path("out.csv");
    CwOutput *output = cw_output_new(path, NULL);
    g_assert_nonnull(output);
    return output;
}

char *cw_test_output_text(CwOutput *output)
{
    char *text = NULL;
    g_assert_true(cw_output_commit(output, NULL));
    g_assert_true(g_file_get_contents(cw_output_path(output), &text, NULL, NULL));
    return text;
}

void cw_assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        g_error("“%s” does not contain “%s”", text, part);
}

void cw_assert_warns(const GPtrArray *warnings, const char *code, const char *part)
{
    const CwWarning *warning = cw_warnings_find(warnings, code);
    if (!warning)
        g_error("There is no warning “%s” among: %s", code, cw_warnings_text(warnings));
    g_autofree char *text = cw_warning_text(warning);
    cw_assert_contains(text, part);
}
