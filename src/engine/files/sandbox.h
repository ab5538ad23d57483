/* Flatpak's sandbox. A folder that it was not granted looks empty, and what is written there is
 * lost or hidden when the program ends. */
#pragma once

#include "engine/base/error.h"

gboolean cw_sandbox_is_active(void);

/* FALSE, with an error that says how to grant it, if `path` lies in such a folder. */
gboolean cw_sandbox_check(const char *path, GError **error);

/* The path that the user knows a file by, which the document portal hides. NULL if the portal does
 * not tell, as before its version 1.19. */
char *cw_sandbox_host_path(const char *path);

/* Whether a real path is the sandbox's own, going by the text of /proc/self/mountinfo. */
gboolean cw_sandbox_owns(const char *mounts, const char *path);
