/* What the formats of text share: their rows are records in a sheet. */
#pragma once

#include "engine/files/formats.h"
#include "engine/files/text/sheet.h"

#define CW_MAX_FOOTER_ROWS 10

/* Offsets in a sheet. */
typedef struct {
    gsize header; /* of the line of names; the sheet's size if there is none */
    gsize body;   /* from which the rows follow */
    gboolean has_no_footer;
} CwLayout;

/* A new sheet of the file's text. NULL if the file is not text in the chosen encoding. */
CwSheet *cw_opening_new_sheet(CwOpening *self, GError **error);

/* Takes `sheet`, whose separator and width are settled, and finds its rows. */
gboolean cw_text_rows_find(CwOpening *opening, CwRowSource *rows, CwSheet *sheet, CwLayout layout,
                           GError **error);
/* The same for a sheet whose separator and header are still to be found. */
gboolean cw_delimited_read(CwOpening *opening, CwRowSource *rows, CwSheet *sheet, GError **error);
