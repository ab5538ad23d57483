#include "engine/validation/order.h"

#include "engine/base/format.h"
#include "engine/base/quantile.h"
#include "engine/base/warnings.h"
#include "engine/values/typed-number.h"

#include "engine/base/i18n.h"

#define EARLIER_SHARE 0.75

enum { EARLIER, LATER, NEITHER };

typedef struct {
    const CwColumn *column;
    double *places; /* of the rows that have one */
    gsize count;
    double first, last;
} Order;

char *cw_order_value_text(const CwColumn *column, double value)
{
    return column->type == CW_TYPE_DATE ? cw_date_to_string(value)
                                        : g_strdup(cw_format_exact(value).text);
}

static void collect(Order *self, const CwPart *whole)
{
    self->first = self->last = NAN;
    for (gsize row = 0; row < whole->n_rows; row++) {
        double place = self->column->numbers[whole->table_rows[row]];
        self->first = fmin(self->first, place);
        self->last = fmax(self->last, place);
        if (!isnan(place))
            self->places[self->count++] = place;
    }
}

/* Rows of one date stay together. */
static double usual_cut_off(const Order *self)
{
    double boundary = cw_quantile(self->places, self->count, EARLIER_SHARE), next = self->last;
    for (gsize i = 0; i < self->count; i++)
        if (self->places[i] > boundary)
            next = fmin(next, self->places[i]);
    return next;
}

/* A date such as 01/02/2025 is read as the column's own are, if they show an order. */
static gboolean read_date(const CwColumn *column, const char *text, double *date)
{
    double other = 0;
    gboolean day_first = cw_date_parse(text, CW_DATES_DAY_FIRST, date);
    gboolean month_first = cw_date_parse(text, CW_DATES_MONTH_FIRST, &other);
    gboolean unclear = day_first && month_first && other != *date;
    if (!day_first || (unclear && column->dates == CW_DATES_MONTH_FIRST))
        *date = other;
    return (day_first || month_first) && !(unclear && column->evidence == CW_SPELLING_MOOT);
}

static gboolean read_cut_off(const Order *self, const char *text, double *cut_off, GError **error)
{
    const CwColumn *column = self->column;
    gboolean read = column->type == CW_TYPE_DATE ? read_date(column, text, cut_off)
                                                 : cw_parse_typed_number(text, cut_off, NULL);
    if (read && *cut_off > self->first && *cut_off <= self->last)
        return TRUE;
    g_autofree char *first = cw_order_value_text(column, self->first);
    g_autofree char *last = cw_order_value_text(column, self->last);
    return cw_fail(
        error, CW_ERROR_INPUT,
        read
            ? _("The cut-off “%s” does not split “%s”. Give a value after %s and no later than %s.")
            : _("The cut-off “%s” is unclear as a value of “%s”. Give one after %s and no later than %s, written in the same way."),
        text, column->name, first, last);
}

static gboolean find_cut_off(const Order *self, const CwStudy *study, double *cut_off,
                             GError **error)
{
    if (!(self->first < self->last))
        return cw_fail(
            error, CW_ERROR_INPUT,
            _("The column “%s” has only one value, so no rows come earlier than others."),
            self->column->name);
    if (!study->split)
        *cut_off = usual_cut_off(self);
    else if (!read_cut_off(self, study->split, cut_off, error))
        return FALSE;
    return *cut_off - study->gap > self->first ||
           cw_fail(
               error, CW_ERROR_INPUT,
               _("A gap of %s leaves no rows to train on. Give one below %s, or a later cut-off."),
               cw_format_number(study->gap, 6).text,
               cw_format_number(*cut_off - self->first, 6).text);
}

gboolean cw_part_split_by_order(const CwPart *whole, const CwStudy *study, CwPart **training,
                                CwPart **judged, GPtrArray *warnings, GError **error)
{
    const CwColumn *column = cw_part_column(whole, study->roles.order, error);
    if (!column)
        return FALSE;
    if (!column->numbers)
        return cw_fail(
            error, CW_ERROR_INPUT,
            _("The column “%s” holds neither dates nor numbers, so it cannot put the rows in order."),
            column->name);
    g_autofree double *places = cw_try_new(double, whole->n_rows, error);
    g_autofree guint16 *marks = places ? cw_try_new(guint16, whole->n_rows, error) : NULL;
    if (!marks)
        return FALSE;
    Order order = {column, places};
    collect(&order, whole);
    double cut_off = 0;
    if (!find_cut_off(&order, study, &cut_off, error))
        return FALSE;
    if (order.count < whole->n_rows)
        cw_warn(warnings, CW_WARN_UNORDERED, column->name, .count = whole->n_rows - order.count);
    for (gsize row = 0; row < whole->n_rows; row++) {
        double place = column->numbers[whole->table_rows[row]];
        marks[row] = place >= cut_off ? LATER : (place < cut_off - study->gap ? EARLIER : NEITHER);
    }
    *training = cw_part_select(whole, marks, EARLIER, FALSE, error);
    *judged = *training ? cw_part_select(whole, marks, LATER, FALSE, error) : NULL;
    return *judged != NULL;
}
