#include "report/figures/study-figures.h"

#include "engine/base/warnings.h"
#include "report/figures/comparison-figures.h"
#include "report/figures/decision-figures.h"
#include "report/figures/distribution.h"
#include "report/figures/resampling-figures.h"
#include "report/figures/shares.h"
#include "report/scatter/scatter-figure.h"
#include "report/words/distortion-words.h"

#include <glib/gi18n.h>

/* They follow the figures of a decision. */
enum {
    SCATTER = CW_N_DECISION_FIGURES,
    CHANGE,
    LEARNT,
    SHARES,
    DISTRIBUTION,
    LEADERBOARD,
    WINNERS,
    OVERLAY_ROC,
    OVERLAY_PR,
    OVERLAY_COST,
    N_FIGURES,
};

const CwChoice cw_study_figure_choices[N_FIGURES + 1] = {
    {"roc"},        {"roc-log"},     {"pr"},         {"calibration"},  {"gains"},
    {"importance"}, {"cost"},        {"scores"},     {"matrix"},       {"scatter"},
    {"change"},     {"learnt"},      {"shares"},     {"distribution"}, {"leaderboard"},
    {"winners"},    {"compare-roc"}, {"compare-pr"}, {"compare-cost"},
};

typedef struct {
    const CwStudy *study;
    const CwFigureRequest *request;
    GPtrArray *warnings;
    CwCache *cache;
    CwJob *job;
} Work;

gboolean cw_study_figure_compares(guint figure)
{
    return figure >= LEADERBOARD;
}

static CwFigure *refuse(GError **error, const char *reason)
{
    g_set_error_literal(error, CW_ERROR, CW_ERROR_INPUT, reason);
    return NULL;
}

static CwFigure *refuse_many_classes(GError **error)
{
    return refuse(
        error,
        _("This figure needs two classes. Choose a positive class to set against the rest."));
}

static CwFigure *draw_decision(const Work *work, GError **error)
{
    const CwStudy *study = work->study;
    CwDecisionFigureKind kind = work->request->figure;
    CwScenario plain = cw_scenario_unsampled(study->scenario);
    gboolean has_reference =
        study->scenario.chain.n_steps > 0 && kind != CW_FIGURE_IMPORTANCE && kind < CW_FIGURE_COST;
    g_autoptr(CwJob) scoring = cw_job_part(work->job, has_reference ? 0.6 : 0.9);
    g_autoptr(CwDecision) decision =
        cw_study_decision(study, &study->scenario, work->cache, scoring, error);
    if (!decision)
        return NULL;
    const CwScores *scores = decision->scores;
    if (!cw_decision_figure_applies(kind, decision))
        return kind == CW_FIGURE_IMPORTANCE
                   ? refuse(
                         error,
                         _("This figure needs a model that was trained here, not scores made elsewhere."))
               : cw_scores_are_binary(scores)
                   ? refuse(error, _("This figure needs scores from 0 to 1."))
                   : refuse_many_classes(error);
    g_autoptr(CwJob) rest = cw_job_part(work->job, has_reference ? 0.4 : 0.1);
    g_autoptr(CwScores) reference = NULL;
    if (has_reference && !(reference = cw_study_scores(study, &plain, work->cache, rest, error)))
        return NULL;
    g_autoptr(CwIntervals) bands = cw_intervals_new(decision, rest, error);
    cw_decision_warn_with_scores(decision, work->warnings);
    return bands ? cw_decision_figure_new(kind, &(CwDecisionParts){decision, reference, bands})
                 : NULL;
}

static CwFigure *draw_comparison(const Work *work, GError **error)
{
    const GArray *pins = work->study->pins;
    guint figure = work->request->figure;
    g_autoptr(CwComparison) comparison =
        cw_study_compare(work->study, NULL, work->cache, work->job, error);
    if (!comparison)
        return NULL;
    if (!cw_scores_are_binary(cw_standing_decision(comparison->standings)->scores) &&
        (figure == WINNERS || figure == OVERLAY_COST))
        return refuse_many_classes(error);
    if (figure == LEADERBOARD)
        return cw_leaderboard_figure_new(comparison, pins, NULL);
    if (figure != WINNERS)
        return cw_overlay_figure_new(comparison, pins, NULL, figure - OVERLAY_ROC);
    g_autoptr(GArray) bands = cw_comparison_winners(comparison, work->job, error);
    return bands ? cw_winners_figure_new(comparison, bands, pins) : NULL;
}

