/* The pair of features on which the classes lie furthest apart. */
#pragma once

#include "engine/table/scaler.h"

/* Of the pairs among the features that tell most alone, the one whose binned plane has the most
 * mutual information with the class, all classes weighing alike. Numeric columns are preferred,
 * since they make the better picture. The frame has at least two features. */
void cw_separating_pair(const CwFrame *frame, const CwScaler *scaler, guint *features);
