#include "report/deck/evidence.h"

#include "engine/base/warnings.h"
#include "engine/decision/winners.h"
#include "engine/study/study-file.h"
#include "report/figures/study-figures.h"
#include "report/words/distortion-words.h"

#define CHECKSUM_STEP (1 << 20)
#define RISK_COLUMNS 10

static void evidence_clear(CwEvidence *self)
{
    cw_study_unref(self->study);
    cw_comparison_unref(self->comparison);
    g_clear_pointer(&self->winners, g_array_unref);
    cw_findings_unref(self->segments);
    cw_sample_unref(self->sampled.sample);
    cw_figure_unref(self->sampled.scatter);
    g_free(self->sampled.distortion);
    cw_findings_unref(self->drivers);
    g_array_unref(self->figures);
    g_ptr_array_unref(self->warnings);
    g_free(self->checksum);
}

CW_DEFINE_SHARED(CwEvidence, cw_evidence, evidence_clear)

const CwAddedFigure *cw_evidence_find_figure(const CwEvidence *self, const char *recipe)
{
    for (guint i = 0; i < self->figures->len; i++)
        if (g_array_index(self->figures, CwAddedFigure, i).recipe == recipe)
            return &g_array_index(self->figures, CwAddedFigure, i);
    return NULL;
}

/* The first figure that the study's slides ask for and the evidence lacks; or NULL. */
static const char *find_lacking(const CwEvidence *self, const CwStudy *study)
{
    const GArray *slides = cw_study_slides(study, study->audience);
    for (guint i = 0; i < slides->len; i++) {
        const char *recipe = g_array_index(slides, CwSlideChoice, i).figure;
        if (recipe && !cw_evidence_find_figure(self, recipe))
            return recipe;
    }
    return NULL;
}

gboolean cw_evidence_suits(const CwEvidence *self, const CwStudy *study)
{
    return !cw_settings_differ(self->study, study, CW_FEEDS_ANYTHING & ~CW_FEEDS_DECK) &&
           self->study->audience == study->audience && self->study->language == study->language &&
           !find_lacking(self, study);
}

static gboolean find_wording(const CwStudy *study, CwWording *wording, GError **error)
{
    *wording = (CwWording){0};
    return study->language == 0 ||
           (wording->catalogue = cw_catalogue_find(cw_language_choices[study->language].id, error));
}

static gboolean compare(CwEvidence *self, CwSubject subject, const CwEvidence *earlier,
                        CwCache *cache, CwJob *job, GError **error)
{
    const CwStudy *study = self->study;
    /* Alone first, so that its failure is the deck's. */
    g_autoptr(CwJob) scoring = cw_job_part(job, 0.1);
    g_autoptr(CwScores) own = NULL;
    if (subject == CW_SUBJECT_CURRENT &&
        !(own = cw_study_scores(study, &study->scenario, cache, scoring, error)))
        return FALSE;
    g_autoptr(CwJob) comparing = cw_job_part(job, 0.65);
    self->comparison =
        cw_study_compare(study, earlier ? earlier->comparison : NULL, cache, comparing, error);
    if (!self->comparison)
        return FALSE;
    self->subject =
        own ? cw_comparison_find(self->comparison, &own->scenario) : self->comparison->recommended;
    if (!self->subject) {
        g_autofree char *failures = cw_comparison_describe_failures(self->comparison);
        return cw_fail(error, CW_ERROR_INPUT, "%s", failures);
    }
    CwScenario plain = cw_scenario_unsampled(*cw_standing_scenario(self->subject));
    const CwStanding *reference = cw_comparison_find(self->comparison, &plain);
    if (reference && reference != self->subject)
        self->reference = cw_standing_decision(reference)->scores;
    g_autoptr(CwJob) mapping = cw_job_part(job, 0.05);
    return !cw_scores_are_binary(cw_standing_decision(self->subject)->scores) ||
           (self->winners = cw_comparison_winners(self->comparison, mapping, error)) != NULL;
}

static const CwScenario *scenario_to_show(const CwEvidence *self)
{
    const CwScenario *own = cw_standing_scenario(self->subject);
    for (guint i = 0; own->chain.n_steps == 0 && i < self->comparison->n_standings; i++)
        if (cw_standing_scenario(&self->comparison->standings[i])->chain.n_steps > 0)
            return cw_standing_scenario(&self->comparison->standings[i]);
    return own;
}

static gboolean show_sample(CwEvidence *self, const CwEvidence *earlier, CwCache *cache, CwJob *job,
                            GError **error)
{
    CwSampleEvidence *sampled = &self->sampled;
    g_autoptr(CwStudy) study = cw_study_copy(self->study);
    study->scenario = *scenario_to_show(self);
    if (study->scenario.score_column)
        return TRUE;
    if (!(sampled->sample = cw_study_sample(study, cache, job, error)))
        return FALSE;
    if (earlier && earlier->sampled.sample == sampled->sample &&
        earlier->study->language == study->language && study->axes.kind != CW_AXES_SCORE &&
        !cw_settings_differ(earlier->study, study, CW_FEEDS_AXES | CW_FEEDS_ZOOM)) {
        sampled->scatter = cw_figure_ref(earlier->sampled.scatter);
        sampled->distortion = g_strdup(earlier->sampled.distortion);
        return TRUE;
    }
    guint step = study->scenario.chain.n_steps;
    if (step > 0) {
        g_autoptr(CwDistortion) distortion = cw_distortion_new(sampled->sample, step, job, error);
        if (!distortion)
            return FALSE;
        guint label = cw_most_changed_class(sampled->sample, step);
        sampled->distortion = cw_generator_verdict(distortion, sampled->sample, label);
        if (!sampled->distortion)
            sampled->distortion = cw_distortion_text(distortion, sampled->sample, label);
    }
    CwFigureRequest request = {cw_figure_find("scatter"), {.side_by_side = TRUE, .plain = TRUE}};
    g_autoptr(GPtrArray) told_elsewhere = cw_warnings_new();
    sampled->scatter = cw_study_figure(study, &request, told_elsewhere, cache, job, error);
    return sampled->scatter != NULL;
}

