/* The choice of figures in a card's title. */
#pragma once

#include "report/figures/registry.h"
#include "view/widgets/chooser.h"

/* Offers those of the card's figures that suit `parts`. Returns the one that is selected: `wanted`
 * if that is among them, and else `usual`. */
const CwFigureInfo *cw_offer_figures(CwChooser *chooser, CwOfferedBy card,
                                     const CwFigureParts *parts, const CwFigureInfo *wanted,
                                     const CwFigureInfo *usual);
