/* OpenBLAS under a memory cap (`ulimit -v` or `-d`).
 *
 * It maps 128 MB for each of its own threads and for each call under way, and when that is refused
 * it tries again for ever. So under a cap it gets no threads, one buffer is claimed at the start,
 * and the calls that need a buffer take turns with it. Without a cap they run side by side.
 */
#pragma once

#include <cblas.h>
#include <glib.h>

/* For the start of main(), before any thread. Under a cap this may restart the program with
 * `argv`, and it fails if the cap leaves no room for the buffer. */
gboolean cw_blas_prepare(char **argv, GError **error);

void cw_blas_begin(void);
void cw_blas_end(void);

/* Goes round every call that takes a matrix. Those on vectors alone need no buffer. */
#define CW_BLAS(call) (cw_blas_begin(), (call), cw_blas_end())
