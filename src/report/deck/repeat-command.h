/* The command line that gives a decision's numbers again. */
#pragma once

#include "engine/study/decision.h"

/* `study` gives the table, its roles and the validation, and `decision` the scenario and terms. A
 * long command is broken into lines that end in a backslash. */
char *cw_repeat_command(const CwStudy *study, const CwDecision *decision);
