#include "report/words/amounts.h"

#include "engine/base/i18n.h"
#include <string.h>

#define ROWS_SAMPLED 500
#define MOST_DECIMALS 6

const char *cw_decision_currency(const CwDecision *decision)
{
    return decision->has_costs ? decision->terms.currency : NULL;
}

static CwText add_currency(CwText digits, double amount, const char *currency)
{
    if (isnan(amount))
        return digits;
    g_autofree char *sign =
        g_utf8_substring(currency ? currency : "", 0,
                         currency ? MIN(g_utf8_strlen(currency, -1), CW_LONGEST_CURRENCY) : 0);
    const char *minus = amount < 0 ? "−" : "";
    /* A sign such as $ or NT$ goes before the number, and a name such as EUR or 元 after it. */
    gboolean before =
        !*sign || g_unichar_type(g_utf8_get_char(g_utf8_prev_char(sign + strlen(sign)))) ==
                      G_UNICODE_CURRENCY_SYMBOL;
    CwText result;
    g_snprintf(result.text, sizeof result.text, before ? "%s%s%s" : "%s%s\u00a0%s", minus,
               before ? sign : digits.text, before ? digits.text : sign);
    return result;
}

CwText cw_format_money(double amount, const char *currency)
{
    double size = fabs(amount);
    CwText digits = size >= 1000 || size == round(size)
                        ? cw_format_count(size)
                        : (size >= 0.1 ? cw_format_fixed(size, 2) : cw_format_number(size, 2));
    return add_currency(digits, amount, currency);
}

CwText cw_format_cents(double amount, const char *currency)
{
    return add_currency(cw_format_fixed(fabs(amount), 2), round(100 * amount), currency);
}

CwText cw_format_threshold(double threshold)
{
    double gap = fabs(1 - threshold);
    int nines = gap > 0 && gap < 0.01 ? (int)MIN(-log10(gap) - 1, 12) : 0;
    return cw_format_number(threshold, 3 + nines);
}

CwText cw_format_share(double share)
{
    CwText result = cw_format_number(100 * share, share < 0.1 ? 2 : 3);
    g_strlcat(result.text, "%", sizeof result.text);
    return result;
}

CwText cw_format_rows(double rows)
{
    return rows >= 100 || fabs(rows - round(rows)) < 0.05 ? cw_format_count(rows)
                                                          : cw_format_fixed(rows, 1);
}

static gboolean is_shown_by(double value, int decimals)
{
    double scaled = fabs(value) * pow(10, decimals);
    return fabs(scaled - round(scaled)) <= 1e-13 * scaled;
}

int cw_column_decimals(const CwColumn *column, gsize n_rows)
{
    if (column->type != CW_TYPE_NUMERIC)
        return -1;
    int decimals = !column->summary.whole;
    for (gsize row = 0; row < n_rows; row += n_rows / ROWS_SAMPLED + 1)
        while (decimals < MOST_DECIMALS && isfinite(column->numbers[row]) &&
               !is_shown_by(column->numbers[row], decimals))
            decimals++;
    return decimals;
}

CwText cw_format_cell(double value, int decimals)
{
    gboolean hidden = !is_shown_by(value, decimals) &&
                      (decimals < MOST_DECIMALS || fabs(value) < pow(10, -MOST_DECIMALS));
    if (decimals < 0 || hidden || !(fabs(value) < 1e15))
        return cw_format_exact(value);
    CwText result;
    char format[16];
    g_snprintf(format, sizeof format, "%%.%df", decimals);
    g_ascii_formatd(result.text, sizeof result.text, format, value);
    return result;
}

CwText cw_format_metric(CwMetric metric, double value, const char *currency)
{
    CwMetricUnit unit = cw_metric_info(metric)->unit;
    if (unit == CW_UNIT_MONEY)
        return cw_format_money(value, currency);
    if (unit == CW_UNIT_PERCENT)
        return cw_format_percent(value);
    if (unit == CW_UNIT_DECIMAL)
        return value != 0 && fabs(value) < 0.01 ? cw_format_number(value, 2)
                                                : cw_format_fixed(value, 3);
    CwText result = cw_format_fixed(value, 1);
    if (!isnan(value))
        g_strlcat(result.text, "×", sizeof result.text);
    return result;
}

char *cw_format_metric_interval(CwMetric metric, CwInterval interval, const char *currency)
{
    if (isnan(interval.low))
        return g_strdup(cw_format_count(NAN).text);
    if (metric == CW_METRIC_COST && interval.high - interval.low >= 5)
        interval = (CwInterval){floor(interval.low), ceil(interval.high)};
    /* Translators: the two ends of an interval. */
    return g_strdup_printf(C_("interval", "%s to %s"),
                           cw_format_metric(metric, interval.low, currency).text,
                           cw_format_metric(metric, interval.high, currency).text);
}

void cw_share_out(double *parts, guint count, double total, double step)
{
    g_autofree double *rests = g_new0(double, count + 1);
    double sum = 0;
    for (guint i = 0; i < count; i++) {
        double rounded = round(parts[i] / step) * step;
        rests[i] = parts[i] == 0 ? NAN : parts[i] - rounded;
        sum += parts[i] = rounded;
    }
    for (guint turn = 0; turn < count && fabs(total - sum) > step / 2; turn++) {
        double move = total > sum ? step : -step;
        guint most = 0;
        for (guint i = 1; i < count; i++)
            most = isnan(rests[most]) || rests[i] * move > rests[most] * move ? i : most;
        parts[most] += move;
        rests[most] -= move;
        sum += move;
    }
}

CwInterval cw_round_outwards(CwInterval interval)
{
    double width = interval.high - interval.low;
    double step = width > 0 ? pow(10, floor(log10(width)) - 1) : 1;
    while (interval.low > 0 && step > interval.low)
        step /= 10;
    return (CwInterval){floor(interval.low / step) * step, ceil(interval.high / step) * step};
}
