#include "engine/projection/regions.h"

#include "engine/projection/smoothing.h"
#include "engine/validation/final-model.h"

#define GRID_POINTS ((gsize)CW_REGION_GRID * CW_REGION_GRID)
#define MOST_ROWS_SMOOTHED 100000
#define NEAREST_CERTAINTY 1e-7
#define FEWEST_VOTES 0.3F

static void regions_clear(CwRegions *self)
{
    g_free(self->margins);
}

CW_DEFINE_SHARED(CwRegions, cw_regions, regions_clear)

static double *ask_model(const CwStudy *study, const CwScores *scores, const CwFrame *rows,
                         CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(CwFinalModel) model =
        cw_study_final_model(study, &scores->scenario, scores->dataset, cache, job, error);
    return model ? cw_pipeline_score(model->pipeline, rows, job, error) : NULL;
}

static double logit(double chance)
{
    chance = CLAMP(chance, NEAREST_CERTAINTY, 1 - NEAREST_CERTAINTY);
    return log(chance / (1 - chance));
}

/* By how much a row with these scores is given the class of `region`. Logarithms make it nearly
 * linear across the plane, which suits both contours and smoothing. */
static double margin(const CwDecision *decision, const double *scores, guint region)
{
    guint n_classes = decision->scores->n_classes;
    if (cw_scores_are_binary(decision->scores))
        return decision->scores->are_probabilities ? logit(*scores) - logit(decision->threshold)
                                                   : *scores - decision->threshold;
    double own = 0, least_other = INFINITY;
    for (guint predicted = 0; predicted < n_classes; predicted++) {
        double cost = 0;
        for (guint actual = 0; actual < n_classes; actual++)
            cost += scores[actual] * decision->costs[actual * n_classes + predicted];
        if (predicted == region + 1)
            own = cost;
        else
            least_other = fmin(least_other, cost);
    }
    return log(fmax(least_other, NEAREST_CERTAINTY) / fmax(own, NEAREST_CERTAINTY));
}

static CwFrame *grid_rows(const CwProjection *projection, const CwExtent *extent, GError **error)
{
    CwFrame *rows = cw_frame_new(projection->schema, GRID_POINTS, error);
    for (gsize i = 0; rows && i < GRID_POINTS; i++) {
        const gsize place[] = {i % CW_REGION_GRID, i / CW_REGION_GRID};
        double point[2];
        for (guint axis = 0; axis < 2; axis++)
            point[axis] = extent->low[axis] + (extent->high[axis] - extent->low[axis]) *
                                                  (double)place[axis] / (CW_REGION_GRID - 1);
        cw_projection_invert(projection, point, rows, i);
    }
    return rows;
}

static void fill_exactly(CwRegions *self, const CwDecision *decision, const double *scores)
{
    for (guint region = 0; region < self->n_regions; region++)
        for (gsize i = 0; i < GRID_POINTS; i++)
            cw_regions_margins(self, region)[i] =
                (float)margin(decision, scores + i * decision->scores->n_columns, region);
}

/* The scored rows that are smoothed: every `stride`th, each with its place on the grid. */
typedef struct {
    const double *scores;
    gsize stride, count;
    CwReading *readings;
} Survey;

static const double *surveyed_scores(const Survey *survey, const CwDecision *decision, gsize index)
{
    return survey->scores + index * survey->stride * decision->scores->n_columns;
}

static void fill_by_margin(CwRegions *self, const CwDecision *decision, const Survey *survey)
{
    for (gsize i = 0; i < survey->count; i++)
        survey->readings[i].value = margin(decision, surveyed_scores(survey, decision, i), 0);
    cw_smooth(survey->readings, survey->count, CW_REGION_GRID, self->margins);
}

/* Margins that were smoothed apart would give one place to several classes, so with many the rows
 * around a place vote. One with too few voters belongs to no region. */
static void fill_by_votes(CwRegions *self, const CwDecision *decision, const Survey *survey,
                          CwJob *job)
{
    guint n_classes = decision->scores->n_classes;
    g_autofree guint *answers = g_new(guint, survey->count);
    for (gsize i = 0; i < survey->count; i++)
        answers[i] = cw_decision_apply(decision, surveyed_scores(survey, decision, i));
    g_autofree float *votes = g_new0(float, n_classes *GRID_POINTS);
    for (guint label = 0; label < n_classes && !cw_job_is_cancelled(job); label++) {
        for (gsize i = 0; i < survey->count; i++)
            survey->readings[i].value = answers[i] == label;
        cw_smooth_sum(survey->readings, survey->count, CW_REGION_GRID, votes + label * GRID_POINTS);
    }
    for (guint region = 0; region < self->n_regions; region++) {
        for (gsize i = 0; i < GRID_POINTS; i++) {
            float rival = FEWEST_VOTES;
            for (guint label = 0; label < n_classes; label++)
                rival = label == region + 1 ? rival : fmaxf(rival, votes[label * GRID_POINTS + i]);
            cw_regions_margins(self, region)[i] = votes[(region + 1) * GRID_POINTS + i] - rival;
        }
    }
}

