/* Columns of costs. One that is known only afterwards, such as the amount that was lost, would rank
 * the rows by the answer. */
#include "engine/base/quantile.h"
#include "engine/checks/draft.h"
#include "engine/table/sentinels.h"

#define NEARLY_ALL 0.95

static gboolean is_nothing_in_one_class(const CwDraft *self, const double *cells)
{
    const CwDataset *dataset = self->dataset;
    double nothing[2] = {0};
    for (gsize row = 0; row < self->n_rows; row++) {
        double cell = cells[dataset->table_rows[row]];
        nothing[self->labels[row]] += cell == 0 || isnan(cell);
    }
    double first = nothing[0] / dataset->class_counts[0];
    double second = nothing[1] / dataset->class_counts[1];
    return fmax(first, second) >= NEARLY_ALL && fmin(first, second) < 0.5;
}

/* The cells of a leak mean something only in the class that it prices. */
static gboolean find_median(const CwDraft *self, guint class, GError **error)
{
    CwDataset *dataset = self->dataset;
    CwCostColumn *cost = &dataset->costs[class];
    const double *cells = dataset->columns[cost->column]->numbers;
    g_autofree double *filled = cw_try_new(double, self->n_rows, error);
    gsize count = 0;
    for (gsize row = 0; filled && row < self->n_rows; row++)
        if (!isnan(cells[dataset->table_rows[row]]) && (!cost->leaks || self->labels[row] == class))
            filled[count++] = cells[dataset->table_rows[row]];
    cost->median = count ? cw_quantile(filled, count, 0.5) : 0;
    return filled != NULL;
}

gboolean cw_draft_check_costs(CwDraft *self, gboolean *changed, GError **error)
{
    CwDataset *dataset = self->dataset;
    for (guint class = 0; g_strv_length(self->classes) == 2 && class < 2; class ++) {
        CwCostColumn *cost = &dataset->costs[class];
        if (cost->column < 0)
            continue;
        const CwColumn *column = dataset->columns[cost->column];
        if (cost->leaks || is_nothing_in_one_class(self, column->numbers)) {
            cw_warn(dataset->warnings, CW_WARN_COST_LEAK, column->name);
            cost->leaks = !cw_accepted_covers(dataset->accepted, "cost-leak", column->name);
        }
        if (cost->leaks && dataset->roles[cost->column] == CW_ROLE_FEATURE &&
            self->wanted[cost->column] != CW_ROLE_FEATURE) {
            dataset->roles[cost->column] = CW_ROLE_IGNORED;
            *changed = TRUE;
        }
        cost->usual = cw_sentinels_find_range(column, dataset->table->n_rows);
        if (!find_median(self, class, error))
            return FALSE;
    }
    return TRUE;
}
