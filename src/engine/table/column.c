#include "engine/base/format.h"
#include "engine/base/i18n.h"
#include "engine/table/table.h"
#include "engine/values/date.h"

#include <math.h>

#define MIN_TEXT_LEVELS 20

const CwChoice cw_column_type_choices[] = {
    [CW_TYPE_NUMERIC] = {"numeric", N_("Number")},
    [CW_TYPE_CATEGORICAL] = {"categorical", N_("Category")},
    [CW_TYPE_DATE] = {"date", N_("Date")},
    [CW_TYPE_TEXT] = {"text", N_("Text")},
    {NULL},
};

void cw_column_clear(CwColumn *self)
{
    g_clear_pointer(&self->name, g_free);
    cw_scratch_drop(self->scratch, g_steal_pointer(&self->numbers));
    cw_scratch_drop(self->scratch, g_steal_pointer(&self->codes));
    cw_scratch_drop(self->scratch, g_steal_pointer(&self->infinities));
    g_clear_pointer(&self->levels, g_ptr_array_unref);
}

gboolean cw_column_is_missing(const CwColumn *self, gsize row)
{
    return self->numbers ? isnan(self->numbers[row]) : self->codes[row] == CW_MISSING_CODE;
}

gboolean cw_words_are_text(gsize distinct, gsize count)
{
    return distinct >= MIN_TEXT_LEVELS && 2 * distinct > count;
}

void cw_column_tell_text_apart(CwColumn *self)
{
    if (self->codes && cw_words_are_text(self->summary.distinct, self->summary.count))
        self->type = CW_TYPE_TEXT;
}

gboolean cw_column_pick(const CwColumn *self, const guint32 *rows, const guint32 *order,
                        gsize count, CwColumn *result, GError **error)
{
    *result = *self;
    result->name = NULL;
    result->scratch = NULL;
    result->infinities = NULL;
    result->levels = self->levels ? g_ptr_array_ref(self->levels) : NULL;
    result->numbers = self->numbers ? cw_try_new(double, count, error) : NULL;
    result->codes = self->codes ? cw_try_new(guint32, count, error) : NULL;
    if (!result->numbers && !result->codes)
        return !self->numbers && !self->codes;
    for (gsize i = 0, last = 0; i < count; i++) {
        guint32 row = rows[order[i]];
        cw_scratch_jump(self->scratch, row, &last);
        if (result->numbers)
            result->numbers[order[i]] = self->numbers[row];
        else
            result->codes[order[i]] = self->codes[row];
    }
    return TRUE;
}

char *cw_column_cell_text(const CwColumn *self, gsize row)
{
    if (cw_column_is_missing(self, row))
        return g_strdup("");
    if (self->type == CW_TYPE_DATE)
        return cw_date_to_string(self->numbers[row]);
    if (self->numbers)
        return g_strdup(cw_format_exact(self->numbers[row]).text);
    return g_strdup(self->levels->pdata[self->codes[row]]);
}

static CwSummary summarise_codes(const CwColumn *self, const guint32 *rows, gsize count)
{
    CwSummary summary = {.min = NAN, .max = NAN, .mean = NAN};
    g_autofree guint8 *seen = g_new0(guint8, self->levels->len + 1);
    for (gsize i = 0; i < count; i++) {
        cw_scratch_step(self->scratch, i);
        guint32 code = self->codes[rows ? rows[i] : i];
        if (code == CW_MISSING_CODE)
            continue;
        summary.count++;
        summary.distinct += !seen[code];
        seen[code] = TRUE;
    }
    return summary;
}

static inline gsize note_value(double *seen, gsize n_seen, double value)
{
    gsize i = 0;
    while (i < n_seen && seen[i] != value)
        i++;
    seen[i] = value;
    return MAX(n_seen, i + 1);
}

CwSummary cw_column_summarise(const CwColumn *self, const guint32 *rows, gsize count)
{
    if (self->codes)
        return summarise_codes(self, rows, count);
    CwSummary summary = {.min = INFINITY, .max = -INFINITY, .whole = TRUE};
    double seen[CW_FEW_VALUES + 1];
    long double sum = 0;
    for (gsize i = 0; i < count; i++) {
        cw_scratch_step(self->scratch, i);
        double value = self->numbers[rows ? rows[i] : i];
        if (isnan(value))
            continue;
        summary.count++;
        sum += value;
        summary.min = MIN(summary.min, value);
        summary.max = MAX(summary.max, value);
        summary.whole = summary.whole && value == floor(value);
        if (summary.distinct <= CW_FEW_VALUES)
            summary.distinct = note_value(seen, summary.distinct, value);
    }
    if (summary.count == 0)
        return (CwSummary){.min = NAN, .max = NAN, .mean = NAN};
    summary.mean = (double)(sum / summary.count);
    return summary;
}
