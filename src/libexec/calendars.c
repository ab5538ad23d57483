#include "libexec/calendars.h"

#include <math.h>
#include <string.h>

#define YEAR_1960 (-3653)
#define OCTOBER_1582 (-141428)
#define JULIAN_1970 719163
#define SECONDS 86400

/* Each lists how its formats begin. The first that fits counts. */
static const struct {
    const char *package, *formats;
    CwCalendar calendar;
} calendars[] = {
    {"sav", "DATE ADATE EDATE JDATE SDATE MOYR QYR WKYR YMDHMS", {OCTOBER_1582, SECONDS}},
    {"dta", "td d", {YEAR_1960, 1}},
    {"dta", "tc tC", {YEAR_1960, 1000.0 * SECONDS}},
    {"dta", "tw", {.per_year = 52}},
    {"dta", "tm", {.per_year = 12}},
    {"dta", "tq", {.per_year = 4}},
    {"dta", "th", {.per_year = 2}},
    {"sas7bdat",
     "DATETIME DATEAMPM DTDATE DTMONYY E8601DT B8601DT IS8601DT E8601DN B8601DN E8601DZ B8601DZ IS8601DZ NLDATM MDYAMPM",
     {YEAR_1960, SECONDS}},
    {"sas7bdat",
     "DATE DDMMYY MMDDYY YYMM YYMON YYQ MMYY MONYY WEEKDAT WORDDAT JULIAN E8601DA B8601DA IS8601DA NLDATE MINGUO",
     {YEAR_1960, 1}},
};

CwCalendar cw_calendar_find(const char *package, const char *format)
{
    format = format ? format + strspn(format, "%-") : "";
    for (gsize i = 0; i < G_N_ELEMENTS(calendars); i++) {
        g_auto(GStrv) starts = g_strsplit(calendars[i].formats, " ", -1);
        for (char **start = starts; *start && g_str_equal(package, calendars[i].package); start++)
            if (g_str_has_prefix(format, *start))
                return calendars[i].calendar;
    }
    return (CwCalendar){0};
}

double cw_calendar_days(CwCalendar calendar, double value)
{
    if (calendar.per_day > 0)
        return calendar.epoch + value / calendar.per_day;
    double years = floor(value / calendar.per_year);
    if (calendar.per_year == 0 || !(fabs(years) < 1900))
        return NAN;
    int part = (int)(value - years * calendar.per_year);
    gboolean weekly = calendar.per_year == 52;
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, 1, weekly ? 1 : 1 + MIN(part * 12 / calendar.per_year, 11),
                   1960 + (int)years);
    return (double)g_date_get_julian(&date) - JULIAN_1970 + (weekly ? 7 * part : 0);
}
