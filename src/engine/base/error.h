/* The engine's errors. Messages are whole, translated sentences that name the cause. */
#pragma once

#include <glib.h>

#define CW_ERROR (cw_error_quark())

typedef enum {
    CW_ERROR_USAGE,    /* a setting that is wrong for any table; exit status 2 */
    CW_ERROR_INPUT,    /* a file, or a setting that does not fit it */
    CW_ERROR_ENCODING, /* the text is not in the chosen encoding */
    CW_ERROR_LIMIT,    /* past a stated limit, or too large for memory */
    CW_ERROR_FAILED,   /* a computation or a write that went wrong */
    CW_ERROR_NEWER,    /* a file of a later version */
    CW_ERROR_CHANGED,  /* a file that someone else has changed meanwhile */
} CwErrorCode;

GQuark cw_error_quark(void);

/* Sets `error` and is FALSE, for `return cw_fail(…)`. */
#define cw_fail(error, code, ...) (g_set_error((error), CW_ERROR, (code), __VA_ARGS__), FALSE)

gboolean cw_error_is_cancel(const GError *error);

/* The system's reason at the end of one of GLib's file errors, such as "Permission denied". */
const char *cw_error_reason(const GError *error);

/* Sets the error that says memory ran out, and is FALSE. */
gboolean cw_fail_for_memory(GError **error);

/* Whether the process is under `ulimit -v` or `-d`. */
gboolean cw_memory_is_capped(void);

/* FALSE, with that error, unless so many more bytes can be had. For use before a call that would
 * abort without them, as GLib's containers do. */
gboolean cw_check_room(gsize bytes, GError **error);

/* Zeroed memory for an array whose size the data decides: NULL and CW_ERROR_LIMIT if it cannot be
 * had. An empty array is a valid pointer too. Free with g_free(). */
gpointer cw_try_alloc(gsize count, gsize item_size, GError **error);
#define cw_try_new(Type, count, error) ((Type *)cw_try_alloc((count), sizeof(Type), (error)))
