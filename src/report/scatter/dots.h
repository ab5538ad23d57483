/* A scene's rows, painted. */
#pragma once

#include "plot/chart.h"
#include "report/scatter/marks.h"

typedef struct {
    CwExtent view;
    guint64 hidden;
    double width, height, resolution;
    CwTheme theme;
    const GArray *ringed; /* of guint32: rows to ring as flagged; or NULL */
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
void cw_scene_draw(const CwScene *scene, const CwDotsRequest *request, const CwChart *chart,
                   CwCanvas *canvas);

/* A scene's layers with few enough rows to paint at once, and nothing of the table. */
typedef struct {
    GArray *points; /* of double[2] */
    GArray *layers; /* of CwLayer, whose rows index `points` */
    guint n_classes;
    int crowd; /* the layer to show as density, or −1 */
} CwMiniature;

CwMiniature cw_miniature_of(const CwScene *scene);
void cw_miniature_clear(CwMiniature *self);
void cw_miniature_paint(const CwMiniature *self, const CwExtent *view, CwRect area,
                        CwCanvas *canvas);
