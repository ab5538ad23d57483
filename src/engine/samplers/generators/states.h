/* Divides one feature's values, given in ascending order, into states. Both functions fill `states`
 * with one per value, use at most `most`, leave none empty, and return how many there are. */
#pragma once

#include <glib.h>

/* A state for each much-repeated value, and one for each mode of the others. */
guint cw_states_of_numbers(const double *values, gsize count, guint most, guint8 *states);
/* A state for each of the commonest codes, the last of them shared with all the rarer ones. */
guint cw_states_of_codes(const double *values, gsize count, guint most, guint8 *states);
