#include "engine/table/table.h"

#include "engine/base/i18n.h"
#include "engine/base/warnings.h"
#include "engine/table/cells.h"
#include "engine/table/markers.h"
#include "engine/values/words.h"

#include <string.h>

static void table_clear(CwTable *self)
{
    for (guint column = 0; column < self->n_columns; column++)
        if (self->base && column < self->base->n_columns)
            g_free(self->columns[column].name);
        else
            cw_column_clear(&self->columns[column]);
    g_free(self->columns);
    g_clear_pointer(&self->inputs, g_array_unref);
    g_free(self->left_out);
    cw_row_source_free(self->rows);
    g_clear_pointer(&self->markers, cw_markers_free);
    g_ptr_array_unref(self->warnings);
    cw_source_unref(self->source);
    cw_table_unref(self->base);
}

CW_DEFINE_SHARED(CwTable, cw_table, table_clear)

/* Made-up names are not translated, because saved studies and scripts refer to them. */
static void name_columns(CwTable *self, const GPtrArray *names)
{
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint column = 0; column < self->n_columns; column++) {
        g_autofree char *given = cw_word_trim(column < names->len ? names->pdata[column] : "");
        g_autofree char *base = *given ? g_strdup(g_strdelimit(given, "\r\n\t", ' '))
                                       : g_strdup_printf("Column %u", column + 1);
        char *name = g_strdup(base), *key = cw_word_key(name);
        guint use = GPOINTER_TO_UINT(g_hash_table_lookup(uses, key));
        while (g_hash_table_contains(uses, key)) {
            g_free(name);
            g_free(key);
            name = g_strdup_printf("%s (%u)", base, ++use);
            key = cw_word_key(name);
        }
        g_hash_table_insert(uses, key, GUINT_TO_POINTER(1));
        g_hash_table_insert(uses, cw_word_key(base), GUINT_TO_POINTER(MAX(use, 1)));
        self->columns[column].name = name;
    }
}

/* Changes a plan that the whole column has proved wrong. */
static gboolean revise(CwPlan *plan, const CwColumn *column)
{
    if (column->strays.count == 0)
        return FALSE;
    if (plan->evidence == CW_SPELLING_UNSURE) {
        plan->evidence = CW_SPELLING_SHOWN;
        plan->dates = CW_DATES_MONTH_FIRST;
        plan->decimal = plan->decimal == '.' ? ',' : '.';
        return TRUE;
    }
    if (cw_plan_tolerates(column->summary.count, column->strays.count))
        return FALSE;
    plan->type = CW_TYPE_CATEGORICAL;
    return TRUE;
}

/* A plan comes from a sample. Where it left strays and there is another way, the better one stays.
 */
static gboolean reconsider(CwTable *self, CwPlan *plan, CwJob *job, GError **error)
{
    CwColumn *column = &self->columns[plan->column];
    CwPlan other = *plan;
    while (revise(&other, column)) {
        CwColumn trial = {.name = g_strdup(column->name)}, *target = &trial;
        g_autoptr(CwJob) part = cw_job_part(job, 0);
        gboolean read = cw_cells_read(self->rows, &other, 1, &target, NULL, part, error);
        if (read && trial.strays.count < column->strays.count) {
            cw_column_clear(column);
            *column = trial;
            *plan = other;
        } else {
            cw_column_clear(&trial);
        }
        if (!read)
            return FALSE;
    }
    return TRUE;
}

static void warn_of(const CwTable *self, guint index, CwWarningKind kind, const CwOddCells *cells,
                    gsize most_lines, GPtrArray *warnings)
{
    if (cells->count == 0)
        return;
    g_autoptr(GString) lines = g_string_new(NULL);
    for (gsize i = 0; i < MIN(cells->count, most_lines); i++)
        g_string_append_printf(lines, i ? ", %zu" : "%zu",
                               cw_row_source_line(self->rows, cells->rows[i]));
    g_autofree char *example =
        cw_word_shorten(cw_row_source_cell(self->rows, cells->rows[0], index));
    cw_warn(warnings, kind, self->columns[index].name, .count = cells->count, .value = example,
            .other = lines->str);
}

