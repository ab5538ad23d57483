#include "engine/checks/prepare.h"

#include "engine/base/list.h"
#include "engine/checks/draft.h"
#include "engine/checks/groups.h"
#include "engine/checks/resampled.h"
#include "engine/table/classes.h"
#include "engine/table/gather.h"
#include "engine/table/sentinels.h"

#include "engine/base/i18n.h"
#include <string.h>

/* Fewer rows with a copy in another class are found in honest tables, and change nothing. */
#define MANY_CONFLICTS 0.01

typedef struct {
    CwDraft draft;
    CwCopies copies;      /* among the rows of the frame */
    gint64 plain_work_us; /* spent on what any dataset needs, checked or not */
} Preparation;

static void preparation_clear(Preparation *self)
{
    CwDraft *draft = &self->draft;
    cw_dataset_unref(draft->dataset);
    g_free(draft->wanted);
    g_free(draft->excluded);
    g_free(draft->labels);
    g_strfreev(draft->classes);
    g_free(draft->summaries);
    g_clear_pointer(&draft->column_warnings, g_ptr_array_unref);
    cw_copies_clear(&self->copies);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Preparation, preparation_clear)

static gboolean remove_sentinels(CwDataset *dataset, guint index, GError **error)
{
    const CwColumn *column = dataset->columns[index];
    g_autoptr(GPtrArray) found = cw_warnings_new();
    CwColumn cleaned;
    if (!cw_sentinels_remove(dataset->table, index, column,
                             cw_sentinels_find_range(column, dataset->table->n_rows), &cleaned,
                             found, error))
        return FALSE;
    if (!cleaned.numbers)
        return TRUE;
    CwColumn *kept = g_memdup2(&cleaned, sizeof cleaned);
    g_ptr_array_add(dataset->retyped, kept);
    if (cw_accepted_covers(dataset->accepted, "sentinel", column->name)) {
        cw_warn(dataset->warnings, CW_WARN_DEFAULT_UNDONE, column->name, .value = "sentinel");
    } else {
        dataset->columns[index] = kept;
        cw_warnings_extend(dataset->warnings, found);
    }
    return TRUE;
}

static gboolean remove_all_sentinels(CwDataset *dataset, CwJob *job, GError **error)
{
    for (guint index = 0; index < dataset->table->n_columns; index++) {
        gboolean unused = dataset->roles[index] == CW_ROLE_IGNORED &&
                          (int)index != dataset->order && (int)index != dataset->group &&
                          !cw_dataset_prices_by(dataset, index);
        if (!unused && cw_sentinels_may_hold(dataset->columns[index]) &&
            (!cw_job_check(job, error) || !remove_sentinels(dataset, index, error)))
            return FALSE;
    }
    return TRUE;
}

