#include "engine/base/runtime.h"

#include "config.h"
#include "engine/base/i18n.h"

#include <cblas.h>
#include <locale.h>
#include <signal.h>

char *cw_runtime_data_path(const char *name)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "");
    g_autofree char *beside = g_build_filename(folder, "..", "share", name, NULL);
    if (program && g_file_test(beside, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&beside);
    return g_build_filename(CW_DATADIR, name, NULL);
}

char *cw_runtime_locale_path(void)
{
    /* The variable lets a build that is not installed show its translations. */
    const char *uninstalled = g_getenv("COUNTERWEIGHT_LOCALEDIR");
    return uninstalled ? g_strdup(uninstalled) : cw_runtime_data_path("locale");
}

const char *cw_runtime_language(void)
{
    /* Translators: the tag of your own language and region, such as zh-TW. It chooses fonts. */
    return C_("language tag", "en-GB");
}

void cw_runtime_init(void)
{
    setlocale(LC_ALL, "");
    /* Libraries print and parse numbers too, and files must not depend on the locale. */
    setlocale(LC_NUMERIC, "C");

    g_autofree char *catalogues = cw_runtime_locale_path();
    bindtextdomain(CW_GETTEXT_DOMAIN, catalogues);
    bind_textdomain_codeset(CW_GETTEXT_DOMAIN, "UTF-8");
    textdomain(CW_GETTEXT_DOMAIN);
    /* Han characters have a shape for each region. Fontconfig goes by the locale, which need not be
     * that of the messages, and would then set Chinese in a Japanese font. */
    if (!g_str_has_prefix(cw_runtime_language(), "en"))
        g_setenv("FC_LANG", cw_runtime_language(), FALSE);

    /* A write past the file-size limit should fail with a message, not kill the program. */
    signal(SIGXFSZ, SIG_IGN);
    /* Parallelism belongs to the engine's pool, whose sums have a fixed order. */
    openblas_set_num_threads(1);
}
