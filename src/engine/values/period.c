#include "engine/values/period.h"

#include "engine/base/i18n.h"

#include <math.h>

#define JULIAN_1970 719163 /* as GDate counts days, from a Monday that is day 1 */
#define JULIAN_10000 3652060

const CwChoice cw_period_choices[] = {
    [CW_PERIOD_NONE] = {"none", N_("in all")},
    [CW_PERIOD_DAY] = {"day", N_("per day")},
    [CW_PERIOD_WEEK] = {"week", N_("per week")},
    [CW_PERIOD_MONTH] = {"month", N_("per month")},
    [CW_PERIOD_QUARTER] = {"quarter", N_("per quarter")},
    [CW_PERIOD_YEAR] = {"year", N_("per year")},
    {NULL},
};

double cw_period_days(CwPeriod period)
{
    static const double days[] = {NAN, 1, 7, 30.4375, 91.3125, 365.25};
    return days[period];
}

gint32 cw_period_of(CwPeriod period, double date)
{
    gint32 julian = (gint32)CLAMP(floor(date) + JULIAN_1970, 1, JULIAN_10000);
    if (period == CW_PERIOD_DAY)
        return julian;
    if (period == CW_PERIOD_WEEK)
        return (julian - 1) / 7;
    GDate day;
    g_date_clear(&day, 1);
    g_date_set_julian(&day, julian);
    gint32 month = 12 * g_date_get_year(&day) + (gint32)g_date_get_month(&day) - 1;
    return month / (period == CW_PERIOD_MONTH ? 1 : (period == CW_PERIOD_QUARTER ? 3 : 12));
}
