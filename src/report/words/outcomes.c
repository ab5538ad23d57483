#include "report/words/outcomes.h"

#include "report/words/amounts.h"
#include "report/words/nouns.h"

#include "engine/base/i18n.h"

guint cw_matrix_class_at(const CwDecision *decision, guint place)
{
    return cw_scores_are_binary(decision->scores) ? 1 - place : place;
}

const char *cw_matrix_heading(const CwDecision *decision, guint predicted)
{
    if (!cw_scores_are_binary(decision->scores))
        return decision->scores->classes[predicted];
    return predicted ? _("Flagged") : _("Passed");
}

static CwConfusion only(CwConfusion all, CwCell cell)
{
    if (cell.predicted)
        return cell.actual ? (CwConfusion){.tp = all.tp} : (CwConfusion){.fp = all.fp};
    return cell.actual ? (CwConfusion){.fn = all.fn} : (CwConfusion){.tn = all.tn};
}

static double cell_cost(const CwDecision *decision, CwCell cell)
{
    CwSums sums = {only(decision->expected.confusion, cell), only(decision->expected.stakes, cell)};
    return cw_sums_metric(&sums, CW_METRIC_COST, &decision->terms);
}

CwCellSummary cw_cell_summary(const CwDecision *decision, CwCell cell)
{
    const CwConfusion *counts = &decision->expected.confusion;
    const char *const names[] = {
        _("left alone (TN)"),
        ngettext("false alarm (FP)", "false alarms (FP)", counts->fp == 1 ? 1 : 2),
        _("missed (FN)"), _("caught (TP)")};
    const double two_rows[] = {counts->tn, counts->fp, counts->fn, counts->tp};
    gboolean binary = cw_scores_are_binary(decision->scores);
    const double *rows = binary ? two_rows : decision->matrix;

    guint n_classes = decision->scores->n_classes, index = cell.actual * n_classes + cell.predicted;
    double of_class = 0;
    for (guint predicted = 0; predicted < n_classes; predicted++)
        of_class += rows[cell.actual * n_classes + predicted];
    CwCellSummary summary = {rows[index], of_class > 0 ? rows[index] / of_class : 0,
                             .name = binary ? names[index] : NULL};
    double cost = binary ? cell_cost(decision, cell) : rows[index] * decision->costs[index];
    if (decision->has_costs && (cost != 0 || (binary && cell.actual != cell.predicted)))
        /* Translators: under a count of rows, as in: 72 missed, cost $1,440. */
        g_snprintf(summary.cost, sizeof summary.cost, _("cost %s"),
                   cw_format_money(cost, decision->terms.currency).text);
    else if (decision->has_costs && binary)
        g_strlcpy(summary.cost, _("no cost"), sizeof summary.cost);
    return summary;
}

char *cw_cell_title(const CwDecision *decision, CwCell cell)
{
    const char *actual = decision->scores->classes[cell.actual];
    if (!cw_scores_are_binary(decision->scores))
        return g_strdup_printf(_("“%s” rows predicted as “%s”"), actual,
                               decision->scores->classes[cell.predicted]);
    const char *const titles[2][2] = {{_("{negatives} left alone"), _("{negatives} flagged")},
                                      {_("{positives} missed"), _("{positives} caught")}};
    if (cw_terms_have_nouns(&decision->terms))
        return cw_capitalise(cw_say(&decision->terms, titles[cell.actual][cell.predicted], NULL));
    if (cell.actual == 1)
        return g_strdup_printf(cell.predicted ? _("Caught “%s” rows") : _("Missed “%s” rows"),
                               actual);
    return g_strdup_printf(
        cell.predicted ? _("False alarms on “%s” rows") : _("“%s” rows left alone"), actual);
}

GArray *cw_cell_rows(const CwDecision *decision, CwCell cell)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 row = 0; row < decision->scores->n_rows; row++)
        if (decision->scores->labels[row] == cell.actual &&
            cw_decision_predicted(decision, 0, row) == cell.predicted)
            g_array_append_val(rows, row);
    return rows;
}
