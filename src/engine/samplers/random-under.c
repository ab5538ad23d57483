/* Random undersampling, without replacement. */
#include "engine/samplers/sampler.h"

#include "engine/base/i18n.h"

static gboolean shrink(CwStep *step, CwJob *job, GError **error)
{
    gsize wanted[CW_MAX_CLASSES];
    if (!cw_step_wanted(step, wanted, error))
        return FALSE;
    for (guint label = 0; label < step->n_classes; label++) {
        const CwRows *rows = &step->classes[label];
        CwRandom random = cw_random_branch(&step->random, label);
        /* Selection sampling: every subset of the wanted size is equally likely. */
        for (gsize i = 0; i < rows->count; i++) {
            if (cw_random_below(&random, rows->count - i) < wanted[label])
                wanted[label]--;
            else
                cw_step_remove(step, rows->ids[i], CW_REMOVED_RANDOM);
        }
    }
    return TRUE;
}

static gboolean explain(CwStep *step, CwStory *story, CwJob *job, GError **error)
{
    gsize before = step->classes[story->label].count;
    gsize after = step->sample->counts[step->number][story->label];
    if (after < before)
        cw_story_add(story, step, CW_CHAPTER_DRAWN)->value = (double)after / before;
    return TRUE;
}

const CwSampler cw_sampler_random_under = {
    {
        "random-under",
        N_("Random undersampling"),
        N_("Removes majority rows, picked at random."),
        N_("It throws information away, so results vary more from seed to seed."),
        {&cw_param_ratio, &cw_param_counts},
    },
    .shrink = shrink,
    .explain = explain,
};
