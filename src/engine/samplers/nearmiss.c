/* NearMiss 1, 2 and 3 (Mani and Zhang 2003): keeps common rows by their distance to rare ones. */
#include "engine/base/format.h"
#include "engine/base/quantile.h"
#include "engine/base/warnings.h"
#include "engine/samplers/sampler.h"

#include "engine/base/i18n.h"
#include <string.h>

/* Neighbours are held for this many rows at a time. */
#define SLICE 16384

typedef enum { NEAREST, FARTHEST, AROUND_EACH } Version;

static Version version_of(const CwStep *step)
{
    return (Version)cw_method_get(step->method, "version");
}

/* Version 3 has no count to reach unless it is given one. */
static gboolean has_target(const CwStep *step)
{
    return version_of(step) != AROUND_EACH || step->method->counts ||
           !isnan(cw_method_get(step->method, "ratio"));
}

/* Per row, its mean distance to `k` rare rows; negated for version 3, so that low is kept. */
static double *rank_rows(const CwStep *step, const CwRows *rows, CwJob *job, GError **error)
{
    const CwRows *rare = &step->classes[step->sample->rare];
    guint k = cw_step_neighbors(step, "k", rare->count);
    CwIndexOptions options = {rows->count, .farthest = version_of(step) == FARTHEST};
    g_autoptr(CwIndex) index = cw_index_new(step->sample->distance, rare, &options, job, error);
    g_autofree double *ranks = index ? cw_try_new(double, rows->count, error) : NULL;
    for (gsize first = 0; ranks && first < rows->count; first += SLICE) {
        gsize count = MIN(SLICE, rows->count - first);
        CwSearch search = {&index, 1, cw_rows_with(rows, rows->ids + first, count), k};
        g_autofree CwNeighbor *found =
            cw_search_nearest(&search, job, (double)count / rows->count, error);
        if (!found)
            return NULL;
        for (gsize i = 0; i < count; i++) {
            double sum = 0;
            for (guint j = 0; j < k; j++)
                sum += sqrt(MIN(found[i * k + j].distance, G_MAXDOUBLE));
            ranks[first + i] = (version_of(step) == AROUND_EACH ? -sum : sum) / k;
        }
    }
    return g_steal_pointer(&ranks);
}

/* Keeps the `wanted` best of more rows than that; of equals, the earliest. */
static gboolean keep_best(CwStep *step, guint label, const CwRows *rows, gsize wanted, CwJob *job,
                          GError **error)
{
    g_autofree double *ranks = rank_rows(step, rows, job, error);
    g_autofree double *scratch = ranks ? cw_try_new(double, rows->count, error) : NULL;
    if (!scratch)
        return FALSE;
    memcpy(scratch, ranks, rows->count * sizeof *ranks);
    double divide = cw_quantile(scratch, rows->count, (wanted - 0.5) / (rows->count - 1));
    gsize room_for_equals = wanted;
    for (gsize i = 0; i < rows->count; i++)
        room_for_equals -= ranks[i] < divide;
    double last = -INFINITY;
    for (gsize i = 0; i < rows->count; i++) {
        gboolean squeezes_in = ranks[i] == divide && room_for_equals > 0;
        room_for_equals -= squeezes_in;
        if (ranks[i] < divide || squeezes_in)
            last = MAX(last, ranks[i]);
        else
            cw_step_remove(step, rows->ids[i], CW_REMOVED_NEARMISS);
    }
    step->sample->cutoffs[step->number][label] = fabs(last);
    return TRUE;
}

/* The `k` nearest rows of a class for each rare row. */
static CwNeighbor *find_picks(CwStep *step, guint label, guint k, CwJob *job, GError **error)
{
    return cw_step_nearest(step, label, CW_OWN_CLASS, step->classes[step->sample->rare], k, job,
                           0.8, error);
}

static gboolean keep_picks(CwStep *step, guint label, gsize wanted, CwJob *job, GError **error)
{
    const CwRows *rows = &step->classes[label];
    guint k = cw_step_neighbors(step, "k", rows->count);
    g_autofree CwNeighbor *picks = find_picks(step, label, k, job, error);
    g_autofree guint8 *picked = picks ? cw_try_new(guint8, step->sample->n_rows, error) : NULL;
    g_autofree guint32 *ids = picked ? cw_try_new(guint32, rows->count, error) : NULL;
    if (!ids)
        return FALSE;
    for (gsize i = 0; i < step->classes[step->sample->rare].count * k; i++)
        picked[picks[i].row] = TRUE;
    CwRows pool = cw_rows_with(rows, ids, 0);
    for (gsize i = 0; i < rows->count; i++) {
        if (picked[rows->ids[i]])
            ids[pool.count++] = rows->ids[i];
        else
            cw_step_remove(step, rows->ids[i], CW_REMOVED_NEARMISS);
    }
    if (!has_target(step) || pool.count == wanted)
        return TRUE;
    if (pool.count > wanted)
        return keep_best(step, label, &pool, wanted, job, error);
    cw_warn(step->sample->warnings, CW_WARN_POOL_TOO_SMALL, .count = pool.count, .total = wanted,
            .class = cw_step_class_name(step, label));
    return TRUE;
}

