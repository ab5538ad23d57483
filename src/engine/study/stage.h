/* A step of the work whose result is kept: it names the settings that it rests on, and gets its key
 * from them. */
#pragma once

#include "engine/study/settings/setting.h"

/* The objects that a result keeps alive, itself included, and their sizes. */
typedef struct {
    gconstpointer object;
    gsize bytes;
} CwBlock;

typedef GArray CwFootprint; /* of CwBlock */

void cw_footprint_add(CwFootprint *self, gconstpointer object, gsize bytes);
/* These add the object and all that it keeps alive. */
void cw_footprint_add_table(CwFootprint *self, const CwTable *table);
void cw_footprint_add_frame(CwFootprint *self, const CwFrame *frame);
void cw_footprint_add_dataset(CwFootprint *self, const CwDataset *dataset);

typedef struct {
    const char *name;
    CwFeeds inputs;
    GDestroyNotify unref; /* of a result, which comes from g_atomic_rc_box_new0() */
    void (*weigh)(gconstpointer result, CwFootprint *footprint);
    gboolean replaces; /* a result that is made again may hold more than the one that is kept */
} CwStage;

#define CW_INPUTS_DATASET (CW_FEEDS_TABLE | CW_FEEDS_ROLES)
#define CW_INPUTS_SAMPLE (CW_INPUTS_DATASET | CW_FEEDS_SCALING | CW_FEEDS_SAMPLER)
#define CW_INPUTS_MODEL (CW_INPUTS_SAMPLE | CW_FEEDS_SPLIT | CW_FEEDS_MODEL | CW_FEEDS_WEIGHTS)

/* Text that is equal exactly when the stage's inputs are. `detail`, or NULL, tells apart results
 * that the settings do not, such as folds. */
char *cw_stage_key(const CwStage *self, const CwStudy *study, const char *detail);
/* The same for one of the scenarios that the study compares. Of the inputs that make a scenario,
 * only those count that this one uses. */
char *cw_stage_scenario_key(const CwStage *self, const CwStudy *study, const CwScenario *scenario,
                            const char *detail);
