/* The settings that say how a file is read. */
#include "engine/base/list.h"
#include "engine/study/settings/kinds.h"

#include "engine/base/i18n.h"
#include <string.h>

static gboolean parse_encoding(const CwSetting *setting, CwStudy *study, const char *text,
                               GError **error)
{
    gboolean is_default =
        !*text || g_ascii_strcasecmp(text, "UTF-8") == 0 || g_ascii_strcasecmp(text, "UTF8") == 0;
    study->reading.encoding = is_default ? NULL : g_intern_string(text);
    return TRUE;
}

const CwSettingKind cw_kind_encoding = {parse_encoding, cw_format_interned, sizeof(char *)};

static gboolean parse_delimiter(const CwSetting *setting, CwStudy *study, const char *text,
                                GError **error)
{
    static const char *const names[][2] = {{"tab", "\t"},  {"\\t", "\t"},      {"space", " "},
                                           {"comma", ","}, {"semicolon", ";"}, {"pipe", "|"}};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(text, names[i][0]) == 0)
            text = names[i][1];
    study->reading.delimiter = *text;
    return (strlen(text) == 1 && cw_delimiter_is_valid(*text)) ||
           cw_fail(error, CW_ERROR_USAGE,
                   _("“%s” is no separator. Give one punctuation mark, “tab” or “space”."), text);
}

static void format_mark(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                        GPtrArray *values)
{
    char mark = CW_FIELD(char, setting, study);
    if (!in_full && g_ascii_isspace(mark))
        g_ptr_array_add(values, g_strdup(mark == '\t' ? "tab" : "space"));
    else if (mark)
        g_ptr_array_add(values, g_strndup(&mark, 1));
}

const CwSettingKind cw_kind_delimiter = {parse_delimiter, format_mark, sizeof(char)};

static gboolean parse_decimal(const CwSetting *setting, CwStudy *study, const char *text,
                              GError **error)
{
    static const CwChoice marks[] = {{"."}, {","}, {"point"}, {"comma"}, {NULL}};
    int choice = cw_read_choice(text, marks, error);
    study->reading.decimal = choice % 2 ? ',' : '.';
    return choice >= 0;
}

const CwSettingKind cw_kind_decimal = {parse_decimal, format_mark, sizeof(char)};

static gboolean parse_header(const CwSetting *setting, CwStudy *study, const char *text,
                             GError **error)
{
    guint64 row = 0;
    gboolean valid = cw_read_whole(text, 0, CW_MAX_ROWS, &row, error);
    study->reading.header_row = (int)row;
    return valid;
}

static void format_header(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                          GPtrArray *values)
{
    if (study->reading.header_row != CW_HEADER_GUESS)
        g_ptr_array_add(values, g_strdup_printf("%d", study->reading.header_row));
}

static void clear_header(const CwSetting *setting, CwStudy *study)
{
    study->reading.header_row = CW_HEADER_GUESS;
}

const CwSettingKind cw_kind_header = {parse_header, format_header, .saved = CW_SAVED_WHOLE,
                                      .clear = clear_header};

static gboolean parse_marker(const CwSetting *setting, CwStudy *study, const char *text,
                             GError **error)
{
    const char **other = cw_setting_field(cw_setting_find(setting->opposite), study);
    *other = cw_list_remove(*other, text);
    return cw_list_append(cw_setting_field(setting, study), text, error);
}

const CwSettingKind cw_kind_markers = {parse_marker, cw_format_list, sizeof(char *),
                                       .is_list = TRUE};

/* The variant says whether each entry starts with a name. */
static gboolean parse_formula(const CwSetting *setting, CwStudy *study, const char *text,
                              GError **error)
{
    const char **list = cw_setting_field(setting, study), *formula = NULL;
    g_autofree char *name = cw_formula_split(text, &formula);
    if (setting->variant && !name)
        return cw_fail(
            error, CW_ERROR_USAGE,
            _("“%s” is no new column. Write it as NAME=FORMULA, such as share=amount/income."),
            text);
    g_auto(GStrv) entries = cw_list_split(*list = cw_list_add(*list, text));
    return g_strv_length(entries) <= CW_MAX_FORMULAS ||
           cw_fail(error, CW_ERROR_USAGE, _("There are more formulas than the limit of %d."),
                   CW_MAX_FORMULAS);
}

const CwSettingKind cw_kind_formulas = {parse_formula, cw_format_list, sizeof(char *),
                                        .is_list = TRUE};
