/* Things the analyst should know about a result. Each result carries its own list. A warning holds
 * its facts, and is worded when it is shown. */
#pragma once

#include "engine/base/warning-kinds.h"

/* A plain value once it is in a list, which interns its strings. Each member fills the placeholder
 * of its name in the kind's sentences. */
typedef struct {
    CwWarningKind kind;
    const char *column, *class, *table, *value, *other;
    const char *method; /* a label marked with N_() */
    gsize count, total;
    double share, other_share;
    const char *scenario; /* in a comparison, the one that it speaks of */
    gboolean accepted;    /* the analyst stands by it, so it is only on record */
} CwWarning;

static inline const CwWarningInfo *cw_warning_info(const CwWarning *self)
{
    return cw_warning_kind_info(self->kind);
}

/* Whole translated sentences. The summary quotes no cell of the table, so slides may show it. */
char *cw_warning_text(const CwWarning *self);
char *cw_warning_summary(const CwWarning *self);

/* Remedy `index`, or NULL past the last. An accepted warning has only the one that reverts that. */
const CwRemedy *cw_warning_remedy(const CwWarning *self, guint index);
/* The remedy's value for this warning. */
char *cw_warning_remedy_value(const CwWarning *self, const CwRemedy *remedy);

/* An array of CwWarning pointers that owns them, in the order of their kinds. */
GPtrArray *cw_warnings_new(void);
/* Only the first of a kind, column and value is kept, so five folds do not warn five times. */
void cw_warnings_add(GPtrArray *warnings, const CwWarning *warning);
#define cw_warn(warnings, ...) cw_warnings_add((warnings), &(CwWarning){__VA_ARGS__})
/* `more` may be NULL. */
void cw_warnings_extend(GPtrArray *warnings, const GPtrArray *more);
gboolean cw_warnings_equal(const GPtrArray *a, const GPtrArray *b);
/* Those that are not accepted, a line each. */
char *cw_warnings_text(const GPtrArray *warnings);
/* The first warning with this code that is not accepted, or NULL. */
const CwWarning *cw_warnings_find(const GPtrArray *warnings, const char *code);
/* The same for an effect on the verdict. */
const CwWarning *cw_warnings_find_effect(const GPtrArray *warnings, CwEffect effect);

/* `accepted` is a list of CODE and CODE:COLUMN, as in list.h. */
gboolean cw_accepted_covers(const char *accepted, const char *code, const char *column);
/* Marks the warnings that it covers. */
void cw_warnings_accept(GPtrArray *warnings, const char *accepted);
/* Checks an entry's code, and adds the entry to the list. */
gboolean cw_accepted_append(const char **accepted, const char *entry, GError **error);

/* FALSE if a warning allows no verdict, with an error that carries it. */
gboolean cw_warnings_allow_verdict(const GPtrArray *warnings, GError **error);
/* The warning behind such an error; NULL for any other, and for NULL. */
const CwWarning *cw_error_warning(const GError *error);
