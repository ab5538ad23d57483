/* Warnings for an audience. */
#pragma once

#include <glib.h>

/* A sentence for each, except that those of several columns share one where their kind allows. None
 * quotes a cell of the table. */
GStrv cw_warnings_summarise(const GPtrArray *warnings);
