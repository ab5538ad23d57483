/* From the values of the target column to classes. */
#pragma once

#include "engine/table/dataset.h"

/* A class with fewer rows than this cannot be judged. */
#define CW_TINY_CLASS 10

/* Reads a column as categories into `result`. Numbers are spelt in one way, so 1.0 is 1. */
gboolean cw_labels_read(const CwTable *table, guint column, CwColumn *result, CwJob *job,
                        GError **error);
/* The level that `text` spells, or −1. */
int cw_labels_find(const GPtrArray *levels, const char *text);
/* The large level that a tiny one is probably a typing error for, or −1. `counts` are per level. */
int cw_labels_intended(char *const *levels, guint n_levels, const gsize *counts, guint level);

/* Sets the dataset's `level_classes` and `against_rest` from the rows that are not `excluded`, and
 * returns the names of the classes. */
GStrv cw_classes_choose(CwDataset *dataset, const CwRoles *roles, const guint8 *excluded,
                        GError **error);
