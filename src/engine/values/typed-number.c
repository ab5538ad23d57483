#include "engine/values/typed-number.h"

#include "engine/values/number.h"

#include "engine/base/i18n.h"
#include <string.h>

gboolean cw_parse_typed_number(const char *text, double *value, GError **error)
{
    return cw_number_parse(text, '.', NULL, value) || cw_number_parse(text, ',', NULL, value) ||
           cw_fail(error, CW_ERROR_USAGE, _("“%s” is not a number."), text);
}

const char *cw_typed_currency(const char *text)
{
    for (; *text; text = g_utf8_next_char(text)) {
        if (g_unichar_type(g_utf8_get_char(text)) == G_UNICODE_CURRENCY_SYMBOL) {
            g_autofree char *sign = g_utf8_substring(text, 0, 1);
            return g_intern_string(sign);
        }
    }
    return NULL;
}

char *cw_typed_as_percent(const char *text)
{
    double number = 0;
    gboolean bare =
        !strchr(text, '%') && !strstr(text, "％") && cw_parse_typed_number(text, &number, NULL);
    return g_strconcat(text, bare && number >= 1 ? "%" : NULL, NULL);
}
