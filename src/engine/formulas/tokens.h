/* The words and signs of a formula. */
#pragma once

#include <glib.h>

typedef enum {
    CW_TOKEN_SIGN, /* an operator, a comma or a bracket */
    CW_TOKEN_NUMBER,
    CW_TOKEN_TEXT,
    CW_TOKEN_KEYWORD,
    CW_TOKEN_FUNCTION,
    CW_TOKEN_COLUMN,
    CW_TOKEN_OPEN_QUOTE, /* that is never closed */
} CwTokenKind;

/* Bytes of a formula. */
typedef struct {
    gsize start, end;
} CwPlace;

typedef struct {
    CwTokenKind kind;
    CwPlace span;
    char *text; /* without its quotes; a keyword or function in lower case */
} CwToken;

/* A new array of CwToken. Any valid UTF-8 has one. */
GArray *cw_tokens_new(const char *formula);
gboolean cw_token_is(const CwToken *self, const char *sign_or_keyword);
/* A column's name as a formula must spell it. */
char *cw_formula_quote(const char *name);
