#include "view/sidebar/plan-fields.h"

#include "engine/study/settings/kinds.h"
#include "model/edits/case-edits.h"
#include "model/edits/setting-edits.h"
#include "report/words/nouns.h"
#include "view/widgets/setting-row.h"

#include "engine/base/i18n.h"

#define MOST_LEVELS 200

struct _CwPlanFields {
    CwPane parent;
    CwSettingRow *baseline, *level, *condition, *per, *date, *volume, *capacity, *capacity_per;
    CwCaseFields fields;
    const char *asked; /* interned: the column chosen for today's rule, until it has a condition */
};

G_DEFINE_FINAL_TYPE(CwPlanFields, cw_plan_fields, CW_TYPE_PANE)

static gboolean show_if(CwSettingRow *row, gboolean shown)
{
    gtk_widget_set_visible(GTK_WIDGET(row), shown);
    return shown;
}

static void show_condition(CwPlanFields *self, const CwDataset *dataset, const CwBaseline *baseline)
{
    int index = dataset && baseline->column
                    ? cw_table_find_column(dataset->table, baseline->column, NULL)
                    : -1;
    const GPtrArray *levels =
        index >= 0 && dataset->columns[index]->codes ? dataset->columns[index]->levels : NULL;
    gboolean listed = levels && levels->len <= MOST_LEVELS;
    g_object_set(self->condition, "placeholder", self->asked ? _("e.g. <=6") : "1", NULL);
    if (show_if(self->condition, index >= 0 && !listed))
        cw_setting_row_set_value(self->condition, baseline->value ? baseline->value : "");
    if (!show_if(self->level, listed) || !levels)
        return;
    g_autoptr(GPtrArray) options = cw_options_new();
    if (!baseline->value)
        cw_options_add(options, "", self->asked ? _("Choose…") : _("yes"), NULL);
    for (guint i = 0; i < levels->len; i++)
        cw_options_add(options, levels->pdata[i], levels->pdata[i], NULL);
    cw_setting_row_set_column(self->level, options, NULL, baseline->value);
}

static void show_baseline(CwPlanFields *self, CwSession *session, const CwBaseline *baseline)
{
    const CwDataset *dataset = cw_session_get_dataset(session);
    show_condition(self, dataset, baseline);
    if (!show_if(self->baseline, (self->fields & CW_FIELD_BASELINE) != 0))
        return;
    g_autoptr(GPtrArray) options = cw_options_new();
    cw_options_add(options, "", _("No model"),
                   _("The cheaper of flagging nobody and flagging everybody"));
    cw_options_add(options, "nobody", _("Flag nobody"), NULL);
    cw_options_add(options, "everybody", _("Flag everybody"), NULL);
    cw_options_add_columns(options, dataset, CW_OFFER_RULES);
    g_autofree char *plain =
        cw_setting_get(cw_setting_find("baseline"), cw_session_get_study(session));
    cw_setting_row_set_column(self->baseline, options,
                              baseline->column ? cw_session_get_table(session) : NULL,
                              baseline->column ? baseline->column : plain);
}

static void show_period(CwSettingRow *row, CwPeriod per)
{
    g_autoptr(GPtrArray) options = cw_options_new();
    cw_options_add_choices(options, cw_period_choices);
    cw_setting_row_set_options(row, options);
    cw_setting_row_set_value(row, cw_period_choices[per].id);
}

static void show_time(CwPlanFields *self, CwSession *session, const CwStudy *study)
{
    const CwTerms *terms = &study->terms;
    const CwDataset *dataset = cw_session_get_dataset(session);
    CwPeriod per = terms->per ? terms->per : terms->capacity.per;
    if (show_if(self->per, (self->fields & CW_FIELD_TIME) != 0))
        show_period(self->per, terms->per);
    g_autoptr(GPtrArray) dates = cw_options_new();
    gboolean ordered = dataset && dataset->date >= 0 && !study->roles.date;
    cw_options_add(dates, "", ordered ? dataset->columns[dataset->date]->name : _("No column"),
                   NULL);
    cw_options_add_columns(dates, dataset, CW_OFFER_DATES);
    if (show_if(self->date, study->roles.date || (per && dates->len > 1)))
        cw_setting_row_set_column(self->date, dates, cw_session_get_table(session),
                                  study->roles.date);
    if (!show_if(self->volume, per || terms->volume > 0))
        return;
    /* Translators: as in "Customers per month". */
    g_autofree char *label = cw_capitalise(
        cw_say(terms, _("{rows} {period}"), "period", _(cw_period_choices[per].label), NULL));
    cw_setting_row_set_label(self->volume, label);
}

