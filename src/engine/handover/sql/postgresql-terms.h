/* Private to the SQL: the parts of a formula in PostgreSQL. SQLite's values carry their types, and
 * give NULL where PostgreSQL raises an error; these give what SQLite does, or refuse. */
#pragma once

#include "engine/handover/sql/formulas.h"

typedef enum { CW_TERM_NULL, CW_TERM_TEST, CW_TERM_NUMBER, CW_TERM_TEXT } CwTermType;

typedef struct {
    const char *sql; /* needs no brackets round it */
    CwTermType type;
    gboolean folds;      /* a category is part of it, so it compares in any letter case */
    gboolean is_column;  /* a category's, which a number is compared with as text */
    gboolean reads_same; /* a number that both databases spell alike: 3, and never 3.0 */
    const char *literal; /* the text itself, if that is all it is */
} CwTerm;

typedef struct {
    const CwSqlFormula *source;
    CwQuery *query;
    guint next;  /* token */
    guint blame; /* the token that a refusal names */
} CwTranslation;

/* Returns a NULL term. */
CwTerm cw_term_refuse(CwTranslation *self);

const char *cw_term_number(CwTranslation *self, CwTerm term);
const char *cw_term_text(CwTranslation *self, CwTerm term);
const char *cw_term_test(CwTranslation *self, CwTerm term);
/* The same term under a name, to be used several times. */
CwTerm cw_term_bind(CwTranslation *self, CwTerm term);

/* `sign` is PostgreSQL's. */
CwTerm cw_term_compare(CwTranslation *self, CwTerm left, const char *sign, CwTerm right);
/* The first result whose test holds. `parts` are of CwTerm: tests and results in turn, and perhaps
 * a last result. */
CwTerm cw_term_choose(CwTranslation *self, const GArray *parts);
CwTerm cw_term_call(CwTranslation *self, const char *name, GArray *arguments);
