/* Columns that say which row or whose row it is, and nothing about it. */
#include "engine/checks/draft.h"
#include "engine/checks/groups.h"
#include "engine/checks/names.h"
#include "engine/table/guess.h"

#include <math.h>
#include <string.h>

#define MIN_IDENTIFIER_ROWS 20
#define MIN_COUNTER_VALUES 50
/* A number that starts again more often than this counts within something, as an hour does. */
#define MOST_RESTARTS 20
#define MIN_SUBJECTS 5
#define MIN_RECORDS 20
#define MIN_NAMELESS_SUBJECTS 50
#define NEARLY_CONSTANT 0.9

/* How one column's values repeat among the rows in use. */
typedef struct {
    gsize filled, distinct;
    gsize rare_repeats; /* rows outside class 0 whose value came before */
    double constancy;   /* 1 if rows with one value have one class, 0 if no more than by chance */
} Repetition;

typedef enum { USEFUL, OURS, BLANK, CONSTANT, COUNTER, IDENTIFIER, SUBJECT } Nature;

typedef struct {
    const CwDraft *draft;
    Nature *natures; /* both per column */
    double *constancies;
} Survey;

static gboolean measure_repetition(const CwDraft *draft, const CwColumn *column, Repetition *found,
                                   GError **error)
{
    const CwDataset *dataset = draft->dataset;
    g_autofree guint32 *firsts =
        cw_column_firsts(column, dataset->table_rows, draft->n_rows, error);
    if (!firsts)
        return FALSE;
    gsize disagreements = 0;
    for (gsize row = 0; row < draft->n_rows; row++) {
        if (cw_column_is_missing(column, dataset->table_rows[row]))
            continue;
        found->filled++;
        found->distinct += firsts[row] == row;
        found->rare_repeats += firsts[row] != row && draft->labels[row] != 0;
        disagreements += draft->labels[row] != draft->labels[firsts[row]];
    }
    double by_chance = 1;
    for (guint label = 0; draft->classes[label]; label++)
        by_chance -= pow((double)dataset->class_counts[label] / draft->n_rows, 2);
    found->constancy = 1 - disagreements / (by_chance * MAX(found->filled - found->distinct, 1));
    return TRUE;
}

/* In the file's own order, nearly every row has the number after the last one's. */
static gboolean counts_up(const CwColumn *column, gsize n_rows)
{
    gsize skips = 0, restarts = 0;
    for (gsize row = 1; row < n_rows && 10 * skips <= n_rows && restarts <= MOST_RESTARTS; row++) {
        double step = column->numbers[row] - column->numbers[row - 1];
        skips += step != 1;
        restarts += step < 0;
    }
    return 10 * skips <= n_rows && restarts <= MOST_RESTARTS;
}

/* In any order: counters that all start alike leave no gap, and no number more often than the one
 * before it. One counter may have lost rows. */
static gboolean is_shuffled_counter(const CwColumn *column, gsize n_rows)
{
    const CwSummary *all = &column->summary;
    double range = all->max - all->min + 1;
    if (range > 1.5 * all->count || range * MOST_RESTARTS < all->count)
        return FALSE;
    g_autofree guint32 *counts = cw_try_new(guint32, (gsize)range, NULL);
    gboolean repeats = FALSE;
    for (gsize row = 0; counts && row < n_rows; row++)
        if (!isnan(column->numbers[row]))
            repeats |= counts[(gsize)(column->numbers[row] - all->min)]++ > 0;
    for (gsize value = 1; repeats && value < (gsize)range; value++)
        if (counts[value] > counts[value - 1])
            return FALSE;
    return counts && (!repeats || (range >= MIN_COUNTER_VALUES && counts[0] <= MOST_RESTARTS &&
                                   fabs(all->min - 0.5) < 1));
}

static gboolean is_counter(const CwTable *table, guint index, const CwColumn *column)
{
    const CwSummary *all = &column->summary;
    if (all->count < MIN_IDENTIFIER_ROWS || all->distinct < MIN_IDENTIFIER_ROWS)
        return FALSE;
    gboolean unnamed =
        index == 0 && table->options.header_row > 0 && g_str_equal(column->name, "Column 1");
    return unnamed || cw_name_is_index(column->name) ||
           ((all->distinct >= MIN_COUNTER_VALUES || all->distinct == all->count) &&
            (counts_up(column, table->n_rows) || is_shuffled_counter(column, table->n_rows)));
}

/* The weaker the name's claim, the more the values must bear it out. */
static gboolean names_subjects(CwNameKind kind, const Repetition *found)
{
    if (found->distinct == found->filled)
        return FALSE;
    if (kind == CW_NAME_SUBJECT)
        return found->distinct >= MIN_SUBJECTS;
    if (kind == CW_NAME_RECORD && found->distinct >= MAX(MIN_RECORDS, found->filled / 20))
        return TRUE;
    gsize least =
        kind == CW_NAME_PLAIN ? MAX(MIN_NAMELESS_SUBJECTS, found->filled / 100) : MIN_RECORDS;
    return found->distinct >= least && found->rare_repeats >= 10 &&
           found->constancy >= NEARLY_CONSTANT;
}

