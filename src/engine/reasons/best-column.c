#include "engine/reasons/best-column.h"

#include "engine/learners/trees/bins.h"
#include "engine/metrics/delong.h"

#include <string.h>

#define N_BINS (CW_MAX_BINS + 1)
#define MISSING CW_MAX_BINS
#define COARSE_GROUPS 8
/* Rates that were learnt must beat a column's plain order by this much, as they flatter themselves.
 */
#define PRICE_OF_RATES 0.02
#define AVERAGE_ROWS 10

typedef struct {
    double rows[N_BINS][2]; /* by class */
} Counts;

/* A way to score by one feature: for each bin, the share of the rows that score lower. That is one
 * scale for all folds, whichever feature each chose. */
typedef struct {
    guint feature;
    double roc_auc;
    double ranks[N_BINS];
} Rule;

static void find_bins(const CwFrame *frame, guint feature, const CwBins *edges, double *values,
                      guint8 *bins)
{
    guint n_numeric = frame->schema->n_numeric;
    for (gsize row = 0; feature >= n_numeric && row < frame->n_rows; row++)
        bins[row] = MIN(cw_frame_codes(frame, row)[feature - n_numeric], MISSING);
    if (feature >= n_numeric)
        return;
    for (gsize row = 0; row < frame->n_rows; row++)
        values[row] = cw_frame_numbers(frame, row)[feature];
    cw_bins_find(edges, values, frame->n_rows, bins);
    for (gsize row = 0; row < frame->n_rows; row++)
        bins[row] = isnan(values[row]) ? MISSING : bins[row];
}

/* A new array with the bins of the dataset's rows, then those of a test table's. */
static guint8 *bin_feature(const CwScores *scores, guint feature, GError **error)
{
    const CwFrame *own = scores->dataset->frame, *judged = scores->fitted->frame;
    g_autofree double *values = cw_try_new(double, MAX(own->n_rows, judged->n_rows), error);
    g_autofree guint8 *bins =
        values ? cw_try_new(guint8, own->n_rows + judged->n_rows, error) : NULL;
    gboolean numeric = feature < own->schema->n_numeric;
    CwBins edges = {0};
    for (gsize row = 0; bins && numeric && row < own->n_rows; row++)
        values[row] = cw_frame_numbers(own, row)[feature];
    if (!bins ||
        (numeric && !cw_bins_fit(&edges, values, own->schema->numeric[feature].min, own, error)))
        return NULL;
    edges.incomplete = FALSE;
    find_bins(own, feature, &edges, values, bins);
    if (judged != own)
        find_bins(judged, feature, &edges, values, bins + own->n_rows);
    return g_steal_pointer(&bins);
}

static int compare_bins(gconstpointer first, gconstpointer second, gpointer keys)
{
    double a = ((const double *)keys)[*(const guint8 *)first],
           b = ((const double *)keys)[*(const guint8 *)second];
    return (a > b) - (a < b);
}

static void try_keys(Rule *best, guint feature, const Counts *counts, double *keys, double price)
{
    guint8 order[N_BINS];
    for (guint bin = 0; bin < N_BINS; bin++)
        order[bin] = bin;
    g_qsort_with_data(order, N_BINS, 1, compare_bins, keys);
    Rule rule = {feature};
    double below[2] = {0};
    for (guint first = 0, end = 0; first < N_BINS; first = end) {
        double tied[2] = {0};
        for (; end < N_BINS && keys[order[end]] == keys[order[first]]; end++)
            for (guint class = 0; class < 2; class ++)
                tied[class] += counts->rows[order[end]][class];
        for (guint i = first; i < end; i++)
            rule.ranks[order[i]] = below[0] + below[1] + (tied[0] + tied[1]) / 2;
        rule.roc_auc += tied[1] * (below[0] + tied[0] / 2);
        below[0] += tied[0];
        below[1] += tied[1];
    }
    rule.roc_auc = rule.roc_auc / fmax(below[0] * below[1], 1) - price;
    for (guint bin = 0; bin < N_BINS; bin++)
        rule.ranks[bin] /= fmax(below[0] + below[1], 1);
    if (rule.roc_auc > best->roc_auc)
        *best = rule;
}

