#include "view/compare/leaderboard.h"

#include "model/edits/scenario-edits.h"
#include "report/words/metric-words.h"
#include "report/words/verdict.h"
#include "view/compare/standing-row.h"

#include "engine/base/i18n.h"

struct _CwLeaderboard {
    AdwBin parent;
    GtkLabel *headline, *detail, *failures, *metric;
    GtkWidget *heads, *axis;
    GtkToggleButton *by_recall, *by_precision;
    GtkListBox *list;
    CwComparison *comparison;
};

G_DEFINE_FINAL_TYPE(CwLeaderboard, cw_leaderboard, ADW_TYPE_BIN)

static CwMetric sort_metric(CwLeaderboard *self)
{
    if (gtk_toggle_button_get_active(self->by_recall))
        return CW_METRIC_RECALL;
    return gtk_toggle_button_get_active(self->by_precision) ? CW_METRIC_PRECISION
                                                            : self->comparison->metric;
}

/* Rows are reused, so that arrivals take neither the focus nor the scroll position. */
static void show_rows(CwLeaderboard *self)
{
    const CwStudy *study = cw_session_get_study(cw_view_get_session(self));
    g_autoptr(CwRankingRows) board =
        self->comparison ? cw_ranking_rows_new(self->comparison, study->pins, sort_metric(self))
                         : NULL;
    int count = board ? (int)board->rows->len : 0;
    for (int i = 0; i < count; i++) {
        if (!gtk_list_box_get_row_at_index(self->list, i))
            gtk_list_box_append(self->list, g_object_new(CW_TYPE_STANDING_ROW, NULL));
        cw_standing_row_show(CW_STANDING_ROW(gtk_list_box_get_row_at_index(self->list, i)), board,
                             i, study);
    }
    for (GtkListBoxRow *extra; (extra = gtk_list_box_get_row_at_index(self->list, count));)
        gtk_list_box_remove(self->list, GTK_WIDGET(extra));
    gtk_widget_queue_draw(self->axis);
}

static void draw_axis(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(CW_LEADERBOARD(data)->list, 0);
    if (row)
        cw_standing_row_draw_axis(CW_STANDING_ROW(row), GTK_WIDGET(area), cr);
}

static void show_failures(CwLeaderboard *self)
{
    g_autofree char *text =
        self->comparison ? cw_comparison_describe_failures(self->comparison) : NULL;
    cw_view_set_text(self->failures, text ? text : "");
}

void cw_leaderboard_show(CwLeaderboard *self, const CwComparison *comparison, gboolean growing)
{
    g_autoptr(CwComparison) earlier G_GNUC_UNUSED = self->comparison;
    self->comparison = cw_comparison_ref(comparison);
    g_autoptr(CwVerdict) verdict =
        comparison && !growing
            ? cw_verdict_new_for_comparison(comparison,
                                            cw_session_get_study(cw_view_get_session(self))->pins)
            : NULL;
    g_autofree char *metric =
        comparison
            ? cw_metric_label(comparison->metric, cw_standing_decision(comparison->standings))
            : NULL;
    cw_view_set_text(self->headline, growing ? _("The verdict follows once every scenario has run.")
                                     : verdict ? verdict->headline
                                               : NULL);
    cw_view_set_text(self->detail, verdict ? verdict->detail : NULL);
    cw_view_set_text(self->metric, metric);
    gtk_widget_set_visible(self->heads, comparison != NULL);
    show_rows(self);
    show_failures(self);
}

static void on_row_activated(CwLeaderboard *self, CwStandingRow *row)
{
    cw_session_set_scenario(cw_view_get_session(self), cw_standing_row_get_scenario(row));
}

static void cw_leaderboard_finalize(GObject *object)
{
    cw_comparison_unref(CW_LEADERBOARD(object)->comparison);
    G_OBJECT_CLASS(cw_leaderboard_parent_class)->finalize(object);
}

static void cw_leaderboard_class_init(CwLeaderboardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = cw_leaderboard_finalize;
    gtk_widget_class_set_css_name(widget_class, "leaderboard");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("leaderboard"));
    gtk_widget_class_bind_template_child(widget_class, CwLeaderboard, headline);
    gtk_widget_class_bind_template_child(widget_class, CwLeaderboard, detail);
    gtk_widget_class_bind_template_child(widget_class, CwLeaderboard, failures);
    gtk_widget_class_bind_template_child(widget_class, CwLeaderboard, metric);
    gtk_widget_class_bind_template_child(widget_class, CwLeaderboard, heads);
    gtk_widget_class_bind_template_child(widget_class, CwLeaderboard, axis);
    gtk_widget_class_bind_template_child(widget_class, CwLeaderboard, by_recall);
    gtk_widget_class_bind_template_child(widget_class, CwLeaderboard, by_precision);
    gtk_widget_class_bind_template_child(widget_class, CwLeaderboard, list);
    gtk_widget_class_bind_template_callback(widget_class, show_rows);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void cw_leaderboard_init(CwLeaderboard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->axis), draw_axis, self, NULL);
}
