/* One row with only the rows that caused its fate, laid out by their true distances. */
#pragma once

#include "engine/samplers/story.h"

#define CW_MOST_CAUSES 8

typedef struct {
    guint32 row;
    const CwChapter *chapter; /* that cites it */
    guint citation;           /* its place there */
    double distance;
    double at[2]; /* from the story's row, in scaled units */
} CwCause;

/* A plain value, which borrows from the story. */
typedef struct {
    guint count;
    CwCause each[CW_MOST_CAUSES];
} CwCloseUp;

/* Each cause lies at exactly its distance from the row. Their distances from each other are kept as
 * well as a plane allows, to within three degrees of bearing. It takes no time to speak of. */
CwCloseUp cw_close_up_of(const CwStory *story, const CwSample *sample);
