#include "engine/table/dataset.h"

#include "engine/base/format.h"
#include "engine/base/i18n.h"
#include "engine/base/list.h"
#include "engine/base/warnings.h"
#include "engine/table/classes.h"
#include "engine/table/guess.h"
#include "engine/table/markers.h"

#include <string.h>

/* A numeric target with more values than this is an amount, unless the user says otherwise. */
#define MAX_NUMERIC_CLASSES 30

static void retyped_free(gpointer column)
{
    cw_column_clear(column);
    g_free(column);
}

static void dataset_clear(CwDataset *self)
{
    cw_frame_unref(self->frame);
    g_free(self->roles);
    if (self->lender) {
        cw_dataset_unref(self->lender);
        return;
    }
    cw_table_unref(self->table);
    g_free(self->types);
    g_free(self->table_rows);
    g_free(self->columns);
    g_free(self->level_classes);
    g_free(self->groups.of_row);
    g_clear_pointer(&self->segments, g_array_unref);
    g_ptr_array_unref(self->retyped);
    g_ptr_array_unref(self->warnings);
}

CW_DEFINE_SHARED(CwDataset, cw_dataset, dataset_clear)

CwDataset *cw_dataset_borrow(const CwDataset *lender)
{
    CwDataset *self = g_atomic_rc_box_dup(sizeof *self, (CwDataset *)lender);
    self->lender = cw_dataset_ref(lender);
    self->roles = g_memdup2(lender->roles, lender->table->n_columns * sizeof *self->roles);
    self->frame = NULL;
    return self;
}

CwDataset *cw_dataset_alloc(const CwTable *table)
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

/* It is no feature, unless the user has made it one. */
static gboolean find_aside(CwDataset *self, const char *name, int *column, GError **error)
{
    *column = name ? cw_table_find_column(self->table, name, error) : -1;
    if (*column >= 0 && self->roles[*column] == CW_ROLE_GUESS)
        self->roles[*column] = CW_ROLE_IGNORED;
    return !name || *column >= 0;
}

/* Digits that order or price the rows are a quantity, however they are written. */
static void read_as_quantity(CwDataset *self, int column)
{
    if (column >= 0 && self->table->columns[column].holds_codes)
        self->types[column] = CW_TYPE_NUMERIC;
}

static gboolean find_costs(CwDataset *self, const char *name, CwCostColumn *cost, GError **error)
{
    cost->column = name ? cw_table_find_column(self->table, name, error) : -1;
    read_as_quantity(self, cost->column);
    if (cost->column < 0)
        return !name;
    return self->types[cost->column] == CW_TYPE_NUMERIC ||
           cw_fail(
               error, CW_ERROR_INPUT,
               _("The cost column “%s” does not hold numbers. Choose a column of amounts, such as each row’s payment or balance."),
               self->columns[cost->column]->name);
}

static gboolean find_case_columns(CwDataset *self, const CwRoles *roles, GError **error)
{
    int rule = roles->baseline ? cw_table_find_column(self->table, roles->baseline, NULL) : -1;
    if (rule >= 0 && self->roles[rule] == CW_ROLE_GUESS)
        cw_warn(self->warnings, CW_WARN_BASELINE_ASIDE, self->columns[rule]->name);
    self->id_is_chosen = roles->id != NULL;
    /* Its role is left to the checks, which may also make it the group. */
    self->id = roles->id ? cw_table_find_column(self->table, roles->id, error) : -1;
    if ((roles->id && self->id < 0) || !find_aside(self, roles->baseline, &self->baseline, error) ||
        !find_aside(self, roles->date, &self->date, error) ||
        !find_costs(self, roles->costs[0], &self->costs[0], error) ||
        !find_costs(self, roles->costs[1], &self->costs[1], error))
        return FALSE;
    read_as_quantity(self, self->order);
    if (self->date < 0 && self->order >= 0 && self->types[self->order] == CW_TYPE_DATE)
        self->date = self->order;
    return self->date < 0 || self->types[self->date] == CW_TYPE_DATE ||
           cw_fail(
               error, CW_ERROR_INPUT,
               _("The calendar “%s” does not hold dates. Choose a column with cells such as 2025-01-31."),
               self->columns[self->date]->name);
}

