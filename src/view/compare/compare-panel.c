#include "view/compare/compare-panel.h"

#include "model/edits/scenario-edits.h"
#include "view/widgets/figure-card.h"
#include "view/widgets/figure-choice.h"

#include "engine/base/i18n.h"

struct _CwComparePanel {
    CwPane parent;
    CwFigureCard *card;
    CwChooser *chooser, *knob_chooser;
    GtkLabel *note;
    GtkSpinner *spinner;
    CwRunner *runner, *sweep;
    CwComparison *drawn;
    const CwFigureInfo *shown;
    guint knob_index;
    CwKnob knob;
};

G_DEFINE_FINAL_TYPE(CwComparePanel, cw_compare_panel, CW_TYPE_PANE)

static gboolean shows_sweep(const CwComparePanel *self)
{
    return (self->shown->needs & CW_NEEDS_SWEEP) != 0;
}

/* Offers the current scenario's settings, and sweeps the chosen one unless that is done already. */
static void start_sweep(CwComparePanel *self, const CwScenario *scenario)
{
    g_autoptr(GArray) knobs = cw_scenario_knobs(scenario);
    gtk_widget_set_visible(GTK_WIDGET(self->knob_chooser), knobs->len > 0);
    if (knobs->len == 0) {
        cw_runner_reset(self->sweep);
        return;
    }
    g_autoptr(GPtrArray) options = cw_options_new();
    for (guint i = 0; i < knobs->len; i++) {
        g_autofree char *label = cw_knob_label(g_array_index(knobs, CwKnob, i), scenario);
        cw_options_add(options, cw_format_exact(i).text, label, NULL);
    }
    self->knob_index = MIN(self->knob_index, knobs->len - 1);
    self->knob = g_array_index(knobs, CwKnob, self->knob_index);
    cw_chooser_set_options(self->knob_chooser, options);
    cw_chooser_select(self->knob_chooser, cw_format_exact(self->knob_index).text);

    g_autoptr(GArray) scenarios = cw_sweep_scenarios(scenario, self->knob);
    const CwComparison *shown = cw_runner_get_comparison(self->sweep);
    gboolean other = FALSE;
    for (guint i = 0; shown && i < shown->n_standings; i++)
        other |= !cw_scenarios_hold(scenarios, cw_standing_scenario(&shown->standings[i]));
    if (other)
        cw_runner_reset(self->sweep);
    cw_runner_follow(self->sweep, &(CwRunnerRequest){
                                      cw_session_get_study(cw_view_get_session(self)), scenarios});
}

static void show_sweep_note(CwComparePanel *self)
{
    const GError *error = cw_runner_get_error(self->sweep);
    g_autofree char *progress =
        g_strdup_printf(_("Tried %u of %u values…"), cw_runner_count_done(self->sweep),
                        cw_runner_count_wanted(self->sweep));
    if (cw_runner_get_job(self->sweep))
        cw_view_set_text(self->note, progress);
    else if (cw_runner_count_wanted(self->sweep) == 0)
        cw_view_set_text(self->note, _("The current scenario has no setting to sweep."));
    else
        cw_view_set_text(self->note,
                         error ? error->message : _("Click a point to use that value."));
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwComparePanel *self = CW_COMPARE_PANEL(pane);
    const CwStudy *study = cw_session_get_study(session);
    gboolean edited = (changes & CW_CHANGED_STUDY) != 0;
    CwFigureParts parts = {.comparison = cw_runner_get_comparison(self->runner),
                           .winners = cw_runner_get_winners(self->runner),
                           .pins = study->pins,
                           .current = &study->scenario};
    self->shown = cw_offer_figures(self->chooser, CW_OFFERED_BY_COMPARISON, &parts, self->shown,
                                   cw_figure_find("compare-roc"));
    if (!shows_sweep(self)) {
        gtk_widget_set_visible(GTK_WIDGET(self->knob_chooser), FALSE);
        cw_view_set_text(self->note, NULL);
    } else {
        if (edited)
            start_sweep(self, &study->scenario);
        show_sweep_note(self);
    }

    gtk_spinner_set_spinning(self->spinner, cw_runner_get_job(self->sweep) != NULL);
    parts.sweep = cw_runner_get_comparison(self->sweep);
    parts.knob = self->knob;
    const CwComparison *comparison = shows_sweep(self) ? parts.sweep : parts.comparison;
    if (comparison == self->drawn && !edited)
        return;
    cw_comparison_unref(self->drawn);
    self->drawn = cw_comparison_ref(comparison);
    cw_figure_card_take_figure(self->card, cw_figure_new(self->shown->id, &parts));
}

static void on_runner_changed(CwComparePanel *self)
{
    cw_pane_refresh(self, CW_CHANGED_STATE);
}

static void on_figure_chosen(CwComparePanel *self, const char *id)
{
    self->shown = cw_figure_find(id);
    if (!shows_sweep(self))
        cw_runner_reset(self->sweep);
    cw_pane_refresh(self, CW_CHANGED_STUDY);
}

static void on_knob_chosen(CwComparePanel *self, const char *id)
{
    self->knob_index = (guint)g_ascii_strtoull(id, NULL, 10);
    cw_pane_refresh(self, CW_CHANGED_STUDY);
}

static void on_picked(CwComparePanel *self, double value)
{
    CwSession *session = cw_view_get_session(self);
    CwScenario scenario = cw_knob_turn(self->knob, &cw_session_get_study(session)->scenario, value);
    cw_session_set_scenario(session, &scenario);
}

void cw_compare_panel_follow(CwComparePanel *self, CwRunner *runner, gboolean map)
{
    self->shown = cw_figure_find(map ? "winners" : "compare-pr");
    self->runner = g_object_ref(runner);
    self->sweep = cw_runner_new(cw_session_get_activity(cw_view_get_session(self)));
    g_signal_connect_object(self->sweep, "progress", G_CALLBACK(on_runner_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->sweep, "changed", G_CALLBACK(on_runner_changed), self,
                            G_CONNECT_SWAPPED);
}

static void cw_compare_panel_dispose(GObject *object)
{
    CwComparePanel *self = CW_COMPARE_PANEL(object);
    g_clear_object(&self->runner);
    g_clear_object(&self->sweep);
    g_clear_pointer(&self->drawn, cw_comparison_unref);
    G_OBJECT_CLASS(cw_compare_panel_parent_class)->dispose(object);
}

static void cw_compare_panel_class_init(CwComparePanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_compare_panel_dispose;
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_CHOOSER);
    g_type_ensure(CW_TYPE_FIGURE_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("compare-panel"));
    gtk_widget_class_bind_template_child(widget_class, CwComparePanel, card);
    gtk_widget_class_bind_template_child(widget_class, CwComparePanel, chooser);
    gtk_widget_class_bind_template_child(widget_class, CwComparePanel, knob_chooser);
    gtk_widget_class_bind_template_child(widget_class, CwComparePanel, note);
    gtk_widget_class_bind_template_child(widget_class, CwComparePanel, spinner);
    gtk_widget_class_bind_template_callback(widget_class, on_figure_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_knob_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_picked);
}

static void cw_compare_panel_init(CwComparePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
