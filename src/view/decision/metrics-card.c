#include "view/decision/metrics-card.h"

#include "report/words/amounts.h"
#include "report/words/metric-words.h"

#include "engine/base/i18n.h"
#include <math.h>

#define MOST_FOLDS_LISTED 10
#define MISLEADING_ACCURACY 0.7

typedef struct {
    GtkWidget *row;
    GtkLabel *name, *value, *interval, *baseline, *explanation;
} Line;

struct _CwMetricsCard {
    CwPane parent;
    GtkListBox *list;
    GtkLabel *title, *baseline_name, *paradox;
    Line lines[CW_N_METRICS];
    int explained; /* a metric, or −1 */
};

G_DEFINE_FINAL_TYPE(CwMetricsCard, cw_metrics_card, CW_TYPE_PANE)

static char *explain(CwMetric metric, const CwDecision *decision)
{
    g_autofree char *meaning = cw_metric_explanation(metric, decision);
    g_autoptr(GString) folds = g_string_new(NULL);
    guint count = decision->scores->n_folds;
    if (count < 2 || count > MOST_FOLDS_LISTED)
        return g_steal_pointer(&meaning);
    for (guint fold = 0; fold < count; fold++)
        g_string_append_printf(
            folds, "%s%s", fold ? "; " : "",
            cw_quoted_value(metric, decision, &decision->folds[fold].outcome).text);
    g_autofree char *by_fold = g_strdup_printf(_("Fold by fold: %s."), folds->str);
    return g_strjoin("\n", meaning, by_fold, NULL);
}

static gboolean shows_own_baseline(const CwDecision *decision)
{
    return decision->has_costs || decision->terms.baseline.against != CW_AGAINST_AUTO;
}

static void show_line(CwMetricsCard *self, CwMetric metric, const CwDecision *decision,
                      const CwIntervals *intervals)
{
    const Line *line = &self->lines[metric];
    const CwOutcome *baseline =
        shows_own_baseline(decision) ? &decision->baseline : &decision->flag_none;
    gtk_widget_set_visible(line->row, cw_metric_is_quoted(metric, decision));
    if (!cw_metric_is_quoted(metric, decision))
        return;
    g_autofree char *name = cw_quoted_label(metric, decision);
    cw_view_set_text(line->name, name);
    /* Only their names need two lines, and wrapping would slow a drag. */
    gtk_label_set_wrap(line->name, !cw_scores_are_binary(decision->scores));
    cw_view_set_text(line->value, cw_quoted_value(metric, decision, &decision->expected).text);
    cw_view_set_text(line->baseline, cw_quoted_value(metric, decision, baseline).text);
    g_autofree char *interval =
        intervals && !isnan(intervals->metrics[metric].low)
            ? cw_quoted_interval(metric, decision, intervals->metrics[metric], NULL)
            : NULL;
    /* A blank keeps the line's height while the interval is on its way. */
    cw_view_set_text(line->interval, interval ? interval : " ");
    g_autofree char *explanation =
        self->explained == (int)metric ? explain(metric, decision) : NULL;
    cw_view_set_text(line->explanation, explanation);
}

static void show_paradox(CwMetricsCard *self, const CwDecision *decision)
{
    double accuracy = decision->flag_none.metrics[CW_METRIC_ACCURACY];
    g_autofree char *text = g_strdup_printf(
        cw_scores_are_binary(decision->scores)
            ? _("Accuracy misleads here: flagging nobody already scores %s.")
            : _("Accuracy misleads here: always naming the largest class already scores %s."),
        cw_format_percent(accuracy).text);
    cw_view_set_text(self->paradox, accuracy >= MISLEADING_ACCURACY ? text : NULL);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwMetricsCard *self = CW_METRICS_CARD(pane);
    const CwDecision *decision = cw_session_get_decision(session);
    if (!(changes & (CW_CHANGED_DECISION | CW_CHANGED_INTERVALS)))
        return;
    gtk_widget_set_visible(GTK_WIDGET(self->list), decision != NULL);
    if (!decision) {
        cw_view_set_text(self->paradox, NULL);
        return;
    }
    g_autofree char *baseline = shows_own_baseline(decision)
                                    ? cw_decision_baseline_label(decision)
                                    : cw_baseline_label(decision->scores, 0);
    cw_view_set_text(self->baseline_name, baseline);
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++)
        show_line(self, metric, decision, cw_session_get_intervals(session));
    show_paradox(self, decision);
}

static void on_row_activated(CwMetricsCard *self, GtkListBoxRow *row)
{
    int metric = gtk_list_box_row_get_index(row);
    self->explained = self->explained == metric ? -1 : metric;
    cw_pane_refresh(self, CW_CHANGED_DECISION);
}

static Line new_line(void)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CW_TEMPLATE("metric-row"));
    return (Line){
        GTK_WIDGET(g_object_ref(gtk_builder_get_object(builder, "row"))),
        GTK_LABEL(gtk_builder_get_object(builder, "name")),
        GTK_LABEL(gtk_builder_get_object(builder, "value")),
        GTK_LABEL(gtk_builder_get_object(builder, "interval")),
        GTK_LABEL(gtk_builder_get_object(builder, "baseline")),
        GTK_LABEL(gtk_builder_get_object(builder, "explanation")),
    };
}

static void bind(CwPane *pane, CwSession *session)
{
    CwMetricsCard *self = CW_METRICS_CARD(pane);
    /* Within another card, that one's title names it. */
    gtk_widget_set_visible(GTK_WIDGET(self->title),
                           !GTK_IS_STACK(gtk_widget_get_parent(GTK_WIDGET(self))));
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++) {
        self->lines[metric] = new_line();
        gtk_list_box_append(self->list, self->lines[metric].row);
        g_object_unref(self->lines[metric].row);
    }
}

static void cw_metrics_card_class_init(CwMetricsCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->bind = bind;
    CW_PANE_CLASS(klass)->refresh = refresh;
    gtk_widget_class_set_css_name(widget_class, "metrics");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("metrics-card"));
    gtk_widget_class_bind_template_child(widget_class, CwMetricsCard, title);
    gtk_widget_class_bind_template_child(widget_class, CwMetricsCard, list);
    gtk_widget_class_bind_template_child(widget_class, CwMetricsCard, baseline_name);
    gtk_widget_class_bind_template_child(widget_class, CwMetricsCard, paradox);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void cw_metrics_card_init(CwMetricsCard *self)
{
    self->explained = -1;
    gtk_widget_init_template(GTK_WIDGET(self));
}
