/* The resampled table, for a file. */
#pragma once

#include "engine/files/row-sink.h"
#include "engine/samplers/sample.h"
#include "engine/table/dataset.h"

/* The cw_id of a row of any sample of `dataset`. Input rows keep their place in the table, from 1,
 * and made rows go on from its last. */
double cw_sample_row_number(const CwDataset *dataset, gsize row);

/* The five cw_ columns: their names, and one row's cells. */
void cw_write_provenance_names(CwRowBatch *batch);
void cw_write_provenance(CwRowBatch *batch, const CwDataset *dataset, const CwSample *sample,
                         gsize row);

/* The input's columns; its rows first, then the made ones. With `provenance`, removed rows stay in
 * and the cw_ columns say what became of each. `sample` must be of `dataset`. It finishes the sink.
 */
gboolean cw_write_resampled(CwRowSink *sink, const CwDataset *dataset, const CwSample *sample,
                            gboolean provenance, CwJob *job, GError **error);
