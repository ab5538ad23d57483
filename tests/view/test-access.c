/* The window for those who use no pointer, large text or a small screen. */
#include "view/driver.h"

#include "report/help/guide.h"
#include "view/shell/verdict-bar.h"
#include "view/widgets/figure-view.h"

#define MAX_TAB_STOPS 200
#define SMALL_WIDTH 1280
#define SMALL_HEIGHT 720

static const char *const pages[] = {"'data'", "'resampling'", "'decision'", "'reasons'",
                                    "'compare'"};

static gboolean is_control(GtkWidget *widget)
{
    if (CW_IS_FIGURE_VIEW(widget)) {
        const CwFigure *figure = cw_figure_view_get_figure(CW_FIGURE_VIEW(widget));
        return figure && figure->kind->pickable;
    }
    /* The window's own buttons have shortcuts, and the arrow keys move through a list's rows. */
    if (gtk_widget_get_ancestor(widget, GTK_TYPE_WINDOW_CONTROLS) ||
        gtk_widget_get_ancestor(widget, GTK_TYPE_COLUMN_VIEW) ||
        gtk_widget_get_ancestor(widget, GTK_TYPE_STACK_SWITCHER))
        return FALSE;
    return GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_TEXT(widget) ||
           GTK_IS_SCALE(widget);
}

static void assert_reached(GtkWidget *widget, GHashTable *reached)
{
    if (!gtk_widget_get_mapped(widget) || !gtk_widget_is_sensitive(widget))
        return;
    if (is_control(widget) && !g_hash_table_contains(reached, widget))
        g_test_fail_printf("Tab never reaches a %s in a %s.", G_OBJECT_TYPE_NAME(widget),
                           G_OBJECT_TYPE_NAME(gtk_widget_get_ancestor(widget, ADW_TYPE_BIN)));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        assert_reached(child, reached);
}

static void assert_tab_reaches_all(CwWindow *window)
{
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < MAX_TAB_STOPS; i++) {
        g_signal_emit_by_name(window, "move-focus", GTK_DIR_TAB_FORWARD);
        g_hash_table_add(reached, gtk_window_get_focus(GTK_WINDOW(window)));
    }
    assert_reached(GTK_WIDGET(window), reached);
}

static void test_tab_reaches_every_control(void)
{
    CwWindow *window = cw_driver_open(NULL);
    assert_tab_reaches_all(window);
    cw_document_open(cw_window_get_document(window), "sample:two-columns", NULL);
    cw_driver_settle(window);
    cw_driver_set(window, "sampler", "'smote+tomek'");
    for (gsize i = 0; i < G_N_ELEMENTS(pages); i++) {
        cw_driver_set(window, "page", pages[i]);
        assert_tab_reaches_all(window);
    }
    cw_driver_close(window);
}

static void scale_text(double factor)
{
    g_object_set(gtk_settings_get_default(), "gtk-xft-dpi", (int)(96 * 1024 * factor), NULL);
}

static void assert_fits_small_screen(CwWindow *window)
{
    g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(window)), <=, SMALL_WIDTH);
    g_assert_cmpint(gtk_widget_get_height(GTK_WIDGET(window)), <=, SMALL_HEIGHT);
}

static gboolean page_scrolls(CwWindow *window, GtkOrientation way)
{
    GtkWidget *stack = GTK_WIDGET(
        gtk_stack_switcher_get_stack(cw_driver_find(window, GTK_TYPE_STACK_SWITCHER, 0)));
    GtkScrollable *viewport = GTK_SCROLLABLE(gtk_widget_get_parent(stack));
    GtkAdjustment *range = way == GTK_ORIENTATION_HORIZONTAL
                               ? gtk_scrollable_get_hadjustment(viewport)
                               : gtk_scrollable_get_vadjustment(viewport);
    return gtk_adjustment_get_upper(range) > gtk_adjustment_get_page_size(range);
}

/* With GNOME's Large Text every page is whole; with larger text still, it scrolls. */
static void test_large_text_fits(gconstpointer sample)
{
    scale_text(1.25);
    CwWindow *window = cw_window_new(cw_driver_application());
    gtk_window_set_default_size(GTK_WINDOW(window), SMALL_WIDTH, SMALL_HEIGHT);
    cw_document_open(cw_window_get_document(window), sample, NULL);
    gtk_window_present(GTK_WINDOW(window));
    cw_driver_settle(window);
    for (gsize i = 0; i < G_N_ELEMENTS(pages); i++) {
        cw_driver_set(window, "page", pages[i]);
        assert_fits_small_screen(window);
        if (page_scrolls(window, GTK_ORIENTATION_HORIZONTAL) ||
            page_scrolls(window, GTK_ORIENTATION_VERTICAL))
            g_test_fail_printf("The page %s does not fit.", pages[i]);
    }
    scale_text(1.5);
    cw_driver_set(window, "page", "'resampling'");
    assert_fits_small_screen(window);
    cw_driver_close(window);
    scale_text(1);
}

