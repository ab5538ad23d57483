#include "plot/export.h"

#include "engine/base/i18n.h"
#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>

#define MARGIN 16

gboolean cw_image_format_from_path(const char *path, CwImageFormat *format, GError **error)
{
    static const char *const extensions[] = {".png", ".svg", ".pdf"};
    g_autofree char *lowered = g_ascii_strdown(path, -1);
    for (guint i = 0; i < G_N_ELEMENTS(extensions); i++) {
        if (g_str_has_suffix(lowered, extensions[i])) {
            *format = (CwImageFormat)i;
            return TRUE;
        }
    }
    g_autofree char *name = g_filename_display_basename(path);
    return cw_fail(
        error, CW_ERROR_USAGE,
        _("The name “%s” must end in .png, .svg or .pdf, which sets the figure’s format."), name);
}

cairo_status_t cw_append_to_byte_array(void *array, const unsigned char *data, unsigned int length)
{
    g_byte_array_append(array, data, length);
    return CAIRO_STATUS_SUCCESS;
}

gboolean cw_check_drawing(cairo_status_t status, GError **error)
{
    return status == CAIRO_STATUS_SUCCESS ||
           cw_fail(error, CW_ERROR_FAILED, _("The figure could not be drawn: %s."),
                   cairo_status_to_string(status));
}

static cairo_surface_t *create_surface(const CwImageOptions *options, GByteArray *out)
{
    if (options->format == CW_IMAGE_SVG)
        return cairo_svg_surface_create_for_stream(cw_append_to_byte_array, out, options->width,
                                                   options->height);
    if (options->format == CW_IMAGE_PDF)
        return cairo_pdf_surface_create_for_stream(cw_append_to_byte_array, out, options->width,
                                                   options->height);
    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)lround(options->width * options->resolution),
        (int)lround(options->height * options->resolution));
    cairo_surface_set_device_scale(image, options->resolution, options->resolution);
    return image;
}

static cairo_status_t paint(const CwFigure *figure, const CwImageOptions *options,
                            cairo_surface_t *surface)
{
    g_autoptr(cairo_t) cr = cairo_create(surface);
    CwTheme theme = cw_theme_new(options->dark, FALSE);
    g_autoptr(CwCanvas) canvas =
        cw_canvas_new(cr, &theme, options->resolution, options->format != CW_IMAGE_PNG);
    CwRect page = {0, 0, options->width, options->height};
    cw_canvas_fill_rect(canvas, page, 0, theme.background);
    if (options->untitled)
        cw_figure_draw(figure, canvas, cw_rect_inset(page, MARGIN), NULL);
    else
        cw_figure_draw_titled(figure, canvas, cw_rect_inset(page, MARGIN), NULL);
    return cairo_status(cr);
}

GBytes *cw_figure_export(const CwFigure *figure, const CwImageOptions *options, GError **error)
{
    g_autoptr(GByteArray) out = g_byte_array_new();
    g_autoptr(cairo_surface_t) surface = create_surface(options, out);
    cairo_status_t status = paint(figure, options, surface);
    if (status == CAIRO_STATUS_SUCCESS && options->format == CW_IMAGE_PNG)
        status = cairo_surface_write_to_png_stream(surface, cw_append_to_byte_array, out);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    return cw_check_drawing(status, error) ? g_byte_array_free_to_bytes(g_steal_pointer(&out))
                                           : NULL;
}
