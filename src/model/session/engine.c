#include "model/session/engine.h"

#include <malloc.h>

#define CACHE_BYTES ((gsize)1 << 30)
#define SECONDS_BETWEEN_TRIMS 5

CwEngine *cw_engine_new(void)
{
    CwEngine *self = g_atomic_rc_box_new0(CwEngine);
    self->pool = cw_pool_new(0);
    self->cache = cw_cache_new(CACHE_BYTES);
    return self;
}

static void engine_clear(CwEngine *self)
{
    cw_pool_free(self->pool);
    cw_cache_free(self->cache);
}

CW_DEFINE_SHARED(CwEngine, cw_engine, engine_clear)

/* Otherwise glibc keeps each thread's heap at the largest that it has ever been. */
void cw_engine_trim(CwEngine *self)
{
#ifdef __GLIBC__
    int now = (int)(g_get_monotonic_time() / G_USEC_PER_SEC),
        last = g_atomic_int_get(&self->trimmed_at);
    if (now - last >= SECONDS_BETWEEN_TRIMS &&
        g_atomic_int_compare_and_exchange(&self->trimmed_at, last, now))
        malloc_trim(0);
#endif
}

void cw_engine_drain(CwEngine *self)
{
    while (self->running > 0)
        g_main_context_iteration(NULL, TRUE);
}
