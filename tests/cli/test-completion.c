#include "cli/cli.h"
#include "support/support.h"

/* `expected` holds the offers without their meanings, each followed by a space. */
static void assert_offers(const char *words, const char *expected)
{
    g_autofree char *arguments = g_strconcat("--complete ", words, NULL);
    g_auto(CwRun) run = cw_run(arguments);
    g_assert_cmpint(run.status, ==, 0);
    g_autoptr(GRegex) meaning = g_regex_new("(\t.*)?\n", 0, 0, NULL);
    g_autofree char *offers = g_regex_replace_literal(meaning, run.out, -1, 0, " ", 0, NULL);
    g_assert_cmpstr(offers, ==, expected);
}

static void test_commands_and_options(void)
{
    assert_offers("counterweight-cli ins", "inspect ");
    assert_offers("counterweight-cli --v", "--version ");
    assert_offers("counterweight-cli evaluate a.csv --cost-f",
                  "--cost-fn-column --cost-fp-column --cost-fn --cost-fp ");
    assert_offers("counterweight-cli inspect a.csv --cost-a", "");
    assert_offers("counterweight-cli methods ''", "--json --help ");
    assert_offers("counterweight-cli nonsense ''", "");
    assert_offers("counterweight --", "--target --version --help ");
    assert_offers("", "");
}

static void test_files(void)
{
    assert_offers("counterweight-cli inspect ''", ":files ");
    assert_offers("counterweight-cli inspect --seed 3 sample:c", "sample:card-fraud :files ");
    assert_offers("counterweight-cli resample a.csv --output ''", ":files ");
    assert_offers("counterweight-cli resample a.csv --seed ''", "");
}

static void test_values(void)
{
    assert_offers("counterweight-cli evaluate a.csv --model fo", "forest ");
    assert_offers("counterweight-cli evaluate a.csv --sampler smote:k=3+to", "smote:k=3+tomek ");
    assert_offers("counterweight-cli evaluate a.csv --scale=r", "--scale=robust ");
    assert_offers("counterweight-cli compare a.csv --rank-by ro", "roc_auc ");
}

static void test_columns(void)
{
    cw_run_write("a.csv", "net pay,name,class\n1,x,yes\n2,y,no\n3,z,no\n");
    assert_offers("counterweight-cli inspect a.csv --ignore n", "net pay name ");
    assert_offers("counterweight a.csv --target c", "class ");
    assert_offers("counterweight missing.csv --target ''", "");
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/completion/commands-and-options", test_commands_and_options);
    g_test_add_func("/completion/files", test_files);
    g_test_add_func("/completion/values", test_values);
    g_test_add_func("/completion/columns", test_columns);
    return g_test_run();
}
