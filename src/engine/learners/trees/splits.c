#include "engine/learners/trees/splits.h"

#include <string.h>

/* With fewer rows, noting which bins they fill is quicker than looking at every bin. */
#define FEW_ROWS 192
/* So many columns' histograms stay in the cache together. */
#define COLUMNS_PER_PASS 48
#define ROWS_PER_POLL 16384
/* Of a node's weight: what subtraction may leave in an empty bin. */
#define RESIDUE 1e-13

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE void add_mass(CwMass *total, CwMass mass)
{
    *total = (CwMass){total->sum + mass.sum, total->weight + mass.weight};
}

/* A walk up one column's filled bins. */
typedef struct {
    CwMass all, lower;
    double penalty, least_weight;
    guint32 column;
    guint previous;
} Walk;

/* Tries the cut below `bin`, which goes in the middle of the empty bins that it crosses. Scores are
 * compared without dividing, since few of them win. */
ALWAYS_INLINE void try_cut(const Walk *walk, guint bin, CwSplit *best)
{
    CwMass lower = walk->lower,
           upper = {walk->all.sum - lower.sum, walk->all.weight - lower.weight};
    double below = lower.weight + walk->penalty, above = upper.weight + walk->penalty;
    double score = lower.sum * lower.sum * above + upper.sum * upper.sum * below;
    if (G_UNLIKELY(score > best->score * below * above) && lower.weight >= walk->least_weight &&
        upper.weight >= walk->least_weight)
        *best =
            (CwSplit){score / (below * above), walk->column, (walk->previous + 1 + bin) / 2, lower};
}

ALWAYS_INLINE void pass_bin(Walk *walk, guint bin, CwMass mass, CwSplit *best)
{
    try_cut(walk, bin, best);
    add_mass(&walk->lower, mass);
    walk->previous = bin;
}

static Walk start_walk(CwMass all, const CwGrowth *growth, guint32 column)
{
    return (Walk){all, {0}, growth->penalty, growth->least_weight, column};
}

static void walk_all_bins(Walk walk, const CwMass *bins, gsize count, CwSplit *best)
{
    double empty = RESIDUE * walk.all.weight;
    for (guint bin = 0; bin < count; bin++)
        if (bins[bin].weight > empty)
            pass_bin(&walk, bin, bins[bin], best);
}

/* Empties the bins and their marks. */
static void walk_filled_bins(Walk walk, CwMass *bins, guint64 *filled, CwSplit *best)
{
    for (guint word = 0; word < CW_BINS_PER_COLUMN / 64; word++) {
        for (guint64 left = filled[word]; left; left &= left - 1) {
            guint bin = 64 * word + __builtin_ctzll(left);
            pass_bin(&walk, bin, bins[bin], best);
            bins[bin] = (CwMass){0};
        }
        filled[word] = 0;
    }
}

ALWAYS_INLINE void fill_scratch(const CwNodeRows *node, const guint32 *columns, gsize n_columns,
                                CwSplitScratch *scratch, gboolean marking)
{
    const CwCells *cells = node->cells;
    for (gsize i = 0; i < node->count; i++) {
        const guint8 *row = cw_cells_row(cells, node->rows[i]);
        CwMass mass = node->masses[node->rows[i]];
        for (gsize slot = 0; slot < n_columns; slot++) {
            guint bin = row[columns[slot]];
            add_mass(&scratch->bins[slot][bin], mass);
            if (marking)
                scratch->filled[slot][bin / 64] |= (guint64)1 << bin % 64;
        }
    }
}

static void search_abreast(const CwNodeRows *node, const guint32 *columns, gsize n_columns,
                           const CwGrowth *growth, CwSplitScratch *scratch, CwSplit *best)
{
    gboolean few = node->count < FEW_ROWS;
    if (few)
        fill_scratch(node, columns, n_columns, scratch, TRUE);
    else
        fill_scratch(node, columns, n_columns, scratch, FALSE);
    for (gsize slot = 0; slot < n_columns; slot++) {
        Walk walk = start_walk(node->all, growth, columns[slot]);
        gsize n_bins = node->cells->n_bins[columns[slot]];
        if (few) {
            walk_filled_bins(walk, scratch->bins[slot], scratch->filled[slot], best);
            continue;
        }
        walk_all_bins(walk, scratch->bins[slot], n_bins, best);
        memset(scratch->bins[slot], 0, n_bins * sizeof(CwMass));
    }
}

