/* Cells from a file of any format, written out as comma-separated text with a line to each of its
 * rows. The one reader of text then finds the header, the rows and the footer. */
#pragma once

#include "engine/files/formats.h"
#include "engine/files/row-batch.h"
#include "engine/files/text/sheet.h"

/* All zero but for `file` is empty. */
typedef struct {
    const CwSource *file;
    CwRowBatch text;
    gsize row, n_cells;
    guint column;
    guint first_column, end_column; /* of the filled cells */
    char glimpse[160];              /* the first of them */
} CwTranscript;

void cw_transcript_clear(CwTranscript *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwTranscript, cw_transcript_clear)

/* Cells come row by row and from left to right, counted from 0. `text` is valid UTF-8. */
gboolean cw_transcript_add(CwTranscript *self, gsize row, gsize column, const char *text,
                           GError **error);
/* Takes the text. */
CwSheet *cw_transcript_to_sheet(CwTranscript *self);
/* Reads it as a sheet of a workbook. */
gboolean cw_transcript_read(CwTranscript *self, CwOpening *opening, CwRowSource *rows,
                            GError **error);
