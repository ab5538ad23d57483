#include "engine/formulas/evaluate.h"

#include "engine/base/format.h"
#include "engine/files/row-batch.h"
#include "engine/formulas/functions.h"

#include "engine/base/i18n.h"
#include <math.h>
#include <sqlite3.h>
#include <string.h>

#define BLOCK_ROWS 8192
#define ROWS_PER_CHECK 64
#define LARGEST_WHOLE 9e15
/* Of a block: so much text for each row is no column. */
#define MOST_BYTES (BLOCK_ROWS * (gsize)2000)

enum { SAW_NUMBER = 1, SAW_DATE = 2, SAW_WORD = 4 };

typedef struct {
    const CwFormula *formula;
    const CwColumn *const *columns;
    CwResults *results;
    guint seen;
} Evaluation;

static gsize count_blocks(const CwResults *self)
{
    return (self->n_rows + BLOCK_ROWS - 1) / BLOCK_ROWS;
}

void cw_results_free(CwResults *self)
{
    for (gsize block = 0; block < count_blocks(self); block++)
        cw_scratch_drop(self->scratch, self->blocks[block]);
    g_free(self->blocks);
    cw_scratch_drop(self->scratch, self->starts);
    g_free(self);
}

const char *cw_results_cell(const CwResults *self, gsize row)
{
    return self->blocks[row / BLOCK_ROWS] + self->starts[row];
}

gsize cw_results_size(const CwResults *self, gsize begin, gsize end)
{
    gsize size = 0;
    for (; begin < end; begin = (begin / BLOCK_ROWS + 1) * BLOCK_ROWS) {
        gsize last = MIN(end, (begin / BLOCK_ROWS + 1) * BLOCK_ROWS) - 1;
        size += self->starts[last] - self->starts[begin] + strlen(cw_results_cell(self, last)) + 1;
        cw_scratch_pass(self->scratch, 2 * (last - begin) * sizeof *self->starts);
    }
    return size;
}

/* A whole number is bound as one, so that it reads 3 and not 3.0 within a text. */
static void bind(sqlite3_stmt *statement, int place, const CwColumn *column, gsize row)
{
    if (cw_column_is_missing(column, row))
        sqlite3_bind_null(statement, place);
    else if (column->codes)
        sqlite3_bind_text(statement, place, column->levels->pdata[column->codes[row]], -1,
                          SQLITE_STATIC);
    else if (column->type == CW_TYPE_DATE)
        sqlite3_bind_text(statement, place, cw_date_to_string(column->numbers[row]), -1, g_free);
    else if (column->numbers[row] == floor(column->numbers[row]) &&
             fabs(column->numbers[row]) < LARGEST_WHOLE)
        sqlite3_bind_int64(statement, place, (sqlite3_int64)column->numbers[row]);
    else
        sqlite3_bind_double(statement, place, column->numbers[row]);
}

/* Returns what kind of value it was. */
static guint add_result(sqlite3_stmt *statement, CwRowBatch *cells)
{
    int type = sqlite3_column_type(statement, 0);
    double value = type == SQLITE_FLOAT ? sqlite3_column_double(statement, 0) : NAN;
    CwText number = isfinite(value) ? cw_format_exact(value + 0.0) : (CwText){""};
    const char *text = type == SQLITE_FLOAT || type == SQLITE_NULL
                           ? number.text
                           : (const char *)sqlite3_column_text(statement, 0);
    text = text && g_utf8_validate(text, -1, NULL) ? text : "";
    cw_row_batch_append(cells, text, strlen(text) + 1);
    if (!*text || type != SQLITE_TEXT)
        return *text ? SAW_NUMBER : 0;
    return strspn(text, "0123456789") == 4 && cw_date_parse(text, CW_DATES_GUESS, &value)
               ? SAW_DATE
               : SAW_WORD;
}

static gboolean run_rows(Evaluation *self, sqlite3_stmt *statement, gsize begin, CwRowBatch *cells,
                         CwJob *job, GError **error)
{
    guint seen = 0;
    for (gsize row = begin; row < MIN(begin + BLOCK_ROWS, self->results->n_rows); row++) {
        for (guint input = 0; input < self->formula->inputs->len; input++)
            bind(statement, (int)input + 1, self->columns[input], row);
        int status = sqlite3_step(statement);
        if (status == SQLITE_TOOBIG || cells->size > MOST_BYTES)
            return cw_formula_refuse(self->formula->text, error, _("Its results are too long."));
        if (status != SQLITE_ROW)
            return cw_formula_refuse(self->formula->text, error, "%s",
                                     sqlite3_errmsg(sqlite3_db_handle(statement)));
        self->results->starts[row] = cells->size;
        seen |= add_result(statement, cells);
        sqlite3_reset(statement);
        if (row % ROWS_PER_CHECK == 0 && !cw_job_check(job, error))
            return FALSE;
    }
    g_atomic_int_or(&self->seen, seen);
    return !cells->failed || cw_fail_for_memory(error);
}

static gboolean run_block(gsize block, CwJob *job, gpointer data, GError **error)
{
    Evaluation *self = data;
    sqlite3 *calculator = cw_calculator_open();
    sqlite3_stmt *statement = NULL;
    CwRowBatch cells = {0};
    gboolean done = calculator && sqlite3_prepare_v2(calculator, self->formula->sql, -1, &statement,
                                                     NULL) == SQLITE_OK
                        ? run_rows(self, statement, block * BLOCK_ROWS, &cells, job, error)
                        : cw_fail_for_memory(error);
    sqlite3_finalize(statement);
    sqlite3_close(calculator);
    CwResults *results = self->results;
    cw_scratch_pass(results->scratch,
                    BLOCK_ROWS * sizeof(double) * (self->formula->inputs->len + 1));
    if (done)
        results->blocks[block] =
            cw_scratch_take(results->scratch, g_steal_pointer(&cells.data), cells.size, error);
    cw_row_batch_clear(&cells);
    return results->blocks[block] != NULL;
}

CwResults *cw_formula_evaluate(const CwFormula *formula, const CwColumn *const *columns,
                               const CwRowSource *rows, CwJob *job, GError **error)
{
    gsize n_rows = rows->n_rows;
    g_autoptr(CwResults) self = g_new(CwResults, 1);
    *self = (CwResults){n_rows, cw_scratch_array(rows->scratch, gsize, n_rows, error),
                        g_new0(char *, n_rows / BLOCK_ROWS + 1), .scratch = rows->scratch};
    Evaluation evaluation = {formula, columns, self};
    if (!self->starts ||
        !cw_job_for_each(job, 1, count_blocks(self), run_block, &evaluation, error))
        return NULL;
    self->type = evaluation.seen == SAW_DATE
                     ? CW_TYPE_DATE
                     : (evaluation.seen <= SAW_NUMBER ? CW_TYPE_NUMERIC : CW_TYPE_CATEGORICAL);
    return g_steal_pointer(&self);
}
