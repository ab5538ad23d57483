/* The figures of the reasons, for the registry, and what the files that draw them share. */
#pragma once

#include "report/figures/registry.h"

/* Picking gives a place among the drivers. */
CwFigure *cw_drivers_figure_new(const CwFigureInfo *info, const CwFigureParts *parts);
CwFigure *cw_effect_figure_new(const CwFigureInfo *info, const CwFigureParts *parts);
/* Picking gives a feature. */
CwFigure *cw_waterfall_figure_new(const CwFigureInfo *info, const CwFigureParts *parts);
CwFigure *cw_similar_figure_new(const CwFigureInfo *info, const CwFigureParts *parts);
CwFigure *cw_segments_figure_new(const CwFigureInfo *info, const CwFigureParts *parts);
CwFigure *cw_over_time_figure_new(const CwFigureInfo *info, const CwFigureParts *parts);
CwFigure *cw_deciles_figure_new(const CwFigureInfo *info, const CwFigureParts *parts);
CwFigure *cw_net_benefit_figure_new(const CwFigureInfo *info, const CwFigureParts *parts);

typedef struct {
    CwFigure figure;
    CwDecision *decision;
    CwFindings *findings; /* NULL if it needs none */
    const char *column;   /* interned */
} CwReasonsFigure;

/* Takes the two texts. The class's `clear` must be cw_reasons_figure_clear(). */
CwFigure *cw_reasons_figure_new(const CwFigureClass *kind, const CwFigureInfo *info,
                                const CwFigureParts *parts, char *subtitle, char *description);
void cw_reasons_figure_clear(CwFigure *figure);

static inline const CwFindings *cw_figure_findings(const CwFigure *figure)
{
    return ((const CwReasonsFigure *)figure)->findings;
}

/* Vermilion raises a score, and blue lowers it. */
CwColor cw_effect_color(const CwTheme *theme, double effect);
