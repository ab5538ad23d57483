#include "engine/study/resampled-rows.h"

#include "engine/base/i18n.h"
#include "engine/table/write-cells.h"
#include "engine/values/date.h"

#include <math.h>

static const char *const provenance_names[] = {"cw_id", "cw_origin", "cw_parent", "cw_partner",
                                               "cw_removed"};
static const char *const origin_names[] = {
    [CW_ORIGIN_INPUT] = "input", [CW_ORIGIN_SYNTHETIC] = "synthetic", [CW_ORIGIN_COPY] = "copy"};
static const char *const removal_names[] = {
    [CW_KEPT] = "",
    [CW_REMOVED_TOMEK] = "tomek",
    [CW_REMOVED_NEARMISS] = "nearmiss",
    [CW_REMOVED_RANDOM] = "random",
    [CW_REMOVED_ENN] = "enn",
    [CW_REMOVED_REDUNDANT] = "redundant",
    [CW_REMOVED_BORDERLINE] = "borderline",
    [CW_REMOVED_NOISE] = "noise",
};

typedef struct {
    const CwDataset *dataset;
    const CwSample *sample;
    gboolean provenance;
} Export;

double cw_sample_row_number(const CwDataset *dataset, gsize row)
{
    gsize n_input = dataset->frame->n_rows;
    return 1.0 +
           (row < n_input ? dataset->table_rows[row] : dataset->table->n_rows + row - n_input);
}

static double row_id(const CwDataset *dataset, guint32 row)
{
    return row == CW_NO_ROW ? NAN : cw_sample_row_number(dataset, row);
}

/* Against the rest, a made row takes the very label of the input row that it descends from. */
static const char *made_label(const Export *self, gsize row)
{
    const CwDataset *dataset = self->dataset;
    const CwSample *sample = self->sample;
    guint label = cw_sample_label(sample, row);
    while (row != CW_NO_ROW && row >= sample->input->n_rows)
        row = sample->fates[row].parent;
    if (!dataset->against_rest || label == 1 || row == CW_NO_ROW)
        return dataset->frame->schema->classes[label];
    const CwColumn *labels = dataset->columns[dataset->target];
    return labels->levels->pdata[labels->codes[dataset->table_rows[row]]];
}

static void write_made_row(const Export *self, CwRowBatch *batch, gsize row)
{
    const CwDataset *dataset = self->dataset;
    const CwFrame *made = self->sample->made;
    const double *number = cw_frame_numbers(made, row - self->sample->input->n_rows);
    const guint32 *code = cw_frame_codes(made, row - self->sample->input->n_rows);
    const CwCategoricalFeature *feature = made->schema->categorical;
    for (guint index = 0; index < dataset->table->n_columns; index++) {
        const CwColumn *column = dataset->columns[index];
        if (index == dataset->target) {
            cw_write_level(batch, column, made_label(self, row));
        } else if (dataset->roles[index] != CW_ROLE_FEATURE) {
            cw_row_batch_text(batch, "");
        } else if (column->codes) {
            cw_write_level(batch, column, (feature++)->levels[*code++]);
        } else if (column->type == CW_TYPE_DATE && !isnan(*number)) {
            g_autofree char *date = cw_date_to_string(*number++);
            cw_row_batch_text(batch, date);
        } else {
            cw_row_batch_number(batch, *number++);
        }
    }
}

void cw_write_provenance_names(CwRowBatch *batch)
{
    for (gsize i = 0; i < G_N_ELEMENTS(provenance_names); i++)
        cw_row_batch_text(batch, provenance_names[i]);
}

void cw_write_provenance(CwRowBatch *batch, const CwDataset *dataset, const CwSample *sample,
                         gsize row)
{
    const CwFate *fate = &sample->fates[row];
    gboolean is_input = row < sample->input->n_rows;
    cw_row_batch_number(batch, row_id(dataset, row));
    cw_row_batch_text(batch, origin_names[fate->origin]);
    cw_row_batch_number(batch, row_id(dataset, fate->parent));
    cw_row_batch_number(batch, row_id(dataset, is_input ? fate->link : fate->partner));
    cw_row_batch_text(batch, removal_names[fate->removal]);
}

static gboolean write_rows(CwRowBatch *batch, gsize begin, gsize end, gconstpointer data,
                           GError **error)
{
    const Export *self = data;
    const CwDataset *dataset = self->dataset;
    g_autoptr(CwRowCursor) cursor = cw_row_cursor_new(dataset->table->rows);
    for (gsize row = begin; row < end; row++) {
        if (!self->provenance && self->sample->fates[row].removal != CW_KEPT)
            continue;
        if (row >= self->sample->input->n_rows)
            write_made_row(self, batch, row);
        else if (!cw_write_table_cells(batch, dataset->table, dataset->columns, cursor,
                                       dataset->table_rows[row], error))
            return FALSE;
        if (self->provenance)
            cw_write_provenance(batch, dataset, self->sample, row);
        cw_row_batch_end_row(batch);
    }
    return TRUE;
}

static gboolean write_names(const Export *self, CwRowBatch *batch, GError **error)
{
    const CwTable *table = self->dataset->table;
    cw_write_table_names(batch, table);
    for (gsize i = 0; self->provenance && i < G_N_ELEMENTS(provenance_names); i++) {
        if (cw_table_find_column(table, provenance_names[i], NULL) >= 0)
            return cw_fail(
                error, CW_ERROR_INPUT,
                _("“%s” already has a column “%s” from an earlier export. Export without provenance, or start from the original table."),
                table->source->name, provenance_names[i]);
    }
    if (self->provenance)
        cw_write_provenance_names(batch);
    return TRUE;
}

gboolean cw_write_resampled(CwRowSink *sink, const CwDataset *dataset, const CwSample *sample,
                            gboolean provenance, CwJob *job, GError **error)
{
    gint64 started = g_get_monotonic_time();
    cw_job_set_activity(job, _("Writing the rows…"));
    Export self = {dataset, sample, provenance};
    gboolean written = write_names(&self, cw_row_sink_header(sink), error) &&
                       cw_row_sink_write(sink, sample->n_rows, write_rows, &self, job, 1, error);
    cw_job_record_time(job, "export", started);
    return written && cw_row_sink_finish(sink, error);
}
