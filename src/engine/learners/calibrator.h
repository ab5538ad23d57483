/* Maps from a model's scores to probabilities that match how often each class occurs. */
#pragma once

#include "engine/learners/learner.h"

/* Platt's log-odds are softened for probabilities nearer than this to 0 or 1. */
#define CW_PLATT_SURE 1e-3

/* A run of scores that share one probability. */
typedef struct {
    double low, high;
    double rows, positives;
} CwScoreBlock;

typedef struct {
    double factor;        /* prior */
    double line[2];       /* Platt: the intercept and the slope */
    CwScoreBlock *blocks; /* isotonic, by rising score */
    gsize n_blocks;
} CwScoreMap;

typedef struct {
    CwCalibrate kind;
    guint n_classes;
    CwScoreMap maps[CW_MAX_CLASSES];
} CwCalibrator;

/* With two classes the second one's map is enough. */
static inline guint cw_calibrator_first_mapped(const CwCalibrator *self)
{
    return self->n_classes == 2 && self->kind != CW_CALIBRATE_PRIOR;
}

/* With its maps still to be filled in. */
CwCalibrator *cw_calibrator_new(CwCalibrate kind, guint n_classes);
/* Multiplies each class's probability by its true share ÷ its share in training (Saerens et al.
 * 2002), which undoes resampling and weights. */
CwCalibrator *cw_calibrator_new_prior(const double *factors, guint n_classes);
/* These fit n_rows × n_classes `probabilities` of rows that the model never saw; with many classes,
 * one against the rest. The first is a logistic curve on the log-odds (Platt 1999), the second the
 * best rising step function, joined by lines. */
CwCalibrator *cw_calibrator_new_platt(const double *probabilities, const guint8 *labels,
                                      gsize n_rows, guint n_classes, CwJob *job, GError **error);
CwCalibrator *cw_calibrator_new_isotonic(const double *probabilities, const guint8 *labels,
                                         gsize n_rows, guint n_classes, CwJob *job, GError **error);
void cw_calibrator_free(CwCalibrator *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCalibrator, cw_calibrator_free)
gsize cw_calibrator_bytes(const CwCalibrator *self);

void cw_calibrator_apply(const CwCalibrator *self, double *probabilities, gsize n_rows);
