/* What a figure and a slide cost to repaint, and how sharp they are, at the display's own scale.
 * Run it on a desktop that is set to 125% or 150%. */
#include "view/driver.h"

#include "view/slides/slide-view.h"
#include "view/widgets/pixels.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define FRAMES 40
#define EDGE 24 /* the least step in green, of 255, that counts as one */

static double processor_milliseconds(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6;
}

static double time_repaint(GtkWidget *widget)
{
    double started = processor_milliseconds();
    for (guint frame = 0; frame < FRAMES; frame++) {
        gtk_widget_queue_draw(widget);
        cw_driver_wait_for_frame(GTK_WIDGET(gtk_widget_get_root(widget)));
    }
    return (processor_milliseconds() - started) / FRAMES;
}

/* The widget's part of the window, from the window's own renderer. */
static GdkTexture *render(GtkWidget *widget)
{
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(widget));
    float scale = (float)cw_view_get_scale(widget);
    graphene_rect_t box;
    g_assert_true(gtk_widget_compute_bounds(widget, window, &box));
    graphene_rect_scale(&box, scale, scale, &box);
    graphene_rect_round_extents(&box, &box);
    GtkSnapshot *snapshot = gtk_snapshot_new();
    gtk_snapshot_scale(snapshot, scale, scale);
    for (GtkWidget *child = gtk_widget_get_first_child(window); child;
         child = gtk_widget_get_next_sibling(child))
        gtk_widget_snapshot_child(window, child, snapshot);
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    return gsk_renderer_render_texture(gtk_native_get_renderer(GTK_NATIVE(window)), node, &box);
}

/* The root mean square of the steps between neighbouring pixels, at edges. Blur lowers it. */
static double measure_sharpness(GtkWidget *widget)
{
    g_autoptr(GdkTexture) texture = render(widget);
    gsize width = gdk_texture_get_width(texture), count = width * gdk_texture_get_height(texture);
    g_autofree guint32 *pixels = g_new(guint32, count);
    gdk_texture_download(texture, (guchar *)pixels, 4 * width);
    double squares = 0, edges = 0;
    for (gsize i = width; i < count; i++) {
        for (gsize way = 0; way < 2; way++) {
            int step =
                abs((int)(pixels[i] >> 8 & 255) - (int)(pixels[i - (way ? width : 1)] >> 8 & 255));
            squares += step >= EDGE ? step * step : 0;
            edges += step >= EDGE;
        }
    }
    return sqrt(squares / edges);
}

static void report(const char *what, GtkWidget *widget)
{
    double milliseconds = time_repaint(widget);
    printf("%-8s %4d × %-4d at %3.0f%% %7.1f ms, edges of %.0f\n", what,
           gtk_widget_get_width(widget), gtk_widget_get_height(widget),
           100 * cw_view_get_scale(widget), milliseconds, measure_sharpness(widget));
}

int main(int argc, char **argv)
{
    cw_driver_init(&argc, &argv);
    CwWindow *window = cw_driver_open("sample:two-columns");
    cw_driver_pause(500);
    cw_driver_settle(window);
    puts(G_OBJECT_TYPE_NAME(gtk_native_get_renderer(GTK_NATIVE(window))));
    report("Scatter", cw_driver_find(window, CW_TYPE_FIGURE_VIEW, 0));
    cw_driver_set(window, "page", "'decision'");
    report("Curve", cw_driver_find(window, CW_TYPE_FIGURE_VIEW, 0));
    cw_driver_set(window, "present", "true");
    cw_driver_pause(500);
    cw_driver_settle(window);
    report("Slide", cw_driver_find(window, CW_TYPE_SLIDE_VIEW, 0));
    cw_driver_close(window);
    cw_engine_drain(cw_application_get_engine(cw_driver_application()));
    return 0;
}
