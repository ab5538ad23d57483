#include "engine/study/settings/setting.h"

#include "engine/base/list.h"

#include <string.h>

const CwSetting *cw_setting_find(const char *name)
{
    const CwSetting *setting = cw_settings();
    while (!g_str_equal(setting->name, name))
        setting++;
    return setting;
}

static void clear(const CwSetting *self, CwStudy *study)
{
    gpointer field = cw_setting_field(self, study);
    if (self->kind->clear)
        self->kind->clear(self, study);
    else if (self->kind->held == CW_HELD_SOURCE)
        g_clear_pointer((CwSource **)field, cw_source_unref);
    else if (self->kind->held == CW_HELD_ARRAY)
        g_array_set_size(*(GArray **)field, 0);
    else if (self->kind->held == CW_HELD_SHARED_ARRAY)
        g_clear_pointer((GArray **)field, g_array_unref);
    else
        memset(field, 0, self->kind->size);
}

void cw_setting_reset(const CwSetting *self, CwStudy *study)
{
    clear(self, study);
    if (self->fallback)
        self->kind->parse(self, study, self->fallback, NULL);
}

gboolean cw_setting_give(const CwSetting *self, CwStudy *study, const char *text, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    CwStudy before = *study;
    if (!self->kind->parse(self, study, valid, error))
        return FALSE;
    if (self->follow)
        self->follow(study, &before, valid);
    return TRUE;
}

gboolean cw_setting_set(const CwSetting *self, CwStudy *study, const char *text, GError **error)
{
    if (*text && !self->kind->is_list)
        return cw_setting_give(self, study, text, error);
    CwStudy before = *study;
    cw_setting_reset(self, study);
    if (self->follow)
        self->follow(study, &before, "");
    g_auto(GStrv) lines = cw_list_split(text);
    for (char **line = lines; *line; line++)
        if (**line && !cw_setting_give(self, study, *line, error))
            return FALSE;
    return TRUE;
}

static void format_records(const CwSetting *self, const CwStudy *study, GPtrArray *values)
{
    const CwRecords *records = self->kind->records;
    const GArray *entries = *(GArray **)cw_setting_field(self, study);
    for (guint i = 0; entries && i < entries->len; i++) {
        char *fields[CW_MOST_FIELDS] = {NULL};
        records->get(entries->data + i * self->kind->size, fields);
        for (guint field = 0; records->fields[field].name; field++)
            g_ptr_array_add(values, fields[field]);
    }
}

GPtrArray *cw_setting_values(const CwSetting *self, const CwStudy *study, gboolean in_full)
{
    GPtrArray *values = g_ptr_array_new_with_free_func(g_free);
    if (self->kind->records && (in_full || !self->kind->format))
        format_records(self, study, values);
    else
        self->kind->format(self, study, in_full, values);
    return values;
}

char *cw_setting_get(const CwSetting *self, const CwStudy *study)
{
    if (self->kind->in_force)
        return self->kind->in_force(self, study);
    g_autoptr(GPtrArray) values = cw_setting_values(self, study, FALSE);
    g_ptr_array_add(values, NULL);
    return g_strjoinv("\n", (char **)values->pdata);
}

char *cw_setting_show(const CwSetting *self, const CwStudy *study)
{
    return self->kind->show ? self->kind->show(self, study) : cw_setting_get(self, study);
}

static gboolean same_values(const CwSetting *self, const CwStudy *a, const CwStudy *b)
{
    /* A long list that an edit left alone need not be spelt out in every frame of a drag. */
    if (self->kind->held == CW_HELD_SHARED_ARRAY &&
        *(GArray **)cw_setting_field(self, a) == *(GArray **)cw_setting_field(self, b))
        return TRUE;
    g_autoptr(GPtrArray) first = cw_setting_values(self, a, TRUE);
    g_autoptr(GPtrArray) second = cw_setting_values(self, b, TRUE);
    gboolean same = first->len == second->len;
    for (guint i = 0; same && i < first->len; i++)
        same = g_strcmp0(first->pdata[i], second->pdata[i]) == 0;
    return same;
}

const CwSetting *cw_settings_differ(const CwStudy *a, const CwStudy *b, CwFeeds feeds)
{
    for (const CwSetting *setting = cw_settings(); setting->name; setting++)
        if (setting->feeds & feeds && !same_values(setting, a, b))
            return setting;
    return NULL;
}

/* An edit comes before what follows from it in the table, so it is the first to differ. */
const CwSetting *cw_settings_edited(const CwStudy *a, const CwStudy *b)
{
    for (const CwSetting *setting = cw_settings(); setting->name; setting++)
        if (setting->label && !same_values(setting, a, b))
            return setting;
    return NULL;
}

void cw_settings_append_key(const CwStudy *study, CwFeeds feeds, GString *key)
{
    for (const CwSetting *setting = cw_settings(); setting->name; setting++) {
        if (!(setting->feeds & feeds))
            continue;
        g_autoptr(GPtrArray) values = cw_setting_values(setting, study, TRUE);
        for (guint i = 0; i < values->len; i++) {
            /* No UTF-8 holds these bytes, so users' text cannot pass for another key. */
            g_string_append(key, values->pdata[i] ? values->pdata[i] : "\xfe");
            g_string_append_c(key, '\xff');
        }
        g_string_append_c(key, '\xfd');
    }
}
