#include "view/random-user.h"

#include "model/edits/slide-edits.h"
#include "model/edits/slideshow.h"
#include "support/table-files.h"
#include "view/slides/presenter.h"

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
    {"page", "'decision'"},
    {"cost-fn-column", "'amount'"},
    {"cost-fp-column", "'amount'"},
    {"cost-fp-column", "''"},
    {"success", "'0.4'"},
    {"flag-by", "'score'"},
    {"flag-by", "''"},
    {"date", "'day'"},
    {"per", "'month'"},
    {"per", "''"},
    {"volume", "'5000'"},
    {"capacity", "'3/week'"},
    {"purpose", "'fraud'"},
    {"name", "'rows=<b>orders'"},
    {"currency", "'€'"},
    {"order", "'day'"},
    {"order", "''"},
    {"order", "''"},
    {"derive", "'week=weekday(day)\\nsize=log10(amount)'"},
    {"by", "'amount'"},
    {"axes", "'auto'"},
    {"model", "'forest:trees=10'"},
    {"sheet", "'2'"},
    {"sheet", "''"},
    {"sheet", "''"},
    {"audience", "'executive'"},
    {"audience", "'technical'"},
    {"language", "'zh_TW'"},
    {"language", "''"},
    {"title", "'R&D'"},
    {"dialect", "'postgresql'"},
};

static gsize roll(CwRandomUser *self, gsize sides)
{
    return cw_random_below(&self->random, sides);
}

#define ANY(self, array) (array)[roll((self), G_N_ELEMENTS(array))]

static const char *any_table(CwRandomUser *self)
{
    return self->tables[roll(self, g_strv_length(self->tables))];
}

static CwSession *session_of(const CwRandomUser *self)
{
    return cw_view_get_session(self->window);
}

static CwWindow *start_window(const char *path)
{
    CwWindow *window = cw_window_new(cw_driver_application());
    cw_document_open(cw_window_get_document(window), path, NULL);
    gtk_window_present(GTK_WINDOW(window));
    return window;
}

static void move_to(CwRandomUser *self, const char *path)
{
    self->window = start_window(path);
    self->evidence =
        cw_activity_new_slot(cw_session_get_activity(session_of(self)), &cw_evidence_kind);
}

static void leave(CwRandomUser *self)
{
    g_clear_object(&self->evidence);
    cw_driver_close(g_steal_pointer(&self->window));
}

static char *name_file(CwRandomUser *self, const char *suffix)
{
    g_autofree char *name = g_strdup_printf("file-%u%s", self->n_files++, suffix);
    return cw_test_path(name);
}

static void activate(CwRandomUser *self, const char *action)
{
    if (g_action_group_get_action_enabled(G_ACTION_GROUP(self->window), action))
        g_action_group_activate_action(G_ACTION_GROUP(self->window), action, NULL);
}

CwDeck *cw_random_user_get_deck(CwRandomUser *self)
{
    return cw_session_get_study(session_of(self))
               ? cw_slideshow_follow(self->evidence, session_of(self))
               : NULL;
}

static void edit_setting(CwRandomUser *self)
{
    const char *const *edit = ANY(self, edits);
    g_autoptr(GVariant) state = g_variant_parse(NULL, edit[1], NULL, NULL, NULL);
    g_action_group_change_action_state(G_ACTION_GROUP(self->window), edit[0], state);
}

static void press_action(CwRandomUser *self)
{
    static const char *const actions[] = {"undo",    "undo",    "undo",   "redo",
                                          "stop",    "resume",  "resume", "reload",
                                          "present", "present", "shrink"};
    activate(self, ANY(self, actions));
}

static void open_panel(CwRandomUser *self)
{
    static const char *const actions[] = {"organise-slides", "write-up", "hand-over"};
    activate(self, ANY(self, actions));
}

