/* Writing files so that they appear whole or not at all. See docs/files.md. */
#pragma once

#include "engine/base/job.h"
#include "engine/files/readers.h"

typedef struct CwOutput CwOutput;

/* Claims a path before the work begins. It fails if the file could not be written, or if another
 * output of this process leads to the same one. */
CwOutput *cw_output_new(const char *path, GError **error);
/* Gives up the claim, and whatever was staged and not committed. */
void cw_output_free(CwOutput *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwOutput, cw_output_free)

/* As it was given. */
const char *cw_output_path(const CwOutput *self);

/* Stages content beside the path, piece by piece. A new file is open to `readers` at most; one that
 * replaces another takes that one's permissions. After a failure nothing is staged. */
gboolean cw_output_begin(CwOutput *self, const CwReaders *readers, GError **error);
gboolean cw_output_append(CwOutput *self, const char *data, gsize size, GError **error);
gboolean cw_output_end(CwOutput *self, GError **error);
/* The same for content that is all at hand. */
gboolean cw_output_stage(CwOutput *self, GBytes *content, const CwReaders *readers, CwJob *job,
                         GError **error);
/* Puts it in place, once it has ended. With nothing staged, this does nothing. */
gboolean cw_output_commit(CwOutput *self, GError **error);

/* Claims, stages and commits. */
gboolean cw_output_write(const char *path, GBytes *content, const CwReaders *readers,
                         GError **error);

/* For a process that is about to end: removes all that is staged, and holds up every output. */
void cw_outputs_abandon(void);

/* Whether two paths lead to one file, which need not exist yet. */
gboolean cw_is_same_file(const char *a, const char *b);
