#include "engine/formulas/tokens.h"

#include "engine/values/words.h"

#include <string.h>

static const char *const keywords[] = {
    "and",     "or",     "not",     "is",     "null",  "in",       "between",
    "like",    "glob",   "escape",  "case",   "when",  "then",     "else",
    "end",     "cast",   "as",      "true",   "false", "distinct", "from",
    "collate", "isnull", "notnull", "select", "with",  "values",   NULL};

static gboolean is_in_word(char character)
{
    return g_ascii_isalnum(character) || character == '_' || (guchar)character >= 0x80;
}

static void token_clear(gpointer token)
{
    g_free(((CwToken *)token)->text);
}

gboolean cw_token_is(const CwToken *self, const char *sign_or_keyword)
{
    return (self->kind == CW_TOKEN_SIGN || self->kind == CW_TOKEN_KEYWORD) &&
           g_str_equal(self->text, sign_or_keyword);
}

static const char *read_quoted(const char *at, CwToken *token)
{
    char closing = *at == '[' ? ']' : *at;
    GString *text = g_string_new(NULL);
    token->kind = *at == '\'' ? CW_TOKEN_TEXT : CW_TOKEN_COLUMN;
    for (at++; *at && (*at != closing || at[1] == closing); at++) {
        at += *at == closing;
        g_string_append_c(text, *at);
    }
    token->kind = *at ? token->kind : CW_TOKEN_OPEN_QUOTE;
    token->text = g_string_free(text, FALSE);
    return at + (*at != '\0');
}

/* `before` is the last token, or NULL. */
static const char *read_word(const char *at, const CwToken *before, CwToken *token)
{
    const char *end = at;
    while (is_in_word(*end))
        end++;
    token->text = g_strndup(at, end - at);
    if (cw_word_in(token->text, keywords) ||
        (before && (cw_token_is(before, "as") || cw_token_is(before, "collate"))))
        token->kind = CW_TOKEN_KEYWORD;
    else
        token->kind = end[strspn(end, " \t")] == '(' ? CW_TOKEN_FUNCTION : CW_TOKEN_COLUMN;
    for (char *letter = token->text; token->kind != CW_TOKEN_COLUMN && *letter; letter++)
        *letter = g_ascii_tolower(*letter);
    return end;
}

static const char *read_other(const char *at, CwToken *token)
{
    static const char *const pairs[] = {"<=", ">=", "<>", "!=", "==", "||", NULL};
    char *end = (char *)at + 1;
    token->kind = g_ascii_isdigit(at[*at == '.']) ? CW_TOKEN_NUMBER : CW_TOKEN_SIGN;
    if (token->kind == CW_TOKEN_NUMBER)
        g_ascii_strtod(at, &end);
    for (const char *const *pair = pairs; *pair; pair++)
        end += g_str_has_prefix(at, *pair);
    token->text = g_strndup(at, end - at);
    return end;
}

GArray *cw_tokens_new(const char *formula)
{
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(CwToken));
    g_array_set_clear_func(tokens, token_clear);
    for (const char *at = formula; *(at += strspn(at, " \t\r\n"));) {
        CwToken token = {.span.start = at - formula};
        if (strchr("'\"[`", *at))
            at = read_quoted(at, &token);
        else if (is_in_word(*at) && !g_ascii_isdigit(*at))
            at = read_word(
                at, tokens->len ? &g_array_index(tokens, CwToken, tokens->len - 1) : NULL, &token);
        else
            at = read_other(at, &token);
        token.span.end = at - formula;
        g_array_append_val(tokens, token);
    }
    return tokens;
}

char *cw_formula_quote(const char *name)
{
    g_autoptr(GArray) tokens = cw_tokens_new(name);
    const CwToken *only = tokens->len == 1 ? (const CwToken *)tokens->data : NULL;
    if (only && only->kind == CW_TOKEN_COLUMN && g_str_equal(only->text, name))
        return g_strdup(name);
    GString *quoted = g_string_new(name);
    g_string_replace(quoted, "\"", "\"\"", 0);
    return g_string_free(g_string_append_c(g_string_prepend_c(quoted, '"'), '"'), FALSE);
}
