/* The effects of rows' features on their scores, each by the model that scored it. */
#pragma once

#include "engine/decision/business/action-list.h"

/* FALSE, with the reason, for scores from outside and for models that were too large to keep. */
gboolean cw_scores_can_explain(const CwScores *scores, GError **error);

typedef struct {
    CwFrame *rows;
    guint8 *classes; /* whose score is explained: the positive, or of many the predicted */
    double *bases, *scores;
    double *effects; /* n_rows × features; a row's add up to its score less its base */
} CwEffects;

/* Of some judged rows, in the first repeat. */
CwEffects *cw_effects_new(const CwDecision *decision, const guint32 *judged, gsize count,
                          CwJob *job, GError **error);
/* Of any rows by one model. With `classes` NULL, the positive one is explained. */
CwEffects *cw_effects_new_for_frame(const CwPipeline *pipeline, const CwFrame *rows,
                                    const guint8 *classes, CwJob *job, GError **error);
/* Of some places in an action list. */
CwEffects *cw_effects_new_for_actions(const CwActionList *list, const guint32 *places, gsize count,
                                      CwJob *job, GError **error);
void cw_effects_free(CwEffects *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwEffects, cw_effects_free)

static inline double *cw_effects_of(const CwEffects *self, gsize row)
{
    return self->effects + row * cw_schema_n_features(self->rows->schema);
}

#define CW_MOST_REASONS 3

/* Fills `features` with those that raised a row's score most, and returns how many there are. */
guint cw_effects_top(const CwEffects *self, gsize row, guint *features);

static inline gboolean cw_action_list_has_reasons(const CwActionList *list)
{
    return list->prediction || cw_scores_can_explain(list->decision->scores, NULL);
}
