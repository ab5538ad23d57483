#include "engine/decision/business/todays-rule.h"

#include "engine/base/format.h"
#include "engine/values/typed-number.h"
#include "engine/values/words.h"

#include "engine/base/i18n.h"
#include <math.h>
#include <string.h>

static const char *const yes[] = {"1", "yes", "y", "true", "是", NULL};
static const char *const no[] = {"0", "no", "n", "false", "否", NULL};

gboolean cw_todays_rule_is_plain(const CwColumn *column)
{
    if (column->numbers)
        return column->summary.whole && column->summary.min >= 0 && column->summary.max <= 1;
    for (guint i = 0; i < column->levels->len; i++)
        if (!cw_word_in(column->levels->pdata[i], yes) && !cw_word_in(column->levels->pdata[i], no))
            return FALSE;
    return TRUE;
}

static char *list_values(const CwColumn *column)
{
    if (column->numbers)
        return g_strdup_printf(C_("interval", "%s to %s"),
                               cw_format_exact(column->summary.min).text,
                               cw_format_exact(column->summary.max).text);
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < column->levels->len; i++)
        cw_word_list(list, i, column->levels->pdata[i]);
    return g_string_free(list, FALSE);
}

/* A comparison, such as >=500, makes a condition of a column of numbers. */
static gboolean flag_numbers(const CwColumn *column, const char *value, const guint32 *table_rows,
                             gsize n_rows, guint8 *flagged)
{
    gboolean above = *value == '>', below = *value == '<';
    gboolean equal = !(above || below) || value[1] == '=';
    double bound = 0;
    if (!cw_parse_typed_number(value + strspn(value, "<>="), &bound, NULL))
        return FALSE;
    for (gsize row = 0; row < n_rows; row++) {
        double cell = column->numbers[table_rows[row]];
        flagged[row] =
            (equal && cell == bound) || (above && cell > bound) || (below && cell < bound);
    }
    return above || below || (bound >= column->summary.min && bound <= column->summary.max);
}

static gboolean flag_levels(const CwColumn *column, const char *value, const guint32 *table_rows,
                            gsize n_rows, guint8 *flagged)
{
    g_autofree guint8 *flags = g_new0(guint8, column->levels->len + 1);
    g_autofree char *wanted = value ? cw_word_key(value) : NULL;
    gboolean found = !value;
    for (guint i = 0; i < column->levels->len; i++) {
        g_autofree char *key = cw_word_key(column->levels->pdata[i]);
        found |= flags[i] = wanted ? g_str_equal(key, wanted) : cw_word_in(key, yes);
    }
    for (gsize row = 0; row < n_rows; row++)
        flagged[row] = flags[MIN(column->codes[table_rows[row]], column->levels->len)];
    return found;
}

static gboolean flag_rows(const CwColumn *column, const char *value, const guint32 *table_rows,
                          gsize n_rows, guint8 *flagged)
{
    /* A stray word among numbers was read as missing, and would pass for a no. */
    if (!value && (!cw_todays_rule_is_plain(column) || column->strays.count > 0))
        return FALSE;
    if (column->numbers)
        return flag_numbers(column, value ? value : ">0", table_rows, n_rows, flagged);
    return flag_levels(column, value, table_rows, n_rows, flagged);
}

guint8 *cw_todays_rule_read(const CwColumn *column, const char *value, const guint32 *table_rows,
                            gsize n_rows, GError **error)
{
    g_autofree guint8 *flagged = cw_try_new(guint8, n_rows, error);
    if (!flagged || flag_rows(column, value, table_rows, n_rows, flagged))
        return g_steal_pointer(&flagged);
    g_autofree char *values = list_values(column);
    if (value)
        g_set_error(error, CW_ERROR, CW_ERROR_INPUT,
                    _("The baseline “%s” is never “%s”. Name one of its values: %s."), column->name,
                    value, values);
    else if (cw_todays_rule_is_plain(column))
        g_set_error(
            error, CW_ERROR, CW_ERROR_INPUT,
            _("The baseline “%s” has words among its numbers, the first in row %s. Correct them, or name the value that means flagged."),
            column->name, cw_format_count(column->strays.rows[0] + 1).text);
    else
        g_set_error(
            error, CW_ERROR, CW_ERROR_INPUT,
            _("The baseline “%s” holds more than yes and no, or 1 and 0. Name the value that means flagged, as in COLUMN=VALUE. Its values: %s."),
            column->name, values);
    return NULL;
}
