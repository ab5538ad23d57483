/* The scatter's layers and words, and that every figure can be drawn for any table and size. */
#include "engine/base/warnings.h"
#include "plot/export.h"
#include "report/figures/curve-points.h"
#include "report/figures/study-figures.h"
#include "report/help/terms.h"
#include "report/words/amounts.h"
#include "report/words/distortion-words.h"
#include "report/words/story-words.h"
#include "support/support.h"
#include "support/tables.h"

#include <string.h>

static CwStudy *study_of(const char *table, const char *sampler)
{
    g_autoptr(GBytes) bytes = g_bytes_new(table, strlen(table));
    g_autoptr(CwSource) source = cw_source_new("table.csv", bytes);
    CwStudy *study = cw_study_new(source);
    study->scale = CW_SCALE_NONE;
    study->roles.target = g_intern_static_string("label");
    g_assert_true(cw_chain_parse(&study->scenario.chain, sampler, NULL));
    return study;
}

/* Rows 3 and 6 are a Tomek link, half a unit apart. Row 2 has no label. */
static const char linked[] = "x,y,label\n0.5,0.5,ok\n9.5,9.5,\n4.5,0.5,ok\n0.5,0.5,ok\n0.5,1.5,ok\n"
                             "5.0,0.5,fraud\n9.5,0.5,fraud\n";

static void test_layers_and_story(void)
{
    g_autoptr(CwStudy) study = study_of(linked, "tomek");
    g_autoptr(CwScatter) scatter = cw_study_scatter(study, NULL, NULL, NULL);
    g_autoptr(CwScene) scene = cw_scene_new(scatter, &(CwSceneChoices){1}, NULL, NULL);
    const CwLayerKind kinds[] = {CW_LAYER_INPUT, CW_LAYER_INPUT, CW_LAYER_REMOVED};
    const guint sizes[] = {3, 2, 1};
    g_assert_cmpuint(scene->layers->len, ==, 3);
    for (guint i = 0; i < 3; i++) {
        g_assert_cmpint(g_array_index(scene->layers, CwLayer, i).kind, ==, kinds[i]);
        g_assert_cmpuint(g_array_index(scene->layers, CwLayer, i).rows->len, ==, sizes[i]);
    }
    g_assert_cmpuint(scene->links->len, ==, 1);
    g_assert_cmpuint(g_array_index(scene->piles, CwPile, 0).count, ==, 2);

    guint32 row = cw_scene_row_at(scene, (double[]){4.4, 0.5}, (double[]){0.3, 0.3}, 0);
    g_assert_cmpfloat(cw_scatter_row_number(scatter, row), ==, 3);
    g_autoptr(CwStory) story = cw_story_new(scatter->sample, row, NULL, NULL);
    g_autofree char *text = cw_story_text(story, scatter->dataset, scatter->sample);
    g_assert_nonnull(strstr(text, "“fraud” row 6, at a distance of 0.5"));
}

static void test_a_generator_is_judged_in_words(void)
{
    CwFidelity close = {.made_to_real = 1.1, .real_to_real = 1, .dependency_error = 0.05};
    CwFidelity far = {.made_to_real = 2.5, .real_to_real = 1},
               parrot = {.made_to_real = 0.1, .real_to_real = 1};
    cw_assert_contains(cw_likeness_sentence(&close, 1), "much like the real ones");
    cw_assert_contains(cw_likeness_sentence(&close, 0.4), "much less varied");
    cw_assert_contains(cw_likeness_sentence(&far, 1), "unlike the real ones");
    g_autofree char *none = cw_copying_sentence(&close), *near = cw_copying_sentence(&parrot);
    g_assert_cmpstr(none, ==, "None of them copies a real row.");
    g_assert_cmpstr(near, ==, "They are near copies of real rows.");
}

/* Axes, grids and words are thin and grey, so colour or a filled area means that data was drawn. */
static void assert_shows_data(const CwFigure *figure)
{
    const int side = 400;
    const CwRect page = {0, 0, side, side};
    g_autoptr(cairo_surface_t) image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, side, side);
    g_autoptr(cairo_t) cr = cairo_create(image);
    CwTheme theme = cw_theme_new(FALSE, FALSE);
    g_autoptr(CwCanvas) canvas = cw_canvas_new(cr, &theme, 1, FALSE);
    CwGeometry geometry;
    cw_canvas_fill_rect(canvas, page, 0, theme.background);
    cw_figure_draw(figure, canvas, page, &geometry);
    cairo_surface_flush(image);

    CwRect area = geometry.chart.area.width > 0 ? geometry.chart.area : page;
    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(image);
    guint n_coloured = 0, n_filled = 0;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            int red = (guint8)(pixels[y * side + x] >> 16), blue = (guint8)pixels[y * side + x];
            gboolean inside = cw_rect_contains(area, (CwXY){x, y});
            n_coloured += inside && ABS(red - blue) > 32;
            n_filled += inside && pixels[y * side + x] != pixels[0];
        }
    if (n_coloured == 0 && n_filled < area.width * area.height / 2)
        g_test_fail_printf("“%s” shows no data.", figure->title);
}

