/* Works a formula out for every row. */
#pragma once

#include "engine/formulas/parse.h"

/* Its results as cells of text; a missing one is empty. */
typedef struct {
    gsize n_rows;
    gsize *starts; /* per row, in its block */
    char **blocks;
    CwColumnType type;
    CwScratch *scratch; /* which holds the starts and the blocks' text */
} CwResults;

CwResults *cw_formula_evaluate(const CwFormula *formula, const CwColumn *const *columns,
                               const CwRowSource *rows, CwJob *job, GError **error);
void cw_results_free(CwResults *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwResults, cw_results_free)

const char *cw_results_cell(const CwResults *self, gsize row);
/* The bytes of rows [begin, end), or somewhat more. */
gsize cw_results_size(const CwResults *self, gsize begin, gsize end);