static void test_shortcuts_and_about(void)
{
    CwWindow *window = cw_driver_open(NULL);
    cw_driver_press(window, "ctrl+question");
    GtkWidget *label = cw_driver_find_text(cw_driver_dialog(), "Save the study");
    cw_assert_shows(gtk_widget_get_parent(label), "Ctrl+S");
    gtk_window_destroy(cw_driver_dialog());

    g_action_group_activate_action(G_ACTION_GROUP(cw_driver_application()), "about", NULL);
    cw_assert_shows(cw_driver_dialog(), "The Counterweight contributors");
    gtk_window_destroy(cw_driver_dialog());
    cw_driver_close(window);
}

static void test_a_step_is_added_with_the_keys(void)
{
    CwWindow *window = cw_driver_open("sample:two-columns");
    gtk_widget_grab_focus(
        gtk_widget_get_ancestor(cw_driver_find_text(window, "Add a step"), GTK_TYPE_BUTTON));
    cw_driver_press(window, "Return");
    /* A button that a key presses stays down for a moment. */
    while (!cw_driver_find_text(window, "Borderline-SMOTE"))
        cw_driver_pause(20);
    cw_driver_press(window, "Down Return");
    g_assert_cmpstr(cw_driver_state(window, "sampler"), ==, "borderline-smote");
    cw_driver_close(window);
}

static void resize(CwWindow *window, int width)
{
    gtk_window_set_default_size(GTK_WINDOW(window), width, SMALL_HEIGHT);
    while (cw_breakpoint_is_narrow(cw_window_get_breakpoint(window)) != (width < SMALL_WIDTH))
        cw_driver_pause(20);
    cw_driver_settle(window);
}

static void test_half_a_small_screen(void)
{
    CwWindow *window = cw_driver_open("sample:two-columns");
    resize(window, SMALL_WIDTH / 2);
    for (gsize i = 0; i < G_N_ELEMENTS(pages); i++) {
        cw_driver_set(window, "page", pages[i]);
        g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(window)), <=, SMALL_WIDTH / 2);
        g_assert_false(page_scrolls(window, GTK_ORIENTATION_HORIZONTAL));
    }
    cw_driver_set(window, "page", "'decision'");
    g_assert_null(cw_driver_find_text(window, "Validation"));
    cw_driver_click(cw_driver_find_text(window, "Settings"));
    cw_assert_shows(window, "Validation");
    g_autofree char *threshold = g_strdup(cw_driver_state(window, "threshold"));
    cw_driver_click(cw_driver_find(window, CW_TYPE_FIGURE_VIEW, 1));
    g_assert_null(cw_driver_find_text(window, "Validation"));
    g_assert_cmpstr(cw_driver_state(window, "threshold"), ==, threshold);

    resize(window, SMALL_WIDTH);
    cw_assert_shows(window, "Validation");
    g_assert_false(page_scrolls(window, GTK_ORIENTATION_VERTICAL));
    cw_driver_close(window);
}

static void test_help(void)
{
    CwWindow *window = cw_driver_open(NULL);
    cw_driver_press(window, "F1");
    GtkWindow *help = cw_driver_dialog();
    cw_assert_shows(help, "State the business case");
    cw_document_open(cw_window_get_document(window), "sample:two-columns", NULL);
    cw_driver_settle(window);
    g_assert_true(cw_driver_dialog() == help);
    for (const CwGuideStep *step = cw_guide(); step->title; step++) {
        g_auto(GStrv) parts = g_strsplit_set(step->action ? step->action : "win.help", ".:", 3);
        g_assert_true(g_action_group_has_action(G_ACTION_GROUP(window), parts[1]));
    }
    gtk_editable_set_text(cw_driver_find(help, GTK_TYPE_SEARCH_ENTRY, 0), "Sensitivity");
    while (!cw_driver_find_text(help, "positives that are caught"))
        cw_driver_pause(20);
    cw_driver_wait_for_frame(GTK_WIDGET(help));
    g_assert_null(cw_driver_find_text(help, "Brier"));
    cw_driver_close(window);
    g_assert_null(cw_driver_dialog());
}

int main(int argc, char **argv)
{
    cw_driver_init(&argc, &argv);
    g_test_add_func("/access/tab", test_tab_reaches_every_control);
    g_test_add_data_func("/access/large-text/two-classes", "sample:two-columns",
                         test_large_text_fits);
    g_test_add_data_func("/access/large-text/four-classes", "sample:hpc-data",
                         test_large_text_fits);
    g_test_add_func("/access/shortcuts-and-about", test_shortcuts_and_about);
    g_test_add_func("/access/add-step", test_a_step_is_added_with_the_keys);
    g_test_add_func("/access/half-a-screen", test_half_a_small_screen);
    g_test_add_func("/access/help", test_help);
    return cw_driver_run();
}
