/* The words around the scatter. */
#pragma once

#include "report/scatter/scatter-figure.h"

/* The scene whose layers the legend names: the later one. */
static inline const CwScene *cw_look_scene(const CwScatterLook *look)
{
    return look->scenes[1] ? look->scenes[1] : look->scenes[0];
}

static inline gboolean cw_look_has_reference(const CwScatterLook *look)
{
    return look->reference && look->reference->honest && look->reference->margins;
}

void cw_scatter_fill_legend(const CwScatterLook *look, const CwTheme *theme, CwLegend *legend);
char *cw_scatter_axis_title(const CwProjection *projection, guint axis);
/* What the picture leaves out or only estimates; empty if nothing. */
char *cw_scatter_caveat(const CwScatterLook *look);
char *cw_scatter_description(const CwScatterLook *look);
/* A row's number, class, fate and first values, one to a line. */
char *cw_scatter_row_text(const CwScene *scene, guint32 row);
