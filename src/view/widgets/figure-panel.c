#include "view/widgets/figure-panel.h"

#include "model/session/picture.h"
#include "view/shell/exports.h"
#include "view/shell/window.h"
#include "view/widgets/chooser.h"
#include "view/widgets/pixels.h"

#include "engine/base/i18n.h"

#define OPTIONS_KEY "cw-image-options"
#define POINTS_PER_MM (CW_POINTS_PER_INCH / 25.4)

typedef struct {
    const char *name;
    double width, height; /* in millimetres */
    double text_size, dpi;
} Size;

/* The first is the default, and the last stands for any other. */
static const Size sizes[] = {
    {N_("Slide or screen"), 254, 169, 12, 180},
    {N_("Report, full width"), 160, 105, 9, 300},
    {N_("Journal, one column"), 85, 80, 7, 600},
    {N_("Journal, two columns"), 175, 110, 8, 600},
    {N_("Custom")},
};

struct _CwFigurePanel {
    CwPane parent;
    CwChooser *size, *format;
    GtkSpinButton *width, *height, *text_size, *dpi;
    GtkCheckButton *titled, *greyscale, *dark;
    GtkWidget *preview, *buttons;
    GtkLabel *summary;
    CwFigure *figure;
    CwImageOptions options;
    CwSlot *slot; /* NULL while the controls are being set */
};

G_DEFINE_FINAL_TYPE(CwFigurePanel, cw_figure_panel, CW_TYPE_PANE)

CwImageOptions cw_figure_panel_get_options(gpointer widget)
{
    CwWindow *window = cw_window_of(widget);
    const CwImageOptions *kept = g_object_get_data(G_OBJECT(window), OPTIONS_KEY);
    CwImageOptions options = kept ? *kept : CW_IMAGE_OPTIONS_DEFAULT;
    g_autoptr(GVariant) dark =
        g_action_group_get_action_state(G_ACTION_GROUP(window), "export-dark");
    options.dark = g_variant_get_boolean(dark);
    return options;
}

static Size read_size(CwFigurePanel *self)
{
    return (Size){NULL, gtk_spin_button_get_value(self->width),
                  gtk_spin_button_get_value(self->height),
                  gtk_spin_button_get_value(self->text_size), gtk_spin_button_get_value(self->dpi)};
}

static void show_size(CwFigurePanel *self, Size size)
{
    gtk_spin_button_set_value(self->width, round(size.width));
    gtk_spin_button_set_value(self->height, round(size.height));
    gtk_spin_button_set_value(self->text_size, size.text_size);
    gtk_spin_button_set_value(self->dpi, round(size.dpi));
}

static void name_size(CwFigurePanel *self, Size size)
{
    const Size *known = sizes;
    while (known->width && (known->width != size.width || known->height != size.height ||
                            known->text_size != size.text_size))
        known++;
    cw_chooser_select(self->size, known->name);
}

static void summarise(CwFigurePanel *self)
{
    g_autoptr(GError) error = NULL;
    gboolean possible = cw_image_check_size(&self->options, &error);
    CwXY pixels = cw_image_pixels(&self->options);
    g_autofree char *size = g_strdup_printf(_("%s × %s pixels"), cw_format_count(pixels.x).text,
                                            cw_format_count(pixels.y).text);
    const char *usual =
        self->options.format == CW_IMAGE_PNG
            ? size
            : _("Sharp at any size. The resolution applies only to a dense scatter.");
    gtk_label_set_text(self->summary, possible ? usual : error->message);
    cw_view_set_class(self->summary, "error", !possible);
    gtk_widget_set_sensitive(self->buttons, possible);
}

static void on_changed(CwFigurePanel *self)
{
    if (!self->slot)
        return;
    Size size = read_size(self);
    self->options = (CwImageOptions){self->options.format,
                                     size.width * POINTS_PER_MM,
                                     size.height * POINTS_PER_MM,
                                     size.dpi / CW_POINTS_PER_INCH,
                                     .dark = gtk_check_button_get_active(self->dark),
                                     .untitled = !gtk_check_button_get_active(self->titled),
                                     .greyscale = gtk_check_button_get_active(self->greyscale),
                                     .text_size = size.text_size};
    name_size(self, size);
    summarise(self);
    int room = MAX(gtk_widget_get_width(self->preview), gtk_widget_get_height(self->preview));
    if (room > 0)
        cw_preview_request(self->slot, self->figure, &self->options,
                           room * cw_view_get_scale(self));
}

static void on_size_chosen(CwFigurePanel *self, const char *id)
{
    for (const Size *size = sizes; size->width; size++)
        if (g_str_equal(size->name, id))
            show_size(self, *size);
}

static void on_format_chosen(CwFigurePanel *self, const char *id)
{
    cw_image_format_from_path(id, &self->options.format, NULL);
    on_changed(self);
}

static void draw_preview(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    CwFigurePanel *self = data;
    cairo_surface_t *image = self->slot ? cw_slot_get_result(self->slot) : NULL;
    if (!image)
        return;
    CwXY size;
    cairo_surface_get_device_scale(image, &size.x, &size.y);
    size = (CwXY){cairo_image_surface_get_width(image) / size.x,
                  cairo_image_surface_get_height(image) / size.y};
    double zoom = fmin(width / size.x, height / size.y);
    cairo_translate(cr, round((width - zoom * size.x) / 2), round((height - zoom * size.y) / 2));
    cairo_scale(cr, zoom, zoom);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
}

