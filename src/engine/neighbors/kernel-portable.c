/* In the compiler's generic vectors, which become SSE2, NEON or plain arithmetic. */
#include "engine/neighbors/kernel.h"

#include <math.h>
#include <string.h>

#define QUAD 4
#define QUADS (CW_LANES / QUAD)

typedef float Quad __attribute__((vector_size(QUAD * sizeof(float)), aligned(4), may_alias));
typedef gint32 QuadMask __attribute__((vector_size(sizeof(Quad))));

static void score_block(const CwTile *tile, const float *block, const float *query, float *scores)
{
    const Quad *targets = (const Quad *)block;
    Quad sums[QUADS], penalty = (Quad){0} + tile->penalty;
    memcpy(sums, targets, sizeof sums);
    for (guint column = 0; column < tile->n_numeric; column++, query++) {
        targets += QUADS;
#pragma GCC unroll 4
        for (guint i = 0; i < QUADS; i++)
            sums[i] += targets[i] * *query;
    }
    for (guint column = 0; column < tile->n_categorical; column++, query++) {
        targets += QUADS;
#pragma GCC unroll 4
        for (guint i = 0; i < QUADS; i++)
            sums[i] += (Quad)((targets[i] != *query) & (QuadMask)penalty);
    }
    memcpy(scores, sums, sizeof sums);
}

void cw_kernel_portable(const CwTile *tile, CwTileScores *scores)
{
    gsize stride = (gsize)(1 + tile->n_numeric + tile->n_categorical) * CW_LANES;
    for (guint query = 0; query < CW_TILE_QUERIES; query++) {
        CwTileScores *own = &scores[query];
        for (guint lane = 0; lane < CW_LANES; lane++)
            own->lanes[lane] = INFINITY;
        for (guint block = 0; block < tile->n_blocks; block++) {
            score_block(tile, tile->blocks + block * stride, tile->queries[query], own->all[block]);
            for (guint lane = 0; lane < CW_LANES; lane++)
                own->lanes[lane] = MIN(own->lanes[lane], own->all[block][lane]);
        }
        own->least = INFINITY;
        for (guint lane = 0; lane < CW_LANES; lane++)
            own->least = MIN(own->least, own->lanes[lane]);
    }
}