/* The highest bin of the lower side, drawn from among those that the rows span. */
static guint draw_cut(const CwNodeRows *node, guint32 column, CwRandom *random)
{
    if (node->cells->n_bins[column] <= 2)
        return 0;
    const guint8 *cells = node->cells->cells + column;
    gsize width = node->cells->width;
    guint lowest = G_MAXUINT8, highest = 0;
    for (gsize i = 0; i < node->count; i++) {
        guint bin = cells[node->rows[i] * width];
        lowest = MIN(lowest, bin);
        highest = MAX(highest, bin);
    }
    return lowest >= highest ? highest : lowest + cw_random_below(random, highest - lowest);
}

/* Looking a row's mass up, or nothing in its place, takes no branch. */
static void try_random_cuts(const CwNodeRows *node, const guint32 *columns, gsize n_columns,
                            const CwGrowth *growth, CwRandom *random, CwSplit *best)
{
    guint32 padded[CW_COLUMNS_ABREAST] = {0}, cuts[CW_COLUMNS_ABREAST] = {0};
    CwMass lower[CW_COLUMNS_ABREAST] = {{0}}, either[2] = {{0}};
    for (gsize slot = 0; slot < n_columns; slot++)
        cuts[slot] = draw_cut(node, padded[slot] = columns[slot], random);
    for (gsize i = 0; i < node->count; i++) {
        const guint8 *row = cw_cells_row(node->cells, node->rows[i]);
        either[1] = node->masses[node->rows[i]];
#pragma GCC unroll 6
        for (gsize slot = 0; slot < CW_COLUMNS_ABREAST; slot++)
            add_mass(&lower[slot], either[row[padded[slot]] <= cuts[slot]]);
    }
    for (gsize slot = 0; slot < n_columns; slot++) {
        Walk walk = {node->all,     lower[slot], growth->penalty, growth->least_weight,
                     columns[slot], cuts[slot]};
        try_cut(&walk, cuts[slot] + 1, best);
    }
}

void cw_split_search(const CwNodeRows *node, const guint32 *columns, gsize n_columns,
                     const CwGrowth *growth, CwSplitScratch *scratch, CwRandom *random,
                     CwSplit *best)
{
    for (gsize i = 0; i < n_columns; i += CW_COLUMNS_ABREAST) {
        gsize count = MIN(CW_COLUMNS_ABREAST, n_columns - i);
        if (growth->random_cuts)
            try_random_cuts(node, columns + i, count, growth, random, best);
        else
            search_abreast(node, columns + i, count, growth, scratch, best);
    }
}

static void fill_block(CwMass *bins, const CwHistogramLayout *layout, const CwNodeRows *node)
{
    for (gsize i = 0; i < node->count; i++) {
        const guint8 *row = cw_cells_row(node->cells, node->rows[i]);
        CwMass mass = node->masses[node->rows[i]];
#pragma GCC unroll 4
        for (gsize slot = 0; slot < layout->n_columns; slot++)
            add_mass(&bins[layout->starts[slot] + row[layout->columns[slot]]], mass);
    }
}

gboolean cw_histogram_fill(CwMass *bins, const CwHistogramLayout *layout, const CwNodeRows *node,
                           const CwJob *job)
{
    memset(bins, 0, layout->starts[layout->n_columns] * sizeof *bins);
    for (gsize first = 0; first < node->count; first += ROWS_PER_POLL) {
        CwNodeRows some = {node->cells, node->masses, node->rows + first,
                           MIN(ROWS_PER_POLL, node->count - first)};
        for (gsize slot = 0; slot < layout->n_columns; slot += COLUMNS_PER_PASS) {
            if (cw_job_is_cancelled(job))
                return FALSE;
            CwHistogramLayout block = {layout->columns + slot, layout->starts + slot,
                                       MIN(COLUMNS_PER_PASS, layout->n_columns - slot)};
            fill_block(bins, &block, &some);
        }
    }
    return TRUE;
}

void cw_histogram_search(const CwMass *bins, const CwHistogramLayout *layout, CwMass all,
                         const CwGrowth *growth, CwSplit *best)
{
    for (gsize slot = 0; slot < layout->n_columns; slot++)
        walk_all_bins(start_walk(all, growth, layout->columns[slot]), bins + layout->starts[slot],
                      layout->starts[slot + 1] - layout->starts[slot], best);
}
