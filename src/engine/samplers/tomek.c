#include "engine/samplers/links.h"

#include "engine/base/i18n.h"

static gboolean shrink(CwStep *step, CwJob *job, GError **error)
{
    g_autoptr(GArray) linked = cw_step_link_rows(step, job, error);
    for (guint i = 0; linked && i < linked->len; i++) {
        guint32 row = g_array_index(linked, guint32, i);
        if (cw_step_may_clean(step, cw_sample_label(step->sample, row)))
            cw_step_remove(step, row, CW_REMOVED_TOMEK);
    }
    return linked != NULL;
}

static gboolean explain(CwStep *step, CwStory *story, CwJob *job, GError **error)
{
    cw_story_tell_link(story, step);
    return TRUE;
}

const CwSampler cw_sampler_tomek = {
    {
        "tomek",
        N_("Tomek links"),
        N_("Clears the border where two rows of different classes are each other’s nearest neighbour."),
        N_("It removes few rows, so the classes stay about as unequal as they were."),
        {&cw_param_remove},
    },
    .shrink = shrink,
    .explain = explain,
};
