/* Saving a study without writing over what someone else has saved meanwhile. */
#pragma once

#include "engine/files/output.h"
#include "engine/study/study.h"

/* Text that differs between any two studies' files; empty if there is no file. Take it before
 * reading the file, so that a change in between counts as one. */
char *cw_study_file_stamp(const char *path);
/* The same of the bytes from cw_study_to_bytes(). */
char *cw_study_bytes_stamp(GBytes *bytes);

/* Commits a staged study, unless the file at its path no longer has the stamp `expected`: that is
 * CW_ERROR_CHANGED. A file that has gone is no obstacle, and for NULL none is. */
gboolean cw_study_commit(CwOutput *output, const char *expected, GError **error);

/* Who may read both its tables, and so what is made from them. A new reference. */
CwReaders *cw_study_readers(const CwStudy *study);
