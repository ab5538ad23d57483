/* Test rows that a model was trained on. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/rows.h"

/* `rows` are the training rows and then the test rows. A new array, per test row, of whether it is
 * a copy of a training row. */
guint16 *cw_overlap_find(const CwRows *rows, gsize n_training, CwJob *job, GError **error);
