#include "engine/base/format.h"
#include "engine/files/json-text.h"
#include "engine/study/settings/kinds.h"
#include "engine/study/study-json.h"
#include "engine/study/study-limits.h"

#include "engine/base/i18n.h"
#include <string.h>

typedef struct {
    JsonObject *root;
    gint64 version;
    CwStudy *study;
} Reader;

static gboolean reject(const char *name, GError **error)
{
    return cw_fail(error, CW_ERROR_INPUT, _("The value of “%s” in study.json is not valid."), name);
}

static gboolean reject_for(const char *name, const GError *cause, GError **error)
{
    /* Translators: the second %s is a sentence that gives the cause. */
    return cw_fail(error, CW_ERROR_INPUT, _("The value of “%s” in study.json is not valid. %s"),
                   name, cause->message);
}

static gboolean reject_unknown(const char *name, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    return cw_fail(
        error, CW_ERROR_INPUT,
        _("It has the setting “%s”, which this version of Counterweight does not know. Update to open it."),
        valid);
}

/* A null is the same as absent. */
static JsonNode *member_of(JsonObject *object, const char *name)
{
    JsonNode *node = object ? json_object_get_member(object, name) : NULL;
    return node && !JSON_NODE_HOLDS_NULL(node) ? node : NULL;
}

static JsonObject *object_in(JsonNode *node)
{
    return node && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

/* As it would be typed; NULL if it is absent or of another type. */
static char *text_of(JsonNode *node, CwSavedType type)
{
    GType found = node && JSON_NODE_HOLDS_VALUE(node) ? json_node_get_value_type(node) : 0;
    if (type == CW_SAVED_TEXT && found == G_TYPE_STRING)
        return g_utf8_make_valid(json_node_get_string(node), -1);
    if (type == CW_SAVED_WHOLE && found == G_TYPE_INT64)
        return g_strdup_printf("%" G_GINT64_FORMAT, json_node_get_int(node));
    if (type == CW_SAVED_NUMBER && (found == G_TYPE_INT64 || found == G_TYPE_DOUBLE))
        return g_strdup(cw_format_exact(json_node_get_double(node)).text);
    if (type == CW_SAVED_FLAG && found == G_TYPE_BOOLEAN)
        return g_strdup(json_node_get_boolean(node) ? "true" : "false");
    return NULL;
}

static gboolean read_value(const Reader *self, const CwSetting *setting, JsonNode *node,
                           GError **error)
{
    g_autofree char *text = text_of(node, setting->kind->saved);
    if (!text)
        return reject(setting->saved_as, error);
    if (setting->kind->saved == CW_SAVED_NUMBER && json_node_get_double(node) == 0)
        return TRUE;
    /* Version 1 kept a currency of any length, and showed only its start. */
    if (self->version == 1 && setting->kind == &cw_kind_currency &&
        g_utf8_strlen(text, -1) > CW_LONGEST_CURRENCY)
        *g_utf8_offset_to_pointer(text, CW_LONGEST_CURRENCY) = '\0';
    g_autoptr(GError) cause = NULL;
    return setting->kind->parse(setting, self->study, text, &cause) ||
           reject_for(setting->saved_as, cause, error);
}

static gboolean check_fields(const CwSetting *setting, JsonObject *entry, GError **error)
{
    const CwRecords *records = setting->kind->records;
    g_autoptr(GList) names = json_object_get_members(entry);
    for (const GList *name = names; name; name = name->next) {
        guint i = 0;
        while (records->fields[i].name && !g_str_equal(records->fields[i].name, name->data))
            i++;
        g_autofree char *path = g_strconcat(setting->saved_as, ".", name->data, NULL);
        if (!records->fields[i].name)
            return reject_unknown(path, error);
    }
    return TRUE;
}

static gboolean read_record(const Reader *self, const CwSetting *setting, JsonNode *node,
                            GError **error)
{
    const CwRecords *records = setting->kind->records;
    JsonObject *entry = object_in(node);
    if (!entry)
        return reject(setting->saved_as, error);
    if (self->version > 1 && !check_fields(setting, entry, error))
        return FALSE;
    g_autoptr(GPtrArray) fields = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; records->fields[i].name; i++) {
        JsonNode *field = member_of(entry, records->fields[i].name);
        g_ptr_array_add(fields, text_of(field, records->fields[i].type));
        if (!fields->pdata[i] && (field || records->fields[i].required)) {
            g_autofree char *path =
                g_strconcat(setting->saved_as, ".", records->fields[i].name, NULL);
            return reject(path, error);
        }
    }
    g_autoptr(GError) cause = NULL;
    return records->add(self->study, (char **)fields->pdata, &cause) ||
           reject_for(setting->saved_as, cause, error);
}

