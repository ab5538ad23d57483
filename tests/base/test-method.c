#include "engine/base/method.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

static const CwChoice sides[] = {{"left", "Left"}, {"both", "Both"}, {NULL}};
static const CwParam k = {"k", "Neighbours", "", CW_PARAM_WHOLE, 1, 100, 5};
static const CwParam ratio = {"ratio", "Ratio", "", CW_PARAM_REAL, 0.001, 10, NAN};
static const CwParam side = {"side", "Side", "", CW_PARAM_CHOICE, .choices = sides};
static const CwParam counts = {"counts", "Counts", "", CW_PARAM_COUNTS};
static const CwMethodInfo info = {"demo", "Demo", "", "", {&k, &ratio, &side, &counts}};
static const CwMethodInfo *const known[] = {&info, NULL};

static void test_text_round_trips(void)
{
    CwMethod method;
    g_assert_true(cw_method_parse(&method, known, " Demo: Side = BOTH, ratio=0.25", NULL));
    g_assert_cmpfloat(cw_method_get(&method, "k"), ==, 5);
    g_autofree char *brief = cw_method_to_string(&method, FALSE);
    g_autofree char *full = cw_method_to_string(&method, TRUE);
    g_autofree char *label = cw_method_label(&method, TRUE);
    g_assert_cmpstr(brief, ==, "demo:ratio=0.25,side=both");
    g_assert_cmpstr(full, ==, "demo:k=5,ratio=0.25,side=both");
    g_assert_cmpstr(label, ==, "Demo (ratio 0.25, side both)");
}

static void test_mistakes_are_named(void)
{
    const char *cases[][2] = {
        {"smoke", "smoke"},
        {"demo:kk=1", "kk"},
        {"demo:k=0", "from 1 to 100"},
        {"demo:k=2.5", "whole"},
        {"demo:side=up", "left, both"},
        {"demo:ratio=0,5", "ratio"},
        {"demo:k", "name=value"},
        {"demo:counts=a", "rows per class"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        CwMethod method;
        g_autoptr(GError) error = NULL;
        g_assert_false(cw_method_parse(&method, known, cases[i][0], &error));
        g_assert_error(error, CW_ERROR, CW_ERROR_USAGE);
        g_assert_nonnull(strstr(error->message, cases[i][1]));
    }
}

static void test_labels_may_hold_separators(void)
{
    CwMethod method = cw_method_default(&info), parsed;
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(CwClassCount));
    CwClassCount entries[] = {{"a/b:c,d+e=f", 500}, {"盜刷", 7}};
    g_array_append_vals(wanted, entries, 2);
    cw_method_set_counts(&method, wanted);
    g_autofree char *text = cw_method_to_string(&method, FALSE);
    g_assert_true(cw_method_parse(&parsed, known, text, NULL));
    g_autoptr(GArray) read = cw_method_counts(&parsed);
    g_assert_cmpuint(read->len, ==, 2);
    for (guint i = 0; i < 2; i++) {
        g_assert_cmpstr(g_array_index(read, CwClassCount, i).label, ==, entries[i].label);
        g_assert_cmpuint(g_array_index(read, CwClassCount, i).rows, ==, entries[i].rows);
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/method/round-trip", test_text_round_trips);
    g_test_add_func("/method/mistakes", test_mistakes_are_named);
    g_test_add_func("/method/counts", test_labels_may_hold_separators);
    return g_test_run();
}
