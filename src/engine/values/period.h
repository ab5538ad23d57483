/* The units of the calendar that results are told in, and that a capacity applies to. */
#pragma once

#include "engine/base/method.h"

typedef enum {
    CW_PERIOD_NONE,
    CW_PERIOD_DAY,
    CW_PERIOD_WEEK,
    CW_PERIOD_MONTH,
    CW_PERIOD_QUARTER,
    CW_PERIOD_YEAR,
} CwPeriod;

/* Indexed by CwPeriod; ends with {NULL}. */
extern const CwChoice cw_period_choices[];

/* Its average length in days. */
double cw_period_days(CwPeriod period);
/* The number of the period that holds a date, which is in days since 1970. Weeks start on Monday.
 */
gint32 cw_period_of(CwPeriod period, double date);
