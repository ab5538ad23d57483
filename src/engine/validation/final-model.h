/* A scenario fitted on all the labelled rows: what labels new rows and shades the scatter. It is
 * never judged. Immutable. */
#pragma once

#include "engine/validation/pipeline.h"

typedef struct {
    CwPipeline *pipeline;
    GPtrArray *warnings; /* the samplers' */
} CwFinalModel;

CW_DECLARE_SHARED(CwFinalModel, cw_final_model)

/* The cached stage. `dataset` is the study's. */
CwFinalModel *cw_study_final_model(const CwStudy *study, const CwScenario *scenario,
                                   const CwDataset *dataset, CwCache *cache, CwJob *job,
                                   GError **error);
