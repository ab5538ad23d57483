/* The kinds of setting that say how the scatter is looked at. */
#include "engine/base/format.h"
#include "engine/study/settings/kinds.h"

#include "engine/base/i18n.h"

#define FARTHEST_EDGE 1e100

const CwChoice cw_axes_choices[] = {
    {"auto"}, {"components"}, {"separating"}, {"columns"}, {"map"}, {"score"}, {"telling"}, {NULL},
};

static gboolean parse_zoom(const CwSetting *setting, CwStudy *study, const char *text,
                           GError **error)
{
    CwExtent *zoom = cw_setting_field(setting, study);
    g_auto(GStrv) edges = g_strsplit(text, " ", 5);
    gboolean valid = g_strv_length(edges) == 4;
    for (guint axis = 0; valid && axis < 2; axis++)
        valid = cw_parse_number(edges[axis], &zoom->low[axis]) &&
                cw_parse_number(edges[2 + axis], &zoom->high[axis]) &&
                zoom->low[axis] < zoom->high[axis] && zoom->low[axis] > -FARTHEST_EDGE &&
                zoom->high[axis] < FARTHEST_EDGE;
    return valid ||
           cw_fail(error, CW_ERROR_USAGE,
                   _("“%s” does not give the left, bottom, right and top of a view."), text);
}

static void format_zoom(const CwSetting *setting, const CwStudy *study, gboolean in_full,
                        GPtrArray *values)
{
    const CwExtent *zoom = cw_setting_field(setting, study);
    if (cw_zoom_is_set(zoom))
        g_ptr_array_add(values, g_strjoin(" ", cw_format_exact(zoom->low[0]).text,
                                          cw_format_exact(zoom->low[1]).text,
                                          cw_format_exact(zoom->high[0]).text,
                                          cw_format_exact(zoom->high[1]).text, NULL));
}

const CwSettingKind cw_kind_zoom = {parse_zoom, format_zoom, sizeof(CwExtent)};
