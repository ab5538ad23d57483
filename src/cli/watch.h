/* While a command runs: a progress bar if standard error is a terminal, and Ctrl-C as a cancel. */
#pragma once

#include "engine/base/job.h"

typedef struct CwWatch CwWatch;

CwWatch *cw_watch_start(CwJob *job, GCancellable *cancellable);
/* Wipes the bar. */
void cw_watch_stop(CwWatch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwWatch, cw_watch_stop)
