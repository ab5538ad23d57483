#include "engine/reasons/cuts.h"

#include "engine/base/format.h"
#include "engine/base/quantile.h"

#include "engine/base/i18n.h"
#include <string.h>

#define MOST_LEVELS 50
#define MOST_RANGES 12
#define MOST_PERIODS 400
#define ROWS_FOR_EDGES 5000
#define MISSING G_MAXUINT16

void cw_cuts_free(CwCuts *self)
{
    g_ptr_array_unref(self->labels);
    g_free(self->of_row);
    g_free(self);
}

static int compare_counts(gconstpointer first, gconstpointer second, gpointer counts)
{
    guint32 a = ((const guint32 *)counts)[*(const guint32 *)first],
            b = ((const guint32 *)counts)[*(const guint32 *)second];
    return (a < b) - (a > b);
}

/* The commonest first. */
static void cut_levels(CwCuts *self, const CwScores *scores)
{
    const CwColumn *column = self->column;
    guint n_levels = column->levels->len;
    g_autofree guint32 *counts = g_new0(guint32, n_levels + 1),
                       *order = g_new0(guint32, n_levels + 1);
    for (gsize row = 0; row < scores->n_rows; row++)
        counts[MIN(column->codes[scores->table_rows[row]], n_levels)]++;
    for (guint level = 0; level < n_levels; level++)
        order[level] = level;
    g_qsort_with_data(order, (int)n_levels, sizeof *order, compare_counts, counts);
    for (guint place = 0; place < n_levels; place++) {
        if (place <= MOST_LEVELS)
            g_ptr_array_add(self->labels,
                            g_strdup(place < MOST_LEVELS ? column->levels->pdata[order[place]]
                                                         : _("All others")));
        counts[order[place]] = MIN(place, MOST_LEVELS);
    }
    counts[n_levels] = MISSING;
    for (gsize row = 0; row < scores->n_rows; row++)
        self->of_row[row] = counts[MIN(column->codes[scores->table_rows[row]], n_levels)];
}

/* Each edge starts a range. They lie near equal shares of the rows, and a value that many rows have
 * gets a range to itself. */
static guint find_edges(const CwColumn *column, const CwScores *scores, guint ranges, double *edges)
{
    g_autoptr(GArray) sample = g_array_new(FALSE, FALSE, sizeof(double));
    for (gsize row = 0; row < scores->n_rows; row += scores->n_rows / ROWS_FOR_EDGES + 1)
        if (!isnan(column->numbers[scores->table_rows[row]]))
            g_array_append_val(sample, column->numbers[scores->table_rows[row]]);
    g_array_sort(sample, cw_compare_numbers);
    const double *sorted = (const double *)sample->data;
    gboolean few = column->summary.distinct <= ranges + 2;
    guint count = 0;
    for (gsize start = 0; count + 1 < MOST_RANGES && start < sample->len;) {
        gsize share = few ? 0 : (sample->len - start) / MAX(ranges - MIN(count, ranges), 1),
              end = start + share - share / 3;
        while (end < sample->len && (end == start || sorted[end] == sorted[end - 1]))
            end++;
        if (end >= sample->len || (!few && count + 1 >= ranges))
            break;
        double edge = cw_roundest_between(
            sorted[end], sorted[MAX(end, MIN(start + share + share / 3, sample->len - 1))]);
        edges[count++] = column->summary.whole ? ceil(edge) : edge;
        while (start < sample->len && sorted[start] < edges[count - 1])
            start++;
    }
    return count;
}

/* `lowest` and `highest` are the values that the range holds; its ends may be infinite. */
static char *name_range(CwInterval ends, double lowest, double highest, gboolean whole)
{
    CwText from = cw_format_number(ends.low, 6), to = cw_format_number(ends.high - whole, 6);
    if (lowest == highest)
        return g_strdup(cw_format_number(lowest, 6).text);
    if (isinf(ends.low))
        return isinf(ends.high)
                   ? g_strdup(_("Any number"))
                   : g_strdup_printf(_("Under %s"), cw_format_number(ends.high, 6).text);
    return isinf(ends.high) ? g_strdup_printf(_("%s or more"), from.text)
                            : g_strdup_printf(C_("interval", "%s to %s"), from.text, to.text);
}

