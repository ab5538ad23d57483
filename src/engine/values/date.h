/* Dates and times as days since 1970. */
#pragma once

#include "engine/base/method.h"

typedef enum {
    CW_DATES_GUESS,
    CW_DATES_DAY_FIRST,
    CW_DATES_MONTH_FIRST,
    CW_DATES_YEAR_FIRST
} CwDateOrder;

/* Indexed by CwDateOrder; ends with {NULL}. */
extern const CwChoice cw_date_order_choices[];

/* 2024-01-31, 31/01/2024, 31 Jan 2024, Jan 31, 2024 and the like, with or without a time; and
 * months such as 2024-03 and Mar-24, as their first day. `order` settles dates that spell no month
 * and do not start with four digits; to guess is to read the day first. */
gboolean cw_date_parse(const char *text, CwDateOrder order, double *days);

/* ISO 8601, with the time unless it is midnight. */
char *cw_date_to_string(double days);
