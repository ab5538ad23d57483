/* The first two principal components of the scaled rows.
 *
 * A category counts as one indicator per level, weighted so that a mismatch adds 1 to a squared
 * distance. Large tables are fitted on evenly spaced rows, and very wide ones on their first 400
 * columns and levels. */
#pragma once

#include "engine/projection/projection.h"

/* `variance` receives each component's share of the whole table's variance. `shown`, or NULL, has a
 * number or NAN for each row: the components are then of what that does not explain. */
CwComponents *cw_components_fit(const CwFrame *frame, const CwScaler *scaler, const double *shown,
                                double *variance, GError **error);
void cw_components_free(CwComponents *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwComponents, cw_components_free)

/* The feature that weighs most in the first component. */
guint cw_components_leader(const CwComponents *self, const CwSchema *schema);

void cw_components_apply(const CwComponents *self, const CwFrame *frame, gsize row, double *point);
/* The numbers of the row at `point`, for a table of numeric columns only. */
void cw_components_invert(const CwComponents *self, const double *point, double *numbers);

/* Each feature's share of the same variance, in a new array. */
double *cw_variance_shares(const CwFrame *frame, const CwScaler *scaler);
