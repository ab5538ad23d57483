#include "model/session/picture.h"

#include <math.h>

typedef struct {
    CwFigure *figure;
    CwImageOptions options;
} Picture;

static Picture *picture_new(const CwFigure *figure, const CwImageOptions *options)
{
    return g_memdup2(&(Picture){cw_figure_ref(figure), *options}, sizeof(Picture));
}

static void picture_free(gpointer data)
{
    cw_figure_unref(((Picture *)data)->figure);
    g_free(data);
}

static GBytes *draw_file(gconstpointer data, const char *path, CwCache *cache, CwJob *job,
                         GError **error)
{
    Picture picture = *(const Picture *)data;
    if (path && !cw_image_format_from_path(path, &picture.options.format, error))
        return NULL;
    return cw_figure_export(picture.figure, &picture.options, error);
}

CwExport *cw_picture_export_new(const CwFigure *figure, const CwImageOptions *options)
{
    return cw_export_new(draw_file, picture_new(figure, options), picture_free);
}

static gpointer draw_preview(gconstpointer data, CwCache *cache, CwJob *job, GError **error)
{
    const Picture *picture = data;
    return cw_figure_render(picture->figure, &picture->options, error);
}

const CwSlotKind cw_preview_kind = {CW_LANE_DRAWING, .work = draw_preview, picture_free,
                                    (GDestroyNotify)cairo_surface_destroy, .quiet = TRUE};

void cw_preview_request(CwSlot *slot, const CwFigure *figure, const CwImageOptions *options,
                        double pixels)
{
    Picture *picture = picture_new(figure, options);
    double fitting = pixels / fmax(options->width, options->height);
    /* A coarse PNG should look coarse. */
    picture->options.resolution =
        options->format == CW_IMAGE_PNG ? fmin(options->resolution, fitting) : fitting;
    cw_slot_request(slot, NULL, picture);
}
