/* How long a study's lists may be: the same for an option, an edit and a saved file. */
#pragma once

#include "engine/study/study.h"

#define CW_MAX_GRID_SIDE 100
#define CW_MAX_GRID_SCENARIOS 1000
#define CW_MAX_PINS 100
#define CW_MAX_SLIDES 200
#define CW_MAX_COST_CELLS ((gint64)CW_MAX_CLASSES * CW_MAX_CLASSES)
/* A column may be chosen once by its name and once by its number. */
#define CW_MAX_COLUMN_CHOICES ((gint64)2 * CW_MAX_COLUMNS)

/* FALSE, with a CW_ERROR_USAGE that names the limit, if the study is past one. */
gboolean cw_study_check_limits(const CwStudy *study, GError **error);
