#include "cli/opening.h"

#include "cli/arguments.h"
#include "cli/options.h"
#include "engine/handover/file/model-file.h"
#include "engine/handover/replace-table.h"
#include "engine/study/open.h"

#include "engine/base/i18n.h"

/* Any other would not be the model that was exported. */
static gboolean check_model_options(const CwCall *call, GError **error)
{
    g_autoptr(GPtrArray) options = cw_command_list_options(call->command);
    for (guint i = 0; i < options->len; i++) {
        const CwOption *option = options->pdata[i];
        gboolean judges_it =
            g_str_equal(option->name, "test") && call->command == &cw_command_evaluate;
        gboolean changes_it = option->setting ? !cw_frozen_takes(option->name) && !judges_it
                                              : g_str_equal(option->name, "save") ||
                                                    g_str_equal(option->name, "table");
        if (changes_it && cw_call_option(call, option->name))
            return cw_fail(
                error, CW_ERROR_USAGE,
                _("An exported model is frozen, so it does not take --%s. Change its study, and export that again."),
                option->name);
    }
    return TRUE;
}

static gboolean open_model(CwCall *call, const char *path, GError **error)
{
    if (!call->command->run_model)
        return cw_fail(
            error, CW_ERROR_USAGE,
            _("“%s” needs a table or a study. An exported model can be given to inspect, predict, evaluate and export."),
            call->command->name);
    g_autoptr(CwJob) part = cw_job_part(call->job, 0);
    g_autoptr(CwFrozen) saved =
        check_model_options(call, error) ? cw_frozen_open(path, part, error) : NULL;
    if (!saved)
        return FALSE;
    call->study = cw_study_copy(saved->policy.choices);
    return cw_call_apply_settings(call, error) &&
           (call->frozen = cw_frozen_with_choices(saved, call->study, error)) != NULL;
}

/* A script cannot be asked whether to go on without a choice that bears on the results. */
static gboolean replace_table(CwCall *call, const CwStudy *before, const char *path, GError **error)
{
    g_autoptr(CwJob) part = cw_job_part(call->job, 0);
    g_autoptr(CwSource) source = cw_source_load(path, part, error);
    g_autoptr(CwReplacement) replacement =
        source ? cw_study_replace_table(call->study, before, source, call->cache, part, error)
               : NULL;
    if (!replacement)
        return FALSE;
    if (replacement->loses_choices) {
        g_autofree char *misfits = cw_warnings_text(replacement->warnings);
        return cw_fail(
            error, CW_ERROR_INPUT,
            _("Some of the study’s choices no longer fit. Change them with options, or mend the table.\n%s"),
            misfits);
    }
    cw_study_unref(call->study);
    call->study = cw_study_ref(replacement->study);
    cw_warnings_accept(replacement->warnings, call->study->roles.accepted);
    cw_warnings_extend(call->warnings, replacement->warnings);
    return TRUE;
}

gboolean cw_call_open(CwCall *call, GError **error)
{
    const char *path = cw_call_option(call, CW_FILE_ARGUMENT),
               *table = cw_call_option(call, "table");
    if (cw_is_model_path(path))
        return open_model(call, path, error);
    g_autoptr(CwJob) part = cw_job_part(call->job, 0);
    g_autoptr(CwStudy) saved = cw_study_open(path, part, error);
    if (!saved)
        return FALSE;
    call->study = cw_study_copy(saved);
    return cw_call_apply_settings(call, error) &&
           (!table || replace_table(call, saved, table, error));
}
