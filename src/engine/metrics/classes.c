#include "engine/metrics/classes.h"

#include <math.h>

/* Without the true negatives. */
static CwConfusion against_rest(const double *matrix, guint n_classes, guint class)
{
    CwConfusion counts = {.tp = matrix[class * n_classes + class]};
    for (guint actual = 0; actual < n_classes; actual++) {
        if (actual == class)
            continue;
        counts.fp += matrix[actual * n_classes + class];
        counts.fn += matrix[class * n_classes + actual];
    }
    return counts;
}

static CwClassFigures figures_of(const CwConfusion *counts)
{
    return (CwClassFigures){
        .precision = cw_ratio(counts->tp, counts->tp + counts->fp),
        .recall = cw_ratio(counts->tp, counts->tp + counts->fn),
        .f1 = cw_ratio(2 * counts->tp, 2 * counts->tp + counts->fp + counts->fn),
    };
}

static double total_of(const double *matrix, guint n_classes)
{
    double total = 0;
    for (guint cell = 0; cell < n_classes * n_classes; cell++)
        total += matrix[cell];
    return total;
}

CwClassFigures cw_matrix_class_figures(const double *matrix, guint n_classes, guint class)
{
    CwConfusion counts = against_rest(matrix, n_classes, class);
    return figures_of(&counts);
}

static double or_zero(double value)
{
    return isnan(value) ? 0 : value;
}

static void add_figures(CwClassFigures *sum, CwClassFigures figures, double weight)
{
    sum->precision += weight * or_zero(figures.precision);
    sum->recall += weight * or_zero(figures.recall);
    sum->f1 += weight * or_zero(figures.f1);
}

static CwClassFigures divide_figures(CwClassFigures sum, double whole)
{
    return (CwClassFigures){cw_ratio(sum.precision, whole), cw_ratio(sum.recall, whole),
                            cw_ratio(sum.f1, whole)};
}

CwAverages cw_matrix_averages(const double *matrix, guint n_classes)
{
    CwClassFigures macro = {0}, weighted = {0};
    CwConfusion pooled = {0};
    guint present = 0;
    for (guint class = 0; class < n_classes; class ++) {
        CwConfusion counts = against_rest(matrix, n_classes, class);
        present += counts.tp + counts.fp + counts.fn > 0;
        add_figures(&macro, figures_of(&counts), 1);
        add_figures(&weighted, figures_of(&counts), counts.tp + counts.fn);
        pooled.tp += counts.tp;
        pooled.fp += counts.fp;
        pooled.fn += counts.fn;
    }
    return (CwAverages){divide_figures(macro, present),
                        divide_figures(weighted, pooled.tp + pooled.fn), figures_of(&pooled)};
}

void cw_matrix_metrics(const double *matrix, guint n_classes, const double *costs,
                       const CwTerms *terms, double *metrics)
{
    double total = total_of(matrix, n_classes), macro[CW_N_COUNT_METRICS] = {0};
    double correct = 0, present = 0, occurring = 0, log_recalls = 0;
    double agreement = 0, actual_squares = 0, predicted_squares = 0;
    for (guint class = 0; class < n_classes; class ++) {
        CwConfusion counts = against_rest(matrix, n_classes, class);
        double actual = counts.tp + counts.fn, predicted = counts.tp + counts.fp;
        if (actual + predicted == 0)
            continue;
        counts.tn = total - actual - counts.fp;
        for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++) {
            double value = cw_confusion_metric(&counts, metric, terms);
            /* No skill is a lift of 1, so a 0 cannot stand in for one that is undefined. */
            macro[metric] += metric >= CW_METRIC_LIFT ? value : or_zero(value);
        }
        present++;
        occurring += actual > 0;
        log_recalls += actual > 0 ? log(counts.tp / actual) : 0;
        correct += counts.tp;
        agreement += actual * predicted;
        actual_squares += actual * actual;
        predicted_squares += predicted * predicted;
    }
    for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++)
        metrics[metric] = cw_ratio(macro[metric], present);

    metrics[CW_METRIC_COST] = 0;
    for (guint cell = 0; cell < n_classes * n_classes; cell++)
        metrics[CW_METRIC_COST] += matrix[cell] * costs[cell];
    metrics[CW_METRIC_ACCURACY] = cw_ratio(correct, total);
    metrics[CW_METRIC_BALANCED_ACCURACY] = cw_ratio(macro[CW_METRIC_RECALL], occurring);
    metrics[CW_METRIC_G_MEAN] = exp(cw_ratio(log_recalls, occurring));
    /* Gorodkin's (2004) generalisation. */
    metrics[CW_METRIC_MCC] =
        cw_ratio(correct * total - agreement,
                 sqrt((total * total - actual_squares) * (total * total - predicted_squares)));
}

guint cw_cheapest_class(const double *probabilities, guint n_classes, const double *costs)
{
    guint best = 0;
    double least = INFINITY;
    for (guint predicted = 0; predicted < n_classes; predicted++) {
        double cost = costs ? 0 : -probabilities[predicted];
        for (guint actual = 0; costs && actual < n_classes; actual++)
            cost += probabilities[actual] * costs[actual * n_classes + predicted];
        if (cost < least) {
            least = cost;
            best = predicted;
        }
    }
    return best;
}
