#include "engine/study/remedy.h"

#include "engine/table/classes.h"

#include <glib/gi18n.h>

static gboolean has_values(const CwWarning *warning, const CwDataset *dataset)
{
    int index = cw_table_find_column(dataset->table, warning->column, NULL);
    return index >= 0 && dataset->columns[index]->summary.count > 0;
}

static gboolean is_retyped_from(const CwWarning *warning, const CwDataset *dataset,
                                CwColumnType type)
{
    int index = cw_table_find_column(dataset->table, warning->column, NULL);
    return index >= 0 && dataset->table->columns[index].type == type &&
           dataset->types[index] != type;
}

static gboolean was_numbers(const CwWarning *warning, const CwDataset *dataset)
{
    return is_retyped_from(warning, dataset, CW_TYPE_NUMERIC);
}

static gboolean was_dates(const CwWarning *warning, const CwDataset *dataset)
{
    return is_retyped_from(warning, dataset, CW_TYPE_DATE);
}

static gboolean is_marked(const CwWarning *warning, const CwDataset *dataset)
{
    return warning->column != NULL;
}

static gboolean has_typos(const CwWarning *warning, const CwDataset *dataset)
{
    const CwSchema *schema = dataset->frame->schema;
    for (guint label = 0; label < schema->n_classes; label++)
        if (cw_labels_intended(schema->classes, schema->n_classes, dataset->class_counts, label) >=
            0)
            return TRUE;
    return FALSE;
}

static gboolean leaves_two_classes(const CwWarning *warning, const CwDataset *dataset)
{
    return dataset->frame->schema->n_classes > 2 && dataset->class_counts[1] >= CW_TINY_CLASS;
}

static const struct {
    const char *code;
    CwRemedy remedy;
    gboolean (*applies)(const CwWarning *warning, const CwDataset *dataset); /* NULL: always */
} known[] = {
    {"leak", {N_("Ignore Column"), CW_REMEDY_ROLE, CW_ROLE_IGNORED}},
    {"identifier", {N_("Use Anyway"), CW_REMEDY_ROLE, CW_ROLE_FEATURE}},
    {"constant", {N_("Use Anyway"), CW_REMEDY_ROLE, CW_ROLE_FEATURE}, has_values},
    {"stray-text", {N_("Read as Numbers"), CW_REMEDY_TYPE, CW_TYPE_NUMERIC}, was_numbers},
    {"stray-text", {N_("Read as Dates"), CW_REMEDY_TYPE, CW_TYPE_DATE}, was_dates},
    {"stray-text", {N_("Read as Categories"), CW_REMEDY_TYPE, CW_TYPE_CATEGORICAL}},
    {"duplicates", {N_("Keep One of Each"), CW_REMEDY_TIDY, CW_TIDY_DUPLICATES}},
    {"conflicting-labels", {N_("Set Aside"), CW_REMEDY_TIDY, CW_TIDY_CONFLICTS}},
    {"tiny-class", {N_("Merge"), CW_REMEDY_TIDY, CW_TIDY_TYPOS}, has_typos},
    {"tiny-class", {N_("Set Aside"), CW_REMEDY_TIDY, CW_TIDY_TINY_CLASSES}, leaves_two_classes},
    {"resampled", {N_("Keep Real Rows"), CW_REMEDY_TIDY, CW_TIDY_MADE_ROWS}, is_marked},
    {"ambiguous-number", {N_("Decimal Point"), CW_REMEDY_DECIMAL, '.'}},
    {"ambiguous-number", {N_("Decimal Comma"), CW_REMEDY_DECIMAL, ','}},
    {"ambiguous-date", {N_("Day First"), CW_REMEDY_DATES, CW_DATES_DAY_FIRST}},
    {"ambiguous-date", {N_("Month First"), CW_REMEDY_DATES, CW_DATES_MONTH_FIRST}},
};

guint cw_remedies_find(const CwWarning *warning, const CwDataset *dataset, CwRemedy *remedies)
{
    guint count = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(known); i++) {
        if (!g_str_equal(known[i].code, warning->code) ||
            (known[i].applies && !known[i].applies(warning, dataset)))
            continue;
        remedies[count] = known[i].remedy;
        remedies[count].label = _(known[i].remedy.label);
        remedies[count++].column = g_intern_string(warning->column);
    }
    return count;
}

void cw_remedy_apply(const CwRemedy *self, CwStudy *study)
{
    switch (self->kind) {
    case CW_REMEDY_ROLE:
        cw_roles_set_role(&study->roles, self->column, self->value);
        break;
    case CW_REMEDY_TYPE:
        cw_roles_set_type(&study->roles, self->column, self->value);
        break;
    case CW_REMEDY_TIDY:
        study->roles.tidy |= self->value;
        break;
    case CW_REMEDY_DECIMAL:
        study->reading.decimal = (char)self->value;
        break;
    case CW_REMEDY_DATES:
        study->reading.dates = self->value;
        break;
    }
}
