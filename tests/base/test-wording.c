#include "engine/base/format.h"
#include "engine/base/i18n.h"
#include "engine/base/job.h"
#include "engine/base/placeholders.h"
#include "engine/base/plural-rule.h"
#include "engine/base/runtime.h"
#include "engine/base/wording.h"
#include "support/support.h"
#include "support/tables.h"

#include <gio/gio.h>
#include <math.h>

#define ITEMS 2000

static CwWording wording_in(const char *language)
{
    g_autoptr(GError) error = NULL;
    CwWording wording = {.catalogue = cw_catalogue_find(language, &error)};
    g_assert_no_error(error);
    return wording;
}

static void test_scopes_nest(void)
{
    CwWording taiwan = wording_in("zh_TW"), english = wording_in("en");
    {
        g_auto(CwWordingScope) outer = cw_wording_push(&taiwan);
        g_assert_cmpstr(cw_runtime_language(), ==, "zh-TW");
        {
            g_auto(CwWordingScope) inner = cw_wording_push(&english);
            g_assert_cmpstr(cw_runtime_language(), ==, "en-GB");
            g_assert_cmpstr(ngettext("a pear", "pears", 1), ==, "a pear");
            g_assert_cmpstr(ngettext("a pear", "pears", 0), ==, "pears");
        }
        g_assert_cmpstr(cw_runtime_language(), ==, "zh-TW");
        g_assert_cmpstr(_("in no catalogue"), ==, "in no catalogue");
        g_assert_cmpstr(C_("test", "in no catalogue"), ==, "in no catalogue");
    }
    g_assert_null(cw_wording_current()->catalogue);
    g_assert_cmpstr(cw_runtime_language(), ==, "en-GB");
}

typedef struct {
    const char *language, *tag, *undefined;
    CwPool *pool;
    int *arrived;
} Speaker;

static void speak(gsize begin, gsize end, gpointer data)
{
    const Speaker *self = data;
    g_assert_cmpstr(cw_runtime_language(), ==, self->tag);
    CwText text = cw_format_count(NAN);
    g_assert_cmpstr(text.text, ==, self->undefined);
    g_thread_yield();
}

static gpointer speak_on_the_pool(gpointer data)
{
    Speaker *self = data;
    CwWording wording = self->language ? wording_in(self->language) : (CwWording){0};
    g_auto(CwWordingScope) scope = cw_wording_push(&wording);
    g_atomic_int_inc(self->arrived);
    while (g_atomic_int_get(self->arrived) < 3)
        g_thread_yield();
    g_autoptr(CwJob) job = cw_job_new(self->pool, 0, NULL);
    g_assert_true(cw_job_for(job, 1, ITEMS, 1, speak, self, NULL));
    return NULL;
}

static void test_threads_speak_their_own_languages(void)
{
    CwPool *pool = cw_pool_new(4);
    int arrived = 0;
    Speaker taiwan = {"zh_TW", "zh-TW", "無定義", pool, &arrived};
    Speaker china = {"zh_CN", "zh-CN", "无定义", pool, &arrived};
    GThread *first = g_thread_new("taiwan", speak_on_the_pool, &taiwan);
    GThread *second = g_thread_new("china", speak_on_the_pool, &china);
    speak_on_the_pool(&(Speaker){NULL, "en-GB", "undefined", pool, &arrived});
    g_thread_join(first);
    g_thread_join(second);
    cw_pool_free(pool);
}

static void test_nouns_fill_sentences(void)
{
    CwWording wording = {.nouns = {[CW_NOUN_ROWS] = "{flags} 100%s", [CW_NOUN_FLAGS] = "calls"}};
    g_auto(CwWordingScope) scope = cw_wording_push(&wording);
    g_autofree char *text =
        cw_fill("{rows}, {flags}, {positives}, {negatives}, {row}", "negatives", "7", NULL);
    g_assert_cmpstr(text, ==, "{flags} 100%s, calls, positives, 7, {row}");
}

static void test_chinese_is_spaced_whatever_is_put_in(void)
{
    const char *cases[][3] = {{"共 {x} 筆", "客戶", "共客戶筆"},
                              {"共{x}筆", "12", "共 12 筆"},
                              {"結果：{x}。", "SMOTE", "結果：SMOTE。"},
                              {"Flag {x} now", "客戶", "Flag 客戶 now"}};
    CwWording wording = {.catalogue = cw_catalogue_find("zh_TW", NULL)};
    g_auto(CwWordingScope) scope = cw_wording_push(&wording);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = cw_fill(cases[i][0], "x", cases[i][1], NULL);
        g_assert_cmpstr(text, ==, cases[i][2]);
    }
}

