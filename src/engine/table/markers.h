/* The user's word on which values mean "missing", over the customary ones in words.h. */
#pragma once

#include "engine/table/table.h"

/* From the table's options, once its columns have names. It rewrites those options to name each
 * column exactly, so that they hold for a table whose columns stand in another order. */
CwMarkers *cw_markers_new(CwTable *table);
void cw_markers_free(CwMarkers *self);

/* Fails for an entry that begins like COL=, where the table has no such column. */
gboolean cw_markers_check(const CwMarkers *self, const CwTable *table, GError **error);

typedef enum { CW_MARKED_NEITHER, CW_MARKED_MISSING, CW_MARKED_PRESENT } CwMarked;

gboolean cw_markers_apply_to(const CwMarkers *self, guint column);
CwMarked cw_markers_judge_number(const CwMarkers *self, guint column, double number);
CwMarked cw_markers_judge_text(const CwMarkers *self, guint column, const char *text);
/* By the user's word, or else by custom. */
gboolean cw_markers_say_missing(const CwMarkers *self, guint column, const char *text,
                                gboolean among_numbers);
/* A new array of the keys that the user's word gives `meaning` in this column. It borrows them. */
GPtrArray *cw_markers_list(const CwMarkers *self, guint column, CwMarked meaning);
/* The same as doubles, of those that are numbers. */
GArray *cw_markers_list_numbers(const CwMarkers *self, guint column, CwMarked meaning);
