#include "view/slides/write-up-panel.h"

#include "model/edits/slideshow.h"
#include "report/paper/markup.h"
#include "view/shell/exports.h"
#include "view/shell/window.h"
#include "view/widgets/setting-row.h"

#include "engine/base/i18n.h"

#define NAME_CHARACTERS 12

struct _CwWriteUpPanel {
    CwPane parent;
    GtkBox *page;
    GtkLabel *message;
    GtkWidget *copy, *save;
    CwSlot *slot;
    char *text; /* of what the page shows */
};

G_DEFINE_FINAL_TYPE(CwWriteUpPanel, cw_write_up_panel, CW_TYPE_PANE)

void cw_write_up_panel_present(gpointer widget)
{
    cw_window_present_panel(widget, _("Methods and Results"),
                            g_object_new(CW_TYPE_WRITE_UP_PANEL, NULL), 940, 680);
}

static GtkWidget *new_text(const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                    "wrap-mode", PANGO_WRAP_WORD_CHAR, "selectable", TRUE, NULL);
    gtk_widget_set_focusable(label, FALSE);
    if (style)
        gtk_widget_add_css_class(label, style);
    return label;
}

static GtkWidget *new_name(const char *name, const char *style)
{
    GtkWidget *cell = new_text(name, style);
    gtk_label_set_width_chars(GTK_LABEL(cell), NAME_CHARACTERS);
    return cell;
}

/* An interval goes under its estimate. */
static GtkWidget *new_result(const char *result, const char *style)
{
    g_autoptr(GString) lines = g_string_new(result);
    g_string_replace(lines, " (", "\n(", 1);
    GtkWidget *cell = new_text(lines->str, style);
    g_object_set(cell, "xalign", 1.0, "justify", GTK_JUSTIFY_RIGHT, "wrap-mode", PANGO_WRAP_WORD,
                 NULL);
    return cell;
}

static GtkWidget *new_table(const CwWriteUp *write_up)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 10, "row-spacing", 8,
                                 "margin-bottom", 12, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(grid), "results-table");
    for (guint row = 0; row < write_up->table->len; row++) {
        char **cells = write_up->table->pdata[row];
        const char *style = row == 0 ? "muted" : row == write_up->own_row ? "own" : NULL;
        for (int column = 0; cells[column]; column++) {
            GtkWidget *cell = (column ? new_result : new_name)(cells[column], style);
            g_object_set(cell, "yalign", 0.0, "hexpand", TRUE, NULL);
            gtk_grid_attach(grid, cell, column, (int)row, 1, 1);
        }
    }
    return GTK_WIDGET(grid);
}

static void show(CwWriteUpPanel *self, const CwWriteUp *write_up)
{
    cw_view_clear(self->page);
    for (guint i = 0; i < CW_N_SECTIONS; i++) {
        const CwSection *section = &write_up->sections[i];
        if (!*section->paragraphs)
            continue;
        GtkWidget *heading = new_text(section->heading, "title-4");
        gtk_widget_set_margin_top(heading, 10);
        gtk_box_append(self->page, heading);
        if (i == CW_SECTION_RESULTS)
            gtk_box_append(self->page, new_table(write_up));
        for (char **text = section->paragraphs; *text; text++)
            gtk_box_append(self->page, new_text(*text, "body"));
    }
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwWriteUpPanel *self = CW_WRITE_UP_PANEL(pane);
    g_autoptr(CwDeck) deck = cw_slideshow_follow(self->slot, session);
    const GError *error = cw_slideshow_get_error(self->slot, session);
    cw_view_set_text(self->message, error ? error->message : deck ? NULL : _("Working…"));
    gtk_widget_set_visible(GTK_WIDGET(self->page), deck != NULL);
    gboolean current = deck && cw_evidence_suits(deck->evidence, deck->study);
    cw_view_set_class(self->page, "stale", !current);
    gtk_widget_set_sensitive(self->copy, current);
    gtk_widget_set_sensitive(self->save, current);
    if (!current)
        return;
    g_autoptr(CwWriteUp) write_up = cw_write_up_new(deck->evidence);
    g_autofree char *before = self->text;
    self->text = cw_write_up_to_text(write_up);
    if (g_strcmp0(before, self->text) != 0)
        show(self, write_up);
}

static void on_gathered(CwWriteUpPanel *self)
{
    cw_pane_refresh(self, CW_CHANGED_STATE);
}

static void bind(CwPane *pane, CwSession *session)
{
    CwWriteUpPanel *self = CW_WRITE_UP_PANEL(pane);
    self->slot = cw_activity_new_slot(cw_session_get_activity(session), &cw_evidence_kind);
    g_signal_connect_swapped(self->slot, "finished", G_CALLBACK(on_gathered), self);
}

static void on_copy(CwWriteUpPanel *self)
{
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), self->text);
    cw_window_toast(cw_window_of(self), _("Copied the methods and results."));
}

static void on_save(CwWriteUpPanel *self)
{
    static const CwFileKind kinds[] = {{N_("Markdown document"), "md"}, {NULL}};
    cw_export_to_file(self, _("Save the Methods and Results"), "methods.md", kinds,
                      cw_slideshow_new_export(cw_view_get_session(self)));
}

static void cw_write_up_panel_dispose(GObject *object)
{
    CwWriteUpPanel *self = CW_WRITE_UP_PANEL(object);
    g_clear_object(&self->slot);
    g_clear_pointer(&self->text, g_free);
    G_OBJECT_CLASS(cw_write_up_panel_parent_class)->dispose(object);
}

static void cw_write_up_panel_class_init(CwWriteUpPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_write_up_panel_dispose;
    CW_PANE_CLASS(klass)->bind = bind;
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_SETTING_ROW);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("write-up-panel"));
    gtk_widget_class_bind_template_child(widget_class, CwWriteUpPanel, page);
    gtk_widget_class_bind_template_child(widget_class, CwWriteUpPanel, message);
    gtk_widget_class_bind_template_child(widget_class, CwWriteUpPanel, copy);
    gtk_widget_class_bind_template_child(widget_class, CwWriteUpPanel, save);
    gtk_widget_class_bind_template_callback(widget_class, on_copy);
    gtk_widget_class_bind_template_callback(widget_class, on_save);
}

static void cw_write_up_panel_init(CwWriteUpPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
