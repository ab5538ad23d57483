/* A figure as it looks in the window, as text from which it can be made again from a study: its id,
 * and a URI query of what was chosen for it, such as "effect?column=tenure". */
#pragma once

#include "report/figures/registry.h"

/* With the choices that the parts show. */
char *cw_recipe_new(const CwFigureInfo *info, const CwFigureParts *parts);
/* Adds the study's settings that are part of the look, so that it outlasts a change to them: the
 * scatter's axes and zoom, the sampler that a figure shows, the columns of segments. Interned. */
const char *cw_recipe_complete(const char *recipe, const CwStudy *study);

/* NULL if there is no such figure. */
const CwFigureInfo *cw_recipe_figure(const char *recipe);
CwFigure *cw_recipe_make(const char *recipe, const CwStudy *study, CwCache *cache, CwJob *job,
                         GError **error);
