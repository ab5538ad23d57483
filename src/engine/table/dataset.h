/* A table with its target and features chosen: what every study starts from. */
#pragma once

#include "engine/table/frame.h"
#include "engine/table/table.h"

#include <math.h>

typedef enum {
    CW_ROLE_GUESS,
    CW_ROLE_FEATURE,
    CW_ROLE_IGNORED,
    CW_ROLE_SCORE, /* scores from a model trained elsewhere; never a feature */
    CW_ROLE_TARGET,
} CwRole;

/* Indexed by CwRole; ends with {NULL}. */
extern const CwChoice cw_role_choices[];

/* Repairs to the rows that the user has asked for. */
typedef enum {
    CW_TIDY_TYPOS = 1 << 0, /* a tiny class joins the large one that is spelt almost the same */
    CW_TIDY_TINY_CLASSES = 1 << 1,
    CW_TIDY_MADE_ROWS = 1 << 2,  /* those marked as made go, even if resampling is accepted */
    CW_TIDY_CONFLICTS = 1 << 3,  /* identical rows with different labels are not trained on */
    CW_TIDY_DUPLICATES = 1 << 4, /* all but the first of identical rows */
} CwTidy;

/* Entry i is the flag 1 << i; ends with {NULL}. */
extern const CwChoice cw_tidy_choices[];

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
    guint tidy;                /* CwTidy flags */
    const char *accepted;      /* the warnings that the user stands by: a list, as in warnings.h */
    gboolean only_training;    /* for an export: no row will be judged. Never saved */
    const char *date, *id;     /* the calendar and the rows' names; no features unless wanted */
    const char *costs[2], *baseline; /* a study's terms lend these */
} CwRoles;

/* These replace `columns` with a changed copy. */
void cw_roles_set_role(CwRoles *self, const char *column, CwRole role);
void cw_roles_set_type(CwRoles *self, const char *column, CwColumnType type);
void cw_roles_forget_type(CwRoles *self, const char *column);
/* The CW_REPEAT_ flags (see twins.h) of the rows that are not to be trained on. */
guint cw_roles_unwanted_repeats(const CwRoles *self);

/* A row that lies on the straight line between two others of its class: rows of a frame. */
typedef struct {
    guint32 row, ends[2];
} CwSuspectSegment;

/* Rows that stay in one fold, and count as one in an interval. */
typedef struct {
    guint32 *of_row; /* below `count`, none of them empty; NULL without groups */
    gsize count;
    gboolean only_copies; /* no column groups them: they are the few sets of equal rows */
} CwGroups;

/* The column that holds the stakes of one class's rows. */
typedef struct {
    int column;     /* or −1 */
    double median;  /* what a missing cell counts as */
    gboolean leaks; /* it is known only afterwards, so it may price outcomes but not rank rows */
    CwUsualRange usual;
} CwCostColumn;

static inline double cw_cost_column_stake(const CwCostColumn *self, double cell)
{
    return fmax(isnan(cell) ? self->median : cell, 0);
}

#define CW_MOST_CANDIDATES 8

/* A column that could be the target. */
typedef struct {
    guint column;
    int score;
    gboolean is_last, has_hint;
    gboolean is_outcome; /* by its name, so it may be known only afterwards */
} CwCandidate;

typedef struct CwDataset {
    CwTable *table;
    guint target;
    guint n_candidates;
    CwCandidate candidates[CW_MOST_CANDIDATES]; /* the likeliest first, whatever was chosen */
    CwRole *roles;                              /* per table column, never CW_ROLE_GUESS */
    CwColumnType *types;                        /* per table column, after the user's choices */
    CwFrame *frame;                             /* the labelled rows, in the table's order */
    guint32 *table_rows;                        /* per frame row, its row in the table */
    gsize n_unlabelled;
    gsize class_counts[CW_MAX_CLASSES];
    GPtrArray *warnings;  /* all that was found in the table, and done about it */
    const char *accepted; /* the roles', with each column's exact name */

    const CwColumn **columns; /* per table column, read as `types` says; the target as categories */
    GPtrArray *retyped;       /* owns those of them that are not the table's */
    int group, order;         /* columns, or −1. Their role is CW_ROLE_IGNORED */
    int date, id, baseline;   /* columns, or −1 */
    gboolean id_is_chosen;
    CwCostColumn costs[2];    /* by class */
    guint8 *level_classes;    /* per level of the target: its class, or CW_NO_CLASS */
    gboolean against_rest;    /* class 0 stands for several of the target's values */
    gsize n_set_aside;        /* labelled rows: added by resampling, or tidied away */
    CwGroups groups;          /* of the frame's rows */
    GArray *segments;         /* of CwSuspectSegment: a sample, if the table looks resampled */
    struct CwDataset *lender; /* or NULL: it owns all of the above but the roles and the frame */
} CwDataset;

#define CW_NO_CLASS G_MAXUINT8

/* The start of cw_dataset_new() in checks/prepare.h: the target, and the columns as the user wants
 * them read. Roles are still to be guessed, and there are no rows yet. */
CwDataset *cw_dataset_start(const CwTable *table, const CwRoles *roles, CwJob *job, GError **error);
/* The same rows and groups, for other roles and a frame that are still to be set. */
CwDataset *cw_dataset_borrow(const CwDataset *lender);
CW_DECLARE_SHARED(CwDataset, cw_dataset)
/* The steps of that which an outline shares: a dataset with nothing chosen, and adding to the
 * warnings that the user stands by. */
CwDataset *cw_dataset_alloc(const CwTable *table);
gboolean cw_dataset_accept(CwDataset *self, const char *accepted, GError **error);

/* A dataset may have no features, since scores can be judged without any. This refuses it. */
gboolean cw_dataset_require_features(const CwDataset *self, GError **error);
/* Without its table and its frame. */
gsize cw_dataset_bytes(const CwDataset *self);

/* Rows of `other` (guint32; all if `rows` is NULL) under this dataset's schema, matched by column
 * name. A missing feature is an error, and an emptied one a warning that allows no verdict. An
 * unseen category warns and gets the code `n_levels`. With `labelled`, the labels are matched too
 * and rows without one are left out, and `table_rows`, if not NULL, receives each frame row's row
 * in `other`. */
CwFrame *cw_dataset_match(const CwDataset *self, const CwTable *other, const GArray *rows,
                          gboolean labelled, guint32 **table_rows, GPtrArray *warnings,
                          GError **error);
