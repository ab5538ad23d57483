#include "view/data/column-list.h"

#include "engine/base/format.h"
#include "model/edits/data-edits.h"
#include "model/reasons/inquiry.h"

#include "engine/base/i18n.h"

#define SHORT_NAME 20 /* a longer one may be cut */

struct _CwColumnList {
    CwPane parent;
    GtkStringList *names;
    GtkWidget *view;
    GtkSingleSelection *selection;
    guint stand_in; /* selected until the most telling column is known */
    GtkLabel *summary;
    CwTable *table;
    CwDataset *dataset; /* of `table`, or NULL */
    GHashTable *items;  /* the bound GtkListItems */
};

G_DEFINE_FINAL_TYPE(CwColumnList, cw_column_list, CW_TYPE_PANE)

static guint selected_signal;

static char *describe(const CwColumn *column, CwColumnType type)
{
    const char *label = _(cw_column_type_choices[type].label);
    if (column->n_missing == 0)
        return g_strdup(label);
    /* Translators: a column's type and its empty cells, as in "Number · 11 missing". */
    return g_strdup_printf(ngettext("%s · %s missing", "%s · %s missing", column->n_missing), label,
                           cw_format_count(column->n_missing).text);
}

static void fill_item(gpointer item, gpointer unused, gpointer data)
{
    const CwColumnList *self = data;
    guint index = gtk_list_item_get_position(item);
    if (!self->table || index >= self->table->n_columns)
        return;
    const CwDataset *dataset = self->dataset;
    const CwColumn *column = dataset ? dataset->columns[index] : &self->table->columns[index];
    GtkGrid *grid = GTK_GRID(gtk_list_item_get_child(item));
    GtkWidget *name = gtk_grid_get_child_at(grid, 0, 0), *tag = gtk_grid_get_child_at(grid, 1, 0);
    gtk_label_set_text(GTK_LABEL(name), column->name);
    const char *label = cw_table_column_label(self->table, index);
    gtk_widget_set_tooltip_text(
        GTK_WIDGET(grid),
        label ? label : (g_utf8_strlen(column->name, -1) > SHORT_NAME ? column->name : NULL));
    g_autofree char *kind = describe(column, dataset ? dataset->types[index] : column->type);
    g_autofree char *facts = g_strjoin(" · ", kind, label, NULL);
    gtk_label_set_text(GTK_LABEL(gtk_grid_get_child_at(grid, 0, 1)), facts);
    const CwChoice *use = dataset ? cw_column_use(dataset, index) : NULL;
    cw_view_set_text(GTK_LABEL(tag), use ? _(use->label) : NULL);
    cw_view_set_name(gtk_widget_get_parent(GTK_WIDGET(grid)), column->name);
    gtk_widget_set_css_classes(GTK_WIDGET(grid), (const char *[]){use ? use->id : NULL, NULL});
}

static void on_setup(CwColumnList *self, GtkListItem *item)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 8, NULL);
    GtkWidget *name = cw_view_new_label(NULL, 0, "name"),
              *tag = cw_view_new_label(NULL, 0.5F, "tag");
    gtk_widget_set_hexpand(name, TRUE);
    gtk_widget_set_valign(tag, GTK_ALIGN_CENTER);
    gtk_label_set_ellipsize(GTK_LABEL(tag), PANGO_ELLIPSIZE_NONE);
    gtk_grid_attach(grid, name, 0, 0, 1, 1);
    gtk_grid_attach(grid, cw_view_new_label(NULL, 0, "caption muted numeric"), 0, 1, 1, 1);
    gtk_grid_attach(grid, tag, 1, 0, 1, 2);
    gtk_list_item_set_child(item, GTK_WIDGET(grid));
}

static void on_bind(CwColumnList *self, GtkListItem *item)
{
    g_hash_table_add(self->items, item);
    fill_item(item, NULL, self);
}

static void on_unbind(CwColumnList *self, GtkListItem *item)
{
    g_hash_table_remove(self->items, item);
}

static void on_selected(CwColumnList *self)
{
    guint index = gtk_single_selection_get_selected(self->selection);
    if (index != GTK_INVALID_LIST_POSITION)
        g_signal_emit(self, selected_signal, 0, index);
}

