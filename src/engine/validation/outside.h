/* Scores that a model trained elsewhere left in a table's columns. */
#pragma once

#include "engine/validation/part.h"

/* Replaces `*part` with its rows that have every score, so that all the score columns of a study
 * are judged on the same rows, and returns a new array of the scores in `column`. With many classes
 * those are n_rows × n_classes, from the columns named after the classes. */
double *cw_outside_scores(const CwDataset *dataset, const char *column, CwPart **part,
                          GPtrArray *warnings, GError **error);

/* The score column `typed` as cw_outside_scenarios() names it; `typed` itself, or NULL, if it is
 * none. */
const char *cw_outside_name(const CwDataset *dataset, const char *typed);

/* A new array of CwScenario for the dataset's score columns: one each, or with many classes one in
 * all. */
GArray *cw_outside_scenarios(const CwDataset *dataset);
