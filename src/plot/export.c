#include "plot/export.h"

#include "engine/base/format.h"

#include "engine/base/i18n.h"
#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>
#include <string.h>

#define MARGIN 16
#define MOST_PIXELS 1e8
#define LONGEST_PIXELS 32767 /* cairo's limit */
#define PNG_HEADER_BYTES 33  /* the signature and the IHDR chunk */
#define METRES_PER_INCH 0.0254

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

CwXY cw_image_pixels(const CwImageOptions *options)
{
    return (CwXY){round(options->width * options->resolution),
                  round(options->height * options->resolution)};
}

gboolean cw_image_check_size(const CwImageOptions *options, GError **error)
{
    CwXY pixels = cw_image_pixels(options);
    if (pixels.x * pixels.y <= MOST_PIXELS && fmax(pixels.x, pixels.y) <= LONGEST_PIXELS)
        return TRUE;
    return cw_fail(error, CW_ERROR_USAGE,
                   _("A figure of %s × %s pixels is too large. Lower its size or its resolution."),
                   cw_format_count(pixels.x).text, cw_format_count(pixels.y).text);
}

static gboolean paint(const CwFigure *figure, const CwImageOptions *options,
                      cairo_surface_t *surface, GError **error)
{
    gboolean vector = cairo_surface_get_type(surface) != CAIRO_SURFACE_TYPE_IMAGE;
    double zoom = options->text_size > 0 ? options->text_size / CW_USUAL_TEXT_SIZE : 1;
    CwTheme theme = cw_theme_new(options->dark, FALSE);
    if (options->greyscale)
        theme = cw_theme_without_hues(theme);
    g_autoptr(cairo_t) cr = cairo_create(surface);
    cairo_scale(cr, zoom, zoom);
    g_autoptr(CwCanvas) canvas = cw_canvas_new(cr, &theme, zoom * options->resolution, vector);
    cw_canvas_set_color(canvas, theme.background);
    cairo_paint(cr);
    CwRect page =
        cw_rect_inset((CwRect){0, 0, options->width / zoom, options->height / zoom}, MARGIN);
    (options->untitled ? cw_figure_draw : cw_figure_draw_titled)(figure, canvas, page, NULL);
    return cw_check_drawing(cairo_status(cr), error);
}

cairo_surface_t *cw_figure_render(const CwFigure *figure, const CwImageOptions *options,
                                  GError **error)
{
    CwXY pixels = cw_image_pixels(options);
    g_autoptr(cairo_surface_t) image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)pixels.x, (int)pixels.y);
    if (!cw_check_drawing(cairo_surface_status(image), error))
        return NULL;
    cairo_surface_set_device_scale(image, options->resolution, options->resolution);
    return paint(figure, options, image, error) ? g_steal_pointer(&image) : NULL;
}

static guint32 png_checksum(const guint8 *bytes, gsize length)
{
    guint32 sum = G_MAXUINT32;
    for (gsize i = 0; i < length; i++) {
        sum ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            sum = (sum >> 1) ^ (sum & 1 ? 0xedb88320 : 0);
    }
    return ~sum;
}

/* Cairo writes no pHYs chunk, from which other programs learn how large to print an image. */
static void state_resolution(GByteArray *png, double resolution)
{
    guint8 chunk[21] = {0, 0, 0, 9, 'p', 'H', 'Y', 's', [16] = 1 /* the unit is the metre */};
    guint32 density =
        GUINT32_TO_BE((guint32)lround(resolution * CW_POINTS_PER_INCH / METRES_PER_INCH));
    memcpy(chunk + 8, &density, sizeof density);
    memcpy(chunk + 12, &density, sizeof density);
    guint32 checksum = png_checksum(chunk + 4, 13);
    checksum = GUINT32_TO_BE(checksum);
    memcpy(chunk + 17, &checksum, sizeof checksum);
    guint rest = png->len - PNG_HEADER_BYTES;
    guint8 *place = g_byte_array_set_size(png, png->len + sizeof chunk)->data + PNG_HEADER_BYTES;
    memmove(place + sizeof chunk, place, rest);
    memcpy(place, chunk, sizeof chunk);
}

static gboolean write_png(const CwFigure *figure, const CwImageOptions *options, GByteArray *out,
                          GError **error)
{
    g_autoptr(cairo_surface_t) image = cw_figure_render(figure, options, error);
    if (!image ||
        !cw_check_drawing(cairo_surface_write_to_png_stream(image, cw_append_to_byte_array, out),
                          error))
        return FALSE;
    state_resolution(out, options->resolution);
    return TRUE;
}

static gboolean write_drawing(const CwFigure *figure, const CwImageOptions *options,
                              GByteArray *out, GError **error)
{
    g_autoptr(cairo_surface_t) surface =
        (options->format == CW_IMAGE_SVG ? cairo_svg_surface_create_for_stream
                                         : cairo_pdf_surface_create_for_stream)(
            cw_append_to_byte_array, out, options->width, options->height);
    /* Later releases of cairo leave the unit out unless they are told. */
    if (options->format == CW_IMAGE_SVG)
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
    gboolean painted = paint(figure, options, surface, error);
    cairo_surface_finish(surface);
    return painted && cw_check_drawing(cairo_surface_status(surface), error);
}

GBytes *cw_figure_export(const CwFigure *figure, const CwImageOptions *options, GError **error)
{
    g_autoptr(GByteArray) out = g_byte_array_new();
    if (!cw_image_check_size(options, error) ||
        !(options->format == CW_IMAGE_PNG ? write_png : write_drawing)(figure, options, out, error))
        return NULL;
    return g_byte_array_free_to_bytes(g_steal_pointer(&out));
}