static gboolean read_list(const Reader *self, const CwSetting *setting, JsonNode *node,
                          GError **error)
{
    if (!JSON_NODE_HOLDS_ARRAY(node))
        return reject(setting->saved_as, error);
    JsonArray *entries = json_node_get_array(node);
    guint length = json_array_get_length(entries);
    if (length > setting->most)
        return cw_fail(error, CW_ERROR_INPUT,
                       _("The list “%s” in study.json has %s entries, and the limit is %s."),
                       setting->saved_as, cw_format_count(length).text,
                       cw_format_count((double)setting->most).text);
    for (guint i = 0; i < length; i++)
        if (!(setting->kind->records ? read_record : read_value)(
                self, setting, json_array_get_element(entries, i), error))
            return FALSE;
    return TRUE;
}

static gboolean read_setting(const Reader *self, const CwSetting *setting, GError **error)
{
    g_auto(GStrv) path = g_strsplit(setting->saved_as, ".", 2);
    JsonNode *node = member_of(self->root, path[0]);
    if (node && path[1] && !object_in(node))
        return reject(path[0], error);
    if (path[1])
        node = member_of(object_in(node), path[1]);
    return !node || (setting->kind->is_list ? read_list : read_value)(self, setting, node, error);
}

/* Whether a setting is saved there or, if `path` ends in a dot, within. */
static gboolean is_known(const char *path)
{
    gboolean is_group = g_str_has_suffix(path, ".");
    for (const CwSetting *setting = cw_settings(); setting->name; setting++)
        if (setting->saved_as && (is_group ? g_str_has_prefix(setting->saved_as, path)
                                           : g_str_equal(setting->saved_as, path)))
            return TRUE;
    return FALSE;
}

static gboolean check_group(const char *prefix, JsonObject *group, GError **error)
{
    g_autoptr(GList) names = group ? json_object_get_members(group) : NULL;
    for (const GList *name = names; name; name = name->next) {
        g_autofree char *path = g_strconcat(prefix, name->data, NULL);
        if (g_str_has_suffix(path, ".") || !is_known(path))
            return reject_unknown(path, error);
    }
    return TRUE;
}

/* A setting from a later release would change the results, so to skip it would give wrong ones. */
static gboolean check_members(JsonObject *root, GError **error)
{
    static const char *const heading[] = {"format", "version",    "saved_with",
                                          "table",  "test_table", NULL};
    g_autoptr(GList) names = json_object_get_members(root);
    for (const GList *name = names; name; name = name->next) {
        if (g_strv_contains(heading, name->data) ||
            (!strchr(name->data, '.') && is_known(name->data)))
            continue;
        g_autofree char *prefix = g_strconcat(name->data, ".", NULL);
        if (!is_known(prefix))
            return reject_unknown(name->data, error);
        if (!check_group(prefix, object_in(member_of(root, name->data)), error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_version(Reader *self, GError **error)
{
    g_autofree char *format = text_of(member_of(self->root, "format"), CW_SAVED_TEXT);
    g_autofree char *version = text_of(member_of(self->root, "version"), CW_SAVED_WHOLE);
    if (g_strcmp0(format, CW_STUDY_FORMAT) != 0)
        return reject("format", error);
    if (!version || !g_ascii_string_to_signed(version, 10, 1, G_MAXINT64, &self->version, NULL))
        return reject("version", error);
    return self->version <= CW_STUDY_VERSION || cw_fail(error, CW_ERROR_NEWER, "newer");
}

static CwSource *read_source(const Reader *self, const char *member, GBytes *bytes, GError **error)
{
    g_autofree char *name = text_of(member_of(self->root, member), CW_SAVED_TEXT);
    if (!name)
        reject(member, error);
    else if (!bytes)
        g_set_error_literal(error, CW_ERROR, CW_ERROR_INPUT, _("A table is missing from it."));
    return name && bytes ? cw_source_new(name, bytes) : NULL;
}

static gboolean read_choices(const Reader *self, GError **error)
{
    JsonObject *versions = object_in(member_of(self->root, "saved_with"));
    self->study->was_saved = TRUE;
    self->study->had_xgboost = member_of(versions, "xgboost") != NULL;
    if (self->version > 1 && !check_members(self->root, error))
        return FALSE;
    for (const CwSetting *setting = cw_settings(); setting->name; setting++)
        if (setting->saved_as && !read_setting(self, setting, error))
            return FALSE;
    return cw_study_check_limits(self->study, error);
}

CwStudy *cw_study_json_read(GBytes *json, GBytes *table, GBytes *test, gint64 *version,
                            GError **error)
{
    g_autoptr(JsonObject) root = cw_json_parse_object(json);
    Reader self = {root};
    if (!root)
        g_set_error_literal(error, CW_ERROR, CW_ERROR_INPUT,
                            _("Its study.json is not valid JSON."));
    if (!root || !read_version(&self, error))
        return NULL;
    g_autoptr(CwSource) source = read_source(&self, "table", table, error);
    if (!source)
        return NULL;
    g_autoptr(CwStudy) study = self.study = cw_study_new(source);
    if (member_of(self.root, "test_table")) {
        study->test_source = read_source(&self, "test_table", test, error);
        if (!study->test_source)
            return NULL;
    }
    if (version)
        *version = self.version;
    return read_choices(&self, error) ? g_steal_pointer(&study) : NULL;
}