static gboolean find_class(const CwSample *sample, const char *name, guint *label, GError **error)
{
    const CwSchema *schema = sample->input->schema;
    for (*label = 0; *label < schema->n_classes; ++*label)
        if (g_str_equal(schema->classes[*label], name))
            return TRUE;
    return cw_fail(error, CW_ERROR_INPUT, _("There is no class “%s”."), name);
}

static CwFigure *draw_resampling(const Work *work, const CwDataset *dataset, int column,
                                 GError **error)
{
    guint step = work->study->scenario.chain.n_steps;
    if (step == 0)
        return refuse(error, _("This figure needs a resampling method."));
    g_autoptr(CwSample) sample = cw_study_sample(work->study, work->cache, work->job, error);
    guint label = sample ? cw_most_changed_class(sample, step) : 0;
    if (!sample ||
        (work->request->label && !find_class(sample, work->request->label, &label, error)))
        return NULL;
    cw_warnings_extend(work->warnings, sample->warnings);
    if (work->request->figure == LEARNT) {
        CwFigure *figure = cw_learnt_figure_new(sample, step, label);
        return figure
                   ? figure
                   : refuse(
                         error,
                         _("This figure needs a resampling method that learns from the rows, such as a Bayesian network."));
    }
    g_autoptr(CwDistortion) distortion = cw_distortion_new(sample, step, work->job, error);
    if (!distortion)
        return NULL;
    guint feature =
        column < 0 ? cw_most_changed_feature(distortion, label)
                   : cw_schema_find_feature(distortion->schema, dataset->columns[column]->name);
    if (feature == CW_NO_FEATURE)
        return refuse(error, _("This figure needs a column that the model uses."));
    return cw_change_figure_new(distortion, feature, label);
}

static CwFigure *draw_rows(const Work *work, const CwDataset *dataset, GError **error)
{
    const CwFigureRequest *request = work->request;
    if (request->figure == SHARES)
        return cw_shares_figure_new(dataset);
    int column =
        request->column ? cw_table_find_column(dataset->table, request->column, error) : -1;
    if (request->column && column < 0)
        return NULL;
    if (request->figure == DISTRIBUTION) {
        if (column < 0)
            return refuse(error, _("This figure needs a column to show."));
        g_autoptr(CwDistribution) distribution =
            cw_distribution_new(dataset, column, work->job, error);
        return distribution ? cw_distribution_figure_new(distribution) : NULL;
    }
    if (!cw_dataset_require_features(dataset, error))
        return NULL;
    if (request->figure != SCATTER)
        return draw_resampling(work, dataset, column, error);
    CwAxesChoice axes = request->axes;
    for (guint axis = 0; axes.kind == CW_AXES_COLUMNS && axis < 2; axis++) {
        if ((column = cw_table_find_column(dataset->table, axes.columns[axis], error)) < 0)
            return NULL;
        axes.columns[axis] = g_intern_string(dataset->columns[column]->name);
        if (dataset->roles[column] != CW_ROLE_FEATURE)
            return refuse(error, _("This figure needs a column that the model uses."));
    }
    return cw_study_scatter_figure(work->study, &axes, request->side_by_side, request->plain,
                                   work->cache, work->job, error);
}

CwFigure *cw_study_figure(const CwStudy *study, const CwFigureRequest *request, GPtrArray *warnings,
                          CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(CwJob) reading = cw_job_part(job, 0.1);
    g_autoptr(CwDataset) dataset = cw_study_dataset(study, cache, reading, error);
    if (!dataset)
        return NULL;
    cw_dataset_warn(dataset, study->scenario.score_column != NULL, warnings);
    g_autoptr(CwJob) rest = cw_job_part(job, 0.9);
    Work work = {study, request, warnings, cache, rest};
    if (request->figure < CW_N_DECISION_FIGURES)
        return draw_decision(&work, error);
    return cw_study_figure_compares(request->figure) ? draw_comparison(&work, error)
                                                     : draw_rows(&work, dataset, error);
}
