/* What a sampler is given and what it provides. To add one, define a CwSampler in a file of its
 * own and add it to the list in chain.c. */
#pragma once

#include "engine/neighbors/search.h"
#include "engine/samplers/story.h"

/* One step of a chain, with the rows that enter it. */
typedef struct {
    CwSample *sample;
    guint number; /* from 1 */
    guint after;  /* its rows are those present after this step */
    const CwMethod *method;
    CwRandom random;
    guint n_classes;
    CwRows classes[CW_MAX_CLASSES];
    gsize n_rows;
    guint32 *ids;                     /* of all the classes, one after another */
    CwIndex *indexes[CW_MAX_CLASSES]; /* per class, once cw_step_search() has built it */
} CwStep;

/* The rows that an oversampler is to make for one class. Their labels and fates are set, as
 * synthetic rows without parents. */
typedef struct {
    guint label;
    const CwRows *sources; /* the class so far: two rows or more */
    gsize first, count;    /* `first` is a row of the sample */
    CwRandom random;
} CwBatch;

typedef struct {
    CwMethodInfo info;
    /* Exactly one of these two. `shrink` marks rows with cw_step_remove(). */
    gboolean (*grow)(CwStep *step, const CwBatch *batch, CwJob *job, GError **error);
    gboolean (*shrink)(CwStep *step, CwJob *job, GError **error);
    /* With `shrink`: adds the chapters on why `shrink` kept or removed the story's row. */
    gboolean (*explain)(CwStep *step, CwStory *story, CwJob *job, GError **error);
    gboolean copies; /* repeating rows is its purpose, so that is no cause for a warning */
} CwSampler;

static inline const CwSampler *cw_sampler_of(const CwMethod *method)
{
    return (const CwSampler *)method->info;
}

/* Parameters that several samplers share. */
extern const CwParam cw_param_ratio, cw_param_counts, cw_param_remove;

/* The fields of a CwParam for a number of neighbours, after its id, label and help. */
#define CW_NEIGHBORS_RANGE(fallback) CW_PARAM_WHOLE, 1, CW_MAX_NEIGHBORS, (fallback)
#define CW_RATIO_RANGE(fallback) CW_PARAM_REAL, 0.0001, 100, (fallback), .slider_max = 1

gboolean cw_step_init(CwStep *self, CwSample *sample, guint number, GError **error);
/* The same step of an undersampler, with only the rows that it has not removed so far. */
gboolean cw_step_init_kept(CwStep *self, const CwStep *step, GError **error);
void cw_step_clear(CwStep *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwStep, cw_step_clear)

const char *cw_step_class_name(const CwStep *self, guint label);
/* The sampler's name, translated. */
const char *cw_step_name(const CwStep *self);

/* Fills `wanted` with the rows that the `ratio` and `counts` settings ask for in each class, never
 * past what the sampler's direction allows. */
gboolean cw_step_wanted(const CwStep *self, gsize *wanted, GError **error);
/* A setting that counts neighbours, lowered with a warning if fewer are `available`. */
guint cw_step_neighbors(const CwStep *self, const char *param, gsize available);
/* Whether the `remove` setting, or its default, lets the step remove rows of this class. */
gboolean cw_step_may_clean(const CwStep *self, guint label);
void cw_step_remove(const CwStep *self, guint32 row, CwRemoval removal);

typedef enum { CW_OWN_CLASS = 1, CW_OTHER_CLASSES = 2, CW_ALL_CLASSES = 3 } CwScope;

/* A search among some of a step's classes. It points into itself, so it cannot be copied. */
typedef struct {
    CwSearch search;
    CwIndex *indexes[CW_MAX_CLASSES];
} CwClassSearch;

/* Prepares a search for `k` neighbours of `queries`, themselves aside, in the classes that `scope`
 * names as seen from `label`. Builds the indexes that the step still lacks. */
gboolean cw_step_search(CwStep *self, CwClassSearch *search, guint label, CwScope scope,
                        CwRows queries, guint k, CwJob *job, GError **error);
/* Prepares such a search and runs cw_search_nearest(). */
CwNeighbor *cw_step_nearest(CwStep *self, guint label, CwScope scope, CwRows queries, guint k,
                            CwJob *job, double share, GError **error);
/* Prepares such a search and runs cw_search_has_nearer(). */
guint8 *cw_step_has_nearer(CwStep *self, guint label, CwScope scope, CwRows queries,
                           const CwNeighbor *limits, guint k, CwJob *job, double share,
                           GError **error);

static inline double *cw_batch_numbers(const CwStep *step, const CwBatch *batch, gsize nth)
{
    return cw_frame_numbers(step->sample->made, batch->first + nth - step->sample->input->n_rows);
}

static inline guint32 *cw_batch_codes(const CwStep *step, const CwBatch *batch, gsize nth)
{
    return cw_frame_codes(step->sample->made, batch->first + nth - step->sample->input->n_rows);
}

/* The nearest value that the column could really hold. A missing one stays missing. */
static inline double cw_plausible_value(const CwNumericFeature *feature, double value)
{
    if (isnan(value))
        return value;
    if (feature->two_valued)
        return value - feature->min < feature->max - value ? feature->min : feature->max;
    /* Adding 0 turns −0 into 0. */
    return feature->whole ? rint(value) + 0.0 : value;
}

/* Starts a chapter on this step. It stays in place until the next one is started. */
CwChapter *cw_story_add(CwStory *self, const CwStep *step, CwChapterKind kind);
void cw_story_cite(const CwStory *self, const CwStep *step, CwChapter *chapter, guint32 row);
/* Cites the `k` rows of `among` that are nearest to the story's row, or farthest from it. */
void cw_story_cite_neighbors(const CwStory *self, const CwStep *step, CwChapter *chapter,
                             const CwRows *among, guint k, gboolean farthest);
/* Adds a CW_CHAPTER_NEIGHBORS, for the caller to set its cutoff. */
CwChapter *cw_story_tell_neighbors(CwStory *self, const CwStep *step, guint k);

/* Fills a batch with copies of random rows of its class. */
gboolean cw_batch_copy(CwStep *step, const CwBatch *batch, CwJob *job, GError **error);
