/* A formula, checked against a table and spelt for SQLite. */
#pragma once

#include "engine/formulas/tokens.h"
#include "engine/table/table.h"

#define CW_MAX_FORMULA_BYTES 10000

typedef struct {
    const char *text; /* interned */
    GArray *tokens;
    GArray *inputs; /* of guint: the columns that it reads, each once */
    int *input_of;  /* per token: its place among those, or −1 */
    char *sql;      /* with a parameter for each input */
    CwPlace fault;  /* after an error, where it lies */
} CwFormula;

/* Finds its columns. `self` starts zeroed. */
gboolean cw_formula_parse(CwFormula *self, const char *text, const CwTable *table, GError **error);
/* `columns` are its inputs as they will be read. */
gboolean cw_formula_compile(CwFormula *self, const CwColumn *const *columns, GError **error);
/* Past either end, a sign of no characters. */
const CwToken *cw_formula_token(const CwFormula *self, gint64 index);
void cw_formula_clear(CwFormula *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwFormula, cw_formula_clear)

/* Sets `error` to the formula, quoted, and then a sentence; and is FALSE. */
gboolean cw_formula_refuse(const char *text, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
