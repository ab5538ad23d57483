#include "cli/cli.h"
#include "support/support.h"
#include "support/tables.h"

#include <locale.h>
#include <string.h>

typedef struct {
    const char *language;
    const char *threshold, *refusal;
} Language;

/* A locale in which the C library heeds LANGUAGE, or NULL. */
static const char *translating_locale(void)
{
    if (setlocale(LC_MESSAGES, "en_US.UTF-8"))
        return "en_US.UTF-8";
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 39
    return NULL;
#else
    return "C.UTF-8";
#endif
}

static void test_language(gconstpointer data)
{
    const Language *expected = data;
    const char *locale = translating_locale();
    if (!locale) {
        g_test_skip("No locale that allows translations is installed");
        return;
    }
    g_autofree char *launcher =
        g_strdup_printf("env LC_ALL=%s LANGUAGE=%s", locale, expected->language);
    g_auto(CwRun) tables =
        cw_run_through(launcher, "evaluate sample:card-fraud --folds 2 --cost-fn 500");
    cw_assert_contains(tables.out, expected->threshold);
    g_assert_null(strchr(tables.out, '{'));

    /* This message takes its arguments in another order than the English. */
    g_auto(CwRun) refused =
        cw_run_through(launcher, "evaluate sample:card-fraud --sampler tomek:remove=x");
    cw_assert_contains(refused.err, expected->refusal);

    /* GLib's own message would name a temporary file. */
    g_auto(CwRun) unsaved =
        cw_run_through(launcher, "inspect sample:card-fraud --save no/a.cwstudy");
    cw_assert_contains(unsaved.err, "no/a.cwstudy");
    g_assert_null(strstr(unsaved.err, "a.cwstudy."));
}

int main(int argc, char **argv)
{
    static const Language taiwan = {"zh_TW", "門檻：", "tomek 的設定「remove」不能是「x」"};
    static const Language china = {"zh_CN", "阈值：", "tomek 的设置“remove”不能是“x”"};
    cw_test_init(&argc, &argv);
    g_test_add_data_func("/languages/zh_TW", &taiwan, test_language);
    g_test_add_data_func("/languages/zh_CN", &china, test_language);
    return g_test_run();
}
