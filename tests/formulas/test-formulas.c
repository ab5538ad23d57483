/* Formulas on four rows, worked out by hand. */
#include "engine/base/warnings.h"
#include "engine/checks/prepare.h"
#include "engine/formulas/derive.h"
#include "support/support.h"
#include "support/tables.h"

#include <string.h>

/* 5 January 2025 was a Sunday. */
static const char payments[] = "day,amount (€),items,channel,zip,label\n"
                               "05/01/2025,9,2,Web,00501,fraud\n"
                               "06/01/2025,100,0,web,10001,ok\n"
                               "31/03/2025 18:30,,4,shop,10001,ok\n"
                               "01/04/2025,1,1,,00501,fraud\n";

static CwTable *derive(CwFormulas formulas, CwPlace *fault, GError **error)
{
    g_autoptr(CwTable) base = cw_test_table(payments);
    return cw_table_derive(base, &formulas, &(CwRoles){0}, fault, NULL, error);
}

static void assert_last_column(const CwTable *table, const char *expected)
{
    g_autoptr(GString) cells = g_string_new(NULL);
    for (gsize row = 0; row < table->n_rows; row++) {
        g_autofree char *cell = cw_table_cell_text(table, row, table->n_columns - 1);
        g_string_append_printf(cells, row ? "|%s" : "%s", cell);
    }
    g_assert_cmpstr(cells->str, ==, expected);
}

static void test_values(void)
{
    const char *cases[][2] = {
        {"y=\"amount (€)\" / items", "4.5|||1"},
        {"y=1/2 + ITEMS/4", "1|0.5|1.5|0.75"},
        {"y=weekday(day)", "7|1|1|2"},
        {"y=quarter(day) * 100 + hour(day)", "100|100|118|200"},
        {"y=days_between('2025-01-01', date(day))", "4|5|89|90"},
        {"y=date(day, '+1 day')", "2025-01-06|2025-01-07|2025-04-01|2025-04-02"},
        {"y=log([amount (€)]) >= 2", "0|1||0"},
        {"y=floor(log10(1000 * items))", "3||3|3"},
        {"y=log(1000) = 3 and log2(536870912) = 29 and log(channel) is null", "1|1|1|1"},
        {"y=coalesce(date('n' || 'ow'), strftime('%' || 'Y'), items)", "2|0|4|1"},
        {"y=channel = 'WEB'", "1|1|0|"},
        {"y=zip = 10001", "0|1|1|0"},
        {"y=upper(substr(channel, 1, 1)) || items", "W2|W0|S4|"},
        {"half=items / 2\ny=case when half > 1 then 'many' else 'few' end", "few|few|many|few"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(CwTable) table = derive((CwFormulas){cases[i][0]}, NULL, &error);
        g_assert_no_error(error);
        assert_last_column(table, cases[i][1]);
    }
}

static void test_faults_are_pointed_at(void)
{
    const char *cases[][3] = {
        {"itmes * 2", "Did you mean “items”", "itmes"},
        {"items +", "ends too early", "+"},
        {"items items", "character 7", "items"},
        {"1 + random()", "no function “random”", "random"},
        {"1 + (select 1)", "query", "select"},
        {"1); drop table x; --", "character 2", ")"},
        {"julianday('now')", "clock", "'now'"},
        {"date (day, 'localtime')", "clock", "'localtime'"},
        {"day - 1", "days_between", "day"},
        {"2 * channel", "categories", "channel"},
        {"1 + substr(channel)", "substr(text, start, length)", "substr"},
        {"items - max(items)", "one row", "items - max(items)"},
        {"channel = 'web", "quote", "'web"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *entry = g_strconcat("y=", cases[i][0], NULL);
        CwPlace fault;
        g_assert_null(derive((CwFormulas){entry}, &fault, &error));
        cw_assert_contains(error->message, cases[i][0]);
        cw_assert_contains(error->message, cases[i][1]);
        g_autofree char *place = g_strndup(cases[i][0] + fault.start, fault.end - fault.start);
        g_assert_cmpstr(place, ==, cases[i][2]);
    }
}

static void test_a_filter_keeps_the_rows_numbers(void)
{
    g_autoptr(CwTable) table =
        derive((CwFormulas){.where = "items > 0\nchannel is not null"}, NULL, NULL);
    g_autoptr(CwDataset) dataset = cw_dataset_new(table, &(CwRoles){0}, FALSE, NULL, NULL);
    g_assert_cmpuint(dataset->frame->n_rows, ==, 2);
    g_assert_cmpuint(dataset->table_rows[1], ==, 2);
    g_assert_cmpuint(dataset->n_set_aside, ==, 0);
    g_autoptr(GError) error = NULL;
    g_assert_null(derive((CwFormulas){.where = "items"}, NULL, &error));
    cw_assert_contains(error->message, "true or false");
}

static void test_the_target_stays_out(void)
{
    g_autoptr(CwTable) peeking =
        derive((CwFormulas){.where = "label = 'ok' or items > 0"}, NULL, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_dataset_new(peeking, &(CwRoles){0}, FALSE, NULL, &error));
    cw_assert_contains(error->message, "the target “label”");
    g_autoptr(CwTable) cut = derive((CwFormulas){"big=items > 1"}, NULL, NULL);
    g_autoptr(CwDataset) dataset = cw_dataset_new(cut, &(CwRoles){"big"}, FALSE, NULL, NULL);
    g_assert_cmpint(dataset->roles[2], ==, CW_ROLE_IGNORED);
}

/* Alone, these rows' postcode would be a number. */
static void test_new_rows_are_read_like_the_training_rows(void)
{
    CwFormulas formulas = {"y=zip = '10001'"};
    g_autoptr(CwTable) trained = derive(formulas, NULL, NULL),
                       rows = cw_test_table("ZIP,y\n10001,7\n94105,7\n");
    g_autoptr(CwTable) made =
        cw_table_derive_alike(rows, &formulas, trained->inputs, "label", NULL, NULL);
    assert_last_column(made, "1|0");
    g_assert_cmpint(cw_table_find_column(made, "y", NULL), ==, 2);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/formulas/values", test_values);
    g_test_add_func("/formulas/faults", test_faults_are_pointed_at);
    g_test_add_func("/formulas/filter", test_a_filter_keeps_the_rows_numbers);
    g_test_add_func("/formulas/target", test_the_target_stays_out);
    g_test_add_func("/formulas/new-rows", test_new_rows_are_read_like_the_training_rows);
    return g_test_run();
}
