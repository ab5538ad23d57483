/* A table with the columns that formulas make, and the rows that filters leave out. */
#pragma once

#include "engine/formulas/tokens.h"
#include "engine/table/dataset.h"

#define CW_MAX_FORMULAS 100

/* A plain value. Both are lists, as in list.h. */
typedef struct {
    const char *derive; /* of NAME=FORMULA. Each may use those before it */
    const char *where;
} CwFormulas;

static inline gboolean cw_formulas_exist(const CwFormulas *self)
{
    return self->derive || self->where;
}

/* The new name, and in `formula` what follows it; NULL if the entry lacks either. */
char *cw_formula_split(const char *entry, const char **formula);

/* Inputs are read as `roles` say. After an error in a formula, `fault`, if not NULL, is where it
 * lies. */
CwTable *cw_table_derive(const CwTable *base, const CwFormulas *formulas, const CwRoles *roles,
                         CwPlace *fault, CwJob *job, GError **error);
/* The same for a test table or new rows, whose inputs are read as the training table's were:
 * `inputs` are that table's. The formula that makes `target` may lack its columns. */
CwTable *cw_table_derive_alike(const CwTable *base, const CwFormulas *formulas,
                               const GArray *inputs, const char *target, CwJob *job,
                               GError **error);
