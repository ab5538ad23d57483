/* Figures as files. */
#pragma once

#include "engine/base/error.h"
#include "plot/figure.h"

typedef enum { CW_IMAGE_PNG, CW_IMAGE_SVG, CW_IMAGE_PDF } CwImageFormat;

/* From the extension, in any letter case. */
gboolean cw_image_format_from_path(const char *path, CwImageFormat *format, GError **error);

typedef struct {
    CwImageFormat format;
    double width, height; /* in units; the text is 12 of them high */
    double resolution;    /* pixels per unit: of a PNG, and of dense marks in the other formats */
    gboolean dark;
    gboolean untitled;
} CwImageOptions;

#define CW_IMAGE_OPTIONS_DEFAULT ((CwImageOptions){CW_IMAGE_PNG, 720, 480, 2.5})

GBytes *cw_figure_export(const CwFigure *figure, const CwImageOptions *options, GError **error);

/* FALSE, with an error, unless `status` is success. */
gboolean cw_check_drawing(cairo_status_t status, GError **error);
/* A cairo_write_func_t that appends to a GByteArray. */
cairo_status_t cw_append_to_byte_array(void *array, const unsigned char *data, unsigned int length);
