#include "engine/table/reading-plan.h"

static void plan_clear(CwReadingPlan *self)
{
    for (guint index = 0; index < self->n_columns; index++)
        g_free(self->columns[index].name);
    g_free(self->columns);
    g_free(self->table_name);
    g_ptr_array_unref(self->labels);
    cw_schema_unref(self->schema);
}

CW_DEFINE_SHARED(CwReadingPlan, cw_reading_plan, plan_clear)

static gboolean is_mostly_filled(const CwDataset *dataset, const CwColumn *column)
{
    gsize n_rows = dataset->frame->n_rows;
    if (n_rows == 0) /* an outline */
        return column->summary.count > column->n_missing;
    /* The whole table's count usually settles it, with no pass over the rows. */
    return 2 * column->n_missing < n_rows ||
           2 * cw_column_summarise(column, dataset->table_rows, n_rows).count > n_rows;
}

static CwColumnReading reading_of(const CwDataset *dataset, const CwColumn *column)
{
    return (CwColumnReading){.name = g_strdup(column->name),
                             .type = column->type,
                             .decimal = column->decimal,
                             .dates = column->dates,
                             .evidence = column->evidence,
                             .usual = {column->summary.min, column->summary.max},
                             .mostly_filled = is_mostly_filled(dataset, column)};
}

CwReadingPlan *cw_reading_plan_new(const CwDataset *dataset)
{
    const CwTable *table = dataset->table;
    CwReadingPlan *self = g_atomic_rc_box_new(CwReadingPlan);
    *self = (CwReadingPlan){.table_name = g_strdup(table->source->name),
                            .schema = cw_schema_ref(dataset->frame->schema),
                            .n_columns = table->n_columns,
                            .target = dataset->target,
                            .columns = g_new0(CwColumnReading, table->n_columns),
                            .labels = g_ptr_array_new_with_free_func(g_free),
                            .against_rest = dataset->against_rest,
                            .missing = table->options.missing,
                            .not_missing = table->options.not_missing,
                            .accepted = dataset->accepted};
    for (guint index = 0; index < table->n_columns; index++)
        if (dataset->roles[index] == CW_ROLE_FEATURE || index == dataset->target)
            self->columns[index] = reading_of(dataset, dataset->columns[index]);
    const GPtrArray *labels = dataset->columns[dataset->target]->levels;
    for (guint level = 0; level < labels->len; level++) {
        g_ptr_array_add(self->labels, g_strdup(labels->pdata[level]));
        self->label_classes[level] = dataset->level_classes[level];
    }
    return self;
}
