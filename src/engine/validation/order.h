/* An out-of-time test: the earlier rows train, and the later ones are judged. */
#pragma once

#include "engine/validation/part.h"

/* By the study's order, cut-off and gap. Rows within the gap are in neither part. */
gboolean cw_part_split_by_order(const CwPart *whole, const CwStudy *study, CwPart **training,
                                CwPart **judged, GPtrArray *warnings, GError **error);

/* A value of a column that orders the rows, as --split takes it. */
char *cw_order_value_text(const CwColumn *column, double value);