static void assert_has_no_hue(const CwFigure *figure)
{
    CwImageOptions options = {CW_IMAGE_PNG, 260, 150, 1, .greyscale = TRUE};
    g_autoptr(cairo_surface_t) image = cw_figure_render(figure, &options, NULL);
    cairo_surface_flush(image);
    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(image);
    for (int i = 0; i < 260 * 150; i++)
        if ((pixels[i] & 0xffffff) != (pixels[i] & 0xff) * 0x010101)
            g_error("“%s” has colour in greyscale.", figure->title);
}

static void draw_at_all_sizes(CwFigure *taken)
{
    g_autoptr(CwFigure) figure = taken;
    g_assert_nonnull(figure->description);
    assert_shows_data(figure);
    assert_has_no_hue(figure);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) tiny =
        cw_figure_export(figure, &(CwImageOptions){CW_IMAGE_SVG, 36, 36, 1}, &error);
    g_assert_no_error(error);
}

/* Returns whether the figure suits the study. */
static gboolean draw(const CwStudy *study, CwFigureRequest request, CwCache *cache)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    CwFigure *figure = cw_study_figure(study, &request, warnings, cache, NULL, &error);
    if (figure)
        draw_at_all_sizes(figure);
    else
        cw_assert_contains(error->message, "This figure needs");
    return figure != NULL;
}

static void draw_everything(const CwStudy *study, GHashTable *drawn)
{
    g_autoptr(CwCache) cache = cw_cache_new(G_MAXSIZE);
    g_autoptr(CwDataset) dataset = cw_study_dataset(study, cache, NULL, NULL);
    const CwSchema *schema = dataset->frame->schema;
    guint n_features = cw_schema_n_features(schema);
    const char *first = cw_schema_feature_name(schema, 0),
               *last = cw_schema_feature_name(schema, n_features - 1);
    for (const CwFigureInfo *info = cw_figures(); info->id; info++)
        if (draw(study, (CwFigureRequest){info, .column = first}, cache))
            g_hash_table_add(drawn, (char *)info->id);
    for (CwAxesKind kind = CW_AXES_AUTO + 1; kind <= CW_AXES_TELLING; kind++) {
        g_autoptr(CwStudy) turned = cw_study_copy(study);
        turned->axes = (CwAxesChoice){kind, {first, last}};
        g_assert_true(draw(turned,
                           (CwFigureRequest){cw_figure_find("scatter"), {.side_by_side = kind % 2}},
                           cache));
    }
    for (guint feature = 1; feature < n_features; feature++)
        g_assert_true(draw(study,
                           (CwFigureRequest){cw_figure_find("change"),
                                             .column = cw_schema_feature_name(schema, feature)},
                           cache));
}

static void test_awkward_tables_draw(void)
{
    const char *tables[][2] = {
        {linked, "smote"},
        {"x,day,label\n1,2025-01-01,a\n2,2025-03-01,a\n3,,a\n4,2025-01-09,a\n5,2025-01-02,b\n3,2025-02-02,b\n",
         "random-over"},
        {"x,label\n1.5,a\n1.5,a\n1.5,a\n2.5,a\n1.5,b\n1.5,b\n", "random-over"},
        {"<b>&,%s,盜刷,label\nu,1e12,,a\nv,-1e12,1.5,a\nu,3,2.5,a\n,4,,b\nv,5,2.5,b\nu,6,1.5,c\nv,7,1.5,c\n",
         "bayes-net+enn"},
    };
    g_autoptr(GHashTable) drawn = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autoptr(CwStudy) study = study_of(tables[i][0], tables[i][1]);
        study->terms.cost_fn = i * 5e4;
        draw_everything(study, drawn);
    }
    for (const CwFigureInfo *info = cw_figures(); info->id; info++)
        g_assert_true(g_hash_table_contains(drawn, info->id));
}

/* The area under the outline is the area under the curve, to within the outline's own step. */
static void test_an_outline_keeps_the_curves_shape(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(40000, 3000, 1, 1.2, 5);
    g_autoptr(CwRanking) ranking =
        cw_ranking_new(frame->numbers, 1, frame->labels, 1, frame->n_rows, NULL, NULL);
    g_autoptr(CwCurve) curve = cw_curve_new(ranking, NULL);
    const double exact[] = {curve->roc_auc, curve->average_precision};
    for (CwCurveKind kind = CW_CURVE_ROC; kind <= CW_CURVE_PR; kind++) {
        g_autoptr(GArray) points = cw_curve_points(curve, kind, 0);
        g_assert_cmpuint(points->len, <, 3000);
        double area = 0;
        for (guint i = 1; i < points->len; i++) {
            CwXY from = g_array_index(points, CwXY, i - 1), to = g_array_index(points, CwXY, i);
            area += (to.x - from.x) * (to.y + from.y) / 2;
        }
        g_assert_cmpfloat_with_epsilon(area, exact[kind], 0.0025);
    }
}