/* A category's levels each have their own rate; a number's bins share it in a few groups. */
static void find_rates(const Counts *counts, gboolean numeric, double *keys)
{
    Counts grouped = {0};
    guint groups[N_BINS];
    double all[2] = {0}, passed = 0;
    for (guint bin = 0; bin < N_BINS; bin++)
        for (guint class = 0; class < 2; class ++)
            all[class] += counts->rows[bin][class];
    for (guint bin = 0; bin < N_BINS; bin++) {
        groups[bin] = numeric && bin != MISSING ? (guint)(COARSE_GROUPS * passed) : bin;
        for (guint class = 0; class < 2; class ++) {
            grouped.rows[groups[bin]][class] += counts->rows[bin][class];
            passed += counts->rows[bin][class] / fmax(2 * all[class], 1);
        }
    }
    for (guint bin = 0; bin < N_BINS; bin++) {
        const double *own = grouped.rows[groups[bin]];
        keys[bin] = (own[1] + AVERAGE_ROWS * all[1] / fmax(all[0] + all[1], 1)) /
                    (own[0] + own[1] + AVERAGE_ROWS);
    }
}

static void try_feature(Rule *best, guint feature, gboolean numeric, const Counts *counts)
{
    double keys[N_BINS];
    for (guint way = 0; numeric && way < 4; way++) {
        for (guint bin = 0; bin < N_BINS; bin++)
            keys[bin] = (way % 2 ? -1 : 1) * (bin == MISSING && way / 2 ? -1.0 : bin);
        try_keys(best, feature, counts, keys, 0);
    }
    find_rates(counts, numeric, keys);
    try_keys(best, feature, counts, keys, PRICE_OF_RATES);
}

/* With held-out rows, all of the training rows serve the one fold. */
static void count_training(const CwScores *scores, const guint8 *bins, guint fold, Counts *counts)
{
    const CwScores *training = scores->inner ? scores->inner : scores;
    *counts = (Counts){0};
    for (gsize row = 0; row < training->n_rows; row++)
        if (scores->inner || scores->repeats[0].fold_of[row] != fold)
            counts->rows[bins[training->frame_rows[row]]][training->labels[row]]++;
}

static gboolean choose_rules(const CwScores *scores, Rule *rules, CwJob *job, GError **error)
{
    const CwSchema *schema = scores->dataset->frame->schema;
    for (guint feature = 0; feature < cw_schema_n_features(schema); feature++) {
        g_autofree guint8 *bins =
            cw_job_check(job, error) ? bin_feature(scores, feature, error) : NULL;
        if (!bins)
            return FALSE;
        for (guint fold = 0; fold < scores->n_folds; fold++) {
            Counts counts;
            count_training(scores, bins, fold, &counts);
            try_feature(&rules[fold], feature, feature < schema->n_numeric, &counts);
        }
    }
    return TRUE;
}

static double *apply_rules(const CwScores *scores, const Rule *rules, GError **error)
{
    const CwFitted *fitted = scores->fitted;
    gsize offset = fitted->frame == scores->dataset->frame ? 0 : scores->dataset->frame->n_rows;
    g_autofree double *own = cw_try_new(double, scores->n_rows, error);
    g_autofree guint8 *bins = NULL;
    for (guint fold = 0; own && fold < scores->n_folds; fold++) {
        if (fold == 0 || rules[fold].feature != rules[fold - 1].feature) {
            g_free(bins);
            if (!(bins = bin_feature(scores, rules[fold].feature, error)))
                return NULL;
        }
        for (gsize row = 0; row < scores->n_rows; row++)
            if (scores->repeats[0].fold_of[row] == fold)
                own[row] = rules[fold].ranks[bins[offset + fitted->rows[row]]];
    }
    return g_steal_pointer(&own);
}

static guint commonest_feature(const Rule *rules, guint count)
{
    guint best = 0, most = 0;
    for (guint i = 0; i < count; i++) {
        guint votes = 0;
        for (guint other = 0; other < count; other++)
            votes += rules[other].feature == rules[i].feature;
        best = votes > most ? rules[i].feature : best;
        most = MAX(most, votes);
    }
    return best;
}

gboolean cw_best_column_find(CwBestColumn *self, const CwScores *scores, CwJob *job, GError **error)
{
    g_autofree Rule *rules = g_new0(Rule, scores->n_folds);
    g_autofree double *own =
        choose_rules(scores, rules, job, error) ? apply_rules(scores, rules, error) : NULL;
    g_autoptr(CwRanking) ranking =
        own ? cw_ranking_new(own, 1, scores->labels, 1, scores->n_rows, job, error) : NULL;
    g_autoptr(CwCurve) curve = ranking ? cw_curve_new(ranking, error) : NULL;
    if (!curve)
        return FALSE;
    const CwCurve *model = cw_scores_curve(scores, 0);
    CwDelongTest test =
        cw_delong_test((CwScored){scores->repeats[0].scores, model}, (CwScored){own, curve},
                       scores->labels, scores->groups, scores->n_groups);
    *self = (CwBestColumn){commonest_feature(rules, scores->n_folds), curve->roc_auc,
                           model->roc_auc > curve->roc_auc && test.p < 0.05};
    return TRUE;
}
