#include "view/shell/exports.h"

#include "model/session/picture.h"
#include "view/shell/window.h"

#include "engine/base/i18n.h"
#include <string.h>

#define LONGEST_STEM 60 /* characters */

const CwFileKind cw_exported_tables[] = {
    {N_("CSV table"), "csv"}, {N_("Excel workbook"), "xlsx"}, {NULL}};

static const CwFileKind figure_files[][2] = {
    [CW_IMAGE_PNG] = {{N_("PNG image"), "png"}},
    [CW_IMAGE_SVG] = {{N_("SVG drawing"), "svg"}},
    [CW_IMAGE_PDF] = {{N_("PDF document"), "pdf"}},
};

static void on_written(gpointer window, gpointer result, const GError *error)
{
    if (!result) {
        cw_window_fail(window, _("The file was not saved"), error);
        return;
    }
    g_autofree char *name = g_filename_display_basename(((CwExported *)result)->path);
    g_autofree char *message = g_strdup_printf(_("Saved “%s”."), name);
    cw_window_toast(window, message);
}

static void on_path_chosen(GtkWidget *window, const char *path, gpointer data)
{
    CwExport *export = data;
    g_autoptr(GError) error = NULL;
    if (path &&
        !(cw_document_check_export(cw_window_get_document(CW_WINDOW(window)), path, &error) &&
          cw_path_spares(path, export->spared, &error)))
        on_written(window, NULL, error);
    if (!path || error) {
        cw_export_free(export);
        return;
    }
    export->path = g_strdup(path);
    cw_export_start(export, cw_view_get_session(window), on_written, window);
}

void cw_export_to_path(gpointer widget, const char *path, CwExport *export)
{
    on_path_chosen(GTK_WIDGET(cw_window_of(widget)), path, export);
}

/* Users' text may hold anything, and a file name may not. */
char *cw_export_name_after(const char *table, const char *ending)
{
    const char *dot = strrchr(table, '.');
    glong length = g_utf8_strlen(table, dot && dot != table ? dot - table : -1);
    g_autofree char *stem = g_utf8_substring(table, 0, MIN(length, LONGEST_STEM));
    char *name = g_strconcat(stem, *ending == '.' ? "" : "-", ending, NULL);
    return g_strdelimit(name, "/\\:*?\"<>|\n\r\t", '-');
}

char *cw_export_suggest_name(CwSession *session, const char *ending)
{
    const CwStudy *study = cw_session_get_study(session);
    return cw_export_name_after(study ? study->source->name : "model", ending);
}

void cw_export_to_name(gpointer widget, const char *title, const char *name,
                       const CwFileKind *kinds, CwExport *export)
{
    cw_dialog_save_file(cw_window_of(widget), title, name, kinds, on_path_chosen, export);
}

void cw_export_to_file(gpointer widget, const char *title, const char *ending,
                       const CwFileKind *kinds, CwExport *export)
{
    g_autofree char *name = cw_export_suggest_name(cw_view_get_session(widget), ending);
    cw_export_to_name(widget, title, name, kinds, export);
}

void cw_export_figure(gpointer widget, const CwFigure *figure, const CwImageOptions *options)
{
    const CwFileKind *kind = figure_files[options->format];
    g_autofree char *lowered = g_utf8_strdown(figure->title, -1);
    g_autofree char *title = g_utf8_substring(lowered, 0, MIN(g_utf8_strlen(lowered, -1), 20));
    g_autofree char *ending =
        g_strconcat(g_strdelimit(title, " ,.", '-'), ".", kind->suffixes, NULL);
    cw_export_to_file(widget, _("Save the Figure"), ending, kind,
                      cw_picture_export_new(figure, options));
}

static void on_drawn_for_clipboard(gpointer window, gpointer result, const GError *error)
{
    if (!result) {
        cw_window_fail(window, _("The figure was not copied"), error);
        return;
    }
    g_autoptr(GdkContentProvider) image =
        gdk_content_provider_new_for_bytes("image/png", ((CwExported *)result)->content);
    gdk_clipboard_set_content(gtk_widget_get_clipboard(window), image);
    cw_window_toast(window, _("The figure was copied."));
}

void cw_copy_figure(gpointer widget, const CwFigure *figure, const CwImageOptions *options)
{
    CwImageOptions png = *options;
    png.format = CW_IMAGE_PNG;
    cw_export_start(cw_picture_export_new(figure, &png), cw_view_get_session(widget),
                    on_drawn_for_clipboard, cw_window_of(widget));
}
