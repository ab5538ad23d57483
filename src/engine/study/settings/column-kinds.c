/* The settings that say what columns are for. Most are ways to edit the one list of choices. */
#include "engine/base/warnings.h"
#include "engine/study/settings/kinds.h"

#include "engine/base/i18n.h"
#include "engine/base/list.h"
#include <string.h>

typedef gboolean (*Lists)(const CwSetting *setting, const CwColumnChoice *choice);

static GArray *listed(const CwSetting *setting, const CwStudy *study, Lists lists)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(CwColumnChoice));
    const GArray *all = study->roles.columns;
    for (guint i = 0; all && i < all->len; i++)
        if (lists(setting, &g_array_index(all, CwColumnChoice, i)))
            g_array_append_val(found, g_array_index(all, CwColumnChoice, i));
    return found;
}

static void add_names(const CwSetting *setting, const CwStudy *study, Lists lists,
                      GPtrArray *values)
{
    g_autoptr(GArray) choices = listed(setting, study, lists);
    for (guint i = 0; i < choices->len; i++)
        g_ptr_array_add(values, g_strdup(g_array_index(choices, CwColumnChoice, i).column));
}

static gboolean has_role(const CwSetting *setting, const CwColumnChoice *choice)
{
    return choice->role == (CwRole)setting->variant;
}

static gboolean parse_role(const CwSetting *setting, CwStudy *study, const char *text,
                           GError **error)
{
    cw_roles_set_role(&study->roles, text, setting->variant);
    return TRUE;
}

static void format_role(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                        GPtrArray *values)
{
    add_names(setting, study, has_role, values);
}

static void clear_role(const CwSetting *setting, CwStudy *study)
{
    g_autoptr(GArray) choices = listed(setting, study, has_role);
    for (guint i = 0; i < choices->len; i++)
        cw_roles_set_role(&study->roles, g_array_index(choices, CwColumnChoice, i).column,
                          CW_ROLE_GUESS);
}

const CwSettingKind cw_kind_role = {parse_role, format_role, .is_list = TRUE, .clear = clear_role};

static void forget_types(const CwSetting *setting, CwStudy *study, Lists lists)
{
    g_autoptr(GArray) choices = listed(setting, study, lists);
    for (guint i = 0; i < choices->len; i++)
        cw_roles_forget_type(&study->roles, g_array_index(choices, CwColumnChoice, i).column);
}

static gboolean has_type(const CwSetting *setting, const CwColumnChoice *choice)
{
    return choice->retyped && choice->type == (CwColumnType)setting->variant;
}

static gboolean parse_type(const CwSetting *setting, CwStudy *study, const char *text,
                           GError **error)
{
    cw_roles_set_type(&study->roles, text, setting->variant);
    return TRUE;
}

static void format_type(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                        GPtrArray *values)
{
    add_names(setting, study, has_type, values);
}

static void clear_type(const CwSetting *setting, CwStudy *study)
{
    forget_types(setting, study, has_type);
}

const CwSettingKind cw_kind_type = {parse_type, format_type, .is_list = TRUE, .clear = clear_type};

static gboolean has_other_type(const CwSetting *setting, const CwColumnChoice *choice)
{
    return choice->retyped && choice->type != CW_TYPE_NUMERIC &&
           choice->type != CW_TYPE_CATEGORICAL;
}

static gboolean parse_other_type(const CwSetting *setting, CwStudy *study, const char *text,
                                 GError **error)
{
    const char *equals = strrchr(text, '=');
    if (!equals)
        return cw_fail(error, CW_ERROR_USAGE,
                       _("“%s” names no type. Give a column and its type, such as opened=date."),
                       text);
    g_autofree char *column = g_strndup(text, equals - text);
    int type = cw_read_choice(equals + 1, cw_column_type_choices, error);
    if (type >= 0)
        cw_roles_set_type(&study->roles, column, type);
    return type >= 0;
}

static void format_other_types(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                               GPtrArray *values)
{
    g_autoptr(GArray) choices = listed(setting, study, has_other_type);
    for (guint i = 0; i < choices->len; i++) {
        const CwColumnChoice *choice = &g_array_index(choices, CwColumnChoice, i);
        g_ptr_array_add(values, g_strconcat(choice->column, "=",
                                            cw_column_type_choices[choice->type].id, NULL));
    }
}

static void clear_other_types(const CwSetting *setting, CwStudy *study)
{
    forget_types(setting, study, has_other_type);
}

const CwSettingKind cw_kind_other_types = {parse_other_type, format_other_types, .is_list = TRUE,
                                           .clear = clear_other_types};

static void get_column(gconstpointer entry, char **fields)
{
    const CwColumnChoice *choice = entry;
    fields[0] = g_strdup(choice->column);
    fields[1] = g_strdup(cw_role_choices[choice->role].id);
    fields[2] = g_strdup(choice->retyped ? cw_column_type_choices[choice->type].id : NULL);
}

static gboolean add_column(CwStudy *study, char *const *fields, GError **error)
{
    int role = fields[1] ? cw_read_choice(fields[1], cw_role_choices, error) : CW_ROLE_GUESS;
    int type =
        fields[2] && role >= 0 ? cw_read_choice(fields[2], cw_column_type_choices, error) : 0;
    if (role < 0 || type < 0)
        return FALSE;
    CwColumnChoice choice = {g_intern_string(fields[0]), role, fields[2] != NULL, type};
    if (!study->roles.columns)
        study->roles.columns = g_array_new(FALSE, FALSE, sizeof choice);
    g_array_append_val(study->roles.columns, choice);
    return TRUE;
}

static const CwRecords columns = {
    {{"name", .required = TRUE}, {"role"}, {"type"}}, get_column, add_column};

const CwSettingKind cw_kind_columns = {.size = sizeof(CwColumnChoice),
                                       .is_list = TRUE,
                                       .held = CW_HELD_SHARED_ARRAY,
                                       .records = &columns};

static gboolean parse_accepted(const CwSetting *setting, CwStudy *study, const char *text,
                               GError **error)
{
    return cw_accepted_append(&study->roles.accepted, text, error);
}

const CwSettingKind cw_kind_accepted = {parse_accepted, cw_format_list, sizeof(char *),
                                        .is_list = TRUE};

static gboolean parse_name(const CwSetting *setting, CwStudy *study, const char *text,
                           GError **error)
{
    const char *name = cw_read_text(text);
    return !name || cw_list_append(cw_setting_field(setting, study), name, error);
}

const CwSettingKind cw_kind_names = {parse_name, cw_format_list, sizeof(char *), .is_list = TRUE};

static gboolean parse_score(const CwSetting *setting, CwStudy *study, const char *text,
                            GError **error)
{
    study->scenario.score_column = g_intern_string(text);
    return TRUE;
}

/* A command gives the other columns of scores too, since many classes need one each. */
static void format_score(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                         GPtrArray *values)
{
    const char *judged = study->scenario.score_column;
    cw_format_interned(setting, study, in_full, values);
    if (in_full || !judged)
        return;
    g_autoptr(GArray) choices = listed(setting, study, has_role);
    for (guint i = 0; i < choices->len; i++)
        if (g_array_index(choices, CwColumnChoice, i).column != judged)
            g_ptr_array_add(values, g_strdup(g_array_index(choices, CwColumnChoice, i).column));
}

static char *judged_score(const CwSetting *setting, const CwStudy *study)
{
    return g_strdup(study->scenario.score_column ? study->scenario.score_column : "");
}

const CwSettingKind cw_kind_score = {parse_score, format_score, sizeof(char *),
                                     .in_force = judged_score};
