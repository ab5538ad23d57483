/* Copies are rows that are equal in every feature where chance does not explain it. Equal answers
 * to a short survey are twins, and no copies. */
#pragma once

#include "engine/table/twins.h"

typedef struct {
    CwTwins twins;
    guint32 *first;    /* per position, that of the first row of its set; NULL without twins */
    gsize n_copies;    /* rows after the first of a set */
    gsize n_conflicts; /* rows in sets that hold more than one class */
} CwCopies;

/* Rows without features have no copies. */
gboolean cw_copies_find(CwCopies *self, const CwRows *rows, CwJob *job, GError **error);
void cw_copies_clear(CwCopies *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwCopies, cw_copies_clear)
