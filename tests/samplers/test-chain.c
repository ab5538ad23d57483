#include "samplers/sampling.h"

static void assert_reads_as(const char *text, const char *expected)
{
    CwChain chain;
    g_assert_true(cw_chain_parse(&chain, text, NULL));
    g_autofree char *written = cw_chain_to_string(&chain, FALSE);
    g_assert_cmpstr(written, ==, expected);

    g_autofree char *in_full = cw_chain_to_string(&chain, TRUE);
    g_assert_true(cw_chain_parse(&chain, in_full, NULL));
    g_autofree char *again = cw_chain_to_string(&chain, FALSE);
    g_assert_cmpstr(again, ==, expected);
}

static void test_parse(void)
{
    assert_reads_as("none", "none");
    assert_reads_as(" SMOTE:k=5,ratio=0.5 + none + tomek ", "smote:ratio=0.5+tomek");
    assert_reads_as("smote-tomek", "smote+tomek:remove=both");
    assert_reads_as("smote-enn:k=7", "smote:k=7+enn:remove=both");
    assert_reads_as("nearmiss:version=3,ratio=1", "nearmiss:version=3,ratio=1");
    assert_reads_as("random-over:counts=a%2Bb:30/c:40", "random-over:counts=a%2Bb:30/c:40");
}

static void test_refusals(void)
{
    const char *cases[][2] = {
        {"smoke", "*smoke*smote*"},
        {"smote+", "*empty step*"},
        {"smote:ratio=-1", "*ratio*"},
        {"none:k=1", "*no settings*"},
        {"nearmiss:version=4", "*1, 2, 3*"},
        {"enn+enn+enn+enn+enn+enn+enn+smote-enn", "*at most 8*"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        CwChain chain;
        g_autoptr(GError) error = NULL;
        g_assert_false(cw_chain_parse(&chain, cases[i][0], &error));
        g_assert_error(error, CW_ERROR, CW_ERROR_USAGE);
        g_assert_true(g_pattern_match_simple(cases[i][1], error->message));
    }
}

static void test_labels(void)
{
    CwChain chain = {0};
    g_autofree char *none = cw_chain_label(&chain, TRUE);
    g_assert_cmpstr(none, ==, "No resampling");
    g_assert_true(cw_chain_parse(&chain, "smote:k=7+tomek", NULL));
    g_autofree char *detailed = cw_chain_label(&chain, TRUE);
    g_assert_cmpstr(detailed, ==, "SMOTE (neighbours 7) + Tomek links");
}

static void test_descriptors(void)
{
    for (const CwMethodInfo *const *info = cw_samplers(); *info; info++) {
        g_assert_true(g_str_has_suffix((*info)->help, "."));
        g_assert_true(g_str_has_suffix((*info)->drawback, "."));
        for (guint i = 0; i < cw_method_info_n_params(*info); i++) {
            const CwParam *param = (*info)->params[i];
            g_assert_true(g_str_has_suffix(param->help, "."));
            g_assert_false(param->fallback < param->min || param->fallback > param->max);
        }
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/chain/parse", test_parse);
    g_test_add_func("/chain/refusals", test_refusals);
    g_test_add_func("/chain/labels", test_labels);
    g_test_add_func("/chain/descriptors", test_descriptors);
    return g_test_run();
}
