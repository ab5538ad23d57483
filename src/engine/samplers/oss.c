/* One-sided selection (Kubat and Matwin 1997). */
#include "engine/samplers/links.h"

#include "engine/base/i18n.h"
#include <string.h>

/* The end of a link is noise if most of this many neighbours are of another class. */
#define JURY 5
#define GRAIN 4096

static guint32 pick_seed(const CwStep *step, guint label)
{
    CwRandom random = cw_random_branch(&step->random, label);
    return step->classes[label].ids[cw_random_below(&random, step->classes[label].count)];
}

static gboolean has_seed(const CwStep *step, guint label)
{
    return cw_step_may_clean(step, label) && step->classes[label].count > 0;
}

/* What a row of class `label` could be mistaken for: the rare rows and the other classes' seeds.
 * Returns their ids, which `rivals` borrows. */
static guint32 *gather_rivals(const CwStep *step, guint label, CwRows *rivals, GError **error)
{
    const CwRows *rare = &step->classes[step->sample->rare];
    guint32 *ids = cw_try_new(guint32, rare->count + step->n_classes, error);
    if (!ids)
        return NULL;
    memcpy(ids, rare->ids, rare->count * sizeof *ids);
    *rivals = cw_rows_with(rare, ids, rare->count);
    for (guint other = 0; other < step->n_classes; other++) {
        if (other == label || !has_seed(step, other))
            continue;
        guint32 seed = pick_seed(step, other);
        gsize place = rivals->count++;
        for (; place > 0 && ids[place - 1] > seed; place--)
            ids[place] = ids[place - 1];
        ids[place] = seed;
    }
    return ids;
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

/* The rare rows and the seeds classify a row rightly unless a rival is nearer than its own seed. */
static gboolean drop_redundant(CwStep *step, guint label, CwJob *job, GError **error)
{
    const CwRows *rows = &step->classes[label];
    g_autofree CwNeighbor *limits = cw_try_new(CwNeighbor, rows->count, error);
    Seeding seeding = {step->sample->distance, rows, pick_seed(step, label), limits};
    if (!limits || !cw_job_for(job, 0, rows->count, GRAIN, measure_to_seed, &seeding, error))
        return FALSE;
    CwRows rivals;
    g_autofree guint32 *ids = gather_rivals(step, label, &rivals, error);
    g_autoptr(CwIndex) index =
        ids ? cw_index_new(seeding.distance, &rivals, &(CwIndexOptions){rows->count}, job, error)
            : NULL;
    if (!index)
        return FALSE;
    CwSearch search = {&index, 1, *rows, 1, .limits = limits};
    g_autofree guint8 *needed =
        cw_search_has_nearer(&search, job, 0.3 * rows->count / step->n_rows, error);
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
        if (has_seed(step, label) && !drop_redundant(step, label, job, error))
            return FALSE;
    g_autoptr(GArray) linked = link_the_rest(step, job, error);
    return linked && drop_linked(step, linked, job, error);
}

static gboolean tell_redundancy(CwStory *story, const CwStep *step, GError **error)
{
    guint32 seed = pick_seed(step, story->label);
    if (seed == story->row) {
        cw_story_add(story, step, CW_CHAPTER_SEED);
        return TRUE;
    }
    CwRows rivals;
    g_autofree guint32 *ids = gather_rivals(step, story->label, &rivals, error);
    if (!ids)
        return FALSE;
    gboolean redundant =
        story->fate.removed_at == step->number && story->fate.removal == CW_REMOVED_REDUNDANT;
    CwChapter *chapter =
        cw_story_add(story, step, redundant ? CW_CHAPTER_REDUNDANT : CW_CHAPTER_NEEDED);
    cw_story_cite(story, step, chapter, seed);
    cw_story_cite_neighbors(story, step, chapter, &rivals, 1, FALSE);
    return TRUE;
}

static gboolean explain(CwStep *step, CwStory *story, CwJob *job, GError **error)
{
    if (has_seed(step, story->label) && !tell_redundancy(story, step, error))
        return FALSE;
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
        N_("Removes majority rows that are redundant, borderline or noise, and keeps every minority row."),
        N_("How much it removes hangs on one majority row picked at random, so it varies by seed."),
    },
    .shrink = shrink,
    .explain = explain,
};
