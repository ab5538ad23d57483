#include "engine/values/date.h"

#include "engine/base/i18n.h"

#include <math.h>
#include <string.h>

#define SECONDS_PER_DAY 86400
#define JULIAN_1970 719163
#define CENTURY_PIVOT 69 /* as POSIX reads two-digit years */

const CwChoice cw_date_order_choices[] = {
    [CW_DATES_GUESS] = {"auto", N_("Automatic")},
    [CW_DATES_DAY_FIRST] = {"day-first", N_("Day first")},
    [CW_DATES_MONTH_FIRST] = {"month-first", N_("Month first")},
    [CW_DATES_YEAR_FIRST] = {"year-first", N_("Year first")},
    {NULL},
};

typedef struct {
    int value, digits; /* a month's name has 0 digits */
} Part;

static gboolean read_digits(const char **at, Part *part)
{
    *part = (Part){0};
    for (; g_ascii_isdigit(**at) && part->digits < 5; (*at)++, part->digits++)
        part->value = part->value * 10 + (**at - '0');
    return part->digits > 0 && part->digits < 5;
}

static gboolean read_part(const char **at, Part *part)
{
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    gsize length = 0;
    while (length < sizeof "september" && g_ascii_isalpha((*at)[length]))
        length++;
    for (int month = 0; length >= 3 && month < 12; month++) {
        if (g_ascii_strncasecmp(*at, months[month], length) == 0) {
            *part = (Part){month + 1, 0};
            *at += length;
            return TRUE;
        }
    }
    return read_digits(at, part);
}

static gboolean skip(const char **at, const char *word)
{
    gboolean found = g_ascii_strncasecmp(*at, word, strlen(word)) == 0;
    *at += found ? strlen(word) : 0;
    return found;
}

/* The separator that was skipped, or 0. */
static char skip_separator(const char **at)
{
    if (skip(at, "年") || skip(at, "月"))
        return '-';
    char first = **at;
    if (!first || !strchr("-/., ", first))
        return 0;
    *at += 1 + ((*at)[1] == ' ');
    return first;
}

static gboolean read_zone(const char **at, double *seconds)
{
    if (skip(at, "Z") || skip(at, "UTC") || skip(at, "GMT") || !**at)
        return TRUE;
    int sign = **at == '-' ? -1 : 1;
    Part hours, minutes = {0};
    if (!(skip(at, "+") || skip(at, "-")) || !read_digits(at, &hours))
        return FALSE;
    if (hours.digits == 4) {
        minutes.value = hours.value % 100;
        hours.value /= 100;
    } else if (skip(at, ":") && !read_digits(at, &minutes)) {
        return FALSE;
    }
    *seconds -= sign * (hours.value * 3600 + minutes.value * 60);
    return hours.value < 24;
}

static gboolean read_time(const char *at, double *seconds)
{
    *seconds = 0;
    if (!*at)
        return TRUE;
    Part hour, minute, second = {0};
    at += strspn(at, "T, ");
    if (!read_digits(&at, &hour) || !skip(&at, ":") || !read_digits(&at, &minute) ||
        (skip(&at, ":") && !read_digits(&at, &second)))
        return FALSE;
    if (skip(&at, ".")) {
        for (int place = 1; g_ascii_isdigit(*at); at++)
            *seconds += (*at - '0') * pow(10, -place++);
    }
    skip(&at, " ");
    gboolean afternoon = skip(&at, "PM");
    if (afternoon || skip(&at, "AM"))
        hour.value = hour.value % 12 + 12 * afternoon;
    *seconds += hour.value * 3600 + minute.value * 60 + second.value;
    skip(&at, " ");
    return hour.value <= 24 && minute.value < 60 && second.value <= 60 && read_zone(&at, seconds) &&
           !*at;
}

static gboolean to_days(Part year, Part month, Part day, double *days)
{
    if (year.digits == 2)
        year.value += year.value < CENTURY_PIVOT ? 2000 : 1900;
    if ((year.digits != 2 && year.digits != 4) || month.digits > 2 || day.digits < 1 ||
        day.digits > 2 || !g_date_valid_dmy(day.value, month.value, year.value))
        return FALSE;
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, day.value, month.value, year.value);
    *days = (double)g_date_get_julian(&date) - JULIAN_1970;
    return TRUE;
}

static gboolean parse_month(const char *text, double *days)
{
    Part first, second;
    char separator = read_part(&text, &first) ? skip_separator(&text) : 0;
    if (!separator || !read_part(&text, &second))
        return FALSE;
    skip(&text, "月");
    Part year = first.digits == 4 ? first : second, month = first.digits == 4 ? second : first;
    /* 2024.03 is a number, 3 2024 is two, and Mar 24 is a day. */
    gboolean plain = month.digits == 0
                         ? year.digits == 4 || separator == '-'
                         : year.digits == 4 &&
                               (strchr("-/", separator) || (separator == '.' && first.digits == 2));
    return !*text && plain && (year.digits == 2 || (year.value >= 1900 && year.value < 2100)) &&
           to_days(year, month, (Part){1, 1}, days);
}

static gboolean parse_day(const char *text, CwDateOrder order, double *days)
{
    Part parts[3];
    char separators[2];
    for (int i = 0; i < 3; i++) {
        if (!read_part(&text, &parts[i]))
            return FALSE;
        if (i < 2)
            separators[i] = skip_separator(&text);
    }
    skip(&text, "日");
    gboolean named = parts[0].digits == 0 || parts[1].digits == 0;
    if (!named && (separators[0] != separators[1] || !strchr("-/.", separators[0])))
        return FALSE;
    /* 1.2.10 is a version far more often than a date. */
    if (!named && separators[0] == '.' && parts[0].digits + parts[1].digits + parts[2].digits < 6)
        return FALSE;
    double seconds = 0;
    if (!read_time(text, &seconds))
        return FALSE;
    gboolean month_first = named ? parts[0].digits == 0 : order == CW_DATES_MONTH_FIRST;
    gboolean year_first =
        parts[0].digits == 4 || (order == CW_DATES_YEAR_FIRST && !named && parts[2].digits <= 2);
    if (year_first ? !to_days(parts[0], parts[1], parts[2], days)
                   : !to_days(parts[2], parts[!month_first], parts[month_first], days))
        return FALSE;
    *days += seconds / SECONDS_PER_DAY;
    return TRUE;
}

gboolean cw_date_parse(const char *text, CwDateOrder order, double *days)
{
    return parse_day(text, order, days) || parse_month(text, days);
}

char *cw_date_to_string(double days)
{
    gint64 seconds = llround(CLAMP(days, -1e7, 1e7) * SECONDS_PER_DAY);
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(seconds);
    if (!time)
        return g_strdup("");
    return g_date_time_format(time, seconds % SECONDS_PER_DAY ? "%Y-%m-%d %H:%M:%S" : "%Y-%m-%d");
}
