#include "view/compare/standing-row.h"

#include "engine/learners/learner.h"
#include "engine/study/own-columns.h"
#include "model/edits/scenario-edits.h"
#include "report/words/amounts.h"
#include "view/widgets/figure-view.h"
#include "view/widgets/pixels.h"

#include "engine/base/i18n.h"

#define MARK_ROOM 4

struct _CwStandingRow {
    GtkListBoxRow parent;
    GtkLabel *rank, *title, *subtitle, *value, *recall, *precision;
    GtkDrawingArea *interval;
    GtkMenuButton *pin;
    GtkEditable *name;
    CwRankingRows *board;
    guint index;
    CwScenario naming; /* rows may move while the pin's popover is open */
};

G_DEFINE_FINAL_TYPE(CwStandingRow, cw_standing_row, GTK_TYPE_LIST_BOX_ROW)

const CwScenario *cw_standing_row_get_scenario(CwStandingRow *self)
{
    const CwStanding *standing = cw_ranking_rows_row(self->board, self->index)->standing;
    return standing ? cw_standing_scenario(standing) : NULL;
}

static const char *pin_name(const CwStudy *study, const CwScenario *scenario)
{
    int pin = cw_pins_find(study->pins, scenario);
    const char *name = pin < 0 ? NULL : g_array_index(study->pins, CwPin, pin).name;
    return name ? name : "";
}

/* The model above, and below it what is done about the imbalance. */
static void show_parts(CwStandingRow *self, const CwScenario *scenario)
{
    CwMethod model = scenario->model;
    CwWeights weights = (CwWeights)cw_method_get(&model, "weights");
    gboolean only_weights = scenario->chain.n_steps == 0 && weights != CW_WEIGHTS_NONE;
    if (only_weights)
        cw_method_set(&model, "weights", "", NULL);
    g_autofree char *title = cw_method_label(&model, TRUE);
    g_autofree char *chain = cw_chain_brief_label(&scenario->chain);
    const char *weighting =
        weights == CW_WEIGHTS_COST ? _("Cost-sensitive weights") : _("Balanced class weights");
    g_autofree char *subtitle =
        cw_scenario_add_columns(scenario, g_strdup(only_weights ? weighting : chain));
    cw_view_set_text(self->title, title);
    cw_view_set_text(self->subtitle, subtitle);
}

static void show_names(CwStandingRow *self, const CwRankingRow *row, const CwStudy *study)
{
    const CwScenario *scenario = cw_standing_row_get_scenario(self);
    gboolean named = scenario && *pin_name(study, scenario);
    if (scenario && !named && !scenario->score_column) {
        show_parts(self, scenario);
        return;
    }
    g_autofree char *subtitle = named ? cw_scenario_label(scenario) : NULL;
    cw_view_set_text(self->title, row->label);
    cw_view_set_text(self->subtitle, subtitle);
}

static void describe(CwStandingRow *self, const CwRankingRow *row)
{
    cw_view_set_name(self, row->label);
    if (!row->standing) {
        gtk_widget_set_tooltip_text(
            GTK_WIDGET(self),
            row->unranked
                ? _("What you get without a model. It is not ranked, since it breaks the threshold rule or makes only mistakes that this metric does not count.")
                : _("What you get without a model. An arrow means that it lies off the scale."));
        return;
    }
    CwMetric metric = self->board->comparison->metric;
    g_autofree char *interval = cw_format_metric_interval(
        metric, row->standing->intervals->metrics[metric], self->board->currency);
    const char *standing = row->standing->tied
                               ? _("It is not significantly different from the best.")
                               : _("It is significantly worse than the best.");
    g_autofree char *text = g_strdup_printf(_("%s\n95%% interval: %s\n%s"), row->label, interval,
                                            row->rank == 1 ? _("It ranks first.") : standing);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self), text);
    cw_view_set_name(self->interval, row->label);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->interval),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

