/* A deck as an Office Open XML presentation. The parts that never change are in parts/. */
#pragma once

#include "report/deck/deck.h"

/* `title` is clean, as from cw_slide_clean_text(). */
GBytes *cw_pptx_write(const CwDeck *deck, const char *title, CwJob *job, GError **error);
