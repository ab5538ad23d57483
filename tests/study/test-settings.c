/* What must hold of every entry in the table of settings, and of the cache that rests on them. */
#include "engine/study/stages.h"
#include "engine/study/study-json.h"
#include "support/support.h"
#include "support/tables.h"

#include <string.h>

/* A value other than the default, as cw_setting_get() gives it back. */
static const char *const examples[][2] = {
    {"target", "y"},
    {"positive", "a b"},
    {"ignore", "x\nz"},
    {"use", "x"},
    {"categorical", "x"},
    {"numeric", "x"},
    {"type", "a=b=date"},
    {"tidy", "typos\nduplicates"},
    {"accept", "leak:x"},
    {"missing", "x=-1\n?"},
    {"not-missing", "NA"},
    {"encoding", "BIG5"},
    {"delimiter", "tab"},
    {"decimal", ","},
    {"header-row", "0"},
    {"dates", "month-first"},
    {"sampler", "smote:k=3+tomek"},
    {"model", "forest"},
    {"score", "x"},
    {"scale", "robust"},
    {"folds", "7"},
    {"repeats", "3"},
    {"seed", "9223372036854775807"},
    {"group", "x"},
    {"order", "x"},
    {"cost-fn", "12.345"},
    {"cost-fp", "1e-07"},
    {"cost-matrix", "a%3Ab:c=2.5"},
    {"currency", "€"},
    {"threshold", "recall:0.9"},
    {"prevalence", "0.001"},
    {"split", "2025-02-15"},
    {"gap", "7"},
    {"purpose", "churn"},
    {"cost-fn-column", "x"},
    {"cost-fp-column", "x"},
    {"cost-action", "6.5"},
    {"success", "0.3"},
    {"flag-by", "score"},
    {"baseline", "x=<=5"},
    {"date", "x"},
    {"per", "quarter"},
    {"volume", "90000"},
    {"capacity", "60/day"},
    {"name", "rows=customers\nflags=calls"},
    {"id", "x"},
    {"by", "x"},
    {"derive", "a=x / 2\nb=a + 1"},
    {"where", "x > 0"},
    {"sheet", "2"},
    {"axes", "map"},
    {"x", "x"},
    {"y", "x"},
    {"rank-by", "f1"},
    {"title", "R&D"},
    {"audience", "executive"},
    {"language", "zh_TW"},
};

static const char *example_of(const CwSetting *setting)
{
    for (gsize i = 0; i < G_N_ELEMENTS(examples); i++)
        if (g_str_equal(examples[i][0], setting->name))
            return examples[i][1];
    g_error("Add an example of the setting “%s”.", setting->name);
}

static CwStudy *study_of(const char *table)
{
    g_autoptr(CwSource) source = cw_test_source(table);
    return cw_study_new(source);
}

static void assert_value(const CwSetting *setting, const CwStudy *study)
{
    g_autofree char *text = cw_setting_get(setting, study);
    g_assert_cmpstr(text, ==, example_of(setting));
}

static void assert_is_saved(const CwSetting *setting, const CwStudy *study)
{
    char *text = cw_study_json_write(study);
    g_autoptr(GBytes) json = g_bytes_new_take(text, strlen(text));
    g_autoptr(GError) error = NULL;
    g_autoptr(CwStudy) read = cw_study_json_read(json, json, NULL, NULL, &error);
    g_assert_no_error(error);
    assert_value(setting, read);
}

static void test_every_option_is_kept(void)
{
    g_autoptr(CwStudy) plain = study_of("x,y\n");
    for (const CwSetting *setting = cw_settings(); setting->name; setting++) {
        if (!setting->takes || setting->kind->held == CW_HELD_SOURCE)
            continue;
        g_test_message("%s", setting->name);
        g_autoptr(CwStudy) edited = cw_study_copy(plain);
        g_assert_true(cw_setting_set(setting, edited, example_of(setting), NULL));
        g_autoptr(CwStudy) copy = cw_study_copy(edited);
        assert_value(setting, copy);
        assert_is_saved(setting, copy);
        g_assert_true(cw_study_equal(edited, copy));
        g_assert_false(cw_study_equal(edited, plain));
        g_assert_cmpstr(cw_settings_edited(plain, edited)->label, ==, setting->label);

        g_assert_true(cw_setting_set(setting, edited, "", NULL));
        g_autofree char *now = cw_setting_get(setting, edited),
                        *usual = cw_setting_get(setting, plain);
        g_assert_cmpstr(now, ==, usual);
        assert_value(setting, copy);
    }
}

static void test_the_help_names_the_default(void)
{
    for (const CwSetting *setting = cw_settings(); setting->name; setting++) {
        g_autofree char *said = g_strconcat("(default: ", setting->fallback, ")", NULL);
        if (setting->fallback)
            cw_assert_contains(setting->help, said);
    }
}

