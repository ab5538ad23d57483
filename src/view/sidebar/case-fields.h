/* Which fields of a business case each starting point shows, and in what words. */
#pragma once

#include "engine/study/study.h"

typedef enum {
    CW_FIELD_MISS = 1 << 0,
    CW_FIELD_MISS_COLUMN = 1 << 1,
    CW_FIELD_ALARM = 1 << 2,
    CW_FIELD_ALARM_COLUMN = 1 << 3,
    CW_FIELD_ACTION = 1 << 4,
    CW_FIELD_SUCCESS = 1 << 5,
    CW_FIELD_BASELINE = 1 << 6,
    CW_FIELD_TIME = 1 << 7,
    CW_FIELD_CAPACITY = 1 << 8,
    CW_FIELD_PREVALENCE = 1 << 9,
    CW_FIELD_WORDS = 1 << 10,
    CW_ALL_FIELDS = (1 << 11) - 1,
} CwCaseFields;

/* Its texts are marked with N_(). */
typedef struct {
    const char *help, *miss, *alarm, *action;
    CwCaseFields fields;
    gboolean shares_of_columns; /* its costs are percentages of an amount */
} CwStartingPoint;

const CwStartingPoint *cw_starting_point(CwPurpose purpose);
/* Those of its starting point, and any other that is filled in. */
CwCaseFields cw_study_case_fields(const CwStudy *study);
