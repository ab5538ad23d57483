#include "engine/study/resampled-csv.h"

#include "engine/table/csv-writer.h"
#include "engine/values/date.h"

#include <glib/gi18n.h>
#include <math.h>

#define CELLS_PER_PART 16384
#define PARTS_AT_ONCE 64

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
    gsize first_row, part_rows;
    CwCsvWriter *parts[PARTS_AT_ONCE];
} Export;

double cw_sample_row_number(const CwDataset *dataset, gsize row)
{
    gsize n_input = dataset->frame->n_rows;
    return 1.0 +
           (row < n_input ? dataset->table_rows[row] : dataset->table->n_rows + row - n_input);
}

static double row_id(const Export *self, guint32 row)
{
    return row == CW_NO_ROW ? NAN : cw_sample_row_number(self->dataset, row);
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

static void write_made_row(const Export *self, CwCsvWriter *writer, gsize row)
{
    const CwDataset *dataset = self->dataset;
    const CwFrame *made = self->sample->made;
    const double *number = cw_frame_numbers(made, row - self->sample->input->n_rows);
    const guint32 *code = cw_frame_codes(made, row - self->sample->input->n_rows);
    const CwCategoricalFeature *feature = made->schema->categorical;
    for (guint index = 0; index < dataset->table->n_columns; index++) {
        const CwColumn *column = dataset->columns[index];
        if (index == dataset->target) {
            cw_csv_writer_level(writer, column, made_label(self, row));
        } else if (dataset->roles[index] != CW_ROLE_FEATURE) {
            cw_csv_writer_text(writer, "");
        } else if (column->codes) {
            cw_csv_writer_level(writer, column, (feature++)->levels[*code++]);
        } else if (column->type == CW_TYPE_DATE && !isnan(*number)) {
            g_autofree char *date = cw_date_to_string(*number++);
            cw_csv_writer_text(writer, date);
        } else {
            cw_csv_writer_number(writer, *number++);
        }
    }
}

static void write_row(const Export *self, CwCsvWriter *writer, gsize row)
{
    const CwDataset *dataset = self->dataset;
    const CwFate *fate = &self->sample->fates[row];
    gboolean is_input = row < self->sample->input->n_rows;
    if (is_input)
        cw_csv_writer_table_row(writer, dataset->table, dataset->columns, dataset->table_rows[row]);
    else
        write_made_row(self, writer, row);
    if (self->provenance) {
        cw_csv_writer_number(writer, row_id(self, row));
        cw_csv_writer_text(writer, origin_names[fate->origin]);
        cw_csv_writer_number(writer, row_id(self, fate->parent));
        cw_csv_writer_number(writer, row_id(self, is_input ? fate->link : fate->partner));
        cw_csv_writer_text(writer, removal_names[fate->removal]);
    }
    cw_csv_writer_end_row(writer);
}

static void write_part(gsize begin, gsize end, gpointer data)
{
    Export *self = data;
    CwCsvWriter *writer = self->parts[begin / self->part_rows] = cw_csv_writer_new();
    for (gsize row = self->first_row + begin; row < self->first_row + end; row++)
        if (self->provenance || self->sample->fates[row].removal == CW_KEPT)
            write_row(self, writer, row);
}

static gboolean write_names(const Export *self, CwCsvWriter *writer, GError **error)
{
    const CwTable *table = self->dataset->table;
    cw_csv_writer_table_names(writer, table);
    for (gsize i = 0; self->provenance && i < G_N_ELEMENTS(provenance_names); i++) {
        if (cw_table_find_column(table, provenance_names[i], NULL) >= 0)
            return cw_fail(
                error, CW_ERROR_INPUT,
                _("“%s” already has a column “%s” from an earlier export. Export without provenance, or start from the original table."),
                table->source->name, provenance_names[i]);
        cw_csv_writer_text(writer, provenance_names[i]);
    }
    cw_csv_writer_end_row(writer);
    return TRUE;
}

GBytes *cw_sample_export(const CwDataset *dataset, const CwSample *sample, gboolean provenance,
                         CwJob *job, GError **error)
{
    gint64 started = g_get_monotonic_time();
    cw_job_set_activity(job, _("Writing the rows…"));
    Export self = {dataset, sample, provenance, 0, CELLS_PER_PART / dataset->table->n_columns + 1};
    g_autoptr(CwCsvWriter) writer = cw_csv_writer_new();
    gboolean done = write_names(&self, writer, error);
    while (done && self.first_row < sample->n_rows) {
        gsize count = MIN(sample->n_rows - self.first_row, PARTS_AT_ONCE * self.part_rows);
        done = cw_job_for(job, (double)count / sample->n_rows, count, self.part_rows, write_part,
                          &self, error);
        for (guint part = 0; part < PARTS_AT_ONCE; part++) {
            if (self.parts[part])
                cw_csv_writer_append(writer, self.parts[part]);
            g_clear_pointer(&self.parts[part], cw_csv_writer_free);
        }
        self.first_row += count;
    }
    cw_job_record_time(job, "export", started);
    return done ? cw_csv_writer_finish(writer, error) : NULL;
}
