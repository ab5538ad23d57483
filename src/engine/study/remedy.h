/* The edits that answer a warning. */
#pragma once

#include "engine/base/warnings.h"
#include "engine/study/study.h"

/* One of the warning's remedies. `table` is the study's own, and tells which of the study's choices
 * name the warning's column. `study` must not be shared yet. */
void cw_remedy_apply(const CwRemedy *remedy, const CwWarning *warning, const CwTable *table,
                     CwStudy *study);
