#include "view/shell/target-question.h"

#include "engine/table/guess.h"
#include "model/edits/data-edits.h"
#include "view/widgets/chooser.h"

#define MOST_RIVALS 5

struct _CwTargetQuestion {
    CwPane parent;
    GtkWidget *line;
    CwChooser *target;
    GtkBox *others;
    CwDataset *dataset; /* that is asked about, or NULL */
    guint count;
    CwRival rivals[MOST_RIVALS];
    GtkCheckButton *checks[MOST_RIVALS];
    guint chosen;
};

G_DEFINE_FINAL_TYPE(CwTargetQuestion, cw_target_question, CW_TYPE_PANE)

static void on_chosen(CwTargetQuestion *self, const char *name)
{
    for (guint i = 0; i < self->count; i++) {
        gboolean chosen = g_str_equal(self->dataset->columns[self->rivals[i].column]->name, name);
        gtk_widget_set_visible(GTK_WIDGET(self->checks[i]), !chosen);
        self->chosen = chosen ? i : self->chosen;
    }
}

static void on_confirmed(CwTargetQuestion *self)
{
    for (guint i = 0; i < self->count; i++)
        self->rivals[i].is_known_beforehand = gtk_check_button_get_active(self->checks[i]);
    cw_session_settle_target(cw_view_get_session(self), self->rivals, self->count, self->chosen);
}

static void add_rival(CwTargetQuestion *self, const CwCandidate *candidate, GPtrArray *options)
{
    const char *name = self->dataset->columns[candidate->column]->name;
    gboolean known =
        !candidate->is_outcome && self->dataset->roles[candidate->column] != CW_ROLE_IGNORED;
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "child",
                                    cw_view_new_label(name, 0, NULL), "active", known, NULL);
    cw_view_set_name(check, name);
    gtk_box_append(self->others, check);
    if (options)
        cw_options_add(options, name, name,
                       cw_table_column_label(self->dataset->table, candidate->column));
    self->checks[self->count] = GTK_CHECK_BUTTON(check);
    self->rivals[self->count++] = (CwRival){candidate->column};
}

/* Those named after the target are no targets themselves, but may be known only afterwards. */
static void add_echoes(CwTargetQuestion *self)
{
    const CwDataset *dataset = self->dataset;
    for (guint column = 0; column < dataset->table->n_columns && self->count < MOST_RIVALS;
         column++) {
        gboolean listed = dataset->roles[column] != CW_ROLE_FEATURE;
        for (guint i = 0; i < self->count; i++)
            listed |= self->rivals[i].column == column;
        if (!listed &&
            cw_column_echoes(dataset->columns[column], dataset->columns[dataset->target]))
            add_rival(self, &(CwCandidate){column, .is_outcome = TRUE}, NULL);
    }
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwTargetQuestion *self = CW_TARGET_QUESTION(pane);
    const CwDataset *dataset =
        cw_session_has_current_dataset(session) ? cw_session_get_dataset(session) : NULL;
    dataset = dataset && cw_warnings_find(dataset->warnings, "target-guessed") ? dataset : NULL;
    if (dataset == self->dataset)
        return;
    cw_dataset_unref(self->dataset);
    self->dataset = cw_dataset_ref(dataset);
    gtk_widget_set_visible(self->line, dataset != NULL);
    cw_view_clear(self->others);
    self->count = 0;
    if (!dataset)
        return;
    g_autoptr(GPtrArray) options = cw_options_new();
    for (guint i = 0; i < dataset->n_candidates && self->count < MOST_RIVALS; i++)
        if (cw_candidate_rivals(dataset->candidates, i))
            add_rival(self, &dataset->candidates[i], options);
    add_echoes(self);
    cw_chooser_set_options(self->target, options);
    cw_chooser_select(self->target, dataset->columns[dataset->target]->name);
    on_chosen(self, dataset->columns[dataset->target]->name);
}

static void cw_target_question_dispose(GObject *object)
{
    g_clear_pointer(&CW_TARGET_QUESTION(object)->dataset, cw_dataset_unref);
    G_OBJECT_CLASS(cw_target_question_parent_class)->dispose(object);
}

static void cw_target_question_class_init(CwTargetQuestionClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_target_question_dispose;
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_CHOOSER);
    gtk_widget_class_set_css_name(widget_class, "offer");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("target-question"));
    gtk_widget_class_bind_template_child(widget_class, CwTargetQuestion, line);
    gtk_widget_class_bind_template_child(widget_class, CwTargetQuestion, target);
    gtk_widget_class_bind_template_child(widget_class, CwTargetQuestion, others);
    gtk_widget_class_bind_template_callback(widget_class, on_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_confirmed);
}

static void cw_target_question_init(CwTargetQuestion *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
