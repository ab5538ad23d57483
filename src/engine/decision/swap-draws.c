#include "engine/decision/swap-draws.h"

typedef enum { UNCHANGED, NEWLY_FLAGGED, NO_LONGER_FLAGGED, N_FATES } Fate;

/* By class and fate. */
typedef struct {
    double rows[2][N_FATES];
    double gains[2][N_FATES]; /* from flagging those rows */
} Swap;

static double sum_of(const double *by_fate)
{
    return by_fate[UNCHANGED] + by_fate[NEWLY_FLAGGED] + by_fate[NO_LONGER_FLAGGED];
}

static double saving_of(const Swap *swap, const CwDecision *decision)
{
    double all = sum_of(swap->rows[0]) + sum_of(swap->rows[1]), saving = 0;
    double prevalence = decision->terms.prevalence;
    for (guint class = 0; class < 2; class ++) {
        double share = class ? prevalence : 1 - prevalence;
        saving += (swap->gains[class][NEWLY_FLAGGED] - swap->gains[class][NO_LONGER_FLAGGED]) *
                  (prevalence > 0 ? share / sum_of(swap->rows[class]) : 1 / all);
    }
    return saving * (double)decision->scores->n_rows;
}

/* Half an average row of each class changes hands each way, so that seeing none do so does not rule
 * it out. */
static void add_prior(Swap *drawn, const Swap *own, CwRandom prior)
{
    for (guint class = 0; class < 2; class ++)
        for (Fate fate = NEWLY_FLAGGED; fate < N_FATES; fate++)
            drawn->gains[class][fate] +=
                cw_half_row(&prior) * sum_of(own->gains[class]) / sum_of(own->rows[class]);
}

static Swap sort_rows(const CwDecision *decision, const guint16 *cells, guint16 *fates,
                      double *gains)
{
    const CwLedger *ledger = cw_decision_ledger(decision);
    Swap own = {0};
    for (gsize row = 0; row < ledger->n_rows; row++) {
        guint class = cells[row] / 2, flagged = cells[row] % 2;
        Fate fate = flagged == ledger->today[row] ? UNCHANGED
                                                  : (flagged ? NEWLY_FLAGGED : NO_LONGER_FLAGGED);
        double stake = cw_ledger_stake(ledger, class, row);
        fates[row] = class * N_FATES + fate;
        gains[row] = class ? cw_terms_catch_gain(&decision->terms, stake)
                           : -cw_terms_alarm_loss(&decision->terms, stake);
        own.rows[class][fate]++;
        own.gains[class][fate] += gains[row];
    }
    return own;
}

gboolean cw_swap_draw(const CwDecision *decision, const CwOutcome *outcome, const guint16 *cells,
                      const CwBootstrap *bootstrap, CwDrawRange range, double *savings, CwJob *job,
                      GError **error)
{
    g_autofree guint16 *fates = cw_try_new(guint16, bootstrap->n_rows, error);
    g_autofree double *amounts = fates ? cw_try_new(double, bootstrap->n_rows, error) : NULL;
    if (!amounts)
        return FALSE;
    Swap own = sort_rows(decision, cells, fates, amounts);
    g_autofree float *rows =
        cw_bootstrap_totals(bootstrap, fates, NULL, 2 * N_FATES, range, job, error);
    g_autofree float *gains =
        rows ? cw_bootstrap_totals(bootstrap, fates, amounts, 2 * N_FATES, range, job, error)
             : NULL;
    if (!gains)
        return FALSE;
    double mean = decision->baseline.metrics[CW_METRIC_COST] - outcome->metrics[CW_METRIC_COST];
    for (guint i = 0; i < range.count; i++) {
        Swap drawn;
        for (guint cell = 0; cell < 2 * N_FATES; cell++) {
            drawn.rows[cell / N_FATES][cell % N_FATES] = rows[cell * range.count + i];
            drawn.gains[cell / N_FATES][cell % N_FATES] = gains[cell * range.count + i];
        }
        add_prior(&drawn, &own, cw_bootstrap_prior(bootstrap, range.first + i));
        savings[range.first + i] =
            mean + bootstrap->widening * (saving_of(&drawn, decision) - saving_of(&own, decision));
    }
    return TRUE;
}
