#include "cli/options.h"

#include "engine/study/study-limits.h"

#include "engine/base/i18n.h"

static const CwOption table_options[] = {
    {"table", "NEW", N_("Use a saved study’s choices on this table"), .file = CW_FILE_READ},
    {"threads", "N", N_("How many threads to use; it never changes a result (default: all)")},
    {"save", "X.cwstudy", N_("Also save the study, with its whole table, ignored columns included"),
     .file = CW_FILE_WRITTEN},
    {NULL},
};

static const CwOption common_options[] = {
    {"json", NULL, N_("Print one JSON object instead of readable tables")},
    {NULL},
};

static void list_options(GPtrArray *list, const CwOption *options)
{
    for (; options && options->name; options++)
        g_ptr_array_add(list, g_memdup2(options, sizeof *options));
}

static gboolean fills_grid(const CwCommand *command, const CwSetting *setting)
{
    return setting->grid && command->takes & CW_TAKES_GRID;
}

GPtrArray *cw_command_list_options(const CwCommand *command)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    list_options(list, command->options);
    for (const CwSetting *setting = cw_settings(); setting->name; setting++) {
        const CwOption options[] = {
            {setting->name, setting->value_name, setting->help,
             setting->kind->is_list || setting->repeatable || fills_grid(command, setting),
             .choices = setting->choices,
             .file = setting->kind->held == CW_HELD_SOURCE ? CW_FILE_READ : CW_FILE_NONE,
             .setting = setting},
            {NULL}};
        if (setting->takes & command->takes)
            list_options(list, options);
    }
    if (command->takes & CW_TAKES_TABLE)
        list_options(list, table_options);
    list_options(list, common_options);
    return list;
}

static gboolean load_source(CwCall *call, const CwSetting *setting, const char *path,
                            GError **error)
{
    CwSource **source = cw_setting_field(setting, call->study);
    g_autoptr(CwJob) part = cw_job_part(call->job, 0);
    cw_source_unref(*source);
    *source = cw_source_load(path, part, error);
    return *source != NULL;
}

static gboolean give_all(CwCall *call, const CwSetting *setting, const char *const *values,
                         GError **error)
{
    for (; *values; values++) {
        if (setting->opposite && g_strv_contains(cw_call_options(call, setting->opposite), *values))
            return cw_fail(error, CW_ERROR_USAGE, _("“%s” cannot be given to both --%s and --%s."),
                           *values, setting->name, setting->opposite);
        if (!cw_setting_give(setting, call->study, *values, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean apply(CwCall *call, const CwSetting *setting, const char *const *values,
                      GError **error)
{
    if (setting->kind->held == CW_HELD_SOURCE)
        return load_source(call, setting, values[0], error);
    if (!give_all(call, setting, values, error))
        return FALSE;
    if (fills_grid(call->command, setting)) {
        const CwSetting *grid = cw_setting_find(setting->grid);
        cw_setting_reset(grid, call->study);
        give_all(call, grid, values, NULL);
    }
    /* Of several samplers, models or scores, the first is the current scenario's. */
    return setting->kind->is_list || cw_setting_give(setting, call->study, values[0], error);
}

gboolean cw_call_apply_settings(CwCall *call, GError **error)
{
    for (const CwSetting *setting = cw_settings(); setting->name; setting++) {
        const char *const *values = cw_call_options(call, setting->name);
        if (setting->takes & call->command->takes && *values &&
            !apply(call, setting, values, error)) {
            g_prefix_error(error, "--%s: ", setting->name);
            return FALSE;
        }
    }
    return cw_study_check_limits(call->study, error);
}
