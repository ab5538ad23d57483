/* Tells how many of some rows were trained on, without holding any of those. It is a Bloom filter
 * (Bloom 1970) so small that about one in seven of all other rows passes too: enough to judge a
 * table, and too little to recover a row. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/frame.h"

typedef struct {
    guint32 salt;
    gsize n_bytes;
    guint8 *bits;
    gsize n_rows;
    double repeated; /* the share of the training rows that have a twin among the others */
} CwSketch;

CwSketch *cw_sketch_new(const CwFrame *training, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwSketch, cw_sketch)

/* Adds the guint64 hashes of some of a frame's rows, which are part of `n_all`. */
void cw_sketch_sample(const CwFrame *rows, gsize n_all, GArray *hashes);
/* Warns if at least `least` of those were trained on, beyond what ordinary new rows repeat. It
 * sorts `hashes`. */
void cw_sketch_warn(const CwSketch *self, GArray *hashes, double least, const char *table,
                    GPtrArray *warnings);
