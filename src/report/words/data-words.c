#include "report/words/data-words.h"

#include "engine/base/format.h"
#include "engine/values/date.h"
#include "engine/values/words.h"

#include "engine/base/i18n.h"
#include <math.h>

char *cw_describe_baseline(const CwDataset *dataset)
{
    const CwSchema *schema = dataset->frame->schema;
    CwText accuracy = cw_format_percent((double)dataset->class_counts[0] / dataset->frame->n_rows);
    if (schema->n_classes == 2) {
        g_autofree char *positive = cw_word_shorten(schema->classes[1]);
        return g_strdup_printf(_("Flagging nobody is %s accurate, and misses every “%s”."),
                               accuracy.text, positive);
    }
    g_autofree char *largest = cw_word_shorten(schema->classes[0]);
    return g_strdup_printf(
        _("Calling every row “%s” is %s accurate, and misses every other class."), largest,
        accuracy.text);
}

char *cw_describe_set_aside(const CwDataset *dataset)
{
    gsize count = dataset->n_set_aside;
    if (count == 0)
        return NULL;
    return g_strdup_printf(
        ngettext("%s labelled row is set aside.", "%s labelled rows are set aside.", count),
        cw_format_count(count).text);
}

char *cw_describe_values(const CwColumn *column)
{
    const CwSummary *summary = &column->summary;
    if (summary->count == 0)
        return g_strdup(_("empty"));
    if (column->codes)
        return g_strdup_printf(ngettext("%s value", "%s values", summary->distinct),
                               cw_format_count(summary->distinct).text);
    if (column->type == CW_TYPE_DATE) {
        g_autofree char *first = cw_date_to_string(floor(summary->min));
        g_autofree char *last = cw_date_to_string(floor(summary->max));
        return g_strdup_printf(C_("range", "%s to %s"), first, last);
    }
    return g_strdup_printf(_("%s to %s, mean %s"), cw_format_number(summary->min, 3).text,
                           cw_format_number(summary->max, 3).text,
                           cw_format_number(summary->mean, 3).text);
}