void cw_standing_row_show(CwStandingRow *self, const CwRankingRows *board, guint index,
                          const CwStudy *study)
{
    cw_ranking_rows_unref(self->board);
    self->board = cw_ranking_rows_ref(board);
    self->index = index;
    const CwRankingRow *row = cw_ranking_rows_row(board, index);
    const CwScenario *scenario = cw_standing_row_get_scenario(self);
    const double *metrics = row->outcome->metrics;
    gboolean tied = scenario && row->standing->tied;
    show_names(self, row, study);
    describe(self, row);
    gtk_label_set_text(self->rank,
                       !scenario ? ""
                                 : (tied && row->rank > 1 ? "=" : cw_format_count(row->rank).text));
    gtk_label_set_text(self->value, cw_ranking_rows_value(board, index).text);
    gtk_label_set_width_chars(self->value, board->value_width);
    gtk_label_set_text(self->recall, cw_format_percent_aligned(metrics[CW_METRIC_RECALL]).text);
    gtk_label_set_text(self->precision,
                       isnan(metrics[CW_METRIC_PRECISION])
                           ? "–"
                           : cw_format_percent_aligned(metrics[CW_METRIC_PRECISION]).text);
    cw_view_set_class(self, "tied", tied);
    cw_view_set_class(self, "baseline", !scenario);
    cw_view_set_class(self, "current", scenario && cw_scenario_equal(scenario, &study->scenario));
    cw_view_set_class(self, "pinned", scenario && cw_pins_find(study->pins, scenario) >= 0);
    gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(self), scenario != NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(self->pin), scenario != NULL);
    gtk_widget_queue_draw(GTK_WIDGET(self->interval));
}

static void draw_interval(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    CwStandingRow *self = data;
    CwTheme theme = cw_view_get_theme(area);
    g_autoptr(CwCanvas) canvas = cw_canvas_new(cr, &theme, cw_view_get_scale(area), FALSE);
    cw_ranking_rows_draw_interval(self->board, self->index, canvas,
                                  (CwRect){MARK_ROOM, 0, width - 2 * MARK_ROOM, height});
}

void cw_standing_row_draw_axis(CwStandingRow *self, GtkWidget *area, cairo_t *cr)
{
    graphene_rect_t place;
    if (!gtk_widget_compute_bounds(GTK_WIDGET(self->interval), area, &place))
        return;
    CwTheme theme = cw_view_get_theme(area);
    g_autoptr(CwCanvas) canvas = cw_canvas_new(cr, &theme, cw_view_get_scale(area), FALSE);
    cw_ranking_rows_draw_axis(self->board, canvas,
                              (CwRect){place.origin.x + MARK_ROOM, 0,
                                       place.size.width - 2 * MARK_ROOM,
                                       gtk_widget_get_height(area)});
}

static void on_pin_opened(CwStandingRow *self)
{
    CwSession *session = cw_view_get_session(self);
    self->naming = *cw_standing_row_get_scenario(self);
    const char *name = pin_name(cw_session_get_study(session), &self->naming);
    gtk_editable_set_text(self->name, name);
    cw_session_pin(session, &self->naming, name);
}

static void on_named(CwStandingRow *self)
{
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->name)));
    gtk_menu_button_popdown(self->pin);
    cw_session_pin(cw_view_get_session(self), &self->naming, name);
}

static void on_unpin(CwStandingRow *self)
{
    gtk_menu_button_popdown(self->pin);
    cw_session_unpin(cw_view_get_session(self), &self->naming);
}

static void cw_standing_row_finalize(GObject *object)
{
    cw_ranking_rows_unref(CW_STANDING_ROW(object)->board);
    G_OBJECT_CLASS(cw_standing_row_parent_class)->finalize(object);
}

static void cw_standing_row_class_init(CwStandingRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = cw_standing_row_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("standing-row"));
    gtk_widget_class_bind_template_child(widget_class, CwStandingRow, rank);
    gtk_widget_class_bind_template_child(widget_class, CwStandingRow, title);
    gtk_widget_class_bind_template_child(widget_class, CwStandingRow, subtitle);
    gtk_widget_class_bind_template_child(widget_class, CwStandingRow, value);
    gtk_widget_class_bind_template_child(widget_class, CwStandingRow, recall);
    gtk_widget_class_bind_template_child(widget_class, CwStandingRow, precision);
    gtk_widget_class_bind_template_child(widget_class, CwStandingRow, interval);
    gtk_widget_class_bind_template_child(widget_class, CwStandingRow, pin);
    gtk_widget_class_bind_template_child(widget_class, CwStandingRow, name);
    gtk_widget_class_bind_template_callback(widget_class, on_pin_opened);
    gtk_widget_class_bind_template_callback(widget_class, on_named);
    gtk_widget_class_bind_template_callback(widget_class, on_unpin);
}

static void cw_standing_row_init(CwStandingRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->interval, draw_interval, self, NULL);
}
