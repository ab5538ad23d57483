/* What moves a model's scores as a whole. All of it describes the model, and not causes. */
#pragma once

#include "engine/reasons/row-effects.h"

typedef enum {
    CW_DIRECTION_NONE,
    CW_DIRECTION_UP,
    CW_DIRECTION_DOWN,
    CW_DIRECTION_MIXED
} CwDirection;

/* The part of a column in which its mean effect is lowest, or highest. */
typedef struct {
    char *label;
    double effect;
} CwExtreme;

typedef struct {
    guint feature;
    double share;              /* of the mean absolute effects */
    CwDirection direction;     /* none for a category, and with many classes */
    CwExtreme lowest, highest; /* two classes, and only the first CW_DESCRIBED_DRIVERS */
} CwDriver;

#define CW_DESCRIBED_DRIVERS 40

typedef struct {
    gsize n_sampled; /* of the judged rows */
    guint count;
    CwDriver *each; /* the strongest first */
} CwDrivers;

CwDrivers *cw_drivers_new(const CwDecision *decision, CwJob *job, GError **error);
void cw_drivers_free(CwDrivers *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwDrivers, cw_drivers_free)

typedef struct {
    char *label;
    gsize rows;
    double chance;   /* the mean of all rows', were they given this part's values */
    double observed; /* the share of the class among the rows that are in it */
} CwEffectPoint;

/* Partial dependence (Friedman 2001). */
typedef struct {
    guint feature, class;
    guint count, n_ordered;
    CwEffectPoint *points;
} CwEffectCurve;

/* With many classes it is of the smallest. */
CwEffectCurve *cw_effect_curve_new(const CwScores *scores, const char *column, CwJob *job,
                                   GError **error);
void cw_effect_curve_free(CwEffectCurve *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwEffectCurve, cw_effect_curve_free)
