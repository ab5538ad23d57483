/* How each column will be read, judged from rows spread over the whole table. */
#pragma once

#include "engine/table/table.h"

typedef struct {
    guint column;
    CwColumnType type; /* words are planned as categorical */
    char decimal;
    char unit[16]; /* what follows every number, such as " kg"; or empty */
    CwDateOrder dates;
    CwSpellingEvidence evidence;
    char example[32]; /* a cell that can be read in two ways */
    const CwMarkers *markers;
    gboolean holds_codes;
    gboolean exact;      /* see CW_DECLARED_EXACT */
    gboolean skips_text; /* if it proves to be a long column of text, it gets no codes */
} CwPlan;

/* One plan per column. Fills in the guessed decimal mark of `options`. */
CwPlan *cw_plans_guess(const CwRowSource *rows, const CwMarkers *markers, CwReadOptions *options,
                       CwJob *job, GError **error);

/* Whether a column with so many readable and unreadable cells is still one of numbers or dates. */
gboolean cw_plan_tolerates(gsize values, gsize strays);
