#include "view/sidebar/validation-editor.h"

#include "model/edits/case-edits.h"
#include "model/edits/data-edits.h"
#include "model/lists/option.h"
#include "model/session/document.h"
#include "report/help/terms.h"
#include "view/shell/dialogs.h"
#include "view/sidebar/section.h"
#include "view/widgets/setting-row.h"

#include "engine/base/i18n.h"

struct _CwValidationEditor {
    CwPane parent;
    CwSection *section;
    CwSettingRow *group, *order, *gap;
    GtkLabel *test_name;
    GtkWidget *timing, *test_row, *forget_test;
};

G_DEFINE_FINAL_TYPE(CwValidationEditor, cw_validation_editor, CW_TYPE_PANE)

static GPtrArray *list_columns(const CwTable *table, const char *unchosen)
{
    GPtrArray *options = cw_options_new();
    cw_options_add(options, "", unchosen, NULL);
    for (guint i = 0; table && i < table->n_columns; i++)
        cw_options_add(options, table->columns[i].name, table->columns[i].name, NULL);
    return options;
}

static void offer_columns(CwValidationEditor *self, CwSession *session)
{
    const CwTable *table = cw_session_get_table(session);
    const CwDataset *dataset = cw_session_get_dataset(session);
    const CwWarning *found = dataset ? cw_warnings_find(dataset->warnings, "repeated-id") : NULL;
    /* Translators: %s is the column that was found to name each row's patient or customer. */
    g_autofree char *automatic = found && found->kind == CW_WARN_GROUPED
                                     ? g_strdup_printf(_("%s (found)"), found->column)
                                     : NULL;
    g_autoptr(GPtrArray) groups = list_columns(table, automatic ? automatic : _("No column"));
    g_autoptr(GPtrArray) orders = list_columns(dataset ? NULL : table, _("No column"));
    cw_options_add_columns(orders, dataset, CW_OFFER_ORDERS);
    g_object_set(self->gap, "unit",
                 dataset && dataset->order >= 0 && dataset->types[dataset->order] == CW_TYPE_DATE
                     ? _("days")
                     : NULL,
                 NULL);
    cw_setting_row_set_options(self->group, groups);
    cw_setting_row_set_options(self->order, orders);
}

static char *summarise(const CwStudy *study)
{
    if (study->test_source)
        return g_strdup(_("Test table"));
    if (study->roles.order)
        return g_strdup(_("Out-of-time test"));
    return study->repeats > 1
               ? g_strdup_printf(_("%u folds, %u times over"), study->folds, study->repeats)
               : g_strdup_printf(_("%u folds"), study->folds);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwValidationEditor *self = CW_VALIDATION_EDITOR(pane);
    if (changes & (CW_CHANGED_TABLE | CW_CHANGED_DATASET))
        offer_columns(self, session);
    const CwStudy *study = cw_session_get_study(session);
    g_autofree char *summary = summarise(study);
    cw_section_set_summary(self->section, summary);
    gtk_widget_set_visible(self->timing, study->roles.order || study->split || study->gap > 0);
    const CwSource *test = study->test_source;
    cw_view_set_text(self->test_name, test ? test->name : _("Choose…"));
    gtk_widget_set_visible(self->forget_test, test != NULL);
}

static void on_test_chosen(GtkWidget *self, const char *path, gpointer unused)
{
    if (path)
        gtk_widget_activate_action(self, "win.test", "s", path);
}

static void on_choose_test(CwValidationEditor *self)
{
    cw_dialog_open_file(self, _("Choose a Table to Test On"), cw_table_files, on_test_chosen, NULL);
}

static void on_forget_test(CwValidationEditor *self)
{
    cw_session_set_test_table(cw_view_get_session(self), NULL);
}

static void cw_validation_editor_class_init(CwValidationEditorClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_SETTING_ROW);
    g_type_ensure(CW_TYPE_SECTION);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("validation-editor"));
    gtk_widget_class_bind_template_child(widget_class, CwValidationEditor, group);
    gtk_widget_class_bind_template_child(widget_class, CwValidationEditor, section);
    gtk_widget_class_bind_template_child(widget_class, CwValidationEditor, timing);
    gtk_widget_class_bind_template_child(widget_class, CwValidationEditor, test_row);
    gtk_widget_class_bind_template_child(widget_class, CwValidationEditor, gap);
    gtk_widget_class_bind_template_child(widget_class, CwValidationEditor, order);
    gtk_widget_class_bind_template_child(widget_class, CwValidationEditor, test_name);
    gtk_widget_class_bind_template_child(widget_class, CwValidationEditor, forget_test);
    gtk_widget_class_bind_template_callback(widget_class, on_choose_test);
    gtk_widget_class_bind_template_callback(widget_class, on_forget_test);
}

static void cw_validation_editor_init(CwValidationEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_widget_set_tooltip_text(self->test_row, cw_term_meaning("test-table"));
}
