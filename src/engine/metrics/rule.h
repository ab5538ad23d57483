/* Where a threshold rule cuts a curve. */
#pragma once

#include "engine/metrics/curve.h"

/* The cut that `rule` chooses under the terms' costs and prevalence; among equals, the one that
 * flags fewest. A precision that no cut reaches flags nobody. */
gsize cw_rule_cut(CwRule rule, const CwCurve *curve, const CwTerms *terms);
/* Whether these counts keep to the recall, precision or number of alerts that `rule` demands. */
gboolean cw_rule_allows(CwRule rule, const CwConfusion *counts);
