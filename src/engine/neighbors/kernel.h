/* The inner loop of a scan: single-precision scores of a few queries against many targets. */
#pragma once

#include <glib.h>

/* Six queries by sixteen targets fill the twelve vector registers that AVX2 can spare. */
#define CW_TILE_QUERIES 6
#define CW_LANES 16
#define CW_TILE_BLOCKS 16

/* A block holds CW_LANES targets column by column: their biases, numbers and category codes. A
 * query holds its numbers and codes. Their score is
 *     bias + Σ query number × target number + penalty × codes that differ. */
typedef struct {
    const float *blocks;
    guint n_blocks; /* 1 to CW_TILE_BLOCKS */
    guint n_numeric, n_categorical;
    float penalty;
    const float *queries[CW_TILE_QUERIES];
} CwTile;

typedef struct {
    _Alignas(32) float all[CW_TILE_BLOCKS][CW_LANES];
    float lanes[CW_LANES]; /* the least in each lane */
    float least;
} CwTileScores;

/* Fills one CwTileScores per query. */
typedef void (*CwKernel)(const CwTile *tile, CwTileScores *scores);

void cw_kernel_portable(const CwTile *tile, CwTileScores *scores);
/* The best kernel that this processor can run. */
CwKernel cw_kernel_fastest(void);
