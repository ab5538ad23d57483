#include "report/words/case-table.h"

#include "report/words/amounts.h"
#include "report/words/metric-words.h"

#include "engine/base/i18n.h"

#define WHOLE_FROM 100

typedef struct {
    CwCaseTable *table;
    const CwDecision *decision;
    double step; /* of money */
} Making;

static double to_step(double value, double step)
{
    return round(value / step) * step + 0.0;
}

static CwText format_rows(double rows, double step)
{
    return cw_format_fixed(to_step(rows, step), step < 1);
}

static void add_counts(const Making *self)
{
    const CwDecision *decision = self->decision;
    const CwConfusion *both[] = {&decision->baseline.confusion, &decision->expected.confusion};
    double counts[2][3], least = INFINITY;
    gboolean whole = TRUE;
    for (guint i = 0; i < 2; i++) {
        counts[i][1] = both[i]->tp * decision->per_period;
        counts[i][2] = both[i]->fp * decision->per_period;
        whole &= counts[i][1] == round(counts[i][1]);
        least = counts[i][1] > 0 ? fmin(least, counts[i][1]) : least;
    }
    double step = whole || least >= CW_WHOLE_ROWS_FROM ? 1 : 0.1;
    for (guint i = 0; i < 2; i++) {
        counts[i][0] = to_step(counts[i][1] + counts[i][2], step);
        counts[i][1] = to_step(counts[i][1], step);
        counts[i][2] = counts[i][0] - counts[i][1];
    }
    const char *const labels[] = {"{flags}", _("{positives} caught"), _("{negatives} flagged")};
    const char *const notes[] = {NULL, _("true positives (TP)"), _("false positives (FP)")};
    for (guint line = 0; line < G_N_ELEMENTS(labels); line++) {
        double change = to_step(counts[1][line] - counts[0][line], step);
        self->table->lines[self->table->n_lines++] =
            (CwCaseLine){cw_capitalise(cw_say(&decision->terms, labels[line], NULL)), notes[line],
                         format_rows(counts[0][line], step), format_rows(counts[1][line], step),
                         cw_format_change(format_rows(change, step), change)};
    }
}

static CwText format_money(const Making *self, double amount)
{
    return (self->step < 1 ? cw_format_cents : cw_format_money)(
        to_step(amount, self->step), cw_decision_currency(self->decision));
}

static CwCaseLine *add_money(const Making *self, const char *label, double baseline,
                             double proposed)
{
    double change = to_step(proposed - baseline, self->step);
    CwCaseLine *line = &self->table->lines[self->table->n_lines++];
    *line = (CwCaseLine){g_strdup(label), NULL, format_money(self, baseline),
                         format_money(self, proposed),
                         cw_format_change(format_money(self, change), change)};
    return line;
}

/* Losses prevented, then the two costs as negative amounts. Returns their sum. */
static double find_parts(const CwDecision *decision, const CwOutcome *outcome, double *parts)
{
    CwSums sums = cw_outcome_sums(outcome);
    CwCosts costs = cw_sums_costs(&sums, &decision->terms);
    double prevented = cw_terms_success(&decision->terms) * cw_terms_miss_cost(&decision->terms);
    parts[0] = prevented * sums.stakes.tp * decision->per_period;
    parts[1] = -costs.actions * decision->per_period;
    parts[2] = -costs.harm * decision->per_period;
    return parts[0] + parts[1] + parts[2];
}

static void add_gains(const Making *self, double saving)
{
    const CwDecision *decision = self->decision;
    double before[3], after[3];
    double gain = to_step(find_parts(decision, &decision->baseline, before), self->step);
    find_parts(decision, &decision->expected, after);
    cw_share_out(before, 3, gain, self->step);
    cw_share_out(after, 3, gain + saving, self->step);
    add_money(self,
              decision->terms.purpose == CW_PURPOSE_CHURN ? _("Revenue kept")
                                                          : _("Losses prevented"),
              before[0], after[0]);
    g_autofree char *acting = cw_say(&decision->terms, _("Cost of {flags}"), NULL);
    if (cw_decision_assumes(decision, CW_ASSUMED_COST_ACTION))
        add_money(self, acting, -before[1], -after[1]);
    if (cw_decision_assumes(decision, CW_ASSUMED_COST_FP))
        add_money(self, _("Harm of false alarms"), -before[2], -after[2]);
    CwCaseLine *total = add_money(self, _("Net gain"), gain, gain + saving);
    total->is_total = TRUE;
    total->gain = (saving > 0) - (saving < 0);
}

static void add_trade_figures(const Making *self)
{
    const CwDecision *decision = self->decision;
    for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++) {
        gboolean sensitivity =
            metric == CW_METRIC_RECALL && decision->terms.purpose == CW_PURPOSE_SCREENING;
        if (sensitivity || (cw_metric_is_special(metric) && cw_metric_is_quoted(metric, decision)))
            self->table->lines[self->table->n_lines++] =
                (CwCaseLine){cw_quoted_label(metric, decision),
                             cw_quoted_meaning(metric, decision),
                             cw_quoted_value(metric, decision, &decision->baseline),
                             cw_quoted_value(metric, decision, &decision->expected),
                             {" "}};
    }
}

static void add_steps(const Making *self, double saving)
{
    const CwDecision *decision = self->decision;
    CwSwap swap = cw_decision_swap(decision), money = cw_decision_swap_money(decision);
    const char *const labels[] = {
        _("{positives} newly caught: {count}"), _("{positives} no longer caught: {count}"),
        _("{negatives} no longer flagged: {count}"), _("{negatives} newly flagged: {count}")};
    CwSwap rounded = cw_round_swap(decision);
    const double rows[] = {swap.gained, swap.lost, swap.cleared, swap.added},
                 shown[] = {rounded.gained, rounded.lost, rounded.cleared, rounded.added};
    double gains[] = {money.gained, money.lost, money.cleared, money.added};
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++)
        gains[i] *= rows[i] > 1e-9 ? decision->per_period : 0;
    cw_share_out(gains, G_N_ELEMENTS(gains), saving, self->step);
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++)
        if (rows[i] > 1e-9)
            self->table->steps[self->table->n_steps++] =
                (CwCaseStep){cw_capitalise(cw_say(&decision->terms, labels[i], "count",
                                                  cw_format_rows(shown[i]).text, NULL)),
                             gains[i], cw_format_change(format_money(self, gains[i]), gains[i])};
}

CwCaseTable *cw_case_table_new(const CwDecision *decision)
{
    CwCaseTable *table = g_new0(CwCaseTable, 1);
    double cost = decision->baseline.metrics[CW_METRIC_COST] * decision->per_period;
    Making self = {table, decision, cost >= WHOLE_FROM ? 1 : 0.01};
    double saving = to_step(decision->saving * decision->per_period, self.step);
    table->baseline = cw_decision_baseline_label(decision);
    table->baseline_cost = to_step(cost, self.step);
    table->proposed_cost = table->baseline_cost - saving;
    add_counts(&self);
    add_trade_figures(&self);
    if (decision->has_costs)
        add_gains(&self, saving);
    add_steps(&self, saving);
    return table;
}

void cw_case_table_free(CwCaseTable *self)
{
    for (guint i = 0; i < self->n_lines; i++)
        g_free(self->lines[i].label);
    for (guint i = 0; i < self->n_steps; i++)
        g_free(self->steps[i].label);
    g_free(self->baseline);
    g_free(self);
}
