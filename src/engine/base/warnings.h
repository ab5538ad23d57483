/* Things the analyst should know about a result. Each result carries its own list. */
#pragma once

#include <glib.h>

typedef struct {
    const char *code; /* a literal that scripts can rely on, such as "k-lowered" */
    char *message;    /* whole translated sentences */
    char *column;     /* or NULL */
} CwWarning;

/* An array of CwWarning pointers that owns them. */
GPtrArray *cw_warnings_new(void);

/* Only the first warning of a code and column is kept, so five folds do not warn five times. */
void cw_warnings_add(GPtrArray *warnings, const char *code, const char *column, const char *format,
                     ...) G_GNUC_PRINTF(4, 5);
/* `more` may be NULL. */
void cw_warnings_extend(GPtrArray *warnings, const GPtrArray *more);
/* The first warning with this code, or NULL. */
const CwWarning *cw_warnings_find(const GPtrArray *warnings, const char *code);
