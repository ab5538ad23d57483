#include "model/session/engine.h"

#define CACHE_BYTES ((gsize)1 << 30)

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

void cw_engine_drain(CwEngine *self)
{
    while (self->running > 0)
        g_main_context_iteration(NULL, TRUE);
}
