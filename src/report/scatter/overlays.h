/* What one panel of the scatter has under and over its rows. */
#pragma once

#include "report/scatter/scatter-figure.h"

/* It holds NAN if the row has no place. */
CwXY cw_scatter_row_position(const CwScene *scene, const CwChart *chart, guint32 row);

/* Unless `filled`, only their dashed outline. */
void cw_scatter_draw_regions(const CwRegions *regions, const CwChart *chart, CwCanvas *canvas,
                             gboolean filled);
/* The score axis's flagged side, and the threshold's line, at `line`. */
void cw_scatter_shade_flagged(double line, const CwChart *chart, CwCanvas *canvas);
void cw_scatter_draw_threshold(const CwDecision *decision, double line, const CwChart *chart,
                               CwCanvas *canvas);
/* How many of its piles of identical rows, the largest first, get a label. */
guint cw_scatter_count_large_piles(const CwScatterLook *look, const CwScene *scene);
/* How many identical rows lie on one spot. */
void cw_scatter_draw_piles(const CwScatterLook *look, const CwScene *scene, const CwChart *chart,
                           CwCanvas *canvas);
/* The evidence that the table was resampled: a ring on each row, and the segment that it lies on.
 */
void cw_scatter_draw_suspects(const CwScene *scene, const CwChart *chart, CwCanvas *canvas);
void cw_scatter_draw_story(const CwStory *story, const CwScene *scene, const CwChart *chart,
                           CwCanvas *canvas);
void cw_scatter_draw_selection(const CwLasso *selection, const CwChart *chart, CwCanvas *canvas);
