/* Finds the rows that are identical, so that each distinct row is handled once. */
#pragma once

#include "engine/neighbors/distance.h"

/* Both arrays hold positions in the rows that were given. */
typedef struct {
    gsize n_distinct;
    guint32 *first; /* per distinct row, where it first occurs; ascending */
    guint32 *next;  /* per row, where it occurs next, or CW_NO_ROW */
} CwTwins;

gboolean cw_twins_find(CwTwins *self, const CwRows *rows, CwJob *job, GError **error);
void cw_twins_clear(CwTwins *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwTwins, cw_twins_clear)