void cw_table_warn_of_cells(const CwTable *self, guint index, const CwColumn *column,
                            GPtrArray *warnings)
{
    CwWarningKind stray =
        column->type == CW_TYPE_DATE ? CW_WARN_STRAY_DATES : CW_WARN_STRAY_NUMBERS;
    warn_of(self, index, stray, &column->strays, CW_ODD_CELLS_KEPT, warnings);
    warn_of(self, index, CW_WARN_BOUNDS, &column->bounds, 1, warnings);
    warn_of(self, index, CW_WARN_INFINITE_CELLS, &column->infinite, 1, warnings);
}

static void warn_of_doubt(CwTable *self, const CwPlan *plan)
{
    CwWarningKind kind = plan->decimal == '.' ? CW_WARN_READ_WITH_POINT : CW_WARN_READ_WITH_COMMA;
    if (plan->evidence == CW_SPELLING_UNSURE && plan->type != CW_TYPE_CATEGORICAL)
        cw_warn(self->warnings, plan->type == CW_TYPE_DATE ? CW_WARN_READ_DAY_FIRST : kind,
                self->columns[plan->column].name, .value = plan->example);
}

static gboolean read_columns(CwTable *self, CwJob *job, GError **error)
{
    g_autofree CwPlan *plans =
        cw_plans_guess(self->rows, self->markers, &self->options, job, error);
    if (!plans)
        return FALSE;
    g_autofree CwColumn **columns = g_new(CwColumn *, self->n_columns);
    for (guint i = 0; i < self->n_columns; i++) {
        columns[i] = &self->columns[i];
        plans[i].exact = (cw_table_declared(self, i) & CW_DECLARED_EXACT) != 0;
        plans[i].skips_text = self->rows->scratch && !plans[i].exact;
        if (cw_table_declared(self, i) & CW_DECLARED_CATEGORIES)
            plans[i].type = CW_TYPE_CATEGORICAL;
    }
    if (!cw_cells_read(self->rows, plans, self->n_columns, columns, self->warnings, job, error))
        return FALSE;
    for (guint i = 0; i < self->n_columns; i++) {
        CwColumn *column = columns[i];
        if (!reconsider(self, &plans[i], job, error) || !cw_job_check(job, error) ||
            (column->strays.count + column->bounds.count > 0 &&
             !cw_row_source_index_lines(self->rows, job, error)))
            return FALSE;
        cw_column_tell_text_apart(column);
        warn_of_doubt(self, &plans[i]);
        cw_table_warn_of_cells(self, i, column, self->warnings);
    }
    return TRUE;
}

CwTable *cw_table_read(const CwSource *source, const CwReadOptions *options, CwJob *job,
                       GError **error)
{
    cw_job_set_activity(job, _("Reading the table…"));
    g_autoptr(CwTable) self = g_atomic_rc_box_new0(CwTable);
    self->source = cw_source_ref(source);
    self->options = *options;
    self->warnings = cw_warnings_new();
    g_autoptr(CwJob) finding = cw_job_part(job, 0.15);
    self->rows = cw_row_source_open(source, &self->options, self->warnings, finding, error);
    if (!self->rows)
        return NULL;
    self->n_rows = self->rows->n_rows;
    self->n_columns = self->rows->width;
    self->declared_target = self->rows->target;
    self->columns = g_new0(CwColumn, self->n_columns);
    name_columns(self, self->rows->names);
    self->markers = cw_markers_new(self);
    g_autoptr(CwJob) reading = cw_job_part(job, 0.85);
    return read_columns(self, reading, error) ? g_steal_pointer(&self) : NULL;
}

gboolean cw_table_read_like(const CwTable *self, guint column, const CwColumn *model,
                            CwColumn *result, CwJob *job, GError **error)
{
    CwPlan plan = {column, model->type, model->decimal, .dates = model->dates,
                   .markers = self->markers};
    *result = (CwColumn){.name = g_strdup(self->columns[column].name)};
    return cw_cells_read(self->rows, &plan, 1, &result, NULL, job, error);
}

