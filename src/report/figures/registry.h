/* Every figure that stands on its own: what it is called, what it needs and how it is made. Cards,
 * `plot` and slides all make theirs through this. */
#pragma once

#include "engine/decision/sweep.h"
#include "engine/projection/distribution.h"
#include "engine/reasons/findings.h"
#include "engine/samplers/distortion.h"
#include "report/scatter/gallery.h"
#include "report/scatter/scatter-figure.h"

typedef enum {
    CW_NEEDS_DATASET = 1 << 0,
    CW_NEEDS_DISTRIBUTION = 1 << 1,
    CW_NEEDS_SCATTER = 1 << 2,
    CW_NEEDS_SAMPLE = 1 << 3,
    CW_NEEDS_DISTORTION = 1 << 4,
    CW_NEEDS_DECISION = 1 << 5,
    CW_NEEDS_COMPARISON = 1 << 6,
    CW_NEEDS_WINNERS = 1 << 7,
    CW_NEEDS_SWEEP = 1 << 8,
    CW_NEEDS_FINDINGS = 1 << 9,
    CW_NEEDS_STORY = 1 << 10,
    CW_NEEDS_GALLERY = 1 << 11,
    /* It is drawn without these too. */
    CW_SHOWS_REFERENCE = 1 << 12,
    CW_SHOWS_BANDS = 1 << 13,
} CwNeeds;

/* The results that figures are made from; NULL where they are not at hand. A figure takes its own
 * references. */
typedef struct {
    const CwDataset *dataset;
    const CwDistribution *distribution;
    const CwScatterLook *scatter;
    const CwSample *sample;
    const CwDistortion *distortion;
    guint step, label, feature; /* which of the sample's to show */
    const CwStory *story;
    const CwGallery *gallery;
    const GArray *results; /* from cw_gallery_judge() */

    const CwDecision *decision;
    const CwScores *reference; /* the same model without resampling */
    const CwIntervals *bands;  /* of the same scores and prevalence */

    const CwFindings *findings; /* with what the figure `finds` */
    const char *column;         /* interned: the driver to mark, if any */

    const CwComparison *comparison;
    const GArray *winners;     /* from cw_comparison_winners() */
    const GArray *pins;        /* of CwPin, which give scenarios their names */
    const CwScenario *current; /* shown however it ranks */
    const CwComparison *sweep; /* of cw_sweep_scenarios() */
    CwKnob knob;
} CwFigureParts;

/* The cards whose title offers a choice of figures. */
typedef enum {
    CW_OFFERED_NOWHERE,
    CW_OFFERED_BY_DECISION,
    CW_OFFERED_BY_COMPARISON,
    CW_OFFERED_BY_DRIVERS,
    CW_OFFERED_BY_EFFECT,
    CW_OFFERED_BY_ROW,
    CW_OFFERED_BY_SEGMENTS
} CwOfferedBy;

typedef struct CwFigureInfo CwFigureInfo;

struct CwFigureInfo {
    const char *id;
    const char *title; /* marked with N_() */
    CwFigure *(*make)(const CwFigureInfo *self, const CwFigureParts *parts);
    CwNeeds needs;
    int variant; /* for `make` */
    /* Optional: why it does not suit the parts that are at hand, in a sentence; or NULL. */
    const char *(*obstacle)(const CwFigureParts *parts);
    CwOfferedBy offered_by;
    CwFind finds;
    const char *help; /* optional, and marked with N_() */
};

/* Both end with {NULL}. */
const CwFigureInfo *cw_figures(void);
const CwChoice *cw_figure_choices(void);
/* The id must be in the registry. */
const CwFigureInfo *cw_figure_find(const char *id);

const char *cw_figure_obstacle(const CwFigureInfo *self, const CwFigureParts *parts);
/* NULL if a part that it needs is missing, or there is an obstacle. It takes no time to speak of.
 */
CwFigure *cw_figure_new(const char *id, const CwFigureParts *parts);
