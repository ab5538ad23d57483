/* Who may read a file, so that what is made from it can be kept from everyone else.
 * Immutable. NULL stands for anyone. */
#pragma once

#include "engine/base/shared.h"
#include "engine/files/permissions.h"

typedef struct CwReaders CwReaders;

/* If that cannot be told, only the owner. */
CwReaders *cw_readers_of(const char *path);
CwReaders *cw_readers_new_private(void);
/* Those who may read both; only the owner, if they are named in different ways. */
CwReaders *cw_readers_common(const CwReaders *a, const CwReaders *b);
CW_DECLARE_SHARED(CwReaders, cw_readers)

/* Opens a private file to them, as far as `usual`, the mode of a new file in its folder, allows. */
void cw_readers_admit(const CwReaders *self, int file, mode_t usual);
