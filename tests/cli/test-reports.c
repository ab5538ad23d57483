#include "cli/cli.h"
#include "support/support.h"

#include <string.h>

#define STUDY " sample:two-columns --sampler smote --cost-fn 900 --cost-fp 100"

static void assert_file_starts(const char *name, const char *magic)
{
    g_autofree char *content = cw_run_read(name);
    g_assert_true(g_str_has_prefix(content, magic));
}

static double saving_of(JsonObject *result)
{
    return json_object_get_double_member(json_object_get_object_member(result, "verdict"),
                                         "saving");
}

static void test_report_agrees_with_compare(void)
{
    g_autoptr(JsonObject) compared = cw_run_json("compare" STUDY);
    g_autoptr(JsonObject) reported = cw_run_json("report" STUDY " --title Loans --output deck.PDF");
    g_assert_cmpfloat(saving_of(reported), ==, saving_of(compared));
    JsonObject *cover =
        json_array_get_object_element(json_object_get_array_member(reported, "slides"), 0);
    g_assert_cmpstr(json_object_get_string_member(cover, "title"), ==, "Loans");
    assert_file_starts("deck.PDF", "%PDF");
}

static void assert_repeats(const char *options)
{
    g_autofree char *line = g_strconcat("report ./-rows.csv --output deck.pdf ", options, NULL);
    g_autoptr(JsonObject) reported = cw_run_json(line);
    JsonArray *words = json_object_get_array_member(reported, "command");
    g_autoptr(GString) command = g_string_new(NULL);
    for (guint i = 0; i < json_array_get_length(words); i++) {
        g_autofree char *word = g_shell_quote(json_array_get_string_element(words, i));
        g_string_append_printf(command, "%s ", word);
    }
    g_autoptr(JsonObject) repeated = cw_run_json(command->str);
    JsonObject *recommended =
        json_array_get_object_element(json_object_get_array_member(reported, "results"),
                                      json_object_get_int_member(reported, "recommended"));
    /* `score` has a result for each column. */
    JsonObject *result =
        json_object_has_member(repeated, "results")
            ? json_array_get_object_element(json_object_get_array_member(repeated, "results"), 0)
            : repeated;
    g_assert_true(json_object_equal(json_object_get_object_member(result, "metrics"),
                                    json_object_get_object_member(recommended, "metrics")));
}

static void test_the_command_repeats(void)
{
    g_autoptr(GString) rows = g_string_new("x;day;it's noise;risk;label\n");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint i = 0; i < 300; i++) {
        int x = g_rand_int_range(random, 0, 90) + (i % 5 ? 0 : 40);
        g_string_append_printf(rows, "%d;%d;%d;%d;%s\n", i % 11 ? x : -7,
                               g_rand_int_range(random, 1, 8), g_rand_int_range(random, 0, 999),
                               x + g_rand_int_range(random, 0, 30), i % 5 ? "well" : "ill");
    }
    cw_run_write("-rows.csv", rows->str);
    assert_repeats(
        "--sampler smote --model logistic:c=0.3 --categorical day --ignore \"it's noise\" --missing x=-7 --scale robust --folds 4 --repeats 2 --seed 5 --cost-fn 9 --prevalence 0.05 --threshold f1");
    assert_repeats("--score risk --threshold recall:0.8 --seed 2");
}

static void test_plot_formats(void)
{
    static const char *const cases[][3] = {
        {"scatter --side-by-side --dark", "a.png", "\x89PNG"},
        {"pr", "a.svg", "<?xml"},
        {"change --class fraud", "a.pdf", "%PDF"},
        {"gallery --sampler tomek", "b.png", "\x89PNG"},
        {"close-up", "d.svg", "<?xml"},
        {"winners", "b.svg", "<?xml"},
        {"sweep --setting SMOTE:k", "c.svg", "<?xml"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line =
            g_strdup_printf("plot" STUDY " --width 400 --height 300 --figure %s --output %s",
                            cases[i][0], cases[i][1]);
        g_autoptr(JsonObject) result = cw_run_json(line);
        assert_file_starts(cases[i][1], cases[i][2]);
    }
    g_autofree char *svg = cw_run_read("a.svg");
    g_assert_nonnull(strstr(svg, "viewBox=\"0 0 400 300\""));
}

static void test_points_and_saved_axes(void)
{
    cw_run_write("t.csv", "a,b,label\n1.5,2,no\n2.5,2,no\n4.5,3,no\n5,3,yes\n9.5,1,yes\n");
    g_autoptr(JsonObject) first = cw_run_json(
        "plot t.csv --x B --y a --sampler tomek --plain --output a.png --save t.cwstudy");
    g_autoptr(JsonObject) again =
        cw_run_json("plot t.cwstudy --plain --output a.png --points p.csv");
    g_assert_cmpstr(json_object_get_string_member(again, "axes"), ==, "columns");
    g_autofree char *points = cw_run_read("p.csv");
    g_assert_nonnull(
        strstr(points, "x,y,label,cw_id,cw_origin,cw_parent,cw_partner,cw_removed,flagged,shaded"));
    g_assert_nonnull(strstr(points, "3,4.5,no,3,input,,4,tomek,,"));
    cw_assert_run_fails("plot t.cwstudy --figure close-up --row 6 --output a.png", 1, "no row 6");
    cw_assert_run_fails("plot t.cwstudy --figure roc --points p.csv --output a.png", 2,
                        "Only the scatter");
}

static void test_refusals(void)
{
    cw_assert_run_fails("report" STUDY " --output deck.ppt", 2, ".pdf or .pptx");
    cw_assert_run_fails("report" STUDY " --x 1 --y height --output a.pdf", 1, "“height”");
    cw_assert_run_fails("report" STUDY " --x 1 --output a.pdf", 2, "both --x and --y");
    cw_assert_run_fails("plot" STUDY " --figure pie --output a.png", 2, "“leaderboard”");
    cw_assert_run_fails("plot" STUDY " --figure sweep --setting depth --output a.png", 2,
                        "“smote:k”");
    cw_assert_run_fails("plot" STUDY " --width 5 --output a.png", 2, "--width");
    cw_assert_run_fails("plot" STUDY " --x 1 --output a.png", 2, "both --x and --y");
    cw_assert_run_fails("plot" STUDY " --sampler tomek --figure roc --output a.png", 2,
                        "one scenario");
    cw_assert_run_fails("plot" STUDY " --x 1 --y height --output a.png", 1, "“height”");
    cw_assert_run_fails("plot" STUDY " --figure learnt --output a.png", 1, "learns from the rows");
    cw_assert_run_fails("plot sample:two-columns --figure change --output a.png", 1, "resampling");
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/cli/report", test_report_agrees_with_compare);
    g_test_add_func("/cli/plot", test_plot_formats);
    g_test_add_func("/cli/points", test_points_and_saved_axes);
    g_test_add_func("/cli/command-repeats", test_the_command_repeats);
    g_test_add_func("/cli/report-and-plot-refusals", test_refusals);
    return g_test_run();
}
