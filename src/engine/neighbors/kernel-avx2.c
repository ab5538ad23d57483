#include "engine/neighbors/kernel.h"

#ifdef __x86_64__

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,fma")))
#define HALF (CW_LANES / 2)

AVX2 static inline void score_block(const CwTile *tile, const float *targets, guint block,
                                    CwTileScores *scores)
{
    __m256 low[CW_TILE_QUERIES], high[CW_TILE_QUERIES];
#pragma GCC unroll 6
    for (guint query = 0; query < CW_TILE_QUERIES; query++) {
        low[query] = _mm256_loadu_ps(targets);
        high[query] = _mm256_loadu_ps(targets + HALF);
    }
    gsize column = 0;
    for (; column < tile->n_numeric; column++) {
        targets += CW_LANES;
        __m256 left = _mm256_loadu_ps(targets), right = _mm256_loadu_ps(targets + HALF);
#pragma GCC unroll 6
        for (guint query = 0; query < CW_TILE_QUERIES; query++) {
            __m256 value = _mm256_set1_ps(tile->queries[query][column]);
            low[query] = _mm256_fmadd_ps(value, left, low[query]);
            high[query] = _mm256_fmadd_ps(value, right, high[query]);
        }
    }
    for (; column < tile->n_numeric + tile->n_categorical; column++) {
        targets += CW_LANES;
        __m256 penalty = _mm256_set1_ps(tile->penalty);
#pragma GCC unroll 6
        for (guint query = 0; query < CW_TILE_QUERIES; query++) {
            __m256 code = _mm256_set1_ps(tile->queries[query][column]);
            __m256 left = _mm256_cmp_ps(code, _mm256_loadu_ps(targets), _CMP_NEQ_OQ);
            low[query] = _mm256_add_ps(low[query], _mm256_and_ps(left, penalty));
            __m256 right = _mm256_cmp_ps(code, _mm256_loadu_ps(targets + HALF), _CMP_NEQ_OQ);
            high[query] = _mm256_add_ps(high[query], _mm256_and_ps(right, penalty));
        }
    }
#pragma GCC unroll 6
    for (guint query = 0; query < CW_TILE_QUERIES; query++) {
        _mm256_store_ps(scores[query].all[block], low[query]);
        _mm256_store_ps(scores[query].all[block] + HALF, high[query]);
    }
}

AVX2 static inline void find_least(CwTileScores *scores, guint n_blocks)
{
    __m256 low = _mm256_load_ps(scores->all[0]), high = _mm256_load_ps(scores->all[0] + HALF);
    for (guint block = 1; block < n_blocks; block++) {
        low = _mm256_min_ps(low, _mm256_load_ps(scores->all[block]));
        high = _mm256_min_ps(high, _mm256_load_ps(scores->all[block] + HALF));
    }
    _mm256_store_ps(scores->lanes, low);
    _mm256_store_ps(scores->lanes + HALF, high);
    __m256 eight = _mm256_min_ps(low, high);
    __m128 four = _mm_min_ps(_mm256_castps256_ps128(eight), _mm256_extractf128_ps(eight, 1));
    __m128 two = _mm_min_ps(four, _mm_movehl_ps(four, four));
    scores->least = _mm_cvtss_f32(_mm_min_ss(two, _mm_movehdup_ps(two)));
}

AVX2 static void kernel_avx2(const CwTile *tile, CwTileScores *scores)
{
    /* A copy cannot alias the scores, so its fields stay in registers. */
    const CwTile own = *tile;
    gsize stride = (gsize)(1 + own.n_numeric + own.n_categorical) * CW_LANES;
    for (guint block = 0; block < own.n_blocks; block++)
        score_block(&own, own.blocks + block * stride, block, scores);
    for (guint query = 0; query < CW_TILE_QUERIES; query++)
        find_least(&scores[query], own.n_blocks);
}

#endif

CwKernel cw_kernel_fastest(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return kernel_avx2;
#endif
    return cw_kernel_portable;
}
