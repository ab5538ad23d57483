/* A synthetic or removed row with the rows that caused it: the picture that teaches a sampler. */
#pragma once

#include "engine/samplers/story.h"
#include "engine/table/dataset.h"
#include "plot/figure.h"

/* Its story stands under it, except on screen, where its card tells that. */
CwFigure *cw_close_up_figure_new(const CwStory *story, const CwDataset *dataset,
                                 const CwSample *sample);
