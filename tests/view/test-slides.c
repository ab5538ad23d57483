#include "view/driver.h"

#include "engine/handover/predict.h"
#include "model/edits/slideshow.h"
#include "model/lists/row-list.h"
#include "support/tables.h"
#include "view/decision/decision-card.h"
#include "view/handover/scoring-view.h"
#include "view/shell/window-private.h"
#include "view/slides/presenter.h"
#include "view/slides/slide-row.h"
#include "view/slides/slide-view.h"
#include "view/widgets/figure-view.h"

static gboolean is_presenting(CwWindow *window)
{
    g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(window), "present");
    return g_variant_get_boolean(state);
}

static const CwStudy *study_in(CwWindow *window)
{
    return cw_session_get_study(cw_view_get_session(window));
}

/* Presents the slide with the cost curve. */
static GtkWidget *present_threshold(CwWindow *window)
{
    cw_driver_press(window, "F5");
    g_assert_true(is_presenting(window));
    GtkWidget *presenter = cw_driver_find(window, CW_TYPE_PRESENTER, 0);
    cw_assert_shows(presenter, "Finding the");
    cw_driver_press(window, "End Left Home space Next Return Right Down Right");
    cw_assert_shows(presenter, "at 2,000 a miss");
    return presenter;
}

static CwXY find_handle(GtkWidget *slide)
{
    for (int y = 0; y < gtk_widget_get_height(slide); y += 8)
        for (int x = 0; x < gtk_widget_get_width(slide); x += 8)
            if (cw_slide_view_find_handle(CW_SLIDE_VIEW(slide), (CwXY){x, y}) >= 0)
                return (CwXY){x + 8, y + 12};
    g_error("The slide has no handle.");
}

static void test_only_a_grab_is_a_what_if(void)
{
    CwWindow *window = cw_driver_open("sample:two-columns");
    const CwStudy *planned = study_in(window);
    GtkWidget *presenter = present_threshold(window);
    GtkWidget *slide = cw_driver_find(presenter, CW_TYPE_SLIDE_VIEW, 0);
    CwXY handle = find_handle(slide);
    /* A stray key, a click on the handle and a smudged one beside it. */
    cw_driver_press(window, "plus");
    cw_driver_drag(slide, handle, handle);
    cw_driver_press(window, "Prior");
    cw_driver_drag(slide, (CwXY){handle.x + 90, handle.y - 60},
                   (CwXY){handle.x + 130, handle.y - 60});
    cw_driver_press(window, "period Prior Prior");
    cw_assert_shows(presenter, "at 2,000 a miss");
    g_assert_true(study_in(window) == planned);

    cw_driver_drag(slide, handle, (CwXY){handle.x + 80, handle.y});
    g_assert_cmpint(study_in(window)->terms.rule.kind, ==, CW_RULE_NUMBER);
    cw_assert_shows(presenter, "What-if: the saving is");
    g_assert_false(cw_document_is_modified(cw_window_get_document(window)));
    cw_driver_press(window, "r r");
    g_assert_true(study_in(window) == planned);
    cw_driver_close(window);
}

static void test_a_what_if_is_kept_only_on_request(void)
{
    CwWindow *window = cw_driver_open("sample:two-columns");
    for (guint keep = 0; keep < 2; keep++) {
        GtkWidget *presenter = present_threshold(window);
        cw_driver_press(window, "w");
        cw_driver_fill(presenter, "A miss", "450");
        cw_assert_shows(presenter, "at 450 a miss");
        cw_driver_press(window, "Escape");
        g_assert_false(is_presenting(window));
        g_assert_cmpfloat(study_in(window)->terms.cost_fn, ==, 2000);
        cw_driver_answer(keep ? "Keep" : "Discard");
        cw_driver_settle(window);
        g_assert_cmpfloat(study_in(window)->terms.cost_fn, ==, keep ? 450 : 2000);
    }
    cw_driver_activate(window, "undo");
    g_assert_cmpfloat(study_in(window)->terms.cost_fn, ==, 2000);
    cw_driver_close(window);
}

