#include "report/scatter/gallery.h"

#include "engine/base/placeholders.h"
#include "report/figures/resampling-figures.h"

#include "engine/base/i18n.h"

static void gallery_clear(CwGallery *self)
{
    for (CwPanel *panel = self->panels; panel < self->panels + self->n_panels; panel++) {
        cw_miniature_clear(&panel->picture);
        g_free(panel->failure);
        g_free(panel->counts);
        g_free(panel->changes);
    }
}

CW_DEFINE_SHARED(CwGallery, cw_gallery, gallery_clear)

static void add_chain(GArray *chains, const CwChain *chain)
{
    for (guint i = 0; i < chains->len; i++)
        if (cw_chain_equal(&g_array_index(chains, CwChain, i), chain))
            return;
    g_array_append_vals(chains, chain, 1);
}

GArray *cw_gallery_chains(const CwStudy *study, const GArray *wanted)
{
    static const char *const best_known[] = {"smote", "adasyn", "nearmiss", "tomek"};
    GArray *chains = g_array_new(FALSE, FALSE, sizeof(CwChain));
    add_chain(chains, &(CwChain){0});
    for (guint i = 0; wanted && i < wanted->len; i++)
        add_chain(chains, &g_array_index(wanted, CwChain, i));
    for (gsize i = 0; (!wanted || wanted->len == 0) && i < G_N_ELEMENTS(best_known); i++) {
        CwChain chain = {0};
        cw_chain_parse(&chain, best_known[i], NULL);
        add_chain(chains, &chain);
    }
    add_chain(chains, &study->scenario.chain);
    return chains;
}

static char *describe_changes(const CwSample *sample)
{
    gsize added = sample->n_rows - sample->input->n_rows, removed = 0;
    for (gsize row = 0; row < sample->n_rows; row++)
        removed += sample->fates[row].removed_at > 0;
    const char *pattern = added ? _("{added} added") : _("as in the file");
    if (removed)
        pattern = added ? "+{added} −{removed}" : _("{removed} removed");
    return cw_fill(pattern, "added", cw_format_count((double)added).text, "removed",
                   cw_format_count((double)removed).text, NULL);
}

static gboolean fill_panel(CwPanel *panel, const CwStudy *study, const CwScatter *shared,
                           CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(CwStudy) own = cw_study_copy(study);
    own->scenario.chain = panel->chain;
    g_autoptr(CwSample) sample = cw_study_sample(own, cache, job, error);
    g_autoptr(CwScatter) scatter = sample ? cw_scatter_new_alike(shared, sample, job, error) : NULL;
    g_autoptr(CwScene) scene =
        scatter ? cw_scene_new(scatter, &(CwSceneChoices){CW_MAX_STEPS}, job, error) : NULL;
    if (!scene)
        return FALSE;
    panel->picture = cw_miniature_of(scene);
    panel->counts = cw_step_counts_text(sample, sample->chain.n_steps);
    panel->changes = describe_changes(sample);
    return TRUE;
}

CwGallery *cw_gallery_new(const CwStudy *study, const GArray *chains, const CwScatter *scatter,
                          CwCache *cache, CwJob *job, GError **error)
{
    if (chains->len > CW_MOST_PANELS) {
        g_set_error(error, CW_ERROR, CW_ERROR_USAGE, _("A gallery has room for %d samplers."),
                    CW_MOST_PANELS - 1);
        return NULL;
    }
    g_autoptr(CwGallery) self = g_atomic_rc_box_new0(CwGallery);
    self->view = scatter->usual;
    self->n_panels = chains->len;
    for (guint i = 0; i < chains->len && !cw_job_is_cancelled(job); i++) {
        g_autoptr(CwJob) part = cw_job_part(job, 1.0 / chains->len);
        g_autoptr(GError) failure = NULL;
        self->panels[i].chain = g_array_index(chains, CwChain, i);
        if (!fill_panel(&self->panels[i], study, scatter, cache, part, &failure))
            self->panels[i].failure = g_strdup(failure->message);
    }
    return cw_job_check(job, error) ? g_steal_pointer(&self) : NULL;
}

int cw_gallery_find(const CwGallery *self, const CwChain *chain)
{
    for (guint i = 0; i < self->n_panels; i++)
        if (cw_chain_equal(&self->panels[i].chain, chain))
            return (int)i;
    return -1;
}

GArray *cw_gallery_judge(const CwGallery *self, const CwStudy *study, CwCache *cache, CwJob *job,
                         GError **error)
{
    g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < self->n_panels && !cw_job_is_cancelled(job); i++) {
        g_autoptr(CwJob) part = cw_job_part(job, 1.0 / self->n_panels);
        CwScenario scenario = {self->panels[i].chain, study->scenario.model};
        g_autoptr(CwScores) scores =
            self->panels[i].failure ? NULL : cw_study_scores(study, &scenario, cache, part, NULL);
        g_autoptr(CwDecision) decision =
            scores ? cw_decision_new(scores, &(CwTerms){.prevalence = study->terms.prevalence})
                   : NULL;
        double result = decision ? decision->expected.metrics[CW_METRIC_AVERAGE_PRECISION] : NAN;
        g_array_append_val(results, result);
    }
    return cw_job_check(job, error) ? g_steal_pointer(&results) : NULL;
}