/* Polish, as in the gettext manual: 1 plik, 2–4 pliki, 5–21 plików, 22–24 pliki. */
#define POLISH "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;"

static void test_plural_rules(void)
{
    static const struct {
        const char *rule;
        gulong count, form;
    } cases[] = {
        {"0;", 5, 0},    {"(n != 1);", 1, 0}, {"(n != 1);", 0, 1},      {"n>1", 0, 0},
        {"n>1", 2, 1},   {"!n", 0, 1},        {"10 - n - 2 * 3", 1, 3}, {"n / 2 + 1", 7, 4},
        {"7 % n", 0, 0}, {POLISH, 1, 0},      {POLISH, 4, 1},           {POLISH, 5, 2},
        {POLISH, 12, 2}, {POLISH, 21, 2},     {POLISH, 22, 1},          {POLISH, 112, 2},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpuint(cw_plural_form(cases[i].rule, cases[i].count), ==, cases[i].form);
}

/* Compiles a Polish catalogue, and installs its first `share` as that of `language`. */
static const CwCatalogue *install(const char *language, const char *order, double share,
                                  GError **error)
{
    g_autofree char *root = cw_test_path(""), *source = cw_test_path("pl.po");
    g_autofree char *folder = g_build_filename(root, language, "LC_MESSAGES", NULL);
    g_autofree char *path = g_build_filename(folder, "counterweight.mo", NULL), *bytes = NULL;
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents(source,
                        "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n"
                        "Plural-Forms: nplurals=3; plural=" POLISH "\\n\"\n"
                        "msgid \"file\"\nmsgid_plural \"files\"\n"
                        "msgstr[0] \"plik\"\nmsgstr[1] \"pliki\"\nmsgstr[2] \"plików\"\n",
                        -1, NULL);
    const char *argv[] = {"msgfmt", order, "-o", path, source, NULL};
    g_autoptr(GSubprocess) msgfmt = g_subprocess_newv(argv, G_SUBPROCESS_FLAGS_NONE, NULL);
    g_assert_true(g_subprocess_wait_check(msgfmt, NULL, NULL));
    gsize size = 0;
    g_file_get_contents(path, &bytes, &size, NULL);
    g_file_set_contents(path, bytes, (gssize)(share * size), NULL);

    g_autofree char *usual = cw_runtime_locale_path();
    g_setenv("COUNTERWEIGHT_LOCALEDIR", root, TRUE);
    const CwCatalogue *catalogue = cw_catalogue_find(language, error);
    g_setenv("COUNTERWEIGHT_LOCALEDIR", usual, TRUE);
    return catalogue;
}

static void test_plural_forms_in_either_byte_order(void)
{
    const CwWording wordings[] = {{install("pl", "--endianness=little", 1, NULL)},
                                  {install("pl_PL", "--endianness=big", 1, NULL)}};
    for (gsize i = 0; i < G_N_ELEMENTS(wordings); i++) {
        g_auto(CwWordingScope) scope = cw_wording_push(&wordings[i]);
        g_assert_cmpstr(ngettext("file", "files", 1), ==, "plik");
        g_assert_cmpstr(ngettext("file", "files", 23), ==, "pliki");
        g_assert_cmpstr(ngettext("file", "files", 25), ==, "plików");
    }
}

static void test_missing_and_damaged_catalogues(void)
{
    const char *absent[] = {"tlh", "", "zh_TW/../zh_CN", "\xff"};
    for (gsize i = 0; i < G_N_ELEMENTS(absent); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(cw_catalogue_find(absent[i], &error));
        g_assert_error(error, CW_ERROR, CW_ERROR_USAGE);
    }
    for (int tenths = 0; tenths < 10; tenths++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(install("cut", "--endianness=little", tenths / 10.0, &error));
        cw_assert_contains(error->message, "“cut” is damaged");
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/wording/scopes", test_scopes_nest);
    g_test_add_func("/wording/nouns", test_nouns_fill_sentences);
    g_test_add_func("/wording/chinese-spacing", test_chinese_is_spaced_whatever_is_put_in);
    g_test_add_func("/wording/plural-rules", test_plural_rules);
    g_test_add_func("/wording/plural-forms", test_plural_forms_in_either_byte_order);
    g_test_add_func("/wording/refusals", test_missing_and_damaged_catalogues);
    g_test_add_func("/wording/threads", test_threads_speak_their_own_languages);
    return g_test_run();
}
