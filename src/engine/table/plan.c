#include "engine/table/plan.h"

#include "engine/table/markers.h"
#include "engine/values/date.h"
#include "engine/values/inexact.h"
#include "engine/values/number.h"

#include <math.h>
#include <string.h>

#define SAMPLE_CELLS 60000
#define MIN_SAMPLE_ROWS 50
#define MAX_SAMPLE_ROWS 2000
/* Among more different numbers than this, a band is a slip and no category. */
#define MOST_BANDED_VALUES 30

#define EXACT_DIGITS 15

typedef struct {
    gsize count;
    double first, last;
} Span;

typedef struct {
    gsize filled, numbers, dates;
    gsize point_only, comma_only; /* numbers that only one decimal mark can read */
    gsize day_only, month_only;   /* the same for the order of dates */
    gsize hundreds; /* whole numbers of three digits, as stand among grouped thousands */
    gsize with_unit;
    gsize digits_only, codes; /* of those, the ones that no quantity would be written as */
    gsize dotted_months;      /* such as 03.2024, which pass for numbers */
    Span spans[2];            /* of the dates read as usual, and with the year first */
    gsize bounds, bands;
    double below, above; /* the highest limit of a cell like <5, and the lowest of one like >5 */
    guint n_values;
    double values[MOST_BANDED_VALUES + 1]; /* the first different numbers */
    char unit[16];
    char two_way_number[32], two_way_date[32];
} Evidence;

gboolean cw_plan_tolerates(gsize values, gsize strays)
{
    return values > 0 && (strays * 9 <= values || (strays <= 3 && strays * 4 <= values));
}

static void note_value(Evidence *self, double value)
{
    for (guint i = 0; i < self->n_values; i++)
        if (self->values[i] == value)
            return;
    self->values[self->n_values++] = value;
}

static gboolean weigh_number(Evidence *self, const char *cell, const char *unit)
{
    double with_point = 0, with_comma = 0;
    gboolean point = cw_number_parse(cell, '.', unit, &with_point);
    gboolean comma = cw_number_parse(cell, ',', unit, &with_comma);
    self->point_only += point && !comma;
    self->comma_only += comma && !point;
    self->hundreds += point && comma && with_point == with_comma && fabs(with_point) >= 100 &&
                      fabs(with_point) < 1000;
    if (point && comma && with_point != with_comma && !*self->two_way_number &&
        strlen(cell) < sizeof self->two_way_number)
        g_strlcpy(self->two_way_number, cell, sizeof self->two_way_number);
    if ((point || comma) && self->n_values <= MOST_BANDED_VALUES)
        note_value(self, point ? with_point : with_comma);
    return point || comma;
}

static gboolean weigh_bound(Evidence *self, const char *cell)
{
    const char *unit = strrchr(cell, ' ');
    unit = unit && g_ascii_isalpha(unit[1]) ? unit : NULL;
    double limit = 0;
    const char *sign = cw_bound_parse(cell, '.', unit, &limit);
    if (!sign && !(sign = cw_bound_parse(cell, ',', unit, &limit)))
        return FALSE;
    if (self->bounds++ == 0)
        self->below = self->above = NAN;
    if (*sign == '<')
        self->below = fmax(self->below, limit);
    else
        self->above = fmin(self->above, limit);
    return TRUE;
}

static void widen(Span *span, double days)
{
    span->first = span->count ? fmin(span->first, days) : days;
    span->last = span->count++ ? fmax(span->last, days) : days;
}

static gboolean weigh_date(Evidence *self, const char *cell)
{
    double day_first = 0, month_first = 0, year_first = 0;
    gboolean day = cw_date_parse(cell, CW_DATES_DAY_FIRST, &day_first);
    gboolean month = cw_date_parse(cell, CW_DATES_MONTH_FIRST, &month_first);
    self->day_only += day && !month;
    self->month_only += month && !day;
    if (day && month && day_first != month_first && !*self->two_way_date)
        g_strlcpy(self->two_way_date, cell, sizeof self->two_way_date);
    gboolean year = cw_date_parse(cell, CW_DATES_YEAR_FIRST, &year_first);
    if (day || month)
        widen(&self->spans[0], day ? day_first : month_first);
    if (year)
        widen(&self->spans[1], year_first);
    return day || month || year;
}

