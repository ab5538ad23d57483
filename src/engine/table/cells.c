#include "engine/table/cells.h"

#include "engine/base/format.h"
#include "engine/base/warnings.h"
#include "engine/table/date.h"
#include "engine/table/levels.h"
#include "engine/table/number.h"
#include "engine/table/scanner.h"
#include "engine/table/words.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#define BLOCK_BYTES (1 << 18)

/* Rows that one thread reads. Until levels are assigned, a word's code is its offset in `words`. */
typedef struct {
    char *words;
    gsize n_short, first_short;
} Block;

typedef struct {
    const CwSheet *sheet;
    const CwPlan *plans;
    CwColumn **columns;
    guint n_plans, n_wordy;
    Block *blocks;
    gsize n_blocks, block_rows;
} Reading;

static void reading_clear(Reading *self)
{
    for (gsize i = 0; self->blocks && i < self->n_blocks; i++)
        g_free(self->blocks[i].words);
    g_free(self->blocks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

/* A stray cell is a NAN with its sign set, until finish_numbers() has counted it. */
static double read_value(const CwPlan *plan, const char *cell)
{
    double value = 0;
    if (plan->type == CW_TYPE_DATE
            ? cw_date_parse(cell, plan->dates, &value)
            : cw_number_parse(cell, plan->decimal, *plan->unit ? plan->unit : NULL, &value))
        return value;
    return copysign(NAN, cw_word_is_missing_number(cell) ? 1 : -1);
}

static gboolean read_block(gsize index, CwJob *job, gpointer data, GError **error)
{
    const Reading *self = data;
    const CwSheet *sheet = self->sheet;
    Block *block = &self->blocks[index];
    gsize begin = index * self->block_rows, end = MIN(begin + self->block_rows, sheet->n_rows);
    gsize span = (end < sheet->n_rows ? sheet->starts[end] : sheet->size) - sheet->starts[begin];
    gsize used = 0;
    block->words =
        cw_try_new(char, self->n_wordy ? span + (end - begin) * self->n_wordy : 0, error);
    if (!block->words)
        return FALSE;
    g_autoptr(CwScanner) scanner = cw_scanner_new(sheet);
    for (gsize row = begin; row < end; row++) {
        const CwRecord *record = cw_scanner_row(scanner, row, error);
        if (!record)
            return FALSE;
        if (record->n_cells < sheet->width && block->n_short++ == 0)
            block->first_short = row;
        for (guint i = 0; i < self->n_plans; i++) {
            const char *cell = record->cells[self->plans[i].column];
            CwColumn *column = self->columns[i];
            if (column->numbers) {
                column->numbers[row] = read_value(&self->plans[i], cell);
            } else {
                column->codes[row] = (guint32)used;
                used = g_stpcpy(block->words + used, cell) + 1 - block->words;
            }
        }
    }
    block->words = g_realloc(block->words, used + 1);
    return TRUE;
}

static void finish_numbers(CwColumn *column, gsize n_rows)
{
    for (gsize row = 0; row < n_rows; row++) {
        if (!isnan(column->numbers[row]) || !signbit(column->numbers[row]))
            continue;
        column->numbers[row] = NAN;
        if (column->n_strays < CW_STRAYS_KEPT)
            column->stray_rows[column->n_strays] = (guint32)row;
        column->n_strays++;
    }
}

static gboolean finish_words(const Reading *self, CwColumn *column, CwJob *job, GError **error)
{
    g_autoptr(CwSpellings) spellings = cw_spellings_new();
    for (gsize index = 0, row = 0; index < self->n_blocks; index++) {
        const char *words = self->blocks[index].words;
        for (gsize end = MIN(row + self->block_rows, self->sheet->n_rows); row < end; row++)
            if (!cw_spellings_add(spellings, words + column->codes[row], &column->codes[row],
                                  error))
                return FALSE;
        if (!cw_job_check(job, error))
            return FALSE;
    }
    return cw_spellings_merge(spellings, column, self->sheet->n_rows, job, error);
}

static gboolean finish_column(gsize index, CwJob *job, gpointer data, GError **error)
{
    const Reading *self = data;
    CwColumn *column = self->columns[index];
    gsize n_rows = self->sheet->n_rows;
    if (column->numbers)
        finish_numbers(column, n_rows);
    else if (!finish_words(self, column, job, error))
        return FALSE;
    column->summary = cw_column_summarise(column, NULL, n_rows);
    column->n_missing = n_rows - column->summary.count;
    return TRUE;
}

/* The system grants more than it has, and would end the program when the memory came to be used.
 * A study holds the cells at least twice. */
static gboolean check_memory(const Reading *self, GError **error)
{
    double needed = 2.0 * sizeof(double) * self->sheet->n_rows * self->n_plans + self->sheet->size;
    double present = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    if (needed <= present || present <= 0)
        return TRUE;
    g_autofree char *size = g_format_size((guint64)needed);
    return cw_fail(
        error, CW_ERROR_LIMIT,
        _("“%s” would need about %s of memory, more than this computer has. Use fewer rows or columns."),
        self->sheet->name, size);
}

static gboolean allocate(Reading *self, GError **error)
{
    for (guint i = 0; i < self->n_plans; i++) {
        CwColumn *column = self->columns[i];
        char *name = g_steal_pointer(&column->name);
        cw_column_clear(column);
        *column = (CwColumn){name, self->plans[i].type, .decimal = self->plans[i].decimal};
        if (column->type == CW_TYPE_NUMERIC || column->type == CW_TYPE_DATE)
            column->numbers = cw_try_new(double, self->sheet->n_rows, error);
        else
            column->codes = cw_try_new(guint32, self->sheet->n_rows, error);
        if (!column->numbers && !column->codes)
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
    if (count > 0)
        cw_warnings_add(
            warnings, "short-rows", NULL,
            ngettext(
                "%s row has too few fields, on line %zu. Its last cells count as missing.",
                "%s rows have too few fields, the first on line %zu. Their last cells count as missing.",
                count),
            cw_format_count(count).text, cw_sheet_line(self->sheet, self->sheet->starts[first]));
}

gboolean cw_cells_read(const CwSheet *sheet, const CwPlan *plans, guint n_plans, CwColumn **columns,
                       GPtrArray *warnings, CwJob *job, GError **error)
{
    g_auto(Reading) self = {sheet, plans, columns, n_plans};
    self.block_rows = MAX(BLOCK_BYTES * sheet->n_rows / sheet->size, 1);
    self.n_blocks = (sheet->n_rows + self.block_rows - 1) / self.block_rows;
    if (!check_memory(&self, error) || !allocate(&self, error) ||
        !cw_job_for_each(job, 0.8, self.n_blocks, read_block, &self, error) ||
        !cw_job_for_each(job, 0.2, n_plans, finish_column, &self, error))
        return FALSE;
    if (warnings)
        warn_of_short_rows(&self, warnings);
    return TRUE;
}
