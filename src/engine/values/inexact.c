#include "engine/values/inexact.h"

#include "engine/values/number.h"
#include "engine/values/words.h"

#include <string.h>

#define LONGEST_BAND 60

typedef struct {
    const char *typed, *sign;
} Affix;

const char *cw_bound_parse(const char *text, char decimal, const char *unit, double *limit)
{
    static const Affix prefixes[] = {{"<=", "<="}, {">=", ">="}, {"≤", "<="}, {"≥", ">="},
                                     {"≦", "<="},  {"≧", ">="},  {"<", "<"},  {">", ">"},
                                     {"＜", "<"},  {"＞", ">"}};
    static const Affix suffixes[] = {{"+", "+"}, {"＋", "+"}, {"以上", ">="}, {"以下", "<="}};
    for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(text, prefixes[i].typed))
            return cw_number_parse(text + strlen(prefixes[i].typed), decimal, unit, limit)
                       ? prefixes[i].sign
                       : NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        if (!g_str_has_suffix(text, suffixes[i].typed))
            continue;
        g_autofree char *number = g_strndup(text, strlen(text) - strlen(suffixes[i].typed));
        return cw_number_parse(number, decimal, unit, limit) ? suffixes[i].sign : NULL;
    }
    return NULL;
}

static gboolean parse_either_way(const char *text, double *value)
{
    return cw_number_parse(text, '.', NULL, value) || cw_number_parse(text, ',', NULL, value);
}

gboolean cw_is_band(const char *text)
{
    static const char *const joints[] = {" to ", "-", "–", "—", "~", "～", "至", "到", " à ", NULL};
    if (!*text || strlen(text) > LONGEST_BAND)
        return FALSE;
    for (const char *const *joint = joints; *joint; joint++) {
        const char *at = strstr(g_utf8_next_char(text), *joint);
        g_autofree char *first = at ? g_strndup(text, at - text) : NULL;
        double low = 0, high = 0;
        if (first && parse_either_way(first, &low) &&
            parse_either_way(at + strlen(*joint), &high) && low < high)
            return TRUE;
    }
    return FALSE;
}

int cw_infinity_sign(const char *text)
{
    static const char *const words[] = {"inf", "infinity", "∞", "1.#INF", NULL};
    gboolean negative = *text == '-';
    if (!cw_word_in(text + (negative || *text == '+'), words))
        return 0;
    return negative ? -1 : 1;
}
