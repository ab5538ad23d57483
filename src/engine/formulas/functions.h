/* The functions that a formula may call. Each gives the same for the same row, always. */
#pragma once

#include <glib.h>

typedef struct sqlite3 sqlite3;

typedef struct {
    const char *name, *arguments;
} CwFunction;

/* Ends with {NULL}. */
const CwFunction *cw_functions(void);
/* Or NULL. */
const CwFunction *cw_function_find(const char *name);

/* A database of no tables that knows these functions and refuses all else. NULL if memory is short.
 */
sqlite3 *cw_calculator_open(void);
