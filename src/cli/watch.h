/* While a command works: a progress bar on a terminal, Ctrl-C as a cancel, and an end by TERM or
 * HUP that leaves no half-written file. */
#pragma once

#include "engine/base/job.h"

#include <gio/gio.h>

typedef struct CwWatch CwWatch;

/* It needs threads, so start it before the pool takes what there are. */
CwWatch *cw_watch_start(GCancellable *cancellable);
/* Shows the progress of `job`, which must outlive the watch. */
void cw_watch_follow(CwWatch *self, CwJob *job);
void cw_watch_stop(CwWatch *self);
