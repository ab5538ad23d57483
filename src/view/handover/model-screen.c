#include "view/handover/model-screen.h"

#include "view/handover/card-view.h"
#include "view/handover/scoring-view.h"
#include "view/narrow/reflow.h"

struct _CwModelScreen {
    AdwBin parent;
    GtkScrollable *viewport;
    AdwBin *rows;
    CwCardView *card;
    CwFrozen *frozen;
};

G_DEFINE_FINAL_TYPE(CwModelScreen, cw_model_screen, ADW_TYPE_BIN)

CwModelScreen *cw_model_screen_new(const CwFrozen *frozen, const char *name)
{
    CwModelScreen *self = g_object_new(CW_TYPE_MODEL_SCREEN, NULL);
    self->frozen = cw_frozen_ref(frozen);
    cw_card_view_show_file(self->card, frozen, name);
    return self;
}

const CwFrozen *cw_model_screen_get_model(CwModelScreen *self)
{
    return self->frozen;
}

void cw_model_screen_score(CwModelScreen *self, const char *path)
{
    gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
    adw_bin_set_child(self->rows, cw_scoring_view_new(self->frozen, path));
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(self->viewport), 0);
}

void cw_model_screen_set_narrow(CwModelScreen *self, gboolean narrow)
{
    gtk_scrollable_set_vscroll_policy(self->viewport,
                                      narrow ? GTK_SCROLL_NATURAL : GTK_SCROLL_MINIMUM);
}

static void cw_model_screen_finalize(GObject *object)
{
    cw_frozen_unref(CW_MODEL_SCREEN(object)->frozen);
    G_OBJECT_CLASS(cw_model_screen_parent_class)->finalize(object);
}

static void cw_model_screen_class_init(CwModelScreenClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = cw_model_screen_finalize;
    g_type_ensure(CW_TYPE_CARD_VIEW);
    g_type_ensure(CW_TYPE_REFLOW_BOX);
    gtk_widget_class_set_css_name(widget_class, "model");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("model-screen"));
    gtk_widget_class_bind_template_child(widget_class, CwModelScreen, viewport);
    gtk_widget_class_bind_template_child(widget_class, CwModelScreen, rows);
    gtk_widget_class_bind_template_child(widget_class, CwModelScreen, card);
}

static void cw_model_screen_init(CwModelScreen *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
