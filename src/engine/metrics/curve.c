#include "engine/metrics/curve.h"

#include <float.h>
#include <math.h>

#define HEADROOM 0.001

/* Which of a ranking's rows make a curve. */
typedef struct {
    const guint16 *folds; /* NULL: all */
    guint fold;
    gboolean outside;
} Subset;

static inline gboolean includes(const Subset *subset, gsize rank)
{
    return !subset->folds || (subset->folds[rank] == subset->fold) != subset->outside;
}

/* From the whole ranking, so that they hold for the rows of every fold. */
static void set_extremes(CwCurve *self, const CwRanking *ranking)
{
    double highest = ranking->n_rows ? ranking->scores[0] : 0;
    if (cw_ranking_is_probability(ranking)) {
        self->thresholds[0] = highest < 1 ? 1 : 1 + HEADROOM;
        return;
    }
    self->floor = ranking->scores[ranking->n_rows - 1];
    double room = HEADROOM * MAX(fabs(highest), fabs(self->floor));
    self->thresholds[0] = MAX(highest + room, nextafter(highest, INFINITY));
}

static gboolean adds_positives(const CwCurve *self, gsize cut)
{
    return self->tp[cut] > self->tp[cut - 1];
}

static inline void add_row(CwCurve *self, gsize cut, const CwRanking *ranking, gsize rank)
{
    double weight = ranking->weights ? ranking->weights[rank] : 1;
    (ranking->positive[rank] ? self->tp : self->fp)[cut] += weight;
    if (ranking->stakes)
        (ranking->positive[rank] ? self->tp_stakes : self->fp_stakes)[cut] +=
            weight * ranking->stakes[rank];
}

static void add_barred_row(CwCurve *self, const CwRanking *ranking, gsize rank)
{
    gboolean positive = ranking->positive[rank];
    *(positive ? &self->positives : &self->negatives) += 1;
    *(positive ? &self->positive_stakes : &self->negative_stakes) +=
        ranking->stakes ? ranking->stakes[rank] : 1;
}

/* With `thin`, a run of cuts that add only negatives keeps just its first, which bounds the gap
 * below a step, and the very last. */
static void add_cuts(CwCurve *self, const CwRanking *ranking, const Subset *subset, gboolean thin)
{
    gsize last = 0;
    for (gsize rank = 0; rank < ranking->n_rows; rank++) {
        if (!includes(subset, rank))
            continue;
        if (ranking->barred && ranking->barred[rank]) {
            add_barred_row(self, ranking, rank);
            continue;
        }
        if (last == 0 || ranking->scores[rank] != self->thresholds[last]) {
            if (!thin || last < 2 || adds_positives(self, last) || adds_positives(self, last - 1)) {
                last++;
                self->tp[last] = self->tp[last - 1];
                self->fp[last] = self->fp[last - 1];
                self->tp_stakes[last] = self->tp_stakes[last - 1];
                self->fp_stakes[last] = self->fp_stakes[last - 1];
            }
            self->thresholds[last] = ranking->scores[rank];
        }
        add_row(self, last, ranking, rank);
    }
    self->n_cuts = last + 1;
    self->positives += self->tp[last];
    self->negatives += self->fp[last];
    self->positive_stakes += self->tp_stakes[last];
    self->negative_stakes += self->fp_stakes[last];
}

static void extend_hull(CwHull *hull, const double *up, const double *across, gsize cut)
{
    for (; hull->count > 1; hull->count--) {
        gsize first = hull->cuts[hull->count - 2], middle = hull->cuts[hull->count - 1];
        if ((up[middle] - up[first]) * (across[cut] - across[first]) >
            (up[cut] - up[first]) * (across[middle] - across[first]))
            break;
    }
    hull->cuts[hull->count++] = cut;
}

static void find_steps_and_hull(CwCurve *self)
{
    self->hull.count = 1;
    for (gsize cut = 1; cut < self->n_cuts; cut++) {
        if (adds_positives(self, cut))
            self->steps[self->n_steps++] = cut;
        else if (cut + 1 < self->n_cuts)
            continue;
        extend_hull(&self->hull, self->tp, self->fp, cut);
    }
}

/* How much a negative row counts against a positive one. */
static double negative_weight(const CwCurve *self, double prevalence)
{
    if (prevalence == 0 || self->negatives == 0)
        return 1;
    return (1 - prevalence) / prevalence * self->positives / self->negatives;
}

