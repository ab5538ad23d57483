/* A figure that the user put on a slide of its own. */
#pragma once

#include "engine/study/cache.h"
#include "report/deck/slide.h"

typedef struct {
    const char *recipe; /* interned; see report/figures/recipe.h */
    CwFigure *figure;   /* NULL if it does not suit the study any more, */
    char *failure;      /* for this reason */
} CwAddedFigure;

/* An array of them that clears them. */
GArray *cw_added_figures_new(void);
/* It fails only if cancelled. */
gboolean cw_added_figures_make(GArray *figures, const CwStudy *study, const char *recipe,
                               CwCache *cache, CwJob *job, GError **error);

char *cw_added_figure_headline(const CwAddedFigure *self);
void cw_added_figure_fill(const CwAddedFigure *self, CwSlide *slide);