static gboolean find_segments(CwEvidence *self, CwJob *job, GError **error)
{
    const CwDecision *decision = cw_standing_decision(self->subject);
    return !self->study->by || !cw_scores_are_binary(decision->scores) ||
           (self->segments =
                cw_findings_new(decision, &(CwFindRequest){CW_FIND_SEGMENTS, .by = self->study->by},
                                job, error)) != NULL;
}

/* Only a study's own scenario is sure to keep its models. */
static CwStudy *subject_study(const CwEvidence *self)
{
    CwStudy *study = cw_study_copy(self->study);
    study->scenario = *cw_standing_scenario(self->subject);
    return study;
}

static gboolean find_drivers(CwEvidence *self, const CwEvidence *earlier, CwCache *cache,
                             CwJob *job, GError **error)
{
    g_autoptr(CwStudy) study = subject_study(self);
    if (study->scenario.score_column)
        return TRUE;
    g_autoptr(CwDecision) decision = cw_study_decision(study, &study->scenario, cache, job, error);
    if (decision && earlier && earlier->drivers &&
        earlier->drivers->decision->scores == decision->scores)
        self->drivers = cw_findings_ref(earlier->drivers);
    /* A model that is too large to explain only costs the deck its reasons. */
    else if (decision)
        self->drivers = cw_findings_new(decision, &(CwFindRequest){CW_FIND_DRIVERS}, job, NULL);
    return decision && cw_job_check(job, error);
}

/* From the columns that the model leans on most, or for outside scores the first features. */
static void find_risk_group(CwEvidence *self, const CwJob *job)
{
    const CwDecision *decision = cw_standing_decision(self->subject);
    const CwSchema *schema = decision->scores->dataset->frame->schema;
    const CwDrivers *drivers = self->drivers ? self->drivers->drivers : NULL;
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < MIN(cw_schema_n_features(schema), RISK_COLUMNS); i++) {
        guint column = cw_schema_feature_column(schema, drivers ? drivers->each[i].feature : i);
        g_array_append_val(columns, column);
    }
    if (cw_scores_are_binary(decision->scores))
        self->at_risk = cw_risk_group_find(decision, columns, job);
}

static gboolean make_added_figures(CwEvidence *self, CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(CwStudy) study = subject_study(self);
    for (const char *recipe; (recipe = find_lacking(self, study));)
        if (!cw_added_figures_make(self->figures, study, recipe, cache, job, error))
            return FALSE;
    return TRUE;
}

static void collect_warnings(CwEvidence *self)
{
    const CwDecision *decision = cw_standing_decision(self->subject);
    cw_dataset_warn(decision->scores->dataset, decision->scores->scenario.score_column != NULL,
                    self->warnings);
    cw_decision_warn_with_scores(decision, self->warnings);
    cw_intervals_warn(self->subject->intervals, self->warnings);
    cw_study_warn_of_version(self->study, self->warnings);
    cw_comparison_warn_of_failures(self->comparison, self->warnings);
}

static char *find_checksum(const CwSource *source, CwJob *job, GError **error)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    gsize size = 0;
    const guchar *data = g_bytes_get_data(source->bytes, &size);
    for (gsize done = 0; done < size; done += CHECKSUM_STEP) {
        if (!cw_job_check(job, error))
            return NULL;
        g_checksum_update(checksum, data + done, (gssize)MIN(size - done, CHECKSUM_STEP));
    }
    return g_strdup(g_checksum_get_string(checksum));
}

static const CwBundledTable *find_bundled(const CwSource *source)
{
    for (const CwBundledTable *sample = cw_bundled_tables(); sample->id; sample++) {
        g_autoptr(CwStudy) study = g_str_has_prefix(source->name, sample->id)
                                       ? cw_study_from_bundled(sample->id, NULL)
                                       : NULL;
        if (study && g_bytes_equal(study->source->bytes, source->bytes))
            return sample;
    }
    return NULL;
}

CwEvidence *cw_evidence_gather(const CwStudy *study, CwSubject subject, const CwEvidence *earlier,
                               CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(CwEvidence) self = g_atomic_rc_box_new0(CwEvidence);
    self->study = cw_study_ref(study);
    self->warnings = cw_warnings_new();
    self->figures = cw_added_figures_new();
    self->bundled = find_bundled(study->source);
    if (!find_wording(study, &self->wording, error) ||
        !compare(self, subject, earlier, cache, job, error))
        return NULL;
    g_autoptr(CwJob) rest = cw_job_part(job, 0.15), extras = cw_job_part(job, 0.05);
    if (study->audience == CW_AUDIENCE_EXECUTIVE &&
        !find_drivers(self, earlier, cache, extras, error))
        return NULL;
    g_auto(CwWordingScope) scope = cw_wording_push(&self->wording);
    if (study->audience == CW_AUDIENCE_EXECUTIVE)
        find_risk_group(self, extras);
    if (!find_segments(self, rest, error) || !show_sample(self, earlier, cache, rest, error) ||
        !make_added_figures(self, cache, extras, error))
        return NULL;
    collect_warnings(self);
    self->checksum = earlier && earlier->study->source == study->source
                         ? g_strdup(earlier->checksum)
                         : find_checksum(study->source, rest, error);
    return self->checksum && cw_job_check(job, error) ? g_steal_pointer(&self) : NULL;
}
