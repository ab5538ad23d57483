/* What was done to a table, as the methods section of a paper would tell it. */
#pragma once

#include "report/deck/evidence.h"

typedef struct {
    const CwEvidence *evidence;
    const CwDecision *decision;
    GPtrArray *papers; /* receives each CwPaper that is cited */
} CwMethods;

GStrv cw_methods_paragraphs(CwMethods *self);