static gboolean choose_rows(CwDraft *self, CwJob *job, GError **error)
{
    CwDataset *dataset = self->dataset;
    const CwTable *table = dataset->table;
    g_strfreev(self->classes);
    if (!(self->classes = cw_classes_choose(dataset, self->roles, self->excluded, error)))
        return FALSE;
    const CwColumn *target = dataset->columns[dataset->target];
    self->n_rows = dataset->n_unlabelled = 0;
    memset(dataset->class_counts, 0, sizeof dataset->class_counts);
    for (gsize row = 0; row < table->n_rows; row++) {
        guint32 level = target->codes[row];
        dataset->n_unlabelled += level == CW_MISSING_CODE && cw_table_keeps(table, row);
        if (level == CW_MISSING_CODE || self->excluded[row] ||
            dataset->level_classes[level] == CW_NO_CLASS)
            continue;
        dataset->class_counts[dataset->level_classes[level]]++;
        self->labels[self->n_rows] = dataset->level_classes[level];
        dataset->table_rows[self->n_rows++] = (guint32)row;
    }
    dataset->n_set_aside = table->n_rows - table->n_left_out - self->n_rows - dataset->n_unlabelled;
    for (guint index = 0; index < table->n_columns; index++) {
        const CwColumn *column = dataset->columns[index];
        self->summaries[index] =
            self->n_rows == table->n_rows
                ? column->summary
                : cw_column_summarise(column, dataset->table_rows, self->n_rows);
        if (!cw_job_check(job, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean gather(Preparation *self, CwJob *job, GError **error)
{
    const CwDraft *draft = &self->draft;
    CwDataset *dataset = draft->dataset;
    gint64 started = g_get_monotonic_time();
    g_autoptr(CwJob) part = cw_job_part(job, dataset->frame ? 0 : 0.5);
    gboolean first = !dataset->frame;
    cw_frame_unref(dataset->frame);
    dataset->frame =
        cw_features_gather(dataset, draft->summaries, draft->classes, draft->n_rows, part, error);
    if (!dataset->frame)
        return FALSE;
    memcpy(dataset->frame->labels, draft->labels, draft->n_rows);
    self->plain_work_us += first ? g_get_monotonic_time() - started : 0;
    CwRows rows = cw_rows_all(dataset->frame);
    cw_copies_clear(&self->copies);
    return cw_copies_find(&self->copies, &rows, job, error);
}

/* Rows, roles and the frame. Other rows can change every guess, so each is made afresh. */
static gboolean settle(Preparation *self, CwJob *job, GError **error)
{
    gint64 started = g_get_monotonic_time();
    if (!choose_rows(&self->draft, job, error))
        return FALSE;
    self->plain_work_us += self->draft.dataset->frame ? 0 : g_get_monotonic_time() - started;
    return cw_draft_guess_roles(&self->draft, job, error) && gather(self, job, error);
}

static gboolean set_added_rows_aside(Preparation *self, CwJob *job, GError **error)
{
    CwDraft *draft = &self->draft;
    CwDataset *dataset = draft->dataset;
    CwSuspicion suspicion = {dataset->table, dataset->accepted, dataset->warnings};
    if (draft->roles->tidy & CW_TIDY_MADE_ROWS)
        suspicion.accepted = NULL;
    cw_resampled_exclude_marked(&suspicion, draft->excluded);
    for (gsize row = 0; row < dataset->table->n_rows; row++)
        draft->excluded[row] |= !cw_table_keeps(dataset->table, row);
    suspicion.accepted = dataset->accepted;
    if (!settle(self, job, error))
        return FALSE;
    return !cw_resampled_exclude_copies(&suspicion, dataset->frame, &self->copies,
                                        dataset->table_rows, draft->excluded) ||
           settle(self, job, error);
}

static gboolean find_groups(const Preparation *self, gboolean with_copies, CwGroups *groups,
                            GError **error)
{
    const CwDraft *draft = &self->draft;
    const CwDataset *dataset = draft->dataset;
    CwGrouping grouping = {dataset->group >= 0 ? dataset->columns[dataset->group] : NULL,
                           !draft->roles->group, with_copies ? &self->copies : NULL};
    return cw_groups_find(groups, &grouping, dataset->table_rows, draft->n_rows, error);
}

static gboolean remove_leaks(Preparation *self, CwJob *job, GError **error)
{
    CwGroups groups = {0};
    gboolean changed = FALSE;
    gboolean done = find_groups(self, TRUE, &groups, error) &&
                    cw_draft_remove_leaks(&self->draft, &groups, &changed, job, error) &&
                    cw_draft_check_costs(&self->draft, &changed, error);
    g_free(groups.of_row);
    return done && (!changed || gather(self, job, error));
}

static double rare_share(const CwDraft *self)
{
    return (double)self->dataset->class_counts[g_strv_length(self->classes) - 1] / self->n_rows;
}

/* Where rows are judged, only copies go. Setting aside conflicts would choose the easy rows to be
 * judged on. So would setting aside rows that are equal by chance, as most are of the common class.
 * Returns how many of those stay. */
static gsize exclude_repeats(Preparation *self, const guint8 *repeats, guint unwanted)
{
    CwDraft *draft = &self->draft;
    gsize n_twins = 0;
    for (gsize row = 0; row < draft->n_rows; row++) {
        guint reasons = repeats[row] & unwanted;
        gboolean twin = (reasons & CW_REPEAT_DUPLICATE) != 0;
        gboolean copy = twin && self->copies.first && self->copies.first[row] != row;
        gboolean goes = draft->roles->only_training ? reasons != 0 : copy;
        draft->excluded[draft->dataset->table_rows[row]] = goes;
        n_twins += twin && !goes;
    }
    return n_twins;
}

static gboolean tidy_repeats(Preparation *self, CwJob *job, GError **error)
{
    CwDraft *draft = &self->draft;
    CwDataset *dataset = draft->dataset;
    guint unwanted = cw_roles_unwanted_repeats(draft->roles);
    if (!(unwanted & CW_REPEAT_DUPLICATE) && !draft->roles->only_training)
        return TRUE;
    gsize rows_before = draft->n_rows, n_twins = 0;
    double share_before = rare_share(draft);
    /* Without features, as when only scores are judged, every row would repeat the first. */
    if (cw_dataset_require_features(dataset, NULL)) {
        g_autofree guint8 *repeats = cw_repeats_find(dataset->frame, job, error);
        if (!repeats)
            return FALSE;
        n_twins = exclude_repeats(self, repeats, unwanted);
        if (!choose_rows(draft, job, error) || !gather(self, job, error))
            return FALSE;
    }
    if (n_twins > 0)
        cw_warn(dataset->warnings, CW_WARN_TIDIED_TWINS, .count = n_twins);
    if (unwanted & CW_REPEAT_DUPLICATE && (n_twins == 0 || draft->n_rows < rows_before))
        cw_warn(dataset->warnings, CW_WARN_TIDIED_DUPLICATES, .count = rows_before - draft->n_rows,
                .class = draft->classes[g_strv_length(draft->classes) - 1], .share = share_before,
                .other_share = rare_share(draft));
    return TRUE;
}

static gboolean group_rows(Preparation *self, GError **error)
{
    const CwDraft *draft = &self->draft;
    CwDataset *dataset = draft->dataset;
    const CwCopies *copies = &self->copies;
    gboolean apart = cw_accepted_covers(dataset->accepted, "duplicates", NULL);
    if (copies->n_copies > 0)
        cw_warn(dataset->warnings, apart ? CW_WARN_DUPLICATES_APART : CW_WARN_DUPLICATES,
                .count = copies->n_copies);
    if (copies->n_conflicts > MANY_CONFLICTS * draft->n_rows &&
        !(draft->roles->tidy & CW_TIDY_CONFLICTS))
        cw_warn(dataset->warnings, CW_WARN_CONFLICTS, .count = copies->n_conflicts);
    return find_groups(self, !apart, &dataset->groups, error);
}

static void record_values(GPtrArray *warnings, CwWarningKind kind, const char *list)
{
    g_auto(GStrv) entries = cw_list_split(list);
    for (char **entry = entries; *entry; entry++)
        cw_warn(warnings, kind, .value = *entry);
}

static void record_choices(const CwDraft *self)
{
    /* In the order of the CwTidy flags. That of duplicates is recorded with its counts. */
    static const CwWarningKind tidied[] = {CW_WARN_TIDIED_TYPOS, CW_WARN_TIDIED_TINY_CLASSES,
                                           CW_WARN_TIDIED_MADE_ROWS, CW_WARN_TIDIED_CONFLICTS};
    const CwDataset *dataset = self->dataset;
    for (guint i = 0; i < G_N_ELEMENTS(tidied); i++)
        if (self->roles->tidy & 1U << i)
            cw_warn(dataset->warnings, tidied[i]);
    record_values(dataset->warnings, CW_WARN_MEANS_MISSING, dataset->table->options.missing);
    record_values(dataset->warnings, CW_WARN_MEANS_NOT_MISSING,
                  dataset->table->options.not_missing);
}

static void finish_warnings(const CwDraft *self)
{
    CwDataset *dataset = self->dataset;
    cw_warnings_extend(dataset->warnings, self->column_warnings);
    cw_draft_warn_of_tiny_classes(self);
    if (dataset->n_unlabelled > 0)
        cw_warn(dataset->warnings, CW_WARN_UNLABELLED, dataset->columns[dataset->target]->name,
                .count = dataset->n_unlabelled);
    record_choices(self);
    cw_warnings_accept(dataset->warnings, dataset->accepted);
}

static gboolean check(Preparation *self, CwJob *job, GError **error)
{
    CwDataset *dataset = self->draft.dataset;
    CwSuspicion suspicion = {dataset->table, dataset->accepted, dataset->warnings};
    /* Added rows go first: thirty copies of one rare row would look like a leak. */
    return remove_all_sentinels(dataset, job, error) && set_added_rows_aside(self, job, error) &&
           remove_leaks(self, job, error) && tidy_repeats(self, job, error) &&
           group_rows(self, error) &&
           cw_resampled_look_for_synthetic(&suspicion, dataset->frame, &dataset->segments, job,
                                           error);
}

static gboolean allocate(CwDraft *self, GError **error)
{
    CwDataset *dataset = self->dataset;
    gsize n_rows = dataset->table->n_rows, n_columns = dataset->table->n_columns;
    self->wanted = g_memdup2(dataset->roles, n_columns * sizeof *dataset->roles);
    self->summaries = g_new(CwSummary, n_columns);
    self->column_warnings = cw_warnings_new();
    return (self->excluded = cw_try_new(guint8, n_rows, error)) != NULL &&
           (self->labels = cw_try_new(guint8, n_rows, error)) != NULL &&
           (dataset->table_rows = cw_try_new(guint32, n_rows, error)) != NULL;
}

CwDataset *cw_dataset_new(const CwTable *table, const CwRoles *roles, gboolean tested_apart,
                          CwJob *job, GError **error)
{
    cw_job_set_activity(job, _("Checking the data…"));
    g_auto(Preparation) self = {{cw_dataset_start(table, roles, job, error), roles,
                                 !tested_apart && !roles->group && !roles->order}};
    gint64 started = g_get_monotonic_time();
    if (!self.draft.dataset || !allocate(&self.draft, error) || !check(&self, job, error))
        return NULL;
    finish_warnings(&self.draft);
    cw_job_record_time(job, "check", started + self.plain_work_us);
    return g_steal_pointer(&self.draft.dataset);
}
