#include "engine/base/blas.h"

#include "engine/base/error.h"
#include "engine/base/i18n.h"

#include <malloc.h>
#include <unistd.h>

/* The buffer, and room for the stacks of the threads without which GLib would abort. */
#define BYTES_TO_START ((gsize)(128 + 48) << 20)
/* Large enough that no version of OpenBLAS does without its buffer. */
#define WARM_UP_SIZE 64

/* These describe the process, as OpenBLAS's buffers do. */
static gboolean capped;
static GMutex turn;

/* OpenBLAS starts its threads as it is loaded, and only the environment can prevent that. */
static void restart_without_threads(char **argv)
{
    if (g_strcmp0(g_getenv("OPENBLAS_NUM_THREADS"), "1") == 0)
        return;
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (program && g_setenv("OPENBLAS_NUM_THREADS", "1", TRUE))
        execv(program, argv);
}

static gboolean claim_buffer(GError **error)
{
    gpointer room = g_try_malloc(BYTES_TO_START);
    if (!room)
        return cw_fail(error, CW_ERROR_LIMIT,
                       _("The memory limit is too low to start. Raise it, and try again."));
    g_free(room);
    g_autofree double *factor = g_new0(double, (gsize)WARM_UP_SIZE *WARM_UP_SIZE);
    g_autofree double *product = g_new0(double, (gsize)WARM_UP_SIZE *WARM_UP_SIZE);
    cblas_dsyrk(CblasColMajor, CblasLower, CblasNoTrans, WARM_UP_SIZE, WARM_UP_SIZE, 1, factor,
                WARM_UP_SIZE, 0, product, WARM_UP_SIZE);
    return TRUE;
}

gboolean cw_blas_prepare(char **argv, GError **error)
{
    capped = cw_memory_is_capped();
    if (!capped)
        return TRUE;
    restart_without_threads(argv);
#ifdef M_ARENA_MAX
    /* Otherwise glibc sets 64 MB of the cap aside for each thread. */
    mallopt(M_ARENA_MAX, 1);
#endif
    return claim_buffer(error);
}

void cw_blas_begin(void)
{
    if (capped)
        g_mutex_lock(&turn);
}

void cw_blas_end(void)
{
    if (capped)
        g_mutex_unlock(&turn);
}
