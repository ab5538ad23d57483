/* Tomek links (Tomek 1976): two rows of different classes with no row strictly closer to either. */
#pragma once

#include "engine/samplers/sampler.h"

/* Links the step's rows, each at most once and in row order, and notes that in their fates. Returns
 * a new array of the linked rows, as guint32. */
GArray *cw_step_link_rows(CwStep *step, CwJob *job, GError **error);

/* Adds the chapter on the link that this step gave the story's row, if it did. */
void cw_story_tell_link(CwStory *story, const CwStep *step);
