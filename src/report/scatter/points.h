/* The scatter's rows, for a file. */
#pragma once

#include "engine/files/row-sink.h"
#include "report/scatter/scatter-figure.h"

/* Each row's place, class and provenance, and for a judged row whether it is flagged and whether it
 * lies in a shaded region. It finishes the sink. */
gboolean cw_write_points(CwRowSink *sink, const CwScatterLook *look, CwJob *job, GError **error);
