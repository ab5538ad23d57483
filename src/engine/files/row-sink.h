/* Writes a table to an output as its rows are made, so that its length takes no memory. */
#pragma once

#include "engine/files/output.h"
#include "engine/files/row-batch.h"

typedef struct CwRowSink CwRowSink;

/* Begins to stage `output`, which must outlive it, in the format that its name ends with; CSV for
 * any other name. `readers` are as for cw_output_begin(). */
CwRowSink *cw_row_sink_new(CwOutput *output, const CwReaders *readers, GError **error);
void cw_row_sink_free(CwRowSink *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwRowSink, cw_row_sink_free)

/* Takes the column names, as cells of text, before any row is written. */
CwRowBatch *cw_row_sink_header(CwRowSink *self);

/* Adds the rows for items [begin, end), which need not be one each. Several threads call it. */
typedef gboolean (*CwRowsFunc)(CwRowBatch *batch, gsize begin, gsize end, gconstpointer data,
                               GError **error);

/* Writes the rows for items [0, count) in order, advancing the job by `share`. */
gboolean cw_row_sink_write(CwRowSink *self, gsize count, CwRowsFunc func, gconstpointer data,
                           CwJob *job, double share, GError **error);
/* Completes the file. Only then can the output be committed. */
gboolean cw_row_sink_finish(CwRowSink *self, GError **error);
