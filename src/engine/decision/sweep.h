/* One setting of a scenario, tried at several values. */
#pragma once

#include "engine/decision/comparison.h"

/* Which setting: a plain value. */
typedef struct {
    guint step;  /* in the chain, or CW_KNOB_MODEL */
    guint param; /* its index in that method */
} CwKnob;

#define CW_KNOB_MODEL G_MAXUINT

/* A new array of CwKnob: the scenario's settings that are numbers with a range worth sweeping. */
GArray *cw_scenario_knobs(const CwScenario *scenario);
/* The one called `name`, such as "k" or "smote:k"; for NULL the first. */
gboolean cw_knob_find(CwKnob *knob, const CwScenario *scenario, const char *name, GError **error);
/* What cw_knob_find() reads. */
char *cw_knob_name(CwKnob knob, const CwScenario *scenario);
double cw_knob_value(CwKnob knob, const CwScenario *scenario);
/* The scenario with this setting at another value. */
CwScenario cw_knob_turn(CwKnob knob, const CwScenario *scenario, double value);
/* For people: "SMOTE: Neighbours". */
char *cw_knob_label(CwKnob knob, const CwScenario *scenario);

/* A new array of CwScenario, by rising value: round values in the setting's useful range, and the
 * scenario's own. Run and rank them like any comparison. */
GArray *cw_sweep_scenarios(const CwScenario *scenario, CwKnob knob);
/* Those of the study's own scenario, run and ranked. */
CwComparison *cw_study_sweep(const CwStudy *study, CwKnob knob, CwCache *cache, CwJob *job,
                             GError **error);
