/* The kinds of setting that know nothing of what they are for. */
#include "engine/base/format.h"
#include "engine/base/list.h"
#include "engine/study/settings/kinds.h"

#include "engine/base/i18n.h"

/* Beyond this a double, and so cw_format_count(), would round. */
#define LARGEST_COUNT G_GUINT64_CONSTANT(1000000000000000)

gboolean cw_read_whole(const char *text, guint64 least, guint64 most, guint64 *value,
                       GError **error)
{
    if (g_ascii_string_to_unsigned(text, 10, least, most, value, NULL))
        return TRUE;
    g_autofree char *limit = most > LARGEST_COUNT ? g_strdup_printf("%" G_GUINT64_FORMAT, most)
                                                  : g_strdup(cw_format_count((double)most).text);
    return cw_fail(error, CW_ERROR_USAGE, _("“%s” is not a whole number from %s to %s."), text,
                   cw_format_count((double)least).text, limit);
}

int cw_read_choice(const char *text, const CwChoice *choices, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (int i = 0; choices[i].id; i++) {
        if (g_ascii_strcasecmp(text, choices[i].id) == 0)
            return i;
        g_string_append_printf(known, i ? ", “%s”" : "“%s”", choices[i].id);
    }
    g_set_error(error, CW_ERROR, CW_ERROR_USAGE, _("“%s” is not one of %s."), text, known->str);
    return -1;
}

const char *cw_read_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_intern_string(valid);
}

void cw_format_interned(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                        GPtrArray *values)
{
    const char *text = CW_FIELD(const char *, setting, study);
    if (text)
        g_ptr_array_add(values, g_strdup(text));
}

void cw_format_list(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                    GPtrArray *values)
{
    g_auto(GStrv) entries = cw_list_split(CW_FIELD(const char *, setting, study));
    for (char **entry = entries; *entry; entry++)
        g_ptr_array_add(values, g_strdup(*entry));
}

static gboolean parse_name(const CwSetting *setting, CwStudy *study, const char *text,
                           GError **error)
{
    CW_FIELD(const char *, setting, study) = g_intern_string(text);
    return TRUE;
}

const CwSettingKind cw_kind_name = {parse_name, cw_format_interned, sizeof(char *)};

static gboolean parse_text(const CwSetting *setting, CwStudy *study, const char *text,
                           GError **error)
{
    return parse_name(setting, study, *text ? text : NULL, error);
}

const CwSettingKind cw_kind_text = {parse_text, cw_format_interned, sizeof(char *)};

static gboolean parse_count(const CwSetting *setting, CwStudy *study, const char *text,
                            GError **error)
{
    guint64 count = 0;
    gboolean valid = cw_read_whole(text, setting->least, setting->most, &count, error);
    CW_FIELD(guint, setting, study) = (guint)count;
    return valid;
}

static void format_count(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                         GPtrArray *values)
{
    g_ptr_array_add(values, g_strdup_printf("%u", CW_FIELD(guint, setting, study)));
}

const CwSettingKind cw_kind_count = {parse_count, format_count, sizeof(guint), CW_SAVED_WHOLE};

static gboolean parse_seed(const CwSetting *setting, CwStudy *study, const char *text,
                           GError **error)
{
    return cw_read_whole(text, 0, G_MAXINT64, cw_setting_field(setting, study), error);
}

static void format_seed(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                        GPtrArray *values)
{
    g_ptr_array_add(values,
                    g_strdup_printf("%" G_GUINT64_FORMAT, CW_FIELD(guint64, setting, study)));
}

const CwSettingKind cw_kind_seed = {parse_seed, format_seed, sizeof(guint64), CW_SAVED_WHOLE};

static gboolean parse_flag(const CwSetting *setting, CwStudy *study, const char *text,
                           GError **error)
{
    static const CwChoice words[] = {{"false"}, {"true"}, {NULL}};
    int choice = cw_read_choice(text, words, error);
    CW_FIELD(gboolean, setting, study) = choice == 1;
    return choice >= 0;
}

static void format_flag(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                        GPtrArray *values)
{
    if (CW_FIELD(gboolean, setting, study))
        g_ptr_array_add(values, g_strdup("true"));
}

const CwSettingKind cw_kind_flag = {parse_flag, format_flag, sizeof(gboolean), CW_SAVED_FLAG};

static gboolean parse_choice(const CwSetting *setting, CwStudy *study, const char *text,
                             GError **error)
{
    int choice = cw_read_choice(text, setting->choices, error);
    CW_FIELD(guint, setting, study) = MAX(choice, 0);
    return choice >= 0;
}

/* Without a default, the first choice stands for not given. */
static void format_choice(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                          GPtrArray *values)
{
    guint choice = CW_FIELD(guint, setting, study);
    if (choice > 0 || setting->fallback)
        g_ptr_array_add(values, g_strdup(setting->choices[choice].id));
}

const CwSettingKind cw_kind_choice = {parse_choice, format_choice, sizeof(guint)};

static gboolean parse_flags(const CwSetting *setting, CwStudy *study, const char *text,
                            GError **error)
{
    int choice = cw_read_choice(text, setting->choices, error);
    if (choice >= 0)
        CW_FIELD(guint, setting, study) |= 1U << choice;
    return choice >= 0;
}

static void format_flags(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                         GPtrArray *values)
{
    for (guint i = 0; setting->choices[i].id; i++)
        if (CW_FIELD(guint, setting, study) >> i & 1)
            g_ptr_array_add(values, g_strdup(setting->choices[i].id));
}

const CwSettingKind cw_kind_flags = {parse_flags, format_flags, sizeof(guint), .is_list = TRUE};

/* Two files may have one name. */
static void format_source(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                          GPtrArray *values)
{
    const CwSource *source = CW_FIELD(CwSource *, setting, study);
    if (source)
        g_ptr_array_add(values, in_full ? g_strdup_printf("%" G_GUINT64_FORMAT, source->serial)
                                        : g_strdup(source->name));
}

const CwSettingKind cw_kind_source = {NULL, format_source, .held = CW_HELD_SOURCE};
