#include "engine/projection/regions.h"

#include "engine/projection/score-axis.h"
#include "engine/projection/smoothing.h"
#include "engine/validation/final-model.h"

#include <string.h>

#define LEAST_AGREEMENT 0.8
/* An exact region is the final model's own answer. It only differs from the flags as far as the
 * folds' models differ from that one. */
#define LEAST_EXACT_AGREEMENT 0.6
#define VOTING_BANDWIDTH 0.03
#define SHORE_BANDWIDTH 0.012
#define GRID_POINTS ((gsize)CW_REGION_GRID * CW_REGION_GRID)
#define MOST_ROWS_SMOOTHED 100000
#define NEAREST_CERTAINTY 1e-7
#define FEWEST_VOTES 0.3F

static void regions_clear(CwRegions *self)
{
    g_free(self->margins);
    g_free(self->answers);
    g_array_unref(self->flagged);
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
        cw_smooth_sum(survey->readings, survey->count, CW_REGION_GRID, VOTING_BANDWIDTH,
                      votes + label * GRID_POINTS);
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
            readings[i].at[axis] = cw_extent_share(&self->extent, axis, point[axis]);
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

static gboolean flags_by_score(const CwDecision *decision)
{
    return !cw_decision_is_by_value(decision) && !cw_decision_is_capped(decision);
}

double cw_threshold_line(const CwDecision *decision, const CwProjection *projection)
{
    if (projection->kind != CW_AXES_SCORE || !cw_scores_are_binary(decision->scores) ||
        !flags_by_score(decision))
        return NAN;
    return cw_score_axis_place(projection, decision->threshold);
}

guint cw_regions_class_at(const CwRegions *self, const double *point)
{
    if (!isnan(self->line))
        return point[0] >= self->line;
    if (!cw_extent_contains(&self->extent, point))
        return 0;
    double x = cw_extent_share(&self->extent, 0, point[0]) * (CW_REGION_GRID - 1),
           y = cw_extent_share(&self->extent, 1, point[1]) * (CW_REGION_GRID - 1);
    int column = MIN((int)x, CW_REGION_GRID - 2), row = MIN((int)y, CW_REGION_GRID - 2);
    x -= column;
    y -= row;
    for (guint region = 0; region < self->n_regions; region++) {
        const float *low = cw_regions_margins(self, region) + row * CW_REGION_GRID + column,
                    *high = low + CW_REGION_GRID;
        if ((1 - y) * ((1 - x) * low[0] + x * low[1]) + y * ((1 - x) * high[0] + x * high[1]) >= 0)
            return region + 1;
    }
    return 0;
}

/* A zoomed view answers only for the rows that it shows. */
static void hold_against_flags(CwRegions *self, const CwScatter *scatter)
{
    gboolean zoomed = !cw_extent_equal(&self->extent, &scatter->usual);
    double flagged = 0, shaded = 0, both = 0;
    for (guint32 row = 0; row < scatter->sample->input->n_rows; row++) {
        guint answer = self->answers[row];
        if (answer == CW_NOT_JUDGED)
            continue;
        if (answer > 0)
            g_array_append_val(self->flagged, row);
        if (zoomed && !cw_extent_contains(&self->extent, scatter->points[row]))
            continue;
        guint shade = cw_regions_class_at(self, scatter->points[row]);
        flagged += answer > 0;
        shaded += shade > 0;
        both += answer > 0 && shade == answer;
    }
    self->held = flagged > 0 ? both / flagged : 1;
    self->pure = shaded > 0 ? both / shaded : 1;
    self->honest =
        self->n_regions > 0 &&
        fmin(self->held, self->pure) >= (self->exact ? LEAST_EXACT_AGREEMENT : LEAST_AGREEMENT);
}

/* With a test table no input row is judged, so the model is asked about them all. */
static gboolean answer_by_model(CwRegions *self, const CwStudy *study, const CwDecision *decision,
                                const CwScatter *scatter, CwCache *cache, CwJob *job,
                                GError **error)
{
    const CwScores *judged = decision->scores;
    const CwFrame *rows = judged->dataset->frame;
    g_autofree double *scores = ask_model(study, judged, rows, cache, job, error);
    for (gsize row = 0; scores && row < rows->n_rows; row++)
        self->answers[row] = cw_decision_apply(decision, scores + row * judged->n_columns);
    return scores && (self->exact || fill_by_smoothing(self, decision, scatter, scores, NULL,
                                                       rows->n_rows, job, error));
}

/* Between a map's islands there is no row for a model to flag. */
static void keep_to_islands(CwRegions *self, const CwScatter *scatter)
{
    CwRows anchors = cw_projection_anchors(scatter->projection);
    g_autofree CwReading *readings = place_rows(self, scatter, anchors.ids, 1, anchors.count);
    for (gsize i = 0; i < anchors.count; i++)
        readings[i].value = 1;
    g_autofree float *near = g_new0(float, GRID_POINTS);
    cw_smooth_sum(readings, anchors.count, CW_REGION_GRID, SHORE_BANDWIDTH, near);
    for (gsize i = 0; i < self->n_regions * GRID_POINTS; i++)
        self->margins[i] =
            fminf(self->margins[i], logf(fmaxf(near[i % GRID_POINTS] / FEWEST_VOTES, 0.01F)));
}

static gboolean ask_about_grid(CwRegions *self, const CwStudy *study, const CwDecision *decision,
                               const CwScatter *scatter, CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(CwFrame) rows = grid_rows(scatter->projection, &self->extent, error);
    g_autofree double *scores =
        rows ? ask_model(study, decision->scores, rows, cache, job, error) : NULL;
    if (scores)
        fill_exactly(self, decision, scores);
    return scores != NULL;
}

static gboolean fill(CwRegions *self, const CwStudy *study, const CwDecision *decision,
                     const CwScatter *scatter, CwCache *cache, CwJob *job, GError **error)
{
    const CwScores *judged = decision->scores;
    gboolean by_score = flags_by_score(decision);
    gboolean has_model = by_score && !judged->scenario.score_column;
    self->exact = has_model && cw_projection_is_whole(scatter->projection);
    self->n_regions =
        has_model || judged->frame_rows ? MIN(judged->n_classes - 1, CW_MOST_REGIONS) : 0;
    if (self->n_regions == 0 || !isnan(self->line))
        return TRUE;
    self->margins = g_new(float, self->n_regions *GRID_POINTS);
    if (!by_score)
        return fill_by_flags(self, decision, scatter, job, error);
    if (self->exact && !ask_about_grid(self, study, decision, scatter, cache, job, error))
        return FALSE;
    if (!judged->frame_rows)
        return answer_by_model(self, study, decision, scatter, cache, job, error);
    return self->exact || fill_by_smoothing(self, decision, scatter, judged->repeats[0].scores,
                                            judged->frame_rows, judged->n_rows, job, error);
}

CwRegions *cw_regions_new(const CwStudy *study, const CwDecision *decision,
                          const CwScatter *scatter, const CwExtent *extent, CwCache *cache,
                          CwJob *job, GError **error)
{
    const CwScores *judged = decision->scores;
    gsize n_rows = scatter->sample->input->n_rows;
    g_autoptr(CwRegions) self = g_atomic_rc_box_new0(CwRegions);
    self->extent = *extent;
    self->line = cw_threshold_line(decision, scatter->projection);
    self->flagged = g_array_new(FALSE, FALSE, sizeof(guint32));
    self->answers = memset(g_malloc(n_rows), CW_NOT_JUDGED, n_rows);
    for (gsize row = 0; judged->frame_rows && row < judged->n_rows; row++)
        self->answers[judged->frame_rows[row]] = cw_decision_predicted(decision, 0, row);
    if (!fill(self, study, decision, scatter, cache, job, error))
        return NULL;
    if (self->margins && scatter->projection->kind == CW_AXES_MAP)
        keep_to_islands(self, scatter);
    hold_against_flags(self, scatter);
    return g_steal_pointer(&self);
}
