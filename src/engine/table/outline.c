#include "engine/table/outline.h"

#include "engine/base/warnings.h"
#include "engine/table/markers.h"

#include <string.h>

CwDataset *cw_outline_start(const char *table_name, guint n_columns)
{
    g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
    g_autoptr(CwTable) table = g_atomic_rc_box_new0(CwTable);
    table->source = cw_source_new(table_name, nothing);
    table->options = CW_READ_OPTIONS_DEFAULT;
    table->n_columns = n_columns;
    table->columns = g_new0(CwColumn, n_columns);
    table->warnings = cw_warnings_new();
    table->declared_target = -1;
    table->rows = cw_row_source_new(table->source->name);
    CwDataset *self = cw_dataset_alloc(table);
    self->group = self->order = self->date = self->id = self->baseline = -1;
    self->costs[0].column = self->costs[1].column = -1;
    return self;
}

gboolean cw_outline_finish(CwDataset *self, const CwSchema *schema, GError **error)
{
    CwTable *table = self->table;
    for (guint index = 0; index < table->n_columns; index++) {
        CwColumn *column = &table->columns[index];
        self->types[index] = column->type;
        if (column->type == CW_TYPE_NUMERIC || column->type == CW_TYPE_DATE) {
            column->numbers = g_new0(double, 1);
            continue;
        }
        column->codes = g_new0(guint32, 1);
        if (!column->levels)
            column->levels = g_ptr_array_new_with_free_func(g_free);
    }
    table->markers = cw_markers_new(table);
    self->table_rows = g_new0(guint32, 1);
    self->frame = cw_frame_new(schema, 0, error);
    return self->frame != NULL;
}

static CwColumn outline_column(const CwDataset *dataset, guint index)
{
    const CwColumn *own = dataset->columns[index];
    CwColumn column = {g_strdup(own->name),
                       dataset->types[index],
                       .summary = {.distinct = own->summary.distinct, .min = NAN, .max = NAN},
                       .decimal = own->decimal,
                       .dates = own->dates,
                       .evidence = own->evidence};
    if (index == dataset->target)
        column.levels = g_ptr_array_copy(own->levels, (GCopyFunc)(void (*)(void))g_strdup, NULL);
    if (dataset->roles[index] != CW_ROLE_FEATURE)
        return column;
    gsize n_rows = dataset->frame->n_rows;
    column.summary.min = own->summary.min;
    column.summary.max = own->summary.max;
    column.summary.count = own->summary.count;
    column.n_missing = own->n_missing;
    if (n_rows > 0 && n_rows < dataset->table->n_rows) {
        column.summary.count = cw_column_summarise(own, dataset->table_rows, n_rows).count;
        column.n_missing = n_rows - column.summary.count;
    }
    return column;
}

CwDataset *cw_outline_new(const CwDataset *dataset, GError **error)
{
    const CwTable *table = dataset->table;
    g_autoptr(CwDataset) self = cw_outline_start(table->source->name, table->n_columns);
    self->table->source->readers = cw_readers_ref(table->source->readers);
    self->table->options = table->options;
    self->table->inputs = table->inputs ? g_array_ref(table->inputs) : NULL;
    for (guint index = 0; index < table->n_columns; index++) {
        self->table->columns[index] = outline_column(dataset, index);
        self->roles[index] = dataset->roles[index];
    }
    self->target = dataset->target;
    self->accepted = dataset->accepted;
    self->group = dataset->group;
    self->date = dataset->date;
    self->id = dataset->id;
    self->id_is_chosen = dataset->id_is_chosen;
    self->baseline = dataset->baseline;
    self->against_rest = dataset->against_rest;
    memcpy(self->costs, dataset->costs, sizeof self->costs);
    memcpy(self->class_counts, dataset->class_counts, sizeof self->class_counts);
    memcpy(self->level_classes, dataset->level_classes,
           dataset->columns[self->target]->levels->len);
    return cw_outline_finish(self, dataset->frame->schema, error) ? g_steal_pointer(&self) : NULL;
}
