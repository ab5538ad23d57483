/* Hundreds of seeded edits, opens and closes, most of them in the middle of a computation. What is
 * on screen at the end must be what a fresh window shows. */
#include "view/driver.h"

#include "engine/base/random.h"

#define N_EDITS 400

static const char *const edits[][2] = {
    {"sampler", "'none'"},
    {"sampler", "'smote'"},
    {"sampler", "'smote-tomek'"},
    {"sampler", "'nearmiss:version=3'"},
    {"sampler", "'adasyn+enn'"},
    {"sampler", "'oss+random-over:ratio=0.5'"},
    {"sampler", "'bayes-net'"},
    {"sampler", "'smoke'"},
    {"model", "'logistic'"},
    {"model", "'logistic:weights=cost'"},
    {"model", "'knn'"},
    {"model", "'tree:calibrate=prior'"},
    {"model", "'naive-bayes'"},
    {"threshold", "'0.2'"},
    {"threshold", "'cost'"},
    {"threshold", "'recall:0.9'"},
    {"cost-fn", "0.0"},
    {"cost-fn", "700.0"},
    {"cost-fp", "3.0"},
    {"prevalence", "0.01"},
    {"prevalence", "0.0"},
    {"cost-fn-column", "'x'"},
    {"cost-fn-column", "''"},
    {"cost-action", "'2'"},
    {"cost-action", "''"},
    {"baseline", "'kind=a'"},
    {"baseline", "''"},
    {"capacity", "'40'"},
    {"capacity", "''"},
    {"purpose", "'lending'"},
    {"derive", "'half=x / 2'"},
    {"derive", "''"},
    {"where", "'x > 0'"},
    {"where", "'x >'"},
    {"where", "''"},
    {"axes", "'map'"},
    {"axes", "'score'"},
    {"x", "'kind'"},
    {"folds", "'3'"},
    {"seed", "'1'"},
    {"scale", "'robust'"},
    {"target", "'label'"},
    {"target", "'kind'"},
    {"target", "'absent'"},
    {"page", "'data'"},
    {"page", "'resampling'"},
    {"page", "'decision'"},
    {"page", "'reasons'"},
    {"by", "'kind'"},
    {"by", "''"},
    {"page", "'compare'"},
};

static char *write_table(void)
{
    CwRandom random = cw_random_new(0, "table");
    g_autoptr(GString) table = g_string_new("x,y,kind,label\n");
    for (guint row = 0; row < 600; row++) {
        gboolean rare = row % 12 == 0;
        g_string_append_printf(table, "%.3f,%.3f,%c,%s\n", cw_random_normal(&random) + rare,
                               cw_random_normal(&random) - rare,
                               "aaabbc"[cw_random_below(&random, 6)], rare ? "fraud" : "ok");
    }
    char *path = cw_test_path("table.csv");
    g_assert_true(g_file_set_contents(path, table->str, -1, NULL));
    return path;
}

static CwWindow *start_window(const char *path)
{
    CwWindow *window = cw_window_new(cw_driver_application());
    cw_document_open(cw_window_get_document(window), path, NULL);
    gtk_window_present(GTK_WINDOW(window));
    return window;
}

static void act_at_random(CwWindow *window, const char *path, CwRandom *random)
{
    static const char *const actions[] = {"undo", "undo", "redo", "stop", "resume", "reload"};
    gsize roll = cw_random_below(random, 100);
    if (roll < 75) {
        const char *const *edit = edits[cw_random_below(random, G_N_ELEMENTS(edits))];
        g_autoptr(GVariant) state = g_variant_parse(NULL, edit[1], NULL, NULL, NULL);
        g_action_group_change_action_state(G_ACTION_GROUP(window), edit[0], state);
    } else if (roll < 96) {
        g_action_group_activate_action(
            G_ACTION_GROUP(window), actions[cw_random_below(random, G_N_ELEMENTS(actions))], NULL);
    } else if (roll < 98) {
        cw_document_open(cw_window_get_document(window), path, NULL);
    } else {
        CwWindow *other = start_window(path);
        cw_driver_pause(cw_random_below(random, 30));
        gtk_window_destroy(GTK_WINDOW(other));
    }
    if (cw_random_below(random, 3) == 0)
        cw_driver_pause(cw_random_below(random, 15));
}

static char *read_pages(CwWindow *window)
{
    const char *pages[] = {"'resampling'", "'decision'", "'reasons'"};
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(pages); i++) {
        cw_driver_set(window, "page", pages[i]);
        while (i == 0 && !cw_driver_find_text(window, "gives a PR AUC of"))
            cw_driver_pause(20);
        /* Long enough for the progress bar to notice that the work is over. */
        cw_driver_pause(100);
        g_autofree char *page = cw_driver_read(cw_driver_find(window, GTK_TYPE_STACK, 0));
        g_string_append(text, page);
    }
    return g_string_free(text, FALSE);
}

static void test_the_last_screen_equals_a_fresh_one(void)
{
    g_autofree char *path = write_table();
    g_autofree char *saved = cw_test_path("last.cwstudy");
    CwRandom random = cw_random_new(g_test_thorough() ? (guint)g_test_rand_int() : 1, "edits");
    CwWindow *window = start_window(path);
    for (guint edit = 0; edit < N_EDITS; edit++)
        act_at_random(window, path, &random);
    cw_driver_settle(window);
    cw_driver_set(window, "target", "'label'");
    cw_driver_activate(window, "resume");
    g_autofree char *weathered = read_pages(window);
    g_assert_true(cw_session_has_current_decision(cw_view_get_session(window)));
    cw_document_save(cw_window_get_document(window), saved);
    cw_driver_settle(window);
    cw_driver_close(window);

    /* A study read from a file shares nothing with the old one in the cache. */
    window = cw_driver_open(saved);
    g_autofree char *fresh = read_pages(window);
    g_assert_cmpstr(weathered, ==, fresh);
    cw_driver_close(window);
}

int main(int argc, char **argv)
{
    cw_driver_init(&argc, &argv);
    g_test_add_func("/random-edits/screen", test_the_last_screen_equals_a_fresh_one);
    return cw_driver_run();
}