gboolean cw_table_retype(const CwTable *self, guint column, CwColumnType type, CwColumn *result,
                         CwJob *job, GError **error)
{
    CwColumn model = self->columns[column];
    model.type = type;
    return cw_table_read_like(self, column, &model, result, job, error);
}

gboolean cw_table_read_alike(const CwTable *self, guint column, const CwColumn *model,
                             CwColumn *result, GError **error)
{
    const CwColumn *own = &self->columns[column];
    gboolean wordy = model->type == CW_TYPE_CATEGORICAL || model->type == CW_TYPE_TEXT;
    if (wordy ? !own->codes : own->type != model->type)
        return cw_table_retype(self, column, model->type, result, NULL, error);
    return wordy || own->evidence != CW_SPELLING_UNSURE || model->evidence != CW_SPELLING_SHOWN ||
           cw_table_read_like(self, column, model, result, NULL, error);
}

CwDeclared cw_table_declared(const CwTable *self, guint column)
{
    const GArray *declared = cw_table_of_file(self)->rows->declared;
    return column < declared->len ? g_array_index(declared, CwDeclared, column) : 0;
}

const char *cw_table_column_label(const CwTable *self, guint column)
{
    for (guint i = 0; self->inputs && i < self->inputs->len; i++)
        if (g_strcmp0(g_array_index(self->inputs, CwFormulaInput, i).makes,
                      self->columns[column].name) == 0)
            return g_array_index(self->inputs, CwFormulaInput, i).formula;
    const GPtrArray *labels = cw_table_of_file(self)->rows->labels;
    return column < labels->len && *(char *)labels->pdata[column] ? labels->pdata[column] : NULL;
}

static int refuse_column(const CwTable *self, const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint column = 0; column < self->n_columns; column++) {
        if (cw_word_is_near(name, self->columns[column].name)) {
            g_set_error(error, CW_ERROR, CW_ERROR_INPUT,
                        _("“%s” has no column “%s”. Did you mean “%s”?"), self->source->name, name,
                        self->columns[column].name);
            return -1;
        }
        cw_word_list(names, column, self->columns[column].name);
    }
    g_set_error(error, CW_ERROR, CW_ERROR_INPUT, _("“%s” has no column “%s”. Its columns are: %s."),
                self->source->name, name, names->str);
    return -1;
}

int cw_table_find_column(const CwTable *self, const char *name, GError **error)
{
    for (guint column = 0; column < self->n_columns; column++)
        if (g_str_equal(self->columns[column].name, name))
            return (int)column;
    g_autofree char *valid = g_utf8_make_valid(name, -1), *wanted = cw_word_key(valid);
    for (guint column = 0; column < self->n_columns; column++) {
        g_autofree char *key = cw_word_key(self->columns[column].name);
        if (g_str_equal(key, wanted))
            return (int)column;
    }
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(wanted, 10, 1, self->n_columns, &number, NULL))
        return (int)number - 1;
    return error ? refuse_column(self, valid, error) : -1;
}

int cw_table_find_named(const CwTable *self, const char *name)
{
    int index = cw_table_find_column(self, name, NULL);
    g_autofree char *wanted = cw_word_key(name),
                    *found = index < 0 ? NULL : cw_word_key(self->columns[index].name);
    return g_strcmp0(wanted, found) == 0 ? index : -1;
}

char *cw_table_cell_text(const CwTable *self, gsize row, guint column)
{
    return cw_column_cell_text(&self->columns[column], row);
}

gsize cw_table_bytes(const CwTable *self)
{
    gsize bytes = self->rows->bytes;
    for (guint i = self->base ? self->base->n_columns : 0; i < self->n_columns; i++) {
        const CwColumn *column = &self->columns[i];
        bytes += column->numbers ? self->n_rows * sizeof(double)
                                 : self->n_rows * sizeof(guint32) + column->levels->len * 48UL;
    }
    return bytes;
}
