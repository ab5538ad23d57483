#include "engine/table/write-cells.h"

#include "engine/base/format.h"
#include "engine/values/inexact.h"
#include "engine/values/number.h"
#include "engine/values/words.h"

#include <math.h>

void cw_write_level(CwRowBatch *batch, const CwColumn *column, const char *level)
{
    g_autofree char *quoted =
        column->single_quoted && *level ? g_strconcat("'", level, "'", NULL) : NULL;
    cw_row_batch_text(batch, quoted ? quoted : level);
}

void cw_write_table_names(CwRowBatch *batch, const CwTable *table)
{
    for (guint column = 0; column < table->n_columns; column++)
        cw_row_batch_text(batch, table->columns[column].name);
}

/* A bound keeps its sign. */
static void add_respelt_number(CwRowBatch *batch, const CwColumn *column, gsize row,
                               const char *typed)
{
    double limit = 0;
    const char *sign =
        column->bounds.count ? cw_bound_parse(typed, column->decimal, NULL, &limit) : NULL;
    if (!sign) {
        cw_row_batch_number(batch, column->numbers[row]);
        return;
    }
    CwText number = cw_format_exact(limit);
    g_autofree char *bound =
        *sign == '+' ? g_strconcat(number.text, sign, NULL) : g_strconcat(sign, number.text, NULL);
    cw_row_batch_text(batch, bound);
}

/* As typed, where that reads back as the same value: 00123 and a 19-digit key lose nothing. */
static void add_table_cell(CwRowBatch *batch, const CwColumn *column, gsize row, const char *typed)
{
    double value = 0;
    if (column->type == CW_TYPE_CATEGORICAL && !cw_column_is_missing(column, row))
        cw_write_level(batch, column, column->levels->pdata[column->codes[row]]);
    else if (column->type == CW_TYPE_DATE)
        cw_row_batch_date(batch, column->numbers[row], typed);
    else if (column->type != CW_TYPE_NUMERIC)
        cw_row_batch_text(batch, typed);
    else if (isnan(column->numbers[row]))
        cw_row_batch_text(batch, cw_word_is_missing_number(typed) ? "" : typed);
    else if (cw_number_parse_plain(typed, '.', &value) && value == column->numbers[row])
        cw_row_batch_digits(batch, typed);
    else
        add_respelt_number(batch, column, row, typed);
}

gboolean cw_write_table_cells(CwRowBatch *batch, const CwTable *table,
                              const CwColumn *const *columns, CwRowCursor *cursor, gsize row,
                              GError **error)
{
    const CwRecord *record = cw_row_cursor_read(cursor, row, error);
    for (guint i = 0; record && i < table->n_columns; i++)
        add_table_cell(batch, columns ? columns[i] : &table->columns[i], row, record->cells[i]);
    return record != NULL;
}

gboolean cw_write_picked_cells(CwRowBatch *batch, const GArray *columns, gsize place,
                               CwRowCursor *cursor, gsize row, GError **error)
{
    const CwRecord *record = cw_row_cursor_read(cursor, row, error);
    for (guint i = 0; record && i < columns->len; i++)
        add_table_cell(batch, &g_array_index(columns, CwColumn, i), place, record->cells[i]);
    return record != NULL;
}

GArray *cw_pick_cells(const CwTable *table, const CwColumn *const *columns, const guint32 *rows,
                      gsize count, GError **error)
{
    g_autofree guint32 *order = cw_scratch_order(rows, count, error);
    g_autoptr(GArray) picked = g_array_new(FALSE, TRUE, sizeof(CwColumn));
    g_array_set_clear_func(picked, (GDestroyNotify)cw_column_clear);
    g_array_set_size(picked, table->n_columns);
    for (guint i = 0; order && i < table->n_columns; i++)
        if (!cw_column_pick(columns ? columns[i] : &table->columns[i], rows, order, count,
                            &g_array_index(picked, CwColumn, i), error))
            return NULL;
    return order ? g_steal_pointer(&picked) : NULL;
}
