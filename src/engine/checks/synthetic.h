/* SMOTE and its kin put each synthetic row on the segment between two rows of its class. Real rows
 * all but never lie there, in three dimensions or more. Whole numbers and categories are rounded
 * off the segment, so only fractional columns can show it. */
#pragma once

#include "engine/table/dataset.h"

typedef struct {
    guint label;  /* the class with the largest share of such rows */
    double share; /* in a seeded sample of that class */
    GArray *list; /* of CwSuspectSegment; NULL unless some class has a tenth or more */
} CwSyntheticRows;

gboolean cw_synthetic_rows_find(CwSyntheticRows *self, const CwFrame *frame, CwJob *job,
                                GError **error);
void cw_synthetic_rows_clear(CwSyntheticRows *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwSyntheticRows, cw_synthetic_rows_clear)