static void cut_numbers(CwCuts *self, const CwScores *scores, guint ranges)
{
    double edges[MOST_RANGES + 1] = {-INFINITY}, lowest[MOST_RANGES], highest[MOST_RANGES];
    guint count = 1 + find_edges(self->column, scores, ranges, edges + 1);
    edges[count] = INFINITY;
    for (guint part = 0; part < MOST_RANGES; part++)
        highest[part] = -(lowest[part] = INFINITY);
    for (gsize row = 0; row < scores->n_rows; row++) {
        double value = self->column->numbers[scores->table_rows[row]];
        guint part = 0;
        while (part + 1 < count && value >= edges[part + 1])
            part++;
        self->of_row[row] = isnan(value) ? MISSING : part;
        lowest[part] = value < lowest[part] ? value : lowest[part];
        highest[part] = value > highest[part] ? value : highest[part];
    }
    for (guint part = 0; part < count; part++)
        g_ptr_array_add(self->labels,
                        name_range((CwInterval){edges[part], edges[part + 1]}, lowest[part],
                                   highest[part], self->column->summary.whole));
}

static char *name_period(CwPeriod per, double day)
{
    while (per == CW_PERIOD_WEEK && cw_period_of(per, day - 1) == cw_period_of(per, day))
        day--;
    g_autofree char *date = cw_date_to_string(day);
    if (per == CW_PERIOD_QUARTER)
        return g_strdup_printf("%.4s-Q%d", date,
                               ((int)g_ascii_strtoll(date + 5, NULL, 10) + 2) / 3);
    return g_strndup(date, per == CW_PERIOD_YEAR ? 4 : (per == CW_PERIOD_MONTH ? 7 : 10));
}

static void cut_dates(CwCuts *self, const CwScores *scores, CwPeriod per)
{
    const double *dates = self->column->numbers;
    double first = floor(self->column->summary.min), span = self->column->summary.max - first;
    while (per < CW_PERIOD_YEAR && span / cw_period_days(per) > MOST_PERIODS)
        per++;
    gsize n_days = isnan(span) ? 0 : (gsize)span + 1;
    g_autofree guint16 *of_day = g_new0(guint16, n_days + 1);
    for (gsize day = 0; day < n_days; day++) {
        if (day == 0 ||
            cw_period_of(per, first + (double)day) != cw_period_of(per, first + (double)day - 1))
            g_ptr_array_add(self->labels, name_period(per, first + (double)day));
        of_day[day] = self->labels->len - 1;
    }
    for (gsize row = 0; row < scores->n_rows; row++) {
        double date = dates[scores->table_rows[row]];
        self->of_row[row] =
            isnan(date) ? MISSING : of_day[(gsize)CLAMP(date - first, 0, (double)n_days - 1)];
    }
}

static void drop_empty_parts(CwCuts *self, gsize n_rows)
{
    guint missing = self->labels->len, kept = 0;
    g_ptr_array_add(self->labels, g_strdup(_("Missing")));
    g_autofree guint32 *places = g_new0(guint32, missing + 1);
    for (gsize row = 0; row < n_rows; row++)
        places[MIN(self->of_row[row], missing)] = TRUE;
    self->has_missing = places[missing] != 0;
    for (guint part = 0; part <= missing; part++) {
        if (places[part])
            places[part] = kept++;
        else
            g_ptr_array_remove_index(self->labels, kept);
    }
    for (gsize row = 0; row < n_rows; row++)
        self->of_row[row] = places[MIN(self->of_row[row], missing)];
}

CwCuts *cw_cuts_new(const CwScores *scores, guint column, guint ranges, CwPeriod per,
                    GError **error)
{
    g_autoptr(CwCuts) self = g_new(CwCuts, 1);
    *self =
        (CwCuts){cw_scores_column(scores, column, error), g_ptr_array_new_with_free_func(g_free)};
    if (!self->column || !(self->of_row = cw_try_new(guint16, scores->n_rows, error)))
        return NULL;
    self->ordered = self->column->numbers != NULL;
    if (!self->ordered)
        cut_levels(self, scores);
    else if (self->column->type == CW_TYPE_DATE)
        cut_dates(self, scores, per ? per : CW_PERIOD_MONTH);
    else
        cut_numbers(self, scores, MIN(ranges, MOST_RANGES - 2));
    drop_empty_parts(self, scores->n_rows);
    return g_steal_pointer(&self);
}
