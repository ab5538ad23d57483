#include "view/data-warnings.h"

#include "engine/base/format.h"
#include "model/data-edits.h"
#include "report/data-text.h"

#include <glib/gi18n.h>

#define MAX_SHOWN 40
#define NARROW_WIDTH 650
#define MAX_HEIGHT 152
#define CHOICE_KEY "cw-choice"

struct _CwDataWarnings {
    CwPane parent;
    GtkWidget *card;
    GtkScrolledWindow *scroller;
    GtkBox *list;
    GtkLabel *count;
};

G_DEFINE_FINAL_TYPE(CwDataWarnings, cw_data_warnings, CW_TYPE_PANE)

static void on_remedy(CwDataWarnings *self, GObject *button)
{
    CwRemedy remedy = *(const CwRemedy *)g_object_get_data(button, CHOICE_KEY);
    cw_session_apply_remedy(cw_view_get_session(self), &remedy);
}

static void on_revert(CwDataWarnings *self, GObject *button)
{
    cw_session_stop_tidying(cw_view_get_session(self),
                            GPOINTER_TO_UINT(g_object_get_data(button, CHOICE_KEY)));
}

static void on_reset(CwDataWarnings *self)
{
    cw_session_reset_columns(cw_view_get_session(self));
}

static GtkBox *add_row(CwDataWarnings *self, const char *icon, const char *style, const char *text)
{
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10));
    GtkWidget *image = gtk_image_new_from_icon_name(icon);
    gtk_widget_add_css_class(image, style);
    gtk_box_append(row, image);
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                     "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
    gtk_widget_set_vexpand(GTK_WIDGET(row), TRUE);
    gtk_box_append(self->list, GTK_WIDGET(row));
    return row;
}

static GObject *add_button(CwDataWarnings *self, GtkBox *row, const char *label, GCallback clicked)
{
    GtkWidget *button = gtk_button_new_with_label(label);
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    g_signal_connect_swapped(button, "clicked", clicked, self);
    gtk_box_append(row, button);
    return G_OBJECT(button);
}

static void add_warning(CwDataWarnings *self, const CwWarning *warning, const CwDataset *dataset)
{

    GtkBox *row = cw_warning_is_note(warning)
                      ? add_row(self, "dialog-information-symbolic", "muted", warning->message)
                      : add_row(self, "dialog-warning-symbolic", "warning", warning->message);
    CwRemedy remedies[CW_MAX_REMEDIES];
    guint count = cw_remedies_find(warning, dataset, remedies);
    for (guint i = 0; i < count; i++)
        g_object_set_data_full(add_button(self, row, remedies[i].label, G_CALLBACK(on_remedy)),
                               CHOICE_KEY, g_memdup2(&remedies[i], sizeof *remedies), g_free);
}

static void add_warnings(CwDataWarnings *self, const GPtrArray *warnings, const CwDataset *dataset)
{
    for (guint i = 0; i < MIN(warnings->len, MAX_SHOWN); i++)
        add_warning(self, warnings->pdata[i], dataset);
    if (warnings->len <= MAX_SHOWN)
        return;
    guint left = warnings->len - MAX_SHOWN;
    g_autofree char *more =
        g_strdup_printf(ngettext("There is %s more warning.", "There are %s more warnings.", left),
                        cw_format_count(left).text);
    add_row(self, "view-more-horizontal-symbolic", "muted", more);
}

static void add_repairs(CwDataWarnings *self, guint tidy)
{
    for (guint i = 0; cw_tidy_choices[i].id; i++) {
        if (!(tidy & (1U << i)))
            continue;
        GtkBox *row =
            add_row(self, "object-select-symbolic", "success", _(cw_tidy_choices[i].label));
        g_object_set_data(add_button(self, row, _("Revert"), G_CALLBACK(on_revert)), CHOICE_KEY,
                          GUINT_TO_POINTER(1U << i));
    }
}

/* The verdict bar gives the cause. */
static void add_way_out(CwDataWarnings *self, const CwRoles *roles)
{
    GtkBox *row = add_row(
        self, "dialog-error-symbolic", "error",
        _("The table was read, but cannot be used as it is set up. Choose the target, or change how the file is read."));
    if (roles->target || roles->positive || roles->group || roles->order || roles->columns)
        add_button(self, row, _("Reset Columns"), G_CALLBACK(on_reset));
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
    gtk_scrolled_window_set_min_content_height(self->scroller,
                                               height <= MAX_HEIGHT ? height : MAX_HEIGHT * 6 / 7);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwDataWarnings *self = CW_DATA_WARNINGS(pane);
    if (!(changes & (CW_CHANGED_TABLE | CW_CHANGED_DATASET | CW_CHANGED_CHECKS)))
        return;
    const CwRoles *roles = &cw_session_get_study(session)->roles;
    const CwDataset *dataset = cw_session_get_dataset(session);
    const CwChecks *checks = dataset ? cw_session_get_checks(session) : NULL;
    const GError *error = cw_session_get_error(session);
    cw_view_clear(self->list);
    if (checks)
        add_warnings(self, checks->warnings, dataset);
    else if (!dataset && error && !cw_error_is_cancel(error))
        add_way_out(self, roles);
    add_repairs(self, roles->tidy);

    guint count = checks ? checks->warnings->len : 0;
    cw_view_set_text(self->count, count ? cw_format_count(count).text : NULL);
    gtk_widget_set_visible(self->card, gtk_widget_get_first_child(GTK_WIDGET(self->list)) != NULL);
    fit_height(self);
}

static void cw_data_warnings_class_init(CwDataWarningsClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    gtk_widget_class_set_css_name(widget_class, "warnings");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("data-warnings"));
    gtk_widget_class_bind_template_child(widget_class, CwDataWarnings, card);
    gtk_widget_class_bind_template_child(widget_class, CwDataWarnings, list);
    gtk_widget_class_bind_template_child(widget_class, CwDataWarnings, scroller);
    gtk_widget_class_bind_template_child(widget_class, CwDataWarnings, count);
}

static void cw_data_warnings_init(CwDataWarnings *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
