#include "view/compare/grid-editor.h"

#include "engine/decision/comparison.h"
#include "engine/learners/learner.h"
#include "model/edits/scenario-edits.h"

#define TICKS_ACROSS 3

/* A chain, or with a model's descriptor set, a model. */
#include "engine/base/i18n.h"

typedef struct {
    CwScenario part;
    GtkCheckButton *check;
} Offer;

struct _CwGridEditor {
    CwPane parent;
    GtkGrid *samplers, *models, *weighted;
    GArray *offers;
    guint n_standard; /* the first offers, which are always shown */
    gboolean showing;
};

G_DEFINE_FINAL_TYPE(CwGridEditor, cw_grid_editor, CW_TYPE_PANE)

static void on_toggled(CwGridEditor *self)
{
    if (self->showing)
        return;
    g_autoptr(GArray) chains = g_array_new(FALSE, FALSE, sizeof(CwChain));
    g_autoptr(GArray) models = g_array_new(FALSE, FALSE, sizeof(CwMethod));
    for (guint i = 0; i < self->offers->len; i++) {
        const Offer *each = &g_array_index(self->offers, Offer, i);
        if (!gtk_check_button_get_active(each->check))
            continue;
        if (each->part.model.info)
            g_array_append_vals(models, &each->part.model, 1);
        else
            g_array_append_vals(chains, &each->part.chain, 1);
    }
    cw_session_set_grid(cw_view_get_session(self), chains, models);
    cw_pane_refresh(self, CW_CHANGED_STUDY);
}

/* Not a GtkFlowBox, which Tab cannot leave unless it also stops at each tick twice. */
static void append(GtkGrid *grid, GtkWidget *check)
{
    int count = 0;
    while (gtk_grid_get_child_at(grid, count % TICKS_ACROSS, count / TICKS_ACROSS))
        count++;
    gtk_grid_attach(grid, check, count % TICKS_ACROSS, count / TICKS_ACROSS, 1, 1);
}

/* The tick of a chain or a model, which is added if it is new. */
static GtkCheckButton *offer(CwGridEditor *self, CwScenario part)
{
    for (guint i = 0; i < self->offers->len; i++)
        if (cw_scenario_equal(&g_array_index(self->offers, Offer, i).part, &part))
            return g_array_index(self->offers, Offer, i).check;

    CwMethod model = part.model;
    gboolean balanced = model.info && cw_method_get(&model, "weights") == CW_WEIGHTS_BALANCED;
    if (balanced)
        cw_method_set(&model, "weights", "", NULL);
    g_autofree char *label =
        model.info ? cw_method_label(&model, TRUE) : cw_chain_brief_label(&part.chain);
    GtkWidget *text = cw_view_new_label(label, 0, NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(text), 22);
    const CwMethodInfo *only = model.info                ? model.info
                               : part.chain.n_steps == 1 ? part.chain.steps->info
                                                         : NULL;
    g_autofree char *tip = only ? g_strconcat(label, "\n", _(only->help), NULL) : g_strdup(label);
    Offer added = {part,
                   g_object_new(GTK_TYPE_CHECK_BUTTON, "child", text, "tooltip-text", tip, NULL)};
    cw_view_set_name(added.check, label);
    g_signal_connect_swapped(added.check, "toggled", G_CALLBACK(on_toggled), self);
    append(model.info ? (balanced ? self->weighted : self->models) : self->samplers,
           GTK_WIDGET(added.check));
    g_array_append_val(self->offers, added);
    return added.check;
}

static void offer_chain(CwGridEditor *self, const char *text)
{
    CwScenario part = {0};
    if (cw_chain_parse(&part.chain, text, NULL))
        offer(self, part);
}

static void add_offers(CwPane *pane, CwSession *session)
{
    CwGridEditor *self = CW_GRID_EDITOR(pane);
    gtk_widget_set_sensitive(GTK_WIDGET(offer(self, (CwScenario){0})), FALSE);
    for (const CwMethodInfo *const *sampler = cw_samplers(); *sampler; sampler++)
        offer_chain(self, (*sampler)->id);
    offer_chain(self, "smote-tomek");
    offer_chain(self, "smote-enn");
    for (const CwMethodInfo *const *learner = cw_learners(); *learner; learner++) {
        CwScenario part = {.model = cw_method_default(*learner)};
        offer(self, part);
        cw_method_set(&part.model, "weights", "balanced", NULL);
        if (!cw_learner_of(&part.model)->balances)
            offer(self, part);
    }
    self->n_standard = self->offers->len;
}

/* Chains and models with settings of their own come and go, and must leave no gaps. */
static void withdraw_unused(CwGridEditor *self, const GArray *wanted)
{
    for (guint i = self->n_standard; i < self->offers->len; i++) {
        if (cw_scenarios_hold(wanted, &g_array_index(self->offers, Offer, i).part))
            continue;
        for (guint later = i; later < self->offers->len; later++) {
            GtkWidget *check = GTK_WIDGET(g_array_index(self->offers, Offer, later).check);
            gtk_grid_remove(GTK_GRID(gtk_widget_get_parent(check)), check);
        }
        g_array_set_size(self->offers, i);
    }
}

/* A new array of the parts that are ticked. */
static GArray *ticked_parts(const CwStudy *study)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(CwScenario));
    g_autoptr(GArray) chains = cw_study_grid_chains(study);
    g_autoptr(GArray) models = cw_study_grid_models(study);
    cw_scenarios_add(parts, &(CwScenario){0});
    for (guint i = 0; i < chains->len; i++)
        cw_scenarios_add(parts, &(CwScenario){g_array_index(chains, CwChain, i)});
    for (guint i = 0; i < models->len; i++)
        cw_scenarios_add(parts, &(CwScenario){.model = g_array_index(models, CwMethod, i)});
    return parts;
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwGridEditor *self = CW_GRID_EDITOR(pane);
    if (!(changes & CW_CHANGED_STUDY))
        return;
    g_autoptr(CwStudy) study = cw_session_dup_with_offered_grid(session);
    g_autoptr(GArray) ticked = ticked_parts(study);
    g_autoptr(GArray) wanted = g_array_copy(ticked);
    cw_scenarios_add(wanted, &(CwScenario){study->scenario.chain});
    cw_scenarios_add(wanted, &(CwScenario){.model = study->scenario.model});
    withdraw_unused(self, wanted);
    for (guint i = 0; i < wanted->len; i++)
        offer(self, g_array_index(wanted, CwScenario, i));

    self->showing = TRUE;
    for (guint i = 0; i < self->offers->len; i++) {
        const Offer *each = &g_array_index(self->offers, Offer, i);
        gtk_check_button_set_active(each->check, cw_scenarios_hold(ticked, &each->part));
    }
    self->showing = FALSE;
}

static void cw_grid_editor_finalize(GObject *object)
{
    g_array_unref(CW_GRID_EDITOR(object)->offers);
    G_OBJECT_CLASS(cw_grid_editor_parent_class)->finalize(object);
}

static void cw_grid_editor_class_init(CwGridEditorClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = cw_grid_editor_finalize;
    CW_PANE_CLASS(klass)->bind = add_offers;
    CW_PANE_CLASS(klass)->refresh = refresh;
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("grid-editor"));
    gtk_widget_class_bind_template_child(widget_class, CwGridEditor, samplers);
    gtk_widget_class_bind_template_child(widget_class, CwGridEditor, models);
    gtk_widget_class_bind_template_child(widget_class, CwGridEditor, weighted);
}

static void cw_grid_editor_init(CwGridEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->offers = g_array_new(FALSE, FALSE, sizeof(Offer));
}
