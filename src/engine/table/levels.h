/* Turns a column's words into levels. Spellings of one value share a level, which takes the
 * commonest of them as its name. */
#pragma once

#include "engine/table/plan.h"

/* About what each takes in memory. */
#define CW_BYTES_PER_SPELLING 160

typedef struct CwSpellings CwSpellings;

/* If it `copies` the texts, they need not outlive it. */
CwSpellings *cw_spellings_new(gboolean copies);
void cw_spellings_free(CwSpellings *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSpellings, cw_spellings_free)

/* Counts `text`, and gives the number of its spelling. */
gboolean cw_spellings_add(CwSpellings *self, const char *text, guint32 *number, GError **error);
/* Gives a column its levels, and turns its codes from spellings into those. */
gboolean cw_spellings_merge(CwSpellings *self, const CwPlan *plan, CwColumn *column, gsize n_rows,
                            CwJob *job, GError **error);

/* The key that a word shares with the other spellings of its level; NULL if it is missing. */
char *cw_spelling_key(const char *text, const CwPlan *plan);
