/* The formats that tables are read from. A new one is a file with its function, and a line in the
 * table in row-source.c. */
#pragma once

#include "engine/base/warnings.h"
#include "engine/files/row-source.h"

/* A file that is offered to each format in turn. */
typedef struct {
    const CwSource *file;
    CwReadOptions *options;
    GPtrArray *warnings;
    CwJob *job;
    GArray *members; /* of CwZipMember, if the file is a zip */
    GBytes *text;    /* the file in UTF-8, once a format of text has asked for it */
} CwOpening;

/* Fills in `rows` if the file is of this format, and otherwise leaves them without an `access`.
 * FALSE if the file cannot be read. */
typedef gboolean CwOpenFunc(CwOpening *opening, CwRowSource *rows, GError **error);

CwOpenFunc cw_xlsx_open, cw_ods_open, cw_statistics_open, cw_archive_open;
CwOpenFunc cw_arff_open;      /* Weka's ARFF, and KEEL's variant of it */
CwOpenFunc cw_delimited_open; /* takes any text */

/* Offers the file to each in turn. */
gboolean cw_formats_try(CwOpening opening, CwRowSource *rows, GError **error);

/* Adds a column that the file declares. */
gboolean cw_row_source_declare(CwRowSource *self, const char *name, CwDeclared declared,
                               GError **error);

/* An empty array of CwSheetInfo, and a way to fill it, which takes `glimpse`. */
GArray *cw_sheets_new(void);
void cw_sheets_add(GArray *sheets, const char *name, char *glimpse, double size);
/* The one that was asked for, or else the largest, which the options then name. There must be one.
 */
int cw_opening_choose_sheet(CwOpening *self, const GArray *sheets, GError **error);
