#include "engine/values/number.h"

#include <math.h>
#include <string.h>

#define MAX_LENGTH 400
#define MAX_EXACT_DIGITS 19
#define MAX_EXACT_POWER_OF_TEN 22
#define MAX_POWER_OF_FIVE 27 /* the last that is below 2^63 */

static const double powers_of_ten[MAX_EXACT_POWER_OF_TEN + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static inline gboolean is_digit(char character)
{
    return (unsigned)(character - '0') < 10;
}

/* digits × 10^exponent, correctly rounded, or FALSE if that takes more than 128 bits. */
static inline gboolean scale_exactly(guint64 digits, int exponent, double *value)
{
    /* Both operands are exact, so there is only one rounding (Clinger 1990). */
    if (digits <= (1ULL << 53) && ABS(exponent) <= MAX_EXACT_POWER_OF_TEN) {
        *value = exponent < 0 ? (double)digits / powers_of_ten[-exponent]
                              : (double)digits * powers_of_ten[exponent];
        return TRUE;
    }
#ifdef __SIZEOF_INT128__
    if (digits > 0 && exponent <= 0 && exponent >= -MAX_POWER_OF_FIVE) {
        guint64 divisor = 1;
        for (int i = 0; i < -exponent; i++)
            divisor *= 5;
        /* The quotient has 62 to 64 bits; its last one stands for any remainder. */
        int shift = __builtin_clzll(digits) + 63 - __builtin_clzll(divisor);
        unsigned __int128 dividend = (unsigned __int128)digits << shift;
        guint64 quotient = (guint64)(dividend / divisor);
        quotient |= (unsigned __int128)quotient * divisor != dividend;
        *value = ldexp((double)quotient, exponent - shift);
        return TRUE;
    }
#endif
    return FALSE;
}

static double parse_slowly(const char *text, char decimal)
{
    char copy[MAX_LENGTH + 1];
    if (g_strlcpy(copy, text, sizeof copy) >= sizeof copy)
        return NAN;
    char *mark = strchr(copy, decimal);
    if (mark)
        *mark = '.';
    return g_ascii_strtod(copy, NULL);
}

/* Reads e+12 if it is there. NULL if it is malformed. */
static inline const char *read_exponent(const char *at, int *exponent)
{
    if (*at != 'e' && *at != 'E')
        return at;
    gboolean negative = *++at == '-';
    at += negative || *at == '+';
    if (!is_digit(*at))
        return NULL;
    int size = 0;
    for (; is_digit(*at); at++)
        size = MIN(size * 10 + (*at - '0'), 100000);
    *exponent += negative ? -size : size;
    return at;
}

gboolean cw_number_parse_plain(const char *text, char decimal, double *value)
{
    gboolean negative = *text == '-';
    const char *first = text + (negative || *text == '+'), *at = first;
    guint64 digits = 0;
    for (; is_digit(*at); at++)
        digits = digits * 10 + (*at - '0');
    int n_digits = (int)(at - first), exponent = 0;
    if (*at == decimal) {
        const char *fraction = ++at;
        for (; is_digit(*at); at++)
            digits = digits * 10 + (*at - '0');
        exponent = (int)(fraction - at);
        n_digits -= exponent;
    }
    at = read_exponent(at, &exponent);
    if (n_digits == 0 || !at || *at)
        return FALSE;
    for (at = first; n_digits > MAX_EXACT_DIGITS && (*at == '0' || *at == decimal); at++)
        n_digits -= *at == '0';
    if (n_digits > MAX_EXACT_DIGITS || !scale_exactly(digits, exponent, value))
        *value = parse_slowly(first, decimal);
    if (negative)
        *value = -*value;
    return isfinite(*value);
}

/* To ASCII, with every currency sign as '$'. 0 for a character that has no place in a number. */
static char simplify(gunichar character)
{
    if (character >= 0xff01 && character <= 0xff5e)
        character -= 0xff01 - '!';
    if (character < 0x80)
        return (char)character;
    if (character == 0x2212 || character == 0x2013)
        return '-';
    if (character == 0x2019)
        return '\'';
    if (g_unichar_isspace(character))
        return ' ';
    gboolean yuan_or_yen = character == 0x5143 || character == 0x5186;
    return yuan_or_yen || g_unichar_type(character) == G_UNICODE_CURRENCY_SYMBOL ? '$' : 0;
}

typedef struct {
    const char *begin, *end;
    guint minuses, percents, currencies;
} Affixes;

static gsize currency_length(const Affixes *self, gboolean at_end)
{
    static const char *const names[] = {"US$", "NT$", "HK$", "AU$", "CA$", "NZ$", "R$",  "A$",
                                        "C$",  "S$",  "$",   "USD", "EUR", "GBP", "CHF", "JPY",
                                        "CNY", "RMB", "TWD", "INR", "CAD", "AUD", "SEK", "kr"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        gsize length = strlen(names[i]);
        if ((gsize)(self->end - self->begin) >= length &&
            memcmp(at_end ? self->end - length : self->begin, names[i], length) == 0)
            return length;
    }
    return 0;
}

/* Takes one sign, space or currency off either end. FALSE when there are no more. */
static gboolean strip_affix(Affixes *self)
{
    if (self->end - self->begin < 2)
        return FALSE;
    char first = *self->begin, last = self->end[-1];
    if (first == '(' && last == ')') {
        self->minuses++;
        self->begin++;
        self->end--;
    } else if (first == ' ' || first == '-' || first == '+') {
        self->minuses += first == '-';
        self->begin++;
    } else if (last == ' ' || last == '-' || last == '%') {
        self->minuses += last == '-';
        self->percents += last == '%';
        self->end--;
    } else {
        gsize before = is_digit(first) ? 0 : currency_length(self, FALSE);
        gsize after = before || is_digit(last) ? 0 : currency_length(self, TRUE);
        self->begin += before;
        self->end -= after;
        self->currencies += before + after > 0;
        return before + after > 0;
    }
    return TRUE;
}

/* Copies the number without its thousands separators, if they stand where they should: groups of
 * three, or of two before the last as in India. */
static char *ungroup(const char *at, const char *end, char decimal, char *out)
{
    const char *first = at;
    char separator = 0;
    int group = 0;
    for (; at < end && *at != decimal && *at != 'e' && *at != 'E'; at++) {
        if (is_digit(*at)) {
            *out++ = *at;
            group++;
            continue;
        }
        gboolean fits = separator ? *at == separator && group >= 2 : group >= 1 && *first != '0';
        if (!fits || group > 3 || !strchr(",. '", *at))
            return NULL;
        separator = *at;
        group = 0;
    }
    if (separator && group != 3)
        return NULL;
    memcpy(out, at, end - at);
    return out + (end - at);
}

gboolean cw_number_parse(const char *text, char decimal, const char *unit, double *value)
{
    if (cw_number_parse_plain(text, decimal, value))
        return TRUE;
    gsize size = strlen(text), length = 0;
    if (size > MAX_LENGTH)
        return FALSE;
    if (unit && g_str_has_suffix(text, unit))
        size -= strlen(unit);
    char simple[MAX_LENGTH + 1], plain[MAX_LENGTH + 8];
    for (const char *at = text; at < text + size; at = g_utf8_next_char(at)) {
        simple[length] = simplify(g_utf8_get_char(at));
        if (!simple[length++])
            return FALSE;
    }
    Affixes affixes = {simple, simple + length};
    while (strip_affix(&affixes))
        if (affixes.minuses > 1 || affixes.percents + affixes.currencies > 1)
            return FALSE;
    char *end = ungroup(affixes.begin, affixes.end, decimal, plain);
    if (!end)
        return FALSE;
    g_stpcpy(end, affixes.percents ? "e-2" : "");
    if (!cw_number_parse_plain(plain, decimal, value))
        return FALSE;
    if (affixes.minuses)
        *value = -*value;
    return TRUE;
}
