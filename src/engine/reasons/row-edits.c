#include "engine/reasons/row-edits.h"

#include "engine/base/list.h"
#include "engine/values/typed-number.h"
#include "engine/values/words.h"

#include "engine/base/i18n.h"
#include <string.h>

static gboolean set_number(double *cell, const CwColumn *column, const char *text, GError **error)
{
    *cell = NAN;
    if (!*text || (column->type == CW_TYPE_DATE ? cw_date_parse(text, column->dates, cell)
                                                : cw_parse_typed_number(text, cell, NULL)))
        return TRUE;
    return cw_fail(
        error, CW_ERROR_INPUT,
        _("“%s” will not do for “%s”. Give a value like the column’s own, or nothing for a missing one."),
        text, column->name);
}

static gboolean set_level(guint32 *cell, const CwCategoricalFeature *feature, const char *text,
                          GError **error)
{
    g_autofree char *wanted = cw_level_key(text);
    *cell = feature->n_levels;
    for (guint level = 0; level < feature->n_levels; level++) {
        g_autofree char *key = cw_level_key(feature->levels[level]);
        if (g_str_equal(feature->levels[level], text) ||
            (*cell == feature->n_levels && g_str_equal(key, wanted)))
            *cell = level;
    }
    return *cell < feature->n_levels ||
           cw_fail(error, CW_ERROR_INPUT,
                   _("The column “%s” never holds “%s”, so the model knows nothing of it."),
                   feature->name, text);
}

/* A column's name may hold an equals sign too. */
static int find_edited_column(const CwTable *table, const char *edit, const char **value,
                              GError **error)
{
    for (const char *sign = strchr(edit, '='); sign; sign = strchr(sign + 1, '=')) {
        g_autofree char *name = g_strndup(edit, sign - edit);
        int column = cw_table_find_column(table, name, strchr(sign + 1, '=') ? NULL : error);
        *value = sign + 1;
        if (column >= 0 || !strchr(sign + 1, '='))
            return column;
    }
    g_set_error(error, CW_ERROR, CW_ERROR_USAGE,
                _("“%s” is no change to a row. Write it as COLUMN=VALUE."), edit);
    return -1;
}

static gboolean apply_edit(CwFrame *row, const CwDataset *dataset, const char *edit, guint8 *edited,
                           GError **error)
{
    const char *value = NULL;
    int index = find_edited_column(dataset->table, edit, &value, error);
    if (index < 0)
        return FALSE;
    const CwColumn *column = dataset->columns[index];
    const CwSchema *schema = row->schema;
    guint feature = cw_schema_find_feature(schema, column->name);
    if (feature == CW_NO_FEATURE)
        return cw_fail(error, CW_ERROR_INPUT,
                       _("The model does not use “%s”, so changing it would change nothing."),
                       column->name);
    edited[feature] = TRUE;
    return feature < schema->n_numeric
               ? set_number(&row->numbers[feature], column, value, error)
               : set_level(&row->codes[feature - schema->n_numeric],
                           &schema->categorical[feature - schema->n_numeric], value, error);
}

gboolean cw_row_edit(CwFrame *row, const CwDataset *dataset, const char *edits, guint8 *edited,
                     GError **error)
{
    g_auto(GStrv) each = cw_list_split(edits);
    for (char **edit = each; *edit; edit++)
        if (!apply_edit(row, dataset, *edit, edited, error))
            return FALSE;
    return TRUE;
}

const char *cw_row_edits_set(const char *edits, const char *column, const char *value)
{
    g_autofree char *start = g_strconcat(column, "=", NULL),
                    *edit = g_strconcat(start, value, NULL);
    g_auto(GStrv) each = cw_list_split(edits);
    for (char **earlier = each; *earlier; earlier++)
        if (g_str_has_prefix(*earlier, start))
            edits = cw_list_remove(edits, *earlier);
    return cw_list_add(edits, edit);
}
