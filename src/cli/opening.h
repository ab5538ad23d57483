/* From FILE and the options to the call's study, or its model. */
#pragma once

#include "cli/command.h"

gboolean cw_call_open(CwCall *call, GError **error);
