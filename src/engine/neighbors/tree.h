/* Private to the search: a k-d tree on the numeric columns, for tables that have few of them. */
#pragma once

#include "engine/neighbors/shortlist.h"

#define CW_TREE_MAX_COLUMNS 16

typedef struct CwTree CwTree;

/* `targets` must outlive the tree. */
CwTree *cw_tree_new(const CwTargets *targets, CwJob *job, GError **error);
void cw_tree_free(CwTree *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwTree, cw_tree_free)
gsize cw_tree_bytes(const CwTree *self);

void cw_tree_search(const CwTree *self, CwShortlist *list);