gboolean cw_dataset_accept(CwDataset *self, const char *accepted, GError **error)
{
    g_auto(GStrv) entries = cw_list_split(accepted);
    for (char **entry = entries; *entry; entry++) {
        g_auto(GStrv) parts = g_strsplit(*entry, ":", 2);
        const char *name = parts[0] ? parts[1] : NULL;
        int index = name ? cw_table_find_column(self->table, name, error) : -1;
        if (name && index < 0)
            return FALSE;
        g_autofree char *exact =
            g_strjoin(":", parts[0], name ? self->table->columns[index].name : NULL, NULL);
        self->accepted = cw_list_add(self->accepted, exact);
    }
    return TRUE;
}

static gboolean apply_choices(CwDataset *self, const CwRoles *roles, GError **error)
{
    for (guint index = 0; index < self->table->n_columns; index++) {
        const CwColumn *column = &self->table->columns[index];
        if (column->bounds.count == 0 || !cw_accepted_covers(self->accepted, "bound", column->name))
            continue;
        self->types[index] = CW_TYPE_CATEGORICAL;
        cw_warn(self->warnings, CW_WARN_DEFAULT_UNDONE, column->name, .value = "bound");
    }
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
           find_steering(self, roles->order, &self->order, error) &&
           find_case_columns(self, roles, error);
}

static gboolean choose_target(CwDataset *self, const CwRoles *roles, GError **error)
{
    const CwTable *table = self->table;
    self->n_candidates = cw_target_candidates(table, self->roles, self->candidates);
    int guess = self->n_candidates > 0 ? (int)self->candidates[0].column : -1;
    int target = roles->target ? cw_table_find_column(table, roles->target, error) : guess;
    /* Naming the outcome as today's rule is a slip, and no reason to predict another column. */
    if (!roles->target && self->baseline >= 0 &&
        cw_column_is_called_target(&table->columns[self->baseline]) &&
        (target < 0 || !cw_column_is_called_target(&table->columns[target])))
        target = self->baseline;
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
    if (target == self->baseline || target == self->costs[0].column ||
        target == self->costs[1].column)
        return cw_fail(error, CW_ERROR_INPUT,
                       _("“%s” is the target, so it cannot also be a cost or today’s rule."),
                       column->name);
    gsize most = column->summary.whole ? MAX_NUMERIC_CLASSES : MAX_NUMERIC_CLASSES / 3;
    if (column->numbers && self->types[target] == column->type && column->summary.distinct > most)
        return cw_fail(
            error, CW_ERROR_INPUT,
            _("“%s” is numeric with many different values, so it is an amount rather than a class. Choose a target with a few values, or cut this one into ranges, such as high and low, with a formula."),
            column->name);
    for (guint i = 1; !roles->target && i < self->n_candidates; i++)
        if (cw_candidate_rivals(self->candidates, i) &&
            !cw_warnings_find(self->warnings, "target-guessed"))
            cw_warn(self->warnings, CW_WARN_TARGET_GUESSED, column->name,
                    .other = table->columns[self->candidates[i].column].name);
    self->target = target;
    self->roles[target] = CW_ROLE_TARGET;
    self->types[target] = CW_TYPE_CATEGORICAL;
    return TRUE;
}

