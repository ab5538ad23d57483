/* Simulated tables whose truth is known, to measure how often intervals and verdicts hold. */
#pragma once

#include "engine/decision/comparison.h"

/* Four normal columns, in which the rare classes lie `gap` deviations from the common one. */
typedef struct {
    const char *name;
    gsize rows;
    double share, gap; /* `share` is that of each rare class */
    CwTerms terms;
    const char *chain, *model; /* NULL: no resampling; logistic regression */
    guint n_classes;           /* 0: two */
    guint groups;              /* each has its own shift of the columns, and its own class shares */
    guint repeats;             /* 0: one */
    gboolean out_of_time;
    gboolean exact_share; /* every table has just that share of rare rows */
} CwRegime;

enum { CW_SAVING = CW_N_METRICS, CW_N_ESTIMATES };

typedef struct {
    /* The share of the tables in which the interval held what the deployed model does. */
    double covered[CW_N_ESTIMATES];
    /* The mean width, against 3.92 root mean squared errors of the estimate. */
    double width[CW_N_ESTIMATES];
} CwCoverage;

/* The truth is measured on `population` new rows. Tables follow from `seed` alone. */
CwCoverage cw_simulate_coverage(const CwRegime *regime, guint tables, guint population,
                                guint64 seed, CwJob *job);

/* Shares of the tables. */
typedef struct {
    double proven; /* the winner's saving was */
    double apart;  /* some scenario was marked worse than the best */
} CwFindings;

/* Compares `scenarios`, each written "CHAIN MODEL" and the last NULL, in place of the regime's. */
CwFindings cw_simulate_comparison(const CwRegime *regime, const char *const *scenarios,
                                  guint tables, guint64 seed, CwJob *job);
