/* A table's text: where its rows start, and how libcsv splits them into cells. Knowing the starts
 * lets threads share the reading, and lets any cell be read again exactly as it was typed. */
#pragma once

#include "engine/table/table.h"

struct CwSheet {
    GBytes *bytes;
    const char *text;
    gsize size;
    const char *name; /* the source's, for messages */
    char delimiter, quote;
    char comment; /* starts a line to skip, or 0 */
    guint width;
    gsize n_rows;
    gsize *starts;    /* per row */
    gsize *line_ends; /* before every block of the text; NULL until cw_sheet_count_lines() */
};

CwSheet *cw_sheet_new(const char *name, GBytes *text);
void cw_sheet_free(CwSheet *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSheet, cw_sheet_free)

/* The line, from 1, on which `offset` lies. */
gsize cw_sheet_line(const CwSheet *self, gsize offset);
/* Makes that quick, for when there are many lines to name. */
gboolean cw_sheet_count_lines(CwSheet *self, CwJob *job, GError **error);
/* The offset after the line that holds `offset`. */
gsize cw_sheet_next_line(const CwSheet *self, gsize offset);
/* The start of the first line from `offset` on that has more than separators; else `size`. */
gsize cw_sheet_skip_blank(const CwSheet *self, gsize offset);
/* Finds the rows from `offset` on. Lines equal to the one at `header` (if below `size`) are
 * skipped, since joined files repeat it. */
gboolean cw_sheet_find_rows(CwSheet *self, gsize offset, gsize header, CwJob *job, GError **error);

/* Reads one record at a time. Each thread needs its own. */
typedef struct CwScanner CwScanner;

typedef struct {
    guint n_cells;
    char **cells; /* without outer spaces; valid until the next read */
    gboolean spans_lines;
} CwRecord;

CwScanner *cw_scanner_new(const CwSheet *sheet);
void cw_scanner_free(CwScanner *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwScanner, cw_scanner_free)

/* The record at `offset`, which moves past it. NULL for an open quote or past a limit. */
const CwRecord *cw_scanner_read(CwScanner *self, gsize *offset, GError **error);
/* A row with at least `width` cells; `n_cells` says how many the file had. NULL if it has extra. */
const CwRecord *cw_scanner_row(CwScanner *self, gsize row, GError **error);
