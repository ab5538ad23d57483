#include "report/words/warning-words.h"

#include "engine/base/placeholders.h"
#include "engine/base/warnings.h"
#include "engine/values/words.h"

#include "engine/base/i18n.h"

static const char *together(const CwWarning *warning)
{
    const CwWarningInfo *info = cw_warning_info(warning);
    return warning->accepted && info->severity != CW_SEVERITY_CHOSEN ? NULL : info->together;
}

/* Marks the warnings that it tells of. NULL if `first` is the only one with its sentence. */
static char *tell_together(const GPtrArray *warnings, guint first, guint8 *told)
{
    const char *sentence = together(warnings->pdata[first]), *previous = NULL;
    g_autoptr(GString) columns = g_string_new(NULL);
    guint count = 0;
    for (guint i = first; sentence && i < warnings->len; i++) {
        const CwWarning *warning = warnings->pdata[i];
        if (g_strcmp0(together(warning), sentence) != 0 || warning->column == previous)
            continue;
        cw_word_list(columns, count++, previous = warning->column);
    }
    for (guint i = first; count > 1 && i < warnings->len; i++)
        told[i] |= g_strcmp0(together(warnings->pdata[i]), sentence) == 0;
    return count > 1 ? cw_fill(_(sentence), "columns", columns->str, NULL) : NULL;
}

GStrv cw_warnings_summarise(const GPtrArray *warnings)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    g_autofree guint8 *told = g_new0(guint8, warnings->len + 1);
    for (guint i = 0; i < warnings->len; i++) {
        if (told[i])
            continue;
        g_autofree char *line = tell_together(warnings, i, told);
        if (!line)
            line = cw_warning_summary(warnings->pdata[i]);
        g_strv_builder_add(lines, line);
    }
    return g_strv_builder_end(lines);
}
