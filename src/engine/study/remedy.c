#include "engine/study/remedy.h"

#include "engine/base/list.h"
#include "engine/study/settings/kinds.h"

typedef struct {
    const CwSetting *setting;
    const CwWarning *warning;
    const CwTable *table;
    CwStudy *study;
    const char *value;
} Edit;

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

static void withdraw_accepted(const Edit *self)
{
    g_auto(GStrv) parts = g_strsplit(self->value, ":", 2);
    withdraw_acceptance(self, parts[0], parts[1]);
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

static void withdraw_role(const Edit *self)
{
    withdraw_column_choice(self, FALSE);
    withdraw_acceptance(self, cw_warning_info(self->warning)->code, self->value);
}

static void withdraw_tidying(const Edit *self)
{
    int choice = cw_read_choice(self->value, cw_tidy_choices, NULL);
    self->study->roles.tidy &= choice < 0 ? G_MAXUINT : ~(1U << choice);
}

/* The table's lists are the study's with exact column names, as the warning has them. */
static void withdraw_marker(const Edit *self)
{
    CwReadOptions *reading = &self->study->reading;
    if (g_str_equal(self->setting->name, "missing"))
        reading->missing = cw_list_remove(self->table->options.missing, self->value);
    else
        reading->not_missing = cw_list_remove(self->table->options.not_missing, self->value);
}

static void withdraw(const Edit *self)
{
    const CwSettingKind *kind = self->setting->kind;
    if (kind == &cw_kind_accepted)
        withdraw_accepted(self);
    else if (kind == &cw_kind_role)
        withdraw_role(self);
    else if (kind == &cw_kind_type)
        withdraw_column_choice(self, TRUE);
    else if (kind == &cw_kind_flags)
        withdraw_tidying(self);
    else if (kind == &cw_kind_markers)
        withdraw_marker(self);
    else
        cw_setting_reset(self->setting, self->study);
}

void cw_remedy_apply(const CwRemedy *remedy, const CwWarning *warning, const CwTable *table,
                     CwStudy *study)
{
    const CwSetting *setting = cw_setting_find(remedy->option);
    g_autofree char *value = cw_warning_remedy_value(warning, remedy);
    if (remedy->withdraws)
        withdraw(&(Edit){setting, warning, table, study, value});
    else
        cw_setting_give(setting, study, value, NULL);
}
