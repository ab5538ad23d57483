/* A few of a segment's rows bound any other row's distance to all of them. */
#pragma once

#include "engine/samplers/sampler.h"

/* Takes out of `ids`, which holds `count` rows of a class, those that are proven to have `k` rows
 * of their own class nearer than any of another. Tries only where the other classes are mostly made
 * rows, which is where it saves time. */
gboolean cw_step_drop_remote(CwStep *step, guint label, guint k, guint32 *ids, gsize *count,
                             CwJob *job, GError **error);