static double sum_precision(const CwCurve *self, double prevalence)
{
    double sum = 0, weight = negative_weight(self, prevalence);
    for (gsize i = 0; i < self->n_steps; i++) {
        gsize cut = self->steps[i];
        double tp = self->tp[cut];
        sum += (tp - self->tp[cut - 1]) * tp / (tp + weight * self->fp[cut]);
    }
    return self->negatives ? cw_ratio(sum, self->positives) : NAN;
}

static void measure(CwCurve *self, gboolean probabilities)
{
    double area = 0, positive_squares = 0, negative_squares = 0;
    for (gsize cut = 1; cut < self->n_cuts; cut++) {
        double score = self->thresholds[cut];
        double negatives = self->fp[cut] - self->fp[cut - 1];
        area += negatives * (self->tp[cut] + self->tp[cut - 1]) / 2;
        positive_squares += (self->tp[cut] - self->tp[cut - 1]) * (1 - score) * (1 - score);
        negative_squares += negatives * score * score;
    }
    self->roc_auc = cw_ratio(area, self->positives * self->negatives);
    self->average_precision = sum_precision(self, 0);
    self->positive_brier = probabilities ? positive_squares / MAX(self->positives, 1) : NAN;
    self->negative_brier = probabilities ? negative_squares / MAX(self->negatives, 1) : NAN;
}

static gboolean allocate(CwCurve *self, gsize cuts, gsize steps, gboolean stakes, GError **error)
{
    self->thresholds = cw_try_new(double, cuts, error);
    self->tp = self->tp_stakes = self->thresholds ? cw_try_new(double, cuts, error) : NULL;
    self->fp = self->fp_stakes = self->tp ? cw_try_new(double, cuts, error) : NULL;
    self->steps = self->fp ? cw_try_new(guint32, steps, error) : NULL;
    self->hull.cuts = self->steps ? cw_try_new(guint32, steps + 2, error) : NULL;
    if (!self->hull.cuts || !stakes)
        return self->hull.cuts != NULL;
    self->tp_stakes = cw_try_new(double, cuts, error);
    self->fp_stakes = self->tp_stakes ? cw_try_new(double, cuts, error) : NULL;
    return self->fp_stakes != NULL;
}

static CwCurve *curve_new(const CwRanking *ranking, Subset subset, GError **error)
{
    gsize positives = 0, negatives = 0;
    for (gsize rank = 0; rank < ranking->n_rows; rank++) {
        positives += includes(&subset, rank) && ranking->positive[rank];
        negatives += includes(&subset, rank) && !ranking->positive[rank];
    }
    gboolean thin = subset.outside;
    gsize most = positives + (thin ? MIN(negatives, positives + 2) : negatives) + 1;
    g_autoptr(CwCurve) self = g_new0(CwCurve, 1);
    if (!allocate(self, most, positives, ranking->stakes != NULL, error))
        return NULL;

    set_extremes(self, ranking);
    add_cuts(self, ranking, &subset, thin);
    find_steps_and_hull(self);
    if (!thin)
        measure(self, cw_ranking_is_probability(ranking));
    return g_steal_pointer(&self);
}

CwCurve *cw_curve_new(const CwRanking *ranking, GError **error)
{
    return curve_new(ranking, (Subset){0}, error);
}

CwCurve *cw_curve_new_fold(const CwRanking *ranking, const guint16 *folds, guint fold,
                           GError **error)
{
    return curve_new(ranking, (Subset){folds, fold, FALSE}, error);
}

CwCurve *cw_curve_new_tuning(const CwRanking *ranking, const guint16 *folds, guint fold,
                             GError **error)
{
    return curve_new(ranking, (Subset){folds, fold, TRUE}, error);
}

void cw_curve_free(CwCurve *self)
{
    if (!self)
        return;
    if (cw_curve_has_stakes(self)) {
        g_free(self->tp_stakes);
        g_free(self->fp_stakes);
    }
    g_free(self->thresholds);
    g_free(self->tp);
    g_free(self->fp);
    g_free(self->steps);
    g_free(self->hull.cuts);
    g_free(self);
}

gsize cw_curve_bytes(const CwCurve *self)
{
    if (!self)
        return 0;
    gsize pairs = cw_curve_has_stakes(self) ? 2 : 1;
    return (1 + 2 * pairs) * self->n_cuts * sizeof(double) + 2 * self->n_steps * sizeof(guint32);
}

