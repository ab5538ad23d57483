/* Work that nobody waits for. */
#pragma once

#include "engine/base/job.h"

typedef gpointer (*CwIdleFunc)(gconstpointer input, CwJob *job, GError **error);

/* Runs `func` on threads of its own, which the system runs only when it has nothing else to, and
 * waits for it. The pool of `job` is left free, and cancelling `job` cancels this too. */
gpointer cw_run_when_idle(CwIdleFunc func, gconstpointer input, CwJob *job, GError **error);
