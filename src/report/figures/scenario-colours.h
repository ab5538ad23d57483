/* A scenario's colour follows from what it is, never from its rank or its rivals, so it is the same
 * in every figure and every run. */
#pragma once

#include "engine/study/study.h"
#include "plot/theme.h"

/* Below CW_N_RIVAL_HUES. */
guint cw_scenario_hue(const CwScenario *scenario);

/* Counts the scenarios of one figure, which starts it at zero. */
typedef struct {
    guint count, of_hue[CW_N_RIVAL_HUES];
} CwRivals;

typedef struct {
    guint hue, place, namesakes;
} CwRival;

CwRival cw_rivals_add(CwRivals *self, const CwScenario *scenario);

static inline CwColor cw_rival_colour(CwRival rival, const CwTheme *theme)
{
    return cw_theme_rival(theme, rival.hue, rival.place, rival.namesakes);
}
