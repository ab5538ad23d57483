/* A column of the judged rows, cut into parts that can be named: its categories, round ranges of
 * its numbers, or periods of its dates. Missing cells are a part of their own, which comes last. */
#pragma once

#include "engine/validation/scores.h"

typedef struct {
    const CwColumn *column; /* borrowed from the scores */
    GPtrArray *labels;      /* plain text; no part is empty */
    guint16 *of_row;
    gboolean ordered; /* but for the missing */
    gboolean has_missing;
} CwCuts;

/* `column` is of the dataset's table. Numbers get about `ranges`, and dates months unless `per`
 * says otherwise. */
CwCuts *cw_cuts_new(const CwScores *scores, guint column, guint ranges, CwPeriod per,
                    GError **error);
void cw_cuts_free(CwCuts *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCuts, cw_cuts_free)