static void edit_slide(CwRandomUser *self)
{
    static const char *const texts[] = {"", "<b>Ours & theirs", "兩行\n字"};
    CwSession *session = session_of(self);
    if (!cw_session_get_study(session))
        return;
    g_autoptr(CwDeck) deck = cw_random_user_get_deck(self);
    const CwStudy *study = cw_session_get_study(session);
    g_autoptr(GArray) slides = cw_study_all_slides(study, study->audience);
    const CwSlideChoice *slide = cw_slide_choice_at(slides, roll(self, slides->len));
    const char *seen =
        deck ? cw_slide_choice_at(deck->outline, roll(self, deck->outline->len))->id : NULL;
    gsize way = roll(self, 12);
    if (seen && way < 3)
        cw_session_retitle_slide(session, deck, seen, ANY(self, texts));
    else if (seen && way < 6)
        cw_session_annotate_slide(session, deck, seen, ANY(self, texts));
    else if (seen && way < 7)
        cw_session_settle_slide(session, deck, seen, roll(self, 2) == 0);
    else if (slide->figure)
        cw_session_remove_figure_slide(session, slide->id);
    else if (way < 9)
        cw_session_drop_slide(session, slide->id, !slide->dropped);
    else if (way < 11)
        cw_session_move_slide(session, slide->id,
                              cw_slide_choice_at(slides, roll(self, slides->len))->id);
    else
        cw_session_reset_slides(session);
}

static void use_figure(CwRandomUser *self)
{
    static const char *const actions[] = {"figure.add-slide", "figure.add-slide", "figure.enlarge"};
    g_autoptr(GPtrArray) cards = cw_driver_find_all(self->window, CW_TYPE_FIGURE_CARD);
    if (cards->len > 0)
        gtk_widget_activate_action(
            GTK_WIDGET(cw_figure_card_get_view(cards->pdata[roll(self, cards->len)])),
            ANY(self, actions), NULL);
}

static void press_presenter_key(CwRandomUser *self)
{
    static const guint keys[] = {GDK_KEY_Right, GDK_KEY_Right, GDK_KEY_Right, GDK_KEY_End,
                                 GDK_KEY_Left,  GDK_KEY_w,     GDK_KEY_s,     GDK_KEY_b,
                                 GDK_KEY_r,     GDK_KEY_plus,  GDK_KEY_Escape};
    g_autoptr(GPtrArray) shown = cw_driver_find_all(self->window, CW_TYPE_PRESENTER);
    g_autoptr(GListModel) controllers =
        shown->len > 0 ? gtk_widget_observe_controllers(shown->pdata[0]) : NULL;
    guint key = ANY(self, keys);
    gboolean handled = FALSE;
    for (guint i = 0; controllers && !handled && i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_KEY(controller))
            g_signal_emit_by_name(controller, "key-pressed", key, 0, 0, &handled);
    }
}

static gboolean is_export(GActionGroup *window, const char *action)
{
    return g_str_has_prefix(action, "export-") &&
           !g_action_group_get_action_parameter_type(window, action);
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(*(char *const *)a, *(char *const *)b);
}

/* The name has no suffix, so that it gets the right one. */
static void write_file(CwRandomUser *self)
{
    g_auto(GStrv) all = g_action_group_list_actions(G_ACTION_GROUP(self->window));
    g_autoptr(GPtrArray) actions = g_ptr_array_new();
    for (char **action = all; *action; action++)
        if (is_export(G_ACTION_GROUP(self->window), *action) || g_str_has_prefix(*action, "save"))
            g_ptr_array_add(actions, *action);
    g_ptr_array_sort(actions, compare_names);
    activate(self, actions->pdata[roll(self, actions->len)]);
    g_autofree char *path = name_file(self, "");
    if (cw_driver_is_choosing())
        cw_driver_choose(path);
}

static void label_new_rows(CwRandomUser *self)
{
    const char *table = any_table(self);
    activate(self, "apply");
    if (cw_driver_is_choosing())
        cw_driver_choose(table);
}

static void hand_over(CwRandomUser *self)
{
    static const char *const suffixes[] = {".cwmodel", ".sql"};
    g_autofree char *path = name_file(self, ANY(self, suffixes));
    g_action_group_activate_action(G_ACTION_GROUP(self->window), "export-model",
                                   g_variant_new_string(path));
    if (!self->model && g_str_has_suffix(path, ".cwmodel"))
        self->model = g_steal_pointer(&path);
}

/* The first that it exported, if that came about. The window closes while it scores. */
static void use_model(CwRandomUser *self)
{
    if (!self->model || !g_file_test(self->model, G_FILE_TEST_EXISTS)) {
        g_clear_pointer(&self->model, g_free);
        return;
    }
    CwWindow *other = cw_driver_open(NULL);
    cw_window_open(other, self->model);
    cw_driver_settle(other);
    g_action_group_activate_action(G_ACTION_GROUP(other), "apply-path",
                                   g_variant_new_string(any_table(self)));
    cw_driver_pause(roll(self, 30));
    cw_driver_close(other);
}

