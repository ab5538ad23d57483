/* From the command line's words to a call. */
#pragma once

#include "cli/command.h"

/* `words` start with the command's name. Fills `call->given`; prints the help and exits if asked.
 */
gboolean cw_arguments_parse(CwCall *call, char **words, GError **error);

/* The name under which FILE is given. */
#define CW_FILE_ARGUMENT G_OPTION_REMAINING
