#include "view/sidebar/threshold-editor.h"

#include "engine/study/settings/kinds.h"
#include "engine/values/typed-number.h"
#include "model/edits/case-edits.h"
#include "model/edits/setting-edits.h"
#include "model/lists/option.h"
#include "report/figures/decision-figures.h"
#include "report/words/case-words.h"
#include "report/words/metric-words.h"
#include "view/sidebar/section.h"
#include "view/widgets/setting-row.h"

#include "engine/base/i18n.h"

struct _CwThresholdEditor {
    CwPane parent;
    CwSection *section;
    GtkWidget *fold_note;
    CwSettingRow *flag_by, *rule, *goal, *threshold;
};

G_DEFINE_FINAL_TYPE(CwThresholdEditor, cw_threshold_editor, CW_TYPE_PANE)

typedef struct {
    const char *id, *label, *help;
    const char *goal_label, *preset; /* for a rule that takes a number */
} RuleOption;

static const RuleOption rules[] = {
    [CW_RULE_NUMBER] = {"number", N_("Fixed threshold"),
                        N_("Drag it on any curve, or type it below.")},
    [CW_RULE_COST] = {"cost", N_("Lowest cost"),
                      N_("The best choice if you know roughly what each mistake costs.")},
    [CW_RULE_F1] = {"f1", N_("Best F1"), N_("Weighs recall and precision alike.")},
    [CW_RULE_FBETA] = {"fbeta", N_("Best F-beta"),
                       N_("Weighs recall beta times as much as precision."), N_("Beta"), "2"},
    [CW_RULE_YOUDEN] = {"youden", N_("Youden’s index"),
                        N_("Weighs both classes alike, however rare one is.")},
    [CW_RULE_RECALL] = {"recall", N_("Target recall"),
                        N_("For screening, where a miss is grave and a second look is cheap."),
                        N_("Recall at least"), "0.95"},
    [CW_RULE_PRECISION] = {"precision", N_("Target precision"),
                           N_("For a spam filter, where a false alarm does more harm than a miss."),
                           N_("Precision at least"), "0.9"},
    [CW_RULE_ALERTS] = {"alerts", N_("Alert budget"),
                        N_("For a team that can look into only so many rows."),
                        N_("Alerts at most"), "100"},
    /* xgettext:no-c-format */
    [CW_RULE_ALERT_SHARE] = {"share", N_("Share of the rows"),
                             N_("For a fixed approval rate: flagging 15% approves 85%."),
                             N_("Flag the top"), "15%"},
};

static gboolean takes_share(CwRuleKind kind)
{
    return kind == CW_RULE_RECALL || kind == CW_RULE_PRECISION || kind == CW_RULE_ALERT_SHARE;
}

