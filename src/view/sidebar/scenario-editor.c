#include "view/sidebar/scenario-editor.h"

#include "engine/learners/learner.h"
#include "model/edits/chain-edits.h"
#include "model/edits/scenario-edits.h"
#include "model/edits/setting-edits.h"
#include "report/words/blend-words.h"
#include "view/sidebar/params-editor.h"
#include "view/sidebar/section.h"
#include "view/sidebar/step-editor.h"
#include "view/widgets/chooser.h"

#include "engine/base/i18n.h"
#include <string.h>

/* Marks a column of scores among the ids of the models. */
#define SCORE_PREFIX "score:"

struct _CwScenarioEditor {
    CwPane parent;
    CwSection *resampling, *model_section;
    GtkWidget *add;
    GtkBox *steps;
    GtkListBox *samplers;
    CwChooser *model;
    CwParamsEditor *params;
    GtkLabel *blend;
    GtkWidget *step_editors[CW_MAX_STEPS]; /* made when first needed, then only hidden */
};

G_DEFINE_FINAL_TYPE(CwScenarioEditor, cw_scenario_editor, CW_TYPE_PANE)

static void show_steps(CwScenarioEditor *self, const CwChain *chain)
{
    for (guint i = 0; i < CW_MAX_STEPS; i++) {
        if (i < chain->n_steps && !self->step_editors[i]) {
            self->step_editors[i] = cw_step_editor_new(i);
            gtk_box_append(self->steps, self->step_editors[i]);
        }
        if (self->step_editors[i])
            gtk_widget_set_visible(self->step_editors[i], i < chain->n_steps);
    }
    gtk_widget_set_sensitive(self->add, chain->n_steps < CW_MAX_STEPS);
}

static void offer_models(CwScenarioEditor *self, const CwDataset *dataset)
{
    g_autoptr(GPtrArray) options = cw_options_new();
    cw_options_add_methods(options, cw_learners());
    for (guint column = 0; dataset && column < dataset->table->n_columns; column++) {
        if (dataset->roles[column] != CW_ROLE_SCORE)
            continue;
        const char *name = dataset->table->columns[column].name;
        g_autofree char *id = g_strconcat(SCORE_PREFIX, name, NULL);
        g_autofree char *label = g_strdup_printf(_("Scores in “%s”"), name);
        cw_options_add(options, id, label,
                       _("Evaluates external scores, from a model trained elsewhere."));
    }
    cw_chooser_set_options(self->model, options);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwScenarioEditor *self = CW_SCENARIO_EDITOR(pane);
    if (changes & CW_CHANGED_DATASET)
        offer_models(self, cw_session_get_dataset(session));
    const CwDecision *decision = cw_session_get_decision(session);
    g_autofree char *blend = decision && cw_session_has_current_decision(session)
                                 ? cw_blend_sentence(decision->scores)
                                 : NULL;
    cw_view_set_text(self->blend, blend);
    if (!(changes & (CW_CHANGED_STUDY | CW_CHANGED_DATASET)))
        return;
    const CwScenario *scenario = &cw_session_get_study(session)->scenario;
    show_steps(self, &scenario->chain);
    g_autofree char *id = scenario->score_column
                              ? g_strconcat(SCORE_PREFIX, scenario->score_column, NULL)
                              : g_strdup(scenario->model.info->id);
    cw_chooser_select(self->model, id);
    cw_params_editor_set_method(self->params, &scenario->model, NULL);
    g_autofree char *chain = cw_chain_brief_label(&scenario->chain);
    CwScenario plain = cw_scenario_unsampled(*scenario);
    g_autofree char *model = cw_scenario_label(&plain);
    cw_section_set_summary(self->resampling, scenario->chain.n_steps ? chain : _("None"));
    cw_section_set_summary(self->model_section, model);
    gtk_widget_set_visible(GTK_WIDGET(self->resampling), !scenario->score_column);
    gtk_widget_set_visible(GTK_WIDGET(self->params), !scenario->score_column);
}

static void on_model_edited(CwScenarioEditor *self, const CwMethod *model)
{
    g_autofree char *text = cw_method_to_string(model, FALSE);
    cw_session_set(cw_view_get_session(self), "model", text, NULL);
}

static void on_model_chosen(CwScenarioEditor *self, const char *id)
{
    CwSession *session = cw_view_get_session(self);
    if (g_str_has_prefix(id, SCORE_PREFIX))
        cw_session_set(session, "score", id + strlen(SCORE_PREFIX), NULL);
    else
        cw_session_choose_model(session, id);
}

static void on_sampler_activated(CwScenarioEditor *self, GtkListBoxRow *row)
{
    CwSession *session = cw_view_get_session(self);
    gtk_menu_button_popdown(GTK_MENU_BUTTON(self->add));
    cw_session_choose_step(session, cw_session_get_study(session)->scenario.chain.n_steps,
                           cw_samplers()[gtk_list_box_row_get_index(row)]->id);
}

static void list_samplers(CwScenarioEditor *self)
{
    for (const CwMethodInfo *const *info = cw_samplers(); *info; info++) {
        GtkWidget *row = g_object_new(
            ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", _((*info)->label), "subtitle",
            _((*info)->help), "activatable", TRUE, "tooltip-text", _((*info)->drawback), NULL);
        const char *icon = cw_sampler_grows(*info) ? "list-add-symbolic" : "list-remove-symbolic";
        adw_action_row_add_prefix(ADW_ACTION_ROW(row),
                                  g_object_new(GTK_TYPE_IMAGE, "icon-name", icon, "accessible-role",
                                               GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
        gtk_list_box_append(self->samplers, row);
    }
}

/* The rows wait until now, so the popover has found nothing to focus. */
static void on_samplers_shown(CwScenarioEditor *self)
{
    if (!gtk_list_box_get_row_at_index(self->samplers, 0))
        list_samplers(self);
    gtk_widget_grab_focus(GTK_WIDGET(gtk_list_box_get_row_at_index(self->samplers, 0)));
}

static void cw_scenario_editor_class_init(CwScenarioEditorClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_CHOOSER);
    g_type_ensure(CW_TYPE_PARAMS_EDITOR);
    g_type_ensure(CW_TYPE_SECTION);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("scenario-editor"));
    gtk_widget_class_bind_template_child(widget_class, CwScenarioEditor, resampling);
    gtk_widget_class_bind_template_child(widget_class, CwScenarioEditor, model_section);
    gtk_widget_class_bind_template_child(widget_class, CwScenarioEditor, add);
    gtk_widget_class_bind_template_child(widget_class, CwScenarioEditor, steps);
    gtk_widget_class_bind_template_child(widget_class, CwScenarioEditor, samplers);
    gtk_widget_class_bind_template_child(widget_class, CwScenarioEditor, model);
    gtk_widget_class_bind_template_child(widget_class, CwScenarioEditor, params);
    gtk_widget_class_bind_template_child(widget_class, CwScenarioEditor, blend);
    gtk_widget_class_bind_template_callback(widget_class, on_model_edited);
    gtk_widget_class_bind_template_callback(widget_class, on_model_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_sampler_activated);
    gtk_widget_class_bind_template_callback(widget_class, on_samplers_shown);
}

static void cw_scenario_editor_init(CwScenarioEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
