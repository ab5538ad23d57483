#include "view/decision/classes-card.h"

#include "report/words/row-words.h"

#include "engine/base/i18n.h"

struct _CwClassesCard {
    CwPane parent;
    GtkGrid *grid;
    int n_lines;
};

G_DEFINE_FINAL_TYPE(CwClassesCard, cw_classes_card, CW_TYPE_PANE)

static void add_line(CwClassesCard *self, const char *const *cells, const char *name_style,
                     const char *style)
{
    for (int column = 0; column < 4; column++) {
        GtkWidget *label =
            cw_view_new_label(cells[column], column > 0, column ? style : name_style);
        gtk_widget_set_hexpand(label, column == 0);
        if (column > 0)
            gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_NONE);
        gtk_grid_attach(self->grid, label, column, self->n_lines, 1, 1);
    }
    self->n_lines++;
}

static void add_figures(CwClassesCard *self, const char *name, const char *name_style,
                        CwClassFigures figures)
{
    CwText precision = cw_format_percent_aligned(figures.precision);
    CwText recall = cw_format_percent_aligned(figures.recall), f1 = cw_format_fixed(figures.f1, 3);
    add_line(self, (const char *[]){name, precision.text, recall.text, f1.text}, name_style,
             "numeric");
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwClassesCard *self = CW_CLASSES_CARD(pane);
    const CwDecision *decision = cw_session_get_decision(session);
    if (!(changes & CW_CHANGED_DECISION))
        return;
    cw_view_clear(self->grid);
    self->n_lines = 0;
    if (!decision || cw_scores_are_binary(decision->scores))
        return;
    add_line(self, (const char *[]){"", _("Precision"), _("Recall"), _("F1")}, NULL,
             "caption muted");
    for (guint label = 0; label < decision->scores->n_classes; label++) {
        g_autofree char *style = g_strdup_printf("class-%u heading", label % 8);
        g_autofree char *name = cw_class_name(decision->scores->classes[label]);
        add_figures(self, name, style, decision->per_class[label]);
    }
    gtk_grid_attach(self->grid, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL), 0, self->n_lines++,
                    4, 1);
    add_figures(self, _("Macro average"), NULL, decision->averages.macro);
    add_figures(self, _("Weighted"), NULL, decision->averages.weighted);
    add_figures(self, _("Micro average"), NULL, decision->averages.micro);
}

static void cw_classes_card_class_init(CwClassesCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("classes-card"));
    gtk_widget_class_bind_template_child(widget_class, CwClassesCard, grid);
}

static void cw_classes_card_init(CwClassesCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
