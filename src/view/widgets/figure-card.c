#include "view/widgets/figure-card.h"

#include "model/edits/slide-edits.h"
#include "report/help/terms.h"
#include "view/shell/exports.h"
#include "view/shell/window.h"
#include "view/widgets/figure-panel.h"

#include "engine/base/i18n.h"

struct _CwFigureCard {
    AdwBin parent;
    GtkWidget *content, *shrink, *menu;
    AdwBin *heading, *controls, *footer;
    GtkLabel *title, *subtitle;
    CwFigureView *view;
    GSimpleAction *add_slide, *enlarge; /* their group owns them */
};

G_DEFINE_FINAL_TYPE(CwFigureCard, cw_figure_card, ADW_TYPE_BIN)

enum { PROP_HEADING = 1, PROP_CONTROLS, PROP_FOOTER };

static guint picked_signal, stepped_signal;

void cw_figure_card_take_figure(CwFigureCard *self, CwFigure *figure)
{
    cw_figure_view_set_figure(self->view, figure);
    cw_view_set_text(self->title,
                     figure && !adw_bin_get_child(self->heading) ? figure->title : NULL);
    /* A blank keeps the label there, to push the menu to the edge. */
    cw_view_set_text(self->subtitle, figure && figure->subtitle && !adw_bin_get_child(self->footer)
                                         ? figure->subtitle
                                         : " ");
    gtk_widget_set_sensitive(self->menu, figure != NULL);
    g_simple_action_set_enabled(self->add_slide, figure && figure->recipe);
    cw_figure_unref(figure);
}

CwFigureView *cw_figure_card_get_view(CwFigureCard *self)
{
    return self->view;
}

void cw_figure_card_keep_in_place(CwFigureCard *self)
{
    g_simple_action_set_enabled(self->enlarge, FALSE);
}

static void on_picked(CwFigureCard *self, double value)
{
    g_signal_emit(self, picked_signal, 0, value);
}

static void on_stepped(CwFigureCard *self, int steps)
{
    g_signal_emit(self, stepped_signal, 0, steps);
}

static gboolean on_subtitle_tooltip(GtkLabel *subtitle, int x, int y, gboolean by_keyboard,
                                    GtkTooltip *tooltip)
{
    const char *text = gtk_label_get_text(subtitle);
    gboolean cut_short = pango_layout_is_ellipsized(gtk_label_get_layout(subtitle));
    const CwTerm *term = cut_short ? NULL : cw_term_in(text);
    g_autofree char *meaning = term ? cw_term_explain(term) : NULL;
    gtk_tooltip_set_text(tooltip, meaning ? meaning : text);
    return cut_short || term;
}

/* The content itself moves, with its controls and gestures, and the card keeps its place. */
static void on_enlarge(GSimpleAction *action, GVariant *unused, gpointer data)
{
    CwFigureCard *self = data;
    cw_window_enlarge(cw_window_of(self), ADW_BIN(self));
    gtk_widget_grab_focus(self->shrink);
}

static void on_child_changed(CwFigureCard *self)
{
    if (self->shrink)
        gtk_widget_set_visible(self->shrink, adw_bin_get_child(ADW_BIN(self)) == NULL);
}

static void on_copy(GSimpleAction *action, GVariant *unused, gpointer data)
{
    CwImageOptions options = cw_figure_panel_get_options(data);
    cw_copy_figure(data, cw_figure_view_get_figure(CW_FIGURE_CARD(data)->view), &options);
}

static void on_save(GSimpleAction *action, GVariant *unused, gpointer data)
{
    cw_figure_panel_present(data, cw_figure_view_get_figure(CW_FIGURE_CARD(data)->view));
}

static void on_add_slide(GSimpleAction *action, GVariant *unused, gpointer data)
{
    const CwFigure *figure = cw_figure_view_get_figure(CW_FIGURE_CARD(data)->view);
    CwSession *session = cw_view_get_session(data);
    if (cw_session_add_figure_slide(session, figure->recipe))
        cw_window_toast(cw_window_of(data), _("The figure is now among the slides."));
}

/* GTK 4.8 greys out the items of a menu whose button has moved to another parent. */
static void renew_menu(GtkMenuButton *button, gpointer unused)
{
    g_autoptr(GMenuModel) items = g_object_ref(gtk_menu_button_get_menu_model(button));
    gtk_menu_button_set_menu_model(button, items);
}

static void cw_figure_card_set_property(GObject *object, guint id, const GValue *value,
                                        GParamSpec *spec)
{
    CwFigureCard *self = CW_FIGURE_CARD(object);
    AdwBin *place = id == PROP_HEADING    ? self->heading
                    : id == PROP_CONTROLS ? self->controls
                                          : self->footer;
    adw_bin_set_child(place, g_value_get_object(value));
    gtk_widget_set_visible(GTK_WIDGET(place), TRUE);
}

static void cw_figure_card_dispose(GObject *object)
{
    CW_FIGURE_CARD(object)->shrink = NULL;

    G_OBJECT_CLASS(cw_figure_card_parent_class)->dispose(object);
}

static void cw_figure_card_class_init(CwFigureCardClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    object_class->set_property = cw_figure_card_set_property;
    object_class->dispose = cw_figure_card_dispose;
    static const char *const places[] = {"heading", "controls", "footer"};
    for (guint i = 0; i < G_N_ELEMENTS(places); i++)
        g_object_class_install_property(
            object_class, PROP_HEADING + i,
            g_param_spec_object(places[i], NULL, NULL, GTK_TYPE_WIDGET, G_PARAM_WRITABLE));
    picked_signal = cw_view_new_signal(klass, "picked", G_TYPE_DOUBLE);
    stepped_signal = cw_view_new_signal(klass, "stepped", G_TYPE_INT);

    g_type_ensure(CW_TYPE_FIGURE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("figure-card"));
    gtk_widget_class_bind_template_child(widget_class, CwFigureCard, content);
    gtk_widget_class_bind_template_child(widget_class, CwFigureCard, shrink);
    gtk_widget_class_bind_template_child(widget_class, CwFigureCard, menu);
    gtk_widget_class_bind_template_child(widget_class, CwFigureCard, heading);
    gtk_widget_class_bind_template_child(widget_class, CwFigureCard, controls);
    gtk_widget_class_bind_template_child(widget_class, CwFigureCard, footer);
    gtk_widget_class_bind_template_child(widget_class, CwFigureCard, title);
    gtk_widget_class_bind_template_child(widget_class, CwFigureCard, subtitle);
    gtk_widget_class_bind_template_child(widget_class, CwFigureCard, view);
    gtk_widget_class_bind_template_callback(widget_class, on_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_stepped);
    gtk_widget_class_bind_template_callback(widget_class, on_subtitle_tooltip);
}

static void cw_figure_card_init(CwFigureCard *self)
{
    static const GActionEntry entries[] = {
        {"enlarge", on_enlarge}, {"copy", on_copy}, {"save", on_save}, {"add-slide", on_add_slide}};
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(self, "notify::child", G_CALLBACK(on_child_changed), NULL);
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), self);
    self->add_slide =
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(actions), "add-slide"));
    g_simple_action_set_enabled(self->add_slide, FALSE);
    self->enlarge = G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(actions), "enlarge"));
    gtk_widget_insert_action_group(self->content, "figure", G_ACTION_GROUP(actions));
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->menu), renew_menu, NULL, NULL);
}
