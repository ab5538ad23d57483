/* Lays a graph out in the plane as UMAP does: edges pull their ends together, and rows drawn at
 * random push each other apart.
 *
 * In each round every node moves itself against where the others stood before that round, with
 * random numbers of its own, so threads cannot change the result. */
#pragma once

#include "engine/base/random.h"
#include "engine/projection/map/graph.h"

/* `places` has a start for each node, some 20 units across, and receives the result. */
gboolean cw_lay_out_graph(const CwGraph *graph, CwRandom random, double (*places)[2], CwJob *job,
                          GError **error);
