#include "view/compare/compare-page.h"

#include "model/edits/scenario-edits.h"
#include "report/export/result-tables.h"
#include "view/compare/compare-panel.h"
#include "view/compare/grid-editor.h"
#include "view/compare/leaderboard.h"
#include "view/shell/exports.h"
#include "view/widgets/chooser.h"

#include "engine/base/i18n.h"

/* A window this tall has room for a second figure. */
#define TALL_WINDOW 860

struct _CwComparePage {
    CwPane parent;
    GtkStack *stack;
    GtkButton *start, *again;
    GtkWidget *working, *notice_box, *pin, *export, *clear;
    GtkLabel *progress_text, *notice;
    GtkProgressBar *progress;
    CwChooser *rank_by;
    CwLeaderboard *leaderboard;
    CwComparePanel *upper, *lower;
    CwRunner *runner;
    CwComparison *shown;
    gboolean growing;
};

G_DEFINE_FINAL_TYPE(CwComparePage, cw_compare_page, CW_TYPE_PANE)

static void show_progress(CwComparePage *self)
{
    CwJob *job = cw_runner_get_job(self->runner);
    g_autofree char *text = g_strdup_printf(_("%u of %u done"), cw_runner_count_done(self->runner),
                                            cw_runner_count_wanted(self->runner));
    gtk_widget_set_visible(self->working, job != NULL);
    gtk_label_set_text(self->progress_text, text);
    gtk_progress_bar_set_fraction(self->progress, cw_job_progress(job));
}

/* Why the board is not the whole grid; NULL if it is, or soon will be. */
static const char *find_notice(CwComparePage *self, const CwStudy *study)
{
    const GError *error = cw_runner_get_error(self->runner);
    if (cw_runner_get_job(self->runner))
        return NULL;
    if (error)
        return error->message;
    if (!study->grid_run)
        return _("Only the current and the pinned scenarios are compared.");
    return cw_runner_is_current(self->runner, study) &&
                   cw_runner_count_done(self->runner) < cw_runner_count_wanted(self->runner)
               ? _("The comparison was stopped before every scenario had run.")
               : NULL;
}

static void show_controls(CwComparePage *self, CwSession *session)
{
    const CwStudy *study = cw_session_get_study(session);
    guint count = cw_session_count_with_grid(session);
    g_autofree char *label =
        g_strdup_printf(ngettext("_Compare %u Scenario", "_Compare %u Scenarios", count), count);
    if (g_strcmp0(gtk_button_get_label(self->start), label) != 0) {
        gtk_button_set_label(self->start, label);
        gtk_button_set_label(self->again, label);
    }
    const char *notice = find_notice(self, study);
    cw_view_set_text(self->notice, notice);
    gtk_widget_set_visible(self->notice_box, notice != NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(self->stack), cw_session_get_dataset(session) != NULL);
    gtk_widget_set_sensitive(self->pin, !cw_session_is_pinned(session));
    gtk_widget_set_visible(self->clear, study->grid_run);
    gtk_widget_set_sensitive(self->export, self->shown != NULL);
    cw_chooser_select(self->rank_by, study->rank_by ? study->rank_by : "");
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwComparePage *self = CW_COMPARE_PAGE(pane);
    const CwStudy *study = cw_session_get_study(session);
    const CwComparison *comparison = cw_runner_get_comparison(self->runner);
    gboolean growing = cw_runner_is_growing(self->runner);
    if (comparison != self->shown || growing != self->growing || changes & CW_CHANGED_STUDY) {
        self->growing = growing;
        cw_comparison_unref(self->shown);
        self->shown = cw_comparison_ref(comparison);
        cw_leaderboard_show(self->leaderboard, comparison, growing);
    }
    gtk_stack_set_visible_child_name(self->stack,
                                     study->grid_run || study->pins->len > 0 ? "results" : "empty");
    cw_view_set_class(self->leaderboard, "stale",
                      !growing && !cw_runner_is_current(self->runner, study));
    show_progress(self);
    show_controls(self, session);
}

static void on_run(CwComparePage *self)
{
    cw_session_run_grid(cw_view_get_session(self), TRUE);
    cw_runner_resume(self->runner);
}

static void on_clear(CwComparePage *self)
{
    cw_session_run_grid(cw_view_get_session(self), FALSE);
}

static void on_stop(CwComparePage *self)
{
    cw_runner_stop(self->runner);
}

static void on_pin(CwComparePage *self)
{
    CwSession *session = cw_view_get_session(self);
    CwScenario scenario = cw_session_get_study(session)->scenario;
    if (!cw_session_is_pinned(session))
        cw_session_pin(session, &scenario, "");
}