/* What is typed but not yet entered counts too. The choices last as long as the window. */
static void finish(CwFigurePanel *self,
                   void (*send)(gpointer, const CwFigure *, const CwImageOptions *))
{
    GtkSpinButton *numbers[] = {self->width, self->height, self->text_size, self->dpi};
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
        gtk_spin_button_update(numbers[i]);
    if (!gtk_widget_get_sensitive(self->buttons))
        return;
    CwWindow *window = cw_window_of(self);
    g_object_set_data_full(G_OBJECT(window), OPTIONS_KEY,
                           g_memdup2(&self->options, sizeof self->options), g_free);
    send(window, self->figure, &self->options);
    gtk_window_close(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
}

static void on_save(CwFigurePanel *self)
{
    finish(self, cw_export_figure);
}

static void on_copy(CwFigurePanel *self)
{
    finish(self, cw_copy_figure);
}

static void bind(CwPane *pane, CwSession *session)
{
    CwFigurePanel *self = CW_FIGURE_PANEL(pane);
    static const char *const formats[][2] = {{".png", "PNG"}, {".svg", "SVG"}, {".pdf", "PDF"}};
    g_autoptr(GPtrArray) size_options = cw_options_new(), format_options = cw_options_new();
    for (guint i = 0; i < G_N_ELEMENTS(sizes); i++)
        cw_options_add(size_options, sizes[i].name, _(sizes[i].name), NULL);
    for (guint i = 0; i < G_N_ELEMENTS(formats); i++)
        cw_options_add(format_options, formats[i][0], formats[i][1], NULL);
    cw_chooser_set_options(self->size, size_options);
    cw_chooser_set_options(self->format, format_options);

    const CwImageOptions *options = &self->options;
    cw_chooser_select(self->format, formats[options->format][0]);
    show_size(self, (Size){NULL, options->width / POINTS_PER_MM, options->height / POINTS_PER_MM,
                           options->text_size > 0 ? options->text_size : CW_USUAL_TEXT_SIZE,
                           options->resolution * CW_POINTS_PER_INCH});
    gtk_check_button_set_active(self->titled, !options->untitled);
    gtk_check_button_set_active(self->greyscale, options->greyscale);
    self->slot = cw_activity_new_slot(cw_session_get_activity(session), &cw_preview_kind);
    g_signal_connect_object(self->slot, "finished", G_CALLBACK(gtk_widget_queue_draw),
                            self->preview, G_CONNECT_SWAPPED);
    on_changed(self);
}

static void cw_figure_panel_dispose(GObject *object)
{
    CwFigurePanel *self = CW_FIGURE_PANEL(object);
    g_clear_object(&self->slot);
    g_clear_pointer(&self->figure, cw_figure_unref);
    G_OBJECT_CLASS(cw_figure_panel_parent_class)->dispose(object);
}

static void cw_figure_panel_class_init(CwFigurePanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_figure_panel_dispose;
    CW_PANE_CLASS(klass)->bind = bind;
    g_type_ensure(CW_TYPE_CHOOSER);
    gtk_widget_class_set_css_name(widget_class, "saving");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("figure-panel"));
    gtk_widget_class_bind_template_child(widget_class, CwFigurePanel, size);
    gtk_widget_class_bind_template_child(widget_class, CwFigurePanel, format);
    gtk_widget_class_bind_template_child(widget_class, CwFigurePanel, width);
    gtk_widget_class_bind_template_child(widget_class, CwFigurePanel, height);
    gtk_widget_class_bind_template_child(widget_class, CwFigurePanel, text_size);
    gtk_widget_class_bind_template_child(widget_class, CwFigurePanel, dpi);
    gtk_widget_class_bind_template_child(widget_class, CwFigurePanel, titled);
    gtk_widget_class_bind_template_child(widget_class, CwFigurePanel, greyscale);
    gtk_widget_class_bind_template_child(widget_class, CwFigurePanel, dark);
    gtk_widget_class_bind_template_child(widget_class, CwFigurePanel, preview);
    gtk_widget_class_bind_template_child(widget_class, CwFigurePanel, buttons);
    gtk_widget_class_bind_template_child(widget_class, CwFigurePanel, summary);
    gtk_widget_class_bind_template_callback(widget_class, on_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_size_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_format_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_save);
    gtk_widget_class_bind_template_callback(widget_class, on_copy);
}

static void cw_figure_panel_init(CwFigurePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    GtkSpinButton *sides[] = {self->width, self->height};
    for (guint i = 0; i < G_N_ELEMENTS(sides); i++)
        gtk_spin_button_set_range(sides[i], ceil(CW_SMALLEST_SIDE / POINTS_PER_MM),
                                  floor(CW_LARGEST_SIDE / POINTS_PER_MM));
    gtk_spin_button_set_range(self->text_size, CW_SMALLEST_TEXT, CW_LARGEST_TEXT);
    gtk_spin_button_set_range(self->dpi, CW_LEAST_DPI, CW_MOST_DPI);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->preview), draw_preview, self, NULL);
}

void cw_figure_panel_present(gpointer widget, const CwFigure *figure)
{
    CwFigurePanel *self = g_object_new(CW_TYPE_FIGURE_PANEL, NULL);
    self->figure = cw_figure_ref(figure);
    self->options = cw_figure_panel_get_options(widget);
    cw_window_present_panel(widget, _("Save the Figure"), GTK_WIDGET(self), 1000, 560);
}
