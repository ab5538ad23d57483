#include "engine/formulas/derive.h"

#include "engine/base/list.h"
#include "engine/base/warnings.h"
#include "engine/formulas/made-rows.h"
#include "engine/table/markers.h"
#include "engine/table/sentinels.h"
#include "engine/values/words.h"

#include "engine/base/i18n.h"
#include <string.h>

typedef struct {
    CwTable *table;
    const CwRoles *roles; /* or else these two */
    const GArray *known;
    const char *target;
    CwPlace fault;
} Deriving;

char *cw_formula_split(const char *entry, const char **formula)
{
    const char *sign = strchr(entry, '=');
    g_autofree char *given = g_strstrip(g_strndup(entry, sign ? sign - entry : 0));
    gboolean quoted = strlen(given) > 2 && *given == '"' && g_str_has_suffix(given, "\"");
    *formula = sign ? sign + 1 + strspn(sign + 1, " ") : "";
    return *given && **formula ? g_strndup(given + quoted, strlen(given) - 2UL * quoted) : NULL;
}

/* How the user wants a column of the study's own table read, or how the training table's was. */
static CwFormulaInput plan_input(const Deriving *self, guint index)
{
    const CwColumn *column = &self->table->columns[index];
    CwFormulaInput input = {g_intern_string(column->name), .type = column->type, column->decimal,
                            column->dates, column->evidence};
    for (guint i = 0; self->known && i < self->known->len; i++)
        if (cw_table_find_named(self->table,
                                g_array_index(self->known, CwFormulaInput, i).column) == (int)index)
            return g_array_index(self->known, CwFormulaInput, i);
    const GArray *choices = self->roles ? self->roles->columns : NULL;
    for (guint i = 0; choices && i < choices->len; i++) {
        const CwColumnChoice *choice = &g_array_index(choices, CwColumnChoice, i);
        if (choice->retyped &&
            cw_table_find_column(self->table, choice->column, NULL) == (int)index)
            input.type = choice->type;
    }
    input.drops_codes = self->roles && input.type == CW_TYPE_NUMERIC &&
                        !cw_accepted_covers(self->roles->accepted, "sentinel", column->name);
    return input;
}

static void column_free(gpointer column)
{
    cw_column_clear(column);
    g_free(column);
}

static const CwColumn *read_input(const Deriving *self, guint index, CwFormulaInput *input,
                                  GPtrArray *owned, GError **error)
{
    const CwTable *table = self->table;
    const CwColumn *column = &table->columns[index];
    CwColumn like = {.type = input->type,
                     .decimal = input->decimal,
                     .dates = input->dates,
                     .evidence = input->evidence};
    CwColumn *read = g_new0(CwColumn, 1), *cleaned = g_new0(CwColumn, 1);
    g_ptr_array_add(owned, read);
    g_ptr_array_add(owned, cleaned);
    if (!cw_table_read_alike(table, index, &like, read, error))
        return NULL;
    column = read->name ? read : column;
    if (!input->drops_codes)
        return column;
    if (self->roles)
        input->usual = cw_sentinels_find_range(column, table->n_rows);
    g_autoptr(GPtrArray) told_elsewhere = cw_warnings_new();
    if (!(self->roles ? cw_sentinels_remove : cw_sentinels_remove_from_new)(
            table, index, column, input->usual, cleaned, told_elsewhere, error))
        return NULL;
    return cleaned->numbers ? cleaned : column;
}

/* `name` is NULL for a filter. */
static CwResults *work_out(Deriving *self, const char *name, const char *text, CwJob *job,
                           GError **error)
{
    g_auto(CwFormula) formula = {0};
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(column_free),
                         columns = g_ptr_array_new();
    gboolean sound = cw_formula_parse(&formula, text, self->table, error);
    for (guint i = 0; sound && i < formula.inputs->len; i++) {
        guint index = g_array_index(formula.inputs, guint, i);
        CwFormulaInput input = plan_input(self, index);
        const CwColumn *column = read_input(self, index, &input, owned, error);
        input.formula = formula.text;
        input.makes = g_intern_string(name);
        g_array_append_val(self->table->inputs, input);
        g_ptr_array_add(columns, (gpointer)column);
        sound = column != NULL;
    }
    const CwColumn *const *inputs = (const CwColumn *const *)columns->pdata;
    sound = sound && cw_formula_compile(&formula, inputs, error);
    self->fault = sound ? (CwPlace){0, strlen(text)} : formula.fault;
    return sound ? cw_formula_evaluate(&formula, inputs, self->table->rows, job, error) : NULL;
}