/* A target that a formula makes is given away by that formula's columns. */
static gboolean check_formulas(CwDataset *self, GError **error)
{
    const GArray *inputs = self->table->inputs;
    const char *target = self->table->columns[self->target].name;
    for (guint i = 0; inputs && i < inputs->len; i++) {
        const CwFormulaInput *input = &g_array_index(inputs, CwFormulaInput, i);
        if (g_str_equal(input->column, target))
            return cw_fail(
                error, CW_ERROR_INPUT,
                _("The formula “%s” uses the target “%s”, which is not known beforehand."),
                input->formula, target);
        int source = g_strcmp0(input->makes, target) == 0
                         ? cw_table_find_column(self->table, input->column, NULL)
                         : -1;
        if (source >= 0 && self->roles[source] == CW_ROLE_GUESS) {
            self->roles[source] = CW_ROLE_IGNORED;
            cw_warn(self->warnings, CW_WARN_LEAK_MAKES_TARGET, input->column);
        }
    }
    return TRUE;
}

/* What the file and the cells say of a column holds unless the user has said otherwise. */
static void follow_file(CwDataset *self)
{
    const CwTable *table = self->table;
    for (guint index = 0; index < table->n_columns; index++) {
        const CwColumn *column = &table->columns[index];
        if (self->roles[index] == CW_ROLE_GUESS &&
            cw_table_declared(table, index) & CW_DECLARED_UNUSED) {
            self->roles[index] = CW_ROLE_IGNORED;
            cw_warn(self->warnings, CW_WARN_NO_INPUT, column->name);
        }
        if (column->holds_codes && self->types[index] == CW_TYPE_CATEGORICAL &&
            self->roles[index] == CW_ROLE_GUESS)
            cw_warn(self->warnings, CW_WARN_CODES, column->name);
    }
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
    g_autoptr(GPtrArray) odd = cw_warnings_new();
    cw_table_warn_of_cells(table, index, column, odd);
    for (guint i = 0; i < odd->len; i++) {
        CwWarning *warning = odd->pdata[i];
        if (warning->kind != CW_WARN_BOUNDS && warning->kind != CW_WARN_INFINITE_CELLS &&
            self->roles[index] != CW_ROLE_SCORE)
            warning->kind = CW_WARN_WRONG_TYPE;
        cw_warnings_add(self->warnings, warning);
    }
    return TRUE;
}

/* What was said of reading a column no longer holds once it is read as something else. */
static void pass_on_warnings(CwDataset *self)
{
    const CwTable *table = self->table;
    for (guint i = 0; i < table->warnings->len; i++) {
        CwWarning warning = *(const CwWarning *)table->warnings->pdata[i];
        int index = warning.column ? cw_table_find_column(table, warning.column, NULL) : -1;
        if (index >= 0 && self->columns[index] != &table->columns[index])
            continue;
        if (warning.kind == CW_WARN_READ_DAY_FIRST && (index == self->order || index == self->date))
            warning.kind = CW_WARN_DATE_QUESTION;
        if (warning.kind != CW_WARN_INFINITE_CELLS || self->roles[index] != CW_ROLE_SCORE)
            cw_warnings_add(self->warnings, &warning);
    }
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
    pass_on_warnings(self);
    const CwColumn *labels = self->columns[self->target];
    if (labels->levels->len > CW_MAX_CLASSES)
        return cw_fail(
            error, CW_ERROR_LIMIT,
            _("“%s” has %s different values, and the limit is %d classes. Choose another column as the target."),
            labels->name, cw_format_count(labels->levels->len).text, CW_MAX_CLASSES);
    return TRUE;
}

CwDataset *cw_dataset_start(const CwTable *table, const CwRoles *roles, CwJob *job, GError **error)
{
    g_autoptr(CwDataset) self = cw_dataset_alloc(table);
    if (!cw_markers_check(table->markers, table, error) ||
        !cw_dataset_accept(self, roles->accepted, error) || !apply_choices(self, roles, error) ||
        !choose_target(self, roles, error) || !check_formulas(self, error))
        return NULL;
    follow_file(self);
    return read_columns(self, job, error) ? g_steal_pointer(&self) : NULL;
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
    return self->table->n_rows * (2 * sizeof(guint32) + self->retyped->len * sizeof(double));
}
