/* One scenario, fitted: scaling, resampling, the model and its calibration. */
#pragma once

#include "engine/study/cache.h"
#include "engine/study/study.h"

typedef struct CwPipeline CwPipeline;

/* Fits the scenario on all of `frame`, with the study's scale, seed and costs. */
CwPipeline *cw_pipeline_fit(const CwStudy *study, const CwScenario *scenario, const CwFrame *frame,
                            CwJob *job, GError **error);
void cw_pipeline_free(CwPipeline *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwPipeline, cw_pipeline_free)

/* A new array of scores for a frame of the same schema: with two classes one per row, the positive
 * class's; else n_rows × n_classes. cw_decision_apply() turns a row's scores into a class. */
double *cw_pipeline_score(const CwPipeline *self, const CwFrame *frame, CwJob *job, GError **error);
