/* A file's rows and typed columns. Immutable once read. In a streamed file's table, a long column
 * of text has neither numbers nor codes; cw_table_read_alike() gives it with its codes. */
#pragma once

#include "engine/files/row-source.h"

typedef enum { CW_TYPE_NUMERIC, CW_TYPE_CATEGORICAL, CW_TYPE_DATE, CW_TYPE_TEXT } CwColumnType;

/* Indexed by CwColumnType; ends with {NULL}. */
extern const CwChoice cw_column_type_choices[];

#define CW_MISSING_CODE G_MAXUINT32
#define CW_FEW_VALUES 100
#define CW_ODD_CELLS_KEPT 5

/* Of the cells that are not missing. */
typedef struct {
    gsize count;
    gsize distinct;        /* numbers are only counted up to CW_FEW_VALUES + 1 */
    double min, max, mean; /* of numbers */
    gboolean whole;
} CwSummary;

/* Cells of one odd kind in a column. */
typedef struct {
    gsize count;
    guint32 rows[CW_ODD_CELLS_KEPT]; /* the first of them */
} CwOddCells;

/* How well the file shows the decimal mark, or the order of dates, that a column was read with. */
typedef enum {
    CW_SPELLING_MOOT, /* no cell depends on it, or it was chosen */
    CW_SPELLING_SHOWN,
    CW_SPELLING_UNSURE,
} CwSpellingEvidence;

typedef struct {
    char *name; /* unique in its table, never empty */
    CwColumnType type;
    gsize n_missing;
    double *numbers; /* numeric and date columns (days since 1970): one per row, NAN if missing */
    guint32 *codes;  /* the other columns: an index into `levels`, or CW_MISSING_CODE */
    GPtrArray *levels;
    CwSummary summary;
    char decimal; /* the mark that its numbers were read with */
    CwDateOrder dates;
    CwSpellingEvidence evidence;
    gboolean holds_codes;   /* digits that are no quantity, such as 00501 */
    gboolean single_quoted; /* the file has its levels in single quotes */
    CwOddCells strays;      /* no number or date, so they count as missing */
    CwOddCells bounds;      /* such as <0.8, read as that number */
    CwOddCells infinite;    /* they count as missing too */
    gint8 *infinities;      /* per row the sign of an infinite cell, or 0; NULL if there is none */
    CwScratch *scratch;     /* which holds the arrays of rows; NULL: the column itself */
} CwColumn;

void cw_column_clear(CwColumn *self);
gboolean cw_column_is_missing(const CwColumn *self, gsize row);
/* Whether so many different words among so many make text rather than categories. */
gboolean cw_words_are_text(gsize distinct, gsize count);
/* Makes its type text if most of its words differ. */
void cw_column_tell_text_apart(CwColumn *self);
/* A cell as people read it; empty if missing. */
char *cw_column_cell_text(const CwColumn *self, gsize row);
/* Makes `result` a column of only these rows, visited in `order`, from cw_scratch_order(). It
 * shares the levels, and has no name. */
gboolean cw_column_pick(const CwColumn *self, const guint32 *rows, const guint32 *order,
                        gsize count, CwColumn *result, GError **error);
/* Of the given rows, or of the first `count` if `rows` is NULL. */
CwSummary cw_column_summarise(const CwColumn *self, const guint32 *rows, gsize count);

typedef struct CwMarkers CwMarkers;

/* The range of a column's real values. */
typedef struct {
    double min, max;
} CwUsualRange;

/* A column that a formula reads, and how. A plain value; its strings are interned. */
typedef struct {
    const char *column, *formula;
    const char *makes; /* the formula's own column; NULL for a filter */
    CwColumnType type;
    char decimal;
    CwDateOrder dates;
    CwSpellingEvidence evidence;
    gboolean drops_codes; /* those for "unknown", which lie far outside `usual` */
    CwUsualRange usual;
} CwFormulaInput;

typedef struct CwTable CwTable;

struct CwTable {
    CwSource *source;
    CwReadOptions options; /* as the file was read, guesses filled in */
    gsize n_rows;
    guint n_columns;
    CwColumn *columns;
    GPtrArray *warnings;
    int declared_target; /* the column that the file itself names as the class, or −1 */
    CwRowSource *rows;   /* as they were typed */
    CwMarkers *markers;

    /* These are NULL unless it has formulas. */
    CwTable *base;    /* the file's own, whose columns come first */
    GArray *inputs;   /* of CwFormulaInput */
    guint8 *left_out; /* per row, by a filter. Such a row keeps its place and number */
    gsize n_left_out;
};

static inline const CwTable *cw_table_of_file(const CwTable *self)
{
    return self->base ? self->base : self;
}

static inline gboolean cw_table_keeps(const CwTable *self, gsize row)
{
    return !self->left_out || !self->left_out[row];
}

CwTable *cw_table_read(const CwSource *source, const CwReadOptions *options, CwJob *job,
                       GError **error);
CW_DECLARE_SHARED(CwTable, cw_table)

/* The column with this name (letter case and outer spaces aside) or 1-based number, else −1 and an
 * error that names it. */
int cw_table_find_column(const CwTable *self, const char *name, GError **error);
/* By name alone, though a name such as "3" could pass for a number. −1 if there is none. */
int cw_table_find_named(const CwTable *self, const char *name);
/* A cell as people read it; empty if missing. */
char *cw_table_cell_text(const CwTable *self, gsize row, guint column);
/* Without its base's. */
gsize cw_table_bytes(const CwTable *self);
CwDeclared cw_table_declared(const CwTable *self, guint column);
/* What the file says that a column means, or the formula that makes it; or NULL. */
const char *cw_table_column_label(const CwTable *self, guint column);

/* Reads a column again as another type, into `result`, for cw_column_clear(). */
gboolean cw_table_retype(const CwTable *self, guint column, CwColumnType type, CwColumn *result,
                         CwJob *job, GError **error);
/* The same with the type, the decimal mark and the order of dates of `model`. */
gboolean cw_table_read_like(const CwTable *self, guint column, const CwColumn *model,
                            CwColumn *result, CwJob *job, GError **error);
/* The same only where the column is not read so already: it has another type, or its cells leave
 * open what those of `model` show. Otherwise `result` is left as it is. */
gboolean cw_table_read_alike(const CwTable *self, guint column, const CwColumn *model,
                             CwColumn *result, GError **error);
/* Warns of the stray, bounded and infinite cells in a reading of the column `index`. */
void cw_table_warn_of_cells(const CwTable *self, guint index, const CwColumn *column,
                            GPtrArray *warnings);
