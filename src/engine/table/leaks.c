/* Features that give the answer away: alone they nearly determine the class, or one of their values
 * occurs often and only with a rare class. */
#include "engine/base/format.h"
#include "engine/base/warnings.h"
#include "engine/table/checks.h"
#include "engine/table/words.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

#define MIN_TELLING_ROWS 20
#define MIN_RARE_ROWS 10
#define RARE_SHARE 0.2 /* among many classes */
/* Nearly determined: at most this share is left of the mistakes of always naming the largest class.
 */
#define MISTAKES_LEFT 0.05
#define MAX_CUTS 255

/* The rows of each class in each group of a column's values. */
typedef struct {
    guint n_groups, n_classes;
    guint32 *counts;
} Crosstab;

typedef struct {
    const CwDataset *dataset;
    guint largest;
    gsize n_others;  /* rows outside the largest class */
    char **messages; /* per table column */
} Search;

static int compare_doubles(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* Sorted distinct values, evenly spaced among the rows outside the largest class. They include any
 * value that is common there, and the extremes. */
static double *choose_cuts(const Search *self, const CwColumn *column, guint *n_cuts)
{
    const CwFrame *frame = self->dataset->frame;
    gsize step = self->n_others / (16UL * MAX_CUTS) + 1, seen = 0, count = 0;
    double *values = g_new(double, self->n_others / step + 1);
    for (gsize row = 0; row < frame->n_rows; row++) {
        if (frame->labels[row] == self->largest || seen++ % step != 0)
            continue;
        values[count] = column->numbers[self->dataset->table_rows[row]];
        count += !isnan(values[count]);
    }
    qsort(values, count, sizeof *values, compare_doubles);
    *n_cuts = 0;
    gsize wanted = MIN(count, MAX_CUTS);
    for (gsize i = 0; i < wanted; i++) {
        double value = values[i * (count - 1) / MAX(wanted - 1, 1)];
        if (*n_cuts == 0 || value > values[*n_cuts - 1])
            values[(*n_cuts)++] = value;
    }
    return values;
}

/* Group 2i + 1 is cut i itself, the even groups lie between the cuts, and the last is missing. */
static inline guint group_of(double value, const double *cuts, guint n_cuts)
{
    if (isnan(value))
        return 2 * n_cuts + 1;
    guint low = 0;
    for (guint span = n_cuts; span > 1; span -= span / 2)
        low += cuts[low + span / 2 - 1] < value ? span / 2 : 0;
    return n_cuts ? 2 * low + (cuts[low] <= value) + (cuts[low] < value) : 0;
}

/* Each row is judged by the other rows of its group, or an identifier would look perfect. */
static gsize mistakes_by_group(const Crosstab *table, guint largest)
{
    gsize mistakes = 0;
    for (guint group = 0; group < table->n_groups; group++) {
        const guint32 *counts = table->counts + (gsize)group * table->n_classes;
        guint32 total = 0, most = 0;
        for (guint label = 0; label < table->n_classes; label++) {
            total += counts[label];
            most = MAX(most, counts[label]);
        }
        mistakes += total - (most > 1 ? most : counts[largest]);
    }
    return mistakes;
}

/* The fewest mistakes of one threshold that sets the largest class apart from the others. */
static gsize mistakes_by_threshold(const Crosstab *table, const Search *search)
{
    gsize n_rows = search->dataset->frame->n_rows;
    gsize mistakes = search->n_others, fewest = mistakes;
    for (guint group = 0; group + 1 < table->n_groups; group++) {
        const guint32 *counts = table->counts + (gsize)group * table->n_classes;
        for (guint label = 0; label < table->n_classes; label++)
            mistakes =
                label == search->largest ? mistakes + counts[label] : mistakes - counts[label];
        fewest = MIN(fewest, MIN(mistakes, n_rows - mistakes));
    }
    return fewest;
}

/* The class outside the largest that has all the rows of a group, if they are enough; else −1. */
static int sole_class(const Crosstab *table, guint group, guint largest)
{
    const guint32 *counts = table->counts + (gsize)group * table->n_classes;
    int sole = -1;
    for (guint label = 0; label < table->n_classes; label++) {
        if (counts[label] > 0 &&
            (sole >= 0 || label == largest || counts[label] < MIN_TELLING_ROWS))
            return -1;
        sole = counts[label] > 0 ? (int)label : sole;
    }
    return sole;
}

static gboolean is_rare(const CwDataset *dataset, int label)
{
    return dataset->frame->schema->n_classes == 2 ||
           dataset->class_counts[label] <= RARE_SHARE * dataset->frame->n_rows;
}

static char *describe_value(const Search *self, const CwColumn *column, const Crosstab *table,
                            const double *cuts)
{
    for (guint group = 0; group < table->n_groups; group++) {
        int label = cuts && group % 2 == 0 ? -1 : sole_class(table, group, self->largest);
        if (label < 0 || !is_rare(self->dataset, label))
            continue;
        const char *class = self->dataset->frame->schema->classes[label];
        CwText rows = cw_format_count(table->counts[(gsize)group * table->n_classes + label]);
        if (group + 1 == table->n_groups)
            return g_strdup_printf(
                _("“%s” may give the answer away: all %s rows in which it is empty have the class “%s”. Ignore it unless it is known before the outcome."),
                column->name, rows.text, class);
        g_autofree char *value = cuts ? g_strdup(cw_format_exact(cuts[group / 2]).text)
                                      : cw_word_shorten(column->levels->pdata[group]);
        return g_strdup_printf(
            _("“%s” may give the answer away: all %s rows in which it is “%s” have the class “%s”. Ignore it unless it is known before the outcome."),
            column->name, rows.text, value, class);
    }
    return NULL;
}

static gboolean check_column(gsize index, CwJob *job, gpointer data, GError **error)
{
    const Search *self = data;
    const CwDataset *dataset = self->dataset;
    const CwColumn *column = dataset->columns[index];
    if (dataset->roles[index] != CW_ROLE_FEATURE)
        return TRUE;
    guint n_cuts = 0;
    g_autofree double *cuts = column->numbers ? choose_cuts(self, column, &n_cuts) : NULL;
    Crosstab table = {cuts ? 2 * n_cuts + 2 : column->levels->len + 1,
                      dataset->frame->schema->n_classes};
    g_autofree guint32 *counts = table.counts =
        cw_try_new(guint32, (gsize)table.n_groups * table.n_classes, error);
    if (!counts)
        return FALSE;
    for (gsize row = 0; row < dataset->frame->n_rows; row++) {
        guint32 at = dataset->table_rows[row];
        gsize group = cuts ? group_of(column->numbers[at], cuts, n_cuts)
                           : MIN(column->codes[at], column->levels->len);
        counts[group * table.n_classes + dataset->frame->labels[row]]++;
    }
    gsize mistakes = mistakes_by_group(&table, self->largest);
    if (cuts && table.n_classes == 2)
        mistakes = MIN(mistakes, mistakes_by_threshold(&table, self));
    self->messages[index] =
        mistakes <= MISTAKES_LEFT * self->n_others && self->n_others >= MIN_RARE_ROWS
            ? g_strdup_printf(
                  _("“%s” may give the answer away: alone it nearly determines the class. Ignore it unless it is known before the outcome."),
                  column->name)
            : describe_value(self, column, &table, cuts);
    return TRUE;
}

gboolean cw_checks_find_leaks(const CwDataset *dataset, GPtrArray *warnings, CwJob *job,
                              GError **error)
{
    guint n_columns = dataset->table->n_columns;
    g_autofree char **messages = g_new0(char *, n_columns);
    Search search = {dataset, dataset->class_counts[1] > dataset->class_counts[0]};
    search.n_others = dataset->frame->n_rows - dataset->class_counts[search.largest];
    search.messages = messages;
    gboolean done = cw_job_for_each(job, 1, n_columns, check_column, &search, error);
    for (guint index = 0; index < n_columns; index++) {
        if (messages[index])
            cw_warnings_add(warnings, "leak", dataset->columns[index]->name, "%s", messages[index]);
        g_free(messages[index]);
    }
    return done;
}
