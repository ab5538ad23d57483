/* What resampling did, in sentences: to one row, and to the table. Plain, translated text. */
#pragma once

#include "engine/samplers/distortion.h"
#include "engine/samplers/story.h"
#include "engine/study/scatter.h"

/* One paragraph for each step that considered the row. */
char *cw_story_text(const CwStory *story, const CwScatter *scatter);

typedef struct {
    const char *title;
    guint32 row;
} CwStoryColumn;

/* The rows whose values are worth setting side by side, its own among them. At most 3. */
guint cw_story_columns(const CwStory *story, CwStoryColumn *columns);

/* The class whose number of rows changed by the largest factor. */
guint cw_most_changed_class(const CwSample *sample, guint step);
guint cw_most_changed_feature(const CwDistortion *distortion, guint label);
/* Where the made rows landed, how many rows were lost, and how faithful a generator was. */
char *cw_distortion_text(const CwDistortion *distortion, const CwSample *sample, guint label);
/* "Variance −5%", or for a category how far its shares moved. */
char *cw_change_text(const CwFeatureChange *feature, guint label);
