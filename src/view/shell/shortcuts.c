#include "view/shell/shortcuts.h"

#include "view/shell/window.h"
#include "view/widgets/pane.h"

#include "engine/base/i18n.h"

#define LIST_WIDTH 1080
#define LIST_HEIGHT 560
#define MAX_IN_GROUP 12

typedef struct {
    const char *label;
    const char *keys[5]; /* accelerators; any other text is shown as it is */
    const char *action;  /* NULL if the widget that has the focus handles the keys */
} Shortcut;

typedef struct {
    const char *title;
    const char *column; /* an id in shortcuts.ui */
    Shortcut shortcuts[MAX_IN_GROUP];
} Group;

/* clang-format off */
static const Group groups[] = {
    {N_("Studies"), "first", {
        {N_("Open a table or a study"), {"<Control>o"}, "win.open"},
        {N_("Reload the table"), {"<Control>r"}, "win.reload"},
        {N_("Save the study"), {"<Control>s"}, "win.save"},
        {N_("Save under another name"), {"<Control><Shift>s"}, "win.save-as"},
        {N_("Undo"), {"<Control>z"}, "win.undo"},
        {N_("Redo"), {"<Control><Shift>z", "<Control>y"}, "win.redo"},
        {N_("Stop the work under way"), {"<Control>period"}, "win.stop"}}},
    {N_("Windows"), "first", {
        {N_("New window"), {"<Control>n"}, "app.new-window"},
        {N_("Main menu"), {"F10"}},
        {N_("Go to the settings"), {"F9"}, "win.sidebar"},
        {N_("Help"), {"F1"}, "win.help"},
        {N_("Keyboard shortcuts"), {"<Control>question"}, "app.shortcuts"},
        {N_("Close the window"), {"<Control>w"}, "window.close"},
        {N_("Quit"), {"<Control>q"}, "app.quit"}}},
    {N_("Pages"), "second", {
        {N_("Data"), {"<Alt>1"}, "win.page::data"},
        {N_("Resampling"), {"<Alt>2"}, "win.page::resampling"},
        {N_("Decision"), {"<Alt>3"}, "win.page::decision"},
        {N_("Reasons"), {"<Alt>4"}, "win.page::reasons"},
        {N_("Compare"), {"<Alt>5"}, "win.page::compare"}}},
    {N_("Presenting"), "second", {
        {N_("Present"), {"F5"}, "win.present"},
        {N_("Previous or next slide"), {"←", "→"}},
        {N_("First or last slide"), {"Home", "End"}},
        {N_("Speaker notes"), {"s"}},
        {N_("Black screen"), {"b"}},
        {N_("Try a what-if"), {"w"}},
        {N_("Reset the what-if"), {"r"}},
        {N_("Stop presenting"), {"Escape"}}}},
    {N_("Lists and settings"), "second", {
        {N_("Scroll through a table’s columns"), {"←", "→"}},
        {N_("Take back what you typed"), {"Escape"}}}},
    {N_("In a figure"), "third", {
        {N_("Move the threshold"), {"←", "→"}},
        {N_("Move it further"), {"Page_Down", "Page_Up"}},
        {N_("Leave an enlarged figure"), {"Escape"}}}},
    {N_("In the scatter"), "third", {
        {N_("Pan"), {"←", "→", "↑", "↓"}},
        {N_("Zoom in or out"), {"plus", "minus"}},
        {N_("Reset the view"), {"0"}},
        {N_("Show or hide a legend entry"), {"1–9"}},
        {N_("List the rows in view"), {"Return"}}}},
};
/* clang-format on */

void cw_shortcuts_install(GtkApplication *application)
{
    for (gsize i = 0; i < G_N_ELEMENTS(groups); i++)
        for (const Shortcut *shortcut = groups[i].shortcuts; shortcut->label; shortcut++)
            if (shortcut->action)
                gtk_application_set_accels_for_action(application, shortcut->action,
                                                      shortcut->keys);
}

static GtkWidget *new_key(const char *accelerator)
{
    guint key;
    GdkModifierType modifiers;
    g_autofree char *text = gtk_accelerator_parse(accelerator, &key, &modifiers)
                                ? gtk_accelerator_get_label(key, modifiers)
                                : g_strdup(accelerator);
    GtkWidget *label = gtk_label_new(text);
    gtk_widget_set_valign(label, GTK_ALIGN_CENTER);
    gtk_widget_add_css_class(label, "key");
    return label;
}

static GtkWidget *new_row(const Shortcut *shortcut)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    gtk_box_append(GTK_BOX(row), g_object_new(GTK_TYPE_LABEL, "label", _(shortcut->label), "xalign",
                                              0.0, "hexpand", TRUE, "wrap", TRUE, NULL));
    for (const char *const *key = shortcut->keys; *key; key++)
        gtk_box_append(GTK_BOX(row), new_key(*key));
    return row;
}

static void add_group(GtkBox *column, const Group *group)
{
    GtkWidget *title = g_object_new(GTK_TYPE_LABEL, "label", _(group->title), "xalign", 0.0, NULL);
    gtk_widget_add_css_class(title, "heading");
    gtk_widget_add_css_class(title, "group-title");
    gtk_box_append(column, title);
    GtkWidget *card = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(card, "card");
    for (const Shortcut *shortcut = group->shortcuts; shortcut->label; shortcut++)
        gtk_box_append(GTK_BOX(card), new_row(shortcut));
    gtk_box_append(column, card);
}

void cw_shortcuts_present(GtkWindow *window)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CW_TEMPLATE("shortcuts"));
    for (gsize i = 0; i < G_N_ELEMENTS(groups); i++)
        add_group(GTK_BOX(gtk_builder_get_object(builder, groups[i].column)), &groups[i]);
    cw_window_present_panel(window, _("Keyboard Shortcuts"),
                            GTK_WIDGET(gtk_builder_get_object(builder, "list")), LIST_WIDTH,
                            LIST_HEIGHT);
}
