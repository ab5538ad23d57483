/* Words about a table, for the Data page and the command line. */
#pragma once

#include "engine/base/warnings.h"
#include "engine/table/dataset.h"

/* A sentence on the accuracy that needs no model. */
char *cw_describe_baseline(const CwDataset *dataset);
/* A sentence on the rows that repairs have set aside, or NULL if there are none. */
char *cw_describe_set_aside(const CwDataset *dataset);
/* In short: "18 to 87, mean 41.2", or "12 values". */
char *cw_describe_values(const CwColumn *column);