#include "engine/study/part.h"

#include "engine/base/format.h"
#include "engine/base/quantile.h"
#include "engine/base/warnings.h"
#include "engine/study/stages.h"
#include "engine/table/twins.h"

#include <glib/gi18n.h>
#include <string.h>

#define EARLIER_SHARE 0.75
/* The most that a GHashTable takes for each key while it grows. */
#define HASH_BYTES_PER_ROW 48

enum { EARLIER, LATER, UNORDERED };

static CwPart *part_alloc(const CwFrame *frame, const CwTable *table, gsize n_rows, GError **error)
{
    g_autoptr(CwPart) self = g_new0(CwPart, 1);
    self->frame = cw_frame_ref(frame);
    self->table = cw_table_ref(table);
    self->n_rows = n_rows;
    self->frame_rows = cw_try_new(guint32, n_rows, error);
    self->table_rows = self->frame_rows ? cw_try_new(guint32, n_rows, error) : NULL;
    self->labels = self->table_rows ? cw_try_new(guint8, n_rows, error) : NULL;
    return self->labels ? g_steal_pointer(&self) : NULL;
}

CwPart *cw_part_new(const CwFrame *frame, const CwTable *table, const guint32 *table_rows,
                    GError **error)
{
    CwPart *self = part_alloc(frame, table, frame->n_rows, error);
    for (gsize row = 0; self && row < frame->n_rows; row++) {
        self->frame_rows[row] = row;
        self->table_rows[row] = table_rows ? table_rows[row] : row;
        self->labels[row] = frame->labels[row];
    }
    return self;
}

void cw_part_free(CwPart *self)
{
    cw_frame_unref(self->frame);
    cw_table_unref(self->table);
    g_free(self->frame_rows);
    g_free(self->table_rows);
    g_free(self->labels);
    g_free(self->groups);
    g_free(self);
}

const CwColumn *cw_part_column(const CwPart *self, const char *name, GError **error)
{
    int index = cw_table_find_column(self->table, name, error);
    if (index < 0)
        return NULL;
    return self->columns ? self->columns[index] : &self->table->columns[index];
}

/* A cell as a number that is equal for equal cells; NAN if it is missing. */
static double cell_identity(const CwColumn *column, gsize row)
{
    if (column->numbers)
        return column->numbers[row] + 0.0;
    return column->codes[row] == CW_MISSING_CODE ? NAN : (double)column->codes[row];
}

/* g_double_hash() of GLib 2.74 drops the fraction. */
static guint hash_identity(gconstpointer key)
{
    CwRandom mixer = {0};
    memcpy(&mixer.state, key, sizeof mixer.state);
    return (guint)cw_random_bits(&mixer);
}

/* Rows that are equal in this column of the table form a group; one without a value is alone. */
static gboolean group_by(CwPart *self, const char *column, GError **error)
{
    const CwColumn *cells = cw_part_column(self, column, error);
    g_autofree double *identities = cells ? cw_try_new(double, self->n_rows, error) : NULL;
    self->groups = identities ? cw_try_new(guint32, self->n_rows, error) : NULL;
    if (!self->groups || !cw_check_room(self->n_rows * HASH_BYTES_PER_ROW, error))
        return FALSE;
    g_autoptr(GHashTable) first_rows = g_hash_table_new(hash_identity, g_double_equal);
    for (gsize row = 0; row < self->n_rows; row++) {
        identities[row] = cell_identity(cells, self->table_rows[row]);
        const double *first = g_hash_table_lookup(first_rows, &identities[row]);
        self->groups[row] = first ? self->groups[first - identities] : self->n_groups++;
        if (!first && !isnan(identities[row]))
            g_hash_table_add(first_rows, &identities[row]);
    }
    return TRUE;
}

CwPart *cw_part_select(const CwPart *self, const guint16 *marks, guint mark, gboolean others,
                       GError **error)
{
    gsize count = 0;
    for (gsize row = 0; row < self->n_rows; row++)
        count += (marks[row] == mark) != others;
    g_autoptr(CwPart) part = part_alloc(self->frame, self->table, count, error);
    /* Per old group, its new number plus 1. */
    g_autofree guint32 *renumbered = part ? cw_try_new(guint32, self->n_groups, error) : NULL;
    if (!renumbered)
        return NULL;
    part->columns = self->columns;
    part->groups = self->groups ? cw_try_new(guint32, count, error) : NULL;
    if (self->groups && !part->groups)
        return NULL;

    for (gsize row = 0, kept = 0; row < self->n_rows; row++) {
        if ((marks[row] == mark) == others)
            continue;
        part->frame_rows[kept] = self->frame_rows[row];
        part->table_rows[kept] = self->table_rows[row];
        part->labels[kept] = self->labels[row];
        if (self->groups) {
            guint32 *group = &renumbered[self->groups[row]];
            *group = *group ? *group : ++part->n_groups;
            part->groups[kept] = *group - 1;
        }
        kept++;
    }
    return g_steal_pointer(&part);
}

CwFrame *cw_part_frame(const CwPart *self, GError **error)
{
    if (self->n_rows == self->frame->n_rows)
        return cw_frame_ref(self->frame);
    return cw_frame_select(self->frame, self->frame_rows, self->n_rows, error);
}

void cw_part_count_classes(const CwPart *self, gsize *counts)
{
    memset(counts, 0, self->frame->schema->n_classes * sizeof *counts);
    for (gsize row = 0; row < self->n_rows; row++)
        counts[self->labels[row]]++;
}