static void list_names(CwColumnList *self)
{
    guint count = self->table ? self->table->n_columns : 0;
    guint listed = g_list_model_get_n_items(G_LIST_MODEL(self->names));
    g_autofree const char **names = g_new0(const char *, count + 1);
    gboolean same = count == listed;
    for (guint i = 0; i < count; i++) {
        names[i] = self->table->columns[i].name;
        same = same && g_str_equal(names[i], gtk_string_list_get_string(self->names, i));
    }
    if (!same)
        gtk_string_list_splice(self->names, 0, listed, names);
}

static void select_first_feature(CwColumnList *self)
{
    guint index = 0;
    while (index < self->table->n_columns && self->dataset->roles[index] != CW_ROLE_FEATURE)
        index++;
    self->stand_in = index < self->table->n_columns ? index : 0;
    gtk_single_selection_set_selected(self->selection, self->stand_in);
}

/* A list scrolls only once it has a size. */
static gboolean reveal(GtkWidget *view, GdkFrameClock *clock, gpointer index)
{
    if (gtk_widget_get_height(view) == 0)
        return G_SOURCE_CONTINUE;
    gtk_widget_activate_action(view, "list.scroll-to-item", "u", GPOINTER_TO_UINT(index));
    return G_SOURCE_REMOVE;
}

/* Once, and not if the user has chosen another meanwhile. */
static void select_telling_column(CwColumnList *self, CwSession *session)
{
    const char *name = cw_session_find_telling_column(session);
    int index = name && self->table ? cw_table_find_column(self->table, name, NULL) : -1;
    if (index < 0)
        return;
    if (gtk_single_selection_get_selected(self->selection) == self->stand_in) {
        gtk_single_selection_set_selected(self->selection, index);
        gtk_widget_add_tick_callback(self->view, reveal, GUINT_TO_POINTER(index), NULL);
    }
    self->stand_in = G_MAXUINT - 1;
}

static void show_columns(CwColumnList *self, CwSession *session, CwChanges changes)
{
    const CwDataset *dataset = cw_session_get_dataset(session);
    gboolean first = dataset && (!self->dataset || (changes & CW_CHANGED_OPENED));
    cw_table_unref(self->table);
    cw_dataset_unref(self->dataset);
    self->table = cw_table_ref(dataset ? dataset->table : cw_session_get_table(session));
    self->dataset = cw_dataset_ref(dataset);
    list_names(self);
    if (first)
        select_first_feature(self);
    g_hash_table_foreach(self->items, fill_item, self);

    guint used =
        dataset ? dataset->frame->schema->n_numeric + dataset->frame->schema->n_categorical : 0;
    g_autofree char *summary =
        g_strdup_printf(ngettext("%s feature", "%s features", used), cw_format_count(used).text);
    cw_view_set_text(self->summary, dataset ? summary : NULL);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    if (changes & (CW_CHANGED_TABLE | CW_CHANGED_DATASET))
        show_columns(CW_COLUMN_LIST(pane), session, changes);
    if (changes & CW_CHANGED_DECISION)
        select_telling_column(CW_COLUMN_LIST(pane), session);
}

static void cw_column_list_finalize(GObject *object)
{
    CwColumnList *self = CW_COLUMN_LIST(object);
    cw_table_unref(self->table);
    cw_dataset_unref(self->dataset);
    g_hash_table_unref(self->items);
    G_OBJECT_CLASS(cw_column_list_parent_class)->finalize(object);
}

static void cw_column_list_class_init(CwColumnListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = cw_column_list_finalize;
    CW_PANE_CLASS(klass)->refresh = refresh;
    selected_signal = cw_view_new_signal(klass, "selected", G_TYPE_UINT);
    gtk_widget_class_set_css_name(widget_class, "columns");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("column-list"));
    gtk_widget_class_bind_template_child(widget_class, CwColumnList, names);
    gtk_widget_class_bind_template_child(widget_class, CwColumnList, view);
    gtk_widget_class_bind_template_child(widget_class, CwColumnList, selection);
    gtk_widget_class_bind_template_child(widget_class, CwColumnList, summary);
    gtk_widget_class_bind_template_callback(widget_class, on_setup);
    gtk_widget_class_bind_template_callback(widget_class, on_bind);
    gtk_widget_class_bind_template_callback(widget_class, on_unbind);
    gtk_widget_class_bind_template_callback(widget_class, on_selected);
}

static void cw_column_list_init(CwColumnList *self)
{
    self->items = g_hash_table_new(NULL, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
}
