#include "view/reasons/row-card.h"

#include "engine/reasons/row-edits.h"
#include "model/handover/scoring.h"
#include "report/reasons/words.h"
#include "view/reasons/reasons-card.h"
#include "view/shell/window.h"
#include "view/widgets/chooser.h"
#include "view/widgets/figure-card.h"

#include "engine/base/i18n.h"

/* A category with more is typed. */
#define MOST_LEVELS_OFFERED 500

struct _CwRowCard {
    AdwBin parent;
    CwReasonsCard *card;
    GtkEditable *name, *typed;
    GtkWidget *previous, *next, *reset;
    CwChooser *columns, *levels;
    const char *column; /* interned: the one to edit; NULL for the one with the largest effect */
    CwFindings *shown;
};

G_DEFINE_FINAL_TYPE(CwRowCard, cw_row_card, ADW_TYPE_BIN)

static const CwSchema *schema_of(const CwRowCard *self)
{
    return self->shown->row->effects->rows->schema;
}

static guint feature_to_edit(const CwRowCard *self)
{
    guint feature =
        self->column ? cw_schema_find_feature(schema_of(self), self->column) : CW_NO_FEATURE;
    return feature == CW_NO_FEATURE ? self->shown->row->order[0] : feature;
}

static void show_value(CwRowCard *self)
{
    const CwSchema *schema = schema_of(self);
    guint feature = feature_to_edit(self);
    const CwCategoricalFeature *category =
        feature < schema->n_numeric ? NULL : &schema->categorical[feature - schema->n_numeric];
    gboolean offered = category && category->n_levels <= MOST_LEVELS_OFFERED;
    g_autofree char *value = cw_feature_exact_text(self->shown->decision->scores->dataset,
                                                   self->shown->row->effects->rows, 0, feature);
    g_autoptr(GPtrArray) options = cw_options_new();
    for (guint level = 0; offered && level < category->n_levels; level++)
        cw_options_add(options, category->levels[level],
                       *category->levels[level] ? category->levels[level] : _("missing"), NULL);
    if (offered && !g_strv_contains((const char *const *)category->levels, value))
        cw_options_add(options, value, value, NULL);
    cw_chooser_select(self->columns, cw_schema_feature_name(schema, feature));
    cw_chooser_set_options(self->levels, options);
    cw_chooser_select(self->levels, value);
    gtk_editable_set_text(self->typed, value);
    gtk_widget_set_visible(GTK_WIDGET(self->levels), offered);
    gtk_widget_set_visible(GTK_WIDGET(self->typed), !offered);
}

static void on_shown(CwRowCard *self)
{
    const CwFindings *findings = cw_reasons_card_get_findings(self->card);
    CwRowChoice open = cw_session_get_open_row(cw_view_get_session(self->card));
    gtk_widget_set_visible(self->reset, open.edits != NULL);
    gtk_widget_set_sensitive(self->previous, findings && findings->row->before);
    gtk_widget_set_sensitive(self->next, findings && findings->row->after);
    /* After a value that was refused, the controls stay, to correct it. */
    gtk_widget_set_sensitive(gtk_widget_get_parent(self->reset), findings || open.edits);
    if (!findings || findings == self->shown)
        return;
    cw_findings_unref(self->shown);
    self->shown = cw_findings_ref(findings);
    g_autofree char *number = g_strdup_printf("%zu", findings->row->number);
    gtk_editable_set_text(self->name, findings->row->name ? findings->row->name : number);
    g_autoptr(GPtrArray) options = cw_options_new();
    for (guint feature = 0; feature < cw_schema_n_features(schema_of(self)); feature++)
        cw_options_add(options, cw_schema_feature_name(schema_of(self), feature),
                       cw_schema_feature_name(schema_of(self), feature), NULL);
    cw_chooser_set_options(self->columns, options);
    show_value(self);
}

