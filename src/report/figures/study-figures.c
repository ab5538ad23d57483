#include "report/figures/study-figures.h"

#include "engine/base/warnings.h"
#include "engine/decision/winners.h"
#include "engine/study/resampled-rows.h"
#include "report/words/distortion-words.h"

#include "engine/base/i18n.h"

typedef struct {
    const CwStudy *study;
    const CwFigureRequest *request;
    GPtrArray *warnings;
    CwCache *cache;
    CwFigureParts parts; /* owned */
    CwScatterLook scatter;
} Work;

static void work_clear(Work *self)
{
    CwFigureParts *parts = &self->parts;
    cw_dataset_unref((CwDataset *)parts->dataset);
    cw_distribution_unref((CwDistribution *)parts->distribution);
    cw_scatter_look_clear(&self->scatter);
    cw_sample_unref((CwSample *)parts->sample);
    cw_distortion_unref((CwDistortion *)parts->distortion);
    cw_story_unref((CwStory *)parts->story);
    cw_gallery_unref((CwGallery *)parts->gallery);
    if (parts->results)
        g_array_unref((GArray *)parts->results);
    cw_decision_unref((CwDecision *)parts->decision);
    cw_scores_unref((CwScores *)parts->reference);
    cw_intervals_unref((CwIntervals *)parts->bands);
    cw_findings_unref((CwFindings *)parts->findings);
    cw_comparison_unref((CwComparison *)parts->comparison);
    cw_comparison_unref((CwComparison *)parts->sweep);
    if (parts->winners)
        g_array_unref((GArray *)parts->winners);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Work, work_clear)

static gboolean refuse(GError **error, const char *reason)
{
    return cw_fail(error, CW_ERROR_INPUT, "%s", reason);
}

static gboolean find_distribution(Work *self, CwJob *job, GError **error)
{
    const CwDataset *dataset = self->parts.dataset;
    if (!self->request->column)
        return refuse(error, _("This figure needs a column to show."));
    int column = cw_table_find_column(dataset->table, self->request->column, error);
    self->parts.distribution = column < 0 ? NULL : cw_distribution_new(dataset, column, job, error);
    return self->parts.distribution != NULL;
}

const char *cw_figure_find_feature(const CwDataset *dataset, const char *typed, GError **error)
{
    int column = cw_table_find_column(dataset->table, typed, error);
    if (column < 0)
        return NULL;
    if (dataset->roles[column] == CW_ROLE_FEATURE)
        return g_intern_string(dataset->columns[column]->name);
    refuse(error, _("This figure needs a column that the model uses."));
    return NULL;
}

static gboolean find_scatter(Work *self, CwJob *job, GError **error)
{
    self->parts.scatter = &self->scatter;
    return cw_dataset_require_features(self->parts.dataset, error) &&
           cw_study_scatter_look(self->study, &self->request->look, &self->scatter, self->cache,
                                 job, error);
}

static gboolean find_gallery(Work *self, CwJob *job, GError **error)
{
    CwFigureParts *parts = &self->parts;
    g_autoptr(GArray) chains = cw_gallery_chains(self->study, self->study->grid_chains);
    /* A sampler that cannot be used here says so in its own panel. */
    g_autoptr(CwStudy) plain = cw_study_copy(self->study);
    plain->scenario = cw_scenario_unsampled(plain->scenario);
    g_autoptr(CwJob) placing = cw_job_part(job, 0.1), drawing = cw_job_part(job, 0.2),
                     judging = cw_job_part(job, 0.7);
    g_autoptr(CwScatter) scatter = cw_study_scatter(plain, self->cache, placing, error);
    if (!scatter ||
        !(parts->gallery = cw_gallery_new(plain, chains, scatter, self->cache, drawing, error)))
        return FALSE;
    return self->request->look.plain ||
           !cw_warnings_allow_verdict(parts->dataset->warnings, NULL) ||
           (parts->results = cw_gallery_judge(parts->gallery, plain, self->cache, judging, error));
}

static gboolean find_story(Work *self, CwJob *job, GError **error)
{
    const CwSample *sample = self->parts.sample;
    gsize number = self->request->row.number;
    for (guint32 row = 0; row < sample->n_rows; row++)
        if (number ? cw_sample_row_number(self->parts.dataset, row) == (double)number
                   : sample->fates[row].made_at || sample->fates[row].removed_at)
            return (self->parts.story = cw_story_new(sample, row, job, error)) != NULL;
    return number ? cw_fail(error, CW_ERROR_INPUT, _("There is no row %s in the resampled table."),
                            cw_format_count((double)number).text)
                  : refuse(error, _("This figure needs a row that was added or removed."));
}

static gboolean find_class(const CwSample *sample, const char *name, guint *label, GError **error)
{
    const CwSchema *schema = sample->input->schema;
    for (*label = 0; *label < schema->n_classes; ++*label)
        if (g_str_equal(schema->classes[*label], name))
            return TRUE;
    return cw_fail(error, CW_ERROR_INPUT, _("There is no class “%s”."), name);
}

static gboolean find_sample(Work *self, CwJob *job, GError **error)
{
    CwFigureParts *parts = &self->parts;
    parts->step = self->study->scenario.chain.n_steps - self->request->look.steps_left_out;
    if (parts->step == 0)
        return refuse(error, _("This figure needs a resampling method."));
    parts->sample = cw_study_sample(self->study, self->cache, job, error);
    if (!parts->sample)
        return FALSE;
    cw_warnings_extend(self->warnings, parts->sample->warnings);
    parts->label = cw_most_changed_class(parts->sample, parts->step);
    return !self->request->label ||
           find_class(parts->sample, self->request->label, &parts->label, error);
}

