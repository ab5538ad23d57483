#include "view/data/reading-form.h"

#include "engine/base/list.h"
#include "view/widgets/pane.h"

#include "engine/base/i18n.h"

enum { HEADER_GUESSED, HEADER_NONE, HEADER_ON_LINE };

static const CwChoice encodings[] = {
    {"", N_("UTF-8")},
    {"WINDOWS-1252", N_("Western (Windows-1252)")},
    {"WINDOWS-1250", N_("Central European (Windows-1250)")},
    {"WINDOWS-1251", N_("Cyrillic (Windows-1251)")},
    {"BIG5", N_("Traditional Chinese (Big5)")},
    {"GB18030", N_("Simplified Chinese (GB18030)")},
    {"CP932", N_("Japanese (Shift-JIS)")},
    {"CP949", N_("Korean (EUC-KR)")},
    {"UTF-16", N_("UTF-16")},
    {NULL},
};

static const CwChoice delimiters[] = {
    {"", N_("Automatic")},
    {",", N_("Comma")},
    {";", N_("Semicolon")},
    {"\t", N_("Tab")},
    {"|", N_("Pipe")},
    {" ", N_("Spaces")},
    {NULL},
};

static const CwChoice decimals[] = {
    {"", N_("Automatic")}, {".", N_("Point")}, {",", N_("Comma")}, {NULL}};

static const CwChoice headers[] = {
    [HEADER_GUESSED] = {"", N_("Automatic")},
    [HEADER_NONE] = {"", N_("None")},
    [HEADER_ON_LINE] = {"", N_("On a given line")},
    {NULL},
};

struct _CwReadingForm {
    AdwBin parent;
    GtkDropDown *encoding, *delimiter, *decimal, *header, *dates;
    GtkSpinButton *line;
    GtkEditable *missing, *not_missing;
    GtkLabel *found_delimiter, *found_decimal, *found_header;
    CwReadOptions options;
    gboolean showing;
};

G_DEFINE_FINAL_TYPE(CwReadingForm, cw_reading_form, ADW_TYPE_BIN)

static guint changed_signal;

/* The index of the choice, or the number of choices if there is none. */
static guint find(const CwChoice *choices, const char *id)
{
    guint index = 0;
    while (choices[index].id && g_ascii_strcasecmp(choices[index].id, id) != 0)
        index++;
    return index;
}

static const char *label_of(const CwChoice *choices, const char *id)
{
    const CwChoice *choice = &choices[find(choices, id)];
    return choice->id ? _(choice->label) : id;
}

/* A value from the command line that is not on the list joins its end. */
static void select_id(GtkDropDown *list, const CwChoice *choices, const char *id)
{
    guint index = find(choices, id);
    GListModel *model = gtk_drop_down_get_model(list);
    if (!choices[index].id)
        gtk_string_list_splice(GTK_STRING_LIST(model), index,
                               g_list_model_get_n_items(model) - index,
                               (const char *const[]){id, NULL});
    gtk_drop_down_set_selected(list, index);
}

static const char *selected_id(GtkDropDown *list, const CwChoice *choices)
{
    const char *id = choices[gtk_drop_down_get_selected(list)].id;
    return id ? id : gtk_string_object_get_string(gtk_drop_down_get_selected_item(list));
}

static void on_change(CwReadingForm *self)
{
    if (self->showing)
        return;
    const char *encoding = selected_id(self->encoding, encodings);
    guint header = gtk_drop_down_get_selected(self->header);
    int rows[] = {[HEADER_GUESSED] = CW_HEADER_GUESS,
                  [HEADER_NONE] = 0,
                  [HEADER_ON_LINE] = gtk_spin_button_get_value_as_int(self->line)};
    self->options = (CwReadOptions){*encoding ? g_intern_string(encoding) : NULL,
                                    *selected_id(self->delimiter, delimiters),
                                    *selected_id(self->decimal, decimals),
                                    rows[header],
                                    gtk_drop_down_get_selected(self->dates),
                                    .missing = self->options.missing,
                                    self->options.not_missing,
                                    self->options.sheet};
    g_signal_emit(self, changed_signal, 0);
}

static gboolean read_markers(GtkEditable *entry, const char **list)
{
    g_autofree char *shown = cw_list_show(*list);
    if (g_str_equal(shown, gtk_editable_get_text(entry)))
        return FALSE;
    *list = cw_list_read_typed(gtk_editable_get_text(entry));
    return TRUE;
}

static void on_markers_typed(CwReadingForm *self)
{
    gboolean changed = read_markers(self->missing, &self->options.missing);
    changed |= read_markers(self->not_missing, &self->options.not_missing);
    if (changed && cw_view_get_session(self))
        g_signal_emit(self, changed_signal, 0);
}

/* What is being typed stays, unless the list is news. */
static void show_markers(GtkEditable *entry, const char *before, const char *list)
{
    g_autofree char *text = cw_list_show(list);
    if (list != before || !gtk_widget_get_focus_child(GTK_WIDGET(entry)))
        gtk_editable_set_text(entry, text);
}

