/* Splits a sheet's records into cells with libcsv, one at a time. Each thread needs its own. */
#pragma once

#include "engine/files/row-source.h"
#include "engine/files/text/sheet.h"

#define CW_MAX_RECORD_BYTES (8 << 20)

typedef struct CwScanner CwScanner;

CwScanner *cw_scanner_new(const CwSheet *sheet);
void cw_scanner_free(CwScanner *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwScanner, cw_scanner_free)

/* The record at `offset`, which moves past it. NULL for an open quote or past a limit, and then the
 * scanner can still read others. */
const CwRecord *cw_scanner_read(CwScanner *self, gsize *offset, GError **error);
/* A row with at least `width` cells; `n_cells` says how many the file had. NULL if it has extra. */
const CwRecord *cw_scanner_row(CwScanner *self, gsize row, GError **error);
