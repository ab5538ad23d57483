/* Reasons and segments for the terminal. */
#pragma once

#include "engine/reasons/findings.h"

/* Whichever of the drivers, a row's reasons and the segments were found. */
void cw_print_findings(GString *out, const CwFindings *findings);
/* Two classes only. */
void cw_print_deciles(GString *out, const CwDecision *decision);
