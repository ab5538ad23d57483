/* Closing, saving and quitting in every order, with every answer, and during every kind of work.
 * Much of the checking is AddressSanitizer's. */
#include "view/driver.h"

#include "engine/files/output.h"
#include "engine/study/open.h"
#include "engine/study/study-file.h"
#include "model/session/recovery.h"
#include "support/tables.h"
#include "view/handover/scoring-view.h"

typedef struct {
    CwWindow *window;   /* weak */
    CwSession *session; /* weak */
    char *table, *study, *copy;
} Scene;

static void save_study(const Scene *self, const char *sampler)
{
    g_autoptr(CwStudy) study = cw_study_open(self->table, NULL, NULL);
    g_assert_true(cw_chain_parse(&study->scenario.chain, sampler, NULL));
    g_autoptr(GBytes) bytes = cw_study_to_bytes(study, NULL, NULL, NULL);
    g_assert_true(cw_output_write(self->study, bytes, NULL, NULL));
}

static void assert_saved(const char *path, const char *sampler)
{
    g_autoptr(CwStudy) study = cw_study_open(path, NULL, NULL);
    g_autofree char *found = study ? cw_chain_to_string(&study->scenario.chain, FALSE) : NULL;
    g_assert_cmpstr(found, ==, sampler);
}

static void start_scene(Scene *self, gboolean on_study)
{
    *self = (Scene){.table = cw_test_path("table.csv"),
                    .study = cw_test_path("a.cwstudy"),
                    .copy = cw_test_path("b.cwstudy")};
    g_autofree char *text = cw_test_lines("x,z,y\n", 12, "#.5,1#,a\n#.25,#,a\n1#.5,#,b\n");
    g_assert_true(g_file_set_contents(self->table, text, -1, NULL));
    save_study(self, "none");
    g_set_weak_pointer(&self->window, cw_window_new(cw_driver_application()));
    g_set_weak_pointer(&self->session, cw_view_get_session(self->window));
    cw_window_open(self->window, on_study ? self->study : self->table);
    while (!cw_session_get_dataset(self->session))
        g_main_context_iteration(NULL, TRUE);
}

static void drain(void)
{
    do
        cw_engine_drain(cw_application_get_engine(cw_driver_application()));
    while (g_main_context_iteration(NULL, FALSE));
}

static gboolean is_open(const Scene *self)
{
    return self->window && gtk_widget_get_visible(GTK_WIDGET(self->window));
}

static void assert_nothing_is_asked(void)
{
    g_assert_null(cw_driver_dialog());
    g_assert_false(cw_driver_is_choosing());
}

/* Nothing of the window may be left: no dialog, no session and no recovery copy. */
static void end_scene(Scene *self)
{
    drain();
    g_assert_false(is_open(self));
    assert_nothing_is_asked();
    while (self->session)
        cw_driver_pause(1);
    g_autoptr(GPtrArray) copies = cw_recovery_list();
    g_assert_cmpuint(copies->len, ==, 0);
    g_free(self->table);
    g_free(self->study);
    g_free(self->copy);
}

static void activate(gpointer group, const char *action)
{
    g_action_group_activate_action(group, action, NULL);
}

static void set(const Scene *self, const char *action, const char *text)
{
    g_action_group_change_action_state(G_ACTION_GROUP(self->window), action,
                                       g_variant_new_string(text));
}

/* Steps in lower case do not wait for what they start. The others press a dialog's button. */
static void take_step(Scene *self, const char *step)
{
    if (g_str_equal(step, "edit"))
        set(self, "sampler", "tomek");
    else if (g_str_equal(step, "edit again"))
        set(self, "sampler", "enn");
    else if (g_str_equal(step, "close"))
        gtk_window_close(GTK_WINDOW(self->window));
    else if (g_str_equal(step, "quit") || g_str_equal(step, "about"))
        activate(cw_driver_application(), step);
    else if (g_str_equal(step, "theirs"))
        save_study(self, "oss");
    else if (g_str_equal(step, "choose copy"))
        cw_driver_choose(self->copy);
    else if (g_str_equal(step, "choose nothing"))
        cw_driver_choose(NULL);
    else if (g_ascii_islower(*step))
        activate(self->window, step);
    else {
        drain();
        cw_driver_answer(step);
    }
}

typedef struct {
    const char *steps;
    const char *in_study, *in_copy; /* the sampler that each file has at the end */
    gboolean stays_open, on_table;
} Script;

static const Script scripts[] = {
    {"edit,close,Save", "tomek"},
    {"edit,close,Discard", "none"},
    {"edit,close,quit,close,Cancel", "none", .stays_open = TRUE},
    {"edit,save,close,quit", "tomek"},
    {"edit,save,quit,close", "tomek"},
    {"edit,close,save,quit,Discard", "tomek"},
    {"edit,close,quit,save,Save", "tomek"},
    {"edit,quit,save,close,Cancel", "tomek", .stays_open = TRUE},
    {"edit,quit,close,save,Save", "tomek"},
    {"edit,save,edit again,save,close", "enn"},
    {"edit,save,close,edit again,Discard", "tomek"},
    {"edit,close,Save,choose copy", "none", "tomek", .on_table = TRUE},
    {"edit,quit,Save,quit,choose nothing", "none", .stays_open = TRUE, .on_table = TRUE},
    {"edit,theirs,close,Save,Replace", "tomek"},
    {"edit,theirs,save,close,Save As…,choose copy", "oss", "tomek"},
    {"edit,theirs,save,save,quit,Cancel", "oss", .stays_open = TRUE},
    {"open,close", "none"},
    {"export-curves,about,quit", "none"},
};

