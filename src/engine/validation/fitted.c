#include "engine/validation/fitted.h"

#include <string.h>

CwFitted *cw_fitted_new(const CwPart *judged, GError **error)
{
    g_autoptr(CwFitted) self = g_new0(CwFitted, 1);
    self->frame = cw_frame_ref(judged->frame);
    if (!(self->rows = cw_try_new(guint32, judged->n_rows, error)))
        return NULL;
    memcpy(self->rows, judged->frame_rows, judged->n_rows * sizeof *self->rows);
    return g_steal_pointer(&self);
}

void cw_fitted_free(CwFitted *self)
{
    for (guint fold = 0; fold < CW_MAX_FOLDS; fold++)
        g_clear_pointer(&self->pipelines[fold], cw_pipeline_unref);
    cw_frame_unref(self->frame);
    g_free(self->rows);
    g_free(self);
}

gboolean cw_fitted_finish(CwFitted *self, guint n_folds, gsize n_rows)
{
    self->bytes = sizeof *self + n_rows * sizeof *self->rows;
    for (guint fold = 0; fold < n_folds; fold++) {
        if (!self->pipelines[fold])
            return FALSE;
        self->bytes += cw_pipeline_bytes(self->pipelines[fold]);
    }
    return TRUE;
}

CwFrame *cw_fitted_select(const CwFitted *self, const guint32 *judged, gsize count, GError **error)
{
    g_autofree guint32 *rows = cw_try_new(guint32, count, error);
    for (gsize i = 0; rows && i < count; i++)
        rows[i] = self->rows[judged[i]];
    return rows ? cw_frame_select(self->frame, rows, count, error) : NULL;
}
