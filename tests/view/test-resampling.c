/* The Resampling page and the chain in the sidebar. */
#include "view/driver.h"

#include "view/resampling/gallery-card.h"
#include "view/resampling/story-card.h"
#include "view/sidebar/step-editor.h"

static CwFigureView *scatter_of(CwWindow *window)
{
    return cw_driver_find(window, CW_TYPE_FIGURE_VIEW, 0);
}

static const CwChart *chart_of(CwWindow *window)
{
    return &cw_figure_view_get_geometry(scatter_of(window))->chart;
}

static CwXY position_of(CwWindow *window, double x, double y)
{
    return cw_chart_position(chart_of(window), (CwXY){x, y});
}

/* Rows 1 to 30 are a block of common rows. Row 31, also common, and the rare row 32 are a Tomek
 * link; rows 33 and 34 are rare. */
static CwWindow *open_table(void)
{
    g_autoptr(GString) table = g_string_new("x,y,label\n");
    for (int row = 0; row < 30; row++)
        g_string_append_printf(table, "%d.5,%d.5,ok\n", row % 5, row / 5);
    g_string_append(table, "7.5,3.5,ok\n8.0,3.5,fraud\n10.5,1.5,fraud\n10.5,5.5,fraud\n");
    g_autofree char *path = cw_test_path("table.csv");
    g_assert_true(g_file_set_contents(path, table->str, -1, NULL));
    return cw_driver_open(path);
}

static void test_a_chain_is_built_with_the_pointer(void)
{
    CwWindow *window = open_table();
    const char *methods[] = {"SMOTE", "Tomek links"};
    for (guint i = 0; i < G_N_ELEMENTS(methods); i++) {
        cw_driver_click(cw_driver_find_text(window, "Add a step"));
        cw_driver_click(
            cw_driver_find_text(cw_driver_find(window, GTK_TYPE_POPOVER, 0), methods[i]));
    }
    g_assert_cmpstr(cw_driver_state(window, "sampler"), ==, "smote+tomek");
    cw_assert_shows(window, "31 : 31");

    GtkWidget *slider = cw_driver_find(window, GTK_TYPE_SCALE, 0);
    double width = gtk_widget_get_width(slider), middle = gtk_widget_get_height(slider) / 2.0;
    cw_driver_drag(slider, (CwXY){width - 3, middle}, (CwXY){width / 2, middle});
    g_assert_true(g_str_has_prefix(cw_driver_state(window, "sampler"), "smote:ratio=0."));
    cw_driver_activate(window, "undo");
    g_assert_cmpstr(cw_driver_state(window, "sampler"), ==, "smote+tomek");

    cw_driver_fill(window, "Neighbours", "0");
    cw_assert_shows(window, "must be a whole number from 1");
    cw_driver_fill(window, "Neighbours", "2");
    gtk_widget_activate_action(cw_driver_find(window, CW_TYPE_STEP_EDITOR, 1), "step.earlier",
                               NULL);
    g_assert_cmpstr(cw_driver_state(window, "sampler"), ==, "tomek+smote:k=2");
    gtk_widget_activate_action(cw_driver_find(window, CW_TYPE_STEP_EDITOR, 0), "step.remove", NULL);
    g_assert_cmpstr(cw_driver_state(window, "sampler"), ==, "smote:k=2");
    cw_driver_close(window);
}

static void test_a_click_tells_a_rows_story(void)
{
    CwWindow *window = open_table();
    cw_driver_set(window, "sampler", "'tomek+smote'");
    cw_assert_shows(window, "Synthetic rows: 27. Rows removed: 1.");
    cw_driver_click_at(scatter_of(window), position_of(window, 7.5, 3.5), 1);
    GtkWidget *story = cw_driver_find(window, CW_TYPE_STORY_CARD, 0);
    cw_assert_shows(story, "Row 31: ok");
    cw_assert_shows(story, "Tomek link: it and the “fraud” row 32");
    cw_assert_shows(story, "Close-up");
    cw_driver_click(cw_driver_find(story, GTK_TYPE_BUTTON, 1));
    cw_assert_shows(story, "Row 35: fraud");
    cw_assert_shows(story, "SMOTE generated it");

    cw_driver_click(cw_driver_find_text(window, "After Tomek links"));
    cw_assert_shows(window, "Synthetic rows: 0. Rows removed: 1.");
    cw_driver_click(cw_driver_find_text(window, "Side by side"));
    g_assert_cmpfloat(cw_figure_view_get_geometry(scatter_of(window))->second.area.width, ==,
                      chart_of(window)->area.width);
    cw_driver_close(window);
}

static void test_pan_zoom_and_layers(void)
{
    CwWindow *window = open_table();
    CwAxis usual = chart_of(window)->x;
    CwXY fixed = position_of(window, 2, 2);
    cw_driver_click_at(scatter_of(window), fixed, 4);
    g_assert_cmpfloat(chart_of(window)->x.max, <, usual.max - 1);
    g_assert_cmpfloat_with_epsilon(position_of(window, 2, 2).x, fixed.x, 1);
    cw_driver_drag(scatter_of(window), fixed, (CwXY){fixed.x + 100, fixed.y});
    g_assert_cmpfloat_with_epsilon(position_of(window, 2, 2).x, fixed.x + 100, 2);
    cw_driver_press(window, "0");
    g_assert_cmpfloat(chart_of(window)->x.max, ==, usual.max);

    const CwLegendEntry *entry =
        &cw_figure_view_get_geometry(scatter_of(window))->legend.entries[0];
    g_assert_cmpstr(entry->count, ==, "31");
    cw_driver_click_at(scatter_of(window), (CwXY){entry->box.x + 20, entry->box.y + 8}, 1);
    g_assert_true(entry->off);
    cw_driver_close(window);
}

