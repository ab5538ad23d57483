#include "view/widgets/setting-row.h"

#include "engine/base/format.h"
#include "engine/values/typed-number.h"
#include "model/edits/setting-edits.h"
#include "report/help/terms.h"
#include "view/widgets/chooser.h"

#include <math.h>

#define SLIDER_STEPS 100

struct _CwSettingRow {
    CwPane parent;
    GtkLabel *label, *unit, *problem;
    GtkEditable *entry;
    GtkRange *slider;
    AdwBin *chooser_place;
    CwChooser *chooser; /* made when first needed, since a drop-down is slow to build */
    const CwSetting *setting;
    char *value;
    gboolean percent;
};

G_DEFINE_FINAL_TYPE(CwSettingRow, cw_setting_row, CW_TYPE_PANE)

enum { PROP_LABEL = 1, PROP_PLACEHOLDER, PROP_UNIT, PROP_TERM, PROP_SETTING, PROP_PERCENT };

static guint edited_signal;

static void show_problem(CwSettingRow *self, const char *message)
{
    cw_view_set_text(self->problem, message);
    cw_view_set_class(self->entry, "error", message != NULL);
}

static void show_value(CwSettingRow *self)
{
    show_problem(self, NULL);
    if (self->chooser) {
        cw_chooser_select(self->chooser, self->value);
        return;
    }
    if (!g_str_equal(gtk_editable_get_text(self->entry), self->value))
        gtk_editable_set_text(self->entry, self->value);
    if (!gtk_widget_get_visible(GTK_WIDGET(self->slider))) {
        /* Wide enough for 0.00000273. */
        gtk_editable_set_max_width_chars(self->entry,
                                         (int)CLAMP(g_utf8_strlen(self->value, -1) + 2,
                                                    gtk_editable_get_width_chars(self->entry), 15));
        return;
    }
    double number = 0;
    gtk_range_set_value(self->slider, cw_parse_number(self->value, &number) ? number : G_MAXINT);
}

void cw_setting_row_set_value(CwSettingRow *self, const char *text)
{
    if (!self->chooser && g_str_equal(self->value, text))
        return;
    char *copy = g_strdup(text);
    g_free(self->value);
    self->value = copy;
    show_value(self);
}

void cw_setting_row_refuse(CwSettingRow *self, const GError *error)
{
    show_problem(self, error->message);
}

static void submit(CwSettingRow *self, const char *text)
{
    g_autoptr(CwSettingRow) kept_alive = g_object_ref(self);
    g_autoptr(GError) error = NULL;
    show_problem(self, NULL);
    if (!self->setting)
        g_signal_emit(self, edited_signal, 0, text);
    else if (!cw_session_set(cw_view_get_session(self), self->setting->name, text, &error))
        cw_setting_row_refuse(self, error);
    if (!gtk_widget_get_visible(GTK_WIDGET(self->problem)))
        show_value(self);
}

static void on_entry_done(CwSettingRow *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || !cw_view_get_session(self))
        return;
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));
    g_autofree char *percent = cw_typed_as_percent(text);
    if (g_str_equal(text, self->value))
        show_value(self);
    else
        submit(self, self->percent ? percent : text);
}

/* A click that no control has claimed. */
static void on_row_clicked(CwSettingRow *self, int presses, double x, double y)
{
    GtkWidget *target = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
    if (!target || gtk_widget_get_ancestor(target, GTK_TYPE_ENTRY) ||
        gtk_widget_get_ancestor(target, GTK_TYPE_RANGE) ||
        gtk_widget_get_ancestor(target, CW_TYPE_CHOOSER))
        return;
    if (self->chooser)
        gtk_widget_child_focus(GTK_WIDGET(self->chooser), GTK_DIR_TAB_FORWARD);
    else
        gtk_widget_grab_focus(GTK_WIDGET(self->entry));
}

static gboolean on_entry_key(CwSettingRow *self, guint key)
{
    if (key != GDK_KEY_Escape || g_str_equal(gtk_editable_get_text(self->entry), self->value))
        return FALSE;
    show_value(self);
    return TRUE;
}

