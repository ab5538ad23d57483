#include "view/sidebar/terms-editor.h"

#include "engine/values/typed-number.h"
#include "model/edits/setting-edits.h"
#include "model/lists/option.h"
#include "report/figures/decision-figures.h"
#include "view/sidebar/cost-matrix.h"
#include "view/widgets/setting-row.h"

#include "engine/base/i18n.h"

struct _CwTermsEditor {
    CwPane parent;
    GtkWidget *two_costs, *matrix, *prevalence, *threshold_group, *fold_note;
    CwSettingRow *miss, *false_alarm, *rule, *goal, *threshold;
    const char *placeholder; /* of the two costs */
};

G_DEFINE_FINAL_TYPE(CwTermsEditor, cw_terms_editor, CW_TYPE_PANE)

typedef struct {
    const char *id, *label, *help;
    const char *goal_label, *preset; /* for a rule that takes a number */
} RuleOption;

static const RuleOption rules[] = {
    [CW_RULE_NUMBER] = {"number", N_("Fixed number"),
                        N_("Drag it on any curve, or type it below.")},
    [CW_RULE_COST] = {"cost", N_("Lowest cost"),
                      N_("The best choice if you know roughly what each mistake costs.")},
    [CW_RULE_F1] = {"f1", N_("Best F1"), N_("Weighs recall and precision alike.")},
    [CW_RULE_FBETA] = {"fbeta", N_("Best F-beta"),
                       N_("Weighs recall beta times as much as precision."), N_("Beta"), "2"},
    [CW_RULE_YOUDEN] = {"youden", N_("Youden’s index"),
                        N_("Weighs both classes alike, however rare one is.")},
    [CW_RULE_RECALL] = {"recall", N_("Favour recall"),
                        N_("For screening, where a miss is grave and a second look is cheap."),
                        N_("Recall at least"), "0.95"},
    [CW_RULE_PRECISION] = {"precision", N_("Favour precision"),
                           N_("For a spam filter, where a false alarm does more harm than a miss."),
                           N_("Precision at least"), "0.9"},
    [CW_RULE_ALERTS] = {"alerts", N_("Alert budget"),
                        N_("For a team that can look into only so many rows."),
                        N_("Alerts at most"), "100"},
};

static void show_rule(CwTermsEditor *self, CwSession *session)
{
    const CwDecision *decision = cw_session_get_decision(session);
    CwRule rule =
        cw_scores_rule(decision ? decision->scores : NULL, &cw_session_get_study(session)->terms);
    const RuleOption *option = &rules[rule.kind];
    cw_setting_row_set_value(self->rule, option->id);
    gtk_widget_set_visible(GTK_WIDGET(self->goal), option->goal_label != NULL);
    if (option->goal_label) {
        gboolean share = rule.kind == CW_RULE_RECALL || rule.kind == CW_RULE_PRECISION;
        g_autofree char *text = g_strconcat(
            cw_format_number(rule.value * (share ? 100 : 1), 12).text, share ? "%" : "", NULL);
        cw_setting_row_set_label(self->goal, _(option->goal_label));
        cw_setting_row_set_value(self->goal, text);
    }
    gtk_widget_set_visible(self->fold_note, decision && cw_decision_is_cross_fitted(decision));
    if (rule.kind == CW_RULE_NUMBER)
        cw_setting_row_set_value(self->threshold, cw_format_number(rule.value, 15).text);
    else
        cw_setting_row_set_value(self->threshold,
                                 decision ? cw_format_number(decision->threshold, 15).text : "");
}

/* Once either cost is given, the other counts as 1. */
static void show_unset_costs(CwTermsEditor *self, const CwTerms *terms)
{
    const char *placeholder = cw_terms_have_costs(terms) ? "1" : _("Not set");
    if (placeholder == self->placeholder)
        return;
    self->placeholder = placeholder;
    g_object_set(self->miss, "placeholder", placeholder, NULL);
    g_object_set(self->false_alarm, "placeholder", placeholder, NULL);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwTermsEditor *self = CW_TERMS_EDITOR(pane);
    const CwDataset *dataset = cw_session_get_dataset(session);
    gboolean binary = !dataset || dataset->frame->schema->n_classes == 2;
    gtk_widget_set_visible(self->two_costs, binary);
    gtk_widget_set_visible(self->prevalence, binary);
    gtk_widget_set_visible(self->threshold_group, binary);
    gtk_widget_set_visible(self->matrix, !binary);
    show_unset_costs(self, &cw_session_get_study(session)->terms);
    if (binary && (changes & (CW_CHANGED_STUDY | CW_CHANGED_DECISION | CW_CHANGED_DATASET)))
        show_rule(self, session);
}