gsize cw_curve_find(const CwCurve *self, double threshold)
{
    gsize low = 0, high = self->n_cuts - 1;
    while (low < high) {
        gsize middle = (low + high + 1) / 2;
        if (self->thresholds[middle] >= threshold)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

double cw_curve_threshold(const CwCurve *self, gsize cut)
{
    if (cut == 0)
        return self->thresholds[0];
    if (cut == self->n_cuts - 1)
        return self->floor;
    double above = self->thresholds[cut], below = self->thresholds[cut + 1];
    double middle = above / 2 + below / 2, leeway = above / 4 - below / 4;
    for (int digits = 1; digits <= DBL_DIG; digits++) {
        char format[8], text[G_ASCII_DTOSTR_BUF_SIZE];
        g_snprintf(format, sizeof format, "%%.%dg", digits);
        double rounded = g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, middle), NULL);
        if (fabs(rounded - middle) <= leeway && rounded > below)
            return rounded;
    }
    return above;
}

static CwConfusion split(double tp, double fp, double positives, double negatives)
{
    return (CwConfusion){tp, fp, positives - tp, negatives - fp};
}

CwSums cw_curve_sums_of_all(const CwCurve *self)
{
    return (CwSums){{self->positives, self->negatives},
                    {self->positive_stakes, self->negative_stakes}};
}

CwSums cw_curve_sums(const CwCurve *self, gsize cut)
{
    return (CwSums){split(self->tp[cut], self->fp[cut], self->positives, self->negatives),
                    split(self->tp_stakes[cut], self->fp_stakes[cut], self->positive_stakes,
                          self->negative_stakes)};
}

CwConfusion cw_curve_confusion(const CwCurve *self, gsize cut, double prevalence)
{
    return cw_confusion_reweight(cw_curve_sums(self, cut).rows, prevalence);
}

double cw_curve_average_precision(const CwCurve *self, double prevalence)
{
    return prevalence == 0 ? self->average_precision : sum_precision(self, prevalence);
}

double cw_curve_brier(const CwCurve *self, double prevalence)
{
    CwConfusion all = cw_curve_confusion(self, 0, prevalence);
    return cw_ratio(all.fn * self->positive_brier + all.tn * self->negative_brier, all.fn + all.tn);
}

double cw_curve_metric(const CwCurve *self, gsize cut, CwMetric metric, const CwTerms *terms)
{
    if (metric == CW_METRIC_ROC_AUC)
        return self->roc_auc;
    if (metric == CW_METRIC_AVERAGE_PRECISION)
        return cw_curve_average_precision(self, terms->prevalence);
    if (metric == CW_METRIC_BRIER)
        return cw_curve_brier(self, terms->prevalence);
    CwSums sums = cw_sums_reweight(cw_curve_sums(self, cut), terms->prevalence);
    return cw_sums_metric(&sums, metric, terms);
}

static double rows_at(const CwCurve *self, gsize cut)
{
    return (self->tp[cut] - self->tp[cut - 1]) + (self->fp[cut] - self->fp[cut - 1]);
}

static CwCalibrationBin bin_of(double rows, double positives, double score_sum)
{
    double share = positives / rows;
    return (CwCalibrationBin){rows, score_sum / rows, share, cw_wilson_interval(share, rows)};
}

/* Bins of equal width leave the high ones empty, and bins of equal size put every alert in the top
 * one. These share out the rows and the sum of the scores together. */
guint cw_curve_calibration(const CwCurve *self, CwCalibrationBin *bins)
{
    if (isnan(self->positive_brier))
        return 0;
    double all_rows = self->positives + self->negatives, all_scores = DBL_MIN;
    for (gsize cut = 1; cut < self->n_cuts; cut++)
        all_scores += rows_at(self, cut) * self->thresholds[cut];

    guint count = 0;
    gsize start = 0;
    double rows = 0, scores = 0, passed = 0, next_edge = 1;
    for (gsize cut = 1; cut < self->n_cuts; cut++) {
        double added = rows_at(self, cut), mass = added * self->thresholds[cut];
        rows += added;
        scores += mass;
        passed += CW_MAX_CALIBRATION_BINS * (0.25 * added / all_rows + 0.75 * mass / all_scores);
        if (cut + 1 < self->n_cuts && (passed < next_edge || next_edge >= CW_MAX_CALIBRATION_BINS))
            continue;
        bins[count++] = bin_of(rows, self->tp[cut] - self->tp[start], scores);
        start = cut;
        rows = scores = 0;
        next_edge = floor(passed) + 1;
    }
    return count;
}

static double reweight_share(double share, double negative)
{
    return share / (share + negative * (1 - share));
}

CwCalibrationBin cw_curve_reweight_bin(const CwCurve *self, CwCalibrationBin bin, double prevalence)
{
    double negative = negative_weight(self, prevalence);
    bin.observed = reweight_share(bin.observed, negative);
    bin.interval = (CwInterval){reweight_share(bin.interval.low, negative),
                                reweight_share(bin.interval.high, negative)};
    return bin;
}
