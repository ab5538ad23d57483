#include "engine/base/random.h"
#include "plot/contour.h"
#include "plot/export.h"
#include "plot/stamp.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

static void assert_ticks(CwAxis axis, double wanted, const char *expected)
{
    CwTick ticks[CW_MAX_TICKS];
    guint count = cw_axis_ticks(&axis, wanted, ticks);
    g_autoptr(GString) labels = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(labels, "%s%s", i ? " " : "", ticks[i].number.text);
    g_assert_cmpstr(labels->str, ==, expected);
}

static void test_ticks_are_round(void)
{
    assert_ticks((CwAxis){0, 1, .percent = TRUE}, 5, "0% 20% 40% 60% 80% 100%");
    assert_ticks((CwAxis){-0.13, 0.21}, 4, "−0.1 0.0 0.1 0.2");
    assert_ticks((CwAxis){900, 2e5, .scale = CW_AXIS_LOG}, 3, "1,000 10,000 100,000");
    assert_ticks((CwAxis){0.001, 0.99, .scale = CW_AXIS_LOGIT}, 6, "0.001 0.01 0.1 0.5 0.9 0.99");
    assert_ticks((CwAxis){3, 3}, 5, "");
}

static void test_positions_invert(void)
{
    CwRandom random = cw_random_new(0, "axis");
    for (CwAxisScale scale = CW_AXIS_LINEAR; scale <= CW_AXIS_LOGIT; scale++) {
        CwAxis axis = {0.0001, 0.999, .scale = scale, .start = 400, .end = 20};
        g_assert_cmpfloat_with_epsilon(cw_axis_position(&axis, axis.min), 400, 1e-9);
        for (int i = 0; i < 100; i++) {
            double position = 20 + 380 * cw_random_uniform(&random);
            g_assert_cmpfloat_with_epsilon(cw_axis_position(&axis, cw_axis_value(&axis, position)),
                                           position, 1e-6);
        }
    }
}

/* The outline of any field holds exactly the grid points that reach the level. */
static void test_contours_enclose_the_right_points(void)
{
    enum { SIZE = 12 };
    CwRandom random = cw_random_new(0, "contour");
    CwChart chart = {{0, SIZE - 1, .start = 0, .end = 10 * (SIZE - 1)},
                     {0, SIZE - 1, .start = 0, .end = 10 * (SIZE - 1)}};
    g_autoptr(cairo_surface_t) image = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    for (int round = 0; round < 30; round++) {
        float values[SIZE * SIZE];
        for (int i = 0; i < SIZE * SIZE; i++)
            values[i] =
                (float)((cw_random_below(&random, 2) ? 1 : -1) * (1 + cw_random_uniform(&random)));
        g_autoptr(cairo_t) cr = cairo_create(image);
        cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
        cw_contour_trace(&(CwField){SIZE, SIZE, values, {0, 0}, {SIZE - 1, SIZE - 1}}, 0, &chart,
                         cr);
        for (int row = 0; row < SIZE; row++)
            for (int column = 0; column < SIZE; column++)
                g_assert_cmpint(cairo_in_fill(cr, 10 * column, 10 * row), ==,
                                values[row * SIZE + column] > 0);
    }
}

static void test_a_stamp_matches_cairo(void)
{
    enum { SIZE = 24 };
    CwTheme theme = cw_theme_new(FALSE, FALSE);
    CwMark mark = {CW_MARK_DOT, {0.8, 0.4, 0, 0.6}, 3};
    /* At the centres of sub-pixel cells; the last hangs over the edge. */
    const CwXY centres[] = {{8.125, 9.375}, {10.625, 10.875}, {0.375, 23.625}};
    g_autoptr(cairo_surface_t) stamped =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIZE, SIZE);
    g_autoptr(cairo_surface_t) drawn = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIZE, SIZE);
    g_autoptr(cairo_t) cr = cairo_create(drawn);
    g_autoptr(CwCanvas) canvas = cw_canvas_new(cr, &theme, 1, FALSE);
    CwStamp *stamp = cw_stamp_new(stamped, 1, &theme, mark);
    for (guint i = 0; i < G_N_ELEMENTS(centres); i++) {
        cw_stamp_press(stamp, centres[i]);
        cw_canvas_mark(canvas, centres[i], mark);
    }
    cw_stamp_press(stamp, (CwXY){NAN, 1e300});
    cw_stamp_free(stamp);
    cairo_surface_flush(drawn);
    const guint8 *ours = cairo_image_surface_get_data(stamped),
                 *theirs = cairo_image_surface_get_data(drawn);
    g_assert_cmpint(ours[4 * (9 * SIZE + 7) + 3], >, 100);
    for (int i = 0; i < 4 * SIZE * SIZE; i++)
        g_assert_cmpint(ABS(ours[i] - theirs[i]), <=, 8);
}

static void draw_chart(const CwFigure *self, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    geometry->chart = (CwChart){{0, 1, self->title}, {0, 1e6, self->title}};
    cw_chart_begin(&geometry->chart, canvas, bounds);
}

