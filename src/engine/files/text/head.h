/* The first records of a text, from which its separator and header are guessed. */
#pragma once

#include "engine/files/text/sheet.h"

typedef struct {
    gsize start, end;
    GStrv cells;
    guint n_cells;
    guint filled; /* cells that are not empty */
    guint extent; /* cells up to the last of those */
} CwHeadRow;

typedef struct {
    GArray *rows;     /* of CwHeadRow; it stops before a record that cannot be read */
    guint width;      /* the commonest number of cells */
    double agreement; /* the share of the rows that have it */
} CwHead;

CwHead *cw_head_read(const CwSheet *sheet, gsize offset);
void cw_head_free(CwHead *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwHead, cw_head_free)

static inline const CwHeadRow *cw_head_row(const CwHead *self, guint index)
{
    return &g_array_index(self->rows, CwHeadRow, index);
}

/* The row of column names, or −1, and the first row of data. */
int cw_head_find_names(const CwHead *self, guint *first_data);
/* Whether the first column has a different value in every row from `first` on. */
gboolean cw_head_has_row_names(const CwHead *self, guint first);
