#include "engine/table/cells.h"

#include "engine/base/i18n.h"
#include "engine/base/random.h"
#include "engine/base/warnings.h"
#include "engine/table/levels.h"
#include "engine/table/markers.h"
#include "engine/values/date.h"
#include "engine/values/inexact.h"
#include "engine/values/number.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#define BLOCK_BYTES (1 << 18)
#define MOST_REPEATS 8

typedef enum { PLAIN, STRAY, BOUND, INFINITE, MINUS_INFINITE } Oddity;

/* Rows that one thread reads. Until levels are assigned, a word's code is its offset in `words`. */
typedef struct {
    char *words;
    gsize n_bytes;
    gsize n_short, first_short;
} Block;

typedef struct {
    const CwRowSource *rows;
    const CwPlan *plans;
    CwColumn **columns;
    guint n_plans, n_wordy;
    Block *blocks;
    gsize n_blocks, block_rows;
    guint8 **oddities; /* per plan of numbers or dates, an Oddity per row */
} Reading;

static void reading_clear(Reading *self)
{
    for (gsize i = 0; self->blocks && i < self->n_blocks; i++)
        cw_scratch_drop(self->rows->scratch, self->blocks[i].words);
    g_free(self->blocks);
    for (guint i = 0; self->oddities && i < self->n_plans; i++)
        cw_scratch_drop(self->rows->scratch, self->oddities[i]);
    g_free(self->oddities);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

static Oddity read_odd_cell(const CwPlan *plan, const char *cell, double *value)
{
    *value = NAN;
    if (cw_markers_say_missing(plan->markers, plan->column, cell, TRUE))
        return PLAIN;
    if (plan->type == CW_TYPE_DATE)
        return STRAY;
    int sign = cw_infinity_sign(cell);
    if (sign)
        return sign > 0 ? INFINITE : MINUS_INFINITE;
    if (cw_bound_parse(cell, plan->decimal, *plan->unit ? plan->unit : NULL, value))
        return BOUND;
    *value = NAN;
    return STRAY;
}

static inline gboolean read_plain_cell(const CwPlan *plan, const char *cell, double *value)
{
    if (plan->type != CW_TYPE_DATE)
        return cw_number_parse(cell, plan->decimal, *plan->unit ? plan->unit : NULL, value);
    return cw_markers_judge_text(plan->markers, plan->column, cell) != CW_MARKED_MISSING &&
           cw_date_parse(cell, plan->dates, value);
}

static gboolean read_block(gsize index, CwJob *job, gpointer data, GError **error)
{
    const Reading *self = data;
    const CwRowSource *rows = self->rows;
    Block *block = &self->blocks[index];
    gsize begin = index * self->block_rows, end = MIN(begin + self->block_rows, rows->n_rows);
    gsize span = cw_row_source_text_size(rows, begin, end);
    gsize used = 0;
    g_autofree char *words =
        cw_try_new(char, self->n_wordy ? span + (end - begin) * self->n_wordy : 0, error);
    if (!words)
        return FALSE;
    g_autoptr(CwRowCursor) cursor = cw_row_cursor_new(rows);
    for (gsize row = begin; row < end; row++) {
        const CwRecord *record = cw_row_cursor_read(cursor, row, error);
        if (!record)
            return FALSE;
        if (record->n_cells < rows->width && block->n_short++ == 0)
            block->first_short = row;
        for (guint i = 0; i < self->n_plans; i++) {
            const char *cell = record->cells[self->plans[i].column];
            CwColumn *column = self->columns[i];
            if (column->codes) {
                column->codes[row] = (guint32)used;
                used = g_stpcpy(words + used, cell) + 1 - words;
            } else if (!read_plain_cell(&self->plans[i], cell, &column->numbers[row])) {
                self->oddities[i][row] =
                    read_odd_cell(&self->plans[i], cell, &column->numbers[row]);
            }
        }
    }
    cw_scratch_pass(rows->scratch, (end - begin) * self->n_plans * sizeof(double));
    block->n_bytes = used;
    block->words = cw_scratch_take(rows->scratch, g_steal_pointer(&words), used, error);
    return block->words != NULL;
}

static gboolean count_oddities(CwColumn *column, const guint8 *oddities, gsize n_rows,
                               GError **error)
{
    CwOddCells *const kinds[] = {NULL, &column->strays, &column->bounds, &column->infinite,
                                 &column->infinite};
    for (gsize row = 0; row < n_rows; row++) {
        cw_scratch_step(column->scratch, row);
        if (oddities[row] == PLAIN)
            continue;
        CwOddCells *cells = kinds[oddities[row]];
        if (cells->count < CW_ODD_CELLS_KEPT)
            cells->rows[cells->count] = (guint32)row;
        cells->count++;
    }
    if (column->infinite.count == 0)
        return TRUE;
    column->infinities = cw_scratch_array(column->scratch, gint8, n_rows, error);
    for (gsize row = 0; column->infinities && row < n_rows; row++) {
        cw_scratch_step(column->scratch, row);
        column->infinities[row] = (oddities[row] == INFINITE) - (oddities[row] == MINUS_INFINITE);
    }
    return column->infinities != NULL;
}

static gboolean finish_numbers(const Reading *self, guint index, GError **error)
{
    const CwPlan *plan = &self->plans[index];
    CwColumn *column = self->columns[index];
    gsize n_rows = self->rows->n_rows;
    gboolean marked =
        plan->type == CW_TYPE_NUMERIC && cw_markers_apply_to(plan->markers, plan->column);
    for (gsize row = 0; marked && row < n_rows; row++) {
        cw_scratch_step(column->scratch, row);
        if (cw_markers_judge_number(plan->markers, plan->column, column->numbers[row]) ==
            CW_MARKED_MISSING)
            column->numbers[row] = NAN;
    }
    return count_oddities(column, self->oddities[index], n_rows, error);
}

static gboolean pass_block(const Reading *self, gsize index, CwJob *job, GError **error)
{
    cw_scratch_pass(self->rows->scratch,
                    self->blocks[index].n_bytes + self->block_rows * sizeof(guint32));
    return cw_job_check(job, error);
}

/* Finds out without holding the words: each level sets one bit, so there are at least as many
 * levels as bits. It gives up once repeats far outnumber them, and the levels then decide. */
static gboolean proves_text(const Reading *self, const CwPlan *plan, const CwColumn *column,
                            CwJob *job)
{
    gsize n_rows = self->rows->n_rows, count = 0, distinct = 0;
    g_autofree guint8 *bits = cw_try_new(guint8, n_rows, NULL);
    for (gsize index = 0, row = 0; bits && index < self->n_blocks; index++) {
        for (gsize end = MIN(row + self->block_rows, n_rows); row < end; row++) {
            g_autofree char *key =
                cw_spelling_key(self->blocks[index].words + column->codes[row], plan);
            if (!key)
                continue;
            gsize bit = cw_random_new(0, key).state % (8 * n_rows);
            count++;
            distinct += !(bits[bit / 8] >> bit % 8 & 1);
            bits[bit / 8] |= 1 << bit % 8;
        }
        if (!pass_block(self, index, job, NULL) || count > MOST_REPEATS * distinct)
            return FALSE;
    }
    return cw_words_are_text(distinct, count);
}

static gboolean finish_words(const Reading *self, const CwPlan *plan, CwColumn *column, CwJob *job,
                             GError **error)
{
    g_autoptr(CwSpellings) spellings = cw_spellings_new(column->scratch != NULL);
    for (gsize index = 0, row = 0; index < self->n_blocks; index++) {
        const char *words = self->blocks[index].words;
        for (gsize end = MIN(row + self->block_rows, self->rows->n_rows); row < end; row++)
            if (!cw_spellings_add(spellings, words + column->codes[row], &column->codes[row],
                                  error))
                return FALSE;
        if (!pass_block(self, index, job, error))
            return FALSE;
    }
    return cw_spellings_merge(spellings, plan, column, self->rows->n_rows, job, error);
}

static gboolean finish_column(gsize index, CwJob *job, gpointer data, GError **error)
{
    const Reading *self = data;
    const CwPlan *plan = &self->plans[index];
    CwColumn *column = self->columns[index];
    gsize n_rows = self->rows->n_rows;
    gboolean is_long = n_rows * CW_BYTES_PER_SPELLING > cw_scratch_slice(column->scratch);
    if (column->codes && plan->skips_text && is_long && proves_text(self, plan, column, job)) {
        *column = (CwColumn){column->name,
                             CW_TYPE_TEXT,
                             .levels = g_ptr_array_new(),
                             .decimal = plan->decimal,
                             .dates = plan->dates,
                             .evidence = plan->evidence};
        return TRUE;
    }
    if (column->numbers ? !finish_numbers(self, index, error)
                        : !finish_words(self, plan, column, job, error))
        return FALSE;
    column->summary = cw_column_summarise(column, NULL, n_rows);
    column->n_missing = n_rows - column->summary.count;
    return TRUE;
}

/* The system grants more than it has, and would end the program when the memory came to be used.
 * A study holds the cells at least twice. */
static gboolean check_memory(const Reading *self, GError **error)
{
    gsize n_rows = self->rows->n_rows;
    double needed = 2.0 * sizeof(double) * n_rows * self->n_plans +
                    cw_row_source_text_size(self->rows, 0, n_rows);
    double present = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    if (needed <= present || present <= 0 || self->rows->scratch)
        return TRUE;
    g_autofree char *size = g_format_size((guint64)needed);
    return cw_fail(
        error, CW_ERROR_LIMIT,
        _("“%s” would need about %s of memory, more than this computer has. Use fewer rows or columns."),
        self->rows->name, size);
}

static gboolean allocate(Reading *self, GError **error)
{
    self->oddities = g_new0(guint8 *, self->n_plans);
    for (guint i = 0; i < self->n_plans; i++) {
        const CwPlan *plan = &self->plans[i];
        CwColumn *column = self->columns[i];
        char *name = g_steal_pointer(&column->name);
        cw_column_clear(column);
        *column = (CwColumn){name,
                             plan->type,
                             .decimal = plan->decimal,
                             .dates = plan->dates,
                             .evidence = plan->evidence,
                             .holds_codes = plan->holds_codes,
                             .scratch = self->rows->scratch};
        if (column->type == CW_TYPE_NUMERIC || column->type == CW_TYPE_DATE)
            column->numbers = cw_scratch_array(column->scratch, double, self->rows->n_rows, error);
        else
            column->codes = cw_scratch_array(column->scratch, guint32, self->rows->n_rows, error);
        if (column->numbers)
            self->oddities[i] =
                cw_scratch_array(column->scratch, guint8, self->rows->n_rows, error);
        if (!self->oddities[i] && !column->codes)
            return FALSE;
        self->n_wordy += column->codes != NULL;
    }
    self->blocks = cw_try_new(Block, self->n_blocks, error);
    return self->blocks != NULL;
}

static void warn_of_short_rows(const Reading *self, GPtrArray *warnings)
{
    gsize count = 0, first = 0;
    for (gsize index = self->n_blocks; index-- > 0;) {
        count += self->blocks[index].n_short;
        first = self->blocks[index].n_short ? self->blocks[index].first_short : first;
    }
    if (count == 0)
        return;
    g_autofree char *line = g_strdup_printf("%zu", cw_row_source_line(self->rows, first));
    cw_warn(warnings, CW_WARN_SHORT_ROWS, .count = count, .other = line);
}

gboolean cw_cells_read(const CwRowSource *rows, const CwPlan *plans, guint n_plans,
                       CwColumn **columns, GPtrArray *warnings, CwJob *job, GError **error)
{
    g_auto(Reading) self = {rows, plans, columns, n_plans};
    gsize size = cw_row_source_text_size(rows, 0, rows->n_rows);
    self.block_rows = MAX(BLOCK_BYTES * rows->n_rows / MAX(size, 1), 1);
    self.n_blocks = (rows->n_rows + self.block_rows - 1) / self.block_rows;
    if (!check_memory(&self, error) || !allocate(&self, error) ||
        !cw_job_for_each(job, 0.8, self.n_blocks, read_block, &self, error) ||
        !cw_job_for_each(job, 0.2, n_plans, finish_column, &self, error))
        return FALSE;
    if (warnings)
        warn_of_short_rows(&self, warnings);
    return TRUE;
}
