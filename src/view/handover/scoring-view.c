#include "view/handover/scoring-view.h"

#include "engine/base/placeholders.h"
#include "model/handover/scoring.h"
#include "report/handover/review-words.h"
#include "report/words/prediction-words.h"
#include "view/shell/exports.h"
#include "view/shell/progress.h"
#include "view/shell/window.h"
#include "view/widgets/figure-card.h"
#include "view/widgets/rows-view.h"
#include "view/widgets/warning-list.h"

#include "engine/base/i18n.h"

struct _CwScoringView {
    CwPane parent;
    GtkLabel *headline, *detail;
    CwWarningList *warnings;
    GtkWidget *banner, *notice, *switcher, *save, *save_actions;
    GtkStack *pages;
    CwRowsView *rows;
    CwFigureCard *review, *drift;
    CwSlot *slot;
    CwFrozen *frozen; /* NULL: it follows the study */
    const char *path; /* interned */
    CwRowList *shown;
};

G_DEFINE_FINAL_TYPE(CwScoringView, cw_scoring_view, CW_TYPE_PANE)

GtkWidget *cw_scoring_view_new(const CwFrozen *frozen, const char *path)
{
    CwScoringView *self = g_object_new(CW_TYPE_SCORING_VIEW, NULL);
    self->frozen = cw_frozen_ref(frozen);
    self->path = g_intern_string(path);
    if (frozen)
        cw_warning_list_speak_of_frozen(self->warnings);
    return GTK_WIDGET(self);
}

void cw_scoring_view_present(gpointer widget, const char *path)
{
    cw_window_present_panel(widget, _("Score New Data"), cw_scoring_view_new(NULL, path), 900, 640);
}

static void show_figure(CwFigureCard *card, CwFigure *figure)
{
    gtk_widget_set_visible(GTK_WIDGET(card), figure != NULL);
    cw_figure_card_take_figure(card, figure);
}

static void show_results(CwScoringView *self, const CwScoredRows *scoring)
{
    CwRowList *rows = scoring ? scoring->rows : NULL;
    if (!g_set_object(&self->shown, rows))
        return;
    const CwReview *review = scoring ? scoring->review : NULL;
    CwFigure *drift = scoring ? cw_drift_figure_new(scoring->prediction) : NULL;
    GtkWidget *checks = gtk_stack_get_child_by_name(self->pages, "checks");
    gtk_stack_page_set_title(gtk_stack_get_page(self->pages, checks),
                             review ? _("Performance") : _("Drift"));
    gtk_widget_set_visible(self->switcher, review || drift);
    gtk_widget_set_visible(GTK_WIDGET(self->pages), scoring != NULL);
    if (review || !drift)
        gtk_stack_set_visible_child_name(self->pages, review ? "checks" : "rows");
    cw_rows_view_set_rows(self->rows, self->shown);
    show_figure(self->review, review ? cw_review_figure_new(review) : NULL);
    show_figure(self->drift, drift);
}

static void show_warnings(CwScoringView *self, const CwScoredRows *scoring, const GError *error)
{
    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    if (cw_error_warning(error))
        cw_warnings_add(warnings, cw_error_warning(error));
    else if (scoring)
        cw_warnings_extend(warnings, scoring->warnings);
    cw_warning_list_show(self->warnings, warnings);
    gtk_widget_set_visible(self->notice, warnings->len > 0);
}

static char *describe(const CwScoredRows *scoring)
{
    if (scoring->review)
        return cw_join_sentences(cw_review_detail(scoring->review),
                                 cw_prediction_headline(scoring->prediction));
    /* Translators: %s is a sentence that gives the cause. */
    char *unjudged =
        scoring->not_reviewed
            ? g_strdup_printf(_("Their outcomes cannot be held against the promise. %s"),
                              scoring->not_reviewed->message)
            : NULL;
    return cw_join_sentences(cw_prediction_detail(scoring->prediction), unjudged);
}

static void show_banner(CwScoringView *self, const CwScoredRows *current, const GError *error)
{
    const CwReview *review = current ? current->review : NULL;
    g_autofree char *headline = NULL, *detail = current ? describe(current) : NULL;
    if (current)
        headline =
            review ? cw_review_headline(review) : cw_prediction_headline(current->prediction);
    else
        headline =
            g_strdup(error ? _("The rows could not be scored.") : _("Scoring the new rows…"));
    cw_view_set_text(self->headline, headline);
    cw_view_set_text(self->detail, error && !cw_error_warning(error) ? error->message : detail);
    CwTone tone = review ? cw_review_tone(review) : CW_TONE_NEUTRAL;
    cw_view_set_class(self->banner, "proven", tone == CW_TONE_GOOD);
    cw_view_set_class(self->banner, "unproven", tone == CW_TONE_CAUTION);
    cw_view_set_class(self->banner, "failed", error != NULL);
}