static gboolean shrink(CwStep *step, CwJob *job, GError **error)
{
    gsize wanted[CW_MAX_CLASSES];
    if (!cw_step_wanted(step, wanted, error))
        return FALSE;
    guint rare = step->sample->rare;
    if (wanted[rare] < step->classes[rare].count)
        cw_warn(step->sample->warnings, CW_WARN_RARE_NOT_REMOVABLE,
                .class = cw_step_class_name(step, rare));
    for (guint label = 0; label < step->n_classes; label++) {
        const CwRows *rows = &step->classes[label];
        step->sample->cutoffs[step->number][label] = NAN;
        if (label == rare || !rows->count || (has_target(step) && wanted[label] == rows->count))
            continue;
        g_autoptr(CwJob) part = cw_job_part(job, (double)rows->count / step->n_rows);
        if (!(version_of(step) == AROUND_EACH
                  ? keep_picks(step, label, wanted[label], part, error)
                  : keep_best(step, label, rows, wanted[label], part, error)))
            return FALSE;
    }
    return TRUE;
}

static void tell_rank(CwStory *story, const CwStep *step, guint k)
{
    static const CwChapterKind kinds[] = {CW_CHAPTER_NEAREST_MEAN, CW_CHAPTER_FARTHEST_MEAN,
                                          CW_CHAPTER_TRIMMED_MEAN};
    double cutoff = step->sample->cutoffs[step->number][story->label], sum = 0;
    if (isnan(cutoff))
        return;
    CwChapter *chapter = cw_story_add(story, step, kinds[version_of(step)]);
    cw_story_cite_neighbors(story, step, chapter, &step->classes[step->sample->rare], k,
                            version_of(step) == FARTHEST);
    for (guint i = 0; i < chapter->n_cited; i++)
        sum += chapter->cited[i].distance;
    chapter->value = sum / chapter->n_cited;
    chapter->cutoff = cutoff;
}

static gboolean tell_picks(CwStory *story, CwStep *step, guint asked, CwJob *job, GError **error)
{
    const CwRows *rare = &step->classes[step->sample->rare];
    guint k = MIN(asked, step->classes[story->label].count);
    g_autofree CwNeighbor *picks = find_picks(step, story->label, k, job, error);
    if (!picks)
        return FALSE;
    CwChapter *chapter = cw_story_add(story, step, CW_CHAPTER_NOT_PICKED);
    for (gsize i = 0, count = 0; i < rare->count * k; i++) {
        if (picks[i].row == story->row) {
            chapter->kind = CW_CHAPTER_PICKED;
            chapter->value = ++count;
            cw_story_cite(story, step, chapter, rare->ids[i / k]);
        }
    }
    if (chapter->kind == CW_CHAPTER_PICKED) {
        tell_rank(story, step, asked);
        return TRUE;
    }
    cw_story_cite_neighbors(story, step, chapter, rare, 1, FALSE);
    for (gsize i = 0; i < rare->count; i++)
        if (rare->ids[i] == chapter->cited[0].row)
            chapter->cutoff = sqrt(picks[i * k + k - 1].distance);
    return TRUE;
}

static gboolean explain(CwStep *step, CwStory *story, CwJob *job, GError **error)
{
    guint k = (guint)cw_method_get(step->method, "k");
    if (step->sample->counts[step->number][story->label] == step->classes[story->label].count)
        return TRUE;
    if (version_of(step) == AROUND_EACH)
        return tell_picks(story, step, k, job, error);
    tell_rank(story, step, k);
    return TRUE;
}

static const CwParam PARAM_VERSION = {
    "version",
    N_("Version"),
    N_("Version 1 keeps the majority rows closest to their nearest minority rows, 2 those closest to their farthest, and 3 a few around every minority row."),
    CW_PARAM_CHOICE,
    .max = AROUND_EACH,
    .choices =
        (const CwChoice[]){
            {"1", N_("1: nearest")}, {"2", N_("2: farthest")}, {"3", N_("3: around each")}, {NULL}},
};

static const CwParam PARAM_K = {
    "k", N_("Neighbours"),
    N_("How many minority rows a distance is averaged over; in version 3, also the majority rows kept per minority row."),
    CW_NEIGHBORS_RANGE(3)};

static const CwParam PARAM_RATIO = {
    "ratio", N_("Sampling ratio"),
    N_("Minority rows for each majority row afterwards; if not given it is 1, and version 3 keeps all that it picks."),
    CW_RATIO_RANGE(NAN)};

const CwSampler cw_sampler_nearmiss = {
    {
        "nearmiss",
        N_("NearMiss"),
        N_("Keeps only the majority rows that lie closest to the minority rows."),
        N_("The rows it keeps are not typical of their class, so false alarms can soar."),
        {&PARAM_VERSION, &PARAM_K, &PARAM_RATIO, &cw_param_counts},
    },
    .shrink = shrink,
    .explain = explain,
};
