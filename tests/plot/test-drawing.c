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

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/plot/ticks", test_ticks_are_round);
    g_test_add_func("/plot/positions", test_positions_invert);
    g_test_add_func("/plot/contours", test_contours_enclose_the_right_points);
    g_test_add_func("/plot/stamp", test_a_stamp_matches_cairo);
    g_test_add_func("/plot/export", test_a_figure_exports_in_three_formats);
    return g_test_run();
}