static void test_script(gconstpointer data)
{
    const Script *script = data;
    Scene scene;
    start_scene(&scene, !script->on_table);
    g_auto(GStrv) steps = g_strsplit(script->steps, ",", -1);
    for (char **step = steps; *step; step++)
        take_step(&scene, *step);
    drain();
    assert_saved(scene.study, script->in_study);
    assert_saved(scene.copy, script->in_copy);
    g_assert_cmpint(is_open(&scene), ==, script->stays_open);
    assert_nothing_is_asked();
    if (script->stays_open)
        gtk_window_destroy(GTK_WINDOW(scene.window));
    end_scene(&scene);
}

static void test_each_window_answers_for_itself(void)
{
    Scene first, second;
    start_scene(&first, TRUE);
    start_scene(&second, TRUE);
    take_step(&first, "edit");
    take_step(&second, "edit again");
    take_step(&first, "quit");
    take_step(&first, "Save");
    drain();
    g_assert_cmpint(is_open(&first) + is_open(&second), ==, 1);
    const char *saved = is_open(&second) ? "tomek" : "enn";

    /* The other window has the same file, which has now changed. */
    take_step(&first, "Save");
    take_step(&first, "Save As…");
    take_step(&first, "choose copy");
    drain();
    assert_saved(first.study, saved);
    assert_saved(first.copy, g_str_equal(saved, "enn") ? "tomek" : "enn");
    end_scene(&first);
    end_scene(&second);
}

static void start_export(Scene *self, const char *path)
{
    activate(self->window, "export-predictions");
    cw_driver_choose(path);
}

/* The window must not take the message with it. */
static void test_a_failed_export_keeps_it_open(void)
{
    Scene scene;
    start_scene(&scene, TRUE);
    g_autoptr(CwOutput) taken = cw_output_new(scene.copy, NULL);
    start_export(&scene, scene.copy);
    gtk_window_close(GTK_WINDOW(scene.window));
    drain();
    cw_assert_shows(cw_driver_dialog(), "The file was not saved");
    cw_driver_answer("Close");
    drain();
    g_assert_true(is_open(&scene));

    g_autofree char *path = cw_test_path("out.csv");
    start_export(&scene, path);
    gtk_window_close(GTK_WINDOW(scene.window));
    end_scene(&scene);
    g_assert_true(g_file_test(path, G_FILE_TEST_EXISTS));
}

static void start_work(Scene *self, const char *work)
{
    CwDocument *document = cw_window_get_document(self->window);
    if (g_str_equal(work, "opening")) {
        cw_document_open(document, self->study, NULL);
    } else if (g_str_equal(work, "saving")) {
        set(self, "sampler", "tomek");
        cw_document_save(document, self->copy);
        cw_document_save(document, self->copy);
    } else if (g_str_equal(work, "exporting")) {
        g_autofree char *path = cw_test_path("out.csv");
        start_export(self, path);
    } else if (g_str_equal(work, "labelling")) {
        cw_scoring_view_present(self->window, self->table);
    } else if (g_str_equal(work, "comparing")) {
        set(self, "page", "compare");
        cw_driver_settle(self->window);
        GtkWidget *label = cw_driver_find_text(self->window, " Scenarios");
        g_signal_emit_by_name(gtk_widget_get_ancestor(label, GTK_TYPE_BUTTON), "clicked");
    } else if (g_str_equal(work, "explaining")) {
        set(self, "page", "reasons");
        cw_driver_wait_for_frame(GTK_WIDGET(self->window));
    } else if (g_str_equal(work, "asking")) {
        set(self, "sampler", "tomek");
        gtk_window_close(GTK_WINDOW(self->window));
    } else if (g_str_equal(work, "scoring")) {
        set(self, "page", "data");
        set(self, "model", "forest");
    } else {
        cw_driver_settle(self->window);
        activate(self->window, work);
    }
}

/* The work ends after the window has closed. If `held`, something still refers to the window then.
 */
static void close_during(const char *work, gboolean held)
{
    Scene scene;
    start_scene(&scene, FALSE);
    start_work(&scene, work);
    CwWindow *reference = held ? g_object_ref(scene.window) : NULL;
    gtk_window_destroy(GTK_WINDOW(scene.window));
    drain();
    assert_nothing_is_asked();
    g_clear_object(&reference);
    end_scene(&scene);
}

static void test_closing_during(gconstpointer work)
{
    close_during(work, FALSE);
    close_during(work, TRUE);
}

int main(int argc, char **argv)
{
    static const char *const works[] = {"opening",   "reload",          "scoring",    "saving",
                                        "exporting", "labelling",       "explaining", "comparing",
                                        "present",   "organise-slides", "asking",     "save-as"};
    cw_driver_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(scripts); i++) {
        g_autofree char *name = g_strconcat("/closing/", scripts[i].steps, NULL);
        g_test_add_data_func(name, &scripts[i], test_script);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(works); i++) {
        g_autofree char *name = g_strconcat("/closing/during/", works[i], NULL);
        g_test_add_data_func(name, works[i], test_closing_during);
    }
    g_test_add_func("/closing/two-windows", test_each_window_answers_for_itself);
    g_test_add_func("/closing/failed-export", test_a_failed_export_keeps_it_open);
    return cw_driver_run();
}
