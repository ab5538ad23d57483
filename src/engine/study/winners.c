#include "engine/study/winners.h"

#define REACH 5 /* powers of ten to each side of even stakes */
#define STEPS_PER_POWER 20
#define N_STEPS (2 * REACH * STEPS_PER_POWER + 1)
/* Cross-fitted costs jump about, so a change of winner must earn this much: the sum, over steps, of
 * the shares of the baseline's cost that it saves. */
#define PRICE_OF_CHANGE 0.15
/* Doing nothing wins a draw. */
#define BASELINE_EDGE 0.005

double cw_log_stakes(double cost_ratio, double prevalence)
{
    return log10(cost_ratio * prevalence / (1 - prevalence));
}

static double step_stakes(double step)
{
    return step / STEPS_PER_POWER - REACH;
}

/* Candidates are the two baselines and then the standings. */
enum { FLAG_NONE, FLAG_ALL, N_BASELINES };

typedef struct {
    const CwComparison *comparison;
    gsize n_candidates;
    double *costs; /* N_STEPS × n_candidates, as shares of the cheaper baseline's */
} Map;

static double cross_fitted_cost(const CwScores *scores, double stakes)
{
    CwTerms terms = {.cost_fn = stakes, .cost_fp = 1, .prevalence = 0.5};
    double cost = 0;
    for (guint repeat = 0; repeat < scores->n_repeats; repeat++) {
        CwConfusion counts =
            cw_repeat_cross_fit(scores, repeat, (CwRule){CW_RULE_COST}, &terms, NULL);
        cost += stakes * counts.fn / (counts.tp + counts.fn) + counts.fp / (counts.fp + counts.tn);
    }
    return cost / scores->n_repeats;
}

static void price_steps(gsize begin, gsize end, gpointer data)
{
    const Map *map = data;
    for (gsize step = begin; step < end; step++) {
        double stakes = pow(10, step_stakes(step)), baseline = MIN(stakes, 1);
        double *costs = map->costs + step * map->n_candidates;
        costs[FLAG_NONE] = stakes / baseline - BASELINE_EDGE;
        costs[FLAG_ALL] = 1 / baseline - BASELINE_EDGE;
        for (guint i = 0; i < map->comparison->n_standings; i++)
            costs[N_BASELINES + i] =
                cross_fitted_cost(cw_standing_decision(&map->comparison->standings[i])->scores,
                                  stakes) /
                baseline;
    }
}

static guint cheapest(const double *costs, gsize count)
{
    guint best = 0;
    for (guint i = 1; i < count; i++)
        best = costs[i] < costs[best] ? i : best;
    return best;
}

/* Viterbi's algorithm: turns each cost into that of the best run of winners from there on. */
static void accumulate(const Map *map)
{
    for (gsize step = N_STEPS - 1; step-- > 0;) {
        double *costs = map->costs + step * map->n_candidates;
        const double *next = costs + map->n_candidates;
        double changing = next[cheapest(next, map->n_candidates)] + PRICE_OF_CHANGE;
        for (gsize i = 0; i < map->n_candidates; i++)
            costs[i] += MIN(next[i], changing);
    }
}

static void add_band(GArray *bands, double from, double to, guint candidate)
{
    CwWinnerBand band = {from, to, candidate - N_BASELINES};
    if (candidate < N_BASELINES)
        band.winner = candidate == FLAG_NONE ? CW_WINNER_FLAG_NONE : CW_WINNER_FLAG_ALL;
    g_array_append_val(bands, band);
}

GArray *cw_comparison_winners(const CwComparison *comparison, CwJob *job, GError **error)
{
    gsize n_candidates = N_BASELINES + comparison->n_standings;
    g_autofree double *costs = g_new0(double, N_STEPS *n_candidates);
    Map map = {comparison, n_candidates, costs};
    if (!cw_job_for(job, 1, N_STEPS, 4, price_steps, &map, error))
        return NULL;
    accumulate(&map);

    GArray *bands = g_array_new(FALSE, FALSE, sizeof(CwWinnerBand));
    guint leader = cheapest(costs, n_candidates);
    double from = -INFINITY;
    for (gsize step = 1; step < N_STEPS; step++) {
        const double *ahead = costs + step * n_candidates;
        guint rival = cheapest(ahead, n_candidates);
        if (ahead[rival] + PRICE_OF_CHANGE >= ahead[leader])
            continue;
        add_band(bands, from, step_stakes(step - 0.5), leader);
        from = step_stakes(step - 0.5);
        leader = rival;
    }
    add_band(bands, from, INFINITY, leader);
    return bands;
}
