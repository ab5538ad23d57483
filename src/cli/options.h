/* The options of a command: its own, and those that stand for a study's settings. */
#pragma once

#include "cli/command.h"

/* A new array of its every CwOption. */
GPtrArray *cw_command_list_options(const CwCommand *command);

/* Puts the settings that were given into the study. A wrong value is CW_ERROR_USAGE. */
gboolean cw_call_apply_settings(CwCall *call, GError **error);