static gboolean on_slide(CwSettingRow *self, GtkScrollType scroll, double value)
{
    GtkAdjustment *range = gtk_range_get_adjustment(self->slider);
    double per_unit = round(1 / gtk_adjustment_get_step_increment(range));
    value = CLAMP(round(value * per_unit) / per_unit, gtk_adjustment_get_lower(range),
                  gtk_adjustment_get_upper(range));
    submit(self, cw_format_exact(value).text);
    return TRUE;
}

/* A range keeps its own gestures to itself, so the raw events tell where a drag begins and ends. */
static gboolean on_slider_event(CwSettingRow *self, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
        cw_session_hold(cw_view_get_session(self), TRUE);
    else if (type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL)
        cw_session_hold(cw_view_get_session(self), FALSE);
    return FALSE;
}

void cw_setting_row_add_slider(CwSettingRow *self, double min, double max)
{
    double step = fmin(pow(10, floor(log10(max / SLIDER_STEPS) + 1e-9)), 1);
    gtk_range_set_range(self->slider, fmax(min, step), max);
    gtk_range_set_increments(self->slider, step, 10 * step);
    gtk_range_set_value(self->slider, max);
    gtk_editable_set_width_chars(self->entry, 4);
    gtk_editable_set_max_width_chars(self->entry, 4);
    gtk_widget_set_hexpand(GTK_WIDGET(self->label), FALSE);
    gtk_widget_set_visible(GTK_WIDGET(self->slider), TRUE);
}

void cw_setting_row_set_options(CwSettingRow *self, GPtrArray *options)
{
    if (!self->chooser) {
        self->chooser =
            g_object_new(CW_TYPE_CHOOSER, "accessible-name", gtk_label_get_text(self->label), NULL);
        g_signal_connect_swapped(self->chooser, "chosen", G_CALLBACK(submit), self);
        adw_bin_set_child(self->chooser_place, GTK_WIDGET(self->chooser));
        gtk_widget_set_visible(GTK_WIDGET(self->chooser_place), TRUE);
        gtk_widget_set_visible(GTK_WIDGET(self->entry), FALSE);
    }
    cw_chooser_set_options(self->chooser, options);
    show_value(self);
}

void cw_setting_row_set_column(CwSettingRow *self, GPtrArray *options, const CwTable *table,
                               const char *typed)
{
    int column = table && typed ? cw_table_find_column(table, typed, NULL) : -1;
    const char *name = column >= 0 ? table->columns[column].name : typed;
    gboolean listed = !name;
    for (guint i = 0; !listed && i < options->len; i++)
        listed = g_str_equal(cw_option_get_id(options->pdata[i]), name);
    /* A choice that will not do must show, or it could not be taken back. */
    if (!listed)
        cw_options_add(options, name, name, NULL);
    cw_setting_row_set_options(self, options);
    cw_setting_row_set_value(self, name ? name : "");
}

void cw_setting_row_set_label(CwSettingRow *self, const char *label)
{
    if (g_str_equal(gtk_label_get_text(self->label), label))
        return;
    gtk_label_set_text(self->label, label);
    cw_view_set_name(self->entry, label);
    cw_view_set_name(self->slider, label);
    if (self->chooser)
        cw_chooser_set_name(self->chooser, label);
}

/* Setting the same text would lay the whole window out again, in every frame of a drag. */
static void set_placeholder(CwSettingRow *self, const char *text)
{
    if (g_strcmp0(gtk_entry_get_placeholder_text(GTK_ENTRY(self->entry)), text) != 0)
        gtk_entry_set_placeholder_text(GTK_ENTRY(self->entry), text);
}

static void set_unit(CwSettingRow *self, const char *unit)
{
    cw_view_set_text(self->unit, unit);
    gtk_editable_set_width_chars(self->entry, unit ? 6 : 9);
    gtk_editable_set_max_width_chars(self->entry, unit ? 6 : 9);
}

