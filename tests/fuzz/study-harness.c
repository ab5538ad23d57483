/* Takes any settings through saving and opening, and then to the slides of their audience. */
#include "fuzz/study-harness.h"

#include "engine/study/settings/setting.h"
#include "engine/study/study-file.h"
#include "engine/study/study-json.h"
#include "report/deck/deck-file.h"

#include <string.h>

#define N_ROWS 60

static GBytes *make_table(void)
{
    GString *text = g_string_new("x,amount,day,kind,label\n");
    for (guint row = 0; row < N_ROWS; row++)
        g_string_append_printf(text, "%u.5,%u,2025-%02u-%02u,%c,%s\n",
                               row * 7 % 13 + (row % 4 ? 0 : 6), row * 37 % 101, 1 + row / 5,
                               1 + row * 3 % 28, 'a' + row % 3, row % 4 ? "ok" : "fraud");
    return g_string_free_to_bytes(text);
}

static void add_figure(CwStudy *study, const char *recipe)
{
    CwSlideChoice slide = {"figure-1", .figure = g_intern_string(recipe)};
    g_array_append_val(study->slides, slide);
    g_array_append_val(study->executive_slides, slide);
}

/* Not the options that name a file. */
static gboolean give(CwStudy *study, const char *name, const char *value)
{
    if (g_str_equal(name, "figure") && *value && study->slides->len == 0)
        add_figure(study, value);
    for (const CwSetting *setting = cw_settings(); setting->name; setting++)
        if (setting->takes && setting->kind->held != CW_HELD_SOURCE &&
            g_str_equal(setting->name, name))
            return cw_setting_give(setting, study, value, NULL);
    return TRUE;
}

static CwStudy *read_study(const char *text)
{
    g_autoptr(GBytes) table = make_table(), json = g_bytes_new(text, strlen(text));
    if (*text == '{')
        return cw_study_json_read(json, table, table, NULL, NULL);
    g_autoptr(CwSource) source = cw_source_new("fuzz.csv", table);
    g_autoptr(CwStudy) study = cw_study_new(source);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) parts = g_strsplit(*line + strspn(*line, "-"), "=", 2);
        if (g_strv_length(parts) == 2 && !give(study, parts[0], parts[1]))
            return NULL;
    }
    return g_steal_pointer(&study);
}

/* Whatever is saved opens again, and is then saved the same. */
static void check_saving(const CwStudy *study, CwCache *cache)
{
    g_autoptr(GBytes) file = cw_study_to_bytes(study, cache, NULL, NULL);
    if (!file)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(CwStudy) opened = cw_study_from_bytes("fuzz.cwstudy", file, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GBytes) again = cw_study_to_bytes(opened, cache, NULL, &error);
    g_assert_no_error(error);
    g_assert_true(g_bytes_equal(file, again));
}

/* A model may rightly take minutes, which a fuzzer would report. */
static void make_quick(CwStudy *study)
{
    const char *slow[] = {"model", "repeats", "grid-run", "pins"};
    for (gsize i = 0; i < G_N_ELEMENTS(slow); i++)
        cw_setting_reset(cw_setting_find(slow[i]), study);
    if (study->scenario.chain.n_steps > 0)
        g_assert_true(cw_chain_parse(&study->scenario.chain, "smote", NULL));
}

static gboolean check_slides(const CwStudy *study, CwCache *cache)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CwEvidence) evidence =
        cw_evidence_gather(study, CW_SUBJECT_CURRENT, NULL, cache, NULL, &error);
    g_assert_true(evidence || g_utf8_validate(error->message, -1, NULL));
    if (!evidence)
        return FALSE;
    g_autoptr(CwDeck) deck = cw_deck_new(evidence, study);
    for (guint i = 0; i < deck->shown->len; i++) {
        g_autoptr(CwSlide) slide = cw_deck_lay_out(deck, cw_slide_choice_at(deck->shown, i));
        g_autofree char *text = cw_slide_read(slide);
        g_assert_true(g_utf8_validate(text, -1, NULL));
    }
    g_autoptr(GBytes) paper = cw_deck_export(deck, CW_DECK_WRITE_UP, NULL, &error);
    g_assert_true((paper == NULL) == (error != NULL));
    return TRUE;
}

gboolean cw_fuzz_study(const char *text)
{
    g_autoptr(CwStudy) study = read_study(text);
    if (!study)
        return FALSE;
    g_autoptr(CwCache) cache = cw_cache_new(G_MAXSIZE);
    check_saving(study, cache);
    make_quick(study);
    return check_slides(study, cache);
}
