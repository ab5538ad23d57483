/* What the samplers' tests share. */
#pragma once

#include "engine/base/warnings.h"
#include "engine/samplers/sample.h"
#include "support/awkward.h"
#include "support/support.h"

CwSample *cw_test_try_sample(const CwFrame *frame, const char *chain, guint64 seed, CwJob *job,
                             GError **error);
/* With standard scaling, on one thread. */
CwSample *cw_test_sample(const CwFrame *frame, const char *chain, guint64 seed);

/* Points on a line, unscaled, written like "0 1 r1.5 4": an `r` marks a rare row. */
CwSample *cw_test_line_sample(const char *points, const char *chain);

/* The rows of a class, or of all for −1, that are present after a step, as a new array of ids. */
GArray *cw_test_rows_after(const CwSample *sample, guint step, int label);
/* Those rows but `row`, as a new array of CwNeighbor from the nearest or the farthest on. */
GArray *cw_test_ranked_after(const CwSample *sample, guint step, int label, guint32 row,
                             gboolean farthest);

static inline gboolean cw_test_warns(const CwSample *sample, const char *code)
{
    return cw_warnings_find(sample->warnings, code) != NULL;
}