static void show_found(CwReadingForm *self, const CwReadOptions *found)
{
    const CwReadOptions *chosen = &self->options;
    const char delimiter[] = {found ? found->delimiter : 0, 0};
    const char decimal[] = {found ? found->decimal : 0, 0};
    gtk_label_set_text(self->found_delimiter,
                       found && !chosen->delimiter ? label_of(delimiters, delimiter) : "");
    gtk_label_set_text(self->found_decimal,
                       found && !chosen->decimal ? label_of(decimals, decimal) : "");
    g_autofree char *header = found && found->header_row > 0
                                  ? g_strdup_printf(_("Line %d"), found->header_row)
                                  : g_strdup(_("None"));
    gtk_label_set_text(self->found_header,
                       found && chosen->header_row == CW_HEADER_GUESS ? header : "");
}

/* Other formats than text have no separator or decimal mark, and a workbook has no encoding either.
 */
static void show_what_applies(CwReadingForm *self, const CwReadOptions *found)
{
    GtkGrid *grid = GTK_GRID(adw_bin_get_child(ADW_BIN(self)));
    gboolean is_text = !found || found->delimiter;
    const gboolean applies[] = {is_text || !found->sheet, is_text, is_text};
    for (int row = 0; row < (int)G_N_ELEMENTS(applies); row++)
        for (int column = 0; column < (row ? 3 : 2); column++)
            gtk_widget_set_visible(gtk_grid_get_child_at(grid, column, row), applies[row]);
}

void cw_reading_form_show(CwReadingForm *self, const CwReadOptions *chosen,
                          const CwReadOptions *found)
{
    self->showing = TRUE;
    show_markers(self->missing, self->options.missing, chosen->missing);
    show_markers(self->not_missing, self->options.not_missing, chosen->not_missing);
    self->options = *chosen;
    select_id(self->encoding, encodings, chosen->encoding ? chosen->encoding : "");
    select_id(self->delimiter, delimiters, (char[]){chosen->delimiter, 0});
    select_id(self->decimal, decimals, (char[]){chosen->decimal, 0});
    gtk_drop_down_set_selected(self->dates, chosen->dates);
    gboolean on_line = chosen->header_row > 0;
    gtk_drop_down_set_selected(self->header, on_line                   ? HEADER_ON_LINE
                                             : chosen->header_row == 0 ? HEADER_NONE
                                                                       : HEADER_GUESSED);
    gtk_spin_button_set_value(self->line,
                              on_line || !found ? chosen->header_row : found->header_row);
    gtk_widget_set_visible(GTK_WIDGET(self->line), on_line);
    gtk_widget_set_visible(GTK_WIDGET(self->found_header), !on_line);
    show_found(self, found);
    show_what_applies(self, found);
    self->showing = FALSE;
}

CwReadOptions cw_reading_form_options(const CwReadingForm *self)
{
    return self->options;
}

static void cw_reading_form_class_init(CwReadingFormClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    changed_signal = cw_view_new_signal(klass, "changed", G_TYPE_NONE);
    gtk_widget_class_set_template_from_resource(widget, CW_TEMPLATE("reading-form"));
    gtk_widget_class_bind_template_child(widget, CwReadingForm, encoding);
    gtk_widget_class_bind_template_child(widget, CwReadingForm, delimiter);
    gtk_widget_class_bind_template_child(widget, CwReadingForm, decimal);
    gtk_widget_class_bind_template_child(widget, CwReadingForm, header);
    gtk_widget_class_bind_template_child(widget, CwReadingForm, dates);
    gtk_widget_class_bind_template_child(widget, CwReadingForm, line);
    gtk_widget_class_bind_template_child(widget, CwReadingForm, found_delimiter);
    gtk_widget_class_bind_template_child(widget, CwReadingForm, found_decimal);
    gtk_widget_class_bind_template_child(widget, CwReadingForm, found_header);
    gtk_widget_class_bind_template_child(widget, CwReadingForm, missing);
    gtk_widget_class_bind_template_child(widget, CwReadingForm, not_missing);
    gtk_widget_class_bind_template_callback(widget, on_change);
    gtk_widget_class_bind_template_callback(widget, on_markers_typed);
}

static void fill(GtkDropDown *list, const CwChoice *choices)
{
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
    for (; choices->id; choices++)
        gtk_string_list_append(labels, _(choices->label));
    gtk_drop_down_set_model(list, G_LIST_MODEL(labels));
    /* The button inside takes the focus, so it needs the name too. */
    g_autoptr(GList) titles = gtk_widget_list_mnemonic_labels(GTK_WIDGET(list));
    cw_view_set_name(gtk_widget_get_first_child(GTK_WIDGET(list)),
                     gtk_label_get_text(titles->data));
}

static void cw_reading_form_init(CwReadingForm *self)
{
    self->showing = TRUE;
    gtk_widget_init_template(GTK_WIDGET(self));
    fill(self->encoding, encodings);
    fill(self->delimiter, delimiters);
    fill(self->decimal, decimals);
    fill(self->header, headers);
    fill(self->dates, cw_date_order_choices);
    cw_reading_form_show(self, &CW_READ_OPTIONS_DEFAULT, NULL);
}