static gboolean set_rule(CwTermsEditor *self, const char *id, const char *number, GError **error)
{
    g_autofree char *text = number ? g_strconcat(id, ":", number, NULL) : g_strdup(id);
    return cw_session_set(cw_view_get_session(self), "threshold", text, error);
}

static void on_rule_chosen(CwTermsEditor *self, const char *id)
{
    CwSession *session = cw_view_get_session(self);
    const CwDecision *decision = cw_session_get_decision(session);
    if (g_str_equal(id, rules[CW_RULE_NUMBER].id))
        cw_session_set_threshold(session, decision ? decision->threshold : 0.5);
    for (CwRuleKind kind = CW_RULE_COST; kind < G_N_ELEMENTS(rules); kind++)
        if (g_str_equal(id, rules[kind].id))
            set_rule(self, id, rules[kind].preset, NULL);
}

static void on_goal_edited(CwTermsEditor *self, const char *text)
{
    CwRule rule = cw_terms_rule(&cw_session_get_study(cw_view_get_session(self))->terms);
    g_autoptr(GError) error = NULL;
    if (!cw_parse_typed_number(text, &rule.value, &error) ||
        !set_rule(self, rules[rule.kind].id, cw_format_exact(rule.value).text, &error))
        cw_setting_row_refuse(self->goal, error);
}

static void on_threshold_edited(CwTermsEditor *self, const char *text)
{
    double threshold = 0;
    g_autoptr(GError) error = NULL;
    if (*text == '\0')
        set_rule(self, "auto", NULL, NULL);
    else if (!cw_parse_typed_number(text, &threshold, &error) ||
             !set_rule(self, cw_format_exact(threshold).text, NULL, &error))
        cw_setting_row_refuse(self->threshold, error);
}

static void on_matrix_clicked(CwTermsEditor *self)
{
    cw_cost_matrix_present(GTK_WIDGET(self));
}

static void cw_terms_editor_class_init(CwTermsEditorClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_SETTING_ROW);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("terms-editor"));
    gtk_widget_class_bind_template_child(widget_class, CwTermsEditor, two_costs);
    gtk_widget_class_bind_template_child(widget_class, CwTermsEditor, matrix);
    gtk_widget_class_bind_template_child(widget_class, CwTermsEditor, prevalence);
    gtk_widget_class_bind_template_child(widget_class, CwTermsEditor, threshold_group);
    gtk_widget_class_bind_template_child(widget_class, CwTermsEditor, fold_note);
    gtk_widget_class_bind_template_child(widget_class, CwTermsEditor, miss);
    gtk_widget_class_bind_template_child(widget_class, CwTermsEditor, false_alarm);
    gtk_widget_class_bind_template_child(widget_class, CwTermsEditor, rule);
    gtk_widget_class_bind_template_child(widget_class, CwTermsEditor, goal);
    gtk_widget_class_bind_template_child(widget_class, CwTermsEditor, threshold);
    gtk_widget_class_bind_template_callback(widget_class, on_rule_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_goal_edited);
    gtk_widget_class_bind_template_callback(widget_class, on_threshold_edited);
    gtk_widget_class_bind_template_callback(widget_class, on_matrix_clicked);
}

static void cw_terms_editor_init(CwTermsEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GPtrArray) options = cw_options_new();
    for (CwRuleKind kind = CW_RULE_NUMBER; kind < G_N_ELEMENTS(rules); kind++)
        cw_options_add(options, rules[kind].id, _(rules[kind].label), _(rules[kind].help));
    cw_setting_row_set_options(self->rule, options);
}
