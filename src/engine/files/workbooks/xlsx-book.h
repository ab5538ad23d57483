/* What the sheets of an Excel workbook share (ECMA-376, part 1). */
#pragma once

#include "engine/files/row-batch.h"
#include "engine/files/workbooks/xml.h"

/* Days from 30 December 1899 to 1970. */
#define CW_EXCEL_EPOCH 25569

typedef struct {
    const char *name; /* interned */
    const CwZipMember *part;
    gboolean hidden;
} CwWorksheet;

typedef struct {
    gboolean is_date;
    guint8 digits; /* that a whole number is padded to with zeros, as a postcode is */
} CwCellStyle;

typedef struct {
    const CwSource *file;
    const GArray *members;
    GArray *sheets;             /* of CwWorksheet */
    GArray *styles;             /* of CwCellStyle */
    CwRowBatch strings, starts; /* the shared strings, each ending in a NUL; and a gsize for each */
    gboolean from_1904;
} CwBook;

/* `file` and `members` are set, and the rest is zero. */
gboolean cw_book_read(CwBook *self, CwJob *job, GError **error);
void cw_book_clear(CwBook *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwBook, cw_book_clear)

/* Or NULL. */
const char *cw_book_string(const CwBook *self, guint64 index);
/* Turns each _x000D_ into its character, in place. */
void cw_xlsx_unescape(GString *text);
/* Whether `text` starts with such an escape. */
gboolean cw_xlsx_is_escape(const char *text);
