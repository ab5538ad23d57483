/* The small figures beside the scatter. */
#pragma once

#include "engine/samplers/distortion.h"
#include "plot/figure.h"

/* The classes after one step as a bar, on the scale of the chain's largest step. */
CwFigure *cw_step_bar_figure_new(const CwSample *sample, guint step);
/* "1,500 : 70", or with many classes the total. */
char *cw_step_counts_text(const CwSample *sample, guint step);

/* One feature's distribution within one class, before and after. */
CwFigure *cw_change_figure_new(const CwDistortion *distortion, guint feature, guint label);

/* The learnt graph or the training losses of the last generator up to `step` that taught this class
 * (or, failing that, any); NULL if there is none. */
CwFigure *cw_learnt_figure_new(const CwSample *sample, guint step, guint label);
