/* Target encoding (Micci-Barreca 2001): a column that holds how often each level of a category is
 * outside the first class, against all the rows. Trees can then split hundreds of levels at once.
 */
#pragma once

#include "engine/learners/trees/encoder.h"

/* Adds a risk column for each category of more than a few levels, before the encoder is used. */
void cw_encoder_add_risks(CwEncoder *self, const CwFrame *training);
/* A row's own class must not reach its cell, so the training rows' risks are worked out again, each
 * from the folds that it is not in. */
void cw_cells_cross_fit_risks(CwCells *self, const CwEncoder *encoder, const CwFrame *training,
                              const guint8 *folds, guint n_folds);
