#include "view/resampling/scatter-card.h"

#include "engine/study/settings/kinds.h"
#include "model/edits/setting-edits.h"
#include "view/resampling/scatter-gestures.h"
#include "view/widgets/chooser.h"
#include "view/widgets/figure-card.h"
#include "view/widgets/pixels.h"

#include "engine/base/i18n.h"

#define FADE_MS 320
#define BUTTON_ZOOM 1.5
#define ROOMY_WINDOW 65 /* in a figure's font sizes: tall enough for a gallery too */

struct _CwScatterCard {
    AdwBin parent;
    CwFigureCard *card;
    CwChooser *axes, *x, *y;
    GtkWidget *columns, *panels, *unlight;
    GtkLabel *light_label;
    GtkToggleButton *before, *after, *both, *by_outcome, *gallery, *selecting;
    CwExplorer *explorer;
    CwSchema *schema; /* whose features the choosers offer */
    CwDots *shown[2], *fading[2];
    AdwAnimation *fade;
    gboolean updating;
    gboolean gallery_is_chosen; /* and no longer shows by itself */
};

G_DEFINE_FINAL_TYPE(CwScatterCard, cw_scatter_card, ADW_TYPE_BIN)

static const struct {
    CwAxesKind kind;
    const char *label, *help;
} offered_axes[] = {
    {CW_AXES_MAP, N_("Neighbour map"),
     N_("Rows that are alike in all their columns lie close together")},
    {CW_AXES_SCORE, N_("Score"),
     N_("The model’s score across, with a threshold that you can drag")},
    {CW_AXES_COMPONENTS, N_("Principal components"),
     N_("The two directions in which the rows vary most")},
    {CW_AXES_SEPARATING, N_("Best separating pair"),
     N_("The two columns that set the classes furthest apart")},
    {CW_AXES_COLUMNS, N_("Two columns"), N_("Any that you choose")},
};

static void show_figure(CwScatterCard *self)
{
    CwScatterLook look;
    gboolean shown = cw_explorer_get_look(self->explorer, &look);
    if (shown && adw_animation_get_state(self->fade) == ADW_ANIMATION_PLAYING) {
        look.fade = adw_animation_get_value(self->fade);
        for (guint panel = 0; panel < 2; panel++)
            look.fading[panel] = look.dots[panel] ? self->fading[panel] : NULL;
    }
    cw_figure_card_take_figure(
        self->card, cw_figure_new("scatter", &(CwFigureParts){.scatter = shown ? &look : NULL}));
}

static void on_fade(double value, gpointer self)
{
    show_figure(self);
}

/* The animation skips itself where the user has asked for less motion. */
static void fade_if_rows_changed(CwScatterCard *self)
{
    CwScatterLook look = {0};
    cw_explorer_get_look(self->explorer, &look);
    gboolean changed = self->shown[0] && look.dots[0] &&
                       self->shown[0]->scene != look.dots[0]->scene &&
                       !self->shown[1] == !look.dots[1];
    for (guint panel = 0; panel < 2; panel++) {
        g_autoptr(CwDots) old = self->shown[panel];
        self->shown[panel] = cw_dots_ref(look.dots[panel]);
        if (changed) {
            cw_dots_unref(self->fading[panel]);
            self->fading[panel] = cw_dots_ref(old);
        }
    }
    if (changed)
        adw_animation_play(self->fade);
}

static void offer_axes(CwScatterCard *self, const CwProjection *projection)
{
    g_autoptr(GPtrArray) options = cw_options_new();
    for (gsize i = 0; i < G_N_ELEMENTS(offered_axes); i++) {
        CwAxesKind kind = offered_axes[i].kind;
        if (kind == projection->kind ||
            (cw_schema_n_features(projection->schema) > 1 &&
             (kind != CW_AXES_SCORE || cw_explorer_has_score_axis(self->explorer))))
            cw_options_add(options, cw_axes_choices[kind].id, _(offered_axes[i].label),
                           _(offered_axes[i].help));
    }
    cw_chooser_set_options(self->axes, options);
    CwAxesKind wanted = cw_session_get_study(cw_view_get_session(self))->axes.kind;
    gboolean coming = !cw_explorer_is_current(self->explorer) && wanted != CW_AXES_AUTO &&
                      wanted != CW_AXES_TELLING;
    cw_chooser_select(self->axes, cw_axes_choices[coming ? wanted : projection->kind].id);
}

