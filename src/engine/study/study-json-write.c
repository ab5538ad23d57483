#include "config.h"
#include "engine/files/json-text.h"
#include "engine/learners/learner.h"
#include "engine/study/settings/setting.h"
#include "engine/study/study-json.h"

static JsonNode *node_of(const char *text, CwSavedType type)
{
    JsonNode *node = json_node_alloc();
    switch (type) {
    case CW_SAVED_WHOLE:
        return json_node_init_int(node, g_ascii_strtoll(text, NULL, 10));
    case CW_SAVED_NUMBER:
        return json_node_init_double(node, g_ascii_strtod(text, NULL));
    case CW_SAVED_FLAG:
        return json_node_init_boolean(node, g_str_equal(text, "true"));
    default:
        return json_node_init_string(node, text);
    }
}

static void add_records(JsonArray *list, const CwRecords *records, const GPtrArray *fields)
{
    for (guint at = 0; at < fields->len;) {
        JsonObject *entry = json_object_new();
        for (guint i = 0; records->fields[i].name; i++, at++)
            if (fields->pdata[at])
                json_object_set_member(entry, records->fields[i].name,
                                       node_of(fields->pdata[at], records->fields[i].type));
        json_array_add_object_element(list, entry);
    }
}

static JsonObject *group_in(JsonObject *root, const char *name)
{
    if (!json_object_has_member(root, name))
        json_object_set_object_member(root, name, json_object_new());
    return json_object_get_object_member(root, name);
}

/* What the user has not chosen is left out. Methods are written with every setting, so that a later
 * change of a default changes nothing. */
static void write_setting(JsonObject *root, const CwSetting *setting, const CwStudy *study)
{
    const CwSettingKind *kind = setting->kind;
    g_autoptr(GPtrArray) values = cw_setting_values(setting, study, TRUE);
    if (values->len == 0)
        return;
    g_auto(GStrv) path = g_strsplit(setting->saved_as, ".", 2);
    JsonObject *parent = path[1] ? group_in(root, path[0]) : root;
    const char *name = path[1] ? path[1] : path[0];
    if (!kind->is_list) {
        json_object_set_member(parent, name, node_of(values->pdata[0], kind->saved));
        return;
    }
    JsonArray *list = json_array_new();
    if (kind->records)
        add_records(list, kind->records, values);
    for (guint i = 0; !kind->records && i < values->len; i++)
        json_array_add_element(list, node_of(values->pdata[i], kind->saved));
    json_object_set_array_member(parent, name, list);
}

char *cw_study_json_write(const CwStudy *study)
{
    g_autoptr(JsonObject) root = json_object_new();
    json_object_set_string_member(root, "format", CW_STUDY_FORMAT);
    json_object_set_int_member(root, "version", CW_STUDY_VERSION);
    JsonObject *versions = group_in(root, "saved_with");
    json_object_set_string_member(versions, "counterweight", CW_VERSION);
    json_object_set_string_member(root, "table", study->source->name);
    if (study->test_source)
        json_object_set_string_member(root, "test_table", study->test_source->name);
    for (const CwSetting *setting = cw_settings(); setting->name; setting++)
        if (setting->saved_as)
            write_setting(root, setting, study);
    g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), root);
    return cw_json_to_string(node);
}
