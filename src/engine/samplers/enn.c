/* Edited nearest neighbours (Wilson 1972). A row's neighbours are never listed: it is enough to
 * find the row of another class that would tip the vote, and then to see that enough rows of its
 * own class come first, which for most rows the first few hundred settle. */
#include "engine/samplers/outline.h"
#include "engine/samplers/segments.h"

#include "engine/base/i18n.h"

enum { VOTE_ALL, VOTE_MAJORITY };

/* How many of `k` neighbours must disagree for a row to go. */
static guint fatal_votes(const CwStep *step, guint k)
{
    return cw_method_get(step->method, "vote") == VOTE_ALL ? 1 : k / 2 + 1;
}

static gboolean edit_class(CwStep *step, guint label, guint k, CwJob *job, GError **error)
{
    guint fatal = fatal_votes(step, k), saving = k - fatal + 1;
    CwRows rows = step->classes[label];
    g_autofree guint32 *ids = cw_step_exposed_rows(step, label, saving, &rows.count, job, error);
    rows.ids = ids;
    if (!ids || !cw_step_drop_remote(step, label, saving, ids, &rows.count, job, error))
        return FALSE;
    double share = (1 - cw_job_progress(job)) / 2;
    g_autofree CwNeighbor *limits =
        cw_step_nearest(step, label, CW_OTHER_CLASSES, rows, fatal, job, share, error);
    if (!limits)
        return FALSE;
    for (gsize i = 0; i < rows.count; i++)
        limits[i] = limits[i * fatal + fatal - 1];
    g_autofree guint8 *saved =
        cw_step_has_nearer(step, label, CW_OWN_CLASS, rows, limits, saving, job, share, error);
    for (gsize i = 0; saved && i < rows.count; i++)
        if (!saved[i])
            cw_step_remove(step, ids[i], CW_REMOVED_ENN);
    return saved != NULL;
}

static gboolean shrink(CwStep *step, CwJob *job, GError **error)
{
    guint k = cw_step_neighbors(step, "k", step->n_rows - 1);
    for (guint label = 0; label < step->n_classes; label++) {
        g_autoptr(CwJob) part = cw_job_part(job, (double)step->classes[label].count / step->n_rows);
        if (cw_step_may_clean(step, label) && !edit_class(step, label, k, part, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean explain(CwStep *step, CwStory *story, CwJob *job, GError **error)
{
    if (cw_step_may_clean(step, story->label)) {
        CwChapter *chapter =
            cw_story_tell_neighbors(story, step, (guint)cw_method_get(step->method, "k"));
        chapter->cutoff = fatal_votes(step, chapter->n_cited);
    }
    return TRUE;
}

static const CwParam PARAM_K = {"k", N_("Neighbours"), N_("How many neighbours vote on each row."),
                                CW_NEIGHBORS_RANGE(3)};

static const CwParam PARAM_VOTE = {
    "vote",
    N_("Must agree"),
    N_("How many of a row’s neighbours must share its class for it to stay."),
    CW_PARAM_CHOICE,
    .max = VOTE_MAJORITY,
    .choices = (const CwChoice[]){{"all", N_("All")}, {"majority", N_("Half or more")}, {NULL}},
};

const CwSampler cw_sampler_enn = {
    {
        "enn",
        N_("ENN"),
        N_("Edited nearest neighbours: removes the rows whose neighbours belong to another class."),
        N_("Where classes truly overlap it removes honest rows, and the model grows overconfident."),
        {&PARAM_K, &PARAM_VOTE, &cw_param_remove},
    },
    .shrink = shrink,
    .explain = explain,
};
