#include "cli/cli.h"
#include "support/support.h"
#include "support/tables.h"

#define TABLE "金額,label\n1e20,ok\n1e20,ok\n1e20,\n1e20,ok\n1e20,fraud\n"
#define SMALL "x,label\n1,ok\n2,ok\n3,ok\n4,fraud\n"

static void test_inspect(void)
{
    cw_run_write("t.csv", TABLE);
    g_autoptr(JsonObject) result = cw_run_json("inspect t.csv --use 金額");
    g_assert_cmpint(json_object_get_int_member(result, "rows"), ==, 4);
    g_assert_cmpint(json_object_get_int_member(result, "unlabelled"), ==, 1);
    g_assert_cmpstr(json_object_get_string_member(result, "positive"), ==, "fraud");
    JsonObject *column =
        json_array_get_object_element(json_object_get_array_member(result, "columns"), 0);
    g_assert_cmpstr(json_object_get_string_member(column, "role"), ==, "feature");
    g_assert_cmpfloat(json_object_get_double_member(column, "mean"), ==, 1e20);
    g_assert_true(json_object_has_member(json_object_get_object_member(result, "seconds"), "read"));

    g_auto(CwRun) run = cw_run("inspect t.csv");
    cw_assert_contains(run.out, "1  金額    Number");
    cw_assert_contains(run.out, "2  label   Category");
    cw_assert_contains(run.err, "Note: 1 row has no value");
}

static gint64 rare_rows_after(const char *arguments)
{
    g_autoptr(JsonObject) result = cw_run_json(arguments);
    return json_object_get_int_member(json_object_get_object_member(result, "after"), "fraud");
}

static void test_a_study_supplies_its_options(void)
{
    cw_run_write("t.csv", SMALL);
    g_assert_cmpint(rare_rows_after("resample t.csv --sampler random-over --save s.cwstudy"), ==,
                    3);
    cw_run_write("t.csv", "gone");
    g_assert_cmpint(rare_rows_after("resample s.cwstudy --output out.csv"), ==, 3);
    g_autofree char *written = cw_run_read("out.csv");
    g_assert_cmpstr(written, ==, SMALL "4,fraud\n4,fraud\n");
    g_assert_cmpint(rare_rows_after("resample s.cwstudy --sampler none"), ==, 1);
}

static void test_mistakes(void)
{
    cw_run_write("t.csv", SMALL);
    cw_assert_run_fails("inspcet t.csv", 2, "inspcet");
    cw_assert_run_fails("inspect", 2, "FILE");
    cw_assert_run_fails("inspect t.csv --folds 3", 2, "--folds");
    cw_assert_run_fails("inspect t.csv --seed x", 2, "--seed");
    cw_assert_run_fails("resample t.csv --sampler smote --sampler tomek", 2, "only once");
    cw_assert_run_fails("inspect absent.csv", 1, "absent.csv");
    cw_assert_run_fails("resample t.csv --output ./t.csv", 1, "being read");
    g_autofree char *spared = cw_run_read("t.csv");
    g_assert_cmpstr(spared, ==, SMALL);
}

static void test_help_and_methods(void)
{
    g_auto(CwRun) help = cw_run("resample --help");
    g_assert_cmpint(help.status, ==, 0);
    cw_assert_contains(help.out, "--provenance");
    g_auto(CwRun) methods = cw_run("methods");
    cw_assert_contains(methods.out, "k=5");
    g_autoptr(JsonObject) listed = cw_run_json("methods");
    g_assert_cmpuint(json_array_get_length(json_object_get_array_member(listed, "models")), >=, 6);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/cli/inspect", test_inspect);
    g_test_add_func("/cli/a-study-supplies-its-options", test_a_study_supplies_its_options);
    g_test_add_func("/cli/mistakes", test_mistakes);
    g_test_add_func("/cli/help-and-methods", test_help_and_methods);
    return g_test_run();
}
