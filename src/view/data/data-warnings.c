#include "view/data/data-warnings.h"

#include "engine/base/format.h"
#include "model/edits/data-edits.h"
#include "view/widgets/warning-list.h"

#define NARROW_WIDTH 760
#define LEAST_HEIGHT 60
#define MAX_HEIGHT 250

struct _CwDataWarnings {
    CwPane parent;
    GtkWidget *card, *way_out, *reset;
    GtkScrolledWindow *scroller;
    CwWarningList *list;
    GtkLabel *count;
};

G_DEFINE_FINAL_TYPE(CwDataWarnings, cw_data_warnings, CW_TYPE_PANE)

static void on_reset(CwDataWarnings *self)
{
    cw_session_reset_columns(cw_view_get_session(self));
}

/* A scrolled window would ask for the height of the unwrapped lines. */
static void fit_height(CwDataWarnings *self)
{
    int height = 0;
    for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->list));
         row && height <= MAX_HEIGHT; row = gtk_widget_get_next_sibling(row)) {
        int least_width = 0, row_height = 0;
        gtk_widget_measure(row, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
        gtk_widget_measure(row, GTK_ORIENTATION_VERTICAL, MAX(least_width, NARROW_WIDTH), NULL,
                           &row_height, NULL, NULL);
        height += row_height;
    }
    /* A row that is cut through shows that there are more. */
    height = height <= MAX_HEIGHT ? height : MAX_HEIGHT * 6 / 7;
    g_object_set(self->scroller, "max-content-height", -1, "min-content-height",
                 MIN(height, LEAST_HEIGHT), NULL);
    gtk_scrolled_window_set_max_content_height(self->scroller, height);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwDataWarnings *self = CW_DATA_WARNINGS(pane);
    const GError *error = cw_session_get_error(session);
    gtk_widget_set_visible(self->way_out,
                           !cw_session_get_dataset(session) && error && !cw_error_is_cancel(error));
    gtk_widget_set_visible(self->reset, cw_study_has_column_choices(cw_session_get_study(session)));
    g_autoptr(GPtrArray) warnings = cw_session_dup_table_warnings(session);
    if (!cw_warning_list_show(self->list, warnings))
        return;
    cw_view_set_text(self->count, cw_format_count(warnings->len).text);
    gtk_widget_set_visible(self->card, warnings->len > 0);
    fit_height(self);
}

static void cw_data_warnings_class_init(CwDataWarningsClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_WARNING_LIST);
    gtk_widget_class_set_css_name(widget_class, "warnings");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("data-warnings"));
    gtk_widget_class_bind_template_child(widget_class, CwDataWarnings, card);
    gtk_widget_class_bind_template_child(widget_class, CwDataWarnings, list);
    gtk_widget_class_bind_template_child(widget_class, CwDataWarnings, scroller);
    gtk_widget_class_bind_template_child(widget_class, CwDataWarnings, count);
    gtk_widget_class_bind_template_child(widget_class, CwDataWarnings, way_out);
    gtk_widget_class_bind_template_child(widget_class, CwDataWarnings, reset);
    gtk_widget_class_bind_template_callback(widget_class, on_reset);
}

static void cw_data_warnings_init(CwDataWarnings *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
