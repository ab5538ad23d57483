/* The language, nouns and currency that a thread words its texts in, so that one thread can make
 * slides in Chinese while the window speaks English:
 *
 *     CwWording wording = {.catalogue = cw_catalogue_find("zh_TW", error)};
 *     g_auto(CwWordingScope) scope = cw_wording_push(&wording);
 *
 * Loops on the pool take their caller's wording along. Get cached stages before pushing, since the
 * window shares them, and push again to draw a figure later, since it words its axes then. */
#pragma once

#include "engine/base/catalogue.h"

typedef enum {
    CW_NOUN_ROWS,
    CW_NOUN_POSITIVES,
    CW_NOUN_NEGATIVES,
    CW_NOUN_FLAGS,
    CW_N_NOUNS,
} CwNoun;

/* A plain value, whose strings are interned. NULL members stand for the program's own. */
typedef struct {
    const CwCatalogue *catalogue;
    const char *nouns[CW_N_NOUNS]; /* the user's plurals, such as "customers" */
    const char *currency;
} CwWording;

typedef struct {
    const CwWording *outer;
} CwWordingScope;

/* Makes `wording` this thread's until the scope is popped, which must be before `wording` goes.
 * Scopes nest. NULL stands for the program's own wording. */
CwWordingScope cw_wording_push(const CwWording *wording) G_GNUC_WARN_UNUSED_RESULT;
void cw_wording_pop(CwWordingScope *scope);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwWordingScope, cw_wording_pop)

/* This thread's wording; never NULL. */
const CwWording *cw_wording_current(void);
/* The user's noun, or else the general one in the wording's language. */
const char *cw_wording_noun(CwNoun noun);