static void weigh_unit(Evidence *self, const char *cell)
{
    const char *unit = strrchr(cell, ' ');
    if (!unit || g_ascii_isdigit(unit[1]) || strlen(unit) >= sizeof self->unit ||
        (*self->unit && !g_str_equal(unit, self->unit)) || !weigh_number(self, cell, unit))
        return;
    g_strlcpy(self->unit, unit, sizeof self->unit);
    self->with_unit++;
}

/* 07 may be a month or an hour, but 00501 is a postcode. */
static void weigh_digits(Evidence *self, const char *cell)
{
    gsize digits = strspn(cell, "0123456789");
    double days = 0;
    self->digits_only += !cell[digits];
    self->codes += !cell[digits] && (digits > EXACT_DIGITS || (digits > 2 && *cell == '0'));
    self->dotted_months += digits == 2 && strlen(cell) == strlen("03.2024") &&
                           cw_date_parse(cell, CW_DATES_GUESS, &days);
}

static void weigh_cell(Evidence *self, const char *cell, const CwMarkers *markers, guint column)
{
    if (cw_markers_judge_text(markers, column, cell) == CW_MARKED_MISSING)
        return;
    gboolean is_number = weigh_number(self, cell, NULL);
    self->numbers += is_number;
    if (is_number)
        weigh_digits(self, cell);
    else if (cw_markers_say_missing(markers, column, cell, TRUE) || cw_infinity_sign(cell))
        return;
    else if (weigh_date(self, cell))
        self->dates++;
    else if (cw_is_band(cell))
        self->bands++;
    else if (!weigh_bound(self, cell))
        weigh_unit(self, cell);
    self->filled++;
}

static gboolean gather(const CwRowSource *rows, const CwMarkers *markers, Evidence *evidence,
                       CwJob *job, GError **error)
{
    gsize wanted = CLAMP(SAMPLE_CELLS / rows->width, MIN_SAMPLE_ROWS, MAX_SAMPLE_ROWS);
    wanted = MIN(wanted, rows->n_rows);
    g_autoptr(CwRowCursor) cursor = cw_row_cursor_new(rows);
    for (gsize i = 0; i < wanted; i++) {
        /* Uneven steps, so that a pattern in the rows cannot hide from them. */
        gsize row = i * rows->n_rows / wanted + (i * i) % (rows->n_rows / wanted);
        /* A broken row is left for the full reading, which finds the first one. */
        const CwRecord *record = cw_row_cursor_read(cursor, row, NULL);
        for (guint column = 0; record && column < rows->width; column++)
            weigh_cell(&evidence[column], record->cells[column], markers, column);
        if (!cw_job_check(job, error))
            return FALSE;
    }
    return TRUE;
}

/* Bands name categories, and so do bounds that would read as the same number: <5, 5 and >5. */
static gboolean is_banded(const Evidence *self)
{
    return self->n_values <= MOST_BANDED_VALUES &&
           (self->bands > 0 || (self->bounds > 0 && self->below >= self->above));
}

static gboolean holds_codes(const Evidence *self)
{
    return self->codes > 0 && self->digits_only == self->numbers &&
           cw_plan_tolerates(self->numbers, self->filled - self->numbers);
}

static CwColumnType type_of(const Evidence *self)
{
    if (self->filled > 1 && self->dotted_months == self->filled)
        return CW_TYPE_DATE;
    gsize numbers = self->numbers + self->with_unit;
    if (holds_codes(self) || (numbers > 0 && is_banded(self)))
        return CW_TYPE_CATEGORICAL;
    numbers += numbers > 0 ? self->bounds : 0;
    /* With nothing to go by, the full reading decides. */
    if (self->filled == 0 || cw_plan_tolerates(numbers, self->filled - numbers))
        return CW_TYPE_NUMERIC;
    return cw_plan_tolerates(self->dates, self->filled - self->dates) ? CW_TYPE_DATE
                                                                      : CW_TYPE_CATEGORICAL;
}

