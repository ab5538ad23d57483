/* Rows of a frame whose features are all equal. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/frame.h"

typedef enum {
    CW_REPEAT_DUPLICATE = 1 << 0, /* an earlier row is the same, label included */
    CW_REPEAT_CONFLICT = 1 << 1,  /* some row is the same but for its label */
} CwRepeat;

/* CwRepeat flags per row. */
guint8 *cw_repeats_find(const CwFrame *frame, CwJob *job, GError **error);
