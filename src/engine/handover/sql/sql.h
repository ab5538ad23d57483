/* A frozen model as one SQL query, which gives the scores and classes that `predict` does. */
#pragma once

#include "engine/decision/prediction.h"

typedef enum { CW_DIALECT_SQLITE, CW_DIALECT_POSTGRESQL } CwDialect;

/* Indexed by CwDialect; ends with {NULL}. */
extern const CwChoice cw_dialect_choices[];

#define CW_SQL_TABLE "new_rows"

typedef struct {
    CwDialect dialect;
    const char *table; /* interned: NAME, SCHEMA.NAME, or a name in double quotes */
} CwSqlOptions;

gboolean cw_sql_check_table(const char *name, GError **error);
/* FALSE, with the nearest alternative, for a kind of model that SQL cannot express. */
gboolean cw_model_suits_sql(const CwMethod *model, GError **error);
/* `heading` is any text, and comes first as a comment. */
char *cw_policy_to_sql(const CwPolicy *policy, const CwSqlOptions *options, const char *heading,
                       GError **error);
