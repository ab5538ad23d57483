#include "report/words/area-words.h"

#include "engine/base/format.h"
#include "engine/base/placeholders.h"
#include "engine/values/date.h"

#include "engine/base/i18n.h"
#include <math.h>
#include <string.h>

#define SHORTEST_NAME 9 /* characters; that or a single word needs its column beside it */

static gboolean speaks_for_itself(const CwSchema *schema, guint own, const char *level)
{
    for (guint column = 0; column < schema->n_categorical; column++)
        if (column != own &&
            g_strv_contains((const char *const *)schema->categorical[column].levels, level))
            return FALSE;
    return g_utf8_strlen(level, -1) >= SHORTEST_NAME && strpbrk(level, " -") &&
           g_unichar_isalpha(g_utf8_get_char(level));
}

static char *name_value(double value, guint feature, const CwDataset *dataset)
{
    const CwSchema *schema = dataset->frame->schema;
    if (feature >= schema->n_numeric)
        return g_strdup(schema->categorical[feature - schema->n_numeric].levels[(guint)value]);
    return dataset->types[schema->numeric[feature].column] == CW_TYPE_DATE
               ? cw_date_to_string(ceil(value))
               : g_strdup(cw_format_number(value, 6).text);
}

static char *name_trait(const CwTrait *trait, const CwDataset *dataset)
{
    const CwSchema *schema = dataset->frame->schema;
    g_autofree char *value = name_value(trait->value, trait->feature, dataset),
                    *limit = name_value(trait->limit, trait->feature, dataset);
    if (trait->feature >= schema->n_numeric &&
        speaks_for_itself(schema, trait->feature - schema->n_numeric, value))
        return g_steal_pointer(&value);
    const char *const patterns[] = {
        [CW_TRAIT_IS] = C_("condition", "{column}: {value}"),
        [CW_TRAIT_BELOW] = "{column} < {value}",
        [CW_TRAIT_AT_LEAST] = "{column} ≥ {value}",
        [CW_TRAIT_BETWEEN] = "{value} ≤ {column} < {limit}",
        [CW_TRAIT_MISSING] = _("{column} missing"),
    };
    return cw_fill(patterns[*value ? trait->kind : CW_TRAIT_MISSING], "column",
                   cw_schema_feature_name(schema, trait->feature), "value", value, "limit", limit,
                   NULL);
}

char *cw_area_name(const CwArea *area, const CwDataset *dataset, gboolean in_lines)
{
    char *name = area->traits.count > 0 ? name_trait(&area->traits.each[0], dataset) : g_strdup("");
    for (guint i = 1; i < area->traits.count; i++) {
        g_autofree char *so_far = name, *next = name_trait(&area->traits.each[i], dataset);
        name = in_lines ? g_strconcat(so_far, "\n", next, NULL)
                        : g_strdup_printf(C_("conditions", "%s, %s"), so_far, next);
    }
    return name;
}

char *cw_area_counts(const CwArea *area, const CwDataset *dataset)
{
    return cw_fill(
        ngettext("{share} “{class}”, {count} row", "{share} “{class}”, {count} rows", area->n_rows),
        "share", cw_format_percent(area->share).text, "class",
        dataset->frame->schema->classes[area->label], "count",
        cw_format_count((double)area->n_rows).text, NULL);
}

char *cw_area_sentences(const CwArea *area, const CwDataset *dataset)
{
    if (area->n_rows == 0)
        return g_strdup(_("There are no original rows here."));
    g_autofree char *name = cw_area_name(area, dataset, FALSE);
    double usual = (double)dataset->class_counts[area->label] / (double)dataset->frame->n_rows;
    return cw_fill(
        *name
            ? _("What sets most of them apart: {name}. Of the original rows here, {share} are “{class}”, against {usual} in the whole table.")
            : _("Nothing simple sets them apart. Of the original rows here, {share} are “{class}”, against {usual} in the whole table."),
        "name", name, "share", cw_format_percent(area->share).text, "class",
        dataset->frame->schema->classes[area->label], "usual", cw_format_percent(usual).text, NULL);
}
