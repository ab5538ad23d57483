/* A file's rows and typed columns. Immutable once read. */
#pragma once

#include "engine/base/job.h"
#include "engine/base/shared.h"

/* A file's bytes as they were when it was opened. */
typedef struct {
    char *name; /* for people: the base name, in UTF-8 */
    GBytes *bytes;
    guint64 serial; /* differs between any two sources of one run, for cache keys */
} CwSource;

CwSource *cw_source_new(const char *name, GBytes *bytes);
CwSource *cw_source_load(const char *path, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwSource, cw_source)

typedef enum { CW_DATES_GUESS, CW_DATES_DAY_FIRST, CW_DATES_MONTH_FIRST } CwDateOrder;

#define CW_HEADER_GUESS (-1)

/* How to read a file: a plain value. */
typedef struct {
    const char *encoding; /* interned; NULL is UTF-8 */
    char delimiter;       /* 0: guess. ' ' stands for runs of spaces */
    char decimal;         /* 0: guess */
    int header_row;       /* from 1; 0: none; or CW_HEADER_GUESS */
    CwDateOrder dates;
} CwReadOptions;

#define CW_READ_OPTIONS_DEFAULT ((CwReadOptions){.header_row = CW_HEADER_GUESS})

typedef enum { CW_TYPE_NUMERIC, CW_TYPE_CATEGORICAL, CW_TYPE_DATE, CW_TYPE_TEXT } CwColumnType;

#define CW_MISSING_CODE G_MAXUINT32

typedef struct {
    char *name; /* unique in its table, never empty */
    CwColumnType type;
    gsize n_missing;
    double *numbers; /* numeric and date columns (days since 1970): one per row, NAN if missing */
    guint32 *codes;  /* the other columns: an index into `levels`, or CW_MISSING_CODE */
    GPtrArray *levels;
} CwColumn;

typedef struct {
    CwSource *source;
    CwReadOptions options; /* as the file was read, guesses filled in */
    gsize n_rows;
    guint n_columns;
    CwColumn *columns;
    GPtrArray *warnings;
} CwTable;

CwTable *cw_table_read(const CwSource *source, const CwReadOptions *options, CwJob *job,
                       GError **error);
CW_DECLARE_SHARED(CwTable, cw_table)

/* The column with this name (letter case and outer spaces aside) or 1-based number, else −1 and an
 * error that names it. */
int cw_table_find_column(const CwTable *self, const char *name, GError **error);
/* A cell as people read it; empty if missing. */
char *cw_table_cell_text(const CwTable *self, gsize row, guint column);
gsize cw_table_bytes(const CwTable *self);
