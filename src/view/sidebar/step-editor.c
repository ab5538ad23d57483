#include "view/sidebar/step-editor.h"

#include "model/edits/chain-edits.h"
#include "view/sidebar/params-editor.h"
#include "view/widgets/chooser.h"

#include "engine/base/i18n.h"

struct _CwStepEditor {
    CwPane parent;
    GtkLabel *number, *help, *drawback;
    CwChooser *method;
    GtkWidget *move;
    CwParamsEditor *params;
    guint index;
};

G_DEFINE_FINAL_TYPE(CwStepEditor, cw_step_editor, CW_TYPE_PANE)

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwStepEditor *self = CW_STEP_EDITOR(pane);
    const CwChain *chain = &cw_session_get_study(session)->scenario.chain;
    if (!(changes & (CW_CHANGED_STUDY | CW_CHANGED_DATASET)) || self->index >= chain->n_steps)
        return;
    const CwMethod *step = &chain->steps[self->index];
    const CwDataset *dataset = cw_session_get_dataset(session);
    cw_chooser_select(self->method, step->info->id);
    cw_view_set_text(self->help, _(step->info->help));
    cw_view_set_text(self->drawback, _(step->info->drawback));
    cw_params_editor_set_method(self->params, step, dataset ? dataset->frame->schema : NULL);
    gtk_widget_set_visible(self->move, chain->n_steps > 1);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->method), _(step->info->label));
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "step.earlier", self->index > 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "step.later", self->index + 1 < chain->n_steps);
}

static void on_edited(CwStepEditor *self, const CwMethod *step)
{
    cw_session_set_step(cw_view_get_session(self), self->index, step);
}

static void on_chosen(CwStepEditor *self, const char *id)
{
    cw_session_choose_step(cw_view_get_session(self), self->index, id);
}

static void on_move(GtkWidget *widget, const char *action, GVariant *unused)
{
    guint index = CW_STEP_EDITOR(widget)->index;
    cw_session_swap_steps(cw_view_get_session(widget),
                          g_str_equal(action, "step.earlier") ? index - 1 : index);
}

static void on_remove(GtkWidget *widget, const char *action, GVariant *unused)
{
    cw_session_remove_step(cw_view_get_session(widget), CW_STEP_EDITOR(widget)->index);
}

static void cw_step_editor_class_init(CwStepEditorClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_CHOOSER);
    g_type_ensure(CW_TYPE_PARAMS_EDITOR);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("step-editor"));
    gtk_widget_class_bind_template_child(widget_class, CwStepEditor, number);
    gtk_widget_class_bind_template_child(widget_class, CwStepEditor, help);
    gtk_widget_class_bind_template_child(widget_class, CwStepEditor, drawback);
    gtk_widget_class_bind_template_child(widget_class, CwStepEditor, method);
    gtk_widget_class_bind_template_child(widget_class, CwStepEditor, move);
    gtk_widget_class_bind_template_child(widget_class, CwStepEditor, params);
    gtk_widget_class_bind_template_callback(widget_class, on_edited);
    gtk_widget_class_bind_template_callback(widget_class, on_chosen);
    gtk_widget_class_install_action(widget_class, "step.earlier", NULL, on_move);
    gtk_widget_class_install_action(widget_class, "step.later", NULL, on_move);
    gtk_widget_class_install_action(widget_class, "step.remove", NULL, on_remove);
}

static void cw_step_editor_init(CwStepEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GPtrArray) options = cw_options_new();
    cw_options_add_methods(options, cw_samplers());
    cw_chooser_set_options(self->method, options);
}

GtkWidget *cw_step_editor_new(guint index)
{
    CwStepEditor *self = g_object_new(CW_TYPE_STEP_EDITOR, NULL);
    self->index = index;
    gtk_label_set_text(self->number, cw_format_count(index + 1).text);
    g_autofree char *name = g_strdup_printf(_("Method of step %u"), index + 1);
    cw_chooser_set_name(self->method, name);
    return GTK_WIDGET(self);
}
