#include "engine/decision/business/pilot.h"

#include "engine/decision/business/assumptions.h"

/* The normal quantiles of 97.5% and of 80%. */
#define REACH (CW_NORMAL_95 + 0.8416212335729143)
/* With fewer, the normal approximation does not hold. */
#define FEWEST_POSITIVES 30

/* To two significant digits. */
static double round_up(double count)
{
    double step = fmax(pow(10, floor(log10(count)) - 1), 1);
    return ceil(count / step - 1e-9) * step;
}

/* Nobody withholds care from a patient to see what happens. */
static gboolean needs_control_group(const CwDecision *decision)
{
    const CwTerms *terms = &decision->terms;
    return cw_scores_are_binary(decision->scores) && decision->expected.confusion.tp > 0 &&
           terms->purpose != CW_PURPOSE_SCREENING &&
           (cw_terms_success(terms) < 1 || terms->purpose == CW_PURPOSE_CHURN) &&
           decision->expected.metrics[CW_METRIC_COST] < decision->flag_none.metrics[CW_METRIC_COST];
}

/* The treated share is tested against `left` times the untreated one, where acting just pays. */
static CwPilot plan_control_group(const CwDecision *decision)
{
    double even = cw_decision_break_even(decision, &decision->flag_none, CW_ASSUMED_SUCCESS);
    double left = 1 - (isnan(even) ? 0 : even);
    double untreated = decision->expected.metrics[CW_METRIC_PRECISION];
    double treated = untreated * (1 - cw_terms_success(&decision->terms));
    double variance = left * left * untreated * (1 - untreated) + treated * (1 - treated);
    double group = round_up(fmax(variance * pow(REACH / (left * untreated - treated), 2),
                                 FEWEST_POSITIVES / untreated));
    return (CwPilot){CW_PILOT_CONTROL_GROUP,
                     round_up(2 * group / decision->expected.metrics[CW_METRIC_FLAGGED_SHARE]),
                     group,
                     untreated,
                     treated,
                     left * untreated};
}

CwPilot cw_pilot_plan(const CwDecision *decision, CwInterval saving, guint rare, gboolean proven)
{
    const CwScores *scores = decision->scores;
    gboolean binary = cw_scores_are_binary(scores);
    double judged = (double)scores->n_rows;
    double share = binary && decision->terms.prevalence > 0
                       ? decision->terms.prevalence
                       : fmax((double)scores->class_counts[rare], 1) / judged;
    if (decision->has_costs && decision->saving > 0 && proven && needs_control_group(decision))
        return plan_control_group(decision);
    if (decision->has_costs && decision->saving > 0) {
        double error = (saving.high - saving.low) / (2 * CW_NORMAL_95);
        return (CwPilot){CW_PILOT_SAVING,
                         round_up(fmax(judged * pow(REACH * error / decision->saving, 2),
                                       FEWEST_POSITIVES / share))};
    }
    /* For a recall of one half, which is the hardest to measure. */
    return (CwPilot){CW_PILOT_RECALL, round_up(pow(CW_NORMAL_95 / 2 / CW_PILOT_MARGIN, 2) / share)};
}
