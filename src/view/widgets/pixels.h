/* Drawing at the screen's own pixels. At a scale such as 125%, GTK's scale factor is 2, and an
 * image made for that is shrunk again in every frame, which is slow and blurs it. */
#pragma once

#include <gtk/gtk.h>

/* The screen's pixels to one of the widget's units. */
double cw_view_get_scale(gpointer widget);
/* From a widget's init: `changed` is then called with the widget whenever that changes. */
void cw_view_follow_scale(gpointer widget, GCallback changed);

/* A clear image that covers the widget, and is drawn on in the widget's units. */
cairo_surface_t *cw_view_new_image(gpointer widget);
/* Whether such an image still has the widget's size and scale. */
gboolean cw_view_fits_image(gpointer widget, cairo_surface_t *image);
/* Paints an image of the screen's scale pixel for pixel, even if it starts between two pixels. */
void cw_view_paint_image(cairo_t *cr, cairo_surface_t *image);