static void test_a_region_lists_its_rows(void)
{
    CwWindow *window = open_table();
    GtkWidget *tools =
        gtk_widget_get_parent(gtk_widget_get_parent(cw_driver_find_text(window, "By outcome")));
    cw_driver_click(cw_driver_find(tools, GTK_TYPE_TOGGLE_BUTTON, 2));
    cw_driver_drag(scatter_of(window), position_of(window, 1, 1), position_of(window, 4, 3));
    g_assert_cmpstr(gtk_window_get_title(cw_driver_dialog()), ==, "6 Rows in the Region");
    cw_assert_shows(cw_driver_dialog(), "0% are “fraud”, against 8.8% in the whole table");
    cw_assert_shows(window, "In the region  6");
    cw_driver_close(window);
}

static void test_outcomes_light_up(void)
{
    CwWindow *window = open_table();
    cw_driver_set(window, "threshold", "'0'");
    cw_session_light_cell(cw_view_get_session(window), &(CwCell){0, 1});
    cw_driver_click(cw_driver_find_text(window, "By outcome"));
    cw_assert_shows(window, "False alarms on “ok” rows  31");
    const CwLegend *legend = &cw_figure_view_get_geometry(scatter_of(window))->legend;
    g_assert_cmpstr(legend->entries[0].label, ==, "Caught (TP)");
    g_assert_cmpstr(legend->entries[0].count, ==, "3");
    cw_driver_close(window);
}

static void test_the_axes_and_the_zoom_are_the_studys(void)
{
    CwWindow *window = open_table();
    CwSession *session = cw_view_get_session(window);
    cw_driver_click_at(scatter_of(window), position_of(window, 2, 2), 1);
    cw_driver_press(window, "plus");
    double zoomed = chart_of(window)->x.max;
    const CwExtent *zoom = &cw_session_get_study(session)->zoom;
    g_assert_cmpfloat_with_epsilon(zoom->high[0] - zoom->low[0], 0.8, 1e-9);
    g_assert_false(cw_session_can_step(session, -1));
    g_assert_false(cw_document_is_modified(cw_window_get_document(window)));

    cw_driver_set(window, "axes", "'map'");
    cw_assert_shows(window, "A map on which");
    g_assert_false(cw_zoom_is_set(&cw_session_get_study(session)->zoom));
    cw_driver_activate(window, "undo");
    g_assert_cmpfloat_with_epsilon(chart_of(window)->x.max, zoomed, 1e-9);
    cw_driver_close(window);
}

static void test_the_threshold_is_dragged_on_the_score_axis(void)
{
    CwWindow *window = cw_driver_open("sample:two-columns");
    cw_driver_set(window, "threshold", "'0.5'");
    cw_driver_set(window, "axes", "'score'");
    double middle = (chart_of(window)->y.min + chart_of(window)->y.max) / 2;
    /* The chart is in log-odds. */
    cw_driver_drag(scatter_of(window), position_of(window, 0, middle),
                   position_of(window, log(0.1 / 0.9), middle));
    g_assert_cmpfloat_with_epsilon(g_ascii_strtod(cw_driver_state(window, "threshold"), NULL), 0.1,
                                   0.01);
    cw_driver_activate(window, "undo");
    g_assert_cmpstr(cw_driver_state(window, "threshold"), ==, "0.5");
    cw_driver_close(window);
}

static void test_a_click_in_the_gallery_chooses_a_method(void)
{
    CwWindow *window = open_table();
    CwFigureView *view =
        cw_driver_find(cw_driver_find(window, CW_TYPE_GALLERY_CARD, 0), CW_TYPE_FIGURE_VIEW, 0);
    while (!cw_driver_find_text(window, "gives a PR AUC of"))
        cw_driver_pause(20);
    cw_assert_shows(window, "Tomek links leaves 30 : 3 rows (1 removed)");
    cw_driver_click_at(view, (CwXY){0.9 * gtk_widget_get_width(GTK_WIDGET(view)), 50}, 1);
    g_assert_cmpstr(cw_driver_state(window, "sampler"), ==, "tomek");
    cw_driver_press(window, "Left");
    g_assert_cmpstr(cw_driver_state(window, "sampler"), ==, "nearmiss");
    cw_driver_close(window);
}

int main(int argc, char **argv)
{
    cw_driver_init(&argc, &argv);
    g_test_add_func("/resampling/chain", test_a_chain_is_built_with_the_pointer);
    g_test_add_func("/resampling/story", test_a_click_tells_a_rows_story);
    g_test_add_func("/resampling/view", test_pan_zoom_and_layers);
    g_test_add_func("/resampling/region", test_a_region_lists_its_rows);
    g_test_add_func("/resampling/outcomes", test_outcomes_light_up);
    g_test_add_func("/resampling/axes", test_the_axes_and_the_zoom_are_the_studys);
    g_test_add_func("/resampling/score-axis", test_the_threshold_is_dragged_on_the_score_axis);
    g_test_add_func("/resampling/gallery", test_a_click_in_the_gallery_chooses_a_method);
    return cw_driver_run();
}
