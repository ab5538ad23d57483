#include "view/widgets/pixels.h"

#include <math.h>

static GdkSurface *surface_of(gpointer widget)
{
    GtkNative *native = gtk_widget_get_native(widget);
    return native ? gtk_native_get_surface(native) : NULL;
}

/* The property came with GTK 4.12, and is asked for by name so that one build serves all. */
double cw_view_get_scale(gpointer widget)
{
    GdkSurface *surface = surface_of(widget);
    double scale = gtk_widget_get_scale_factor(widget);
    if (surface && g_object_class_find_property(G_OBJECT_GET_CLASS(surface), "scale"))
        g_object_get(surface, "scale", &scale, NULL);
    return scale;
}

static void on_realize(GtkWidget *widget, gpointer changed)
{
    g_signal_connect_object(surface_of(widget), "notify::scale", changed, widget,
                            G_CONNECT_SWAPPED);
}

static void on_unrealize(GtkWidget *widget, gpointer changed)
{
    if (surface_of(widget))
        g_signal_handlers_disconnect_by_func(surface_of(widget), changed, widget);
}

void cw_view_follow_scale(gpointer widget, GCallback changed)
{
    g_signal_connect(widget, "notify::scale-factor", changed, NULL);
    g_signal_connect(widget, "realize", G_CALLBACK(on_realize), (gpointer)changed);
    g_signal_connect(widget, "unrealize", G_CALLBACK(on_unrealize), (gpointer)changed);
}

static int count_pixels(gpointer widget, GtkOrientation way)
{
    return (int)ceil(gtk_widget_get_size(widget, way) * cw_view_get_scale(widget));
}

cairo_surface_t *cw_view_new_image(gpointer widget)
{
    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, count_pixels(widget, GTK_ORIENTATION_HORIZONTAL),
        count_pixels(widget, GTK_ORIENTATION_VERTICAL));
    cairo_surface_set_device_scale(image, cw_view_get_scale(widget), cw_view_get_scale(widget));
    return image;
}

gboolean cw_view_fits_image(gpointer widget, cairo_surface_t *image)
{
    return cairo_image_surface_get_width(image) ==
               count_pixels(widget, GTK_ORIENTATION_HORIZONTAL) &&
           cairo_image_surface_get_height(image) == count_pixels(widget, GTK_ORIENTATION_VERTICAL);
}

void cw_view_paint_image(cairo_t *cr, cairo_surface_t *image)
{
    cairo_set_source_surface(cr, image, 0, 0);
    double across, down;
    cairo_surface_get_device_scale(image, &across, &down);
    /* At a whole scale it is on the pixels already, and the usual filter has the faster path. */
    if (across != round(across))
        cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
}
