/* Features that give the answer away: alone they nearly determine the class, or one of their states
 * holds a good part of a rare class and no other row. A thin tail that happens to be pure is none.
 */
#include "engine/base/format.h"
#include "engine/base/random.h"
#include "engine/checks/draft.h"
#include "engine/values/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MIN_RARE_ROWS 10
#define RARE_SHARE 0.2 /* among many classes */
#define MAX_CUTS 255
#define LARGEST_MEAN_UNIT 100
#define GLANCE_ROWS 2048
#define GLANCE_CLASS_ROWS 256

/* What counts as a leak. */
typedef struct {
    double mistakes_left; /* of those of always naming the largest class */
    double state_share;   /* of a rare class */
    gsize state_rows;
} Standard;

static const Standard strict = {0.05, 0.1, 20};
/* For a glance at some of the rows, which only says whether all are worth a look. */
static const Standard lenient = {0.3, 0.03, 2};

/* Rows of the table, with their classes. */
typedef struct {
    const Standard *standard;
    guint32 *rows;
    guint8 *labels;
    gsize n_rows, n_others; /* the second lie outside the largest class */
    gsize counts[CW_MAX_CLASSES];
} Evidence;

typedef struct {
    const CwDraft *draft;
    guint n_classes, largest;
    Evidence all, glance; /* the second has no rows if the table is small */
    Evidence units;       /* one row of each group and class; none without many groups */
    CwWarning *findings;  /* per table column; without a column if it is no leak */
} Search;

/* The rows of each class in each group of a column's values. The last group is the missing cells.
 */
typedef struct {
    guint n_groups, n_classes;
    guint32 *counts;
    double *cuts; /* of a column of numbers */
    guint usual;  /* the group of some filled row of the largest class */
} Crosstab;

