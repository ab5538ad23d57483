#include "report/export/repeat-command.h"

#include "engine/study/bundled-tables.h"
#include "engine/study/settings/setting.h"

#include <string.h>

#define LINE_BYTES 100

char *cw_shell_word(const char *word)
{
    gboolean plain = *word != '\0';
    for (const char *at = word; *at; at++)
        plain &= g_ascii_isalnum(*at) || strchr("+,-./:=_", *at) != NULL;
    return plain ? g_strdup(word) : g_shell_quote(word);
}

/* Only `score` and comparisons take columns of scores, and to a model they are ignored ones. */
static void ignore_scores(CwRoles *roles)
{
    g_autoptr(GArray) choices = roles->columns ? g_array_ref(roles->columns) : NULL;
    for (guint i = 0; choices && i < choices->len; i++) {
        const CwColumnChoice *choice = &g_array_index(choices, CwColumnChoice, i);
        if (choice->role == CW_ROLE_SCORE)
            cw_roles_set_role(roles, choice->column, CW_ROLE_IGNORED);
    }
}

/* A sample brings settings of its own, which no option can take away again. */
static gboolean keeps_settings(const CwStudy *study, const CwBundledTable *sample)
{
    for (gsize i = 0; sample->settings[i][0]; i++) {
        g_autoptr(GPtrArray) values =
            cw_setting_values(cw_setting_find(sample->settings[i][0]), study, FALSE);
        if (values->len == 0)
            return FALSE;
    }
    return TRUE;
}

static char *name_table(const CwStudy *study, const CwBundledTable *sample)
{
    if (sample && keeps_settings(study, sample))
        return g_strconcat(CW_SAMPLE_PREFIX, sample->id, NULL);
    const char *name = study->source->name;
    return g_strconcat(*name == '-' ? "./" : "", name, NULL);
}

GStrv cw_repeat_arguments(const CwStudy *study, const CwBundledTable *sample,
                          const CwScores *scores)
{
    g_autoptr(CwStudy) repeated = cw_study_copy(study);
    repeated->scenario = scores->scenario;
    cw_study_name_guesses(repeated, scores->dataset);
    gboolean outside = scores->scenario.score_column != NULL;
    if (!outside)
        ignore_scores(&repeated->roles);
    guint takes = outside ? CW_TAKES_OUTSIDE : CW_TAKES_SCENARIO;

    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *table = name_table(study, sample);
    g_strv_builder_add_many(words, outside ? "score" : "evaluate", table, NULL);
    for (const CwSetting *setting = cw_settings(); setting->name; setting++) {
        g_autoptr(GPtrArray) values =
            setting->takes & takes ? cw_setting_values(setting, repeated, FALSE) : NULL;
        g_autofree char *option = g_strconcat("--", setting->name, NULL);
        for (guint i = 0; values && i < values->len; i++)
            g_strv_builder_add_many(words, option, values->pdata[i], NULL);
    }
    return g_strv_builder_end(words);
}

char *cw_shell_command(char *const *arguments)
{
    GString *text = g_string_new("counterweight-cli");
    gsize line_start = 0;
    for (; arguments[0] && arguments[1]; arguments += 2) {
        g_autofree char *first = cw_shell_word(arguments[0]), *second = cw_shell_word(arguments[1]);
        gboolean full =
            *first == '-' && text->len - line_start + strlen(first) + strlen(second) > LINE_BYTES;
        g_string_append(text, full ? " \\\n" : " ");
        line_start = full ? text->len : line_start;
        g_string_append_printf(text, "%s %s", first, second);
    }
    return g_string_free(text, FALSE);
}
