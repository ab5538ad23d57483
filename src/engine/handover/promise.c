#include "engine/handover/promise.h"

#include "engine/base/list.h"
#include "engine/metrics/deciles.h"
#include "engine/reasons/findings.h"

#include <string.h>

#define MOST_CAVEATS 12

CwPromise cw_promise_of_result(const CwIntervals *result)
{
    const CwDecision *decision = result->decision;
    const CwScores *scores = decision->scores;
    CwPromise self = {scores->validation,
                      scores->n_folds,
                      scores->n_rows,
                      .ks = cw_scores_are_binary(scores) ? cw_curve_ks(cw_scores_curve(scores, 0))
                                                         : NAN,
                      .saving = decision->saving,
                      .saving_interval = result->saving,
                      .per_period = decision->per_period,
                      .against = decision->against,
                      .advice = cw_assess_alone(decision, result).advice,
                      .first_day = NAN,
                      .last_day = NAN,
                      .n_blind_spots = result->n_blind_spots};
    memcpy(self.metrics, decision->expected.metrics, sizeof self.metrics);
    memcpy(self.intervals, result->metrics, sizeof self.intervals);
    memcpy(self.blind_spots, result->blind_spots, sizeof self.blind_spots);
    return self;
}

static gboolean find_drivers(CwPromise *self, const CwDecision *decision, CwJob *job,
                             GError **error)
{
    const CwScores *scores = decision->scores;
    if (!cw_scores_can_explain(scores, NULL)) {
        for (; self->n_drivers < MIN(scores->importance->len, CW_PROMISED_DRIVERS);
             self->n_drivers++) {
            const CwImportance *own =
                &g_array_index(scores->importance, CwImportance, self->n_drivers);
            self->drivers[self->n_drivers] =
                (CwPromisedDriver){g_intern_string(own->name), own->share};
        }
        return TRUE;
    }
    g_autoptr(CwDrivers) drivers = cw_drivers_new(decision, job, error);
    for (guint i = 0; drivers && i < MIN(drivers->count, CW_PROMISED_DRIVERS); i++) {
        const CwDriver *own = &drivers->each[i];
        const char *name = cw_schema_feature_name(scores->dataset->frame->schema, own->feature);
        if (own->share > 0)
            self->drivers[self->n_drivers++] =
                (CwPromisedDriver){g_intern_string(name), own->share, own->direction};
    }
    return drivers != NULL;
}

/* What was mended no longer bears on the model, and its formulas and markers are told apart. */
static gboolean is_caveat(const CwWarning *warning)
{
    CwSeverity severity = cw_warning_info(warning)->severity;
    return severity == CW_SEVERITY_OPEN ||
           (severity == CW_SEVERITY_CHOSEN && warning->kind < CW_WARN_FILTERED);
}

static const char *list_caveats(const CwDecision *decision)
{
    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    cw_dataset_warn(decision->scores->dataset, FALSE, warnings);
    cw_decision_warn_with_scores(decision, warnings);
    const char *caveats = NULL;
    for (guint i = 0, count = 0; i < warnings->len && count < MOST_CAVEATS; i++) {
        g_autofree char *text =
            is_caveat(warnings->pdata[i]) ? cw_warning_summary(warnings->pdata[i]) : NULL;
        caveats = text ? cw_list_add(caveats, text) : caveats;
        count += text != NULL;
    }
    return caveats;
}

gboolean cw_promise_init(CwPromise *self, const CwDecision *decision, CwJob *job, GError **error)
{
    g_autoptr(CwJob) drawing = cw_job_part(job, 0.3);
    g_autoptr(CwIntervals) result = cw_intervals_new(decision, drawing, error);
    if (!result)
        return FALSE;
    *self = cw_promise_of_result(result);
    self->caveats = list_caveats(decision);
    const CwDataset *dataset = decision->scores->dataset;
    int dates = cw_dataset_find_dates(dataset);
    if (dates >= 0) {
        CwSummary days = cw_column_summarise(dataset->columns[dates], dataset->table_rows,
                                             dataset->frame->n_rows);
        self->first_day = floor(days.min);
        self->last_day = floor(days.max);
    }
    g_autoptr(CwJob) explaining = cw_job_part(job, 0.7);
    return find_drivers(self, decision, explaining, error);
}

guint cw_promise_key_figures(const CwPromise *self, const CwPolicy *policy, CwKeyFigure *figures)
{
    const CwTerms *terms = &policy->choices->terms;
    gboolean binary = cw_policy_is_binary(policy);
    const CwMetric metrics[] = {CW_METRIC_RECALL, CW_METRIC_PRECISION,
                                binary ? CW_METRIC_FLAGGED_SHARE : CW_METRIC_F1, CW_METRIC_ROC_AUC,
                                CW_METRIC_AVERAGE_PRECISION};
    guint count = 0;
    double scale = terms->per ? self->per_period : CW_SAVING_ROWS / (double)self->n_judged;
    if (binary ? cw_terms_have_costs(terms) : cw_terms_have_matrix(terms))
        figures[count++] =
            (CwKeyFigure){CW_FIGURE_SAVING,
                          scale * self->saving,
                          {scale * self->saving_interval.low, scale * self->saving_interval.high}};
    for (const CwMetric *metric = metrics; metric < metrics + G_N_ELEMENTS(metrics); metric++)
        figures[count++] = (CwKeyFigure){*metric, self->metrics[*metric], self->intervals[*metric]};
    return count;
}
