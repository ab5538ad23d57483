#include "engine/base/random.h"
#include "engine/values/date.h"
#include "engine/values/number.h"
#include "engine/values/words.h"
#include "support/support.h"

#include <math.h>

static void assert_as_strtod(const char *text)
{
    double value = 0;
    g_assert_true(cw_number_parse_plain(text, '.', &value));
    if (value != g_ascii_strtod(text, NULL))
        g_error("%s was read as %.17g", text, value);
}

static void test_numbers_are_exact(void)
{
    /* Halfway cases, and the edges of each way of reading. */
    static const char *const hard[] = {"9007199254740993",
                                       "9007199254740992.5",
                                       "1e23",
                                       "5e-324",
                                       "18446744073709551616",
                                       "9999999999999999999",
                                       "0e999",
                                       "1.7976931348623157e308",
                                       "4503599627370497.5",
                                       ".5",
                                       "5.",
                                       "0.000000000000000000000012345678901234567"};
    for (gsize i = 0; i < G_N_ELEMENTS(hard); i++)
        assert_as_strtod(hard[i]);
    CwRandom random = cw_random_new(1, "numbers");
    for (int i = 0; i < 200000; i++) {
        char format[8], text[128];
        g_snprintf(format, sizeof format, "%%.%d%c", 1 + i % 21, "gfe"[i / 21 % 3]);
        double value = cw_random_normal(&random) * pow(10, 40 * cw_random_uniform(&random) - 20);
        assert_as_strtod(g_ascii_formatd(text, sizeof text, format, value));
    }
}

static void test_dressed_numbers(void)
{
    static const struct {
        const char *text;
        char decimal;
        double value; /* NAN: not a number */
    } cases[] = {
        {"1,234.5", '.', 1234.5},
        {"1.234,5", ',', 1234.5},
        {"1\u00a0234,5", ',', 1234.5},
        {"1'234.5", '.', 1234.5},
        {"12,34,567", '.', 1234567},
        {"-$1,200", '.', -1200},
        {"$-3", '.', -3},
        {"12,5 €", ',', 12.5},
        {"NT$40", '.', 40},
        {"(7.25)", '.', -7.25},
        {"7-", '.', -7},
        {"−2", '.', -2},
        {"1.1%", '.', 0.011},
        {"１２．５", '.', 12.5},
        {"1,5", '.', NAN},
        {"0,123", '.', NAN},
        {"1,2345", '.', NAN},
        {"1.2.3", '.', NAN},
        {"--1", '.', NAN},
        {"1e", '.', NAN},
        {"1e999", '.', NAN},
        {"0x10", '.', NAN},
        {"inf", '.', NAN},
        {"$", '.', NAN},
        {"3+", '.', NAN},
        {"10-20", '.', NAN},
        {"", '.', NAN},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        double value = 0;
        gboolean read = cw_number_parse(cases[i].text, cases[i].decimal, NULL, &value);
        if (read ? value != cases[i].value : !isnan(cases[i].value))
            g_error("%s: read %d, as %g", cases[i].text, read, value);
    }
}

static void test_dates(void)
{
    static const char *const cases[][2] = {
        {"2024-01-31", "2024-01-31"},
        {"2024/1/31", "2024-01-31"},
        {"31.01.2024", "2024-01-31"},
        {"02/01/24", "2024-01-02"},
        {"31-Jan-99", "1999-01-31"},
        {"January 31, 2024 12:05 AM", "2024-01-31 00:05:00"},
        {"2024年1月31日", "2024-01-31"},
        {"2024-01-31T00:30:00+01:00", "2024-01-30 23:30:00"},
        {"2023-02-29", NULL},
        {"1.2.10", NULL},
        {"2024-01-31 soon", NULL},
    };
    double days = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *read =
            cw_date_parse(cases[i][0], CW_DATES_DAY_FIRST, &days) ? cw_date_to_string(days) : NULL;
        g_assert_cmpstr(read, ==, cases[i][1]);
    }
    g_assert_true(cw_date_parse("2/1/1970", CW_DATES_MONTH_FIRST, &days));
    g_assert_cmpfloat(days, ==, 31);
}

static void test_words(void)
{
    g_autofree char *key = cw_word_key("\u00a0ＣＡＦE\u0301 ");
    g_assert_cmpstr(key, ==, "café");
    g_assert_true(cw_word_is_near("fruad", "Fraud"));
    g_assert_false(cw_word_is_near("type 1", "type 2"));
    g_assert_false(cw_word_is_near("F", "M"));
    g_assert_false(cw_word_is_missing("none"));
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/values/numbers-are-exact", test_numbers_are_exact);
    g_test_add_func("/values/dressed-numbers", test_dressed_numbers);
    g_test_add_func("/values/dates", test_dates);
    g_test_add_func("/values/words", test_words);
    return g_test_run();
}
