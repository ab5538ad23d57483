/* A table with its target and features chosen: what every study starts from. */
#pragma once

#include "engine/table/frame.h"
#include "engine/table/table.h"

typedef enum {
    CW_ROLE_GUESS,
    CW_ROLE_FEATURE,
    CW_ROLE_IGNORED,
    CW_ROLE_SCORE, /* scores from a model trained elsewhere; never a feature */
    CW_ROLE_TARGET,
} CwRole;

/* The user's word on one column. */
typedef struct {
    const char *column; /* interned: a name or a 1-based number */
    CwRole role;
    gboolean retyped;
    CwColumnType type; /* if `retyped` */
} CwColumnChoice;

/* Strings are interned, and NULL where the user has not chosen. */
typedef struct {
    const char *target, *positive;
    const char *group, *order; /* columns that steer the folds, and so are no features */
    GArray *columns;           /* of CwColumnChoice, or NULL; never changed once shared */
} CwRoles;

/* These replace `columns` with a changed copy. */
void cw_roles_set_role(CwRoles *self, const char *column, CwRole role);
void cw_roles_set_type(CwRoles *self, const char *column, CwColumnType type);
/* Text that is equal for equal roles, for cache keys. */
char *cw_roles_key(const CwRoles *self);

typedef struct {
    CwTable *table;
    guint target;
    CwRole *roles;       /* per table column, never CW_ROLE_GUESS */
    CwColumnType *types; /* per table column, after the user's choices */
    CwFrame *frame;      /* the labelled rows, in the table's order */
    guint32 *table_rows; /* per frame row, its row in the table */
    gsize n_unlabelled;
    gsize class_counts[CW_MAX_CLASSES];
    GPtrArray *warnings; /* the table's, and those that choosing the roles gave */
} CwDataset;

CwDataset *cw_dataset_new(const CwTable *table, const CwRoles *roles, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwDataset, cw_dataset)

/* Rows of `other` (all if `rows` is NULL) under this dataset's schema, matched by column name. A
 * missing feature is an error; an unseen category warns and gets the code `n_levels`. With
 * `labelled`, the labels are matched too and rows without one are left out, and `table_rows`, if
 * not NULL, receives each frame row's row in `other`. */
CwFrame *cw_dataset_match(const CwDataset *self, const CwTable *other, const GArray *rows,
                          gboolean labelled, guint32 **table_rows, GPtrArray *warnings,
                          GError **error);
