/* Learns which features depend on which. */
#pragma once

#include "engine/samplers/generators/node.h"

/* Fills `parents`, one per feature and empty at first, with an acyclic graph, and `order` with the
 * features such that parents come before their children. */
gboolean cw_structure_learn(const CwStatistics *statistics, guint most_parents, CwParents *parents,
                            guint *order, CwJob *job, GError **error);

/* A new array of the graph's CwEdge, the strongest first. */
GArray *cw_structure_edges(const CwStatistics *statistics, const CwParents *parents);
