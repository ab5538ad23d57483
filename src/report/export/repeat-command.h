/* The command line that gives a decision's numbers again. */
#pragma once

#include "engine/decision/decision.h"
#include "engine/study/bundled-tables.h"

/* The command and its table, then each option and its value. `scores` gives the scenario, and
 * `sample` is the bundled table that the study's is, or NULL. */
GStrv cw_repeat_arguments(const CwStudy *study, const CwBundledTable *sample,
                          const CwScores *scores);
/* Those as one would type them. A long command is broken into lines that end in a backslash. */
char *cw_shell_command(char *const *arguments);

/* Quoted only if a shell needs that. */
char *cw_shell_word(const char *word);
