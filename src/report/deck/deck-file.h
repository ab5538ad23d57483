/* A deck as a file, or its study written up. */
#pragma once

#include "report/deck/deck.h"

typedef enum { CW_DECK_PDF, CW_DECK_PPTX, CW_DECK_WRITE_UP, CW_N_DECK_FORMATS } CwDeckFormat;

/* From the extension, in any letter case. */
gboolean cw_deck_format_from_path(const char *path, CwDeckFormat *format, GError **error);
GBytes *cw_deck_export(const CwDeck *deck, CwDeckFormat format, CwJob *job, GError **error);