static gboolean find_distortion(Work *self, CwJob *job, GError **error)
{
    CwFigureParts *parts = &self->parts;
    const char *typed = self->request->column;
    const char *name = typed ? cw_figure_find_feature(parts->dataset, typed, error) : NULL;
    if ((typed && !name) ||
        !(parts->distortion = cw_distortion_new(parts->sample, parts->step, job, error)))
        return FALSE;
    parts->feature = name ? cw_schema_find_feature(parts->distortion->schema, name)
                          : cw_most_changed_feature(parts->distortion, parts->label);
    return parts->feature != CW_NO_FEATURE ||
           refuse(error, _("This figure needs a column that the model uses."));
}

static gboolean find_decision(Work *self, CwJob *job, GError **error)
{
    self->parts.decision =
        cw_study_decision(self->study, &self->study->scenario, self->cache, job, error);
    if (self->parts.decision)
        cw_decision_warn_with_scores(self->parts.decision, self->warnings);
    return self->parts.decision != NULL;
}

static gboolean find_reference(Work *self, CwJob *job, GError **error)
{
    CwScenario plain = cw_scenario_unsampled(self->study->scenario);
    if (!cw_scenario_resamples(&self->study->scenario))
        return TRUE;
    self->parts.reference = cw_study_scores(self->study, &plain, self->cache, job, error);
    return self->parts.reference != NULL;
}

static gboolean find_bands(Work *self, CwJob *job, GError **error)
{
    self->parts.bands = cw_intervals_new(self->parts.decision, job, error);
    return self->parts.bands != NULL;
}

static gboolean find_findings(Work *self, CwJob *job, GError **error)
{
    const CwFigureRequest *request = self->request;
    self->parts.findings = cw_findings_new(
        self->parts.decision,
        &(CwFindRequest){request->figure->finds, request->column, request->row, self->study->by},
        job, error);
    return self->parts.findings != NULL;
}

static gboolean find_comparison(Work *self, CwJob *job, GError **error)
{
    self->parts.pins = self->study->pins;
    self->parts.current = &self->study->scenario;
    self->parts.comparison = cw_study_compare(self->study, NULL, self->cache, job, error);
    return self->parts.comparison != NULL;
}

static gboolean find_winners(Work *self, CwJob *job, GError **error)
{
    self->parts.winners = cw_comparison_winners(self->parts.comparison, job, error);
    return self->parts.winners != NULL;
}

static gboolean find_sweep(Work *self, CwJob *job, GError **error)
{
    CwFigureParts *parts = &self->parts;
    if (!cw_knob_find(&parts->knob, &self->study->scenario, self->request->setting, error))
        return FALSE;
    parts->sweep = cw_study_sweep(self->study, parts->knob, self->cache, job, error);
    return parts->sweep != NULL;
}

/* Each comes after those that it rests on. `effort` apportions the progress. */
static const struct {
    CwNeeds part;
    gboolean (*find)(Work *self, CwJob *job, GError **error);
    double effort;
} finders[] = {
    {CW_NEEDS_DISTRIBUTION, find_distribution, 1},
    {CW_NEEDS_SCATTER, find_scatter, 1},
    {CW_NEEDS_SAMPLE, find_sample, 1},
    {CW_NEEDS_STORY, find_story, 1},
    {CW_NEEDS_GALLERY, find_gallery, 1},
    {CW_NEEDS_DISTORTION, find_distortion, 1},
    {CW_NEEDS_DECISION, find_decision, 6},
    {CW_SHOWS_REFERENCE, find_reference, 3},
    {CW_SHOWS_BANDS, find_bands, 1},
    {CW_NEEDS_FINDINGS, find_findings, 2},
    {CW_NEEDS_COMPARISON, find_comparison, 9},
    {CW_NEEDS_WINNERS, find_winners, 1},
    {CW_NEEDS_SWEEP, find_sweep, 1},
};

static gboolean find_parts(Work *self, CwJob *job, GError **error)
{
    const CwFigureInfo *info = self->request->figure;
    double effort = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(finders); i++)
        effort += info->needs & finders[i].part ? finders[i].effort : 0;
    for (gsize i = 0; i < G_N_ELEMENTS(finders); i++) {
        if (!(info->needs & finders[i].part))
            continue;
        g_autoptr(CwJob) part = cw_job_part(job, finders[i].effort / effort);
        if (!finders[i].find(self, part, error))
            return FALSE;
        if (cw_figure_obstacle(info, &self->parts))
            return refuse(error, cw_figure_obstacle(info, &self->parts));
    }
    return TRUE;
}

CwFigure *cw_study_figure(const CwStudy *study, const CwFigureRequest *request, GPtrArray *warnings,
                          CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(CwJob) reading = cw_job_part(job, 0.1);
    g_auto(Work) work = {
        study, request, warnings, cache, {cw_study_dataset(study, cache, reading, error)}};
    if (!work.parts.dataset)
        return NULL;
    cw_dataset_warn(work.parts.dataset, study->scenario.score_column != NULL, warnings);
    g_autoptr(CwJob) rest = cw_job_part(job, 0.9);
    return find_parts(&work, rest, error) ? cw_figure_new(request->figure->id, &work.parts) : NULL;
}