/* Rows that were exported have the column already, and it is worked out afresh. */
static gboolean claim_name(const Deriving *self, const char *name, GError **error)
{
    CwTable *table = self->table;
    int taken = cw_table_find_named(table, name);
    if (taken >= 0 && self->roles)
        return cw_fail(
            error, CW_ERROR_INPUT,
            _("The table already has a column “%s”. Give the formula’s column another name."),
            name);
    if (taken >= 0) {
        g_free(table->columns[taken].name);
        table->columns[taken].name = g_strconcat(name, " (2)", NULL);
    }
    table->columns[table->n_columns++].name = g_strdup(name);
    cw_markers_free(table->markers);
    table->markers = cw_markers_new(table);
    return TRUE;
}

static gboolean add_column(Deriving *self, const char *entry, CwJob *job, GError **error)
{
    const char *text = NULL;
    g_autofree char *name = cw_formula_split(entry, &text);
    g_auto(CwFormula) trial = {0};
    if (g_strcmp0(name, self->target) == 0 && !cw_formula_parse(&trial, text, self->table, NULL))
        return TRUE;
    g_autoptr(CwResults) results = work_out(self, name, text, job, error);
    if (!results || !claim_name(self, name, error))
        return FALSE;
    CwTable *table = self->table;
    CwColumn *column = &table->columns[table->n_columns - 1];
    if (!cw_made_rows_add(table->rows, g_steal_pointer(&results), table->markers, column, job,
                          error))
        return FALSE;
    cw_column_tell_text_apart(column);
    return TRUE;
}

static gboolean add_filter(Deriving *self, const char *text, CwJob *job, GError **error)
{
    CwTable *table = self->table;
    g_autoptr(CwResults) results = work_out(self, NULL, text, job, error);
    if (!results ||
        (!table->left_out && !(table->left_out = cw_try_new(guint8, table->n_rows, error))))
        return FALSE;
    table->n_left_out = 0;
    for (gsize row = 0; row < table->n_rows; row++) {
        cw_scratch_step(results->scratch, row);
        const char *cell = cw_results_cell(results, row);
        if (*cell && (cell[1] || !strchr("01", *cell)))
            return cw_formula_refuse(
                text, error, _("A filter must be true or false for each row, as amount > 100 is."));
        table->n_left_out += table->left_out[row] |= *cell != '1';
    }
    return table->n_left_out < table->n_rows || !self->roles ||
           cw_formula_refuse(text, error, _("It leaves no row."));
}

/* It borrows the base's columns but for their names. */
static CwTable *start_table(const CwTable *base, guint n_more)
{
    CwTable *self = g_atomic_rc_box_new(CwTable);
    *self = *base;
    self->base = cw_table_ref(base);
    self->source = cw_source_ref(base->source);
    self->columns = g_new0(CwColumn, base->n_columns + n_more);
    for (guint index = 0; index < base->n_columns; index++) {
        self->columns[index] = base->columns[index];
        self->columns[index].name = g_strdup(base->columns[index].name);
    }
    self->warnings = cw_warnings_new();
    cw_warnings_extend(self->warnings, base->warnings);
    self->rows = cw_made_rows_new(base->rows);
    self->markers = cw_markers_new(self);
    self->inputs = g_array_new(FALSE, FALSE, sizeof(CwFormulaInput));
    return self;
}

static CwTable *derive(Deriving *self, const CwTable *base, const CwFormulas *formulas, CwJob *job,
                       GError **error)
{
    g_auto(GStrv) columns = cw_list_split(formulas->derive),
                  filters = cw_list_split(formulas->where);
    g_autoptr(CwTable) table = self->table = start_table(base, g_strv_length(columns));
    g_autoptr(CwJob) quiet = cw_job_part(job, 0);
    cw_job_set_activity(job, _("Working out the formulas…"));
    for (char **entry = columns; *entry; entry++)
        if (!add_column(self, *entry, quiet, error))
            return NULL;
    for (char **text = filters; *text; text++)
        if (!add_filter(self, *text, quiet, error))
            return NULL;
    if (*filters)
        cw_warn(table->warnings, CW_WARN_FILTERED, .table = base->source->name,
                .count = table->n_left_out);
    return g_steal_pointer(&table);
}

CwTable *cw_table_derive(const CwTable *base, const CwFormulas *formulas, const CwRoles *roles,
                         CwPlace *fault, CwJob *job, GError **error)
{
    Deriving self = {.roles = roles};
    CwTable *table = derive(&self, base, formulas, job, error);
    if (fault)
        *fault = self.fault;
    return table;
}

CwTable *cw_table_derive_alike(const CwTable *base, const CwFormulas *formulas,
                               const GArray *inputs, const char *target, CwJob *job, GError **error)
{
    return derive(&(Deriving){.known = inputs, .target = target}, base, formulas, job, error);
}
