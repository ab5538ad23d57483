/* Greedy subgroup discovery: each step takes the condition with the largest likelihood-ratio
 * statistic G between the rows that meet it and those that do not. O(rows × columns). */
#include "engine/reasons/risk-group.h"

#include "engine/base/format.h"
#include "engine/reasons/cuts.h"

#include <string.h>

#define RANGES 8
#define MOST_PARTS 50
/* One look in 5,000 passes by luck, and a step takes about a hundred. */
#define LEAST_G 13.8
#define LEAST_RISE 1.15
#define LEAST_SHARE_OF_POSITIVES 0.15
#define FEWEST_ROWS 10

typedef struct {
    double rows, positives;
} Tally;

/* A condition holds in the parts from `first` to `last`. */
typedef struct {
    const CwCuts *cuts;
    guint first, last;
    double g;
} Candidate;

typedef struct {
    const CwScores *scores;
    guint8 *inside;
    Tally whole; /* of the rows inside */
    Candidate best;
} Search;

static double log_likelihood(Tally tally)
{
    double others = tally.rows - tally.positives;
    return (tally.positives > 0 ? tally.positives * log(tally.positives / tally.rows) : 0) +
           (others > 0 ? others * log(others / tally.rows) : 0);
}

static void try_parts(Search *self, const CwCuts *cuts, const Tally *parts, guint first, guint last)
{
    Tally in = {0};
    for (guint part = first; part <= last; part++)
        in = (Tally){in.rows + parts[part].rows, in.positives + parts[part].positives};
    if (in.rows < FEWEST_ROWS ||
        in.positives < LEAST_SHARE_OF_POSITIVES * (double)self->scores->class_counts[1] ||
        in.positives / in.rows < LEAST_RISE * self->whole.positives / self->whole.rows)
        return;
    Tally out = {self->whole.rows - in.rows, self->whole.positives - in.positives};
    double g = 2 * (log_likelihood(in) + log_likelihood(out) - log_likelihood(self->whole));
    if (g > self->best.g)
        self->best = (Candidate){cuts, first, last, g};
}

static void try_column(Search *self, const CwCuts *cuts)
{
    g_autofree Tally *parts = g_new0(Tally, cuts->labels->len);
    for (gsize row = 0; row < self->scores->n_rows; row++) {
        parts[cuts->of_row[row]].rows += self->inside[row];
        parts[cuts->of_row[row]].positives += self->inside[row] && self->scores->labels[row];
    }
    guint filled = cuts->labels->len - cuts->has_missing;
    if (cuts->has_missing)
        try_parts(self, cuts, parts, filled, filled);
    for (guint part = 0; !cuts->ordered && part < MIN(filled, MOST_PARTS); part++)
        try_parts(self, cuts, parts, part, part);
    for (guint part = 1; cuts->ordered && part < filled; part++) {
        try_parts(self, cuts, parts, 0, part - 1);
        try_parts(self, cuts, parts, part, filled - 1);
    }
}

/* The roundest number that parts the rows below `part` from the others. */
static double edge_before(const CwScores *scores, const CwCuts *cuts, guint part)
{
    double below = -INFINITY, above = INFINITY;
    for (gsize row = 0; row < scores->n_rows; row++) {
        double value = cuts->column->numbers[scores->table_rows[row]];
        if (cuts->of_row[row] < part)
            below = fmax(below, value);
        else
            above = fmin(above, value);
    }
    return cw_roundest_between(nextafter(below, INFINITY), above);
}

static CwCondition name_condition(const CwScores *scores, Candidate found)
{
    const CwCuts *cuts = found.cuts;
    CwCondition self = {CW_CONDITION_IS, g_intern_string(cuts->column->name),
                        g_intern_string(cuts->labels->pdata[found.first])};
    if (cuts->has_missing && found.first + 1 == cuts->labels->len) {
        self.kind = CW_CONDITION_MISSING;
    } else if (cuts->ordered && cuts->column->summary.distinct > 2) {
        self.kind = found.first == 0 ? CW_CONDITION_BELOW : CW_CONDITION_AT_LEAST;
        double edge = edge_before(scores, cuts, found.first == 0 ? found.last + 1 : found.first);
        self.value = g_intern_string(cw_format_number(edge, 6).text);
    }
    return self;
}

static CwCondition narrow(Search *self, const CwDecision *decision)
{
    Candidate found = self->best;
    CwCondition condition = name_condition(self->scores, found);
    for (gsize row = 0; row < self->scores->n_rows; row++) {
        guint part = found.cuts->of_row[row];
        if (!(self->inside[row] &= part >= found.first && part <= found.last))
            continue;
        condition.rows++;
        condition.positives += self->scores->labels[row];
        condition.flagged += cw_decision_predicted(decision, 0, row);
    }
    self->whole = (Tally){(double)condition.rows, (double)condition.positives};
    return condition;
}

CwRiskGroup cw_risk_group_find(const CwDecision *decision, const GArray *columns, const CwJob *job)
{
    const CwScores *scores = decision->scores;
    g_autoptr(GPtrArray) unused = g_ptr_array_new_with_free_func((GDestroyNotify)cw_cuts_free);
    for (guint i = 0; i < columns->len && cw_job_check(job, NULL); i++) {
        guint column = g_array_index(columns, guint, i);
        CwCuts *cuts = scores->dataset->types[column] == CW_TYPE_DATE
                           ? NULL
                           : cw_cuts_new(scores, column, RANGES, CW_PERIOD_NONE, NULL);
        if (cuts)
            g_ptr_array_add(unused, cuts);
    }
    g_autofree guint8 *inside = memset(g_malloc(scores->n_rows), TRUE, scores->n_rows);
    Search search = {scores, inside, {(double)scores->n_rows, (double)scores->class_counts[1]}};
    CwRiskGroup self = {0};
    while (self.count < CW_MOST_CONDITIONS) {
        search.best = (Candidate){.g = LEAST_G};
        for (guint i = 0; i < unused->len; i++)
            try_column(&search, unused->pdata[i]);
        if (!search.best.cuts)
            break;
        self.each[self.count++] = narrow(&search, decision);
        g_ptr_array_remove(unused, (gpointer)search.best.cuts);
    }
    return self;
}
