#include "engine/study/remedy.h"

#include "engine/base/list.h"

#include <string.h>

typedef struct {
    const CwRemedy *remedy;
    const CwWarning *warning;
    const CwTable *table;
    CwStudy *study;
    const char *value;
} Edit;

static guint index_of(const CwChoice *choices, const char *id)
{
    guint index = 0;
    while (!g_str_equal(choices[index].id, id))
        index++;
    return index;
}

/* The user may have named it by its number, or in another letter case. */
static gboolean names_column(const Edit *self, const char *typed, const char *column)
{
    return cw_table_find_column(self->table, typed, NULL) ==
           cw_table_find_column(self->table, column, NULL);
}

/* Acceptance of the code in every column goes too, or the warning would stay accepted. */
static void withdraw_acceptance(const Edit *self, const char *code, const char *column)
{
    const char **accepted = &self->study->roles.accepted;
    g_auto(GStrv) entries = cw_list_split(*accepted);
    for (char **entry = entries; *entry; entry++) {
        g_auto(GStrv) parts = g_strsplit(*entry, ":", 2);
        if (g_strcmp0(parts[0], code) == 0 &&
            (!parts[1] || !column || names_column(self, parts[1], column)))
            *accepted = cw_list_remove(*accepted, *entry);
    }
}

static void edit_accepted(const Edit *self)
{
    g_auto(GStrv) parts = g_strsplit(self->value, ":", 2);
    if (self->remedy->withdraws)
        withdraw_acceptance(self, parts[0], parts[1]);
    else
        self->study->roles.accepted = cw_list_add(self->study->roles.accepted, self->value);
}

static void withdraw_column_choice(const Edit *self, gboolean type)
{
    CwRoles *roles = &self->study->roles;
    g_autoptr(GArray) choices = roles->columns ? g_array_ref(roles->columns) : NULL;
    for (guint i = 0; choices && i < choices->len; i++) {
        const char *typed = g_array_index(choices, CwColumnChoice, i).column;
        if (!names_column(self, typed, self->value))
            continue;
        if (type)
            cw_roles_forget_type(roles, typed);
        else
            cw_roles_set_role(roles, typed, CW_ROLE_GUESS);
    }
}

static void edit_role(const Edit *self)
{
    if (self->remedy->withdraws) {
        withdraw_column_choice(self, FALSE);
        withdraw_acceptance(self, cw_warning_info(self->warning)->code, self->value);
        return;
    }
    gboolean used = g_str_equal(self->remedy->option, "use");
    cw_roles_set_role(&self->study->roles, self->value, used ? CW_ROLE_FEATURE : CW_ROLE_IGNORED);
}

static void edit_type(const Edit *self)
{
    if (self->remedy->withdraws)
        withdraw_column_choice(self, TRUE);
    else
        cw_roles_set_type(&self->study->roles, self->value,
                          index_of(cw_column_type_choices, self->remedy->option));
}

static void edit_tidy(const Edit *self)
{
    guint flag = 1U << index_of(cw_tidy_choices, self->value), *tidy = &self->study->roles.tidy;
    *tidy = self->remedy->withdraws ? *tidy & ~flag : *tidy | flag;
}

gboolean cw_reading_mark(CwReadOptions *reading, gboolean missing, const char *entry,
                         GError **error)
{
    const char **other = missing ? &reading->not_missing : &reading->missing;
    *other = cw_list_remove(*other, entry);
    return cw_list_append(missing ? &reading->missing : &reading->not_missing, entry, error);
}

/* The table's lists are the study's with exact column names, as the warning has them. */
static void edit_markers(const Edit *self)
{
    CwReadOptions *reading = &self->study->reading;
    if (!self->remedy->withdraws)
        cw_reading_mark(reading, FALSE, self->value, NULL);
    else if (g_str_equal(self->remedy->option, "missing"))
        reading->missing = cw_list_remove(self->table->options.missing, self->value);
    else
        reading->not_missing = cw_list_remove(self->table->options.not_missing, self->value);
}

static void edit_decimal(const Edit *self)
{
    self->study->reading.decimal = g_str_equal(self->value, "comma") ? ',' : '.';
}

static void edit_dates(const Edit *self)
{
    self->study->reading.dates = index_of(cw_date_order_choices, self->value);
}

static void edit_threshold(const Edit *self)
{
    cw_rule_parse(&self->study->terms.rule, self->value, NULL);
}

static void reset_cost_matrix(const Edit *self)
{
    cw_terms_clear(&self->study->terms);
}

void cw_remedy_apply(const CwRemedy *remedy, const CwWarning *warning, const CwTable *table,
                     CwStudy *study)
{
    static const struct {
        const char *option;
        void (*edit)(const Edit *self);
    } editors[] = {
        {"accept", edit_accepted},     {"use", edit_role},
        {"ignore", edit_role},         {"numeric", edit_type},
        {"categorical", edit_type},    {"tidy", edit_tidy},
        {"missing", edit_markers},     {"not-missing", edit_markers},
        {"decimal", edit_decimal},     {"dates", edit_dates},
        {"threshold", edit_threshold}, {"cost-matrix", reset_cost_matrix},
    };
    g_autofree char *value = cw_warning_remedy_value(warning, remedy);
    for (gsize i = 0; i < G_N_ELEMENTS(editors); i++)
        if (g_str_equal(editors[i].option, remedy->option))
            editors[i].edit(&(Edit){remedy, warning, table, study, value});
}
