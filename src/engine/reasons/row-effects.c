#include "engine/reasons/row-effects.h"

#include "engine/base/i18n.h"
#include <string.h>

#define MOST_ROWS_PER_TASK 256
#define CELLS_PER_TASK 200000

gboolean cw_scores_can_explain(const CwScores *scores, GError **error)
{
    if (scores->scenario.score_column)
        return cw_fail(
            error, CW_ERROR_INPUT,
            _("External scores have no reasons, because their model is not part of this study. Choose a model to train, and its reasons show here."));
    return scores->fitted ||
           cw_fail(
               error, CW_ERROR_LIMIT,
               _("The folds’ models are too large to keep, so they can give no reasons. Use fewer folds, or another model."));
}

void cw_effects_free(CwEffects *self)
{
    cw_frame_unref(self->rows);
    g_free(self->classes);
    g_free(self->bases);
    g_free(self->scores);
    g_free(self->effects);
    g_free(self);
}

/* Takes `rows`, which is NULL after an error. */
static CwEffects *effects_new(CwFrame *rows, GError **error)
{
    g_autoptr(CwEffects) self = g_new0(CwEffects, 1);
    gsize count = rows ? rows->n_rows : 0;
    if (!(self->rows = rows) || !(self->classes = cw_try_new(guint8, count, error)) ||
        !(self->bases = cw_try_new(double, count, error)) ||
        !(self->scores = cw_try_new(double, count, error)) ||
        !(self->effects = cw_try_new(double, count *cw_schema_n_features(rows->schema), error)))
        return NULL;
    memset(self->classes, 1, count);
    return g_steal_pointer(&self);
}

/* Some of the rows, all of one model. */
typedef struct {
    CwEffects *effects;
    const CwPipeline *pipeline;
    const guint32 *places;
    gsize count, grain;
} Share;

static gboolean explain_some(gsize task, CwJob *job, gpointer data, GError **error)
{
    const Share *share = data;
    CwEffects *self = share->effects;
    const guint32 *places = share->places + task * share->grain;
    gsize count = MIN(share->grain, share->count - task * share->grain),
          n_features = cw_schema_n_features(self->rows->schema);
    g_autoptr(CwFrame) rows = cw_frame_select(self->rows, places, count, error);
    g_autofree double *effects = rows ? cw_try_new(double, count *n_features, error) : NULL;
    guint8 classes[MOST_ROWS_PER_TASK];
    double base[CW_MAX_CLASSES] = {0}, scores[MOST_ROWS_PER_TASK];
    for (gsize i = 0; i < count; i++)
        classes[i] = self->classes[places[i]];
    g_autoptr(CwJob) unseen = cw_job_part(job, 0);
    if (!effects ||
        !cw_pipeline_explain(share->pipeline, &(CwExplaining){rows, classes, base, effects, unseen},
                             scores, error))
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        self->bases[places[i]] = base[classes[i]];
        self->scores[places[i]] = scores[i];
        memcpy(cw_effects_of(self, places[i]), effects + i * n_features,
               n_features * sizeof *effects);
    }
    return TRUE;
}

static gboolean explain(CwEffects *self, const CwPipeline *pipeline, const GArray *places,
                        CwJob *job, GError **error)
{
    const CwSchema *schema = self->rows->schema;
    gsize grain = CLAMP(CELLS_PER_TASK / (cw_schema_n_features(schema) * schema->n_classes), 1,
                        MOST_ROWS_PER_TASK);
    Share share = {self, pipeline, (const guint32 *)places->data, places->len, grain};
    return cw_job_for_each(job, (double)places->len / (double)MAX(self->rows->n_rows, 1),
                           (places->len + grain - 1) / grain, explain_some, &share, error);
}

CwEffects *cw_effects_new(const CwDecision *decision, const guint32 *judged, gsize count,
                          CwJob *job, GError **error)
{
    const CwScores *scores = decision->scores;
    if (!cw_scores_can_explain(scores, error))
        return NULL;
    g_autoptr(CwEffects) self =
        effects_new(cw_fitted_select(scores->fitted, judged, count, error), error);
    for (gsize i = 0; self && !cw_scores_are_binary(scores) && i < count; i++)
        self->classes[i] = cw_decision_predicted(decision, 0, judged[i]);
    for (guint fold = 0; self && fold < scores->n_folds; fold++) {
        g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(guint32));
        for (guint32 i = 0; i < count; i++)
            if (scores->repeats[0].fold_of[judged[i]] == fold)
                g_array_append_val(places, i);
        if (!explain(self, scores->fitted->pipelines[fold], places, job, error))
            return NULL;
    }
    return g_steal_pointer(&self);
}

CwEffects *cw_effects_new_for_frame(const CwPipeline *pipeline, const CwFrame *rows,
                                    const guint8 *classes, CwJob *job, GError **error)
{
    g_autoptr(CwEffects) self = effects_new(cw_frame_ref(rows), error);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 row = 0; self && row < rows->n_rows; row++) {
        self->classes[row] = classes ? classes[row] : 1;
        g_array_append_val(places, row);
    }
    return self && explain(self, pipeline, places, job, error) ? g_steal_pointer(&self) : NULL;
}

CwEffects *cw_effects_new_for_actions(const CwActionList *list, const guint32 *places, gsize count,
                                      CwJob *job, GError **error)
{
    g_autofree guint32 *rows = g_new(guint32, count + 1);
    for (gsize i = 0; i < count; i++)
        rows[i] = list->actions[places[i]].row;
    if (!list->prediction)
        return cw_effects_new(list->decision, rows, count, job, error);
    g_autoptr(CwFrame) frame = cw_match_select(list->prediction->match, rows, count, error);
    return frame ? cw_effects_new_for_frame(list->prediction->policy.pipeline, frame, NULL, job,
                                            error)
                 : NULL;
}

guint cw_effects_top(const CwEffects *self, gsize row, guint *features)
{
    const double *effects = cw_effects_of(self, row);
    guint count = 0;
    for (guint feature = 0; feature < cw_schema_n_features(self->rows->schema); feature++) {
        if (effects[feature] <= 0 ||
            (count == CW_MOST_REASONS && effects[feature] <= effects[features[count - 1]]))
            continue;
        guint place = count < CW_MOST_REASONS ? count++ : count - 1;
        for (; place > 0 && effects[features[place - 1]] < effects[feature]; place--)
            features[place] = features[place - 1];
        features[place] = feature;
    }
    return count;
}
