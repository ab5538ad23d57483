/* A figure: immutable data with one draw function, which serves the screen, files and slides.
 *
 * A kind of figure is a struct that starts with a CwFigure, and a CwFigureClass for it. */
#pragma once

#include "engine/base/shared.h"
#include "plot/chart.h"
#include "plot/labels.h"
#include "plot/legend.h"

typedef struct CwFigure CwFigure;

/* Where a figure put things when it was drawn, for hit-testing. */
typedef struct {
    CwChart chart;
    CwChart second; /* of a figure with two panels */
    CwLegend legend;
    CwLabels labels;          /* what those that go with the handles must keep clear of */
    CwXY handle;              /* to drag, in a `pickable` figure */
    guint per_line, n_panels; /* of a figure whose `chart` area is a grid of panels */
} CwGeometry;

/* What lies under the pointer. */
typedef struct {
    CwXY position; /* the place to mark, on the canvas */
    char *text;    /* exact values, one to a line; the caller frees it */
    double value;  /* what a click or drag here chooses, in a `pickable` figure */
} CwProbe;

typedef struct {
    /* `geometry` starts zeroed. */
    void (*draw)(const CwFigure *self, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry);
    /* Optional. FALSE if there is nothing at `position`. */
    gboolean (*probe)(const CwFigure *self, const CwGeometry *geometry, CwXY position,
                      CwProbe *probe);
    /* Optional. Frees what the figure's own struct holds. */
    void (*clear)(CwFigure *self);
    gboolean pickable;
    /* Optional. What moves during a drag, drawn over the rest. */
    void (*draw_handles)(const CwFigure *self, CwCanvas *canvas, const CwGeometry *geometry);
} CwFigureClass;

struct CwFigure {
    const CwFigureClass *kind;
    char *title;
    char *subtitle;    /* its headline figure, or NULL */
    char *description; /* what it shows, in sentences, for a screen reader */
    /* Optional. Two live figures with the same one differ only in their handles. */
    char *backdrop_key;
    char *recipe; /* optional: text from which its maker can make it again */
};

/* A zeroed struct of `size` bytes with its kind and a copy of `title` filled in. */
gpointer cw_figure_alloc(const CwFigureClass *kind, gsize size, const char *title);
CW_DECLARE_SHARED(CwFigure, cw_figure)

/* Draws it without its title. `geometry` may be NULL. */
void cw_figure_draw(const CwFigure *self, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry);
/* The same under its title and subtitle. */
void cw_figure_draw_titled(const CwFigure *self, CwCanvas *canvas, CwRect bounds,
                           CwGeometry *geometry);
gboolean cw_figure_probe(const CwFigure *self, const CwGeometry *geometry, CwXY position,
                         CwProbe *probe);
