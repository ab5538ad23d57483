#include "engine/learners/trees/risks.h"

#define FEWEST_LEVELS 8
/* Coarse steps keep a tree from telling a level, and so its own rows, by its exact risk. */
#define STEPS_PER_DOUBLING 6
#define AVERAGE_CELL 64

typedef struct {
    double rows, rare;
} Tally;

/* The last entry is for all the rows. It leaves out those in `fold`, if there are folds. */
static Tally *tally_levels(const CwFrame *frame, guint category, const guint8 *folds, guint fold)
{
    guint n_levels = frame->schema->categorical[category].n_levels;
    Tally *tallies = g_new0(Tally, n_levels + 2);
    for (gsize row = 0; row < frame->n_rows; row++) {
        if (folds && folds[row] == fold)
            continue;
        Tally *both[] = {&tallies[cw_frame_codes(frame, row)[category]], &tallies[n_levels + 1]};
        for (guint i = 0; i < 2; i++)
            *both[i] = (Tally){both[i]->rows + 1, both[i]->rare + (frame->labels[row] > 0)};
    }
    return tallies;
}

/* How many average rows to add to each level: the variance within levels ÷ that between them, by
 * the method of moments. Levels that differ only by chance are thus all made average. */
static double find_shrinkage(const Tally *tallies, guint n_levels)
{
    Tally all = tallies[n_levels + 1];
    double rate = all.rare / all.rows, within = rate * (1 - rate);
    double between = within, effective = all.rows;
    for (const Tally *level = tallies; level < tallies + n_levels; level++) {
        if (level->rows == 0)
            continue;
        double gap = level->rare / level->rows - rate;
        between += level->rows * gap * gap - within;
        effective -= level->rows * level->rows / all.rows;
    }
    return between > 0 && effective > 0 ? fmax(within * effective / between, 1) : INFINITY;
}

static guint8 cell_of(Tally level, Tally all, double shrinkage)
{
    if (isinf(shrinkage) || all.rare == 0 || all.rare == all.rows)
        return AVERAGE_CELL;
    double rate = all.rare / all.rows;
    double odds =
        (level.rare + shrinkage * rate) / (level.rows - level.rare + shrinkage * (1 - rate));
    double steps = round(STEPS_PER_DOUBLING * log2(odds * (1 - rate) / rate));
    return (guint8)CLAMP(AVERAGE_CELL + steps, 0, 2 * AVERAGE_CELL);
}

void cw_encoder_add_risks(CwEncoder *self, const CwFrame *training)
{
    for (guint i = 0; i < self->n_categories; i++) {
        CwEncodedCategory *category = &self->categories[i];
        guint n_levels = category->n_levels;
        if (n_levels < FEWEST_LEVELS)
            continue;
        g_autofree Tally *tallies = tally_levels(training, i, NULL, 0);
        category->shrinkage = find_shrinkage(tallies, n_levels);
        if (isinf(category->shrinkage))
            continue;
        category->risk_column = ++self->width;
        for (guint level = 0; level <= n_levels; level++)
            category->levels[level].risk =
                cell_of(tallies[level], tallies[n_levels + 1], category->shrinkage);
    }
}

static void cross_fit(CwCells *self, const CwEncodedCategory *category, guint index,
                      const CwFrame *training, const guint8 *folds, guint fold)
{
    gsize column = category->risk_column - 1;
    g_autofree Tally *tallies = tally_levels(training, index, folds, fold);
    for (gsize row = 0; row < training->n_rows; row++) {
        if (folds[row] != fold)
            continue;
        guint8 cell = cell_of(tallies[cw_frame_codes(training, row)[index]],
                              tallies[category->n_levels + 1], category->shrinkage);
        cw_cells_row(self, row)[column] = cell;
        self->n_bins[column] = MAX(self->n_bins[column], cell + 1);
    }
}

void cw_cells_cross_fit_risks(CwCells *self, const CwEncoder *encoder, const CwFrame *training,
                              const guint8 *folds, guint n_folds)
{
    for (guint i = 0; i < encoder->n_categories; i++)
        for (guint fold = 0; encoder->categories[i].risk_column && fold < n_folds; fold++)
            cross_fit(self, &encoder->categories[i], i, training, folds, fold);
}
