/* Writing a formula: what could come next, what it would give, and putting it in the study. */
#pragma once

#include "model/session/session.h"

/* A plain value; its strings are interned. */
typedef struct {
    const char *name; /* of its column; NULL for a filter */
    const char *text;
} CwDraftFormula;

/* A new array of the study's, columns first. */
GArray *cw_study_list_formulas(const CwStudy *study);
/* Puts `draft` in the place of `old`. One without a text adds the other, or removes it. */
void cw_session_replace_formula(CwSession *session, CwDraftFormula old, CwDraftFormula draft);

typedef struct {
    gboolean is_sound;
    char *message; /* what it comes to, or what is wrong */
    CwPlace fault; /* in the draft's text; empty if it lies elsewhere */
    guint width;
    GPtrArray *cells; /* a row of names, and then a few of the table's; the results come last */
} CwFormulaPreview;

/* For a slot whose result is the CwFormulaPreview of that edit. */
extern const CwSlotKind cw_formula_preview_kind;
void cw_formula_preview_request(CwSlot *slot, CwSession *session, CwDraftFormula old,
                                CwDraftFormula draft);

/* A new array of the columns and functions that could complete the word before `cursor`, a count of
 * bytes. `word` receives what they would replace. */
GPtrArray *cw_formula_complete(const CwDataset *dataset, const char *text, gsize cursor,
                               CwPlace *word);
