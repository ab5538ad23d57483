/* A frame's rows as trees see them: the scaled numbers, and for each category an indicator for each
 * of its commonest levels, with the level's frequency standing in for the others. */
#pragma once

#include "engine/table/scaler.h"

typedef struct CwEncoder CwEncoder;

CwEncoder *cw_encoder_new(const CwFrame *training, const CwScaler *scaler);
void cw_encoder_free(CwEncoder *self);

gsize cw_encoder_width(const CwEncoder *self);
/* A new array of `count` × width values. */
float *cw_encoder_apply(const CwEncoder *self, const CwFrame *frame, gsize first, gsize count,
                        GError **error);
