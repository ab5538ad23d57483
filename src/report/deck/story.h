/* Which slides each audience gets, in which order. */
#pragma once

#include "engine/study/study.h"

#define CW_COVER_ID "title"
#define CW_APPENDIX_ID "appendix"

static inline const CwSlideChoice *cw_slide_choice_at(const GArray *choices, guint index)
{
    return &g_array_index(choices, CwSlideChoice, index);
}

/* The index of a slide in an array of CwSlideChoice, or −1. */
int cw_slide_choices_find(const GArray *choices, const char *id);
/* A new array of CwSlideChoice with every slide there is for an audience, once: in the study's
 * order, and those that it does not list after the slide that they follow in the story. */
GArray *cw_study_all_slides(const CwStudy *study, CwAudience audience);
/* What a slide is about, in a few translated words. */
const char *cw_slide_topic(CwAudience audience, const CwSlideChoice *choice);