void cw_setting_row_hide_label(CwSettingRow *self)
{
    gtk_widget_set_visible(GTK_WIDGET(self->label), FALSE);
    gtk_widget_set_hexpand(GTK_WIDGET(self->entry), TRUE);
}

CwSettingRow *cw_setting_row_new(const char *label, const char *help)
{
    return g_object_new(CW_TYPE_SETTING_ROW, "label", label, "tooltip-text", help, NULL);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwSettingRow *self = CW_SETTING_ROW(pane);
    if (!self->setting || !(changes & CW_CHANGED_STUDY))
        return;
    g_autofree char *text = cw_setting_show(self->setting, cw_session_get_study(session));
    cw_setting_row_set_value(self,
                             !*text && self->setting->choices ? self->setting->choices->id : text);
}

static void set_setting(CwSettingRow *self, const CwSetting *setting)
{
    self->setting = setting;
    if (!setting->choices)
        return;
    g_autoptr(GPtrArray) options = cw_options_new();
    cw_options_add_choices(options, setting->choices);
    cw_setting_row_set_options(self, options);
}

static void cw_setting_row_set_property(GObject *object, guint id, const GValue *value,
                                        GParamSpec *spec)
{
    CwSettingRow *self = CW_SETTING_ROW(object);
    if (id == PROP_LABEL)
        cw_setting_row_set_label(self, g_value_get_string(value));
    else if (id == PROP_PLACEHOLDER)
        set_placeholder(self, g_value_get_string(value));
    else if (id == PROP_UNIT)
        set_unit(self, g_value_get_string(value));
    else if (id == PROP_TERM)
        gtk_widget_set_tooltip_text(GTK_WIDGET(self), cw_term_meaning(g_value_get_string(value)));
    else if (id == PROP_PERCENT)
        self->percent = g_value_get_boolean(value);
    else
        set_setting(self, cw_setting_find(g_value_get_string(value)));
}

static void cw_setting_row_finalize(GObject *object)
{
    g_free(CW_SETTING_ROW(object)->value);
    G_OBJECT_CLASS(cw_setting_row_parent_class)->finalize(object);
}

static void cw_setting_row_class_init(CwSettingRowClass *klass)
{
    static const char *const properties[] = {"label", "placeholder", "unit", "term", "setting"};
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    object_class->set_property = cw_setting_row_set_property;
    object_class->finalize = cw_setting_row_finalize;
    for (guint i = 0; i < G_N_ELEMENTS(properties); i++)
        g_object_class_install_property(
            object_class, PROP_LABEL + i,
            g_param_spec_string(properties[i], NULL, NULL, NULL, G_PARAM_WRITABLE));
    g_object_class_install_property(
        object_class, PROP_PERCENT,
        g_param_spec_boolean("percent", NULL, NULL, FALSE, G_PARAM_WRITABLE));
    edited_signal = cw_view_new_signal(klass, "edited", G_TYPE_STRING);

    gtk_widget_class_set_css_name(widget_class, "setting");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("setting-row"));
    gtk_widget_class_bind_template_child(widget_class, CwSettingRow, label);
    gtk_widget_class_bind_template_child(widget_class, CwSettingRow, problem);
    gtk_widget_class_bind_template_child(widget_class, CwSettingRow, entry);
    gtk_widget_class_bind_template_child(widget_class, CwSettingRow, slider);
    gtk_widget_class_bind_template_child(widget_class, CwSettingRow, chooser_place);
    gtk_widget_class_bind_template_child(widget_class, CwSettingRow, unit);
    gtk_widget_class_bind_template_callback(widget_class, on_row_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_entry_done);
    gtk_widget_class_bind_template_callback(widget_class, on_entry_key);
    gtk_widget_class_bind_template_callback(widget_class, on_slide);
    gtk_widget_class_bind_template_callback(widget_class, on_slider_event);
}

static void cw_setting_row_init(CwSettingRow *self)
{
    self->value = g_strdup("");
    gtk_widget_init_template(GTK_WIDGET(self));
}
