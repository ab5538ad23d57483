#include "engine/decision/business/ledger.h"

#include "engine/base/warnings.h"
#include "engine/checks/drift.h"
#include "engine/decision/business/todays-rule.h"
#include "engine/table/sentinels.h"

#include "engine/base/i18n.h"

/* Keeps a sum of fractional rows from passing a whole limit in floating point. */
#define SLACK 1e-9

/* A column as the dataset reads it, in whichever table the rows are. */
typedef struct {
    const CwColumn *column;
    int index;
    CwColumn reread, cleaned;
} Reading;

static void reading_clear(Reading *self)
{
    cw_column_clear(&self->reread);
    cw_column_clear(&self->cleaned);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

static gboolean read_column(Reading *self, const CwLedgerRows *rows, int index, GError **error)
{
    const CwColumn *model = self->column = rows->dataset->columns[index];
    if (rows->table == rows->dataset->table)
        return TRUE;
    if ((self->index = cw_table_find_column(rows->table, model->name, error)) < 0)
        return FALSE;
    self->column = &rows->table->columns[self->index];
    gboolean alike = model->numbers ? self->column->type == model->type : !self->column->numbers;
    if (alike && self->column->evidence != CW_SPELLING_UNSURE)
        return TRUE;
    self->column = &self->reread;
    return cw_table_read_like(rows->table, self->index, model, &self->reread, NULL, error);
}

/* The dataset has done this for its own table. */
static gboolean remove_sentinels(Reading *self, const CwLedgerRows *rows, const CwCostColumn *cost,
                                 GPtrArray *warnings, GError **error)
{
    const CwDataset *dataset = rows->dataset;
    if (rows->table == dataset->table ||
        cw_accepted_covers(dataset->accepted, "sentinel", dataset->columns[cost->column]->name))
        return TRUE;
    if (!cw_sentinels_remove_from_new(rows->table, self->index, self->column, cost->usual,
                                      &self->cleaned, warnings, error))
        return FALSE;
    self->column = self->cleaned.numbers ? &self->cleaned : self->column;
    return TRUE;
}

static double *read_stakes(const CwLedgerRows *rows, const CwCostColumn *cost, GPtrArray *warnings,
                           GError **error)
{
    const CwColumn *model = rows->dataset->columns[cost->column];
    g_auto(Reading) reading = {0};
    if (!read_column(&reading, rows, cost->column, error) ||
        !remove_sentinels(&reading, rows, cost, warnings, error))
        return NULL;
    double *stakes = cw_try_new(double, rows->n_rows, error);
    gsize missing = 0, negative = 0, far_out = 0;
    for (gsize row = 0; stakes && row < rows->n_rows; row++) {
        double cell = reading.column->numbers[rows->table_rows[row]];
        missing += isnan(cell) != 0;
        negative += cell < 0;
        far_out += cw_is_far_out(cell, cost->usual.min, cost->usual.max);
        stakes[row] = cw_cost_column_stake(cost, cell);
    }
    const char *table = rows->table->source->name;
    /* It need not be a feature to change the flags and the saving. */
    if (rows->table != rows->dataset->table)
        cw_warn_if_far_out(warnings, model->name, table, far_out, rows->n_rows);
    if (missing > 0 && !cost->leaks)
        cw_warn(warnings, CW_WARN_COSTS_MISSING, model->name, .table = table, .value = table,
                .count = missing);
    if (negative > 0)
        cw_warn(warnings, CW_WARN_COSTS_NEGATIVE, model->name, .table = table, .value = table,
                .count = negative);
    return stakes;
}

static double *read_dates(const CwLedgerRows *rows, const CwTerms *terms, GPtrArray *warnings,
                          GError **error)
{
    g_auto(Reading) reading = {0};
    if (!read_column(&reading, rows, rows->dataset->date, error))
        return NULL;
    g_autofree double *dates = cw_try_new(double, rows->n_rows, error);
    if (!dates)
        return NULL;
    gsize missing = 0;
    for (gsize row = 0; row < rows->n_rows; row++)
        missing += isnan(dates[row] = reading.column->numbers[rows->table_rows[row]]) != 0;
    gboolean any = missing < rows->n_rows;
    if (any && missing > 0 && terms->capacity.per)
        cw_warn(warnings, CW_WARN_UNDATED, reading.column->name, .count = missing);
    if (!any)
        g_set_error(
            error, CW_ERROR, CW_ERROR_INPUT,
            _("The calendar “%s” does not hold dates. Choose a column with cells such as 2025-01-31."),
            reading.column->name);
    return any ? g_steal_pointer(&dates) : NULL;
}

static guint8 *read_today(const CwLedgerRows *rows, const CwTerms *terms, GError **error)
{
    g_auto(Reading) reading = {0};
    if (!read_column(&reading, rows, rows->dataset->baseline, error))
        return NULL;
    return cw_todays_rule_read(reading.column, terms->baseline.value, rows->table_rows,
                               rows->n_rows, error);
}

gboolean cw_ledger_init(CwLedger *self, const CwLedgerRows *rows, const CwTerms *terms,
                        CwLedgerParts parts, GPtrArray *warnings, GError **error)
{
    const CwDataset *dataset = rows->dataset;
    self->n_rows = rows->n_rows;
    for (guint class = 0; parts & CW_LEDGER_STAKES && class < 2; class ++)
        if (dataset->costs[class].column >= 0 &&
            !(self->stakes[class] = read_stakes(rows, &dataset->costs[class], warnings, error)))
            return FALSE;
    if (parts & CW_LEDGER_DATES && dataset->date >= 0 &&
        !(self->dates = read_dates(rows, terms, warnings, error)))
        return FALSE;
    return !(parts & CW_LEDGER_TODAY) || dataset->baseline < 0 ||
           (self->today = read_today(rows, terms, error)) != NULL;
}

void cw_ledger_clear(CwLedger *self)
{
    g_free(self->stakes[0]);
    g_free(self->stakes[1]);
    g_free(self->dates);
    g_free(self->today);
}

static void find_range(const CwLedger *self, double *first, double *last)
{
    *first = INFINITY;
    *last = -INFINITY;
    for (gsize row = 0; row < self->n_rows; row++) {
        *first = self->dates[row] < *first ? self->dates[row] : *first;
        *last = self->dates[row] > *last ? self->dates[row] : *last;
    }
}

double cw_ledger_days(const CwLedger *self)
{
    double first = 0, last = 0;
    if (!self->dates)
        return NAN;
    find_range(self, &first, &last);
    return floor(last) - floor(first) + 1;
}

double cw_ledger_crowding(const CwLedger *self, const CwTerms *terms)
{
    if (terms->volume == 0 || !terms->capacity.per || !self->dates)
        return 1;
    double periods =
        cw_ledger_days(self) / cw_period_days(terms->per ? terms->per : terms->capacity.per);
    return terms->volume * periods / (double)self->n_rows;
}

/* Per row, its period counted from 1. The rows without a date share period 0. */
static guint32 *number_periods(const CwLedger *self, CwPeriod per, gsize *n_periods, GError **error)
{
    double first = 0, last = 0;
    find_range(self, &first, &last);
    first = floor(first);
    gsize n_days = (gsize)(last - first) + 1;
    g_autofree guint32 *of_day = cw_try_new(guint32, n_days, error);
    guint32 *periods = of_day ? cw_try_new(guint32, self->n_rows, error) : NULL;
    if (!periods)
        return NULL;
    for (gsize day = 0; day < n_days; day++)
        of_day[day] = 1 + cw_period_of(per, first + (double)day) - cw_period_of(per, first);
    for (gsize row = 0; row < self->n_rows; row++)
        periods[row] = isnan(self->dates[row]) ? 0 : of_day[(gsize)(self->dates[row] - first)];
    *n_periods = of_day[n_days - 1] + 1;
    return periods;
}

/* Without dates, a capacity per period is so many flags for each period's worth of rows. */
static double limit_without_dates(const CwLedger *self, const CwTerms *terms)
{
    CwCapacity capacity = terms->capacity;
    if (!capacity.per)
        return capacity.flags;
    double periods = (double)self->n_rows / terms->volume;
    if (terms->per)
        periods *= cw_period_days(terms->per) / cw_period_days(capacity.per);
    return capacity.flags * periods;
}

gboolean cw_ledger_bar(const CwLedger *self, const CwTerms *terms, const CwRanking *ranking,
                       const double *room, guint8 *barred, GError **error)
{
    gboolean dated = terms->capacity.per && self->dates;
    gsize n_periods = 1;
    g_autofree guint32 *periods =
        dated ? number_periods(self, terms->capacity.per, &n_periods, error) : NULL;
    g_autofree double *taken = periods || !dated ? cw_try_new(double, n_periods, error) : NULL;
    if (!taken)
        return FALSE;
    double limit = (dated ? terms->capacity.flags : limit_without_dates(self, terms)) * (1 + SLACK);
    /* A row that stands for several may fit only in part. Those parts are saved up from period to
     * period until they make a whole row, so that on average all the capacity is used. */
    double parts[2] = {0};
    for (gsize rank = 0; rank < ranking->n_rows; rank++) {
        guint class = room ? ranking->positive[rank] : 0;
        double *own = &taken[periods ? periods[ranking->rows[rank]] : 0];
        double size = room ? room[class] : 1, left = limit - *own;
        *own += size;
        barred[rank] = size > left;
        if (barred[rank] && left > 0 && (parts[class] += left / size) >= 1) {
            parts[class]--;
            barred[rank] = FALSE;
        }
    }
    return TRUE;
}
