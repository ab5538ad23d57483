/* Why one row of a sample met its fate: the rows and the numbers behind it, worked out on demand.
 */
#pragma once

#include "engine/samplers/sample.h"

#define CW_MAX_NEIGHBORS 100

/* Each kind says what its cited rows are, and what `value` and `cutoff` are if it uses them. */
typedef enum {
    /* Cites the parent, then the partner. `value`: the gap from the one to the other, 0 to 1. */
    CW_CHAPTER_BLENDED,
    /* Cites the row that was copied. */
    CW_CHAPTER_COPIED,
    /* A generator made it. Cites the nearest row that the generator learnt from. */
    CW_CHAPTER_GENERATED,
    /* Cites the first rows made with it as their parent. `value`: how many there are in all. */
    CW_CHAPTER_PARENTED,
    /* It was drawn at random, or passed by. `value`: the share of its class that was kept. */
    CW_CHAPTER_DRAWN,
    /* Cites the other end of its Tomek link. */
    CW_CHAPTER_LINKED,
    /* NearMiss ranked it by `value`, its mean distance to the rare rows cited, and kept rows as far
     * down the ranking as `cutoff`. Version 1 cites the nearest rare rows and keeps low means;
     * version 2 cites the farthest and keeps low means; version 3 cites the nearest, keeps high. */
    CW_CHAPTER_NEAREST_MEAN,
    CW_CHAPTER_FARTHEST_MEAN,
    CW_CHAPTER_TRIMMED_MEAN,
    /* NearMiss 3: cites the rare rows that have it among their nearest. `value`: their number. */
    CW_CHAPTER_PICKED,
    /* NearMiss 3: no rare row has. Cites the nearest rare row, whose picks lie within `cutoff`. */
    CW_CHAPTER_NOT_PICKED,
    /* One-sided selection: cites the random row of its class that it started from, then the nearest
     * rare row, or with many classes another's starting row if that is nearer. The row is redundant
     * if the first is the nearer, and needed if the second is. */
    CW_CHAPTER_REDUNDANT,
    CW_CHAPTER_NEEDED,
    /* One-sided selection started from this very row. */
    CW_CHAPTER_SEED,
    /* Cites its nearest neighbours. `value`: how many are of another class. From `cutoff` of those
     * on, ENN removes a row, and one-sided selection calls it noise rather than borderline. */
    CW_CHAPTER_NEIGHBORS,
} CwChapterKind;

typedef struct {
    guint32 row;
    guint label;
    double distance; /* from the story's row, in scaled units; not squared */
} CwCitation;

typedef struct {
    CwChapterKind kind;
    guint step;
    gboolean removed; /* this step removed the row */
    double value, cutoff;
    guint n_cited;
    CwCitation cited[CW_MAX_NEIGHBORS];
} CwChapter;

typedef struct {
    guint32 row;
    guint label;
    CwFate fate;
    GArray *chapters; /* of CwChapter, by step. A step has none if it never considered the row */
} CwStory;

/* Takes about one pass over the rows for each step, so it is not for the main thread. */
CwStory *cw_story_new(const CwSample *sample, guint32 row, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwStory, cw_story)
/* Whether other rows had a part in it. */
gboolean cw_story_cites_rows(const CwStory *self);
