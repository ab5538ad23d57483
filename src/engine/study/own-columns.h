/* Scenarios that use other columns than their study does, as a pin may. */
#pragma once

#include "engine/study/study.h"

/* A list, as in list.h. */
const char *cw_dataset_list_features(const CwDataset *dataset);
/* The pin's scenario, with the columns in which it differs from `dataset` by now. */
CwScenario cw_pin_scenario(const CwPin *pin, const CwDataset *dataset);
/* The same rows and groups with the scenario's features, so that its folds and its bootstrap pair
 * with those of every other scenario. A new reference. */
CwDataset *cw_scenario_dataset(const CwScenario *scenario, const CwDataset *dataset, CwJob *job,
                               GError **error);
/* Makes it the study's own scenario, with its columns. */
void cw_study_adopt_scenario(CwStudy *self, const CwScenario *scenario);
/* Takes a scenario's label, and adds to it how its columns differ. */
char *cw_scenario_add_columns(const CwScenario *scenario, char *label);
