#include "cli/advice.h"

#include "engine/base/placeholders.h"
#include "engine/handover/frozen.h"
#include "report/export/repeat-command.h"

#include "engine/base/i18n.h"

static char *spell_option(const CwWarning *warning, guint index, gboolean frozen)
{
    const CwRemedy *remedy = cw_warning_remedy(warning, index);
    if (!remedy || remedy->withdraws || (frozen && !cw_frozen_takes_remedy(remedy)))
        return NULL;
    g_autofree char *value = cw_warning_remedy_value(warning, remedy), *word = cw_shell_word(value);
    return g_strdup_printf("--%s %s", remedy->option, word);
}

char *cw_warning_advice(const CwWarning *warning, gboolean frozen)
{
    g_autofree char *first = spell_option(warning, 0, frozen),
                    *second = spell_option(warning, 1, frozen);
    const CwWarningInfo *info = cw_warning_info(warning);
    if (!first)
        return NULL;
    if (info->severity != CW_SEVERITY_OPEN)
        return g_strdup_printf(_("To undo this, add %s."), first);
    if (second)
        return g_strdup_printf(_("To settle this, add %s or %s."), first, second);
    return g_strdup_printf(info->effect == CW_EFFECT_REFUSED ? _("To go on regardless, add %s.")
                                                             : _("To change this, add %s."),
                           first);
}

char *cw_warnings_report(const GPtrArray *warnings, gboolean frozen)
{
    GString *lines = g_string_new(NULL);
    for (guint i = 0; i < warnings->len; i++) {
        const CwWarning *warning = warnings->pdata[i];
        if (warning->accepted)
            continue;
        g_autofree char *both =
            cw_join_sentences(cw_warning_text(warning), cw_warning_advice(warning, frozen));
        g_string_append_printf(lines,
                               cw_warning_info(warning)->severity == CW_SEVERITY_OPEN
                                   ? _("Warning: %s\n")
                                   : _("Note: %s\n"),
                               both);
    }
    return g_string_free(lines, FALSE);
}
