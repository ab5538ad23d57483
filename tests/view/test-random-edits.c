/* Hundreds of seeded edits, opens, saves and closes, most of them in the middle of a computation.
 * The pages and slides at the end must be those of a fresh window. `-m thorough` takes any seed. */
#include "view/random-user.h"

#define N_ACTS 400
#define N_ROWS 600

static void read_pages(CwWindow *window, GString *text)
{
    const char *pages[] = {"'resampling'", "'decision'", "'reasons'"};
    for (guint i = 0; i < G_N_ELEMENTS(pages); i++) {
        cw_driver_set(window, "page", pages[i]);
        while (i == 0 && !cw_driver_find_text(window, "gives a PR AUC of"))
            cw_driver_pause(20);
        /* Long enough for the progress bar to notice that the work is over. */
        cw_driver_pause(100);
        g_autofree char *page = cw_driver_read(cw_driver_find(window, GTK_TYPE_STACK, 0));
        g_string_append(text, page);
    }
}

static void read_slides(CwRandomUser *user, const char *audience, GString *text)
{
    cw_driver_set(user->window, "audience", audience);
    cw_deck_unref(cw_random_user_get_deck(user));
    cw_driver_settle(user->window);
    g_autoptr(CwDeck) deck = cw_random_user_get_deck(user);
    g_assert_true(deck->settled);
    for (guint i = 0; i < deck->shown->len; i++) {
        const CwSlideChoice *choice = cw_slide_choice_at(deck->shown, i);
        g_autoptr(CwSlide) slide = cw_deck_lay_out(deck, choice);
        g_autofree char *said = cw_slide_read(slide);
        g_string_append_printf(text, "%s\n%s\n", said, choice->notes ? choice->notes : "");
    }
}

static char *read_everything(CwRandomUser *user)
{
    GString *text = g_string_new(NULL);
    read_pages(user->window, text);
    read_slides(user, "'executive'", text);
    read_slides(user, "'technical'", text);
    return g_string_free(text, FALSE);
}

/* Takes back the edits that may have left nothing to show. */
static void make_usable(CwWindow *window)
{
    const char *doubtful[] = {
        "sheet",          "where",          "per",      "volume",  "capacity", "order", "by",
        "cost-fn-column", "cost-fp-column", "baseline", "purpose", "date",     "derive"};
    cw_driver_set(window, "target", "'label'");
    g_action_group_activate_action(G_ACTION_GROUP(window), "resume", NULL);
    cw_driver_settle(window);
    CwSession *session = cw_view_get_session(window);
    for (gsize i = 0; i < G_N_ELEMENTS(doubtful) && !cw_session_has_current_decision(session); i++)
        cw_driver_set(window, doubtful[i], "''");
    /* Saving settles a guess, and the note about it goes. */
    if (g_str_has_suffix(cw_session_get_study(session)->source->name, ".zip"))
        cw_driver_set(window, "sheet", "'a.csv'");
    g_assert_no_error(cw_session_get_error(session));
    g_assert_true(cw_session_has_current_decision(session));
}

static void test_the_last_screen_equals_a_fresh_one(void)
{
    CwRandomUser user;
    cw_random_user_start(&user, g_test_thorough() ? (guint)g_test_rand_int() : 1, N_ROWS);
    for (guint act = 0; act < N_ACTS; act++)
        cw_random_user_act(&user);
    cw_random_user_rest(&user);
    make_usable(user.window);
    g_autofree char *weathered = read_everything(&user);

    /* A study read from a file shares nothing with the old one in the cache. */
    cw_random_user_reopen(&user);
    g_autofree char *fresh = read_everything(&user);
    g_assert_cmpstr(weathered, ==, fresh);
    cw_random_user_finish(&user);
}

int main(int argc, char **argv)
{
    cw_driver_init(&argc, &argv);
    g_test_add_func("/random-edits/screen", test_the_last_screen_equals_a_fresh_one);
    return cw_driver_run();
}
