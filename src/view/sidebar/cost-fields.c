#include "view/sidebar/cost-fields.h"

#include "engine/study/settings/kinds.h"
#include "engine/values/typed-number.h"
#include "model/edits/case-edits.h"
#include "model/edits/setting-edits.h"
#include "view/widgets/setting-row.h"

#include "engine/base/i18n.h"

struct _CwCostFields {
    CwPane parent;
    CwSettingRow *miss, *miss_column, *alarm, *alarm_column, *action, *success;
    CwCaseFields fields;
};

G_DEFINE_FINAL_TYPE(CwCostFields, cw_cost_fields, CW_TYPE_PANE)

/* By class. */
static const char *const cost_settings[] = {"cost-fp", "cost-fn"};
static const char *const column_settings[] = {"cost-fp-column", "cost-fn-column"};

static const char *unset_cost(const CwTerms *terms, guint class, gboolean percent)
{
    if (!cw_terms_have_costs(terms))
        return _("Not set");
    if (class == 0 && cw_terms_alarm_cost(terms) == 0)
        return "0";
    return percent && terms->cost_columns[class] ? "100%" : "1";
}

static void show_cost(CwCostFields *self, const CwStudy *study, guint class)
{
    const CwTerms *terms = &study->terms;
    const CwStartingPoint *start = cw_starting_point(terms->purpose);
    const CwSetting *setting = cw_setting_find(cost_settings[class]);
    CwSettingRow *row = class ? self->miss : self->alarm;
    double cost = class ? terms->cost_fn : terms->cost_fp;
    gboolean percent = start->shares_of_columns && (terms->cost_columns[class] || cost <= 1);
    g_autofree char *text = (percent ? cw_show_share : cw_setting_show)(setting, study);
    g_object_set(row, "label", _(class ? start->miss : start->alarm), "placeholder",
                 unset_cost(terms, class, percent), NULL);
    cw_setting_row_set_value(row, text);
}

static void show_column(CwCostFields *self, CwSession *session, guint class, gboolean shown)
{
    CwSettingRow *row = class ? self->miss_column : self->alarm_column;
    const CwTerms *terms = &cw_session_get_study(session)->terms;
    gtk_widget_set_visible(GTK_WIDGET(row), shown);
    if (!shown)
        return;
    g_autoptr(GPtrArray) options = cw_options_new();
    cw_options_add(options, "", _("No column"), _("The same amount for every row"));
    cw_options_add_columns(options, cw_session_get_dataset(session), CW_OFFER_AMOUNTS);
    /* Translators: between a cost and a column, as in "A default loses 60% of its LOAN". */
    cw_setting_row_set_label(
        row, cw_starting_point(terms->purpose)->shares_of_columns ? _("of its") : _("times its"));
    cw_setting_row_set_column(row, options, cw_session_get_table(session),
                              terms->cost_columns[class]);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwCostFields *self = CW_COST_FIELDS(pane);
    const CwStudy *study = cw_session_get_study(session);
    if (!(changes & (CW_CHANGED_STUDY | CW_CHANGED_DATASET)))
        return;
    for (guint class = 0; class < 2; class ++) {
        show_cost(self, study, class);
        show_column(self, session, class,
                    (self->fields & (class ? CW_FIELD_MISS_COLUMN : CW_FIELD_ALARM_COLUMN)) != 0);
    }
    cw_setting_row_set_label(self->action, _(cw_starting_point(study->terms.purpose)->action));
    gtk_widget_set_visible(GTK_WIDGET(self->alarm), (self->fields & CW_FIELD_ALARM) != 0);
    gtk_widget_set_visible(GTK_WIDGET(self->action), (self->fields & CW_FIELD_ACTION) != 0);
    gtk_widget_set_visible(GTK_WIDGET(self->success), (self->fields & CW_FIELD_SUCCESS) != 0);
}

void cw_cost_fields_show_fields(CwCostFields *self, CwCaseFields fields)
{
    if (self->fields == fields)
        return;
    self->fields = fields;
    cw_pane_refresh(self, CW_CHANGED_STUDY);
}

static void on_cost_edited(CwCostFields *self, const char *text, CwSettingRow *row)
{
    CwSession *session = cw_view_get_session(self);
    const CwTerms *terms = &cw_session_get_study(session)->terms;
    guint class = row == self->miss;
    /* Until a column is chosen, 60 is a lender's percentage, but 6,000 an amount. */
    double number = 0;
    gboolean percent =
        cw_starting_point(terms->purpose)->shares_of_columns &&
        (terms->cost_columns[class] ||
         (!cw_typed_currency(text) && cw_parse_typed_number(text, &number, NULL) && number <= 100));
    g_autofree char *meant = percent ? cw_typed_as_percent(text) : g_strdup(text);
    g_autoptr(GError) error = NULL;
    if (!cw_session_set(session, cost_settings[class], meant, &error))
        cw_setting_row_refuse(row, error);
}

static void on_column_chosen(CwCostFields *self, const char *column, CwSettingRow *row)
{
    cw_session_set_ranking(cw_view_get_session(self), column_settings[row == self->miss_column],
                           column, NULL);
}

static void cw_cost_fields_class_init(CwCostFieldsClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_SETTING_ROW);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("cost-fields"));
    gtk_widget_class_bind_template_child(widget_class, CwCostFields, miss);
    gtk_widget_class_bind_template_child(widget_class, CwCostFields, miss_column);
    gtk_widget_class_bind_template_child(widget_class, CwCostFields, alarm);
    gtk_widget_class_bind_template_child(widget_class, CwCostFields, alarm_column);
    gtk_widget_class_bind_template_child(widget_class, CwCostFields, action);
    gtk_widget_class_bind_template_child(widget_class, CwCostFields, success);
    gtk_widget_class_bind_template_callback(widget_class, on_cost_edited);
    gtk_widget_class_bind_template_callback(widget_class, on_column_chosen);
}

static void cw_cost_fields_init(CwCostFields *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