static void test_a_figure_exports_in_three_formats(void)
{
    static const CwFigureClass kind = {draw_chart};
    const char *const files[][2] = {{"a.PNG", "\x89PNG"}, {"a.svg", "<?xm"}, {"a.pdf", "%PDF"}};
    g_autoptr(CwFigure) figure = cw_figure_alloc(&kind, sizeof *figure, "R&D <b>100%s</b>\n盜刷");
    CwImageOptions options = CW_IMAGE_OPTIONS_DEFAULT;
    for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
        g_assert_true(cw_image_format_from_path(files[i][0], &options.format, NULL));
        g_autoptr(GBytes) bytes = cw_figure_export(figure, &options, NULL);
        g_assert_cmpmem(g_bytes_get_data(bytes, NULL), 4, files[i][1], 4);
    }
    g_assert_false(cw_image_format_from_path("a.jpg", &options.format, NULL));
}

static void test_a_png_states_its_resolution(void)
{
    static const CwFigureClass kind = {draw_chart};
    g_autoptr(CwFigure) figure = cw_figure_alloc(&kind, sizeof *figure, "A");
    CwImageOptions options = {CW_IMAGE_PNG, 144, 216, 300 / CW_POINTS_PER_INCH};
    g_autoptr(GBytes) bytes = cw_figure_export(figure, &options, NULL);
    const guint8 *png = g_bytes_get_data(bytes, NULL);
    /* 2 × 3 inches are 600 × 900 pixels, and there are 11,811 to the metre. The checksum is zlib's.
     */
    g_assert_cmpmem(png + 16, 8, "\0\0\x02\x58\0\0\x03\x84", 8);
    g_assert_cmpmem(png + 33, 21, "\0\0\0\x09pHYs\0\0\x2e\x23\0\0\x2e\x23\x01\x78\xa5\x3f\x76", 21);

    options.width = options.height = CW_LARGEST_SIDE;
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_figure_export(figure, &options, &error));
    g_assert_nonnull(strstr(error->message, "12,500 × 12,500 pixels"));
}

/* In one ink, so that only the texture can tell two apart. */
static GBytes *draw_texture(guint texture, CwMarkShape shape)
{
    g_autoptr(cairo_surface_t) image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 32, 32);
    g_autoptr(cairo_t) cr = cairo_create(image);
    CwTheme theme = cw_theme_without_hues(cw_theme_new(FALSE, FALSE));
    g_autoptr(CwCanvas) canvas = cw_canvas_new(cr, &theme, 1, FALSE);
    cw_canvas_mark(canvas, (CwXY){16, 16}, (CwMark){shape, {0.5, 0.5, 0.5, 1, texture}, 8});
    cairo_surface_flush(image);
    return g_bytes_new(cairo_image_surface_get_data(image), sizeof(guint32[32][32]));
}

static void test_grey_series_differ_in_form(void)
{
    CwTheme theme = cw_theme_without_hues(cw_theme_new(FALSE, FALSE));
    const CwMarkShape shapes[] = {CW_MARK_DOT, CW_MARK_LINE, CW_MARK_SQUARE};
    for (guint shape = 0; shape < G_N_ELEMENTS(shapes); shape++) {
        g_autoptr(GHashTable) seen =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
        /* The bars of the first two are plain: one is pale, the other dark. */
        for (guint series = shapes[shape] == CW_MARK_SQUARE; series < 8; series++)
            g_assert_true(g_hash_table_add(
                seen, draw_texture(cw_theme_series(&theme, series).texture, shapes[shape])));
    }
    g_assert_cmpfloat(cw_theme_series(&theme, 0).red - cw_theme_series(&theme, 1).red, >, 0.4);
}

static void test_labels_keep_clear(void)
{
    g_autoptr(cairo_surface_t) image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 400, 200);
    g_autoptr(cairo_t) cr = cairo_create(image);
    CwTheme theme = cw_theme_new(FALSE, FALSE);
    g_autoptr(CwCanvas) canvas = cw_canvas_new(cr, &theme, 1, FALSE);
    CwChart chart = {{0, 1}, {0, 1}};
    cw_chart_lay_out(&chart, canvas, (CwRect){0, 0, 400, 200});
    g_autoptr(GArray) wall = cw_points_new();
    cw_points_add(wall, 0.1, 0);
    cw_points_add(wall, 0.1, 1);
    CwLabels labels = {0};
    cw_labels_avoid_line(&labels, &chart, wall);
    double x = cw_axis_position(&chart.x, 0.1);
    CwRect boxes[4];
    for (guint i = 0; i < 3; i++)
        boxes[i] =
            cw_labels_name_level(&labels, &chart, canvas, 0.7 + 0.01 * i, "A crowded level", 0);
    boxes[3] = cw_labels_name_upright(&labels, &chart, canvas, x + 20, "0.219");
    for (guint i = 0; i < 4; i++) {
        g_assert_cmpfloat(boxes[i].x, >, x);
        for (guint j = 0; j < i; j++)
            g_assert_cmpfloat(cw_rect_overlap(boxes[i], boxes[j]), ==, 0);
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/plot/ticks", test_ticks_are_round);
    g_test_add_func("/plot/positions", test_positions_invert);
    g_test_add_func("/plot/contours", test_contours_enclose_the_right_points);
    g_test_add_func("/plot/stamp", test_a_stamp_matches_cairo);
    g_test_add_func("/plot/export", test_a_figure_exports_in_three_formats);
    g_test_add_func("/plot/resolution", test_a_png_states_its_resolution);
    g_test_add_func("/plot/textures", test_grey_series_differ_in_form);
    g_test_add_func("/plot/labels", test_labels_keep_clear);
    return g_test_run();
}