static void show_capacity(CwPlanFields *self, const CwTerms *terms)
{
    CwCapacity capacity = terms->capacity;
    if (show_if(self->capacity, (self->fields & CW_FIELD_CAPACITY) != 0)) {
        g_autofree char *label = cw_capitalise(cw_say(terms, _("{flags} at most"), NULL));
        cw_setting_row_set_label(self->capacity, label);
        cw_setting_row_set_value(self->capacity,
                                 capacity.flags > 0 ? cw_format_count(capacity.flags).text : "");
    }
    if (show_if(self->capacity_per, capacity.flags > 0))
        show_period(self->capacity_per, capacity.per);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwPlanFields *self = CW_PLAN_FIELDS(pane);
    const CwStudy *study = cw_session_get_study(session);
    if (!(changes & (CW_CHANGED_STUDY | CW_CHANGED_DATASET)))
        return;
    self->asked = NULL;
    show_baseline(self, session, &study->terms.baseline);
    show_time(self, session, study);
    show_capacity(self, &study->terms);
}

void cw_plan_fields_show_fields(CwPlanFields *self, CwCaseFields fields)
{
    if (self->fields == fields)
        return;
    self->fields = fields;
    cw_pane_refresh(self, CW_CHANGED_STUDY);
}

static const CwTerms *terms_of(CwPlanFields *self)
{
    return &cw_session_get_study(cw_view_get_session(self))->terms;
}

static void on_baseline_chosen(CwPlanFields *self, const char *choice)
{
    CwSession *session = cw_view_get_session(self);
    self->asked = cw_session_choose_baseline(session, choice) ? NULL : g_intern_string(choice);
    const CwBaseline asking = {CW_AGAINST_TODAY, self->asked};
    show_baseline(self, session, self->asked ? &asking : &terms_of(self)->baseline);
    if (self->asked)
        gtk_widget_child_focus(GTK_WIDGET(gtk_widget_get_visible(GTK_WIDGET(self->level))
                                              ? self->level
                                              : self->condition),
                               GTK_DIR_TAB_FORWARD);
}

static void on_condition_edited(CwPlanFields *self, const char *value)
{
    if (self->asked && !*value)
        return;
    g_autofree char *text =
        g_strjoin("=", self->asked ? self->asked : terms_of(self)->baseline.column,
                  *value ? value : NULL, NULL);
    cw_session_set(cw_view_get_session(self), "baseline", text, NULL);
}

static void on_date_chosen(CwPlanFields *self, const char *column)
{
    cw_session_set(cw_view_get_session(self), "date", column, NULL);
}

static void on_period_chosen(CwPlanFields *self, const char *id, CwSettingRow *row)
{
    CwSession *session = cw_view_get_session(self);
    CwPeriod per = cw_read_choice(id, cw_period_choices, NULL);
    if (row == self->per)
        cw_session_set_period(session, per);
    else
        cw_session_set_capacity(session, cw_format_exact(terms_of(self)->capacity.flags).text, per,
                                NULL);
}

static void on_capacity_edited(CwPlanFields *self, const char *text)
{
    const CwTerms *terms = terms_of(self);
    g_autoptr(GError) error = NULL;
    if (!cw_session_set_capacity(cw_view_get_session(self), text,
                                 terms->capacity.flags > 0 ? terms->capacity.per : terms->per,
                                 &error))
        cw_setting_row_refuse(self->capacity, error);
}

static void cw_plan_fields_class_init(CwPlanFieldsClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_SETTING_ROW);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("plan-fields"));
    gtk_widget_class_bind_template_child(widget_class, CwPlanFields, baseline);
    gtk_widget_class_bind_template_child(widget_class, CwPlanFields, level);
    gtk_widget_class_bind_template_child(widget_class, CwPlanFields, condition);
    gtk_widget_class_bind_template_child(widget_class, CwPlanFields, per);
    gtk_widget_class_bind_template_child(widget_class, CwPlanFields, date);
    gtk_widget_class_bind_template_child(widget_class, CwPlanFields, volume);
    gtk_widget_class_bind_template_child(widget_class, CwPlanFields, capacity);
    gtk_widget_class_bind_template_child(widget_class, CwPlanFields, capacity_per);
    gtk_widget_class_bind_template_callback(widget_class, on_baseline_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_condition_edited);
    gtk_widget_class_bind_template_callback(widget_class, on_date_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_period_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_capacity_edited);
}

static void cw_plan_fields_init(CwPlanFields *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
