#include "view/sidebar/cost-matrix.h"

#include "model/edits/setting-edits.h"
#include "model/lists/option.h"
#include "view/shell/window.h"
#include "view/widgets/setting-row.h"

#include "engine/base/i18n.h"

/* Beyond this the grid shows one true class at a time, down the page. */
#define MOST_CLASSES_IN_FULL 10
#define HEADING_CHARS 14

struct _CwCostMatrix {
    CwPane parent;
    GtkGrid *grid;
    CwSettingRow *actual;
    CwSchema *schema;
    guint first_actual;
    GPtrArray *cells; /* of CwSettingRow, row by row from `first_actual` */
};

G_DEFINE_FINAL_TYPE(CwCostMatrix, cw_cost_matrix, CW_TYPE_PANE)

static const char *actual_of(CwCostMatrix *self, guint cell)
{
    return self->schema->classes[self->first_actual + cell / self->schema->n_classes];
}

static const char *predicted_of(CwCostMatrix *self, guint cell)
{
    return self->schema->classes[cell % self->schema->n_classes];
}

static void on_cell_edited(CwSettingRow *row, const char *text, CwCostMatrix *self)
{
    guint cell = 0;
    g_autoptr(GError) error = NULL;
    if (g_ptr_array_find(self->cells, row, &cell) &&
        !cw_session_set_cell_cost(cw_view_get_session(self), actual_of(self, cell),
                                  predicted_of(self, cell), text, &error))
        cw_setting_row_refuse(row, error);
}

static void add_cell(CwCostMatrix *self, guint actual, guint predicted, gboolean in_full)
{
    g_autofree char *name =
        g_strdup_printf(_("“%s” rows predicted as “%s”"), self->schema->classes[actual],
                        self->schema->classes[predicted]);
    CwSettingRow *row = cw_setting_row_new(name, name);
    if (in_full)
        cw_setting_row_hide_label(row);
    g_signal_connect(row, "edited", G_CALLBACK(on_cell_edited), self);
    g_ptr_array_add(self->cells, row);
    gtk_grid_attach(self->grid, GTK_WIDGET(row), in_full ? 1 + (int)predicted : 0,
                    (int)(in_full ? 1 + actual : predicted), 1, 1);
}

/* It keeps its width when the grid has to scroll. */
static GtkWidget *new_row_heading(const char *name)
{
    GtkWidget *label = cw_view_new_label(name, 1, "heading");
    gtk_label_set_width_chars(GTK_LABEL(label),
                              (int)MIN(g_utf8_strlen(name, -1) + 1, HEADING_CHARS));
    return label;
}

static void rebuild(CwCostMatrix *self)
{
    cw_view_clear(self->grid);
    g_ptr_array_set_size(self->cells, 0);
    guint n_classes = self->schema->n_classes;
    gboolean in_full = n_classes <= MOST_CLASSES_IN_FULL;
    g_autoptr(GPtrArray) options = cw_options_new();
    for (guint label = 0; label < n_classes; label++) {
        const char *name = self->schema->classes[label];
        cw_options_add(options, name, name, NULL);
        if (in_full) {
            gtk_grid_attach(self->grid, cw_view_new_label(name, 0.5F, "heading"), (int)label + 1, 0,
                            1, 1);
            gtk_grid_attach(self->grid, new_row_heading(name), 0, (int)label + 1, 1, 1);
        }
    }
    cw_setting_row_set_options(self->actual, options);
    cw_setting_row_set_value(self->actual, self->schema->classes[self->first_actual]);
    gtk_widget_set_visible(GTK_WIDGET(self->actual), !in_full);
    for (guint actual = self->first_actual; actual < (in_full ? n_classes : self->first_actual + 1);
         actual++)
        for (guint predicted = 0; predicted < n_classes; predicted++)
            add_cell(self, actual, predicted, in_full);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwCostMatrix *self = CW_COST_MATRIX(pane);
    const CwDataset *dataset = cw_session_get_dataset(session);
    if (dataset && dataset->frame->schema != self->schema) {
        cw_schema_unref(self->schema);
        self->schema = cw_schema_ref(dataset->frame->schema);
        self->first_actual = 0;
        rebuild(self);
    }
    const CwTerms *terms = &cw_session_get_study(session)->terms;
    for (guint cell = 0; cell < self->cells->len; cell++) {
        double cost = cw_terms_cell_cost(terms, actual_of(self, cell), predicted_of(self, cell));
        cw_setting_row_set_value(self->cells->pdata[cell], cw_format_number(cost, 15).text);
    }
}

static void on_actual_chosen(CwCostMatrix *self, const char *name)
{
    for (guint label = 0; label < self->schema->n_classes; label++)
        if (g_str_equal(self->schema->classes[label], name))
            self->first_actual = label;
    rebuild(self);
    cw_pane_refresh(self, CW_CHANGED_STUDY);
}

static void on_reset(CwCostMatrix *self)
{
    cw_session_reset_cell_costs(cw_view_get_session(self));
}

static void cw_cost_matrix_finalize(GObject *object)
{
    CwCostMatrix *self = CW_COST_MATRIX(object);
    cw_schema_unref(self->schema);
    g_ptr_array_unref(self->cells);
    G_OBJECT_CLASS(cw_cost_matrix_parent_class)->finalize(object);
}

static void cw_cost_matrix_class_init(CwCostMatrixClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = cw_cost_matrix_finalize;
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_SETTING_ROW);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("cost-matrix"));
    gtk_widget_class_bind_template_child(widget_class, CwCostMatrix, grid);
    gtk_widget_class_bind_template_child(widget_class, CwCostMatrix, actual);
    gtk_widget_class_bind_template_callback(widget_class, on_actual_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_reset);
}

static void cw_cost_matrix_init(CwCostMatrix *self)
{
    self->cells = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}

void cw_cost_matrix_present(GtkWidget *parent)
{
    const CwDataset *dataset = cw_session_get_dataset(cw_view_get_session(parent));
    int n_classes = dataset ? (int)dataset->frame->schema->n_classes : 0;
    int more = n_classes <= MOST_CLASSES_IN_FULL ? MAX(n_classes - 4, 0) : 0;
    cw_window_present_panel(parent, _("Cost Matrix"), g_object_new(CW_TYPE_COST_MATRIX, NULL),
                            600 + 100 * more, 400 + 36 * more);
}
