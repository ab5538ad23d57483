/* A study written up for a paper or a validation report: its methods as prose, a table of results,
 * and the methods' sources. All of it is plain text in the slides' language. */
#pragma once

#include "report/deck/evidence.h"

enum {
    CW_SECTION_METHODS,
    CW_SECTION_RESULTS,
    CW_SECTION_CHECKS,
    CW_SECTION_REFERENCES,
    CW_N_SECTIONS
};

typedef struct {
    const char *heading;
    GStrv paragraphs; /* with none, the section is left out */
    gboolean is_list;
} CwSection;

typedef struct {
    const char *title; /* or NULL */
    CwSection sections[CW_N_SECTIONS];
    GPtrArray *table; /* of GStrv: the headings, then each scenario. It opens the results */
    guint own_row;    /* that of the scenario whose methods are told */
} CwWriteUp;

CwWriteUp *cw_write_up_new(const CwEvidence *evidence);
void cw_write_up_free(CwWriteUp *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwWriteUp, cw_write_up_free)
