#include "view/driver.h"

#include "support/tables.h"
#include "view/data/column-card.h"
#include "view/data/column-list.h"
#include "view/data/data-page.h"
#include "view/data/data-warnings.h"
#include "view/data/reading-form.h"
#include "view/data/target-card.h"
#include "view/widgets/pane.h"
#include "view/widgets/rows-view.h"

static CwWindow *open_text(const char *text)
{
    g_autofree char *path = cw_test_path("table.csv");
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    CwWindow *window = cw_driver_open(path);
    cw_driver_set(window, "page", "'data'");
    return window;
}

static void click_text(CwWindow *window, gpointer root, const char *text)
{
    cw_driver_click(cw_driver_find_text(root, text));
    cw_driver_settle(window);
}

static void choose(CwWindow *window, GType within, guint list, guint option)
{
    gtk_drop_down_set_selected(
        cw_driver_find(cw_driver_find(window, within, 0), GTK_TYPE_DROP_DOWN, list), option);
    cw_driver_pause(20);
    cw_driver_settle(window);
}

/* 30 of 120 rows are frauds, and only they are refunded. */
static CwWindow *open_payments(void)
{
    g_autofree char *text = cw_test_lines("amount,refunded,<b>shop,label\n", 30,
                                          "#.1,no,a,ok\n#.2,no,b,ok\n#.3,yes,a,fraud\n,no,c#,ok\n");
    return open_text(text);
}

static void test_a_default_is_undone_with_one_click(void)
{
    CwWindow *window = open_payments();
    cw_assert_shows(window, "Flagging nobody is 75.0% accurate");
    cw_assert_shows(window, "30 missing");
    cw_assert_shows(window, "<b>shop");
    cw_assert_shows(window, "2 features");
    cw_driver_set(window, "page", "'decision'");
    click_text(window, window, "1 note on your table");
    GtkWidget *warnings = cw_driver_find(window, CW_TYPE_DATA_WARNINGS, 0);
    cw_assert_shows(warnings, "What was done to your table");
    cw_assert_shows(warnings, "“refunded” is left out as a leak");
    click_text(window, warnings, "Use Anyway");
    cw_assert_shows(warnings, "“refunded” looks like a leak, and is used by choice");
    cw_assert_shows(window, "3 features");
    click_text(window, warnings, "Revert");
    cw_assert_shows(window, "2 features");
    cw_driver_set(window, "missing", "'amount=1.1'");
    cw_assert_shows(window, "31 missing");
    click_text(window, warnings, "Revert");
    g_assert_cmpstr(cw_driver_state(window, "missing"), ==, "");
    cw_driver_close(window);
}

static void test_a_refusal_shows_no_number_until_it_is_answered(void)
{
    g_autofree char *text =
        cw_test_lines("day,x,label\n", 12,
                      "#/1/2024,#.1,ok\n#/2/2024,#.2,ok\n#/3/2024,#.3,bad\n#/4/2024,#.4,ok\n");
    CwWindow *window = open_text(text);
    g_assert_nonnull(cw_session_get_decision(cw_view_get_session(window)));
    cw_driver_set(window, "page", "'decision'");
    cw_driver_set(window, "order", "'day'");
    cw_assert_shows(window, "Does the day or the month come first?");
    g_assert_null(cw_session_get_decision(cw_view_get_session(window)));
    g_assert_null(cw_driver_find_text(window, "Specificity"));
    click_text(window, window, "Month First");
    cw_assert_shows(window,
                    "Trained on 2024-01-01 to 2024-09-04, and tested on 2024-10-01 to 2024-12-04.");
    cw_driver_close(window);
}