static void show_rule(CwThresholdEditor *self, CwSession *session)
{
    const CwDecision *decision = cw_session_get_decision(session);
    CwRule rule =
        cw_scores_rule(decision ? decision->scores : NULL, &cw_session_get_study(session)->terms);
    const RuleOption *option = &rules[rule.kind];
    g_autofree char *summary = rule.kind == CW_RULE_NUMBER && decision
                                   ? g_strdup(cw_format_cut(decision, rule.value).text)
                                   : cw_rule_label(&rule);
    cw_section_set_summary(self->section, summary);
    cw_setting_row_set_value(self->rule, option->id);
    gtk_widget_set_visible(GTK_WIDGET(self->goal), option->goal_label != NULL);
    if (option->goal_label) {
        gboolean share = takes_share(rule.kind);
        g_object_set(self->goal, "percent", share, NULL);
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

static void show_ranking(CwThresholdEditor *self, CwSession *session)
{
    const CwTerms *terms = &cw_session_get_study(session)->terms;
    const CwDecision *decision = cw_session_get_decision(session);
    gboolean by_value = decision && cw_decision_is_by_value(decision);
    gboolean has_choice = cw_terms_price_rows(terms) || terms->flag_by != CW_FLAG_BY_AUTO;
    gtk_widget_set_visible(GTK_WIDGET(self->flag_by), has_choice);
    if (has_choice) {
        g_autoptr(GPtrArray) options = cw_options_new();
        cw_options_add_choices(options, cw_flag_by_choices);
        cw_setting_row_set_options(self->flag_by, options);
        cw_setting_row_set_value(self->flag_by, cw_flag_by_choices[terms->flag_by].id);
    }
    cw_setting_row_set_label(self->threshold,
                             by_value ? _("Threshold on the value") : _("Threshold"));
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwThresholdEditor *self = CW_THRESHOLD_EDITOR(pane);
    const CwDataset *dataset = cw_session_get_dataset(session);
    gboolean binary = !dataset || dataset->frame->schema->n_classes == 2;
    gtk_widget_set_visible(GTK_WIDGET(self->section), binary);
    if (!binary || !(changes & (CW_CHANGED_STUDY | CW_CHANGED_DECISION | CW_CHANGED_DATASET)))
        return;
    show_ranking(self, session);
    show_rule(self, session);
}

static gboolean set_rule(CwThresholdEditor *self, const char *id, const char *number,
                         GError **error)
{
    id = g_str_equal(id, rules[CW_RULE_ALERT_SHARE].id) ? rules[CW_RULE_ALERTS].id : id;
    g_autofree char *text = number ? g_strconcat(id, ":", number, NULL) : g_strdup(id);
    return cw_session_set(cw_view_get_session(self), "threshold", text, error);
}

static void on_ranking_chosen(CwThresholdEditor *self, const char *id)
{
    cw_session_set_ranking(cw_view_get_session(self), "flag-by", id, NULL);
}

static void on_rule_chosen(CwThresholdEditor *self, const char *id)
{
    CwSession *session = cw_view_get_session(self);
    const CwDecision *decision = cw_session_get_decision(session);
    if (g_str_equal(id, rules[CW_RULE_NUMBER].id))
        cw_session_set_threshold(session, decision ? decision->threshold : 0.5);
    for (CwRuleKind kind = CW_RULE_COST; kind < G_N_ELEMENTS(rules); kind++)
        if (g_str_equal(id, rules[kind].id))
            set_rule(self, id, rules[kind].preset, NULL);
}

static void on_goal_edited(CwThresholdEditor *self, const char *text)
{
    CwRule rule = cw_terms_rule(&cw_session_get_study(cw_view_get_session(self))->terms);
    g_autoptr(GError) error = NULL;
    gboolean read = cw_parse_typed_number(text, &rule.value, &error);
    g_autofree char *edited = cw_rule_to_string(&rule);
    if (!read || !set_rule(self, rule.kind == CW_RULE_ALERTS ? rules[rule.kind].id : edited,
                           rule.kind == CW_RULE_ALERTS ? text : NULL, &error))
        cw_setting_row_refuse(self->goal, error);
}

static void on_threshold_edited(CwThresholdEditor *self, const char *text)
{
    double threshold = 0;
    g_autoptr(GError) error = NULL;
    if (*text == '\0')
        set_rule(self, "auto", NULL, NULL);
    else if (!cw_parse_typed_number(text, &threshold, &error) ||
             !set_rule(self, cw_format_exact(threshold).text, NULL, &error))
        cw_setting_row_refuse(self->threshold, error);
}

static void cw_threshold_editor_class_init(CwThresholdEditorClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_SETTING_ROW);
    g_type_ensure(CW_TYPE_SECTION);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("threshold-editor"));
    gtk_widget_class_bind_template_child(widget_class, CwThresholdEditor, section);
    gtk_widget_class_bind_template_child(widget_class, CwThresholdEditor, fold_note);
    gtk_widget_class_bind_template_child(widget_class, CwThresholdEditor, flag_by);
    gtk_widget_class_bind_template_child(widget_class, CwThresholdEditor, rule);
    gtk_widget_class_bind_template_child(widget_class, CwThresholdEditor, goal);
    gtk_widget_class_bind_template_child(widget_class, CwThresholdEditor, threshold);
    gtk_widget_class_bind_template_callback(widget_class, on_ranking_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_rule_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_goal_edited);
    gtk_widget_class_bind_template_callback(widget_class, on_threshold_edited);
}

static void cw_threshold_editor_init(CwThresholdEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GPtrArray) options = cw_options_new();
    for (CwRuleKind kind = CW_RULE_NUMBER; kind < G_N_ELEMENTS(rules); kind++)
        cw_options_add(options, rules[kind].id, _(rules[kind].label), _(rules[kind].help));
    cw_setting_row_set_options(self->rule, options);
}