static void test_organise_and_export(void)
{
    CwWindow *window = cw_driver_open("sample:two-columns");
    cw_driver_activate(window, "organise-slides");
    GtkWidget *row = cw_driver_find(cw_window_get_panel(window), CW_TYPE_SLIDE_ROW, 2);
    GtkWidget *title = cw_driver_find(row, GTK_TYPE_ENTRY, 0);
    cw_driver_click(title);
    cw_driver_press(row, "ctrl+a R ampersand D Return");
    cw_driver_click(cw_driver_find(row, GTK_TYPE_BUTTON, 1));
    cw_driver_click(cw_driver_find(row, GTK_TYPE_SWITCH, 0));
    cw_driver_pause(300);
    const CwSlideChoice *choice = cw_slide_choice_at(study_in(window)->slides, 3);
    g_assert_cmpstr(choice->id, ==, "rarity");
    g_assert_cmpstr(choice->title, ==, "R&D");
    g_assert_true(choice->dropped);
    g_assert_cmpuint(study_in(window)->executive_slides->len, ==, 0);

    g_autofree char *path = cw_test_path("deck.pdf");
    g_action_group_activate_action(G_ACTION_GROUP(window), "export-deck",
                                   g_variant_new_string(path));
    g_assert_cmpstr(gtk_widget_get_tooltip_text(window->undo_button), ==, "Undo: Slides");
    for (guint i = 0; i < 3; i++)
        cw_driver_activate(window, "undo");
    g_assert_cmpstr(gtk_widget_get_tooltip_text(window->undo_button), ==, "Undo");
    g_assert_true(g_file_test(path, G_FILE_TEST_EXISTS));
    g_assert_cmpuint(study_in(window)->slides->len, ==, 0);
    cw_assert_contains(gtk_editable_get_text(GTK_EDITABLE(title)), "accuracy misleads");
    cw_driver_close(window);
}

static void test_own_notes_and_figures(void)
{
    CwWindow *window = cw_driver_open("sample:two-columns");
    cw_driver_set(window, "page", "'decision'");
    GtkWidget *figure =
        cw_driver_find(cw_driver_find(window, CW_TYPE_DECISION_CARD, 0), CW_TYPE_FIGURE_VIEW, 0);
    for (guint i = 0; i < 2; i++)
        g_assert_true(gtk_widget_activate_action(figure, "figure.add-slide", NULL));
    g_assert_cmpint(cw_slide_choices_find(study_in(window)->slides, "figure-1"), >, 0);
    g_assert_cmpint(cw_slide_choices_find(study_in(window)->executive_slides, "figure-1"), >, 0);
    g_assert_cmpint(cw_slide_choices_find(study_in(window)->slides, "figure-2"), <, 0);

    cw_driver_set(window, "audience", "'executive'");
    cw_driver_activate(window, "organise-slides");
    GtkWidget *row = cw_driver_find(cw_window_get_panel(window), CW_TYPE_SLIDE_ROW, 1);
    gtk_expander_set_expanded(GTK_EXPANDER(cw_driver_find(row, GTK_TYPE_EXPANDER, 0)), TRUE);
    cw_driver_settle(window);
    cw_driver_click(cw_driver_find(row, GTK_TYPE_TEXT_VIEW, 0));
    cw_driver_press(row, "ctrl+a H i Tab");
    g_assert_cmpstr(cw_slide_choice_at(study_in(window)->executive_slides, 1)->notes, ==, "Hi");
    cw_driver_set(window, "cost-fn", "900.0");
    cw_assert_shows(row, "The numbers have changed since you wrote the notes.");

    cw_driver_activate(window, "write-up");
    cw_assert_shows(cw_window_get_panel(window), "stratified 5-fold cross-validation");
    cw_driver_close(window);
}

static char *write_table(const char *name, const char *text)
{
    char *path = cw_test_path(name);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    return path;
}

static void test_a_test_table_by_action(void)
{
    g_autofree char *table = write_table("rows.csv", "x,y\n1.5,a\n2.5,a\n3.5,a\n4.5,b\n5.5,b\n");
    g_autofree char *later = write_table("later.csv", "x,y\n1.25,a\n2.25,a\n6.5,b\n");
    g_autofree char *state = g_strdup_printf("'%s'", later);
    CwWindow *window = cw_driver_open(table);
    CwSession *session = cw_view_get_session(window);
    cw_driver_set(window, "test", state);
    g_assert_cmpstr(cw_driver_state(window, "test"), ==, "later.csv");
    g_assert_cmpuint(cw_session_get_decision(session)->scores->n_rows, ==, 3);
    cw_driver_set(window, "test", "''");
    g_assert_cmpuint(cw_session_get_decision(session)->scores->n_rows, ==, 5);
    cw_driver_close(window);
}

