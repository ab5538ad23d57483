/* Touching fresh memory in small pages can take longer than the work done in it. */
#pragma once

#include <glib.h>

/* Asks for large pages under a big array that is about to be filled. Only a hint. */
void cw_pages_prefer_large(gpointer memory, gsize bytes);
