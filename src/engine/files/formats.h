/* The formats that tables are read from. A new one is a file with its function, and a line in the
 * table in row-source.c. */
#pragma once

#include "engine/files/row-source.h"

/* A file that is offered to each format in turn. */
typedef struct {
    const CwSource *file;
    CwReadOptions *options;
    GPtrArray *warnings;
    CwJob *job;
    GBytes *text; /* the file in UTF-8, once a format of text has asked for it */
} CwOpening;

/* Fills in `rows` if the file is of this format, and otherwise leaves them without an `access`.
 * FALSE if the file cannot be read. */
typedef gboolean CwOpenFunc(CwOpening *opening, CwRowSource *rows, GError **error);

CwOpenFunc cw_arff_open;      /* Weka's ARFF, and KEEL's variant of it */
CwOpenFunc cw_delimited_open; /* takes any text */
