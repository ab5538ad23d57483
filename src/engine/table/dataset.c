#include "engine/table/dataset.h"

#include "engine/base/format.h"
#include "engine/base/warnings.h"
#include "engine/table/classes.h"
#include "engine/table/gather.h"
#include "engine/table/guess.h"
#include "engine/table/twins.h"

#include <glib/gi18n.h>

/* A numeric target with more values than this is an amount, unless the user says otherwise. */
#define MAX_NUMERIC_CLASSES 30

static void retyped_free(gpointer column)
{
    cw_column_clear(column);
    g_free(column);
}

static void dataset_clear(CwDataset *self)
{
    cw_table_unref(self->table);
    cw_frame_unref(self->frame);
    g_free(self->roles);
    g_free(self->types);
    g_free(self->table_rows);
    g_free(self->columns);
    g_free(self->level_classes);
    g_ptr_array_unref(self->retyped);
    g_ptr_array_unref(self->warnings);
}

CW_DEFINE_SHARED(CwDataset, cw_dataset, dataset_clear)

static CwDataset *dataset_start(const CwTable *table)
{
    CwDataset *self = g_atomic_rc_box_new0(CwDataset);
    self->table = cw_table_ref(table);
    self->roles = g_new0(CwRole, table->n_columns);
    self->types = g_new(CwColumnType, table->n_columns);
    self->columns = g_new(const CwColumn *, table->n_columns);
    for (guint index = 0; index < table->n_columns; index++) {
        self->columns[index] = &table->columns[index];
        self->types[index] = table->columns[index].type;
    }
    self->level_classes = g_new(guint8, CW_MAX_CLASSES);
    self->retyped = g_ptr_array_new_with_free_func(retyped_free);
    self->warnings = cw_warnings_new();
    return self;
}

static gboolean find_steering(CwDataset *self, const char *name, int *column, GError **error)
{
    *column = name ? cw_table_find_column(self->table, name, error) : -1;
    if (*column >= 0)
        self->roles[*column] = CW_ROLE_IGNORED;
    return !name || *column >= 0;
}

static gboolean apply_choices(CwDataset *self, const CwRoles *roles, GError **error)
{
    for (guint i = 0; roles->columns && i < roles->columns->len; i++) {
        const CwColumnChoice *choice = &g_array_index(roles->columns, CwColumnChoice, i);
        int index = cw_table_find_column(self->table, choice->column, error);
        if (index < 0)
            return FALSE;
        if (choice->role != CW_ROLE_GUESS && choice->role != CW_ROLE_TARGET)
            self->roles[index] = choice->role;
        if (choice->retyped)
            self->types[index] = choice->type;
    }
    return find_steering(self, roles->group, &self->group, error) &&
           find_steering(self, roles->order, &self->order, error);
}

static gboolean choose_target(CwDataset *self, const CwRoles *roles, GError **error)
{
    const CwTable *table = self->table;
    int target = roles->target ? cw_table_find_column(table, roles->target, error)
                               : cw_guess_target(table, self->roles);
    if (target < 0 && roles->target)
        return FALSE;
    if (target < 0)
        return cw_fail(
            error, CW_ERROR_INPUT,
            _("No column of “%s” looks like a class. The target needs a few distinct values, such as yes and no: choose it, or add one by cutting an amount into ranges."),
            table->source->name);
    const CwColumn *column = &table->columns[target];
    if (target == self->group || target == self->order || self->roles[target] == CW_ROLE_SCORE)
        return cw_fail(
            error, CW_ERROR_INPUT,
            _("“%s” is the target, so it cannot also be a score, the group or the order."),
            column->name);
    gsize most = column->summary.whole ? MAX_NUMERIC_CLASSES : MAX_NUMERIC_CLASSES / 3;
    if (column->numbers && self->types[target] == column->type && column->summary.distinct > most)
        return cw_fail(
            error, CW_ERROR_INPUT,
            _("“%s” is numeric with many different values, so it is an amount rather than a class. Choose a target with a few values, or cut this one into ranges, such as high and low, in your spreadsheet."),
            column->name);
    self->target = target;
    self->roles[target] = CW_ROLE_TARGET;
    self->types[target] = CW_TYPE_CATEGORICAL;
    return TRUE;
}

static gboolean is_wordy(CwColumnType type)
{
    return type == CW_TYPE_CATEGORICAL || type == CW_TYPE_TEXT;
}

static gboolean retype(CwDataset *self, guint index, CwJob *job, GError **error)
{
    const CwTable *table = self->table;
    CwColumnType type = self->types[index], found = table->columns[index].type;
    if (type == found || (is_wordy(type) && is_wordy(found)))
        return TRUE;
    CwColumn *column = g_new0(CwColumn, 1);
    g_ptr_array_add(self->retyped, column);
    self->columns[index] = column;
    g_autoptr(CwJob) part = cw_job_part(job, 0);
    if (index == self->target)
        return cw_labels_read(table, index, column, part, error);
    if (!cw_table_retype(table, index, type, column, part, error))
        return FALSE;
    cw_table_warn_of_strays(table, index, column, self->warnings);
    return TRUE;
}

static gboolean read_columns(CwDataset *self, CwJob *job, GError **error)
{
    const CwTable *table = self->table;
    for (guint index = 0; index < table->n_columns; index++) {
        if (self->roles[index] == CW_ROLE_SCORE)
            self->types[index] = CW_TYPE_NUMERIC;
        if (!retype(self, index, job, error))
            return FALSE;
    }
    /* What was said of reading a column no longer holds once it is read as something else. */
    for (guint i = 0; i < table->warnings->len; i++) {
        const CwWarning *warning = table->warnings->pdata[i];
        int index = warning->column ? cw_table_find_column(table, warning->column, NULL) : -1;
        if (index < 0 || self->columns[index] == &table->columns[index])
            cw_warnings_add(self->warnings, warning->code, warning->column, "%s", warning->message);
    }
    const CwColumn *labels = self->columns[self->target];
    if (labels->levels->len > CW_MAX_CLASSES)
        return cw_fail(
            error, CW_ERROR_LIMIT,
            _("“%s” has %s different values, and the limit is %d classes. Choose another column as the target."),
            labels->name, cw_format_count(labels->levels->len).text, CW_MAX_CLASSES);
    return TRUE;
}

