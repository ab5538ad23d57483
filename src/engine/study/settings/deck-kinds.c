/* The settings of the slides. */
#include "engine/study/settings/kinds.h"

#include "engine/base/i18n.h"

const CwChoice cw_audience_choices[] = {
    [CW_AUDIENCE_TECHNICAL] = {"technical", N_("Analysts")},
    [CW_AUDIENCE_EXECUTIVE] = {"executive", N_("Executives")},
    {NULL},
};

/* A language goes by its own name, so that its readers can find it. */
const CwChoice cw_language_choices[] = {
    {"auto", N_("The program’s language")},
    {"en", "English"},
    {"zh_TW", "繁體中文"},
    {"zh_CN", "简体中文"},
    {NULL},
};

static void get_slide(gconstpointer entry, char **fields)
{
    const CwSlideChoice *slide = entry;
    const char *const texts[] = {
        slide->id,    slide->title,       slide->dropped ? "true" : "false",
        slide->notes, slide->title_basis, slide->notes_basis,
        slide->figure};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        fields[i] = g_strdup(texts[i]);
}

static gboolean add_slide(GArray *slides, char *const *fields)
{
    CwSlideChoice slide = {g_intern_string(fields[0]),        g_intern_string(fields[1]),
                           g_strcmp0(fields[2], "true") == 0, g_intern_string(fields[3]),
                           g_intern_string(fields[4]),        g_intern_string(fields[5]),
                           g_intern_string(fields[6])};
    g_array_append_val(slides, slide);
    return TRUE;
}

static gboolean add_technical(CwStudy *study, char *const *fields, GError **error)
{
    return add_slide(study->slides, fields);
}

static gboolean add_executive(CwStudy *study, char *const *fields, GError **error)
{
    return add_slide(study->executive_slides, fields);
}

/* clang-format off */
#define FIELDS {{"id", .required = TRUE}, {"title"}, {"dropped", CW_SAVED_FLAG}, {"notes"}, \
                {"title_basis"}, {"notes_basis"}, {"figure"}}
/* clang-format on */

static const CwRecords technical = {FIELDS, get_slide, add_technical},
                       executive = {FIELDS, get_slide, add_executive};

const CwSettingKind cw_kind_slides = {
    .size = sizeof(CwSlideChoice), .is_list = TRUE, .held = CW_HELD_ARRAY, .records = &technical};
const CwSettingKind cw_kind_executive_slides = {
    .size = sizeof(CwSlideChoice), .is_list = TRUE, .held = CW_HELD_ARRAY, .records = &executive};