static void test_apply(void)
{
    g_autoptr(GString) text = g_string_new("size,shop,label\n");
    for (guint row = 0; row < 100; row++)
        g_string_append_printf(text, "%u.5,%c,%s\n", row % 10 + 50 * (row < 20), 'a' + row % 2,
                               row < 20 ? "bad" : "good");
    g_string_append(text, "55.5,a,\n2.5,b,\n3.5,a,\n");
    g_autofree char *table = write_table("old.csv", text->str);
    g_autofree char *unseen = write_table("new.csv", "shop,size\nkiosk,52.5\na,57.5\n");
    g_autofree char *lacking = write_table("lacking.csv", "shop,price\na,1\nb,2\n");
    CwWindow *window = cw_driver_open(table);
    cw_driver_activate(window, "apply-unlabelled");
    cw_assert_shows(cw_window_get_panel(window), "Flagged 1 of 3 rows as “bad”.");
    g_autoptr(CwPrediction) prediction =
        cw_study_predict(cw_session_get_study(cw_view_get_session(window)), NULL, NULL, NULL, NULL);
    g_autoptr(CwRowList) rows = cw_row_list_new_for_prediction(prediction);
    g_autofree char *number = cw_row_list_dup_cell(rows, 0, 0);
    g_autofree char *predicted = cw_row_list_dup_cell(rows, 0, 1);
    g_assert_cmpstr(number, ==, "101");
    g_assert_cmpstr(predicted, ==, "bad");
    cw_driver_set(window, "threshold", "'0'");
    cw_assert_shows(cw_window_get_panel(window), "Flagged 3 of 3 rows");
    cw_scoring_view_present(window, unseen);
    cw_driver_settle(window);
    cw_assert_shows(cw_window_get_panel(window), "kiosk");
    cw_scoring_view_present(window, lacking);
    cw_driver_settle(window);
    cw_assert_shows(cw_window_get_panel(window), "“size”");
    cw_driver_close(window);
}

static void test_a_large_scatter_is_drawn_in_the_background(void)
{
    CwWindow *window = cw_driver_open("sample:card-fraud");
    cw_driver_set(window, "sampler", "'random-over:ratio=0.01'");
    cw_driver_set(window, "present", "true");
    CwActivity *activity = cw_session_get_activity(cw_view_get_session(window));
    GtkWidget *next = GTK_WIDGET(gtk_widget_get_template_child(
        cw_driver_find(window, CW_TYPE_PRESENTER, 0), CW_TYPE_PRESENTER, "next"));
    g_signal_emit_by_name(next, "clicked");
    g_signal_emit_by_name(next, "clicked");
    g_assert_false(cw_activity_is_busy(activity));
    g_signal_emit_by_name(next, "clicked");
    g_assert_true(cw_activity_is_busy(activity));

    /* Leaving the slide gives the work up, and scripts hear of that. */
    g_signal_emit_by_name(next, "clicked");
    g_autoptr(GVariant) busy = g_action_group_get_action_state(G_ACTION_GROUP(window), "busy");
    g_assert_false(g_variant_get_boolean(busy));
    cw_driver_press(window, "Left");
    cw_assert_shows(window, "The training rows");
    cw_driver_close(window);
}

int main(int argc, char **argv)
{
    cw_driver_init(&argc, &argv);
    g_test_add_func("/slides/grab", test_only_a_grab_is_a_what_if);
    g_test_add_func("/slides/keep-what-if", test_a_what_if_is_kept_only_on_request);
    g_test_add_func("/slides/notes-and-figures", test_own_notes_and_figures);
    g_test_add_func("/slides/organise", test_organise_and_export);
    g_test_add_func("/slides/test-table-by-action", test_a_test_table_by_action);
    g_test_add_func("/slides/apply", test_apply);
    g_test_add_func("/slides/large-scatter", test_a_large_scatter_is_drawn_in_the_background);
    return cw_driver_run();
}
