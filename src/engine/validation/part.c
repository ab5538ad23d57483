#include "engine/validation/part.h"

#include <string.h>

static CwPart *part_alloc(const CwFrame *frame, const CwTable *table, gsize n_rows, GError **error)
{
    g_autoptr(CwPart) self = g_new0(CwPart, 1);
    self->frame = cw_frame_ref(frame);
    self->table = cw_table_ref(table);
    self->n_rows = n_rows;
    self->frame_rows = cw_try_new(guint32, n_rows, error);
    self->table_rows = self->frame_rows ? cw_try_new(guint32, n_rows, error) : NULL;
    self->labels = self->table_rows ? cw_try_new(guint8, n_rows, error) : NULL;
    return self->labels ? g_steal_pointer(&self) : NULL;
}

CwPart *cw_part_new(const CwFrame *frame, const CwTable *table, const guint32 *table_rows,
                    GError **error)
{
    CwPart *self = part_alloc(frame, table, frame->n_rows, error);
    for (gsize row = 0; self && row < frame->n_rows; row++) {
        self->frame_rows[row] = row;
        self->table_rows[row] = table_rows ? table_rows[row] : row;
        self->labels[row] = frame->labels[row];
    }
    return self;
}

void cw_part_free(CwPart *self)
{
    cw_frame_unref(self->frame);
    cw_table_unref(self->table);
    g_free(self->frame_rows);
    g_free(self->table_rows);
    g_free(self->labels);
    g_free(self->groups.of_row);
    g_free(self);
}

const CwColumn *cw_part_column(const CwPart *self, const char *name, GError **error)
{
    int index = cw_table_find_column(self->table, name, error);
    if (index < 0)
        return NULL;
    return self->columns ? self->columns[index] : &self->table->columns[index];
}

CwPart *cw_part_select(const CwPart *self, const guint16 *marks, guint mark, gboolean others,
                       GError **error)
{
    gsize count = 0;
    for (gsize row = 0; row < self->n_rows; row++)
        count += (marks[row] == mark) != others;
    g_autoptr(CwPart) part = part_alloc(self->frame, self->table, count, error);
    /* Per old group, its new number plus 1. */
    g_autofree guint32 *renumbered = part ? cw_try_new(guint32, self->groups.count, error) : NULL;
    if (!renumbered)
        return NULL;
    part->columns = self->columns;
    part->groups.only_copies = self->groups.only_copies;
    part->groups.of_row = self->groups.of_row ? cw_try_new(guint32, count, error) : NULL;
    if (self->groups.of_row && !part->groups.of_row)
        return NULL;

    for (gsize row = 0, kept = 0; row < self->n_rows; row++) {
        if ((marks[row] == mark) == others)
            continue;
        part->frame_rows[kept] = self->frame_rows[row];
        part->table_rows[kept] = self->table_rows[row];
        part->labels[kept] = self->labels[row];
        if (self->groups.of_row) {
            guint32 *group = &renumbered[self->groups.of_row[row]];
            *group = *group ? *group : ++part->groups.count;
            part->groups.of_row[kept] = *group - 1;
        }
        kept++;
    }
    return g_steal_pointer(&part);
}

CwFrame *cw_part_frame(const CwPart *self, GError **error)
{
    if (self->n_rows == self->frame->n_rows)
        return cw_frame_ref(self->frame);
    return cw_frame_select(self->frame, self->frame_rows, self->n_rows, error);
}

void cw_part_count_classes(const CwPart *self, gsize *counts)
{
    memset(counts, 0, self->frame->schema->n_classes * sizeof *counts);
    for (gsize row = 0; row < self->n_rows; row++)
        counts[self->labels[row]]++;
}

CwPart *cw_part_new_whole(const CwDataset *dataset, GError **error)
{
    const CwFrame *frame = dataset->frame;
    g_autoptr(CwPart) self = cw_part_new(frame, dataset->table, dataset->table_rows, error);
    if (!self || !cw_check_room(frame->n_rows * sizeof(guint32), error))
        return NULL;
    self->columns = dataset->columns;
    self->groups = dataset->groups;
    self->groups.of_row = g_memdup2(dataset->groups.of_row, frame->n_rows * sizeof(guint32));
    return g_steal_pointer(&self);
}
