#include "engine/learners/weighting.h"

/* A weight of 0 would leave a leaf or a class with no share to work out. */
#define LEAST_SHARE 1e-9

static void scale_to_mean_one(CwWeighting *self, const CwFrame *frame)
{
    gsize counts[CW_MAX_CLASSES];
    cw_frame_count_classes(frame, counts);
    double total = 0;
    for (guint class = 0; class < frame->schema->n_classes; class ++)
        total += self->of_class[class] * counts[class];
    for (guint class = 0; class < frame->schema->n_classes; class ++)
        self->of_class[class] *= frame->n_rows / total;
}

/* Fills `means`, per class, and returns the mean of all rows. */
static double find_means(const CwFrame *frame, const double *values, double *means)
{
    gsize counts[CW_MAX_CLASSES];
    double sums[CW_MAX_CLASSES] = {0}, total = 0;
    cw_frame_count_classes(frame, counts);
    for (gsize row = 0; row < frame->n_rows; row++)
        sums[frame->labels[row]] += MAX(values[row], 0);
    for (guint class = 0; class < frame->schema->n_classes; class ++) {
        total += sums[class];
        means[class] = sums[class] / MAX(counts[class], 1);
    }
    return total / MAX(frame->n_rows, 1);
}

gboolean cw_weighting_init(CwWeighting *self, const CwFrame *frame, const double *row_weights,
                           GError **error)
{
    *self = (CwWeighting){0};
    for (guint class = 0; class < frame->schema->n_classes; class ++)
        self->of_class[class] = 1;
    double means[CW_MAX_CLASSES] = {0};
    if (!row_weights)
        return TRUE;
    double overall = find_means(frame, row_weights, means);
    if (overall == 0)
        return TRUE;
    self->factors = cw_try_new(double, frame->n_rows, error);
    if (!self->factors)
        return FALSE;
    for (gsize row = 0; row < frame->n_rows; row++) {
        double mean = means[frame->labels[row]];
        self->factors[row] = mean > 0 ? MAX(row_weights[row] / mean, LEAST_SHARE) : 1;
    }
    for (guint class = 0; class < frame->schema->n_classes; class ++)
        self->of_class[class] = MAX(means[class] / overall, LEAST_SHARE);
    scale_to_mean_one(self, frame);
    return TRUE;
}

void cw_weighting_clear(CwWeighting *self)
{
    g_clear_pointer(&self->factors, g_free);
}

void cw_weighting_balance(CwWeighting *self, const CwFrame *frame)
{
    gsize counts[CW_MAX_CLASSES];
    cw_frame_count_classes(frame, counts);
    for (guint class = 0; class < frame->schema->n_classes; class ++)
        self->of_class[class] = 1.0 / MAX(counts[class], 1);
    scale_to_mean_one(self, frame);
}

void cw_weighting_multiply(CwWeighting *self, const CwFrame *frame, const double *multipliers)
{
    for (guint class = 0; class < frame->schema->n_classes; class ++)
        self->of_class[class] *= multipliers[class];
    scale_to_mean_one(self, frame);
}

CwWeighting cw_weighting_raised(const CwWeighting *self, const CwFrame *frame, double evidence)
{
    guint n_classes = frame->schema->n_classes, heaviest = 0;
    const double *given = self->of_class;
    gsize counts[CW_MAX_CLASSES], largest = 0;
    cw_frame_count_classes(frame, counts);
    for (guint class = 0; class < n_classes; class ++) {
        largest = MAX(largest, counts[class]);
        if (counts[class] * given[class] > counts[heaviest] * given[heaviest])
            heaviest = class;
    }
    double others = 0, wanted = MIN(evidence, frame->n_rows - largest);
    for (guint class = 0; class < n_classes; class ++)
        others += class == heaviest ? 0 : counts[class] * given[class];
    CwWeighting raised = *self;
    for (guint class = 0; others < wanted && class < n_classes; class ++)
        raised.of_class[class] *= wanted / others;
    return raised;
}
