/* What a what-if in the room changes. */
#pragma once

#include "report/deck/deck.h"

/* In the slides' language. `planned` is the deck without it, or NULL if that was never in. */
char *cw_what_if_difference(const CwDeck *tried, const CwDeck *planned);
/* The settings in which two studies' terms differ, a line each, in the program's language. */
char *cw_what_if_changes(const CwStudy *tried, const CwStudy *planned);
