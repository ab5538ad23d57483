#include "engine/table/sentinels.h"

#include "engine/base/format.h"
#include "engine/base/quantile.h"
#include "engine/base/warnings.h"
#include "engine/table/markers.h"

#include <math.h>

/* A code lies more than this many times the range of the real values beyond them. */
#define FAR 2
#define MOST_CODES 16

typedef struct {
    double value;
    gsize count;
} Code;

/* 99, 999, 9998 and 996: the last codes that fit a field, as surveys and old systems use them. */
static gboolean is_top_of_field(double size)
{
    double next = pow(10, ceil(log10(size)));
    double lacking = next - size;
    if (size == floor(size))
        return lacking >= 1 && lacking <= 4 && next >= 100;
    return next >= 100 && (fabs(lacking - 0.1) < 1e-6 || fabs(lacking - 0.01) < 1e-6);
}

static const double others[] = {-9,     -999.25, -888,        888,        -8888, 8888,
                                -32768, 32767,   -2147483648, 2147483647, 65535, 4294967295};

static gboolean is_customary(double value)
{
    if (!(fabs(value) >= 9 && fabs(value) < 1e16))
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
        if (value == others[i])
            return TRUE;
    return is_top_of_field(fabs(value));
}

gboolean cw_sentinels_may_hold(const CwColumn *column)
{
    return column->type == CW_TYPE_NUMERIC && column->summary.distinct > 2 &&
           (is_customary(column->summary.min) || is_customary(column->summary.max));
}

CwUsualRange cw_sentinels_find_range(const CwColumn *column, gsize n_rows)
{
    CwUsualRange range = {INFINITY, -INFINITY};
    for (gsize row = 0; row < n_rows; row++) {
        double value = column->numbers[row];
        if ((value < range.min || value > range.max) && !is_customary(value))
            range = (CwUsualRange){MIN(range.min, value), MAX(range.max, value)};
    }
    return range;
}

/* Among prices of 19, 49 and 59, one of 999 is a price. */
static gboolean is_price(double value)
{
    double cents = fmod(round(100 * value), 100);
    return value > 0 && (cents == 99 || (cents == 0 && value > 9 && fmod(value, 10) == 9));
}

static gboolean is_far_outside(double value, CwUsualRange usual)
{
    double width = usual.max - usual.min;
    if (!(width > 0))
        return FALSE;
    if (value < usual.min)
        return value < 0 && (usual.min >= 0 || usual.min - value > FAR * width);
    return value - usual.max > FAR * width &&
           !(value < 1e4 && is_price(usual.min) && is_price(usual.max));
}

static void list_if_code(GArray *codes, double value, CwUsualRange usual)
{
    if (is_customary(value) && is_far_outside(value, usual))
        g_array_append_val(codes, value);
}

GArray *cw_sentinels_list(CwUsualRange usual)
{
    static const double lacking[] = {4, 3, 2, 1, 0.1, 0.01};
    GArray *codes = g_array_new(FALSE, FALSE, sizeof(double));
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
        list_if_code(codes, others[i], usual);
    for (int digits = 2; digits < 16; digits++)
        for (gsize i = 0; i < 2 * G_N_ELEMENTS(lacking); i++)
            list_if_code(codes, (i % 2 ? -1 : 1) * (pow(10, digits) - lacking[i / 2]), usual);
    g_array_sort(codes, cw_compare_numbers);
    return codes;
}

static guint count_codes(const CwColumn *column, gsize n_rows, CwUsualRange usual, Code *codes)
{
    guint n_codes = 0;
    for (gsize row = 0; row < n_rows; row++) {
        cw_scratch_step(column->scratch, row);
        double value = column->numbers[row];
        if (!(value < usual.min || value > usual.max))
            continue;
        guint place = 0;
        while (place < n_codes && codes[place].value != value)
            place++;
        if (place < n_codes)
            codes[place].count++;
        else if (n_codes < MOST_CODES && is_far_outside(value, usual) && is_customary(value))
            codes[n_codes++] = (Code){value, 1};
    }
    return n_codes;
}

static gboolean copy_numbers(CwColumn *result, const CwColumn *column, gsize n_rows, GError **error)
{
    CwScratch *scratch = column->scratch;
    *result = *column;
    result->name = g_strdup(column->name);
    result->numbers = cw_scratch_array(scratch, double, n_rows, error);
    result->infinities = result->numbers && column->infinities
                             ? cw_scratch_array(scratch, gint8, n_rows, error)
                             : NULL;
    if (!result->numbers || (column->infinities && !result->infinities)) {
        cw_column_clear(result);
        return FALSE;
    }
    for (gsize row = 0; row < n_rows; row++) {
        cw_scratch_step(scratch, row);
        result->numbers[row] = column->numbers[row];
        if (column->infinities)
            result->infinities[row] = column->infinities[row];
    }
    return TRUE;
}

static gboolean remove_codes(const CwTable *table, guint index, const CwColumn *column,
                             CwUsualRange usual, gboolean spares_lone, CwColumn *result,
                             GPtrArray *warnings, GError **error)
{
    *result = (CwColumn){0};
    Code codes[MOST_CODES];
    guint n_codes = count_codes(column, table->n_rows, usual, codes);
    for (const Code *code = codes; code < codes + n_codes; code++) {
        /* A lone 97 is as likely to be a real outlier. */
        if ((spares_lone && code->count == 1 && code->value > 0 && code->value < 100) ||
            cw_markers_judge_number(table->markers, index, code->value) == CW_MARKED_PRESENT)
            continue;
        if (!result->numbers && !copy_numbers(result, column, table->n_rows, error))
            return FALSE;
        for (gsize row = 0; row < table->n_rows; row++) {
            cw_scratch_step(result->scratch, row);
            if (result->numbers[row] == code->value)
                result->numbers[row] = NAN;
        }
        result->n_missing += code->count;
        cw_warn(warnings, CW_WARN_SENTINEL, column->name, .count = code->count,
                .value = cw_format_exact(code->value).text);
    }
    if (result->numbers)
        result->summary = cw_column_summarise(result, NULL, table->n_rows);
    return TRUE;
}

gboolean cw_sentinels_remove(const CwTable *table, guint index, const CwColumn *column,
                             CwUsualRange usual, CwColumn *result, GPtrArray *warnings,
                             GError **error)
{
    return remove_codes(table, index, column, usual, TRUE, result, warnings, error);
}

gboolean cw_sentinels_remove_from_new(const CwTable *table, guint index, const CwColumn *column,
                                      CwUsualRange usual, CwColumn *result, GPtrArray *warnings,
                                      GError **error)
{
    return remove_codes(table, index, column, usual, FALSE, result, warnings, error);
}