static CwReading *place_rows(const CwRegions *self, const CwScatter *scatter, const guint32 *rows,
                             gsize stride, gsize used)
{
    CwReading *readings = g_new(CwReading, used);
    for (gsize i = 0; i < used; i++) {
        const double *point = scatter->points[rows ? rows[i * stride] : i * stride];
        for (guint axis = 0; axis < 2; axis++)
            readings[i].at[axis] = (point[axis] - self->extent.low[axis]) /
                                   (self->extent.high[axis] - self->extent.low[axis]);
    }
    return readings;
}

/* `rows` gives the scatter's row for each scored one; NULL if they are the same. */
static gboolean fill_by_smoothing(CwRegions *self, const CwDecision *decision,
                                  const CwScatter *scatter, const double *scores,
                                  const guint32 *rows, gsize count, CwJob *job, GError **error)
{
    gsize stride = count / MOST_ROWS_SMOOTHED + 1, used = (count + stride - 1) / stride;
    g_autofree CwReading *readings = place_rows(self, scatter, rows, stride, used);
    Survey survey = {scores, stride, used, readings};
    if (cw_scores_are_binary(decision->scores))
        fill_by_margin(self, decision, &survey);
    else
        fill_by_votes(self, decision, &survey, job);
    return cw_job_check(job, error);
}

/* Where each row has its own stake or a capacity binds, a score alone does not say what is flagged.
 * The judged rows around each place then vote. */
static gboolean fill_by_flags(CwRegions *self, const CwDecision *decision, const CwScatter *scatter,
                              CwJob *job, GError **error)
{
    const CwScores *judged = decision->scores;
    gsize stride = judged->n_rows / MOST_ROWS_SMOOTHED + 1,
          used = (judged->n_rows + stride - 1) / stride;
    g_autofree CwReading *readings = place_rows(self, scatter, judged->frame_rows, stride, used);
    for (gsize i = 0; i < used; i++)
        readings[i].value = cw_decision_predicted(decision, 0, i * stride) ? 1 : -1;
    cw_smooth(readings, used, CW_REGION_GRID, self->margins);
    return cw_job_check(job, error);
}

CwRegions *cw_regions_new(const CwStudy *study, const CwDecision *decision,
                          const CwScatter *scatter, const CwExtent *extent, CwCache *cache,
                          CwJob *job, GError **error)
{
    const CwScores *judged = decision->scores;
    gboolean by_score = !cw_decision_is_by_value(decision) && !cw_decision_is_capped(decision);
    gboolean has_model = by_score && !judged->scenario.score_column;
    g_autoptr(CwRegions) self = g_atomic_rc_box_new0(CwRegions);
    self->extent = *extent;
    self->exact = has_model && cw_projection_is_whole(scatter->projection);
    self->n_regions =
        has_model || judged->frame_rows ? MIN(judged->n_classes - 1, CW_MOST_REGIONS) : 0;
    self->margins = g_new(float, self->n_regions *GRID_POINTS);
    if (self->n_regions == 0)
        return g_steal_pointer(&self);
    if (!by_score)
        return fill_by_flags(self, decision, scatter, job, error) ? g_steal_pointer(&self) : NULL;
    if (!self->exact && judged->frame_rows)
        return fill_by_smoothing(self, decision, scatter, judged->repeats[0].scores,
                                 judged->frame_rows, judged->n_rows, job, error)
                   ? g_steal_pointer(&self)
                   : NULL;

    g_autoptr(CwFrame) rows = self->exact ? grid_rows(scatter->projection, extent, error)
                                          : cw_frame_ref(judged->dataset->frame);
    g_autofree double *scores = rows ? ask_model(study, judged, rows, cache, job, error) : NULL;
    if (!scores)
        return NULL;
    if (self->exact)
        fill_exactly(self, decision, scores);
    else if (!fill_by_smoothing(self, decision, scatter, scores, NULL, rows->n_rows, job, error))
        return NULL;
    return g_steal_pointer(&self);
}
