#include "engine/samplers/story.h"

#include "engine/samplers/sampler.h"

static void story_clear(CwStory *self)
{
    g_array_unref(self->chapters);
}

CW_DEFINE_SHARED(CwStory, cw_story, story_clear)

CwChapter *cw_story_add(CwStory *self, const CwStep *step, CwChapterKind kind)
{
    CwChapter chapter = {kind, step->number, self->fate.removed_at == step->number, NAN, NAN};
    g_array_append_val(self->chapters, chapter);
    return &g_array_index(self->chapters, CwChapter, self->chapters->len - 1);
}

void cw_story_cite(const CwStory *self, const CwStep *step, CwChapter *chapter, guint32 row)
{
    if (chapter->n_cited == G_N_ELEMENTS(chapter->cited))
        return;
    double squared = cw_sample_between(step->sample, self->row, row);
    chapter->cited[chapter->n_cited++] =
        (CwCitation){row, cw_sample_label(step->sample, row), sqrt(squared)};
}

void cw_story_cite_neighbors(const CwStory *self, const CwStep *step, CwChapter *chapter,
                             const CwRows *among, guint k, gboolean farthest)
{
    CwNeighbor found[CW_MAX_NEIGHBORS];
    guint count = cw_search_one(step->sample->distance, among, self->row, farthest, k, found);
    for (guint i = 0; i < count; i++)
        cw_story_cite(self, step, chapter, found[i].row);
}

CwChapter *cw_story_tell_neighbors(CwStory *self, const CwStep *step, guint k)
{
    CwChapter *chapter = cw_story_add(self, step, CW_CHAPTER_NEIGHBORS);
    CwRows all = cw_rows_with(&step->classes[0], step->ids, step->n_rows);
    cw_story_cite_neighbors(self, step, chapter, &all, k, FALSE);
    chapter->value = 0;
    for (guint i = 0; i < chapter->n_cited; i++)
        chapter->value += chapter->cited[i].label != self->label;
    return chapter;
}

static void tell_birth(CwStory *self, const CwStep *step)
{
    const CwFate *fate = &self->fate;
    if (fate->parent == CW_NO_ROW) {
        CwChapter *chapter = cw_story_add(self, step, CW_CHAPTER_GENERATED);
        cw_story_cite_neighbors(self, step, chapter, &step->classes[self->label], 1, FALSE);
    } else if (fate->partner == CW_NO_ROW) {
        cw_story_cite(self, step, cw_story_add(self, step, CW_CHAPTER_COPIED), fate->parent);
    } else {
        CwChapter *chapter = cw_story_add(self, step, CW_CHAPTER_BLENDED);
        chapter->value = fate->gap;
        cw_story_cite(self, step, chapter, fate->parent);
        cw_story_cite(self, step, chapter, fate->partner);
    }
}

static void tell_offspring(CwStory *self, const CwStep *step)
{
    const CwSample *sample = step->sample;
    CwChapter *chapter = NULL;
    for (gsize row = sample->input->n_rows, count = 0; row < sample->n_rows; row++) {
        if (sample->fates[row].parent != self->row || sample->fates[row].made_at != step->number)
            continue;
        if (!chapter)
            chapter = cw_story_add(self, step, CW_CHAPTER_PARENTED);
        chapter->value = ++count;
        cw_story_cite(self, step, chapter, row);
    }
}

static gboolean tell_step(CwStory *self, const CwSample *sample, guint number, CwJob *job,
                          GError **error)
{
    g_auto(CwStep) step = {0};
    /* Explaining a step only reads the sample. */
    if (!cw_job_check(job, error) || !cw_step_init(&step, (CwSample *)sample, number, error))
        return FALSE;
    const CwSampler *sampler = cw_sampler_of(step.method);
    if (sampler->shrink)
        return sample->rare == sample->common || sampler->explain(&step, self, job, error);
    if (self->fate.made_at == number)
        tell_birth(self, &step);
    else
        tell_offspring(self, &step);
    return TRUE;
}

CwStory *cw_story_new(const CwSample *sample, guint32 row, CwJob *job, GError **error)
{
    g_return_val_if_fail(row < sample->n_rows, NULL);
    g_autoptr(CwStory) self = g_atomic_rc_box_new0(CwStory);
    *self = (CwStory){row, cw_sample_label(sample, row), sample->fates[row],
                      g_array_new(FALSE, FALSE, sizeof(CwChapter))};
    guint last = self->fate.removed_at ? self->fate.removed_at : sample->chain.n_steps;
    for (guint number = MAX(self->fate.made_at, 1); number <= last; number++)
        if (!tell_step(self, sample, number, job, error))
            return NULL;
    return g_steal_pointer(&self);
}

gboolean cw_story_cites_rows(const CwStory *self)
{
    for (guint i = 0; i < self->chapters->len; i++)
        if (g_array_index(self->chapters, CwChapter, i).n_cited > 0)
            return TRUE;
    return FALSE;
}