static void show_axes(CwScatterCard *self, const CwProjection *projection)
{
    if (self->schema != projection->schema) {
        cw_schema_unref(self->schema);
        self->schema = cw_schema_ref(projection->schema);
        g_autoptr(GPtrArray) options = cw_options_new();
        for (guint feature = 0; feature < cw_schema_n_features(self->schema); feature++) {
            const char *name = cw_schema_feature_name(self->schema, feature);
            cw_options_add(options, name, name, NULL);
        }
        cw_chooser_set_options(self->x, options);
        cw_chooser_set_options(self->y, options);
    }
    offer_axes(self, projection);
    gboolean has_columns =
        cw_projection_has_columns(projection) && projection->features[1] != CW_NO_FEATURE;
    gtk_widget_set_visible(self->columns, has_columns);
    if (has_columns) {
        cw_chooser_select(self->x, cw_schema_feature_name(self->schema, projection->features[0]));
        cw_chooser_select(self->y, cw_schema_feature_name(self->schema, projection->features[1]));
    }
}

static void show_light(CwScatterCard *self, const CwScene *scene)
{
    CwSession *session = cw_view_get_session(self);
    const CwCell *cell = cw_session_get_lit_cell(session);
    gboolean lit = scene && scene->lit;
    gtk_widget_set_visible(self->unlight, lit);
    if (!lit)
        return;
    g_autofree char *name = scene->light == CW_LIGHT_CELL && cell
                                ? cw_cell_title(cw_session_get_decision(session), *cell)
                            : scene->light == CW_LIGHT_STRAYS ? g_strdup(_("Among another class"))
                                                              : g_strdup(_("In the region"));
    g_autofree char *text = g_strdup_printf("%s  %s", name, cw_format_count(scene->lit->len).text);
    cw_view_set_text(self->light_label, text);
}

/* Until the user says otherwise, it shows wherever it costs little time and leaves room. */
static gboolean wants_gallery(CwScatterCard *self)
{
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self)));
    if (self->gallery_is_chosen)
        return gtk_toggle_button_get_active(self->gallery);
    return cw_explorer_is_gallery_quick(self->explorer) &&
           gtk_widget_get_height(window) >= ROOMY_WINDOW * cw_view_get_theme(self).font_size;
}

static void on_explorer_changed(CwScatterCard *self)
{
    const CwExplorerChoices *choices = cw_explorer_choices(self->explorer);
    const CwScatter *scatter = cw_explorer_get_scatter(self->explorer);
    if (!cw_view_get_session(self))
        return;
    if (wants_gallery(self) != choices->gallery) {
        cw_explorer_choices(self->explorer)->gallery = !choices->gallery;
        cw_explorer_update(self->explorer);
        return;
    }
    if (scatter)
        show_axes(self, scatter->projection);
    GtkToggleButton *panels[] = {self->before, self->after, self->both};
    self->updating = TRUE;
    gtk_toggle_button_set_active(panels[choices->showing], TRUE);
    gtk_toggle_button_set_active(self->by_outcome, choices->by_outcome);
    gtk_toggle_button_set_active(self->gallery, choices->gallery);
    self->updating = FALSE;
    gtk_widget_set_visible(GTK_WIDGET(self->gallery),
                           !cw_session_get_study(cw_view_get_session(self))->scenario.score_column);
    gtk_widget_set_visible(self->panels, scatter && scatter->sample->chain.n_steps > 0 &&
                                             !scatter->projection->held_out);
    gtk_widget_set_sensitive(self->panels, !choices->by_outcome);
    gtk_widget_set_sensitive(GTK_WIDGET(self->by_outcome),
                             choices->by_outcome || cw_explorer_has_outcomes(self->explorer));
    show_light(self, cw_explorer_get_scene(self->explorer));
    fade_if_rows_changed(self);
    show_figure(self);
}

static void on_laid_out(CwScatterCard *self, CwFigureView *view)
{
    CwDotsRequest *screen = &cw_explorer_choices(self->explorer)->screen;
    CwRect area = cw_figure_view_get_geometry(view)->chart.area;
    screen->width = area.width;
    screen->height = area.height;
    screen->resolution = cw_view_get_scale(view);
    screen->theme = cw_view_get_theme(view);
    cw_explorer_update(self->explorer);
}

/* "Two columns" starts from those that are showing. */
static void on_axes_chosen(CwScatterCard *self, const char *id, CwChooser *chooser)
{
    const CwScatter *scatter = cw_explorer_get_scatter(self->explorer);
    if (!scatter)
        return;
    const CwProjection *projection = scatter->projection;
    CwAxesChoice axes = {CW_AXES_COLUMNS};
    for (guint axis = 0; axis < 2 && cw_projection_has_columns(projection); axis++)
        if (projection->features[axis] != CW_NO_FEATURE)
            axes.columns[axis] =
                cw_schema_feature_name(projection->schema, projection->features[axis]);
    if (chooser == self->axes)
        axes.kind = cw_read_choice(id, cw_axes_choices, NULL);
    else
        axes.columns[chooser == self->y] = id;
    cw_session_set_axes(cw_view_get_session(self), axes);
}

