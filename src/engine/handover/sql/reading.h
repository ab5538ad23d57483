/* Private to the SQL: a row's cells, read as a file's would be. The row is called t. */
#pragma once

#include "engine/handover/sql/query.h"

typedef struct {
    CwQuery *query;
    const CwPolicy *policy;
    GHashTable *known;  /* what has been read already */
    GPtrArray *misread; /* tests for a cell with digits that could not be read */
    gboolean needs_codes;
} CwSqlRow;

CwSqlRow cw_sql_row_start(CwQuery *query, const CwPolicy *policy);
void cw_sql_row_clear(CwSqlRow *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwSqlRow, cw_sql_row_clear)

/* Each gives the name of a value that is NULL where the cell is missing. A date is in days since
 * 1970. With `usual`, the codes for "unknown" far outside it are missing too. */
const char *cw_sql_read_number(CwSqlRow *self, guint column, CwColumnType type,
                               const CwUsualRange *usual);
const char *cw_sql_read_word(CwSqlRow *self, guint column);
/* Days since 1970 as cw_date_to_string() spells them. */
const char *cw_sql_date_text(CwQuery *query, const char *days);
/* A cell of any type as a number, or NULL. */
const char *cw_sql_as_number(CwQuery *query, const char *cell);
/* That, if the table's codes for "unknown" count in this column; else NULL. */
const CwUsualRange *cw_sql_usual(const CwSqlRow *self, guint column, const CwUsualRange *usual);

/* The model's features: a number, and a category's code. */
const char *cw_sql_feature_number(CwSqlRow *self, guint feature);
const char *cw_sql_feature_code(CwSqlRow *self, guint category);

/* The tables of words and codes that mean "missing", as a WITH clause. */
const char *cw_sql_row_lists(const CwSqlRow *self);

/* The name of a formula's result. */
const char *cw_sql_formula(CwSqlRow *self, const char *text);
