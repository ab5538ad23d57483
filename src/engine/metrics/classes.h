/* The figures of a confusion matrix with any number of classes. */
#pragma once

#include "engine/metrics/confusion.h"

typedef struct {
    double precision, recall, f1;
} CwClassFigures;

/* In the averages an undefined figure counts as 0, as in scikit-learn, so that never predicting a
 * class cannot raise them. A class that neither occurs nor is predicted is left out. */
typedef struct {
    CwClassFigures macro, weighted, micro;
} CwAverages;

/* A matrix is n_classes × n_classes, with a row for each true class; so are `costs`. */

CwClassFigures cw_matrix_class_figures(const double *matrix, guint n_classes, guint class);
CwAverages cw_matrix_averages(const double *matrix, guint n_classes);
/* Fills the first CW_N_COUNT_METRICS. Those that belong to one class are macro averages. */
void cw_matrix_metrics(const double *matrix, guint n_classes, const double *costs,
                       const CwTerms *terms, double *metrics);

/* The class of least expected cost; with NULL `costs`, the likeliest. Ties go to the earlier. */
guint cw_cheapest_class(const double *probabilities, guint n_classes, const double *costs);
