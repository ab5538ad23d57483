/* Some of a table's labelled rows, on their way to being trained on or judged. */
#pragma once

#include "engine/base/random.h"
#include "engine/study/cache.h"
#include "engine/study/study.h"

typedef struct {
    CwTable *table;
    const CwColumn *const *columns; /* borrowed from the dataset; NULL stands for the table's own */
    CwFrame *frame;
    gsize n_rows;
    guint32 *frame_rows, *table_rows;
    guint8 *labels;
    CwGroups groups;
} CwPart;

/* All of `frame`. `table` and `table_rows`, which tells where each row is in it, may be NULL. */
CwPart *cw_part_new(const CwFrame *frame, const CwTable *table, const guint32 *table_rows,
                    GError **error);
/* A column of its table, by name or number. */
const CwColumn *cw_part_column(const CwPart *self, const char *name, GError **error);
/* The rows whose mark is `mark`, or with `others` those whose mark is not. */
CwPart *cw_part_select(const CwPart *self, const guint16 *marks, guint mark, gboolean others,
                       GError **error);
void cw_part_free(CwPart *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwPart, cw_part_free)

/* Just these rows, as a frame. */
CwFrame *cw_part_frame(const CwPart *self, GError **error);
void cw_part_count_classes(const CwPart *self, gsize *counts);

/* All the labelled rows, with their groups. */
CwPart *cw_part_new_whole(const CwDataset *dataset, GError **error);
