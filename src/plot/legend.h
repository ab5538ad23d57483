/* A legend that flows in lines above a chart, where it covers no data. */
#pragma once

#include "plot/canvas.h"

#define CW_MAX_LEGEND 24

typedef struct {
    CwMark mark;
    char label[160];
    char count[24]; /* never cut short, unlike the label */
    int id;         /* the figure's own name for the entry */
    gboolean off;
    CwRect box; /* where it was drawn */
} CwLegendEntry;

/* A plain value; all zero is empty. */
typedef struct {
    guint n_entries;
    CwLegendEntry entries[CW_MAX_LEGEND];
} CwLegend;

/* The new entry, to fill in further. A full legend overwrites its last. */
CwLegendEntry *cw_legend_add(CwLegend *self, CwMark mark, const char *label);
/* Draws it along the top of `bounds`, and takes that room from them. */
void cw_legend_draw(CwLegend *self, CwCanvas *canvas, CwRect *bounds);
const CwLegendEntry *cw_legend_entry_at(const CwLegend *self, CwXY point);
