/* Private to the model's file: its parts, as codec.h describes them. Each takes a pointer to its
 * result, which reading sets even after a fault, for the caller to free. */
#pragma once

#include "engine/handover/file/codec.h"
#include "engine/handover/frozen.h"
#include "engine/learners/trees/ensemble.h"

/* Rows beyond counting, for the limits of what is read. */
#define CW_MOST_STORED_ROWS (100 * (gsize)CW_MAX_ROWS)

void cw_carry_outline(CwCodec *codec, const char *table_name, CwDataset **outline);
/* These need a sound schema. */
void cw_carry_pipeline(CwCodec *codec, const CwLearner *learner, const CwSchema *schema,
                       CwPipeline **pipeline);
void cw_carry_ensemble(CwCodec *codec, const CwSchema *schema, CwEnsemble **ensemble);

void cw_carry_promise(CwCodec *codec, CwPromise *promise);
