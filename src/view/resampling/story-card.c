#include "view/resampling/story-card.h"

#include "model/lists/row-list.h"
#include "report/words/row-words.h"
#include "report/words/story-words.h"
#include "view/reasons/row-card.h"
#include "view/widgets/figure-card.h"

#include "engine/base/i18n.h"

#define MOST_FEATURES 40

struct _CwStoryCard {
    AdwBin parent;
    GtkLabel *title, *text;
    GtkWidget *scroller, *next, *explain;
    GtkGrid *values;
    CwFigureCard *close_up;
    CwExplorer *explorer;
    CwStory *story; /* on show */
};

G_DEFINE_FINAL_TYPE(CwStoryCard, cw_story_card, ADW_TYPE_BIN)

static void add_cell(CwStoryCard *self, guint column, guint line, const char *text,
                     const char *style)
{
    GtkWidget *label = cw_view_new_label(text, column > 0, style);
    gtk_widget_set_hexpand(label, column == 0);
    gtk_widget_set_tooltip_text(label, text);
    gtk_grid_attach(self->values, label, (int)column, (int)line, 1, 1);
}

static void show_values(CwStoryCard *self, const CwScatter *scatter)
{
    CwStoryColumn columns[3];
    guint n_columns = cw_story_columns(self->story, columns);
    const CwSchema *schema = scatter->projection->schema;
    for (guint i = 0; i < n_columns && n_columns > 1; i++)
        add_cell(self, i + 1, 0, columns[i].title, "caption muted");
    for (guint place = 0; place < MIN(cw_schema_n_features(schema), MOST_FEATURES); place++) {
        guint feature = cw_projection_feature_at(scatter->projection, place);
        add_cell(self, 0, place + 1, cw_schema_feature_name(schema, feature), "caption muted");
        for (guint i = 0; i < n_columns; i++) {
            g_autofree char *value = cw_sample_cell_text(scatter->sample, columns[i].row, feature);
            add_cell(self, i + 1, place + 1, *value ? value : _("missing"),
                     columns[i].row == self->story->row ? "caption-heading numeric"
                                                        : "caption numeric");
        }
    }
}

static void show_story(CwStoryCard *self)
{
    cw_view_clear(self->values);
    cw_view_set_class(self->text, "muted", !self->story);
    gtk_widget_set_visible(self->scroller, self->story != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->close_up),
                           self->story && cw_story_cites_rows(self->story));
    CwRowChoice row;
    gtk_widget_set_visible(
        self->explain,
        self->story && !cw_session_get_study(cw_view_get_session(self))->scenario.score_column &&
            cw_scatter_row_choice(cw_explorer_get_scatter(self->explorer), self->story->row, &row));
    if (!self->story) {
        gtk_label_set_text(self->title, _("The selected row"));
        gtk_label_set_text(self->text,
                           _("Click any mark to see where it came from, or why it went."));
        return;
    }
    const CwScatter *scatter = cw_explorer_get_scatter(self->explorer);
    g_autofree char *title = cw_row_heading(scatter, self->story->row);
    g_autofree char *text = cw_story_text(self->story, scatter->dataset, scatter->sample);
    gtk_label_set_text(self->title, title);
    gtk_label_set_text(self->text, text);
    show_values(self, scatter);
    CwFigureParts parts = {scatter->dataset, .sample = scatter->sample, .story = self->story};
    cw_figure_card_take_figure(self->close_up, cw_figure_new("close-up", &parts));
}

static void on_explorer_changed(CwStoryCard *self)
{
    const CwStory *story = cw_explorer_get_story(self->explorer);
    if (story == self->story)
        return;
    cw_story_unref(self->story);
    self->story = cw_story_ref(story);
    show_story(self);
}

static void on_step(CwStoryCard *self, GtkWidget *button)
{
    const CwScene *scene = cw_explorer_get_scene(self->explorer);
    CwExplorerChoices *choices = cw_explorer_choices(self->explorer);
    if (!scene || scene->scatter != cw_explorer_get_scatter(self->explorer))
        return;
    choices->row = cw_scene_next_row(scene, choices->row, button == self->next ? 1 : -1);
    cw_explorer_update(self->explorer);
}

static void on_explain(CwStoryCard *self)
{
    CwRowChoice row;
    if (cw_scatter_row_choice(cw_explorer_get_scatter(self->explorer), self->story->row, &row))
        cw_row_card_present(self, &row);
}

void cw_story_card_bind(CwStoryCard *self, CwExplorer *explorer)
{
    self->explorer = g_object_ref(explorer);
    g_signal_connect_object(explorer, "changed", G_CALLBACK(on_explorer_changed), self,
                            G_CONNECT_SWAPPED);
}

static void cw_story_card_dispose(GObject *object)
{
    CwStoryCard *self = CW_STORY_CARD(object);
    g_clear_object(&self->explorer);
    g_clear_pointer(&self->story, cw_story_unref);
    G_OBJECT_CLASS(cw_story_card_parent_class)->dispose(object);
}

static void cw_story_card_class_init(CwStoryCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_story_card_dispose;
    g_type_ensure(CW_TYPE_FIGURE_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("story-card"));
    gtk_widget_class_bind_template_child(widget_class, CwStoryCard, title);
    gtk_widget_class_bind_template_child(widget_class, CwStoryCard, text);
    gtk_widget_class_bind_template_child(widget_class, CwStoryCard, scroller);
    gtk_widget_class_bind_template_child(widget_class, CwStoryCard, next);
    gtk_widget_class_bind_template_child(widget_class, CwStoryCard, values);
    gtk_widget_class_bind_template_child(widget_class, CwStoryCard, explain);
    gtk_widget_class_bind_template_child(widget_class, CwStoryCard, close_up);
    gtk_widget_class_bind_template_callback(widget_class, on_step);
    gtk_widget_class_bind_template_callback(widget_class, on_explain);
}

static void cw_story_card_init(CwStoryCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    show_story(self);
}
