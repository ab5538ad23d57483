/* Private to the checks: a dataset whose rows and roles are still being settled. */
#pragma once

#include "engine/base/warnings.h"
#include "engine/table/dataset.h"

typedef struct {
    CwDataset *dataset;
    const CwRoles *roles;
    gboolean may_group; /* neither the user nor a test table steers the folds */
    CwRole *wanted;     /* per column, the user's word or CW_ROLE_GUESS */
    guint8 *excluded;   /* per table row */

    /* These follow from `excluded`. The rows themselves are the dataset's `table_rows`. */
    gsize n_rows;
    guint8 *labels;
    GStrv classes;
    CwSummary *summaries;
    GPtrArray *column_warnings;
} CwDraft;

/* Settles each role that the user left open, and the group if a column names the rows' subjects. */
gboolean cw_draft_guess_roles(CwDraft *self, CwJob *job, GError **error);

/* Takes the features that give the answer away out. `changed` tells whether any went. */
gboolean cw_draft_remove_leaks(CwDraft *self, const CwGroups *groups, gboolean *changed, CwJob *job,
                               GError **error);

/* After that, the same for the columns of costs, whose medians it also finds. */
gboolean cw_draft_check_costs(CwDraft *self, gboolean *changed, GError **error);

static inline gboolean cw_dataset_prices_by(const CwDataset *self, guint column)
{
    return self->costs[0].column == (int)column || self->costs[1].column == (int)column;
}

void cw_draft_warn_of_tiny_classes(const CwDraft *self);
