#include "engine/decision/winners.h"

#include <float.h>

#define REACH 5 /* powers of ten to each side of even stakes */
#define STEPS_PER_POWER 20
#define N_STEPS (2 * REACH * STEPS_PER_POWER + 1)
/* Cross-fitted costs jump about, so a change of winner must earn this much: the sum, over steps, of
 * the shares of the baseline's cost that it saves. */
#define PRICE_OF_CHANGE 0.15
/* For the same reason the winner at the user's own terms keeps this many steps to each side, while
 * it is within this share of the cheapest. Else those terms would seem to lie on a knife's edge. */
#define OWN_STEPS 3
#define OWN_LEEWAY 0.05
/* Doing nothing wins a draw. */
#define BASELINE_EDGE 0.005
/* Acting may not pay on the average positive and yet on the largest, so its gain has a floor. */
#define LEAST_GAIN 0.01
#define FORBIDDEN 1e9

double cw_log_stakes(double cost_ratio, double prevalence)
{
    return log10(cost_ratio * prevalence / (1 - prevalence));
}

static double step_stakes(double step)
{
    return step / STEPS_PER_POWER - REACH;
}

static double alarm_loss(const CwDecision *decision)
{
    const CwOutcome *all = &decision->flag_all;
    return fmax(cw_terms_alarm_loss(&decision->terms, all->stakes.fp / all->confusion.fp), DBL_MIN);
}

double cw_decision_cost_ratio(const CwDecision *decision)
{
    const CwOutcome *all = &decision->flag_all;
    double gain = cw_terms_catch_gain(&decision->terms, all->stakes.tp / all->confusion.tp);
    gain = fmax(gain, LEAST_GAIN * (gain + decision->terms.cost_action));
    return CLAMP(gain / alarm_loss(decision), 1 / CW_MAX_COST, CW_MAX_COST);
}

/* Candidates are the baselines and then the standings. */
enum { FLAG_NONE, FLAG_ALL, TODAY, N_BASELINES };

typedef struct {
    const CwComparison *comparison;
    gsize n_candidates;
    double *costs; /* N_STEPS × n_candidates, as shares of the cheaper baseline's */
} Map;

/* The decision's terms at other stakes. The classes are made equally large, and an average false
 * alarm loses what it did. */
static CwTerms terms_at(const CwDecision *decision, double stakes)
{
    CwTerms terms = decision->terms;
    double stake = decision->flag_all.stakes.tp / decision->flag_all.confusion.tp;
    terms.prevalence = 0.5;
    terms.cost_fn = (stakes * alarm_loss(decision) + terms.cost_action) /
                    (cw_terms_success(&terms) * (stake > 0 ? stake : 1));
    return terms;
}

/* On the scale where flagging nobody costs `stakes`, and flagging everybody 1. */
static double relative_cost(CwSums sums, const CwDecision *decision, const CwTerms *terms,
                            double stakes)
{
    sums = cw_sums_reweight(sums, terms->prevalence);
    double nobody = cw_terms_miss_cost(terms) * (sums.stakes.tp + sums.stakes.fn);
    double everybody = alarm_loss(decision) * (sums.rows.fp + sums.rows.tn);
    return stakes + (cw_sums_metric(&sums, CW_METRIC_COST, terms) - nobody) / everybody;
}

static double cross_fitted_cost(const CwDecision *decision, const CwTerms *terms, double stakes)
{
    const CwCurves *curves = decision->curves;
    CwSums sums = {0};
    for (guint repeat = 0; repeat < curves->n_repeats; repeat++)
        sums = cw_sums_add(
            sums, cw_repeat_cross_fit(curves, repeat, (CwRule){CW_RULE_COST}, terms, NULL));
    return relative_cost(sums, decision, terms, stakes);
}

static void price_steps(gsize begin, gsize end, gpointer data)
{
    const Map *map = data;
    const CwDecision *first = cw_standing_decision(map->comparison->standings);
    for (gsize step = begin; step < end; step++) {
        double stakes = pow(10, step_stakes(step)), baseline = MIN(stakes, 1);
        double *costs = map->costs + step * map->n_candidates;
        CwTerms terms = terms_at(first, stakes);
        costs[FLAG_NONE] = stakes / baseline - BASELINE_EDGE;
        costs[FLAG_ALL] = cw_decision_is_capped(first) ? FORBIDDEN : 1 / baseline - BASELINE_EDGE;
        costs[TODAY] =
            first->against == CW_AGAINST_TODAY
                ? relative_cost(cw_outcome_sums(&first->baseline), first, &terms, stakes) / baseline
                : FORBIDDEN;
        for (guint i = 0; i < map->comparison->n_standings; i++)
            costs[N_BASELINES + i] =
                cross_fitted_cost(cw_standing_decision(&map->comparison->standings[i]), &terms,
                                  stakes) /
                baseline;
    }
}

