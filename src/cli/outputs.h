/* The files that a command writes. All are checked before the work, and put in place after it. */
#pragma once

#include "cli/command.h"

/* Claims the path of every output option that was given. */
gboolean cw_call_claim_outputs(CwCall *call, GError **error);
/* Puts in place all that the command wrote, and the study if it is to be saved. */
gboolean cw_call_commit_outputs(CwCall *call, GError **error);