static void crosstab_clear(Crosstab *self)
{
    g_free(self->counts);
    g_free(self->cuts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Crosstab, crosstab_clear)

static int compare_doubles(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* Sorted distinct values, evenly spaced among the rows outside the largest class. They include any
 * value that is common there, the extremes, and `usual`. */
static double *choose_cuts(const Search *self, const Evidence *evidence, const CwColumn *column,
                           double usual, guint *n_cuts)
{
    gsize step = evidence->n_others / (evidence == &self->all ? 16UL * MAX_CUTS : MAX_CUTS) + 1;
    gsize seen = 0, count = 0;
    double *values = g_new(double, evidence->n_others / step + 2);
    for (gsize row = 0; row < evidence->n_rows; row++) {
        if (evidence->labels[row] == self->largest || seen++ % step != 0)
            continue;
        values[count] = column->numbers[evidence->rows[row]];
        count += !isnan(values[count]);
    }
    qsort(values, count, sizeof *values, compare_doubles);
    gsize wanted = MIN(count, MAX_CUTS);
    for (gsize i = 0; i < wanted; i++)
        values[i] = values[i * (count - 1) / MAX(wanted - 1, 1)];
    values[wanted] = usual;
    wanted += !isnan(usual);
    qsort(values, wanted, sizeof *values, compare_doubles);
    *n_cuts = 0;
    for (gsize i = 0; i < wanted; i++)
        if (*n_cuts == 0 || values[i] > values[*n_cuts - 1])
            values[(*n_cuts)++] = values[i];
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
static gsize mistakes_by_threshold(const Crosstab *table, const Evidence *evidence, guint largest)
{
    gsize mistakes = evidence->n_others, fewest = mistakes;
    for (guint group = 0; group + 1 < table->n_groups; group++) {
        const guint32 *counts = table->counts + (gsize)group * table->n_classes;
        for (guint label = 0; label < table->n_classes; label++)
            mistakes = label == largest ? mistakes + counts[label] : mistakes - counts[label];
        fewest = MIN(fewest, MIN(mistakes, evidence->n_rows - mistakes));
    }
    return fewest;
}

static gboolean cross_tabulate(Crosstab *table, const Search *self, const Evidence *evidence,
                               const CwColumn *column, GError **error)
{
    gsize usual = 0;
    while (usual + 1 < evidence->n_rows && (evidence->labels[usual] != self->largest ||
                                            cw_column_is_missing(column, evidence->rows[usual])))
        usual++;
    guint n_cuts = 0;
    if (column->numbers)
        table->cuts =
            choose_cuts(self, evidence, column, column->numbers[evidence->rows[usual]], &n_cuts);
    table->n_groups = column->numbers ? 2 * n_cuts + 2 : column->levels->len + 1;
    table->n_classes = self->n_classes;
    table->counts = cw_try_new(guint32, (gsize)table->n_groups * table->n_classes, error);
    for (gsize row = 0; table->counts && row < evidence->n_rows; row++) {
        guint32 at = evidence->rows[row];
        gsize group = column->numbers ? group_of(column->numbers[at], table->cuts, n_cuts)
                                      : MIN(column->codes[at], column->levels->len);
        table->counts[group * table->n_classes + evidence->labels[row]]++;
        table->usual = row == usual ? group : table->usual;
    }
    return table->counts != NULL;
}

/* Whether a state with these rows in each class gives a rare class away. */
static gboolean is_telling(const Search *self, const Evidence *evidence, const guint32 *counts,
                           CwWarningKind kind, CwWarning *finding)
{
    int sole = -1;
    for (guint label = 0; label < self->n_classes; label++) {
        if (counts[label] > 0 && (sole >= 0 || label == self->largest))
            return FALSE;
        sole = counts[label] > 0 ? (int)label : sole;
    }
    const Standard *standard = evidence->standard;
    if (sole < 0 ||
        counts[sole] <
            MAX(standard->state_rows, standard->state_share * evidence->counts[sole] - 1e-9) ||
        (self->n_classes > 2 && self->all.counts[sole] > RARE_SHARE * self->all.n_rows))
        return FALSE;
    *finding = (CwWarning){kind, .class = self->draft->classes[sole], .count = counts[sole]};
    return TRUE;
}

static const char *name_group(const Crosstab *table, const CwColumn *column, guint group)
{
    g_autofree char *name = table->cuts ? g_strdup(cw_format_exact(table->cuts[group / 2]).text)
                                        : cw_word_shorten(column->levels->pdata[group]);
    return g_intern_string(name);
}

/* The states are: filled, missing, each value, and any value but the usual one. */
static gboolean find_telling_state(const Search *self, const Evidence *evidence,
                                   const Crosstab *table, const CwColumn *column,
                                   CwWarning *finding)
{
    guint last = table->n_groups - 1;
    const guint32 *missing = table->counts + (gsize)last * table->n_classes;
    guint32 counts[CW_MAX_CLASSES];
    for (guint label = 0; label < table->n_classes; label++)
        counts[label] = evidence->counts[label] - missing[label];
    if (is_telling(self, evidence, counts, CW_WARN_LEAK_FILLED, finding) ||
        is_telling(self, evidence, missing, CW_WARN_LEAK_EMPTY, finding))
        return TRUE;
    for (guint group = table->cuts ? 1 : 0; group < last; group += table->cuts ? 2 : 1) {
        if (is_telling(self, evidence, table->counts + (gsize)group * table->n_classes,
                       CW_WARN_LEAK_VALUE, finding)) {
            finding->other = name_group(table, column, group);
            return TRUE;
        }
    }
    if (table->usual == last)
        return FALSE;
    for (guint label = 0; label < table->n_classes; label++)
        counts[label] -= table->counts[(gsize)table->usual * table->n_classes + label];
    if (!is_telling(self, evidence, counts, CW_WARN_LEAK_UNUSUAL, finding))
        return FALSE;
    finding->other = name_group(table, column, table->usual);
    return TRUE;
}

/* A column that is constant within each patient, or set of copies, seems to determine the class
 * value by value. That must still hold when each of them counts once. */
static gboolean holds_for_units(const Search *self, const CwColumn *column, gboolean *holds,
                                GError **error)
{
    const Evidence *units = &self->units;
    g_auto(Crosstab) table = {0};
    if (units->n_others < MIN_RARE_ROWS)
        return TRUE;
    if (!cross_tabulate(&table, self, units, column, error))
        return FALSE;
    *holds = mistakes_by_group(&table, self->largest) <= lenient.mistakes_left * units->n_others;
    return TRUE;
}

static gboolean examine(const Search *self, const Evidence *evidence, const CwColumn *column,
                        CwWarning *finding, GError **error)
{
    g_auto(Crosstab) table = {0};
    *finding = (CwWarning){CW_WARN_LEAK_DETERMINES};
    if (!cross_tabulate(&table, self, evidence, column, error))
        return FALSE;
    double allowed = evidence->standard->mistakes_left * evidence->n_others;
    gboolean determines = mistakes_by_group(&table, self->largest) <= allowed;
    if (determines && !holds_for_units(self, column, &determines, error))
        return FALSE;
    if (table.cuts && table.n_classes == 2)
        determines |= mistakes_by_threshold(&table, evidence, self->largest) <= allowed;
    if ((determines && evidence->n_others >= MIN_RARE_ROWS) ||
        find_telling_state(self, evidence, &table, column, finding))
        finding->column = column->name;
    return TRUE;
}

static gboolean check_column(gsize index, CwJob *job, gpointer data, GError **error)
{
    const Search *self = data;
    const CwColumn *column = self->draft->dataset->columns[index];
    CwWarning *finding = &self->findings[index];
    if (self->draft->dataset->roles[index] != CW_ROLE_FEATURE &&
        !cw_dataset_prices_by(self->draft->dataset, index))
        return TRUE;
    /* Counting categories is quick, and a few rows would say little about many levels. */
    gboolean glance = column->numbers && self->glance.n_rows > 0;
    if (glance && !examine(self, &self->glance, column, finding, error))
        return FALSE;
    return (glance && !finding->column) || examine(self, &self->all, column, finding, error);
}

static void evidence_clear(Evidence *self)
{
    g_free(self->rows);
    g_free(self->labels);
}

static void search_clear(Search *self)
{
    evidence_clear(&self->glance);
    evidence_clear(&self->units);
    g_free(self->findings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static gboolean make_room(Evidence *self, gsize n_rows, GError **error)
{
    self->rows = cw_try_new(guint32, n_rows, error);
    self->labels = self->rows ? cw_try_new(guint8, n_rows, error) : NULL;
    return self->labels != NULL;
}

static void add_row(Evidence *self, const Search *search, gsize row)
{
    guint label = search->all.labels[row];
    self->rows[self->n_rows] = search->all.rows[row];
    self->labels[self->n_rows++] = label;
    self->counts[label]++;
    self->n_others += label != search->largest;
}

/* A seeded sample with enough rows of every class. The largest is never the denser in it, so its
 * mistakes never weigh more than they do in the whole. */
static gboolean choose_glance(Search *self, GError **error)
{
    const Evidence *all = &self->all;
    if (all->n_rows <= 8UL * GLANCE_ROWS)
        return TRUE;
    if (!make_room(&self->glance, all->n_rows, error))
        return FALSE;
    double chances[CW_MAX_CLASSES];
    for (guint label = 0; label < self->n_classes; label++)
        chances[label] = label == self->largest
                             ? (double)GLANCE_ROWS / MAX(all->counts[label], all->n_others)
                             : MAX((double)GLANCE_ROWS / all->n_others,
                                   (double)GLANCE_CLASS_ROWS / all->counts[label]);
    CwRandom random = cw_random_new(0, "leaks");
    for (gsize row = 0; row < all->n_rows; row++)
        if (cw_random_uniform(&random) < chances[all->labels[row]])
            add_row(&self->glance, self, row);
    return TRUE;
}

static gboolean choose_units(Search *self, const CwGroups *groups, GError **error)
{
    if (!groups->of_row || groups->count * LARGEST_MEAN_UNIT < self->all.n_rows)
        return TRUE;
    /* Per group: whether its row of the largest class, and of any other, has been taken. */
    g_autofree guint8 *taken = cw_try_new(guint8, 2 * groups->count, error);
    if (!taken || !make_room(&self->units, self->all.n_rows, error))
        return FALSE;
    for (gsize row = 0; row < self->all.n_rows; row++) {
        guint8 *own = &taken[2UL * groups->of_row[row] + (self->all.labels[row] == self->largest)];
        if (!*own)
            add_row(&self->units, self, row);
        *own = TRUE;
    }
    return TRUE;
}

static gboolean is_vouched_for(const CwDraft *self, guint index)
{
    return self->wanted[index] == CW_ROLE_FEATURE ||
           cw_accepted_covers(self->dataset->accepted, "leak", self->dataset->columns[index]->name);
}

/* A cost that leaks has a remedy of its own, unless the user insists on it as a feature. */
static void pass_on_costs(CwDraft *self, CwWarning *findings)
{
    CwDataset *dataset = self->dataset;
    for (CwCostColumn *cost = dataset->costs; cost < dataset->costs + 2; cost++)
        cost->leaks =
            g_strv_length(self->classes) == 2 && cost->column >= 0 && findings[cost->column].column;
    for (CwCostColumn *cost = dataset->costs; cost < dataset->costs + 2; cost++)
        if (cost->leaks && self->wanted[cost->column] != CW_ROLE_FEATURE)
            findings[cost->column].column = NULL;
}

/* If half of the features would go, the classes may simply lie far apart. */
static gboolean act_on(CwDraft *self, CwWarning *findings)
{
    CwDataset *dataset = self->dataset;
    guint n_features = 0, n_leaks = 0;
    for (guint index = 0; index < dataset->table->n_columns; index++) {
        n_features += dataset->roles[index] == CW_ROLE_FEATURE;
        n_leaks += findings[index].column && !is_vouched_for(self, index);
    }
    gboolean kept = 2 * n_leaks >= n_features;
    for (guint index = 0; index < dataset->table->n_columns; index++) {
        CwWarning *finding = &findings[index];
        if (!finding->column)
            continue;
        if (is_vouched_for(self, index))
            finding->kind = CW_WARN_LEAK_USED;
        else if (kept)
            finding->kind = CW_WARN_LEAK_KEPT;
        else
            dataset->roles[index] = CW_ROLE_IGNORED;
        cw_warnings_add(dataset->warnings, finding);
    }
    return n_leaks > 0 && !kept;
}

gboolean cw_draft_remove_leaks(CwDraft *self, const CwGroups *groups, gboolean *changed, CwJob *job,
                               GError **error)
{
    const CwDataset *dataset = self->dataset;
    guint n_columns = dataset->table->n_columns;
    guint largest = dataset->class_counts[1] > dataset->class_counts[0];
    g_auto(Search) search = {self, g_strv_length(self->classes), largest, .glance = {&lenient},
                             .findings = g_new0(CwWarning, n_columns)};
    search.all = (Evidence){&strict, dataset->table_rows, self->labels, self->n_rows,
                            self->n_rows - dataset->class_counts[largest]};
    memcpy(search.all.counts, dataset->class_counts, sizeof search.all.counts);
    if (!choose_glance(&search, error) || !choose_units(&search, groups, error) ||
        !cw_job_for_each(job, 0.2, n_columns, check_column, &search, error))
        return FALSE;
    pass_on_costs(self, search.findings);
    *changed = act_on(self, search.findings);
    return TRUE;
}
