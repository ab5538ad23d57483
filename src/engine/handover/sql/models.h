/* Private to the SQL: fitted models. Each function fills in the name of a value for every class. */
#pragma once

#include "engine/handover/sql/reading.h"
#include "engine/learners/trees/ensemble.h"

/* The probabilities, after calibration. It fails if the model is too large. */
gboolean cw_sql_pipeline(CwSqlRow *row, const char **probabilities, GError **error);
/* The sums of the trees, before cw_ensemble_finish_row(). */
void cw_sql_trees(CwSqlRow *row, const CwEnsemble *ensemble, const char **outputs);
/* The greatest, or the least, of several values. */
const char *cw_sql_extreme(CwQuery *query, gboolean greatest, const char *const *values,
                           guint count);
/* Each of a category's levels gets its own value. Any other gets `otherwise`. */
const char *cw_sql_look_up(CwSqlRow *row, guint category, const double *values, double otherwise);
/* A probability that can be multiplied: PostgreSQL raises an error if a product underflows. */
const char *cw_sql_clear_of_zero(CwQuery *query, const char *probability);