static CwLegend legend_of(const CwStudy *study, const char *id)
{
    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    g_autoptr(CwFigure) figure =
        cw_study_figure(study, &(CwFigureRequest){cw_figure_find(id)}, warnings, NULL, NULL, NULL);
    g_autoptr(cairo_surface_t) image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1);
    g_autoptr(cairo_t) cr = cairo_create(image);
    CwTheme theme = cw_theme_new(FALSE, FALSE);
    g_autoptr(CwCanvas) canvas = cw_canvas_new(cr, &theme, 1, FALSE);
    CwGeometry geometry;
    cw_figure_draw(figure, canvas, (CwRect){0, 0, 600, 400}, &geometry);
    return geometry.legend;
}

static void test_overlaid_curves_give_their_area_and_keep_their_colour(void)
{
    /* Of the 8 pairs of a rare and a common row, a to d put 8, 7, 6 and 5 in order. */
    g_autoptr(CwStudy) study =
        study_of("a,b,c,d,label\n.1,.1,.1,.1,no\n.2,.2,.2,.2,no\n.3,.3,.3,.3,no\n.4,.4,.4,.4,no\n"
                 ".5,.35,.25,.15,yes\n.6,.6,.6,.6,yes\n",
                 "none");
    const char *const columns[] = {"a", "b", "c", "d"}, *const areas[] = {"AUC 1.000", "AUC 0.875",
                                                                          "AUC 0.750", "AUC 0.625"};
    for (guint i = 0; i < 4; i++)
        cw_roles_set_role(&study->roles, columns[i], CW_ROLE_SCORE);
    study->scenario.score_column = g_intern_string("d");
    CwLegend all = legend_of(study, "compare-roc");
    for (guint i = 0; i < 4; i++)
        g_assert_cmpstr(all.entries[i].count, ==, areas[i]);

    cw_roles_set_role(&study->roles, "a", CW_ROLE_IGNORED);
    CwLegend fewer = legend_of(study, "compare-roc");
    for (guint i = 0; i < 3; i++)
        g_assert_cmpmem(&fewer.entries[i].mark.color, sizeof(double[3]),
                        &all.entries[i + 1].mark.color, sizeof(double[3]));
}

static void test_a_column_has_one_precision(void)
{
    g_autoptr(CwStudy) study =
        study_of("x,year,label\n29.85,2024,a\n70.7,2025,a\n1889,2023,b\n", "none");
    g_autoptr(CwTable) table = cw_study_table(study, NULL, NULL, NULL);
    g_assert_cmpint(cw_column_decimals(&table->columns[0], 3), ==, 2);
    g_assert_cmpint(cw_column_decimals(&table->columns[1], 3), ==, 0);
    g_assert_cmpstr(cw_format_cell(1889, 2).text, ==, "1889.00");
    /* A value that the sample did not foresee is not rounded away. */
    g_assert_cmpstr(cw_format_cell(0.004, 2).text, ==, "0.004");
    g_assert_cmpstr(cw_format_percent_aligned(1).text, ==, "100.0%");
    g_assert_cmpstr(cw_format_percent_aligned(0.0004).text, ==, "<0.1%");
    g_assert_cmpstr(cw_format_percent_aligned(0.9996).text, ==, ">99.9%");
}

static void test_terms(void)
{
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++) {
        const CwTerm *term = cw_term_in(cw_metric_info(metric)->label);
        g_assert_cmpstr(term->id, ==, cw_metric_info(metric)->id);
    }
    g_assert_cmpstr(cw_term_in("Synthetic, from SMOTE")->id, ==, "synthetic");
    g_assert_null(cw_term_in("Costa Rica"));
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/figures/layers", test_layers_and_story);
    g_test_add_func("/figures/awkward", test_awkward_tables_draw);
    g_test_add_func("/figures/outline", test_an_outline_keeps_the_curves_shape);
    g_test_add_func("/figures/likeness", test_a_generator_is_judged_in_words);
    g_test_add_func("/figures/overlay", test_overlaid_curves_give_their_area_and_keep_their_colour);
    g_test_add_func("/figures/precision", test_a_column_has_one_precision);
    g_test_add_func("/figures/terms", test_terms);
    return g_test_run();
}
