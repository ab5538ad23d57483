#include "view/data/data-page.h"

#include "model/edits/data-edits.h"
#include "view/data/column-card.h"
#include "view/data/column-list.h"
#include "view/data/data-warnings.h"
#include "view/data/formula-panel.h"
#include "view/data/reading-form.h"
#include "view/data/target-card.h"
#include "view/widgets/chooser.h"
#include "view/widgets/rows-view.h"

#define PREVIEW_LINES 40

struct _CwDataPage {
    CwPane parent;
    GtkStack *states, *details;
    CwColumnCard *column;
    CwRowsView *rows;
    CwReadingForm *form, *rescue_form;
    CwChooser *sheets, *rescue_sheets;
    GtkWidget *rescue_formulas;
    GtkLabel *preview;

    CwTable *listed; /* the table that `rows` shows */
};

G_DEFINE_FINAL_TYPE(CwDataPage, cw_data_page, CW_TYPE_PANE)

static void on_column(CwDataPage *self, guint column)
{
    cw_column_card_set_column(self->column, column);
    cw_rows_view_reveal(self->rows, column + 1);
}

static void on_reading(CwDataPage *self, CwReadingForm *form)
{
    CwReadOptions options = cw_reading_form_options(form);
    cw_session_set_reading(cw_view_get_session(self), &options);
}

static void show_table(CwDataPage *self, const CwTable *table)
{
    if (table == self->listed)
        return;
    cw_table_unref(self->listed);
    self->listed = cw_table_ref(table);
    g_autoptr(CwRowList) rows = table ? cw_row_list_new_for_table(table) : NULL;
    cw_rows_view_set_rows(self->rows, rows);
}

static void on_sheet(CwDataPage *self, const char *name)
{
    cw_session_set_sheet(cw_view_get_session(self), name);
}

/* They stay when a sheet cannot be read, as the way back. */
static void show_sheets(CwChooser *chooser, const CwStudy *study, const CwTable *table,
                        CwChanges changes)
{
    const GArray *sheets = table ? cw_table_of_file(table)->rows->sheets : NULL;
    g_autoptr(GPtrArray) options = cw_options_new();
    for (guint i = 0; sheets && i < sheets->len; i++) {
        const CwSheetInfo *sheet = &g_array_index(sheets, CwSheetInfo, i);
        cw_options_add(options, sheet->name, sheet->name, sheet->glimpse);
    }
    if (table || changes & CW_CHANGED_OPENED) {
        cw_chooser_set_options(chooser, options);
        gtk_widget_set_visible(GTK_WIDGET(chooser), options->len > 1);
    }
    const char *name = table ? table->options.sheet : study->reading.sheet;
    if (name)
        cw_chooser_select(chooser, name);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwDataPage *self = CW_DATA_PAGE(pane);
    if (!(changes & (CW_CHANGED_STUDY | CW_CHANGED_TABLE | CW_CHANGED_DATASET)))
        return;
    const CwStudy *study = cw_session_get_study(session);
    const CwTable *table = cw_session_get_table(session);
    const GError *error = cw_session_get_error(session);
    cw_reading_form_show(self->form, &study->reading, table ? &table->options : NULL);
    cw_reading_form_show(self->rescue_form, &study->reading, NULL);
    show_table(self, table);
    show_sheets(self->sheets, study, table, changes);
    show_sheets(self->rescue_sheets, study, table, changes);
    gtk_widget_set_visible(self->rescue_formulas, cw_formulas_exist(&study->formulas));
    if (table) {
        gtk_stack_set_visible_child_name(self->states, "table");
        /* Without classes there is no distribution, and the rows help to find the target. */
        if (error && !cw_session_get_dataset(session) && (changes & CW_CHANGED_DATASET))
            gtk_stack_set_visible_child_name(self->details, "rows");
    } else if (error) {
        g_autofree char *preview = cw_source_preview(study->source, &study->reading, PREVIEW_LINES);
        gtk_label_set_text(self->preview, preview);
        /* No way of reading helps with a picture or an empty file. */
        gboolean hopeless = !*preview && !study->reading.encoding && !study->reading.sheet &&
                            study->reading.header_row == CW_HEADER_GUESS &&
                            !cw_formulas_exist(&study->formulas) && !cw_error_is_cancel(error);
        gtk_stack_set_visible_child_name(self->states, hopeless ? "no-table" : "unread");
    } else if (changes & CW_CHANGED_OPENED) {
        gtk_stack_set_visible_child_name(self->states, "waiting");
    }
}

static void cw_data_page_finalize(GObject *object)
{
    cw_table_unref(CW_DATA_PAGE(object)->listed);
    G_OBJECT_CLASS(cw_data_page_parent_class)->finalize(object);
}

static void cw_data_page_class_init(CwDataPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = cw_data_page_finalize;
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_CHOOSER);
    g_type_ensure(CW_TYPE_COLUMN_CARD);
    g_type_ensure(CW_TYPE_COLUMN_LIST);
    g_type_ensure(CW_TYPE_DATA_WARNINGS);
    g_type_ensure(CW_TYPE_READING_FORM);
    g_type_ensure(CW_TYPE_ROWS_VIEW);
    g_type_ensure(CW_TYPE_TARGET_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("data-page"));
    gtk_widget_class_bind_template_child(widget_class, CwDataPage, states);
    gtk_widget_class_bind_template_child(widget_class, CwDataPage, details);
    gtk_widget_class_bind_template_child(widget_class, CwDataPage, column);
    gtk_widget_class_bind_template_child(widget_class, CwDataPage, rows);
    gtk_widget_class_bind_template_child(widget_class, CwDataPage, form);
    gtk_widget_class_bind_template_child(widget_class, CwDataPage, rescue_form);
    gtk_widget_class_bind_template_child(widget_class, CwDataPage, preview);
    gtk_widget_class_bind_template_child(widget_class, CwDataPage, sheets);
    gtk_widget_class_bind_template_child(widget_class, CwDataPage, rescue_sheets);
    gtk_widget_class_bind_template_child(widget_class, CwDataPage, rescue_formulas);

    gtk_widget_class_bind_template_callback(widget_class, on_column);
    gtk_widget_class_bind_template_callback(widget_class, on_reading);
    gtk_widget_class_bind_template_callback(widget_class, on_sheet);
    gtk_widget_class_bind_template_callback(widget_class, cw_formula_panel_present);
}

static void cw_data_page_init(CwDataPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
