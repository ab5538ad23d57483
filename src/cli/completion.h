/* What the shells' completion scripts in data/completion ask for, with the option --complete. */
#pragma once

#include "cli/command.h"

/* `words` are a command line of either program, up to the word being typed, which may be empty.
 * Gives a line for each way to finish that word: the word, a tab, and what it means. A last line
 * ":files" asks the shell to offer file names too. */
char *cw_complete(const CwCommand *const *commands, gsize n_commands, char **words);
