/* The command line that gives a decision's numbers again. */
#pragma once

#include "engine/study/decision.h"

/* `study` gives the table, its roles and the validation, and `decision` the scenario and terms. */
char *cw_repeat_command(const CwStudy *study, const CwDecision *decision);