/* The cheapest baseline that is allowed. */
static guint cheapest_baseline(const CwDecision *decision, double *least)
{
    const double costs[N_BASELINES] = {
        decision->flag_none.metrics[CW_METRIC_COST],
        cw_decision_is_capped(decision) ? INFINITY : decision->flag_all.metrics[CW_METRIC_COST],
        decision->against == CW_AGAINST_TODAY ? decision->baseline.metrics[CW_METRIC_COST]
                                              : INFINITY};
    guint best = FLAG_NONE;
    for (guint i = 1; i < N_BASELINES; i++)
        best = costs[i] < costs[best] ? i : best;
    *least = costs[best];
    return best;
}

static guint cheapest(const double *costs, gsize count)
{
    guint best = 0;
    for (guint i = 1; i < count; i++)
        best = costs[i] < costs[best] ? i : best;
    return best;
}

static double *costs_at(const Map *map, int step)
{
    return map->costs + (gsize)step * map->n_candidates;
}

/* The cheapest candidate under the comparison's own terms, and the step in which those lie. */
static guint find_own_winner(const CwComparison *comparison, int *step)
{
    const CwDecision *first = cw_standing_decision(comparison->standings);
    const CwConfusion *counts = &first->flag_none.confusion;
    double stakes =
        cw_log_stakes(cw_decision_cost_ratio(first), counts->fn / (counts->fn + counts->tn));
    *step = (int)CLAMP(round((stakes + REACH) * STEPS_PER_POWER), 0, N_STEPS - 1);

    double least = 0;
    guint winner = cheapest_baseline(first, &least);
    for (guint i = 0; i < comparison->n_standings; i++) {
        double cost =
            cw_standing_decision(&comparison->standings[i])->cost_rule.metrics[CW_METRIC_COST];
        if (cost < least) {
            least = cost;
            winner = N_BASELINES + i;
        }
    }
    return winner;
}

/* Fills `winners` after the step `start`, which has one, as far as `end`, which may lie to either
 * side. It is Viterbi's algorithm: each cost first becomes that of the best run from there on. */
static void spread_winners(const Map *map, int start, int end, guint *winners)
{
    if (start == end)
        return;
    int onwards = end > start ? 1 : -1;
    for (int step = end - onwards; step != start; step -= onwards) {
        double *costs = costs_at(map, step);
        const double *next = costs_at(map, step + onwards);
        double changing = next[cheapest(next, map->n_candidates)] + PRICE_OF_CHANGE;
        for (gsize i = 0; i < map->n_candidates; i++)
            costs[i] += MIN(next[i], changing);
    }
    for (int step = start; step != end; step += onwards) {
        const double *ahead = costs_at(map, step + onwards);
        guint leader = winners[step], rival = cheapest(ahead, map->n_candidates);
        winners[step + onwards] = ahead[rival] + PRICE_OF_CHANGE < ahead[leader] ? rival : leader;
    }
}

/* Returns the last step that keeps the winner of `own`. */
static int hold_own_winner(const Map *map, int own, int onwards, guint *winners)
{
    int step = own;
    for (; ABS(step - own) < OWN_STEPS && step + onwards >= 0 && step + onwards < N_STEPS;
         step += onwards) {
        const double *costs = costs_at(map, step + onwards);
        if (costs[winners[own]] > costs[cheapest(costs, map->n_candidates)] + OWN_LEEWAY)
            break;
        winners[step + onwards] = winners[own];
    }
    return step;
}

static void add_band(GArray *bands, double from, double to, guint candidate)
{
    CwWinnerBand band = {from, to, candidate - N_BASELINES};
    if (candidate < N_BASELINES)
        band.winner = CW_WINNER_FLAG_NONE - candidate;
    g_array_append_val(bands, band);
}

GArray *cw_comparison_winners(const CwComparison *comparison, CwJob *job, GError **error)
{
    gsize n_candidates = N_BASELINES + comparison->n_standings;
    g_autofree double *costs = g_new0(double, N_STEPS *n_candidates);
    Map map = {comparison, n_candidates, costs};
    if (!cw_job_for(job, 1, N_STEPS, 4, price_steps, &map, error))
        return NULL;

    int own = 0;
    guint winners[N_STEPS] = {0}, own_winner = find_own_winner(comparison, &own);
    winners[own] = own_winner;
    spread_winners(&map, hold_own_winner(&map, own, -1, winners), 0, winners);
    spread_winners(&map, hold_own_winner(&map, own, 1, winners), N_STEPS - 1, winners);

    GArray *bands = g_array_new(FALSE, FALSE, sizeof(CwWinnerBand));
    double from = -INFINITY;
    for (int step = 1; step < N_STEPS; step++) {
        if (winners[step] == winners[step - 1])
            continue;
        add_band(bands, from, step_stakes(step - 0.5), winners[step - 1]);
        from = step_stakes(step - 0.5);
    }
    add_band(bands, from, INFINITY, winners[N_STEPS - 1]);
    return bands;
}
