/* How SPSS, Stata and SAS count time. A variable is a date only by its display format. */
#pragma once

#include <glib.h>

typedef struct {
    double epoch;   /* in days since 1970 */
    double per_day; /* 0 unless it counts days, or parts of one */
    int per_year;   /* instead: the weeks, months, quarters or half-years since 1960 */
} CwCalendar;

/* `package` is the file's suffix. All zero if the format shows no date. */
CwCalendar cw_calendar_find(const char *package, const char *format);
/* Days since 1970, or NAN. */
double cw_calendar_days(CwCalendar calendar, double value);
