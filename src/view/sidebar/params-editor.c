#include "view/sidebar/params-editor.h"

#include "model/edits/setting-edits.h"
#include "model/lists/option.h"
#include "view/widgets/setting-row.h"

#include "engine/base/i18n.h"

#define CLASS_KEY "cw-class"

struct _CwParamsEditor {
    GtkBox parent;
    CwMethod method;
    CwSchema *schema; /* NULL unless there are rows for its classes */
    CwSettingRow *rows[CW_MAX_PARAMS];
    GPtrArray *count_rows;
};

G_DEFINE_FINAL_TYPE(CwParamsEditor, cw_params_editor, GTK_TYPE_BOX)

static guint edited_signal;

static void on_param_edited(CwSettingRow *row, const char *text, CwParamsEditor *self)
{
    guint index = 0;
    while (self->rows[index] != row)
        index++;
    CwMethod edited = self->method;
    g_autoptr(GError) error = NULL;
    if (cw_method_set_typed(&edited, index, text, &error))
        g_signal_emit(self, edited_signal, 0, &edited);
    else
        cw_setting_row_refuse(row, error);
}

static void on_count_edited(CwSettingRow *row, const char *text, CwParamsEditor *self)
{
    CwMethod edited = self->method;
    g_autoptr(GError) error = NULL;
    if (cw_method_set_typed_count(&edited, g_object_get_data(G_OBJECT(row), CLASS_KEY), text,
                                  &error))
        g_signal_emit(self, edited_signal, 0, &edited);
    else
        cw_setting_row_refuse(row, error);
}

static CwSettingRow *new_param_row(CwParamsEditor *self, const CwParam *param)
{
    CwSettingRow *row = cw_setting_row_new(_(param->label), param->help ? _(param->help) : NULL);
    g_object_set(row, "placeholder", _("Auto"), NULL);
    if (param->type == CW_PARAM_CHOICE) {
        g_autoptr(GPtrArray) options = cw_options_new();
        cw_options_add_choices(options, param->choices);
        cw_setting_row_set_options(row, options);
    } else if (param->slider_max > 0) {
        cw_setting_row_add_slider(row, param->min, param->slider_max);
    }
    g_signal_connect(row, "edited", G_CALLBACK(on_param_edited), self);
    return row;
}

static GtkWidget *new_count_rows(CwParamsEditor *self, const CwParam *param)
{
    GtkWidget *list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    for (guint label = 0; label < self->schema->n_classes; label++) {
        CwSettingRow *row = cw_setting_row_new(self->schema->classes[label], NULL);
        g_object_set(row, "placeholder", _("Auto"), NULL);
        g_object_set_data(G_OBJECT(row), CLASS_KEY, self->schema->classes[label]);
        g_signal_connect(row, "edited", G_CALLBACK(on_count_edited), self);
        gtk_box_append(GTK_BOX(list), GTK_WIDGET(row));
        g_ptr_array_add(self->count_rows, row);
    }
    return g_object_new(GTK_TYPE_EXPANDER, "label", _(param->label), "tooltip-text", _(param->help),
                        "expanded", self->method.counts != NULL, "child", list, NULL);
}

static void rebuild(CwParamsEditor *self)
{
    cw_view_clear(self);
    g_ptr_array_set_size(self->count_rows, 0);
    for (guint i = 0; i < CW_MAX_PARAMS; i++) {
        const CwParam *param = self->method.info->params[i];
        self->rows[i] = param && param->type != CW_PARAM_COUNTS ? new_param_row(self, param) : NULL;
        if (self->rows[i])
            gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->rows[i]));
        else if (param && self->schema)
            gtk_box_append(GTK_BOX(self), new_count_rows(self, param));
    }
}

static void show_counts(CwParamsEditor *self)
{
    g_autoptr(GArray) counts = cw_method_counts(&self->method);
    for (guint label = 0; label < self->count_rows->len; label++) {
        CwText text = {""};
        for (guint i = 0; i < counts->len; i++) {
            const CwClassCount *count = &g_array_index(counts, CwClassCount, i);
            if (g_str_equal(count->label, self->schema->classes[label]))
                text = cw_format_count((double)count->rows);
        }
        cw_setting_row_set_value(self->count_rows->pdata[label], text.text);
    }
}

void cw_params_editor_set_method(CwParamsEditor *self, const CwMethod *method,
                                 const CwSchema *schema)
{
    /* With two classes the ratio says the same, unless counts are already in use. */
    if (schema && schema->n_classes == 2 && !method->counts && self->schema != schema)
        schema = NULL;
    gboolean same_rows = self->method.info == method->info && self->schema == schema;
    self->method = *method;
    if (!same_rows) {
        g_autoptr(CwSchema) old = self->schema;
        self->schema = cw_schema_ref(schema);
        rebuild(self);
    }
    for (guint i = 0; i < CW_MAX_PARAMS; i++) {
        g_autofree char *text = self->rows[i] ? cw_method_value_text(method, i) : NULL;
        if (text)
            cw_setting_row_set_value(self->rows[i], text);
    }
    show_counts(self);
}

static void cw_params_editor_finalize(GObject *object)
{
    CwParamsEditor *self = CW_PARAMS_EDITOR(object);
    cw_schema_unref(self->schema);
    g_ptr_array_unref(self->count_rows);
    G_OBJECT_CLASS(cw_params_editor_parent_class)->finalize(object);
}

static void cw_params_editor_class_init(CwParamsEditorClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = cw_params_editor_finalize;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "params");
    edited_signal = cw_view_new_signal(klass, "edited", G_TYPE_POINTER);
}

static void cw_params_editor_init(CwParamsEditor *self)
{
    self->count_rows = g_ptr_array_new();
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
}
