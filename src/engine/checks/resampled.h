/* Signs that a table was resampled before it was opened. */
#pragma once

#include "engine/checks/copies.h"
#include "engine/table/dataset.h"

typedef struct {
    const CwTable *table;
    const char *accepted; /* if that covers resampling, what is found is only recorded */
    GPtrArray *warnings;
} CwSuspicion;

/* These two set `excluded`, which is per table row, for the rows that are known to be added, and
 * say whether there were any. The first goes by the marks of our own exports. */
gboolean cw_resampled_exclude_marked(const CwSuspicion *self, guint8 *excluded);
gboolean cw_resampled_exclude_copies(const CwSuspicion *self, const CwFrame *frame,
                                     const CwCopies *copies, const guint32 *table_rows,
                                     guint8 *excluded);

/* Adds a warning that allows no verdict if there are added rows that cannot be told from real ones.
 * `segments`, if not NULL, receives the evidence: an array of CwSuspectSegment, or NULL. */
gboolean cw_resampled_look_for_synthetic(const CwSuspicion *self, const CwFrame *frame,
                                         GArray **segments, CwJob *job, GError **error);