static void open_table(CwRandomUser *self)
{
    cw_document_open(cw_window_get_document(self->window), any_table(self), NULL);
}

static void close_another_window(CwRandomUser *self)
{
    CwWindow *other = start_window(any_table(self));
    cw_driver_pause(roll(self, 30));
    gtk_window_destroy(GTK_WINDOW(other));
}

static void press_button(GtkWindow *dialog, const char *label)
{
    g_signal_emit_by_name(
        gtk_widget_get_ancestor(cw_driver_find_text(dialog, label), GTK_TYPE_BUTTON), "clicked");
}

/* A table opens in a new window if this one has changes. */
static void dismiss_others(CwRandomUser *self)
{
    GListModel *windows = gtk_window_get_toplevels();
    for (guint left = g_list_model_get_n_items(windows); left > 0; left--) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, left - 1);
        if (!window || window == GTK_WINDOW(self->window) ||
            !gtk_widget_get_visible(GTK_WIDGET(window)))
            continue;
        if (CW_IS_WINDOW(window))
            gtk_window_destroy(window);
        else if (cw_driver_find_text(window, "Keep the What-If") && roll(self, 2))
            press_button(window, "Keep");
        else
            gtk_window_close(window);
    }
}

void cw_random_user_rest(CwRandomUser *self)
{
    cw_driver_set(self->window, "present", "false");
    do {
        dismiss_others(self);
        cw_driver_settle(self->window);
    } while (cw_driver_dialog());
    activate(self, "shrink");
}

void cw_random_user_reopen(CwRandomUser *self)
{
    g_autofree char *path = name_file(self, ".cwstudy");
    cw_document_save(cw_window_get_document(self->window), path);
    CwActivity *activity = cw_session_get_activity(session_of(self));
    while (cw_activity_has_tasks(activity))
        g_main_context_iteration(NULL, TRUE);
    leave(self);
    /* A table that cannot be read is not saved. */
    move_to(self, g_file_test(path, G_FILE_TEST_EXISTS) ? path : any_table(self));
    while (!cw_session_get_study(session_of(self)))
        g_main_context_iteration(NULL, TRUE);
}

/* Whatever is being computed or written meanwhile. */
static void close_and_start_afresh(CwRandomUser *self)
{
    leave(self);
    move_to(self, any_table(self));
    while (!cw_session_get_study(session_of(self)))
        g_main_context_iteration(NULL, TRUE);
}

void cw_random_user_act(CwRandomUser *self)
{
    static const struct {
        void (*act)(CwRandomUser *self);
        gsize in_a_thousand;
    } acts[] = {{edit_setting, 510},
                {hand_over, 13},
                {use_model, 7},
                {press_action, 150},
                {edit_slide, 80},
                {press_presenter_key, 80},
                {use_figure, 50},
                {dismiss_others, 40},
                {write_file, 25},
                {open_panel, 10},
                {open_table, 10},
                {close_another_window, 8},
                {label_new_rows, 7},
                {cw_random_user_reopen, 6},
                {close_and_start_afresh, 4}};
    gsize chosen = 0;
    for (gsize left = roll(self, 1000); left >= acts[chosen].in_a_thousand; chosen++)
        left -= acts[chosen].in_a_thousand;
    /* Otherwise most of the run would show nothing but an error. */
    if (cw_session_get_error(session_of(self)) && roll(self, 3) == 0)
        activate(self, "undo");
    acts[chosen].act(self);
    if (roll(self, 3) == 0)
        cw_driver_pause(roll(self, 15));
}

void cw_random_user_start(CwRandomUser *self, guint64 seed, guint n_rows)
{
    *self = (CwRandomUser){cw_random_new(seed, "edits"), cw_test_write_table_files(n_rows)};
    move_to(self, self->tables[0]);
    cw_driver_settle(self->window);
}

void cw_random_user_finish(CwRandomUser *self)
{
    cw_random_user_rest(self);
    leave(self);
    g_strfreev(self->tables);
    g_free(self->model);
}
