#include "engine/base/list.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/base/i18n.h"

GStrv cw_list_split(const char *list)
{
    return g_strsplit(list ? list : "", "\n", -1);
}

gboolean cw_list_holds(const char *list, const char *entry)
{
    g_auto(GStrv) entries = cw_list_split(list);
    return g_strv_contains((const char *const *)entries, entry);
}

const char *cw_list_add(const char *list, const char *entry)
{
    g_autofree char *line = g_strstrip(g_strdelimit(g_utf8_make_valid(entry, -1), "\r\n", ' '));
    if (!*line || cw_list_holds(list, line))
        return list;
    g_autofree char *longer = list ? g_strconcat(list, "\n", line, NULL) : g_strdup(line);
    return g_intern_string(longer);
}

const char *cw_list_remove(const char *list, const char *entry)
{
    g_auto(GStrv) entries = cw_list_split(list);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (char **each = entries; *each; each++)
        if (!g_str_equal(*each, entry))
            g_string_append_printf(kept, "%s%s", kept->len ? "\n" : "", *each);
    return kept->len ? g_intern_string(kept->str) : NULL;
}

char *cw_list_show(const char *list)
{
    g_auto(GStrv) entries = cw_list_split(list);
    return g_strjoinv("; ", entries);
}

const char *cw_list_read_typed(const char *typed)
{
    g_auto(GStrv) entries = g_regex_split_simple("[;；]", typed, 0, 0);
    const char *list = NULL;
    for (guint i = 0; entries[i] && i < CW_MAX_LIST_ENTRIES; i++)
        list = cw_list_add(list, entries[i]);
    return list;
}

gboolean cw_list_append(const char **list, const char *entry, GError **error)
{
    const char *longer = cw_list_add(*list, entry);
    g_auto(GStrv) entries = cw_list_split(longer);
    if (g_strv_length(entries) > CW_MAX_LIST_ENTRIES)
        return cw_fail(error, CW_ERROR_USAGE, _("A setting can have at most %s values."),
                       cw_format_count(CW_MAX_LIST_ENTRIES).text);
    *list = longer;
    return TRUE;
}
