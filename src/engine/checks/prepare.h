/* From a table to a dataset that can be judged honestly. Whatever would flatter or cripple a model
 * is put right on the way, and the dataset's warnings say what was done. */
#pragma once

#include "engine/table/dataset.h"

/* `tested_apart` says that a test table will be judged, and not these rows. The time that the
 * checks take is recorded in the job as the stage "check". */
CwDataset *cw_dataset_new(const CwTable *table, const CwRoles *roles, gboolean tested_apart,
                          CwJob *job, GError **error);
