/* GLib's locks and reference counts use raw futexes and atomics that ThreadSanitizer cannot see.
 * These wrappers, which the linker puts in their place, tell it what they guarantee. */
#include <glib.h>

void __tsan_acquire(void *address);
void __tsan_release(void *address);

#define DECLARE(result, name, ...)                                                                 \
    result __real_##name(__VA_ARGS__);                                                             \
    result __wrap_##name(__VA_ARGS__)

DECLARE(void, g_mutex_lock, GMutex *mutex);
DECLARE(void, g_mutex_unlock, GMutex *mutex);
DECLARE(void, g_cond_wait, GCond *condition, GMutex *mutex);
DECLARE(void, g_atomic_rc_box_release_full, gpointer box, GDestroyNotify clear);

void __wrap_g_mutex_lock(GMutex *mutex)
{
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

void __wrap_g_mutex_unlock(GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

void __wrap_g_cond_wait(GCond *condition, GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_cond_wait(condition, mutex);
    __tsan_acquire(mutex);
}

static _Thread_local GDestroyNotify pending_clear;

static void acquire_and_clear(gpointer box)
{
    __tsan_acquire(box);
    pending_clear(box);
}

void __wrap_g_atomic_rc_box_release_full(gpointer box, GDestroyNotify clear)
{
    __tsan_release(box);
    pending_clear = clear;
    __real_g_atomic_rc_box_release_full(box, acquire_and_clear);
}