static void show(CwScoringView *self)
{
    const GError *error = self->frozen ? NULL : cw_session_get_error(cw_view_get_session(self));
    error = error ? error : cw_slot_get_error(self->slot);
    const CwScoredRows *current = error ? NULL : cw_slot_get_current(self->slot),
                       *latest = error ? NULL : cw_slot_get_result(self->slot);
    show_banner(self, current, error);
    gtk_widget_set_sensitive(self->save, current != NULL);
    gtk_widget_set_visible(self->save_actions,
                           current && cw_policy_is_binary(&current->prediction->policy));
    cw_view_set_class(self->pages, "stale", !current);
    show_results(self, latest);
    show_warnings(self, latest, error);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwScoringView *self = CW_SCORING_VIEW(pane);
    cw_scoring_follow(self->slot, session, self->path);
    show(self);
}

static void on_scored(CwScoringView *self)
{
    if (self->frozen)
        show(self);
    else
        cw_pane_refresh(self, CW_CHANGED_STATE);
}

static void score_with_frozen(CwScoringView *self)
{
    cw_scoring_request(self->slot, self->frozen, self->path);
    show(self);
}

static void bind(CwPane *pane, CwSession *session)
{
    CwScoringView *self = CW_SCORING_VIEW(pane);
    self->slot = cw_activity_new_slot(cw_session_get_activity(session), &cw_scoring_kind);
    g_signal_connect_swapped(self->slot, "finished", G_CALLBACK(on_scored), self);
    if (self->frozen)
        score_with_frozen(self);
}

/* The answer holds for this table only. */
static void on_answered(CwScoringView *self, const CwWarning *warning, const CwRemedy *remedy)
{
    CwFrozen *answered = cw_frozen_apply_remedy(self->frozen, warning, remedy);
    if (!answered)
        return;
    cw_frozen_unref(self->frozen);
    self->frozen = answered;
    score_with_frozen(self);
}

static void on_save(CwScoringView *self, GtkWidget *button)
{
    const CwScoredRows *scoring = cw_slot_get_current(self->slot);
    gboolean actions = button == self->save_actions;
    g_autofree char *name = cw_export_name_after(scoring->prediction->table->source->name,
                                                 actions ? "actions.csv" : "scored.csv");
    CwExport *export = cw_scoring_new_export(scoring, actions);
    export->spared = self->path;
    cw_export_to_name(self, actions ? _("Export the Action List") : _("Save the Scored Rows"), name,
                      cw_exported_tables, export);
}

static void cw_scoring_view_dispose(GObject *object)
{
    CwScoringView *self = CW_SCORING_VIEW(object);
    g_clear_object(&self->slot);
    g_clear_pointer(&self->frozen, cw_frozen_unref);
    g_clear_object(&self->shown);
    G_OBJECT_CLASS(cw_scoring_view_parent_class)->dispose(object);
}

static void cw_scoring_view_class_init(CwScoringViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_scoring_view_dispose;
    CW_PANE_CLASS(klass)->bind = bind;
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_FIGURE_CARD);
    g_type_ensure(CW_TYPE_PROGRESS);
    g_type_ensure(CW_TYPE_ROWS_VIEW);
    g_type_ensure(CW_TYPE_WARNING_LIST);
    gtk_widget_class_set_css_name(widget_class, "scoring");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("scoring-view"));
    gtk_widget_class_bind_template_child(widget_class, CwScoringView, banner);
    gtk_widget_class_bind_template_child(widget_class, CwScoringView, headline);
    gtk_widget_class_bind_template_child(widget_class, CwScoringView, detail);
    gtk_widget_class_bind_template_child(widget_class, CwScoringView, warnings);
    gtk_widget_class_bind_template_child(widget_class, CwScoringView, notice);
    gtk_widget_class_bind_template_child(widget_class, CwScoringView, switcher);
    gtk_widget_class_bind_template_child(widget_class, CwScoringView, pages);
    gtk_widget_class_bind_template_child(widget_class, CwScoringView, rows);
    gtk_widget_class_bind_template_child(widget_class, CwScoringView, review);
    gtk_widget_class_bind_template_child(widget_class, CwScoringView, drift);
    gtk_widget_class_bind_template_child(widget_class, CwScoringView, save);
    gtk_widget_class_bind_template_child(widget_class, CwScoringView, save_actions);
    gtk_widget_class_bind_template_callback(widget_class, on_answered);
    gtk_widget_class_bind_template_callback(widget_class, on_save);
}

static void cw_scoring_view_init(CwScoringView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    cw_figure_card_keep_in_place(self->review);
    cw_figure_card_keep_in_place(self->drift);
}