static gboolean judge_by_values(const Survey *self, guint index, GError **error)
{
    const CwDataset *dataset = self->draft->dataset;
    const CwColumn *column = dataset->columns[index];
    CwNameKind kind = cw_name_kind(column->name);
    gboolean counter = column->numbers && is_counter(dataset->table, index, column);
    Repetition found = {0};
    gboolean worth_a_look = kind != CW_NAME_PLAIN ||
                            (column->codes && column->summary.distinct >= MIN_NAMELESS_SUBJECTS);
    if (worth_a_look && !measure_repetition(self->draft, column, &found, error))
        return FALSE;
    self->constancies[index] = found.constancy;
    if (names_subjects(kind, &found) && !(counter && kind < CW_NAME_RECORD))
        self->natures[index] = SUBJECT;
    else if (counter)
        self->natures[index] = COUNTER;
    else if (dataset->types[index] == CW_TYPE_TEXT ||
             (kind != CW_NAME_PLAIN &&
              found.distinct >= MAX(MIN_IDENTIFIER_ROWS, 0.9 * found.filled)))
        self->natures[index] = IDENTIFIER;
    return TRUE;
}

static gboolean judge_column(gsize index, CwJob *job, gpointer data, GError **error)
{
    const Survey *self = data;
    const CwDraft *draft = self->draft;
    const CwColumn *column = draft->dataset->columns[index];
    const CwSummary *summary = &draft->summaries[index];
    if (draft->wanted[index] != CW_ROLE_GUESS)
        return TRUE;
    if (cw_column_is_ours(column))
        self->natures[index] = OURS;
    else if (summary->distinct == 0)
        self->natures[index] = BLANK;
    else if (summary->distinct == 1 && summary->count == draft->n_rows)
        self->natures[index] = CONSTANT;
    else if (column->codes || (column->type == CW_TYPE_NUMERIC && summary->whole))
        return judge_by_values(self, index, error);
    return TRUE;
}

static void give_role(CwDraft *self, guint index, Nature nature)
{
    static const CwWarningKind reasons[] = {[BLANK] = CW_WARN_BLANK,
                                            [CONSTANT] = CW_WARN_CONSTANT,
                                            [COUNTER] = CW_WARN_ROW_COUNTER,
                                            [IDENTIFIER] = CW_WARN_IDENTIFIER,
                                            [SUBJECT] = CW_WARN_REPEATED_ID};
    CwDataset *dataset = self->dataset;
    const char *name = dataset->columns[index]->name;
    gboolean used = nature == USEFUL && dataset->types[index] != CW_TYPE_DATE &&
                    !(dataset->id_is_chosen && dataset->id == (int)index);
    if (nature > OURS) {
        const char *code = cw_warning_kind_info(reasons[nature])->code;
        used = nature != BLANK && cw_accepted_covers(dataset->accepted, code, name);
        if (used)
            cw_warn(self->column_warnings, CW_WARN_DEFAULT_UNDONE, name, .value = code);
        else
            cw_warn(self->column_warnings,
                    (int)index == dataset->group ? CW_WARN_GROUPED : reasons[nature], name);
    }
    dataset->roles[index] = used ? CW_ROLE_FEATURE : CW_ROLE_IGNORED;
}

/* Of several, the one within which the class is most constant: that is what a model would learn. */
static int choose_group(const Survey *self)
{
    const CwDataset *dataset = self->draft->dataset;
    int best = -1;
    for (guint index = 0; index < dataset->table->n_columns; index++)
        if (self->natures[index] == SUBJECT &&
            !cw_accepted_covers(dataset->accepted, "repeated-id", dataset->columns[index]->name) &&
            (best < 0 || self->constancies[index] > self->constancies[best]))
            best = (int)index;
    return best;
}

/* A column that is named like an identifier comes before free text and bare counters. */
static int choose_id(const Survey *self)
{
    const CwDataset *dataset = self->draft->dataset;
    int first = -1;
    for (guint index = 0; index < dataset->table->n_columns; index++) {
        if (self->natures[index] < COUNTER)
            continue;
        if (cw_name_kind(dataset->columns[index]->name) != CW_NAME_PLAIN)
            return (int)index;
        first = first < 0 ? (int)index : first;
    }
    return first;
}

gboolean cw_draft_guess_roles(CwDraft *self, CwJob *job, GError **error)
{
    guint n_columns = self->dataset->table->n_columns;
    g_autofree Nature *natures = g_new0(Nature, n_columns);
    g_autofree double *constancies = g_new0(double, n_columns);
    Survey survey = {self, natures, constancies};
    if (!cw_job_for_each(job, 0, n_columns, judge_column, &survey, error))
        return FALSE;
    if (self->may_group)
        self->dataset->group = choose_group(&survey);
    if (!self->roles->id)
        self->dataset->id = choose_id(&survey);
    g_ptr_array_set_size(self->column_warnings, 0);
    for (guint index = 0; index < n_columns; index++)
        if (self->wanted[index] == CW_ROLE_GUESS)
            give_role(self, index, natures[index]);
    return TRUE;
}
