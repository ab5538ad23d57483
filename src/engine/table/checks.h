/* The checks that take a pass over all of a dataset: leaks, repeated rows, tiny classes and signs
 * of earlier resampling. */
#pragma once

#include "engine/table/dataset.h"

typedef struct {
    GPtrArray *warnings; /* the gravest first, then the dataset's own */
} CwChecks;

CwChecks *cw_checks_new(const CwDataset *dataset, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwChecks, cw_checks)

/* The part of it that finds features which give the answer away. */
gboolean cw_checks_find_leaks(const CwDataset *dataset, GPtrArray *warnings, CwJob *job,
                              GError **error);
