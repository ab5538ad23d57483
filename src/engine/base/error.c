#include "engine/base/error.h"

#include "engine/base/i18n.h"

#include <gio/gio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

#define LARGE_BYTES ((gsize)256 << 10)
#define HEADROOM_BYTES ((gsize)32 << 20)

GQuark cw_error_quark(void)
{
    return g_quark_from_static_string("cw-error");
}

gboolean cw_error_is_cancel(const GError *error)
{
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

const char *cw_error_reason(const GError *error)
{
    /* GLib's Chinese messages have full-width colons. */
    static const char *const colons[] = {": ", "："};
    const char *reason = error->message;
    for (gsize i = 0; i < G_N_ELEMENTS(colons); i++) {
        const char *last = g_strrstr(reason, colons[i]);
        if (last)
            reason = last + strlen(colons[i]);
    }
    return reason;
}

gboolean cw_fail_for_memory(GError **error)
{
    g_set_error_literal(
        error, CW_ERROR, CW_ERROR_LIMIT,
        _("There is not enough memory for this many rows and columns. Use fewer of them, or close other programs."));
    return FALSE;
}

static gboolean is_limited(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

gboolean cw_memory_is_capped(void)
{
    return is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA);
}

/* GLib, Pango and GTK abort when they are refused memory or a thread's stack, so the data must
 * never take the last of it. */
gboolean cw_check_room(gsize bytes, GError **error)
{
    bytes += HEADROOM_BYTES;
    void *spare = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return (spare != MAP_FAILED && munmap(spare, bytes) == 0) || cw_fail_for_memory(error);
}

gpointer cw_try_alloc(gsize count, gsize item_size, GError **error)
{
    gpointer memory = g_try_malloc0_n(MAX(count, 1), MAX(item_size, 1));
    if (!memory)
        cw_fail_for_memory(error);
    else if (count * item_size >= LARGE_BYTES && !cw_check_room(0, error))
        g_clear_pointer(&memory, g_free);
    return memory;
}
