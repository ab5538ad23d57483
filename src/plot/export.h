/* Figures as files. */
#pragma once

#include "engine/base/error.h"
#include "plot/figure.h"

typedef enum { CW_IMAGE_PNG, CW_IMAGE_SVG, CW_IMAGE_PDF } CwImageFormat;

/* From the extension, in any letter case. */
gboolean cw_image_format_from_path(const char *path, CwImageFormat *format, GError **error);

#define CW_POINTS_PER_INCH 72.0
#define CW_USUAL_TEXT_SIZE 12.0

/* The ranges that front ends offer. */
#define CW_SMALLEST_SIDE 140
#define CW_LARGEST_SIDE 3000
#define CW_LEAST_DPI 36
#define CW_MOST_DPI 1200
#define CW_SMALLEST_TEXT 5
#define CW_LARGEST_TEXT 24

typedef struct {
    CwImageFormat format;
    double width, height; /* in points */
    double resolution;    /* pixels per point: of a PNG, and of dense marks in the other formats */
    gboolean dark;
    gboolean untitled;
    gboolean greyscale;
    double text_size; /* in points, with lines and marks in proportion; 0 is the usual one */
} CwImageOptions;

#define CW_IMAGE_OPTIONS_DEFAULT ((CwImageOptions){CW_IMAGE_PNG, 720, 480, 2.5})

/* The pixels of a PNG, across and down. */
CwXY cw_image_pixels(const CwImageOptions *options);
/* FALSE, with an error, if they are too many. */
gboolean cw_image_check_size(const CwImageOptions *options, GError **error);

GBytes *cw_figure_export(const CwFigure *figure, const CwImageOptions *options, GError **error);
/* The same as an image in memory, whatever the format. */
cairo_surface_t *cw_figure_render(const CwFigure *figure, const CwImageOptions *options,
                                  GError **error);

/* FALSE, with an error, unless `status` is success. */
gboolean cw_check_drawing(cairo_status_t status, GError **error);
/* A cairo_write_func_t that appends to a GByteArray. */
cairo_status_t cw_append_to_byte_array(void *array, const unsigned char *data, unsigned int length);