static void exclude_made_rows(const CwTable *table, guint8 *excluded)
{
    int index = cw_table_find_column(table, "cw_origin", NULL);
    const CwColumn *origin = index >= 0 ? &table->columns[index] : NULL;
    if (!origin || !origin->codes)
        return;
    guint32 input = (guint32)cw_labels_find(origin->levels, "input");
    for (gsize row = 0; row < table->n_rows; row++)
        excluded[row] = origin->codes[row] != input && origin->codes[row] != CW_MISSING_CODE;
}

static gsize choose_rows(CwDataset *self, const guint8 *excluded)
{
    const CwColumn *labels = self->columns[self->target];
    gsize count = 0;
    for (gsize row = 0; row < self->table->n_rows; row++) {
        guint32 level = labels->codes[row];
        if (level != CW_MISSING_CODE && !excluded[row] && self->level_classes[level] != CW_NO_CLASS)
            self->table_rows[count++] = (guint32)row;
    }
    self->n_unlabelled = labels->n_missing;
    self->n_set_aside = self->table->n_rows - count - self->n_unlabelled;
    return count;
}

static gboolean build_frame(CwDataset *self, const CwRoles *roles, const guint8 *excluded,
                            CwJob *job, GError **error)
{
    const CwTable *table = self->table;
    g_auto(GStrv) classes = cw_classes_choose(self, roles, excluded, error);
    if (!classes)
        return FALSE;
    gsize count = choose_rows(self, excluded);
    g_autofree CwSummary *summaries = g_new(CwSummary, table->n_columns);
    for (guint index = 0; index < table->n_columns; index++) {
        CwColumn column = *self->columns[index];
        summaries[index] = count == table->n_rows
                               ? column.summary
                               : cw_column_summarise(&column, self->table_rows, count);
        column.type = self->types[index];
        if (self->roles[index] == CW_ROLE_GUESS)
            self->roles[index] =
                cw_guess_role(&column, &summaries[index], table->n_rows, self->warnings);
        if (!cw_job_check(job, error))
            return FALSE;
    }
    cw_frame_unref(self->frame);
    self->frame = cw_features_gather(self, summaries, classes, count, job, error);
    if (!self->frame)
        return FALSE;
    const guint32 *levels = self->columns[self->target]->codes;
    for (gsize row = 0; row < count; row++)
        self->frame->labels[row] = self->level_classes[levels[self->table_rows[row]]];
    cw_frame_count_classes(self->frame, self->class_counts);
    return TRUE;
}

static gboolean build_tidy_frame(CwDataset *self, const CwRoles *roles, CwJob *job, GError **error)
{
    g_autofree guint8 *excluded = cw_try_new(guint8, self->table->n_rows, error);
    self->table_rows = excluded ? cw_try_new(guint32, self->table->n_rows, error) : NULL;
    if (!self->table_rows)
        return FALSE;
    if (roles->tidy & CW_TIDY_MADE_ROWS)
        exclude_made_rows(self->table, excluded);
    if (!build_frame(self, roles, excluded, job, error))
        return FALSE;
    guint unwanted = (roles->tidy & CW_TIDY_DUPLICATES ? CW_REPEAT_DUPLICATE : 0) |
                     (roles->tidy & CW_TIDY_CONFLICTS ? CW_REPEAT_CONFLICT : 0);
    /* Without features, as when only scores are judged, every row would repeat the first. */
    if (!unwanted || !cw_dataset_require_features(self, NULL))
        return TRUE;
    g_autofree guint8 *repeats = cw_repeats_find(self->frame, job, error);
    for (gsize row = 0; repeats && row < self->frame->n_rows; row++)
        excluded[self->table_rows[row]] = (repeats[row] & unwanted) != 0;
    return repeats && build_frame(self, roles, excluded, job, error);
}

CwDataset *cw_dataset_new(const CwTable *table, const CwRoles *roles, CwJob *job, GError **error)
{
    cw_job_set_activity(job, _("Preparing the columns…"));
    g_autoptr(CwDataset) self = dataset_start(table);
    if (!apply_choices(self, roles, error) || !choose_target(self, roles, error) ||
        !read_columns(self, job, error) || !build_tidy_frame(self, roles, job, error))
        return NULL;
    const char *target = table->columns[self->target].name;
    if (self->n_unlabelled > 0)
        cw_warnings_add(self->warnings, "unlabelled", target,
                        ngettext("%s row has no value for “%s” and was set aside.",
                                 "%s rows have no value for “%s” and were set aside.",
                                 self->n_unlabelled),
                        cw_format_count(self->n_unlabelled).text, target);
    return g_steal_pointer(&self);
}

gboolean cw_dataset_require_features(const CwDataset *self, GError **error)
{
    const CwSchema *schema = self->frame->schema;
    if (schema->n_numeric + schema->n_categorical > 0)
        return TRUE;
    return cw_fail(
        error, CW_ERROR_INPUT,
        _("Every column but the target is ignored, so there is nothing to learn from. Use at least one column as a feature."));
}

gsize cw_dataset_bytes(const CwDataset *self)
{
    return cw_frame_bytes(self->frame) +
           self->table->n_rows * (sizeof(guint32) + self->retyped->len * sizeof(double));
}
