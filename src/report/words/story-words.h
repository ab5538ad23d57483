/* What resampling did to one row, in sentences. Plain, translated text. */
#pragma once

#include "engine/samplers/story.h"
#include "engine/table/dataset.h"

/* One paragraph for each step that considered the row. */
char *cw_story_text(const CwStory *story, const CwDataset *dataset, const CwSample *sample);

typedef struct {
    const char *title;
    guint32 row;
} CwStoryColumn;

/* The rows whose values are worth setting side by side, its own among them. At most 3. */
guint cw_story_columns(const CwStory *story, CwStoryColumn *columns);
