/* A model that has left its study: all that scoring and checking new rows takes, and no table.
 * Immutable. */
#pragma once

#include "engine/checks/drift.h"
#include "engine/handover/promise.h"
#include "engine/handover/sketch.h"

typedef struct {
    CwPolicy policy;
    CwHistograms *histograms;
    CwSketch *sketch;
    CwPromise promise;   /* zeroed in one that was frozen only to score rows */
    GPtrArray *warnings; /* of judging and training it; they are not saved */
} CwFrozen;

/* The study's scenario, trained on all its labelled rows, with the threshold to deploy. */
CwFrozen *cw_study_freeze(const CwStudy *study, CwCache *cache, CwJob *job, GError **error);
/* The same without the promise. `decision` is the study's. */
CwFrozen *cw_decision_freeze(const CwDecision *decision, const CwStudy *study, CwCache *cache,
                             CwJob *job, GError **error);
/* FALSE, with the reason, if the study has no model of its own. */
gboolean cw_study_can_freeze(const CwStudy *study, GError **error);
CW_DECLARE_SHARED(CwFrozen, cw_frozen)

/* Whether a setting can change while the model stays the same: those that say how to read a file,
 * which warnings to accept, and which segments to show. */
gboolean cw_frozen_takes(const char *setting);
/* What its study accepted is frozen with it. */
static inline gboolean cw_frozen_takes_remedy(const CwRemedy *remedy)
{
    return !remedy->withdraws && cw_frozen_takes(remedy->option);
}

/* The same model under a copy of its choices in which only such settings differ. */
CwFrozen *cw_frozen_with_choices(const CwFrozen *self, const CwStudy *choices, GError **error);

/* A table of new rows, with the model's formulas worked out. */
CwTable *cw_frozen_read(const CwFrozen *self, const CwSource *source, CwJob *job, GError **error);

/* FALSE if a file of the model would hold names or free text from the table. */
gboolean cw_frozen_check_privacy(const CwFrozen *self, GError **error);
/* Whether a file of this model holds its training rows. */
gboolean cw_model_holds_rows(const CwMethod *model);
