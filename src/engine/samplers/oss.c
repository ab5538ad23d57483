/* One-sided selection (Kubat and Matwin 1997). */
#include "engine/samplers/links.h"

#include <glib/gi18n.h>

/* The end of a link is noise if most of this many neighbours are of another class. */
#define JURY 5
#define GRAIN 4096

static guint32 pick_seed(const CwStep *step, guint label)
{
    CwRandom random = cw_random_branch(&step->random, label);
    return step->classes[label].ids[cw_random_below(&random, step->classes[label].count)];
}

typedef struct {
    const CwDistance *distance;
    const CwRows *rows;
    guint32 seed;
    CwNeighbor *limits;
} Seeding;

static void measure_to_seed(gsize begin, gsize end, gpointer data)
{
    const Seeding *seeding = data;
    CwPoint seed = cw_rows_point(seeding->rows, seeding->seed);
    for (gsize i = begin; i < end; i++)
        seeding->limits[i] =
            (CwNeighbor){cw_distance_between(seeding->distance, cw_rows_at(seeding->rows, i), seed),
                         seeding->seed};
}

/* The rare rows and the seed classify a row rightly unless a rare row is nearer than the seed. */
static gboolean drop_redundant(CwStep *step, guint label, CwJob *job, GError **error)
{
    const CwRows *rows = &step->classes[label];
    g_autofree CwNeighbor *limits = cw_try_new(CwNeighbor, rows->count, error);
    Seeding seeding = {step->sample->distance, rows, pick_seed(step, label), limits};
    if (!limits || !cw_job_for(job, 0, rows->count, GRAIN, measure_to_seed, &seeding, error))
        return FALSE;
    g_autofree guint8 *needed =
        cw_step_has_nearer(step, step->sample->rare, CW_OWN_CLASS, *rows, limits, 1, job,
                           0.3 * rows->count / step->n_rows, error);
    for (gsize i = 0; needed && i < rows->count; i++)
        if (!needed[i] && rows->ids[i] != seeding.seed)
            cw_step_remove(step, rows->ids[i], CW_REMOVED_REDUNDANT);
    return needed != NULL;
}

static GArray *link_the_rest(const CwStep *step, CwJob *job, GError **error)
{
    g_auto(CwStep) rest = {0};
    g_autoptr(CwJob) part = cw_job_part(job, 0.4);
    return cw_step_init_kept(&rest, step, error) ? cw_step_link_rows(&rest, part, error) : NULL;
}

/* The jury is drawn from all the rows that entered the step, the redundant ones included. */
static gboolean drop_linked(CwStep *step, GArray *linked, CwJob *job, GError **error)
{
    guint32 *ids = (guint32 *)linked->data;
    gsize count = 0;
    for (guint i = 0; i < linked->len; i++)
        if (cw_step_may_clean(step, cw_sample_label(step->sample, ids[i])))
            ids[count++] = ids[i];
    guint k = MIN(JURY, step->n_rows - 1);
    g_autofree CwNeighbor *juries = cw_step_nearest(
        step, 0, CW_ALL_CLASSES, cw_rows_with(&step->classes[0], ids, count), k, job, 0.3, error);
    for (gsize i = 0; juries && i < count; i++) {
        guint label = cw_sample_label(step->sample, ids[i]), foreign = 0;
        for (guint j = 0; j < k; j++)
            foreign += cw_sample_label(step->sample, juries[i * k + j].row) != label;
        cw_step_remove(step, ids[i], foreign > k / 2 ? CW_REMOVED_NOISE : CW_REMOVED_BORDERLINE);
    }
    return juries != NULL;
}

static gboolean shrink(CwStep *step, CwJob *job, GError **error)
{
    for (guint label = 0; label < step->n_classes; label++)
        if (cw_step_may_clean(step, label) && step->classes[label].count &&
            !drop_redundant(step, label, job, error))
            return FALSE;
    g_autoptr(GArray) linked = link_the_rest(step, job, error);
    return linked && drop_linked(step, linked, job, error);
}

static void tell_redundancy(CwStory *story, const CwStep *step)
{
    guint32 seed = pick_seed(step, story->label);
    if (seed == story->row) {
        cw_story_add(story, step, CW_CHAPTER_SEED);
        return;
    }
    gboolean redundant =
        story->fate.removed_at == step->number && story->fate.removal == CW_REMOVED_REDUNDANT;
    CwChapter *chapter =
        cw_story_add(story, step, redundant ? CW_CHAPTER_REDUNDANT : CW_CHAPTER_NEEDED);
    cw_story_cite(story, step, chapter, seed);
    cw_story_cite_neighbors(story, step, chapter, &step->classes[step->sample->rare], 1, FALSE);
}

static gboolean explain(CwStep *step, CwStory *story, CwJob *job, GError **error)
{
    if (cw_step_may_clean(step, story->label))
        tell_redundancy(story, step);
    cw_story_tell_link(story, step);
    if (story->fate.linked_at == step->number && story->fate.removed_at == step->number) {
        CwChapter *chapter = cw_story_tell_neighbors(story, step, JURY);
        guint most = chapter->n_cited / 2 + 1;
        chapter->cutoff = most;
    }
    return TRUE;
}

const CwSampler cw_sampler_oss = {
    {
        "oss",
        N_("One-sided selection"),
        N_("Removes common rows that are redundant, borderline or noise, and keeps every rare row."),
        N_("How much it removes hangs on one common row picked at random, so it varies by seed."),
    },
    .shrink = shrink,
    .explain = explain,
};
