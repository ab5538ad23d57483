/* A table's rows with the results of formulas after their own cells. */
#pragma once

#include "engine/formulas/evaluate.h"

/* `base` must outlive them. */
CwRowSource *cw_made_rows_new(CwRowSource *base);
/* Takes `results` as one more column, and reads them into `column`, which has its name. */
gboolean cw_made_rows_add(CwRowSource *rows, CwResults *results, const CwMarkers *markers,
                          CwColumn *column, CwJob *job, GError **error);
