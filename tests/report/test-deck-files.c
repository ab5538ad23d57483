#include "report/decks.h"

#include "report/deck/deck-file.h"
#include "report/paper/markup.h"
#include "support/support.h"
#include "support/tables.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

#define AWKWARD "R&D <b>100%s</b> \"盜刷\"\x01\n"

/* Name → content, as text. */
static GHashTable *unpack(GBytes *file)
{
    GHashTable *parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    struct archive *zip = archive_read_new();
    archive_read_support_format_zip(zip);
    archive_read_open_memory(zip, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    for (struct archive_entry *entry; archive_read_next_header(zip, &entry) == ARCHIVE_OK;) {
        char *content = g_malloc0(archive_entry_size(entry) + 1);
        g_assert_cmpint(archive_read_data(zip, content, archive_entry_size(entry)), >, 0);
        g_hash_table_insert(parts, g_strconcat("/", archive_entry_pathname(entry), NULL), content);
    }
    archive_read_free(zip);
    return parts;
}

typedef struct {
    GHashTable *parts;
    char *folder; /* that the part's references start from */
} Package;

static void check_references(GMarkupParseContext *context, const char *element, const char **names,
                             const char **values, gpointer data, GError **error)
{
    const Package *package = data;
    for (; *names; names++, values++) {
        g_autofree char *path = g_canonicalize_filename(*values, package->folder);
        if (g_str_equal(*names, "Target") || g_str_equal(*names, "PartName"))
            g_assert_true(g_hash_table_contains(package->parts, path));
    }
}

static void assert_whole(GHashTable *parts)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, parts);
    for (gpointer name, content; g_hash_table_iter_next(&each, &name, &content);) {
        if (g_str_has_suffix(name, ".png") || g_str_has_suffix(name, ".xlsx"))
            continue;
        g_autofree char *folder = g_canonicalize_filename("../..", name);
        Package package = {parts, folder};
        static const GMarkupParser parser = {check_references};
        g_autoptr(GMarkupParseContext) context =
            g_markup_parse_context_new(&parser, 0, &package, NULL);
        g_assert_true(g_markup_parse_context_parse(context, content, -1, NULL));
        g_assert_true(g_markup_parse_context_end_parse(context, NULL));
    }
}

static GHashTable *parts_of(const CwStudy *study)
{
    g_autoptr(CwDeck) deck = cw_deck_of(study, NULL);
    g_autoptr(GBytes) file = cw_deck_export(deck, CW_DECK_PPTX, NULL, NULL);
    GHashTable *parts = unpack(file);
    assert_whole(parts);
    return parts;
}

static void test_text_stays_text_in_powerpoint(void)
{
    g_autoptr(CwStudy) study = cw_scored_study(50, 10);
    study->title = g_intern_string(AWKWARD);
    const CwSlideChoice own[] = {
        {"title", .notes = "Say <this> & smile"}, {"rarity", NULL, TRUE}, {"outcomes", NULL, TRUE}};
    g_array_append_vals(study->slides, own, G_N_ELEMENTS(own));
    g_autoptr(GHashTable) parts = parts_of(study);
    const char *cover = g_hash_table_lookup(parts, "/ppt/slides/slide1.xml");
    cw_assert_contains(cover, "<p:ph type=\"ctrTitle\"/>");
    cw_assert_contains(cover, "<a:t>R&amp;D &lt;b&gt;100%s&lt;/b&gt; &quot;盜刷&quot;  </a:t>");
    cw_assert_contains(g_hash_table_lookup(parts, "/ppt/notesSlides/notesSlide1.xml"),
                       "<a:t>Say &lt;this&gt; &amp; smile</a:t>");
    g_assert_true(g_hash_table_contains(parts, "/ppt/slides/slide8.xml"));
    g_assert_false(g_hash_table_contains(parts, "/ppt/slides/slide9.xml"));
}

static guint count_parts_with(GHashTable *parts, const char *text)
{
    guint count = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, parts);
    for (gpointer content; g_hash_table_iter_next(&each, NULL, &content);)
        count += strstr(content, text) != NULL;
    return count;
}

static void test_charts_and_tables_are_native(void)
{
    g_autoptr(CwStudy) study = cw_scored_study(50, 10);
    study->audience = CW_AUDIENCE_EXECUTIVE;
    g_autoptr(GHashTable) parts = parts_of(study);
    guint bars = count_parts_with(parts, "<c:barChart>"),
          lines = count_parts_with(parts, "<c:scatterChart>");
    g_assert_true(bars > 0 && lines > 0);
    g_assert_cmpuint(count_parts_with(parts, "<c:externalData"), ==, bars + lines);
    /* Doing nothing costs 100 × 50. */
    g_assert_cmpuint(count_parts_with(parts, "<c:v>5000</c:v>"), >, 0);
    g_assert_cmpuint(count_parts_with(parts, "<a:tbl>"), >, 0);
    g_assert_cmpuint(count_parts_with(parts, "descr=\"The cost of all mistakes"), ==, 1);
    cw_assert_contains(g_hash_table_lookup(parts, "/ppt/theme/theme1.xml"),
                       "<a:ea typeface=\"Microsoft JhengHei\"/>");
    for (const char *const *name = (const char *const[]){"/ppt/presProps.xml", "/ppt/viewProps.xml",
                                                         "/ppt/tableStyles.xml", NULL};
         *name; name++)
        g_assert_true(g_hash_table_contains(parts, *name));
}

static void test_a_write_up_tells_what_was_done(void)
{
    g_autoptr(CwStudy) study = cw_trained_study(2, 2, "*rare*|x");
    g_assert_true(cw_chain_parse(&study->scenario.chain, "smote:k=7", NULL));
    study->folds = 4;
    g_autoptr(CwDeck) deck = cw_deck_of(study, NULL);
    g_autoptr(CwWriteUp) write_up = cw_write_up_new(deck->evidence);
    g_autofree char *text = cw_write_up_to_text(write_up);
    const char *facts[] = {
        "300 rows", "“*rare*|x” in 30 (10.0%)",         "2 predictors", "stratified 4-fold",
        "Chawla",   "training rows of each split only", "Scenario\t"};
    for (gsize i = 0; i < G_N_ELEMENTS(facts); i++)
        cw_assert_contains(text, facts[i]);
    g_autoptr(GString) markdown = cw_write_up_to_markdown(write_up);
    cw_assert_contains(markdown->str, "“\\*rare\\*\\|x” in 30");
}

/* Two scores give a ROC AUC of (0.8 + 0.9) ÷ 2. */
static void test_the_results_table_is_rounded(void)
{
    g_autoptr(CwStudy) study = cw_scored_study(50, 10);
    g_autoptr(CwDeck) deck = cw_deck_of(study, NULL);
    g_autoptr(CwWriteUp) write_up = cw_write_up_new(deck->evidence);
    char **cells = write_up->table->pdata[write_up->own_row];
    const char *starts[] = {[1] = "0.850 (", [3] = "0.800 (", "0.900 (",
                            "0.471 (",       "0.593 (",       "1,900 ("};
    for (gsize i = 0; i < G_N_ELEMENTS(starts); i++)
        g_assert_true(!starts[i] || g_str_has_prefix(cells[i], starts[i]));
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/pptx/text", test_text_stays_text_in_powerpoint);
    g_test_add_func("/pptx/native", test_charts_and_tables_are_native);
    g_test_add_func("/write-up/methods", test_a_write_up_tells_what_was_done);
    g_test_add_func("/write-up/table", test_the_results_table_is_rounded);
    return g_test_run();
}
