/* Private to the SQL: a formula on its way into either dialect. */
#pragma once

#include "engine/formulas/parse.h"
#include "engine/handover/sql/query.h"

/* One of its inputs: the name of its value. A date is text. */
typedef struct {
    const char *value;
    CwColumnType type;
} CwSqlInput;

typedef struct {
    CwQuery *query;
    const CwFormula *formula; /* which SQLite has found sound */
    const CwSqlInput *inputs;
} CwSqlFormula;

/* The literal for a token of text. A date for one of our own functions is respelt in ISO 8601. */
const char *cw_sql_formula_text(const CwSqlFormula *self, guint index);
/* Fails the query, for the part of the formula at this token. */
void cw_sql_formula_refuse(const CwSqlFormula *self, guint index);

const char *cw_sql_formula_for_postgresql(const CwSqlFormula *self);
