/* A file's bytes as they were when it was opened. */
#pragma once

#include "engine/base/job.h"
#include "engine/base/scratch.h"
#include "engine/files/read-options.h"
#include "engine/files/readers.h"

#define CW_MAX_FILE_BYTES G_GUINT64_CONSTANT(4000000000)

typedef struct {
    char *name; /* for people: the base name, in UTF-8 */
    GBytes *bytes;
    guint64 serial;     /* differs between any two sources of one run, for cache keys */
    CwReaders *readers; /* of the file; NULL: anyone */
    CwScratch *scratch; /* for its bytes and the table that is read from them; NULL: memory */
} CwSource;

CwSource *cw_source_new(const char *name, GBytes *bytes);
CwSource *cw_source_load(const char *path, CwJob *job, GError **error);
/* The same for a file whose rows are only gone through, so that few need be in memory at a time. */
CwSource *cw_source_stream(const char *path, gsize slice_bytes, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwSource, cw_source)

/* The first lines of a file as valid UTF-8, however broken it is, to help choose the options.
 * Empty for a kind of file that no options could make a table of. */
char *cw_source_preview(const CwSource *self, const CwReadOptions *options, guint max_lines);
/* The file, or the start of the one that is packed in it; NULL if there is none. */
GBytes *cw_source_peek(const CwSource *self, const CwReadOptions *options, gsize enough);
