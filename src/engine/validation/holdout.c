#include "engine/validation/holdout.h"

#include "engine/base/warnings.h"
#include "engine/checks/groups.h"
#include "engine/checks/overlap.h"
#include "engine/checks/resampled.h"
#include "engine/study/stages.h"
#include "engine/validation/order.h"

#include "engine/base/i18n.h"

/* The test table on its way to being judged. It gets the checks that the training table had. */
typedef struct {
    const CwDataset *dataset;
    CwTable *table;
    GPtrArray *warnings;
    guint8 *excluded; /* per row of the table */
    CwFrame *frame;
    guint32 *table_rows;
    CwCopies copies;
} Test;

static void test_clear(Test *self)
{
    cw_table_unref(self->table);
    g_free(self->excluded);
    cw_frame_unref(self->frame);
    g_free(self->table_rows);
    cw_copies_clear(&self->copies);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Test, test_clear)

static gboolean match_rows(Test *self, CwJob *job, GError **error)
{
    if (!cw_check_room(3 * sizeof(guint32) * self->table->n_rows, error))
        return FALSE;
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 row = 0; row < self->table->n_rows; row++)
        if (!self->excluded[row])
            g_array_append_val(rows, row);
    cw_frame_unref(self->frame);
    g_clear_pointer(&self->table_rows, g_free);
    cw_copies_clear(&self->copies);
    self->frame = cw_dataset_match(self->dataset, self->table, rows, TRUE, &self->table_rows,
                                   self->warnings, error);
    if (!self->frame)
        return FALSE;
    CwRows all = cw_rows_all(self->frame);
    return cw_copies_find(&self->copies, &all, job, error);
}

static gboolean check_test_rows(Test *self, CwJob *job, GError **error)
{
    CwSuspicion suspicion = {self->table, self->dataset->accepted, self->warnings};
    if (!(self->excluded = cw_try_new(guint8, self->table->n_rows, error)))
        return FALSE;
    cw_resampled_exclude_marked(&suspicion, self->excluded);
    return match_rows(self, job, error) &&
           (!cw_resampled_exclude_copies(&suspicion, self->frame, &self->copies, self->table_rows,
                                         self->excluded) ||
            match_rows(self, job, error)) &&
           cw_resampled_look_for_synthetic(&suspicion, self->frame, NULL, job, error);
}

CwPart *cw_part_new_for_test(const CwDataset *dataset, const CwTable *table, GPtrArray *warnings,
                             CwJob *job, GError **error)
{
    g_auto(Test) test = {dataset, cw_table_ref(table), warnings};
    if (!check_test_rows(&test, job, error))
        return NULL;
    int group =
        dataset->group < 0
            ? -1
            : cw_table_find_column(test.table, dataset->columns[dataset->group]->name, NULL);
    gboolean apart = cw_accepted_covers(dataset->accepted, "duplicates", NULL);
    CwGrouping grouping = {group < 0 ? NULL : &test.table->columns[group],
                           .copies = apart ? NULL : &test.copies};
    g_autoptr(CwPart) part = cw_part_new(test.frame, test.table, test.table_rows, error);
    if (!part || !cw_groups_find(&part->groups, &grouping, part->table_rows, part->n_rows, error))
        return NULL;
    return g_steal_pointer(&part);
}

/* Per judged row, whether it is a copy of a training row. */
static guint16 *find_overlap(const CwPart *training, const CwPart *judged, CwJob *job,
                             GError **error)
{
    gboolean one_frame = training->frame == judged->frame;
    g_autofree guint32 *ids = cw_try_new(guint32, training->n_rows + judged->n_rows, error);
    if (!ids)
        return NULL;
    for (gsize row = 0; row < training->n_rows; row++)
        ids[row] = training->frame_rows[row];
    for (gsize row = 0; row < judged->n_rows; row++)
        ids[training->n_rows + row] =
            judged->frame_rows[row] + (one_frame ? 0 : training->frame->n_rows);
    CwRows both = {training->frame, judged->frame, ids, training->n_rows + judged->n_rows};
    guint16 *marks = cw_overlap_find(&both, training->n_rows, job, error);
    gboolean same_file =
        !one_frame && g_bytes_equal(training->table->source->bytes, judged->table->source->bytes);
    for (gsize row = 0; marks && same_file && row < judged->n_rows; row++)
        marks[row] = TRUE;
    return marks;
}

static gboolean drop_overlap(const CwDataset *dataset, const CwPart *training, CwPart **judged,
                             GPtrArray *warnings, CwJob *job, GError **error)
{
    g_autofree guint16 *marks = find_overlap(training, *judged, job, error);
    CwWarning warning = {CW_WARN_TEST_OVERLAP, .total = (*judged)->n_rows};
    for (gsize row = 0; marks && row < warning.total; row++)
        warning.count += marks[row];
    if (warning.count == 0)
        return marks != NULL;
    if (cw_accepted_covers(dataset->accepted, "test-overlap", NULL))
        warning.kind = CW_WARN_OVERLAP_JUDGED;
    else if (warning.count == warning.total)
        warning.kind = CW_WARN_ALL_OVERLAP;
    cw_warnings_add(warnings, &warning);
    if (warning.kind != CW_WARN_TEST_OVERLAP)
        return TRUE;
    g_autoptr(CwPart) all = *judged;
    return (*judged = cw_part_select(all, marks, FALSE, FALSE, error)) != NULL;
}

gboolean cw_study_parts(const CwStudy *study, const CwDataset *dataset, gboolean trains,
                        CwPart **training, CwPart **judged, GPtrArray *warnings, CwCache *cache,
                        CwJob *job, GError **error)
{
    if (study->test_source && study->roles.order)
        return cw_fail(
            error, CW_ERROR_USAGE,
            _("Rows can be held out by their order or by a test table, but not by both."));
    if ((study->split || study->gap > 0) && !study->roles.order)
        return cw_fail(
            error, CW_ERROR_USAGE,
            _("A cut-off and a gap need the column that puts the rows in order. Choose it for the out-of-time test, or with --order."));
    if (!cw_warnings_allow_verdict(dataset->warnings, error))
        return FALSE;
    g_autoptr(CwPart) whole = cw_part_new_whole(dataset, error);
    if (!whole)
        return FALSE;
    if (study->test_source) {
        *training = g_steal_pointer(&whole);
        g_autoptr(CwTable) test =
            cw_study_read(study, dataset, study->test_source, cache, job, error);
        *judged = test ? cw_part_new_for_test(dataset, test, warnings, job, error) : NULL;
    } else if (!study->roles.order) {
        *judged = g_steal_pointer(&whole);
    } else if (!cw_part_split_by_order(whole, study, training, judged, warnings, error)) {
        return FALSE;
    }
    if (!*judged ||
        (*training && trains && !drop_overlap(dataset, *training, judged, warnings, job, error)))
        return FALSE;
    cw_warnings_accept(warnings, dataset->accepted);
    return cw_warnings_allow_verdict(warnings, error);
}
