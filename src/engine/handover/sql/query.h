/* Private to the SQL: builds the part of the query that works on one row. Values are given names,
 * and each goes in the first step that has all that it reads. Those that nothing reads are left
 * out.
 *
 * Text that these functions return lives as long as the query. */
#pragma once

#include "engine/handover/sql/sql.h"

typedef struct CwQuery CwQuery;

CwQuery *cw_query_new(CwDialect dialect);
void cw_query_free(CwQuery *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwQuery, cw_query_free)

/* Building goes on after a failure, of which the first is kept. */
GError **cw_query_error(CwQuery *self);
gboolean cw_query_check(CwQuery *self, GError **error);

const char *cw_sql(CwQuery *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Takes `text`. */
const char *cw_sql_keep(CwQuery *self, GString *text);
/* One of the two, by the dialect. */
const char *cw_sql_pick(const CwQuery *self, const char *sqlite, const char *postgresql);
gboolean cw_sql_is_postgresql(const CwQuery *self);

/* A literal that is no integer to SQLite. */
const char *cw_sql_number(CwQuery *self, double value);
/* The same as a double. PostgreSQL needs one among the results of a CASE, or it takes them all for
 * decimals. */
const char *cw_sql_double(CwQuery *self, double value);
const char *cw_sql_text(CwQuery *self, const char *text);
const char *cw_sql_identifier(CwQuery *self, const char *name);
/* Appends each line of any text as a comment. */
void cw_sql_append_comment(GString *out, const char *text);

/* The larger and the smaller of two numbers that are not NULL. */
const char *cw_sql_max(CwQuery *self, const char *a, const char *b);
const char *cw_sql_min(CwQuery *self, const char *a, const char *b);
/* In lower case, from A to Z only. */
const char *cw_sql_lower(CwQuery *self, const char *text);
/* Any number of `terms` with an operator between them, bracketed so that they nest only a little.
 */
const char *cw_sql_join(CwQuery *self, const GPtrArray *terms, const char *operator);

/* Names a value after `kind`, a word in lower case. `note` is any text, or NULL. */
const char *cw_sql_let(CwQuery *self, const char *kind, const char *note, const char *expression);
/* The steps that `ending` needs, and then SELECT `ending` FROM the last, with any `condition`. */
const char *cw_query_select(CwQuery *self, const char *ending, const char *condition);
