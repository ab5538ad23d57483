#include "view/decision/case-card.h"

#include "report/words/case-table.h"
#include "view/decision/metrics-card.h"
#include "view/widgets/chooser.h"

#include "engine/base/i18n.h"

#define N_COLUMNS 4
#define N_STEPS G_N_ELEMENTS(((CwCaseTable *)NULL)->steps)

struct _CwCaseCard {
    CwPane parent;
    CwChooser *chooser;
    GtkStack *stack;
    GtkLabel *period, *baseline, *swap_title;
    GtkGrid *lines, *swap;
    GtkLabel *cells[CW_MOST_CASE_LINES][N_COLUMNS], *steps[N_STEPS][2];
};

G_DEFINE_FINAL_TYPE(CwCaseCard, cw_case_card, CW_TYPE_PANE)

static void show_line(GtkLabel *const *cells, const CwCaseLine *line)
{
    const char *const texts[N_COLUMNS] = {line->label, line->baseline.text, line->proposed.text,
                                          line->change.text};
    for (guint column = 0; column < N_COLUMNS; column++) {
        cw_view_set_text(cells[column], texts[column]);
        cw_view_set_class(cells[column], "total", line->is_total);
    }
    cw_view_set_class(cells[N_COLUMNS - 1], "success", line->gain > 0);
    g_autofree char *tip = line->label ? g_strjoin("\n", line->label, line->note, NULL) : NULL;
    if (g_strcmp0(gtk_widget_get_tooltip_text(GTK_WIDGET(cells[0])), tip) != 0)
        gtk_widget_set_tooltip_text(GTK_WIDGET(cells[0]), tip);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwCaseCard *self = CW_CASE_CARD(pane);
    const CwDecision *decision = cw_session_get_decision(session);
    if (!(changes & CW_CHANGED_DECISION) || !decision || !cw_decision_has_case(decision))
        return;
    g_autoptr(CwCaseTable) table = cw_case_table_new(decision);
    gboolean outcomes = g_str_equal(gtk_stack_get_visible_child_name(self->stack), "outcomes");
    cw_view_set_text(self->period, outcomes ? cw_decision_period(decision) : NULL);
    cw_view_set_text(self->baseline, table->baseline);
    for (guint i = 0; i < CW_MOST_CASE_LINES; i++)
        show_line(self->cells[i], &table->lines[i]);
    gboolean swaps = decision->against == CW_AGAINST_TODAY;
    gtk_widget_set_visible(GTK_WIDGET(self->swap_title), swaps && table->n_steps > 0);
    for (guint i = 0; i < N_STEPS; i++) {
        const CwCaseStep *step = &table->steps[i];
        cw_view_set_text(self->steps[i][0], swaps ? step->label : NULL);
        cw_view_set_text(self->steps[i][1], swaps && decision->has_costs ? step->text.text : NULL);
        cw_view_set_class(self->steps[i][1], "success", step->gain > 0);
    }
}

static void on_chosen(CwCaseCard *self, const char *id)
{
    gtk_stack_set_visible_child_name(self->stack, id);
    cw_pane_refresh(self, CW_CHANGED_DECISION);
}

static GtkLabel *add_cell(GtkGrid *grid, guint column, guint row, const char *css_classes)
{
    GtkWidget *label = cw_view_new_label(NULL, column > 0, css_classes);
    gtk_widget_set_hexpand(label, column == 0);
    /* Wrapping a long name would make a drag take twice as long, so its tooltip has it whole. */
    if (column > 0)
        gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_NONE);
    gtk_grid_attach(grid, label, (int)column, (int)row, 1, 1);
    return GTK_LABEL(label);
}

static void cw_case_card_class_init(CwCaseCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_CHOOSER);
    g_type_ensure(CW_TYPE_METRICS_CARD);
    gtk_widget_class_set_css_name(widget_class, "case");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("case-card"));
    gtk_widget_class_bind_template_child(widget_class, CwCaseCard, chooser);
    gtk_widget_class_bind_template_child(widget_class, CwCaseCard, stack);
    gtk_widget_class_bind_template_child(widget_class, CwCaseCard, period);
    gtk_widget_class_bind_template_child(widget_class, CwCaseCard, baseline);
    gtk_widget_class_bind_template_child(widget_class, CwCaseCard, swap_title);
    gtk_widget_class_bind_template_child(widget_class, CwCaseCard, lines);
    gtk_widget_class_bind_template_child(widget_class, CwCaseCard, swap);
    gtk_widget_class_bind_template_callback(widget_class, on_chosen);
}

static void cw_case_card_init(CwCaseCard *self)
{
    static const char *const styles[N_COLUMNS] = {NULL, "numeric", "numeric proposed", "numeric"};
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GPtrArray) options = cw_options_new();
    cw_options_add(options, "outcomes", _("Outcomes"), NULL);
    cw_options_add(options, "metrics", _("Metrics"), NULL);
    cw_chooser_set_options(self->chooser, options);
    for (guint i = 0; i < CW_MOST_CASE_LINES * N_COLUMNS; i++)
        self->cells[i / N_COLUMNS][i % N_COLUMNS] =
            add_cell(self->lines, i % N_COLUMNS, 1 + i / N_COLUMNS, styles[i % N_COLUMNS]);
    for (guint i = 0; i < 2 * N_STEPS; i++)
        self->steps[i / 2][i % 2] = add_cell(self->swap, i % 2, i / 2, "numeric");
}
