#include "engine/base/format.h"
#include "engine/base/random.h"
#include "support/support.h"

#include <math.h>

static void test_counts_are_grouped(void)
{
    g_assert_cmpstr(cw_format_count(999).text, ==, "999");
    g_assert_cmpstr(cw_format_count(1234567).text, ==, "1,234,567");
    g_assert_cmpstr(cw_format_count(-1000).text, ==, "−1,000");
    g_assert_cmpstr(cw_format_count(-0.2).text, ==, "0");
    g_assert_cmpstr(cw_format_count(NAN).text, ==, "undefined");
}

static void test_small_numbers_keep_their_digits(void)
{
    g_assert_cmpstr(cw_format_number(0.00041234, 3).text, ==, "0.000412");
    g_assert_cmpstr(cw_format_number(0.5, 3).text, ==, "0.5");
    g_assert_cmpstr(cw_format_number(12345.678, 3).text, ==, "12,346");
    g_assert_cmpstr(cw_format_number(1.5e-12, 3).text, ==, "1.5e-12");
}

static void test_percentages_never_round_to_all_or_nothing(void)
{
    g_assert_cmpstr(cw_format_percent(0.943).text, ==, "94.3%");
    g_assert_cmpstr(cw_format_percent(0.0004).text, ==, "0.04%");
    g_assert_cmpstr(cw_format_percent(0.9998).text, ==, "99.98%");
    g_assert_cmpstr(cw_format_percent(0).text, ==, "0%");
    g_assert_cmpstr(cw_format_percent(1).text, ==, "100%");
}

static void test_exact_text_reads_back(void)
{
    g_assert_cmpstr(cw_format_exact(0.1).text, ==, "0.1");
    CwRandom random = cw_random_new(1, "exact");
    for (int i = 0; i < 2000; i++) {
        double value = cw_random_normal(&random) * pow(10, i % 60 - 30), read = 0;
        g_assert_true(cw_parse_number(cw_format_exact(value).text, &read));
        g_assert_cmpfloat(read, ==, value);
    }
}

static void test_only_plain_numbers_parse(void)
{
    const char *refused[] = {"", "abc", "1,5", "1.5x", "nan", "inf", "0x10", "1e999"};
    double value = 0;
    for (guint i = 0; i < G_N_ELEMENTS(refused); i++)
        g_assert_false(cw_parse_number(refused[i], &value));
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/format/counts", test_counts_are_grouped);
    g_test_add_func("/format/small", test_small_numbers_keep_their_digits);
    g_test_add_func("/format/percent", test_percentages_never_round_to_all_or_nothing);
    g_test_add_func("/format/exact", test_exact_text_reads_back);
    g_test_add_func("/format/parse", test_only_plain_numbers_parse);
    return g_test_run();
}
