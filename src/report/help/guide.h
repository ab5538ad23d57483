/* The analyst's job, step by step, as Help tells it. */
#pragma once

/* The texts are marked with N_(). */
typedef struct {
    const char *title, *text;
    const char *action; /* the window's, in full, that takes the reader there; or NULL */
} CwGuideStep;

/* Ends with {NULL}. */
const CwGuideStep *cw_guide(void);