/* What the numeric columns say together, or 0. */
static char table_decimal(const Evidence *evidence, guint width)
{
    gsize points = 0, commas = 0;
    for (guint column = 0; column < width; column++) {
        if (type_of(&evidence[column]) == CW_TYPE_NUMERIC) {
            points += evidence[column].point_only;
            commas += evidence[column].comma_only;
        }
    }
    if (points == commas)
        return 0;
    return points > commas ? '.' : ',';
}

static void plan_decimal(CwPlan *plan, const Evidence *own, char chosen, char common,
                         char delimiter)
{
    if (chosen) {
        plan->decimal = chosen;
    } else if (own->point_only != own->comma_only) {
        plan->decimal = own->point_only > own->comma_only ? '.' : ',';
        plan->evidence = CW_SPELLING_SHOWN;
    } else if (common) {
        plan->decimal = common;
        plan->evidence = CW_SPELLING_SHOWN;
    } else {
        gboolean has_comma = strchr(own->two_way_number, ',') != NULL;
        plan->decimal = has_comma && delimiter == ';' ? ',' : '.';
        if (*own->two_way_number && (has_comma || delimiter == ';' || own->hundreds > 0))
            plan->evidence = CW_SPELLING_UNSURE;
    }
    g_strlcpy(plan->example, own->two_way_number, sizeof plan->example);
}

/* 24-01-31 reads either way, but taking days for years spreads a column over three decades. */
static gboolean starts_with_year(const Evidence *own)
{
    const Span *usual = &own->spans[0], *other = &own->spans[1];
    return other->count > usual->count ||
           (other->count == usual->count &&
            2 * (other->last - other->first) < usual->last - usual->first &&
            usual->last - usual->first > 10 * 365);
}

static void plan_dates(CwPlan *plan, const Evidence *own, CwDateOrder chosen)
{
    if (chosen == CW_DATES_GUESS && plan->type == CW_TYPE_DATE && starts_with_year(own)) {
        plan->dates = CW_DATES_YEAR_FIRST;
        plan->evidence = CW_SPELLING_SHOWN;
        return;
    }
    plan->dates = chosen;
    if (chosen == CW_DATES_GUESS)
        plan->dates = own->month_only > own->day_only ? CW_DATES_MONTH_FIRST : CW_DATES_DAY_FIRST;
    if (plan->type != CW_TYPE_DATE)
        return;
    plan->evidence = own->day_only != own->month_only ? CW_SPELLING_SHOWN : CW_SPELLING_MOOT;
    if (chosen == CW_DATES_GUESS && own->day_only == own->month_only && *own->two_way_date)
        plan->evidence = CW_SPELLING_UNSURE;
    g_strlcpy(plan->example, own->two_way_date, sizeof plan->example);
}

CwPlan *cw_plans_guess(const CwRowSource *rows, const CwMarkers *markers, CwReadOptions *options,
                       CwJob *job, GError **error)
{
    g_autofree Evidence *evidence = g_new0(Evidence, rows->width);
    if (!gather(rows, markers, evidence, job, error))
        return NULL;
    char common = rows->has_typed_numbers ? '.' : table_decimal(evidence, rows->width),
         used = common;
    if (rows->has_typed_numbers)
        options->decimal = 0;
    CwPlan *plans = g_new0(CwPlan, rows->width);
    for (guint column = 0; column < rows->width; column++) {
        const Evidence *own = &evidence[column];
        CwPlan *plan = &plans[column];
        plan->column = column;
        plan->markers = markers;
        plan->type = type_of(own);
        plan->holds_codes = holds_codes(own);
        if (own->with_unit > own->numbers)
            g_strlcpy(plan->unit, own->unit, sizeof plan->unit);
        plan_decimal(plan, own, options->decimal, common, options->delimiter);
        plan_dates(plan, own, options->dates);
        if (plan->evidence == CW_SPELLING_UNSURE && plan->type == CW_TYPE_NUMERIC)
            used = plan->decimal;
    }
    if (!options->decimal)
        options->decimal = used ? used : '.';
    return plans;
}
