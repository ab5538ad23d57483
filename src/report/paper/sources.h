/* The papers that the methods come from. */
#pragma once

#include <glib.h>

typedef struct {
    const char *id;        /* of a sampler or a model, or a name such as "delong" */
    const char *citation;  /* within a sentence */
    const char *reference; /* in a list */
} CwPaper;

/* NULL for a method that is too old or too plain to have one. */
const CwPaper *cw_paper_find(const char *id);
