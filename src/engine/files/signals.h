/* Ending in good order when the system or the terminal says so. */
#pragma once

#include <glib.h>

typedef struct CwSignals CwSignals;
typedef void (*CwSignalFunc)(int number, gpointer data);

/* Until it is freed, INT, TERM and HUP call `func` in `context`, which may be NULL. */
CwSignals *cw_signals_new(GMainContext *context, CwSignalFunc func, gpointer data);
void cw_signals_free(CwSignals *self);

/* Removes any half-written outputs, and ends the program as the signal itself would have. */
G_NORETURN void cw_end_by_signal(int number);