static void on_toggled(CwScatterCard *self, GtkToggleButton *button)
{
    if (self->updating || !self->explorer)
        return;
    CwExplorerChoices *choices = cw_explorer_choices(self->explorer);
    if (button == self->gallery) {
        self->gallery_is_chosen = TRUE;
    } else if (button == self->by_outcome) {
        choices->by_outcome = gtk_toggle_button_get_active(button);
        choices->hidden = 0;
    } else if (gtk_toggle_button_get_active(button)) {
        choices->showing = button == self->before  ? CW_SHOW_BEFORE
                           : button == self->after ? CW_SHOW_AFTER
                                                   : CW_SHOW_BOTH;
    } else {
        return;
    }
    cw_explorer_update(self->explorer);
}

static void on_unlight(CwScatterCard *self)
{
    cw_explorer_choices(self->explorer)->light = CW_LIGHT_NONE;
    cw_session_light_cell(cw_view_get_session(self), NULL);
}

static void on_zoom_in(CwScatterCard *self)
{
    cw_explorer_zoom(self->explorer, 1 / BUTTON_ZOOM, NULL);
}

static void on_zoom_out(CwScatterCard *self)
{
    cw_explorer_zoom(self->explorer, BUTTON_ZOOM, NULL);
}

static void on_reset(CwScatterCard *self)
{
    cw_explorer_reset_view(self->explorer);
}

void cw_scatter_card_bind(CwScatterCard *self, CwExplorer *explorer)
{
    CwFigureView *view = cw_figure_card_get_view(self->card);
    self->explorer = g_object_ref(explorer);
    g_signal_connect_object(explorer, "changed", G_CALLBACK(on_explorer_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(view, "laid-out", G_CALLBACK(on_laid_out), self, G_CONNECT_SWAPPED);
    cw_scatter_add_gestures(view, explorer, self->selecting);
}

static void cw_scatter_card_dispose(GObject *object)
{
    CwScatterCard *self = CW_SCATTER_CARD(object);
    if (self->fade)
        adw_animation_pause(self->fade);
    g_clear_object(&self->fade);
    g_clear_object(&self->explorer);
    g_clear_pointer(&self->schema, cw_schema_unref);
    for (guint panel = 0; panel < 2; panel++) {
        g_clear_pointer(&self->shown[panel], cw_dots_unref);
        g_clear_pointer(&self->fading[panel], cw_dots_unref);
    }
    G_OBJECT_CLASS(cw_scatter_card_parent_class)->dispose(object);
}

static void cw_scatter_card_class_init(CwScatterCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_scatter_card_dispose;
    g_type_ensure(CW_TYPE_CHOOSER);
    g_type_ensure(CW_TYPE_FIGURE_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("scatter-card"));
    gtk_widget_class_bind_template_child(widget_class, CwScatterCard, card);
    gtk_widget_class_bind_template_child(widget_class, CwScatterCard, axes);
    gtk_widget_class_bind_template_child(widget_class, CwScatterCard, x);
    gtk_widget_class_bind_template_child(widget_class, CwScatterCard, y);
    gtk_widget_class_bind_template_child(widget_class, CwScatterCard, columns);
    gtk_widget_class_bind_template_child(widget_class, CwScatterCard, panels);
    gtk_widget_class_bind_template_child(widget_class, CwScatterCard, unlight);
    gtk_widget_class_bind_template_child(widget_class, CwScatterCard, light_label);
    gtk_widget_class_bind_template_child(widget_class, CwScatterCard, before);
    gtk_widget_class_bind_template_child(widget_class, CwScatterCard, after);
    gtk_widget_class_bind_template_child(widget_class, CwScatterCard, both);
    gtk_widget_class_bind_template_child(widget_class, CwScatterCard, by_outcome);
    gtk_widget_class_bind_template_child(widget_class, CwScatterCard, gallery);
    gtk_widget_class_bind_template_child(widget_class, CwScatterCard, selecting);
    gtk_widget_class_bind_template_callback(widget_class, on_axes_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_toggled);
    gtk_widget_class_bind_template_callback(widget_class, on_unlight);
    gtk_widget_class_bind_template_callback(widget_class, on_zoom_in);
    gtk_widget_class_bind_template_callback(widget_class, on_zoom_out);
    gtk_widget_class_bind_template_callback(widget_class, on_reset);
}

static void cw_scatter_card_init(CwScatterCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GPtrArray) options = cw_options_new();
    cw_options_add(options, "", _("Scatter"), NULL);
    cw_chooser_set_options(self->axes, options);
    self->fade = adw_timed_animation_new(GTK_WIDGET(self), 1, 0, FADE_MS,
                                         adw_callback_animation_target_new(on_fade, self, NULL));
    adw_timed_animation_set_easing(ADW_TIMED_ANIMATION(self->fade), ADW_LINEAR);
}
