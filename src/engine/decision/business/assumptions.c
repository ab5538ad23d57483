#include "engine/decision/business/assumptions.h"

#define GREATEST_PREVALENCE 0.99

/* Any two shares serve to find a straight line; 0 would stand for not given. */
#define LOW_PROBE 0.25
#define HIGH_PROBE 0.75

gboolean cw_decision_assumes(const CwDecision *self, CwAssumption assumption)
{
    if (!self->has_costs || !cw_scores_are_binary(self->scores))
        return FALSE;
    if (assumption == CW_ASSUMED_SUCCESS)
        return self->terms.success > 0;
    return cw_decision_assumed(self, assumption) > 0;
}

double cw_decision_assumed(const CwDecision *self, CwAssumption assumption)
{
    const double values[CW_N_ASSUMPTIONS] = {
        cw_terms_success(&self->terms), self->terms.cost_action, cw_terms_miss_cost(&self->terms),
        cw_terms_alarm_cost(&self->terms), self->flag_all.metrics[CW_METRIC_PRECISION]};
    return values[assumption];
}

double cw_decision_scale_assumed(const CwDecision *self, CwAssumption assumption, double factor)
{
    double value = cw_decision_assumed(self, assumption);
    if (assumption == CW_ASSUMED_PREVALENCE)
        return fmin(factor * value, fmax(value, GREATEST_PREVALENCE));
    return assumption == CW_ASSUMED_SUCCESS ? fmin(factor * value, 1) : factor * value;
}

static double cost_at(const CwOutcome *outcome, const double *assumed, double prevalence)
{
    CwSums sums = cw_sums_reweight(cw_outcome_sums(outcome), prevalence);
    double unsaved = sums.stakes.fn + (1 - assumed[CW_ASSUMED_SUCCESS]) * sums.stakes.tp;
    return assumed[CW_ASSUMED_COST_FN] * unsaved + assumed[CW_ASSUMED_COST_FP] * sums.stakes.fp +
           assumed[CW_ASSUMED_COST_ACTION] * (sums.rows.tp + sums.rows.fp);
}

double cw_decision_saving_if(const CwDecision *self, const CwOutcome *other,
                             CwAssumption assumption, double value)
{
    double assumed[CW_N_ASSUMPTIONS];
    for (CwAssumption each = 0; each < CW_N_ASSUMPTIONS; each++)
        assumed[each] = each == assumption ? value : cw_decision_assumed(self, each);
    double prevalence = assumption == CW_ASSUMED_PREVALENCE ? value : 0;
    return cost_at(other, assumed, prevalence) - cost_at(&self->expected, assumed, prevalence);
}

/* The saving is a straight line in each assumption. */
double cw_decision_break_even(const CwDecision *self, const CwOutcome *other,
                              CwAssumption assumption)
{
    gboolean share = assumption == CW_ASSUMED_SUCCESS || assumption == CW_ASSUMED_PREVALENCE;
    double unit = share ? 1 : fmax(cw_decision_assumed(self, assumption), 1);
    double low = cw_decision_saving_if(self, other, assumption, LOW_PROBE * unit);
    double high = cw_decision_saving_if(self, other, assumption, HIGH_PROBE * unit);
    double value = unit * (LOW_PROBE + (HIGH_PROBE - LOW_PROBE) * low / (low - high));
    return isfinite(value) && value > 1e-12 * unit && (!share || value <= 1) ? value : NAN;
}
