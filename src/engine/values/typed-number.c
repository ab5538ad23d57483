#include "engine/values/typed-number.h"

#include "engine/base/format.h"

#include <glib/gi18n.h>

/* Full-width digits become plain ones, and spaces, apostrophes and currency signs go. */
static GString *strip_decoration(const char *text)
{
    g_autofree char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    GString *kept = g_string_new(NULL);
    for (const char *at = plain; at && *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (!g_unichar_isspace(character) && character != '\'' &&
            g_unichar_type(character) != G_UNICODE_CURRENCY_SYMBOL)
            g_string_append_unichar(kept, character == 0x2212 ? '-' : character);
    }
    return kept;
}

gboolean cw_parse_typed_number(const char *text, double *value, GError **error)
{
    g_autoptr(GString) number = strip_decoration(text);
    gboolean percent = g_str_has_suffix(number->str, "%");
    g_string_truncate(number, number->len - percent);

    if (g_regex_match_simple("^[-+]?[1-9]\\d{0,2}(,\\d{3})+(\\.\\d*)?$", number->str, 0, 0))
        g_string_replace(number, ",", "", 0);
    else if (g_regex_match_simple("^[-+]?[1-9]\\d{0,2}(\\.\\d{3})+(,\\d+|\\.\\d{3})$", number->str,
                                  0, 0))
        g_string_replace(number, ".", "", 0);
    g_string_replace(number, ",", ".", 1);
    /* An exponent keeps 0.7% at exactly the double that 0.007 is. */
    if (percent)
        g_string_append(number, "e-2");
    return cw_parse_number(number->str, value) ||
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