static gboolean changes_key(const CwStage *stage, const char *name)
{
    g_autoptr(CwStudy) plain = study_of("x,y\n"), edited = cw_study_copy(plain);
    const CwSetting *setting = cw_setting_find(name);
    g_assert_true(cw_setting_set(setting, edited, example_of(setting), NULL));
    g_autofree char *before = cw_stage_key(stage, plain, NULL),
                    *after = cw_stage_key(stage, edited, NULL);
    return !g_str_equal(before, after);
}

static void test_keys_follow_the_inputs(void)
{
    const CwStage *stages[] = {&cw_stage_table, &cw_stage_dataset, &cw_stage_sample};
    const struct {
        const char *name;
        guint first_stage;
    } cases[] = {{"missing", 0}, {"decimal", 0}, {"ignore", 1},  {"accept", 1}, {"group", 1},
                 {"scale", 2},   {"seed", 2},    {"sampler", 2}, {"model", 3},  {"cost-fn", 3}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        for (guint stage = 0; stage < G_N_ELEMENTS(stages); stage++)
            g_assert_cmpint(changes_key(stages[stage], cases[i].name), ==,
                            stage >= cases[i].first_stage);
}

typedef struct {
    gsize bytes;
    gconstpointer held; /* something of 1,000 bytes that it keeps alive, or NULL */
} Result;

static void weigh(gconstpointer data, CwFootprint *footprint)
{
    const Result *result = data;
    cw_footprint_add(footprint, result, result->bytes);
    if (result->held)
        cw_footprint_add(footprint, result->held, 1000);
}

static gconstpointer store(CwCache *cache, guint number, gsize bytes, gconstpointer held)
{
    static const CwStage stage = {"test", 0, g_atomic_rc_box_release, weigh};
    Result *result = g_atomic_rc_box_new(Result);
    *result = (Result){bytes, held};
    g_autofree char *key = g_strdup_printf("%u", number);
    cw_cache_store(cache, &stage, key, result);
    gconstpointer address = result;
    g_atomic_rc_box_release(result);
    return address;
}

static gboolean holds(CwCache *cache, const char *key)
{
    gpointer result = cw_cache_lookup(cache, key);
    gboolean found = result != NULL;
    g_clear_pointer(&result, g_atomic_rc_box_release);
    return found;
}

static void test_the_cache_counts_what_it_keeps_alive(void)
{
    static const char tables[40];
    g_autoptr(CwCache) cache = cw_cache_new(10000);
    for (guint i = 0; i < 20; i++)
        store(cache, i, 10, tables);
    g_assert_cmpuint(cw_cache_bytes(cache), ==, 1000 + 20 * 10);
    for (guint i = 20; i < 40; i++)
        store(cache, i, 10, tables + i);
    g_assert_cmpuint(cw_cache_bytes(cache), ==, 9 * (gsize)1010);
    g_assert_true(holds(cache, "31") && !holds(cache, "30"));
}

static void test_what_others_keep_alive_stays(void)
{
    g_autoptr(CwCache) cache = cw_cache_new(2000);
    gconstpointer table = store(cache, 0, 1000, NULL);
    for (guint i = 1; i <= 20; i++)
        store(cache, i, 100, table);
    g_assert_cmpuint(cw_cache_bytes(cache), ==, 2000);
    g_assert_true(holds(cache, "0") && holds(cache, "11") && !holds(cache, "10"));
}

static void test_a_dataset_is_charged_for_its_table(void)
{
    g_autofree char *rows =
        cw_test_lines("x,note,y\n1,,b\n2,,b\n", 1000, "#,a long remark that stays in the file,a\n");
    g_autoptr(CwStudy) study = study_of(rows);
    g_autoptr(CwDataset) dataset = cw_study_dataset(study, NULL, NULL, NULL);
    g_autoptr(CwCache) cache = cw_cache_new(G_MAXSIZE);
    cw_cache_store(cache, &cw_stage_dataset, "alone", dataset);
    g_assert_cmpuint(cw_cache_bytes(cache), >, strlen(rows) + 1000 * sizeof(double));
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/settings/every-option-is-kept", test_every_option_is_kept);
    g_test_add_func("/settings/help", test_the_help_names_the_default);
    g_test_add_func("/settings/keys", test_keys_follow_the_inputs);
    g_test_add_func("/cache/counts-what-it-keeps-alive", test_the_cache_counts_what_it_keeps_alive);
    g_test_add_func("/cache/what-others-keep-alive-stays", test_what_others_keep_alive_stays);
    g_test_add_func("/cache/a-dataset-is-charged-for-its-table",
                    test_a_dataset_is_charged_for_its_table);
    return g_test_run();
}
