#include "engine/base/error.h"

#include <glib/gi18n.h>

GQuark cw_error_quark(void)
{
    return g_quark_from_static_string("cw-error");
}

gboolean cw_error_is_cancel(const GError *error)
{
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

gboolean cw_fail_for_memory(GError **error)
{
    g_set_error_literal(
        error, CW_ERROR, CW_ERROR_LIMIT,
        _("There is not enough memory for this many rows and columns. Use fewer of them, or close other programs."));
    return FALSE;
}

gpointer cw_try_alloc(gsize count, gsize item_size, GError **error)
{
    gpointer memory = g_try_malloc0_n(MAX(count, 1), MAX(item_size, 1));
    if (!memory)
        cw_fail_for_memory(error);
    return memory;
}
