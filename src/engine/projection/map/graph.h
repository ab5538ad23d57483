/* Which rows belong together on the map, and how strongly: UMAP's fuzzy neighbour graph (McInnes,
 * Healy and Melville 2018). */
#pragma once

#include "engine/neighbors/search.h"

typedef struct {
    guint32 to;
    float weight; /* up to 1 */
} CwTie;

/* Nodes are positions in the rows that were given. Both ends of an edge list it. */
typedef struct {
    gsize n_nodes;
    gsize *starts; /* per node, and one more: where its edges begin */
    CwTie *edges;
} CwGraph;

/* The ids of `rows` ascend. It costs rows² × columns at most. */
gboolean cw_graph_build(CwGraph *self, const CwDistance *distance, const CwRows *rows, CwJob *job,
                        GError **error);
void cw_graph_clear(CwGraph *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwGraph, cw_graph_clear)
