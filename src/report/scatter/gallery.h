/* The same rows under several samplers, on shared axes. Immutable. */
#pragma once

#include "plot/figure.h"
#include "report/scatter/dots.h"

#define CW_MOST_PANELS 12

typedef struct {
    CwChain chain;
    char *failure; /* why the sampler cannot be used here; or NULL */
    CwMiniature picture;
    char *counts;  /* of the classes after it */
    char *changes; /* what it added and removed */
} CwPanel;

typedef struct {
    CwExtent view;
    guint n_panels;
    CwPanel panels[CW_MOST_PANELS];
} CwGallery;

/* A new array of CwChain: no resampling, then `wanted`, or if that is NULL or empty the best-known
 * samplers; and the study's own. */
GArray *cw_gallery_chains(const CwStudy *study, const GArray *wanted);

/* On the axes of `scatter`, which is the study's. */
CwGallery *cw_gallery_new(const CwStudy *study, const GArray *chains, const CwScatter *scatter,
                          CwCache *cache, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwGallery, cw_gallery)

/* The panel of a chain, or −1. */
int cw_gallery_find(const CwGallery *self, const CwChain *chain);

/* A new array of each panel's average precision with the study's model, as doubles; NAN where it
 * has none. It fails only if cancelled. */
GArray *cw_gallery_judge(const CwGallery *self, const CwStudy *study, CwCache *cache, CwJob *job,
                         GError **error);

/* `results` and `current` may be NULL. A probe's value is the panel's index. */
CwFigure *cw_gallery_figure_new(const CwGallery *gallery, const GArray *results,
                                const CwScenario *current);
