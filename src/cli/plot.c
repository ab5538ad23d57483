#include "cli/options.h"
#include "cli/results.h"
#include "engine/study/settings/kinds.h"
#include "plot/export.h"
#include "report/figures/study-figures.h"
#include "report/scatter/points.h"
#include "report/scatter/scatter-legend.h"

/* Leaves `value` as it is if the option is not given. */
static gboolean read_whole(const CwCall *call, const char *name, guint least, guint most,
                           double *value, GError **error)
{
    const char *text = cw_call_option(call, name);
    guint64 whole = (guint64)*value;
    if (text && !cw_read_whole(text, least, most, &whole, error)) {
        g_prefix_error(error, "--%s: ", name);
        return FALSE;
    }
    *value = (double)whole;
    return TRUE;
}

static gboolean read_image(const CwCall *call, CwImageOptions *image, GError **error)
{
    *image = CW_IMAGE_OPTIONS_DEFAULT;
    image->dark = cw_call_option(call, "dark") != NULL;
    image->untitled = cw_call_option(call, "untitled") != NULL;
    image->greyscale = cw_call_option(call, "greyscale") != NULL;
    double dpi = image->resolution * CW_POINTS_PER_INCH;
    if (!cw_image_format_from_path(cw_call_option(call, "output"), &image->format, error) ||
        !read_whole(call, "width", CW_SMALLEST_SIDE, CW_LARGEST_SIDE, &image->width, error) ||
        !read_whole(call, "height", CW_SMALLEST_SIDE, CW_LARGEST_SIDE, &image->height, error) ||
        !read_whole(call, "text-size", CW_SMALLEST_TEXT, CW_LARGEST_TEXT, &image->text_size,
                    error) ||
        !read_whole(call, "dpi", CW_LEAST_DPI, CW_MOST_DPI, &dpi, error))
        return FALSE;
    image->resolution = dpi / CW_POINTS_PER_INCH;
    return cw_image_check_size(image, error);
}

static gboolean report_scatter(CwCall *call, const CwScatterLook *look, GError **error)
{
    const CwProjection *projection = look->scenes[0]->scatter->projection;
    if (cw_call_option(call, "axes") && call->study->axes.kind == CW_AXES_SCORE &&
        projection->kind != CW_AXES_SCORE)
        return cw_fail(
            error, CW_ERROR_INPUT,
            _("The score axis needs two classes, two features or more, and results on the table’s own rows."));
    if (call->json) {
        cw_json_string(call->json, "axes", cw_axes_choices[projection->kind].id);
        for (guint axis = 0; axis < 2; axis++) {
            g_autofree char *title = cw_scatter_axis_title(projection, axis);
            cw_json_string(call->json, axis ? "y" : "x", title);
        }
    }
    const char *path = cw_call_option(call, "points");
    g_autoptr(CwRowSink) sink = path ? cw_call_new_sink(call, path, error) : NULL;
    return !path || (sink && cw_write_points(sink, look, call->job, error));
}

static gboolean read_request(CwCall *call, CwFigureRequest *request, GError **error)
{
    const char *name = cw_call_option(call, "figure"), *column = cw_call_option(call, "column"),
               *label = cw_call_option(call, "class"), *setting = cw_call_option(call, "setting");
    int figure = cw_read_choice(name ? name : "scatter", cw_figure_choices(), error);
    if (figure < 0)
        return FALSE;
    const CwFigureInfo *info = &cw_figures()[figure];
    if (cw_call_option(call, "points") && !(info->needs & CW_NEEDS_SCATTER))
        return cw_fail(error, CW_ERROR_USAGE, _("Only the scatter has --points."));
    if (!(info->needs & CW_NEEDS_COMPARISON) &&
        ((g_strv_length((GStrv)cw_call_options(call, "sampler")) > 1 &&
          !(info->needs & CW_NEEDS_GALLERY)) ||
         g_strv_length((GStrv)cw_call_options(call, "model")) > 1))
        return cw_fail(
            error, CW_ERROR_USAGE,
            _("The figure “%s” shows one scenario, so give one --sampler and one --model."),
            info->id);
    *request = (CwFigureRequest){info,
                                 .look.side_by_side = cw_call_option(call, "side-by-side") != NULL,
                                 .look.plain = cw_call_option(call, "plain") != NULL,
                                 .column = column ? cw_read_text(column) : NULL,
                                 .label = label ? cw_read_text(label) : NULL,
                                 .setting = setting ? cw_read_text(setting) : NULL};
    return cw_call_read_row(call, &request->row, error) && cw_call_check_axes(call, error);
}

static gboolean run(CwCall *call, GError **error)
{
    const char *path = cw_call_option(call, "output");
    CwImageOptions image;
    CwFigureRequest request;
    if (!read_image(call, &image, error) || !read_request(call, &request, error))
        return FALSE;
    call->study->grid_run |= (request.figure->needs & CW_NEEDS_COMPARISON) != 0;
    g_autoptr(CwFigure) figure =
        cw_study_figure(call->study, &request, call->warnings, call->cache, call->job, error);
    g_autoptr(GBytes) file = figure ? cw_figure_export(figure, &image, error) : NULL;
    if (!file || !cw_call_write(call, path, file, error) ||
        (request.figure->needs & CW_NEEDS_SCATTER &&
         !report_scatter(call, cw_scatter_figure_look(figure), error)))
        return FALSE;
    if (call->json) {
        cw_json_string(call->json, "title", figure->title);
        cw_json_string(call->json, "description", figure->description);
    } else if (figure->description) {
        g_string_append_printf(call->text, "%s\n", figure->description);
    }
    return TRUE;
}

static const CwOption options[] = {
    {"output", "X.png", N_("Write the figure as .png, .svg or .pdf"), .required = TRUE,
     .file = CW_FILE_WRITTEN},
    {"figure", "NAME", N_("What to draw (default: scatter)"), .list_choices = cw_figure_choices},
    {"width", "N", N_("In points, 72 to the inch (default: 720)")},
    {"height", "N", N_("In points (default: 480)")},
    {"dpi", "N", N_("Pixels to the inch, of a PNG or of a dense scatter (default: 180)")},
    {"text-size", "N", N_("In points; lines and marks follow it (default: 12)")},
    {"greyscale", NULL, N_("Use line styles, shapes and hatching in place of colour")},
    {"dark", NULL, N_("Draw on a dark background")},
    {"untitled", NULL, N_("Leave the title out")},
    {"points", "OUT.csv", N_("Also write the scatter’s rows, with their places"),
     .file = CW_FILE_WRITTEN},
    {"side-by-side", NULL, N_("Show the scatter before resampling too")},
    {"plain", NULL, N_("Leave the model’s regions out of the scatter")},
    {"column", "COL", N_("The column that distribution, change or effect shows")},
    CW_ROW_OPTIONS,
    {"class", "LABEL", N_("The class that change or learnt shows")},
    {"setting", "NAME", N_("The setting that sweep varies, such as smote:k (default: the first)")},
    {NULL},
};

const CwCommand cw_command_plot = {
    "plot", N_("Draw one figure."),
    CW_TAKES_SCENARIO | CW_TAKES_GRID | CW_TAKES_SCORE | CW_TAKES_AXES, options, run};
