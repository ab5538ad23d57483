/* Times the real window on simulated tables: its frames, its edits, and the longest that its main
 * loop is held up. Usage: benchmark-window [ROWS RARE COLUMNS [case]] */
#include "engine/base/random.h"
#include "view/driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define FRAMES 60

typedef struct {
    double wall, processor; /* milliseconds; the processor's are the main thread's alone */
} Clock;

static Clock awake_since, longest_stall;

static Clock now(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (Clock){(double)g_get_monotonic_time() / 1e3,
                   (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6};
}

static int poll_and_time(GPollFD *descriptors, guint count, int timeout)
{
    longest_stall.wall = fmax(longest_stall.wall, now().wall - awake_since.wall);
    longest_stall.processor =
        fmax(longest_stall.processor, now().processor - awake_since.processor);
    int ready = g_poll(descriptors, count, timeout);
    awake_since = now();
    return ready;
}

static Clock begin(void)
{
    longest_stall = (Clock){0};
    return awake_since = now();
}

static void report(const char *what, Clock started, guint times)
{
    printf("%-40s %8.1f ms %8.1f ms %8.1f ms %8.1f ms\n", what, (now().wall - started.wall) / times,
           (now().processor - started.processor) / times, longest_stall.wall,
           longest_stall.processor);
}

static char *write_table(guint rows, guint rare, guint columns, gboolean with_case)
{
    char *path = g_build_filename(g_get_user_cache_dir(), "table.csv", NULL);
    FILE *file = fopen(path, "w");
    CwRandom random = cw_random_new(0, "benchmark");
    for (guint column = 0; column < columns; column++)
        fprintf(file, "x%u,", column);
    fputs(with_case ? "day,amount,rule,label\n" : "label\n", file);
    for (guint row = 0; row < rows; row++) {
        gboolean is_rare = cw_random_below(&random, rows - row) < rare;
        double shared = cw_random_normal(&random);
        rare -= is_rare;
        for (guint column = 0; column < columns; column++)
            fprintf(file, "%.5f,",
                    cw_random_normal(&random) + shared * (column % 3) + (column < 6 && is_rare));
        if (with_case)
            fprintf(file, "2025-%02u-%02u,%.2f,%d,", 1 + row % 12, 1 + row / 12 % 28,
                    exp(4 + cw_random_normal(&random)), cw_random_normal(&random) + is_rare > 2.5);
        fputs(is_rare ? "fraud\n" : "ok\n", file);
    }
    fclose(file);
    return path;
}

static void change(CwWindow *window, const char *action, GVariant *state)
{
    g_action_group_change_action_state(G_ACTION_GROUP(window), action, state);
}

static void time_edit(CwWindow *window, const char *what, const char *action, const char *state)
{
    Clock started = begin();
    change(window, action, g_variant_new_string(state));
    CwActivity *activity = cw_session_get_activity(cw_view_get_session(window));
    while (cw_activity_is_busy(activity))
        g_main_context_iteration(NULL, TRUE);
    cw_driver_wait_for_frame(GTK_WIDGET(window));
    report(what, started, 1);
    cw_driver_settle(window);
}

static void time_drag(CwWindow *window, const char *what, const char *action, double step)
{
    cw_session_hold(cw_view_get_session(window), TRUE);
    Clock started = begin();
    for (guint frame = 1; frame <= FRAMES; frame++) {
        g_autofree char *text = g_strconcat(cw_format_exact(frame * step).text,
                                            g_str_equal(action, "capacity") ? "/day" : NULL, NULL);
        change(window, action,
               cw_setting_find(action)->numeric_action ? g_variant_new_double(frame * step)
                                                       : g_variant_new_string(text));
        cw_driver_wait_for_frame(GTK_WIDGET(window));
    }
    report(what, started, FRAMES);
    cw_session_hold(cw_view_get_session(window), FALSE);
    cw_driver_settle(window);
}

/* Through the view's own key handler, one key a frame. */
static void time_keys(CwWindow *window, const char *what, guint there, guint back)
{
    g_autoptr(GListModel) controllers =
        gtk_widget_observe_controllers(cw_driver_find(window, CW_TYPE_FIGURE_VIEW, 0));
    Clock started = begin();
    for (guint frame = 0; frame < FRAMES; frame++) {
        gboolean handled = FALSE;
        for (guint i = 0; !handled && i < g_list_model_get_n_items(controllers); i++) {
            g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
            if (GTK_IS_EVENT_CONTROLLER_KEY(controller))
                g_signal_emit_by_name(controller, "key-pressed", frame % 6 < 3 ? there : back, 0, 0,
                                      &handled);
        }
        cw_driver_wait_for_frame(GTK_WIDGET(window));
    }
    report(what, started, FRAMES);
    cw_driver_settle(window);
}

static void time_scrolling(CwWindow *window)
{
    time_edit(window, "Show the Data page", "page", "data");
    cw_driver_click(cw_driver_find_text(window, "Rows"));
    GtkAdjustment *position =
        gtk_scrollable_get_vadjustment(cw_driver_find(window, GTK_TYPE_COLUMN_VIEW, 0));
    Clock started = begin();
    for (guint frame = 0; frame < FRAMES; frame++) {
        gtk_adjustment_set_value(position, gtk_adjustment_get_upper(position) / 2 + 80 * frame);
        cw_driver_wait_for_frame(GTK_WIDGET(window));
    }
    report("Scroll the rows, a frame", started, FRAMES);
}

static void time_slides(CwWindow *window)
{
    cw_driver_set(window, "present", "true");
    cw_driver_press(window, "Right");
    Clock started = begin();
    cw_driver_press(window, "Right");
    report("Turn to the slide with the scatter", started, 1);
    cw_driver_set(window, "present", "false");
}

static void time_cancel(CwWindow *window, const char *action, const char *state, guint after)
{
    g_autofree char *what = g_strdup_printf("Stop %s, until all is idle", state);
    change(window, action, g_variant_new_string(state));
    cw_driver_pause(after);
    Clock started = begin();
    g_action_group_activate_action(G_ACTION_GROUP(window), "stop", NULL);
    cw_engine_drain(cw_application_get_engine(cw_driver_application()));
    report(what, started, 1);
}

static void try_auto(gboolean wanted)
{
    g_action_group_change_action_state(G_ACTION_GROUP(cw_driver_application()), "try-auto",
                                       g_variant_new_boolean(wanted));
}

static void time_table(const char *path)
{
    CwWindow *window = cw_driver_open(NULL);
    Clock started = begin();
    cw_window_open(window, path);
    while (!cw_driver_find_text(window, "A map on which"))
        cw_driver_pause(10);
    report("Open, until the first map", started, 1);
    cw_driver_settle(window);
    report("Open, judge and draw", started, 1);
    /* As in real use, the edits that follow have the model `auto` being tried behind them. */
    try_auto(TRUE);

    started = begin();
    change(window, "sampler", g_variant_new_string("smote-tomek"));
    while (!cw_driver_find_text(window, "After Tomek links"))
        cw_driver_pause(10);
    report("SMOTE + Tomek, until the scatter", started, 1);
    cw_driver_settle(window);
    report("SMOTE + Tomek, until everything", started, 1);
    time_keys(window, "Pan, a frame", GDK_KEY_Left, GDK_KEY_Right);
    time_keys(window, "Zoom, a frame", GDK_KEY_plus, GDK_KEY_minus);

    time_edit(window, "Show the Decision page", "page", "decision");
    time_drag(window, "Change the threshold, a frame", "threshold", 0.015);
    change(window, "threshold", g_variant_new_string("cost"));
    time_drag(window, "Change a cost, a frame", "cost-fn", 20);
    time_drag(window, "Change the prevalence, a frame", "prevalence", 0.001);
    try_auto(FALSE);
    time_cancel(window, "model", "forest", 3000);
    time_cancel(window, "model", "boosting", 3000);
    time_cancel(window, "model", "auto", 3000);
    cw_driver_set(window, "model", "'logistic'");
    time_cancel(window, "sampler", "smote-enn", 700);
    time_edit(window, "Go back to SMOTE + Tomek", "sampler", "smote-tomek");
    time_scrolling(window);
    time_slides(window);
    cw_driver_close(window);
}

/* Until the figures are in; their intervals follow. */
static void time_assumption(CwWindow *window, const char *what, const char *action,
                            const char *state)
{
    Clock started = begin();
    change(window, action, g_variant_new_string(state));
    while (!cw_session_has_current_decision(cw_view_get_session(window)))
        g_main_context_iteration(NULL, TRUE);
    report(what, started, 1);
    cw_driver_settle(window);
}

static void time_case(const char *path)
{
    static const char *const settings[][2] = {{"page", "decision"}, {"cost-fn-column", "amount"},
                                              {"baseline", "rule"}, {"date", "day"},
                                              {"per", "month"},     {"cost-action", "2"}};
    CwWindow *window = cw_driver_open(path);
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        change(window, settings[i][0], g_variant_new_string(settings[i][1]));
    cw_driver_settle(window);
    time_assumption(window, "Change the success rate", "success", "0.8");
    time_drag(window, "Change the threshold, a frame", "threshold", 0.1);
    time_assumption(window, "Set a capacity a day", "capacity", "20/day");
    time_drag(window, "Change the capacity, a frame", "capacity", 1);
    time_assumption(window, "Change the cost of acting", "cost-action", "3");
    cw_driver_close(window);
}

static void time_start(Clock started)
{
    CwWindow *window = cw_window_new(cw_driver_application());
    gtk_window_present(GTK_WINDOW(window));
    cw_driver_wait_for_frame(GTK_WIDGET(window));
    report("First frame", started, 1);
    cw_window_open(window, "sample:two-columns");
    cw_driver_settle(window);
    cw_driver_set(window, "sampler", "'smote:k=3+tomek'");
    time_edit(window, "Edit the two-column sample", "sampler", "smote-tomek");
    cw_driver_close(window);
}

int main(int argc, char **argv)
{
    Clock started = begin();
    cw_driver_init(&argc, &argv);
    g_main_context_set_poll_func(NULL, poll_and_time);
    printf("%-40s %11s %11s %11s %11s\n", "", "time", "main thread", "stall", "of its own");
    g_autofree char *path =
        argc < 4 ? NULL
                 : write_table(strtoul(argv[1], NULL, 10), strtoul(argv[2], NULL, 10),
                               strtoul(argv[3], NULL, 10), argc > 4);
    if (path)
        (argc > 4 ? time_case : time_table)(path);
    else
        time_start(started);
    cw_engine_drain(cw_application_get_engine(cw_driver_application()));
    return 0;
}
