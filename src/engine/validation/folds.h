/* Dealing rows into folds that each get their share of every class. */
#pragma once

#include "engine/validation/part.h"

/* `wanted`, or fewer so that each fold gets a row of every class; `warnings` may be NULL. It is 0,
 * with an error, if one of two classes could not be in both the training and the held-out rows. */
guint cw_folds_possible(const CwPart *part, guint wanted, GPtrArray *warnings, GError **error);

/* A new array of each row's fold. A group's rows stay together. */
guint16 *cw_folds_deal(const CwPart *part, guint n_folds, CwRandom random, GError **error);
