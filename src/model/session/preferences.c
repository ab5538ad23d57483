#include "model/session/preferences.h"

#include "config.h"
#include "engine/base/runtime.h"

#define MOST_RECENT 6

GSettings *cw_preferences_new(void)
{
    /* An installation under any prefix finds its own schema. */
    g_autofree char *folder = cw_runtime_data_path("glib-2.0/schemas");
    GSettingsSchemaSource *system = g_settings_schema_source_get_default();
    g_autoptr(GSettingsSchemaSource) own =
        g_settings_schema_source_new_from_directory(folder, NULL, FALSE, NULL);
    GSettingsSchemaSource *sources[] = {system, own};
    for (guint i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_autoptr(GSettingsSchema) schema =
            sources[i] ? g_settings_schema_source_lookup(sources[i], CW_APP_ID, TRUE) : NULL;
        if (schema)
            return g_settings_new_full(schema, NULL, NULL);
    }
    return NULL;
}

/* They are stored as URIs, since a path need not be valid text. */
GStrv cw_preferences_dup_recent(GSettings *self)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_auto(GStrv) uris = self ? g_settings_get_strv(self, "recent-files") : NULL;
    for (char **uri = uris; uri && *uri; uri++) {
        g_autofree char *path = g_filename_from_uri(*uri, NULL, NULL);
        if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

void cw_preferences_add_recent(GSettings *self, const char *path)
{
    g_autofree char *latest = g_filename_to_uri(path, NULL, NULL);
    if (!self || !latest)
        return;
    g_auto(GStrv) earlier = g_settings_get_strv(self, "recent-files");
    const char *uris[MOST_RECENT + 1] = {latest};
    guint count = 1;
    for (char **uri = earlier; *uri && count < MOST_RECENT; uri++)
        if (!g_str_equal(*uri, latest))
            uris[count++] = *uri;
    g_settings_set_strv(self, "recent-files", uris);
}
