/* Where a cell ends if its quotes break the rules of CSV. `line` is a sheet cut to one line. */
#pragma once

#include "engine/files/text/sheet.h"

typedef enum {
    CW_QUOTING_SOUND,    /* its end is plain: 5" disk, "a, b" or "a "b" c" */
    CW_QUOTING_VERBATIM, /* it only starts with a quotation: "Big" Joe */
    CW_QUOTING_UNCLEAR,  /* it may go on past its first separator: "12" pizza, large" */
} CwQuoting;

/* Of the cell at `begin`. For a verbatim one, `end` is set to where it ends. */
CwQuoting cw_quoting_judge(const CwSheet *line, gsize begin, gsize *end);

/* The first separator or line end from `offset` on, quotes aside; else the line's size. */
gsize cw_find_cell_end(const CwSheet *line, gsize offset);
