/* A table's text, its lines, and where its rows start. */
#pragma once

#include "engine/base/job.h"
#include "engine/base/scratch.h"
#include "engine/files/read-options.h"

typedef struct {
    GBytes *bytes;
    const char *text;
    gsize size;
    const char *name; /* the source's, for messages */
    char delimiter, quote;
    gboolean is_transcript; /* we wrote it from another format, so its cells are as they stand */
    /* Of a workbook's sheet: the empty columns on its left, and those that every row has after
     * them. */
    guint margin, grid_width;
    guint width;
    gsize n_rows;
    CwScratch *scratch;  /* the source's */
    GBytes *index;       /* which holds `starts` */
    const gsize *starts; /* per row */
    gsize *line_ends;    /* before every block of the text; NULL until cw_sheet_count_lines() */
} CwSheet;

CwSheet *cw_sheet_new(const char *name, GBytes *text);
void cw_sheet_free(CwSheet *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSheet, cw_sheet_free)

/* The line, from 1, on which `offset` lies. */
gsize cw_sheet_line(const CwSheet *self, gsize offset);
/* Makes that quick, for when there are many lines to name. */
gboolean cw_sheet_count_lines(CwSheet *self, CwJob *job, GError **error);
/* The same text, as if it ended `length` bytes after `offset`. It borrows everything. */
CwSheet cw_sheet_cut(const CwSheet *self, gsize offset, gsize length);
/* The offset after the line that holds `offset`. */
gsize cw_sheet_next_line(const CwSheet *self, gsize offset);
/* The start of the first line from `offset` on that has more than separators; else `size`. */
gsize cw_sheet_skip_blank(const CwSheet *self, gsize offset);
