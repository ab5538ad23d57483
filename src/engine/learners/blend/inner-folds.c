#include "engine/learners/blend/inner-folds.h"

#include <float.h>
#include <string.h>

#define NO_FOLD G_MAXUINT8

static gsize choose_rows(const CwTraining *training, const gsize *counts, guint32 *rows)
{
    CwRandom random = cw_random_branch(&training->random, G_MAXUINT32);
    gsize left[CW_MAX_CLASSES], taken[CW_MAX_CLASSES] = {0}, count = 0;
    memcpy(left, counts, training->frame->schema->n_classes * sizeof *left);
    for (gsize row = 0; row < training->frame->n_rows; row++) {
        guint class = training->frame->labels[row];
        if (cw_random_below(&random, left[class]--) <
            CW_MOST_BLENDED_ROWS_OF_A_CLASS - taken[class]) {
            taken[class]++;
            rows[count++] = row;
        }
    }
    return count;
}

static gboolean sample_large_classes(CwInnerFolds *self, const CwTraining *whole, GError **error)
{
    const CwFrame *frame = whole->frame;
    gsize counts[CW_MAX_CLASSES];
    cw_frame_count_classes(frame, counts);
    g_autofree guint32 *rows = cw_try_new(guint32, frame->n_rows, error);
    gsize count = rows ? choose_rows(whole, counts, rows) : 0;
    if (!rows || count == frame->n_rows)
        return rows != NULL;
    const double *factors = whole->weights->factors;
    self->weights = *whole->weights;
    self->weights.factors = factors ? cw_try_new(double, count, error) : NULL;
    if ((factors && !self->weights.factors) || !(self->units = cw_try_new(guint32, count, error)) ||
        !(self->sampled = cw_frame_select(frame, rows, count, error)))
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        self->units[i] = cw_training_unit(whole, rows[i]);
        if (factors)
            self->weights.factors[i] = factors[rows[i]];
    }
    for (guint class = 0; class < frame->schema->n_classes; class ++)
        self->weights.of_class[class] *=
            fmax((double)counts[class] / CW_MOST_BLENDED_ROWS_OF_A_CLASS, 1);
    self->training = (CwTraining){whole->method,  self->sampled, whole->scaler,
                                  &self->weights, whole->random, self->units};
    return TRUE;
}

/* The later classes are the rarer, so they go first: a unit gets the fold of its first row. */
static gboolean deal(CwInnerFolds *self, GError **error)
{
    const CwTraining *training = &self->training;
    const CwFrame *frame = training->frame;
    gsize n_units = 0, dealt = 0;
    for (gsize row = 0; row < frame->n_rows; row++)
        n_units = MAX(n_units, (gsize)cw_training_unit(training, row) + 1);
    g_autofree guint8 *fold_of_unit = cw_try_new(guint8, n_units, error);
    g_autofree guint32 *order = fold_of_unit ? cw_try_new(guint32, frame->n_rows, error) : NULL;
    if (!order || !(self->folds = cw_try_new(guint8, frame->n_rows, error)))
        return FALSE;
    memset(fold_of_unit, NO_FOLD, n_units);
    for (gsize row = 0; row < frame->n_rows; row++)
        order[row] = row;
    CwRandom random = cw_random_branch(&training->random, G_MAXUINT32 - 1);
    cw_random_shuffle(&random, order, frame->n_rows);
    for (guint class = frame->schema->n_classes; class -- > 0;) {
        for (gsize i = 0; i < frame->n_rows; i++) {
            if (frame->labels[order[i]] != class)
                continue;
            guint8 *fold = &fold_of_unit[cw_training_unit(training, order[i])];
            self->folds[order[i]] = *fold = *fold == NO_FOLD ? dealt++ % CW_INNER_FOLDS : *fold;
        }
    }
    return TRUE;
}

gboolean cw_inner_folds_init(CwInnerFolds *self, const CwTraining *training, GError **error)
{
    *self = (CwInnerFolds){*training};
    return sample_large_classes(self, training, error) && deal(self, error);
}

void cw_inner_folds_clear(CwInnerFolds *self)
{
    cw_frame_unref(self->sampled);
    cw_weighting_clear(&self->weights);
    g_free(self->units);
    g_free(self->folds);
}

double cw_inner_folds_loss(const CwInnerFolds *self, const double *probabilities)
{
    const CwFrame *frame = self->training.frame;
    double loss = 0;
    for (gsize row = 0; row < frame->n_rows; row++)
        loss -=
            cw_weighting_of_row(self->training.weights, frame, row) *
            log(fmax(probabilities[row * frame->schema->n_classes + frame->labels[row]], DBL_MIN));
    return loss;
}
