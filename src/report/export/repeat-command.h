/* The command line that gives a decision's numbers again. */
#pragma once

#include "engine/decision/decision.h"
#include "engine/study/bundled-tables.h"

/* `study` gives the table, its roles and the validation, and `decision` the scenario and terms.
 * `sample` is the bundled table that it is, or NULL. A long command is broken into lines that end
 * in a backslash. */
char *cw_repeat_command(const CwStudy *study, const CwBundledTable *sample,
                        const CwDecision *decision);

/* Quoted only if a shell needs that. */
char *cw_shell_word(const char *word);
