#include "report/scatter/points.h"

#include "engine/projection/score-axis.h"
#include "engine/study/resampled-rows.h"

static gboolean write_rows(CwRowBatch *batch, gsize begin, gsize end, gconstpointer data,
                           GError **error)
{
    const CwScatterLook *look = data;
    const CwScatter *scatter = look->scenes[0]->scatter;
    const CwRegions *regions = look->regions;
    for (gsize row = begin; row < end; row++) {
        const double *point = scatter->points[row];
        cw_row_batch_number(batch, cw_score_axis_score(scatter->projection, point[0]));
        cw_row_batch_number(batch, point[1]);
        cw_row_batch_text(
            batch, scatter->projection->schema->classes[cw_sample_label(scatter->sample, row)]);
        cw_write_provenance(batch, scatter->dataset, scatter->sample, row);
        gboolean judged = regions && row < scatter->sample->input->n_rows &&
                          regions->answers[row] != CW_NOT_JUDGED;
        cw_row_batch_number(batch, judged ? (double)(regions->answers[row] > 0) : NAN);
        cw_row_batch_number(batch, judged && regions->honest
                                       ? (double)(cw_regions_class_at(regions, point) > 0)
                                       : NAN);
        cw_row_batch_end_row(batch);
    }
    return TRUE;
}

gboolean cw_write_points(CwRowSink *sink, const CwScatterLook *look, CwJob *job, GError **error)
{
    CwRowBatch *header = cw_row_sink_header(sink);
    cw_row_batch_names(header, "x y label");
    cw_write_provenance_names(header);
    cw_row_batch_names(header, "flagged shaded");
    return cw_row_sink_write(sink, look->scenes[0]->scatter->sample->n_rows, write_rows, look, job,
                             0, error) &&
           cw_row_sink_finish(sink, error);
}
