#include "engine/base/format.h"

#include "engine/base/i18n.h"

#include <math.h>
#include <string.h>

#define LARGEST_PLAIN 1e15
#define SMALLEST_PLAIN 1e-7

static CwText print_double(char conversion, int precision, double value)
{
    CwText result;
    char format[16];
    g_snprintf(format, sizeof format, "%%.%d%c", precision, conversion);
    g_ascii_formatd(result.text, sizeof result.text, format, value);
    return result;
}

static CwText undefined(void)
{
    CwText result;
    g_strlcpy(result.text, _("undefined"), sizeof result.text);
    return result;
}

static CwText group_thousands(const char *digits, gboolean negative)
{
    CwText result = {0};
    char *out = result.text;
    if (negative && strpbrk(digits, "123456789i"))
        out = g_stpcpy(out, "−");
    for (size_t left = strspn(digits, "0123456789"); left > 0; left--) {
        *out++ = *digits++;
        if (left > 1 && left % 3 == 1)
            *out++ = ',';
    }
    g_stpcpy(out, digits);
    return result;
}

static CwText drop_trailing_zeros(CwText number)
{
    if (strchr(number.text, '.') && !strchr(number.text, 'e')) {
        char *last = number.text + strlen(number.text) - 1;
        while (*last == '0')
            *last-- = '\0';
        if (*last == '.')
            *last = '\0';
    }
    return number;
}

CwText cw_format_fixed(double value, int decimals)
{
    if (isnan(value))
        return undefined();
    CwText digits = fabs(value) < LARGEST_PLAIN
                        ? print_double('f', CLAMP(decimals, 0, 24), fabs(value))
                        : print_double('g', 4, fabs(value));
    return group_thousands(digits.text, value < 0);
}

CwText cw_format_count(double value)
{
    return cw_format_fixed(value, 0);
}

CwText cw_format_number(double value, int digits)
{
    if (!isfinite(value) || value == 0)
        return cw_format_fixed(value, 0);
    if (fabs(value) < SMALLEST_PLAIN)
        return group_thousands(print_double('g', digits, fabs(value)).text, value < 0);
    int magnitude = (int)floor(log10(fabs(value)));
    return drop_trailing_zeros(cw_format_fixed(value, digits - 1 - magnitude));
}

CwText cw_format_percent(double share)
{
    if (isnan(share))
        return undefined();
    double percent = 100 * share;
    double margin = MIN(fabs(percent), fabs(100 - percent));
    CwText result = margin < 1e-9 ? cw_format_fixed(percent, 0)
                    : margin < 0.095
                        ? drop_trailing_zeros(cw_format_fixed(percent, -(int)floor(log10(margin))))
                        : cw_format_fixed(percent, 1);
    g_strlcat(result.text, "%", sizeof result.text);
    return result;
}

CwText cw_format_percent_aligned(double share)
{
    if (isnan(share))
        return undefined();
    double percent = 100 * share;
    gboolean tiny = percent > 1e-9 && percent < 0.05,
             nearly_all = percent >= 99.95 && percent < 100 - 1e-9;
    CwText result;
    g_snprintf(result.text, sizeof result.text, "%s%.40s%%", tiny ? "<" : (nearly_all ? ">" : ""),
               cw_format_fixed(tiny || nearly_all ? CLAMP(percent, 0.1, 99.9) : percent, 1).text);
    return result;
}

CwText cw_format_exact(double value)
{
    for (int digits = 15; digits < 17; digits++) {
        CwText result = print_double('g', digits, value);
        if (g_ascii_strtod(result.text, NULL) == value)
            return result;
    }
    return print_double('g', 17, value);
}

gboolean cw_parse_number(const char *text, double *value)
{
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    if (end == text || strpbrk(text, "xX"))
        return FALSE;
    while (g_ascii_isspace(*end))
        end++;
    return *end == '\0' && isfinite(*value);
}

double cw_roundest_between(double low, double high)
{
    if (low <= 0 && high >= 0 && low < high)
        return 0;
    for (int power = (int)ceil(log10(fmax(fabs(low), fabs(high)))), tried = 0;
         low < high && tried < 16; power--, tried++) {
        for (int halved = 0; halved < 2; halved++) {
            double step = pow(10, power) / (1 + halved),
                   value = round((low / 2 + high / 2) / step) * step;
            if (value >= low && value <= high)
                return power < 0 ? round(value * pow(10, 1 - power)) / pow(10, 1 - power) : value;
        }
    }
    return high;
}