CwPart *cw_study_whole_part(const CwStudy *study, const CwDataset *dataset, GError **error)
{
    g_autoptr(CwPart) whole =
        cw_part_new(dataset->frame, dataset->table, dataset->table_rows, error);
    if (!whole)
        return NULL;
    whole->columns = dataset->columns;
    if (study->roles.group && !group_by(whole, study->roles.group, error))
        return NULL;
    return g_steal_pointer(&whole);
}

/* Marks each row, keeping rows of one date together, and returns how many have no date. */
static gsize mark_by_order(const CwPart *whole, const double *dates, double *scratch,
                           guint16 *marks)
{
    gsize count = 0;
    double latest = -INFINITY;
    for (gsize row = 0; row < whole->n_rows; row++) {
        double date = dates[whole->table_rows[row]];
        latest = fmax(latest, date);
        if (!isnan(date))
            scratch[count++] = date;
    }
    double boundary = cw_quantile(scratch, count, EARLIER_SHARE);
    for (gsize row = 0; row < whole->n_rows; row++) {
        double date = dates[whole->table_rows[row]];
        marks[row] =
            isnan(date) ? UNORDERED : (date > boundary || date == latest ? LATER : EARLIER);
    }
    return whole->n_rows - count;
}

static gboolean split_by_order(const CwPart *whole, const char *name, CwPart **training,
                               CwPart **judged, GPtrArray *warnings, GError **error)
{
    const CwColumn *column = cw_part_column(whole, name, error);
    if (!column)
        return FALSE;
    if (!column->numbers)
        return cw_fail(
            error, CW_ERROR_INPUT,
            _("The column “%s” holds neither dates nor numbers, so it cannot put the rows in order."),
            column->name);
    g_autofree double *scratch = cw_try_new(double, whole->n_rows, error);
    g_autofree guint16 *marks = scratch ? cw_try_new(guint16, whole->n_rows, error) : NULL;
    if (!marks)
        return FALSE;
    gsize undated = mark_by_order(whole, column->numbers, scratch, marks);
    if (undated > 0)
        cw_warnings_add(warnings, "unordered", column->name,
                        ngettext("%s row has no value in “%s”, and is left out.",
                                 "%s rows have no value in “%s”, and are left out.", undated),
                        cw_format_count(undated).text, column->name);
    *training = cw_part_select(whole, marks, EARLIER, FALSE, error);
    *judged = *training ? cw_part_select(whole, marks, LATER, FALSE, error) : NULL;
    return *judged &&
           ((*training)->n_rows > 0 ||
            cw_fail(error, CW_ERROR_INPUT,
                    _("The column “%s” has only one value, so no rows come earlier than others."),
                    column->name));
}

static CwPart *read_test_part(const CwStudy *study, const CwDataset *dataset, GPtrArray *warnings,
                              CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(CwTable) table = cw_study_read(study, study->test_source, cache, job, error);
    g_autofree guint32 *table_rows = NULL;
    g_autoptr(CwFrame) frame =
        table ? cw_dataset_match(dataset, table, NULL, TRUE, &table_rows, warnings, error) : NULL;
    g_autoptr(CwPart) part = frame ? cw_part_new(frame, table, table_rows, error) : NULL;
    if (!part)
        return NULL;
    gboolean grouped =
        study->roles.group && cw_table_find_column(table, study->roles.group, NULL) >= 0;
    if (grouped && !group_by(part, study->roles.group, error))
        return NULL;
    return g_steal_pointer(&part);
}

gboolean cw_part_warn_of_overlap(const CwPart *training, const CwPart *test, GPtrArray *warnings,
                                 CwJob *job, GError **error)
{
    gsize n_training = training->frame->n_rows, repeats = 0;
    CwRows both = {training->frame, test->frame, NULL, n_training + test->frame->n_rows};
    g_autofree guint32 *firsts = cw_twins_first_of_class(&both, job, error);
    if (!firsts)
        return FALSE;
    for (gsize row = n_training; row < both.count; row++)
        repeats += firsts[row] < n_training;
    if (repeats > 0)
        cw_warnings_add(
            warnings, "test-overlap", NULL,
            ngettext(
                "%s of the test table’s %s rows repeats a training row. If it is the same case, the result is too kind.",
                "%s of the test table’s %s rows repeat a training row. If they are the same cases, the result is too kind.",
                repeats),
            cw_format_count(repeats).text, cw_format_count(test->frame->n_rows).text);
    return TRUE;
}

gboolean cw_study_parts(const CwStudy *study, const CwDataset *dataset, CwPart **training,
                        CwPart **judged, GPtrArray *warnings, CwCache *cache, CwJob *job,
                        GError **error)
{
    if (study->test_source && study->roles.order)
        return cw_fail(
            error, CW_ERROR_USAGE,
            _("Rows can be held out by their order or by a test table, but not by both."));
    g_autoptr(CwPart) whole = cw_study_whole_part(study, dataset, error);
    if (!whole)
        return FALSE;
    if (study->roles.order)
        return split_by_order(whole, study->roles.order, training, judged, warnings, error);
    if (study->test_source) {
        *training = g_steal_pointer(&whole);
        *judged = read_test_part(study, dataset, warnings, cache, job, error);
    } else {
        *judged = g_steal_pointer(&whole);
    }
    return *judged != NULL;
}
