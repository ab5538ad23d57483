#include "view/reasons/reasons-page.h"

#include "model/reasons/inquiry.h"
#include "report/reasons/words.h"
#include "view/reasons/reasons-card.h"
#include "view/reasons/row-card.h"
#include "view/reasons/segments-card.h"
#include "view/widgets/chooser.h"

struct _CwReasonsPage {
    CwPane parent;
    GtkWidget *content, *of_model, *of_results, *segments;
    GtkLabel *notice, *best_column;
    CwReasonsCard *drivers, *effect;
    CwChooser *columns;
    const char *chosen; /* interned; NULL follows the strongest driver */
};

G_DEFINE_FINAL_TYPE(CwReasonsPage, cw_reasons_page, CW_TYPE_PANE)

static const char *driver_at(const CwFindings *findings, guint place)
{
    return g_intern_string(
        cw_schema_feature_name(findings->decision->scores->dataset->frame->schema,
                               findings->drivers->each[place].feature));
}

static guint find_chosen(const CwReasonsPage *self, const CwFindings *findings)
{
    for (guint place = 0; self->chosen && place < findings->drivers->count; place++)
        if (driver_at(findings, place) == self->chosen)
            return place;
    return 0;
}

static void on_drivers_shown(CwReasonsPage *self)
{
    const CwFindings *findings = cw_reasons_card_get_findings(self->drivers);
    g_autofree char *sentence = findings ? cw_best_column_sentence(findings) : NULL;
    cw_view_set_text(self->best_column, sentence);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->best_column), sentence);
    if (!findings)
        return;
    cw_view_set_class(self->best_column, "doubt", !findings->best_column.beaten);
    g_autoptr(GPtrArray) options = cw_options_new();
    for (guint place = 0; place < findings->drivers->count; place++)
        cw_options_add(options, driver_at(findings, place), driver_at(findings, place), NULL);
    const char *column = driver_at(findings, find_chosen(self, findings));
    cw_chooser_set_options(self->columns, options);
    cw_chooser_select(self->columns, column);
    cw_reasons_card_set_column(self->effect, column);
    cw_reasons_card_set_column(self->drivers, column);
}

static void on_effect_shown(CwReasonsPage *self)
{
    gtk_widget_set_visible(GTK_WIDGET(self->columns),
                           cw_reasons_card_shows(self->effect, "effect") &&
                               cw_reasons_card_get_findings(self->drivers));
}

static void on_column_chosen(CwReasonsPage *self, const char *column)
{
    self->chosen = g_intern_string(column);
    on_drivers_shown(self);
    cw_reasons_card_choose(self->effect, "effect");
}

static void on_driver_picked(CwReasonsPage *self, double place)
{
    const CwFindings *findings = cw_reasons_card_get_findings(self->drivers);
    on_column_chosen(self,
                     driver_at(findings, (guint)CLAMP(place, 0, findings->drivers->count - 1)));
}

static void on_driver_stepped(CwReasonsPage *self, int steps)
{
    on_driver_picked(self, (double)find_chosen(self, cw_reasons_card_get_findings(self->drivers)) -
                               steps);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwReasonsPage *self = CW_REASONS_PAGE(pane);
    const CwDecision *decision = cw_session_get_decision(session);
    if (changes & CW_CHANGED_OPENED) {
        self->chosen = NULL;
        cw_reasons_card_set_column(self->effect, NULL);
    }
    gtk_widget_set_visible(self->content, decision || !cw_session_get_error(session));
    cw_view_set_class(self->content, "stale", cw_session_is_stale(session));
    if (!decision)
        return;
    g_autoptr(GError) error = NULL;
    gboolean explains = cw_scores_can_explain(decision->scores, &error),
             binary = cw_scores_are_binary(decision->scores);
    cw_view_set_text(self->notice, explains ? NULL : error->message);
    gtk_widget_set_visible(self->of_model, explains);
    gtk_widget_set_visible(self->of_results, explains || binary);
    gtk_widget_set_visible(self->segments, binary);
}

static void cw_reasons_page_class_init(CwReasonsPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_CHOOSER);
    g_type_ensure(CW_TYPE_REASONS_CARD);
    g_type_ensure(CW_TYPE_ROW_CARD);
    g_type_ensure(CW_TYPE_SEGMENTS_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("reasons-page"));
    gtk_widget_class_bind_template_child(widget_class, CwReasonsPage, content);
    gtk_widget_class_bind_template_child(widget_class, CwReasonsPage, of_model);
    gtk_widget_class_bind_template_child(widget_class, CwReasonsPage, of_results);
    gtk_widget_class_bind_template_child(widget_class, CwReasonsPage, segments);
    gtk_widget_class_bind_template_child(widget_class, CwReasonsPage, notice);
    gtk_widget_class_bind_template_child(widget_class, CwReasonsPage, best_column);
    gtk_widget_class_bind_template_child(widget_class, CwReasonsPage, drivers);
    gtk_widget_class_bind_template_child(widget_class, CwReasonsPage, effect);
    gtk_widget_class_bind_template_child(widget_class, CwReasonsPage, columns);
    gtk_widget_class_bind_template_callback(widget_class, on_drivers_shown);
    gtk_widget_class_bind_template_callback(widget_class, on_effect_shown);
    gtk_widget_class_bind_template_callback(widget_class, on_column_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_driver_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_driver_stepped);
}

static void cw_reasons_page_init(CwReasonsPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
