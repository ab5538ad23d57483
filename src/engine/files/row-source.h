/* A table's rows as cells of text, whatever the format of its file. Any row can be read at any
 * time, so threads share the reading and an export repeats a cell exactly as it was typed. */
#pragma once

#include "engine/files/read-options.h"
#include "engine/files/source.h"

typedef struct {
    guint n_cells;
    char **cells; /* UTF-8 without outer spaces; valid until the next read */
} CwRecord;

/* How a format reaches the rows in its store. Each does the work of the function below that has its
 * name. */
typedef struct {
    gpointer (*new_cursor)(gconstpointer store);
    const CwRecord *(*read)(gpointer cursor, gsize row, GError **error);
    GDestroyNotify free_cursor;
    gsize (*text_size)(gconstpointer store, gsize begin, gsize end);
    gsize (*line)(gconstpointer store, gsize row);
    gboolean (*index_lines)(gpointer store, CwJob *job, GError **error);
    GDestroyNotify free_store;
} CwRowAccess;

/* Of the files that may hold a table: those that a zip is searched for, and then all. */
#define CW_PLAIN_TABLE_SUFFIXES "csv tsv txt dat data arff xlsx xlsm ods sav zsav dta sas7bdat"
#define CW_TABLE_SUFFIXES CW_PLAIN_TABLE_SUFFIXES " gz bz2 xz zip"

/* What a file itself says of a column. */
typedef enum {
    CW_DECLARED_CATEGORIES = 1 << 0,
    CW_DECLARED_EXACT = 1 << 1,  /* every spelling is a level of its own, NA too */
    CW_DECLARED_UNUSED = 1 << 2, /* it is no input */
} CwDeclared;

/* A sheet of a workbook, or a file in a zip. */
typedef struct {
    const char *name; /* interned */
    char *glimpse;    /* its first cells, or its size */
    double size;      /* only to compare with the others' */
} CwSheetInfo;

typedef struct {
    const char *name; /* the file's, for messages */
    gsize n_rows;     /* at least 1 */
    guint width;
    GPtrArray *names;  /* as the file has them: maybe empty, repeated or fewer than the columns */
    GPtrArray *labels; /* what each column means; maybe none */
    GArray *declared;  /* of CwDeclared, per column; maybe none */
    GArray *sheets;    /* of CwSheetInfo; maybe none */
    gboolean has_typed_numbers; /* so they have a decimal point, whatever the options say */
    int target;                 /* the column that the file declares as the class, or −1 */
    gsize bytes;                /* of memory that it holds besides the file's own */

    CwScratch *scratch; /* the file's */

    const CwRowAccess *access;
    gpointer store;
    CwSource *unpacked;    /* what was inside an archive, or NULL */
    GHashTable *kept_rows; /* row → its cells, as cw_row_source_cell() has needed them */
} CwRowSource;

/* With no rows yet. `name` is borrowed. */
CwRowSource *cw_row_source_new(const char *name);
/* Finds the table in a file, which must outlive it, and fills in the guesses in `options`. */
CwRowSource *cw_row_source_open(const CwSource *file, CwReadOptions *options, GPtrArray *warnings,
                                CwJob *job, GError **error);
void cw_row_source_free(CwRowSource *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwRowSource, cw_row_source_free)

/* The cells of rows [begin, end) hold at most so many bytes. */
gsize cw_row_source_text_size(const CwRowSource *self, gsize begin, gsize end);
/* Where the user finds a row in the file, from 1. */
gsize cw_row_source_line(const CwRowSource *self, gsize row);
/* Makes that quick, for when there are many lines to name. Call it before threads share `self`. */
gboolean cw_row_source_index_lines(CwRowSource *self, CwJob *job, GError **error);

/* One cell, valid for as long as the source; empty if its row is broken. The row is kept, so that
 * asking for each of its cells in turn reads it only once. */
const char *cw_row_source_cell(CwRowSource *self, gsize row, guint column);

/* Reads rows in any order. Each thread needs its own. */
typedef struct CwRowCursor CwRowCursor;

CwRowCursor *cw_row_cursor_new(const CwRowSource *rows);
void cw_row_cursor_free(CwRowCursor *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwRowCursor, cw_row_cursor_free)

/* At least `width` cells, of which the file had `n_cells`. NULL for a broken row, and then the
 * cursor can still read others. */
const CwRecord *cw_row_cursor_read(CwRowCursor *self, gsize row, GError **error);
