/* The marks of a scene. Colour means class, and shape means fate. */
#pragma once

#include "plot/chart.h"
#include "report/scatter/scene.h"

/* Sized and faded to suit how many rows the layer has. */
CwMark cw_layer_mark(const CwLayer *layer, const CwTheme *theme, guint n_classes);

typedef struct {
    CwExtent view;
    guint64 hidden;
    double width, height, resolution;
    CwTheme theme;
} CwDotsRequest;

/* The marks as an image. Immutable. */
typedef struct {
    CwScene *scene;
    CwExtent view;
    cairo_surface_t *image;
    gsize n_outside;
} CwDots;

CwDots *cw_dots_new(const CwScene *scene, const CwDotsRequest *request, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwDots, cw_dots)

/* Paints the image where its view lies on the chart, which may have moved since. */
void cw_dots_paint(const CwDots *self, const CwChart *chart, CwCanvas *canvas, double opacity);
/* Draws each mark as a shape, for a vector file with few rows. */
void cw_scene_draw(const CwScene *scene, guint64 hidden, const CwChart *chart, CwCanvas *canvas);
