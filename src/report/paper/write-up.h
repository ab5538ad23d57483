/* A study written up in Markdown, for a paper or a validation report: its methods as prose, a table
 * of results, and the methods' sources. */
#pragma once

#include "report/deck/evidence.h"

/* In the slides' language. */
GString *cw_write_up(const CwEvidence *evidence);

/* For its parts. */
typedef struct {
    const CwEvidence *evidence;
    const CwDecision *decision;
    GPtrArray *papers; /* of the CwPaper that have been cited */
} CwWriteUp;

/* Plain text, a paragraph to each string. */
GStrv cw_methods_paragraphs(CwWriteUp *self);
