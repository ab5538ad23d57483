/* A fitted naive Bayes model as plain data. Its form is that of cw_learner_naive_bayes. */
#pragma once

#include "engine/learners/density.h"
#include "engine/learners/learner.h"

typedef struct {
    CwSchema *schema;
    double prior_logs[CW_MAX_CLASSES];
    CwDensities *densities;
    gsize n_levels;     /* of all the categories, one after another */
    double *level_logs; /* n_classes × n_levels */
    double *average;    /* features × n_classes: the mean log-likelihood in the training rows */
} CwNaiveBayes;