static void test_roles_and_classes(void)
{
    enum { TYPE, ROLE };
    CwWindow *window = open_payments();
    click_text(window, cw_driver_find(window, CW_TYPE_COLUMN_LIST, 0), "refunded");
    cw_assert_shows(window, "The classes overlap by 0%");
    choose(window, CW_TYPE_TARGET_CARD, 1, 0);
    cw_assert_shows(window, "misses every “ok”");
    choose(window, CW_TYPE_COLUMN_CARD, ROLE, 4);
    g_assert_cmpstr(cw_driver_state(window, "group"), ==, "refunded");
    choose(window, CW_TYPE_COLUMN_CARD, ROLE, 2);
    g_assert_cmpstr(cw_driver_state(window, "group"), ==, "");
    cw_assert_shows(window, "misses every “yes”");

    click_text(window, cw_driver_find(window, CW_TYPE_COLUMN_LIST, 0), "amount");
    choose(window, CW_TYPE_COLUMN_CARD, TYPE, CW_TYPE_CATEGORICAL);
    cw_assert_shows(window, "Category · 30 missing");
    cw_driver_close(window);
}

static void test_an_encoding_is_chosen(void)
{
    g_autofree char *text = cw_test_lines("caf\xe9,label\n", 12, "#.1,ok\n#.2,ok\n#.3,fraud\n");
    CwWindow *window = open_text(text);
    cw_assert_shows(window, "is not UTF-8 text");
    cw_assert_shows(window, "caf\ufffd,label");
    choose(window, CW_TYPE_READING_FORM, 0, 1);
    cw_assert_shows(cw_driver_find(window, CW_TYPE_COLUMN_LIST, 0), "café");
    cw_driver_close(window);
}

static void test_a_target_is_chosen(void)
{
    g_autofree char *text = cw_test_lines("x,sick,label\n", 12, "#.1,no,a\n#.2,no,a\n#.3,yes,a\n");
    CwWindow *window = open_text(text);
    cw_assert_shows(window, "only one class");
    choose(window, CW_TYPE_TARGET_CARD, 0, 2);
    cw_assert_shows(window, "misses every “yes”");
    cw_driver_close(window);
}

static void test_wide_rows_scroll(void)
{
    g_autofree char *names = cw_test_lines("", 40, "c#,"), *row = cw_test_lines("", 40, "#.5,");
    g_autofree char *header = g_strconcat(names, "label\n", NULL);
    g_autofree char *pair = g_strconcat(row, "ok\n", row, "fraud\n", NULL);
    g_autofree char *text = cw_test_lines(header, 10, pair);
    CwWindow *window = open_text(text);
    click_text(
        window,
        cw_driver_find(cw_driver_find(window, CW_TYPE_DATA_PAGE, 0), GTK_TYPE_STACK_SWITCHER, 0),
        "Rows");
    cw_driver_pause(100);
    GtkWidget *rows = cw_driver_find(window, CW_TYPE_ROWS_VIEW, 0);
    g_assert_cmpstr(gtk_inscription_get_text(cw_driver_find(rows, GTK_TYPE_INSCRIPTION, 1)), ==,
                    "1.5");
    cw_driver_click(rows);
    cw_driver_press(rows, "Right Right");
    g_assert_cmpstr(gtk_inscription_get_text(cw_driver_find(rows, GTK_TYPE_INSCRIPTION, 1)), ==,
                    "3.5");
    cw_rows_view_reveal(CW_ROWS_VIEW(rows), 41);
    cw_assert_shows(rows, "label");
    cw_driver_close(window);
}

int main(int argc, char **argv)
{
    cw_driver_init(&argc, &argv);
    g_test_add_func("/data/undo-a-default", test_a_default_is_undone_with_one_click);
    g_test_add_func("/data/refusal", test_a_refusal_shows_no_number_until_it_is_answered);
    g_test_add_func("/data/roles-and-classes", test_roles_and_classes);
    g_test_add_func("/data/an-encoding-is-chosen", test_an_encoding_is_chosen);
    g_test_add_func("/data/a-target-is-chosen", test_a_target_is_chosen);
    g_test_add_func("/data/wide-rows-scroll", test_wide_rows_scroll);
    return cw_driver_run();
}
