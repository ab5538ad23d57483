/* The tables that come with the program. */
#pragma once

#include "engine/study/study.h"

/* With a sample's id after it, this stands for a path. */
#define CW_SAMPLE_PREFIX "sample:"

#define CW_MOST_SAMPLE_SETTINGS 10

/* Texts are marked with N_(); translate when shown. */
typedef struct {
    const char *id, *title;
    const char *description, *credit; /* one sentence each */
    const char *target;
    gboolean simulated;
    const char
        *settings[CW_MOST_SAMPLE_SETTINGS + 1][2]; /* names and values, as options take them */
} CwBundledTable;

/* Ends with {NULL}. */
const CwBundledTable *cw_bundled_tables(void);

/* A new study of a sample, with its target and settings. The caller may change it before sharing
 * it.
 */
CwStudy *cw_study_from_bundled(const char *id, GError **error);
