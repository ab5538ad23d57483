#include "engine/neighbors/kernel.h"
#include "engine/neighbors/quad.h"

#include <math.h>
#include <string.h>

#define QUADS (CW_LANES / CW_QUAD)

static void score_block(const CwTile *tile, const float *block, const float *query, float *scores)
{
    const CwQuad *targets = (const CwQuad *)block;
    CwQuad sums[QUADS], penalty = (CwQuad){0} + tile->penalty;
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
            sums[i] += (CwQuad)((targets[i] != *query) & (CwQuadMask)penalty);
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
