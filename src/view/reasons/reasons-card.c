#include "view/reasons/reasons-card.h"

#include "model/reasons/inquiry.h"
#include "view/widgets/figure-card.h"
#include "view/widgets/figure-choice.h"

struct _CwReasonsCard {
    CwPane parent;
    CwFigureCard *card;
    CwChooser *chooser;
    GtkLabel *sentence;
    AdwBin *controls, *tools;
    CwSlot *slot;
    const CwFigureInfo *usual, *wanted, *shown;
    const char *column;
    CwFindings *findings;
};

G_DEFINE_FINAL_TYPE(CwReasonsCard, cw_reasons_card, CW_TYPE_PANE)

enum { PROP_FIGURE = 1, PROP_CONTROLS, PROP_TOOLS };

static guint shown_signal, picked_signal, stepped_signal;

/* The usual figure if it suits, or else the first of the card's that does; or NULL. */
static const CwFigureInfo *find_fallback(const CwFigureInfo *usual, const CwFigureParts *parts)
{
    for (const CwFigureInfo *info = usual; info->id; info++)
        if (info->offered_by == usual->offered_by && !cw_figure_obstacle(info, parts))
            return info;
    return NULL;
}

static void show_figure(CwReasonsCard *self, CwFigureParts parts)
{
    const GError *error = cw_slot_get_error(self->slot);
    const CwFindings *findings = error ? NULL : cw_slot_get_result(self->slot);
    cw_findings_unref(self->findings);
    self->findings = cw_findings_ref(findings);
    parts.findings = findings;
    parts.column = self->column;
    CwFigure *figure = cw_figure_new(self->shown->id, &parts);
    const char *text = figure ? figure->subtitle : "";
    gtk_label_set_text(self->sentence, error ? error->message : text);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->sentence), gtk_label_get_text(self->sentence));
    cw_view_set_class(self->sentence, "error", error && !cw_error_is_cancel(error));
    cw_view_set_class(cw_figure_card_get_view(self->card), "stale",
                      findings && !cw_slot_get_current(self->slot));
    cw_figure_card_take_figure(self->card, figure);
    g_signal_emit(self, shown_signal, 0);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwReasonsCard *self = CW_REASONS_CARD(pane);
    CwFigureParts parts = {.decision = cw_session_get_decision(session)};
    const CwFigureInfo *fallback = find_fallback(self->usual, &parts), *before = self->shown;
    if (fallback)
        self->shown = cw_offer_figures(self->chooser, self->usual->offered_by, &parts, self->wanted,
                                       fallback);
    if (self->shown != before || changes & CW_CHANGED_OPENED)
        cw_slot_reset(self->slot);
    cw_inquiry_follow(self->slot, session, fallback ? self->shown->finds : 0, self->column);
    show_figure(self, parts);
}

static void update(CwReasonsCard *self)
{
    cw_pane_refresh(self, CW_CHANGED_STATE);
}

static void bind(CwPane *pane, CwSession *session)
{
    CwReasonsCard *self = CW_REASONS_CARD(pane);
    self->slot = cw_inquiry_new_slot(session, self->usual->finds);
    g_signal_connect_object(self->slot, "finished", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
}

void cw_reasons_card_set_column(CwReasonsCard *self, const char *column)
{
    if (column == self->column)
        return;
    self->column = column;
    update(self);
}

void cw_reasons_card_choose(CwReasonsCard *self, const char *id)
{
    self->wanted = cw_figure_find(id);
    update(self);
}

gboolean cw_reasons_card_shows(CwReasonsCard *self, const char *id)
{
    return g_str_equal(self->shown->id, id);
}

const CwFindings *cw_reasons_card_get_findings(CwReasonsCard *self)
{
    return self->findings;
}

static void on_picked(CwReasonsCard *self, double value)
{
    g_signal_emit(self, picked_signal, 0, value);
}

static void on_stepped(CwReasonsCard *self, int steps)
{
    g_signal_emit(self, stepped_signal, 0, steps);
}

static void cw_reasons_card_set_property(GObject *object, guint id, const GValue *value,
                                         GParamSpec *spec)
{
    CwReasonsCard *self = CW_REASONS_CARD(object);
    if (id == PROP_FIGURE)
        self->usual = self->wanted = self->shown = cw_figure_find(g_value_get_string(value));
    else
        adw_bin_set_child(id == PROP_CONTROLS ? self->controls : self->tools,
                          g_value_get_object(value));
}

static void cw_reasons_card_dispose(GObject *object)
{
    CwReasonsCard *self = CW_REASONS_CARD(object);
    g_clear_object(&self->slot);
    g_clear_pointer(&self->findings, cw_findings_unref);
    G_OBJECT_CLASS(cw_reasons_card_parent_class)->dispose(object);
}

static void cw_reasons_card_class_init(CwReasonsCardClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    object_class->set_property = cw_reasons_card_set_property;
    object_class->dispose = cw_reasons_card_dispose;
    CW_PANE_CLASS(klass)->bind = bind;
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_object_class_install_property(
        object_class, PROP_FIGURE,
        g_param_spec_string("figure", NULL, NULL, NULL, G_PARAM_WRITABLE));
    g_object_class_install_property(
        object_class, PROP_CONTROLS,
        g_param_spec_object("controls", NULL, NULL, GTK_TYPE_WIDGET, G_PARAM_WRITABLE));
    g_object_class_install_property(
        object_class, PROP_TOOLS,
        g_param_spec_object("tools", NULL, NULL, GTK_TYPE_WIDGET, G_PARAM_WRITABLE));
    shown_signal = cw_view_new_signal(klass, "shown", G_TYPE_NONE);
    picked_signal = cw_view_new_signal(klass, "picked", G_TYPE_DOUBLE);
    stepped_signal = cw_view_new_signal(klass, "stepped", G_TYPE_INT);
    g_type_ensure(CW_TYPE_CHOOSER);
    g_type_ensure(CW_TYPE_FIGURE_CARD);
    gtk_widget_class_set_css_name(widget_class, "reasons");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("reasons-card"));
    gtk_widget_class_bind_template_child(widget_class, CwReasonsCard, card);
    gtk_widget_class_bind_template_child(widget_class, CwReasonsCard, chooser);
    gtk_widget_class_bind_template_child(widget_class, CwReasonsCard, sentence);
    gtk_widget_class_bind_template_child(widget_class, CwReasonsCard, controls);
    gtk_widget_class_bind_template_child(widget_class, CwReasonsCard, tools);
    gtk_widget_class_bind_template_callback(widget_class, cw_reasons_card_choose);
    gtk_widget_class_bind_template_callback(widget_class, on_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_stepped);
}

static void cw_reasons_card_init(CwReasonsCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    cw_view_set_class(cw_figure_card_get_view(self->card), "result", TRUE);
}