/* Of the same table as the open one. */
static void open_row(CwRowCard *self, CwRowChoice row)
{
    CwSession *session = cw_view_get_session(self->card);
    row.prediction = cw_session_get_open_row(session).prediction;
    cw_session_open_row(session, &row);
}

static void on_named(CwRowCard *self)
{
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->name)));
    open_row(self, (CwRowChoice){.name = *name ? g_intern_string(name) : NULL});
}

static void on_step(CwRowCard *self, GtkWidget *button)
{
    open_row(self, (CwRowChoice){.number = button == self->next ? self->shown->row->after
                                                                : self->shown->row->before});
}

static void on_column_chosen(CwRowCard *self, const char *column)
{
    self->column = g_intern_string(column);
    show_value(self);
}

static void on_picked(CwRowCard *self, double feature)
{
    on_column_chosen(self, cw_schema_feature_name(schema_of(self), (guint)feature));
}

static void on_value_chosen(CwRowCard *self, const char *value)
{
    const char *edits = cw_session_get_open_row(cw_view_get_session(self->card)).edits;
    self->column = g_intern_string(cw_schema_feature_name(schema_of(self), feature_to_edit(self)));
    open_row(self, (CwRowChoice){.number = self->shown->row->number,
                                 .edits = cw_row_edits_set(edits, self->column, value)});
}

static void on_value_typed(CwRowCard *self)
{
    on_value_chosen(self, gtk_editable_get_text(self->typed));
}

static void on_reset(CwRowCard *self)
{
    open_row(self, (CwRowChoice){.number = self->shown->row->number});
}

static void cw_row_card_dispose(GObject *object)
{
    g_clear_pointer(&CW_ROW_CARD(object)->shown, cw_findings_unref);
    G_OBJECT_CLASS(cw_row_card_parent_class)->dispose(object);
}

static void cw_row_card_class_init(CwRowCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_row_card_dispose;
    g_type_ensure(CW_TYPE_REASONS_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("row-card"));
    gtk_widget_class_bind_template_child(widget_class, CwRowCard, card);
    gtk_widget_class_bind_template_child(widget_class, CwRowCard, name);
    gtk_widget_class_bind_template_child(widget_class, CwRowCard, typed);
    gtk_widget_class_bind_template_child(widget_class, CwRowCard, previous);
    gtk_widget_class_bind_template_child(widget_class, CwRowCard, next);
    gtk_widget_class_bind_template_child(widget_class, CwRowCard, reset);
    gtk_widget_class_bind_template_child(widget_class, CwRowCard, columns);
    gtk_widget_class_bind_template_child(widget_class, CwRowCard, levels);
    gtk_widget_class_bind_template_callback(widget_class, on_shown);
    gtk_widget_class_bind_template_callback(widget_class, on_named);
    gtk_widget_class_bind_template_callback(widget_class, on_step);
    gtk_widget_class_bind_template_callback(widget_class, on_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_column_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_value_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_value_typed);
    gtk_widget_class_bind_template_callback(widget_class, on_reset);
}

static void cw_row_card_init(CwRowCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void on_explained(gpointer window, gpointer figure, const GError *error)
{
    if (!figure) {
        cw_window_fail(window, _("The row could not be explained"), error);
        return;
    }
    CwFigureCard *card = g_object_new(CW_TYPE_FIGURE_CARD, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(card), "alone");
    cw_figure_card_keep_in_place(card);
    cw_figure_card_take_figure(card, cw_figure_ref(figure));
    cw_window_present_panel(window, _("Reasons"), GTK_WIDGET(card), 760, 460);
}

void cw_row_card_present(gpointer widget, const CwRowChoice *row)
{
    CwWindow *window = cw_window_of(widget);
    /* A model's file has no study, and so no Reasons page. */
    if (row->prediction && !row->prediction->decision) {
        cw_explain_scored_row(cw_view_get_session(widget), row, on_explained, window);
        return;
    }
    cw_session_open_row(cw_view_get_session(widget), row);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.page", "s", "reasons");
    gtk_window_present(GTK_WINDOW(window));
}
