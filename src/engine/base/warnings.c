#include "engine/base/warnings.h"

static void warning_free(gpointer data)
{
    CwWarning *warning = data;
    g_free(warning->message);
    g_free(warning->column);
    g_free(warning);
}

GPtrArray *cw_warnings_new(void)
{
    return g_ptr_array_new_with_free_func(warning_free);
}

void cw_warnings_add(GPtrArray *warnings, const char *code, const char *column, const char *format,
                     ...)
{
    for (guint i = 0; i < warnings->len; i++) {
        const CwWarning *known = warnings->pdata[i];
        if (g_str_equal(known->code, code) && g_strcmp0(known->column, column) == 0)
            return;
    }
    va_list arguments;
    va_start(arguments, format);
    CwWarning *warning = g_new(CwWarning, 1);
    *warning = (CwWarning){code, g_strdup_vprintf(format, arguments), g_strdup(column)};
    va_end(arguments);
    g_ptr_array_add(warnings, warning);
}

void cw_warnings_extend(GPtrArray *warnings, const GPtrArray *more)
{
    for (guint i = 0; more && i < more->len; i++) {
        const CwWarning *warning = more->pdata[i];
        cw_warnings_add(warnings, warning->code, warning->column, "%s", warning->message);
    }
}

const CwWarning *cw_warnings_find(const GPtrArray *warnings, const char *code)
{
    for (guint i = 0; i < warnings->len; i++) {
        const CwWarning *warning = warnings->pdata[i];
        if (g_str_equal(warning->code, code))
            return warning;
    }
    return NULL;
}
