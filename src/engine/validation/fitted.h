/* The models that scored the judged rows in the first repeat, kept to be asked for their reasons.
 */
#pragma once

#include "engine/validation/pipeline.h"

typedef struct {
    CwFrame *frame;
    guint32 *rows; /* per judged row, its place in `frame` */
    CwPipeline *pipelines[CW_MAX_FOLDS];
    gsize bytes;
} CwFitted;

/* With no models yet. */
CwFitted *cw_fitted_new(const CwPart *judged, GError **error);
void cw_fitted_free(CwFitted *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwFitted, cw_fitted_free)

/* Counts the bytes, and tells whether every fold kept its model. */
gboolean cw_fitted_finish(CwFitted *self, guint n_folds, gsize n_rows);
/* A copy of some judged rows. */
CwFrame *cw_fitted_select(const CwFitted *self, const guint32 *judged, gsize count, GError **error);