static void on_rank_chosen(CwComparePage *self, const char *id)
{
    cw_session_set_rank_by(cw_view_get_session(self), *id ? id : NULL);
}

static gboolean write_leaderboard(CwRowSink *sink, gconstpointer comparison, CwCache *cache,
                                  CwJob *job, GError **error)
{
    return cw_write_leaderboard(sink, comparison, job, error);
}

static void on_export(CwComparePage *self)
{
    cw_export_to_file(self, _("Export the Leaderboard"), "leaderboard.csv", cw_exported_tables,
                      cw_export_new_table(write_leaderboard, cw_comparison_ref(self->shown),
                                          (GDestroyNotify)cw_comparison_unref));
}

static void fit_height(CwComparePage *self, GParamSpec *unused, GdkSurface *surface)
{
    gtk_widget_set_visible(GTK_WIDGET(self->lower), gdk_surface_get_height(surface) >= TALL_WINDOW);
}

static void set_up(CwPane *pane, CwSession *session)
{
    CwComparePage *self = CW_COMPARE_PAGE(pane);
    self->runner = g_object_ref(cw_session_get_comparison(session));
    g_signal_connect_object(self->runner, "progress", G_CALLBACK(show_progress), self,
                            G_CONNECT_SWAPPED);
    cw_compare_panel_follow(self->upper, self->runner, FALSE);
    cw_compare_panel_follow(self->lower, self->runner, TRUE);

    g_autoptr(GPtrArray) options = cw_options_new();
    cw_options_add(
        options, "", _("Automatic"),
        _("Cost if costs are set, else what the threshold rule leaves open, else PR AUC"));
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++)
        cw_options_add(options, cw_metric_info(metric)->id, _(cw_metric_info(metric)->label), NULL);
    cw_chooser_set_options(self->rank_by, options);

    GdkSurface *surface = gtk_native_get_surface(gtk_widget_get_native(GTK_WIDGET(self)));
    g_signal_connect_object(surface, "notify::height", G_CALLBACK(fit_height), self,
                            G_CONNECT_SWAPPED);
    fit_height(self, NULL, surface);
}

static void cw_compare_page_dispose(GObject *object)
{
    CwComparePage *self = CW_COMPARE_PAGE(object);
    g_clear_object(&self->runner);
    g_clear_pointer(&self->shown, cw_comparison_unref);
    G_OBJECT_CLASS(cw_compare_page_parent_class)->dispose(object);
}

static void cw_compare_page_class_init(CwComparePageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_compare_page_dispose;
    CW_PANE_CLASS(klass)->bind = set_up;
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_CHOOSER);
    g_type_ensure(CW_TYPE_COMPARE_PANEL);
    g_type_ensure(CW_TYPE_GRID_EDITOR);
    g_type_ensure(CW_TYPE_LEADERBOARD);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("compare-page"));
    gtk_widget_class_bind_template_child(widget_class, CwComparePage, stack);
    gtk_widget_class_bind_template_child(widget_class, CwComparePage, start);
    gtk_widget_class_bind_template_child(widget_class, CwComparePage, again);
    gtk_widget_class_bind_template_child(widget_class, CwComparePage, working);
    gtk_widget_class_bind_template_child(widget_class, CwComparePage, notice_box);
    gtk_widget_class_bind_template_child(widget_class, CwComparePage, pin);
    gtk_widget_class_bind_template_child(widget_class, CwComparePage, export);
    gtk_widget_class_bind_template_child(widget_class, CwComparePage, clear);
    gtk_widget_class_bind_template_child(widget_class, CwComparePage, progress_text);
    gtk_widget_class_bind_template_child(widget_class, CwComparePage, notice);
    gtk_widget_class_bind_template_child(widget_class, CwComparePage, progress);
    gtk_widget_class_bind_template_child(widget_class, CwComparePage, rank_by);
    gtk_widget_class_bind_template_child(widget_class, CwComparePage, leaderboard);
    gtk_widget_class_bind_template_child(widget_class, CwComparePage, upper);
    gtk_widget_class_bind_template_child(widget_class, CwComparePage, lower);
    gtk_widget_class_bind_template_callback(widget_class, on_run);
    gtk_widget_class_bind_template_callback(widget_class, on_stop);
    gtk_widget_class_bind_template_callback(widget_class, on_clear);
    gtk_widget_class_bind_template_callback(widget_class, on_pin);
    gtk_widget_class_bind_template_callback(widget_class, on_rank_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_export);
}

static void cw_compare_page_init(CwComparePage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
