/* The Reasons page, and the ways to a row's card. */
#include "view/driver.h"

#include "support/tables.h"
#include "view/decision/actions-card.h"
#include "view/reasons/reasons-card.h"
#include "view/reasons/row-card.h"

/* Customers with many calls leave, but for one in seven; neither `region` nor `age` tells anything.
 */
static CwWindow *open_customers(void)
{
    g_autoptr(GString) table = g_string_new("customer_id,age,calls,region,risk,churn\n");
    for (guint row = 0; row < 240; row++)
        g_string_append_printf(table, "C%03u,%u,%u,%s,0.%u,%s\n", row, 20 + row % 53, row % 20,
                               row % 3 ? "north" : "south", row * 7 % 9,
                               (row % 20 >= 15) != (row % 7 == 0) ? "left" : "stayed");
    g_autofree char *path = cw_test_path("customers.csv");
    g_assert_true(g_file_set_contents(path, table->str, -1, NULL));
    return cw_driver_open(path);
}

static void assert_reads(gpointer root, const char *part)
{
    g_autofree char *text = cw_driver_read(root);
    cw_assert_contains(text, part);
}

static void type_in(CwWindow *window, GtkWidget *entry, const char *text)
{
    gtk_editable_set_text(GTK_EDITABLE(entry), text);
    cw_driver_click(entry);
    cw_driver_press(entry, "Return");
    cw_driver_settle(window);
}

static void test_a_row_and_what_if(void)
{
    CwWindow *window = open_customers();
    cw_driver_set(window, "page", "'data'");
    assert_reads(window, "The distribution of “calls”");
    cw_driver_set(window, "page", "'reasons'");
    cw_assert_shows(window, "These describe the model, and are not causes.");
    cw_assert_shows(window, "not significantly better than “calls” alone");
    GtkWidget *card = cw_driver_find(window, CW_TYPE_ROW_CARD, 0);
    type_in(window, cw_driver_find(card, GTK_TYPE_ENTRY, 0), "c019");
    assert_reads(card, "calls: 19");
    cw_assert_shows(card, "Flagged, with a score");

    type_in(window, cw_driver_find(card, GTK_TYPE_ENTRY, 1), "many");
    cw_assert_shows(card, "“many” will not do for “calls”");
    type_in(window, cw_driver_find(card, GTK_TYPE_ENTRY, 1), "2");
    cw_assert_shows(card, "Not flagged");
    g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "undo"));
    cw_driver_click(cw_driver_find_text(card, "Reset"));
    assert_reads(card, "calls: 19");

    cw_driver_set(window, "by", "'region'");
    assert_reads(window, "south; Rows: 80");
    cw_driver_set(window, "score", "'risk'");
    cw_assert_shows(window, "External scores have no reasons");
    cw_assert_shows(window, "The top tenth of the scores");
    assert_reads(window, "south; Rows: 80");
    cw_driver_close(window);
}

static GtkWidget *find_cell(GtkWidget *widget, const char *start)
{
    if (GTK_IS_INSCRIPTION(widget) && gtk_widget_get_mapped(widget)) {
        const char *text = gtk_inscription_get_text(GTK_INSCRIPTION(widget));
        return text && g_str_has_prefix(text, start) ? widget : NULL;
    }
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_cell(child, start);
    return found;
}

static void test_the_action_list_leads_to_the_card(void)
{
    CwWindow *window = open_customers();
    cw_driver_set(window, "page", "'decision'");
    cw_driver_set(window, "capacity", "'30'");
    GtkWidget *list = cw_driver_find(window, CW_TYPE_ACTIONS_CARD, 0);
    while (!find_cell(list, "calls: 19"))
        cw_driver_pause(20);
    g_autofree char *name =
        g_strdup(gtk_inscription_get_text(GTK_INSCRIPTION(find_cell(list, "C"))));
    cw_driver_click(find_cell(list, "C"));
    cw_driver_press(list, "Return");
    g_assert_cmpstr(cw_driver_state(window, "page"), ==, "reasons");
    GtkEditable *entry =
        cw_driver_find(cw_driver_find(window, CW_TYPE_ROW_CARD, 0), GTK_TYPE_ENTRY, 0);
    g_assert_cmpstr(gtk_editable_get_text(entry), ==, name);
    cw_driver_close(window);
}

int main(int argc, char **argv)
{
    cw_driver_init(&argc, &argv);
    g_test_add_func("/reasons/row", test_a_row_and_what_if);
    g_test_add_func("/reasons/list", test_the_action_list_leads_to_the_card);
    return cw_driver_run();
}
