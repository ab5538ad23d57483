#include "view/shell/dialogs.h"

#include "config.h"
#include "engine/base/error.h"
#include "engine/files/row-source.h"
#include "engine/files/sandbox.h"
#include "engine/study/bundled-tables.h"

#include "engine/base/i18n.h"
#include <string.h>

#define SUFFIX_KEY "cw-suffix"

const CwFileKind cw_openable_files[] = {
    {N_("Tables, studies and models"), CW_TABLE_SUFFIXES " cwstudy cwmodel"},
    {N_("All files")},
    {NULL}};
const CwFileKind cw_table_files[] = {{N_("Tables"), CW_TABLE_SUFFIXES}, {N_("All files")}, {NULL}};

typedef struct {
    GtkFileChooserNative *chooser;
    GtkWidget *parent;
    GtkRoot *window;
    const CwFileKind *kinds;
    CwPathChosen chosen;
    gpointer data;
} Choice;

static GtkWindow *window_of(gpointer widget)
{
    return GTK_WINDOW(gtk_widget_get_root(widget));
}

static void add_filters(GtkFileChooser *chooser, const CwFileKind *first)
{
    for (const CwFileKind *kinds = first; kinds->name; kinds++) {
        g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
        gtk_file_filter_set_name(filter, _(kinds->name));
        g_auto(GStrv) suffixes = g_strsplit(kinds->suffixes ? kinds->suffixes : "", " ", -1);
        for (char **suffix = suffixes; *suffix; suffix++)
            gtk_file_filter_add_suffix(filter, *suffix);
        if (!kinds->suffixes)
            gtk_file_filter_add_pattern(filter, "*");
        g_object_set_data_full(G_OBJECT(filter), SUFFIX_KEY, g_strdup(suffixes[0]), g_free);
        gtk_file_chooser_add_filter(chooser, filter);
        /* A portal need not say which was selected. */
        if (kinds == first)
            gtk_file_chooser_set_filter(chooser, filter);
    }
}

/* The dot in "results v1.2" starts none. */
static gboolean has_suffix(const char *path)
{
    return g_regex_match_simple("[^/]\\.[[:alpha:]][[:alnum:]]*$", path, G_REGEX_RAW, 0);
}

/* With the suffix of the kind that is selected; NULL if it needs none. */
static char *complete_name(GtkFileChooser *chooser, const char *path)
{
    GtkFileFilter *filter = gtk_file_chooser_get_filter(chooser);
    const char *suffix = filter ? g_object_get_data(G_OBJECT(filter), SUFFIX_KEY) : NULL;
    if (gtk_file_chooser_get_action(chooser) != GTK_FILE_CHOOSER_ACTION_SAVE || !suffix ||
        has_suffix(path))
        return NULL;
    return g_strconcat(path, g_str_has_suffix(path, ".") ? "" : ".", suffix, NULL);
}

/* The user agreed to replace only the name typed, and a Flatpak is granted no other. So the chooser
 * comes back with the whole name, and one press of Enter accepts it. The portal turns a folder of
 * its own into the user's. */
static void confirm_name(GtkFileChooser *chooser, const char *complete)
{
    g_autofree char *name = g_filename_display_basename(complete),
                    *place = g_path_get_dirname(complete);
    g_autoptr(GFile) folder = g_file_new_for_path(place);
    gtk_native_dialog_set_title(GTK_NATIVE_DIALOG(chooser), _("Confirm the Full Name"));
    gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    gtk_file_chooser_set_current_name(chooser, name);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static void end_choice(Choice *choice, const char *path)
{
    g_signal_handlers_disconnect_by_data(choice->window, choice);
    gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(choice->chooser));
    choice->chosen(choice->parent, gtk_widget_get_root(choice->parent) ? path : NULL, choice->data);
    g_object_unref(choice->parent);
    g_object_unref(choice->chooser);
    g_free(choice);
}

static void on_parent_closed(Choice *choice)
{
    end_choice(choice, NULL);
}

static void on_file_response(GtkFileChooser *chooser, int response, Choice *choice)
{
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    const char *path = file ? g_file_peek_path(file) : NULL;
    if (file && !path) {
        g_autoptr(GError) error = g_error_new_literal(
            G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
            _("Choose a place on this computer, or in a network folder that is mounted on it."));
        cw_dialog_error(choice->window, _("That place cannot be reached"), error);
    }
    g_autofree char *complete = path ? complete_name(chooser, path) : NULL;
    if (complete && (cw_sandbox_is_active() || g_file_test(complete, G_FILE_TEST_EXISTS)))
        confirm_name(chooser, complete);
    else
        end_choice(choice, complete ? complete : path);
}

static void choose_file(Choice request, const char *title, const char *name)
{
    Choice *choice = g_memdup2(&request, sizeof request);
    g_object_ref(choice->parent);
    choice->window = gtk_widget_get_root(choice->parent);
    choice->chooser = gtk_file_chooser_native_new(
        title, GTK_WINDOW(choice->window),
        name ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    add_filters(GTK_FILE_CHOOSER(choice->chooser), choice->kinds);
    if (name)
        gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(choice->chooser), name);
    g_signal_connect(choice->chooser, "response", G_CALLBACK(on_file_response), choice);
    g_signal_connect_swapped(choice->window, "unrealize", G_CALLBACK(on_parent_closed), choice);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(choice->chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(choice->chooser));
}

void cw_dialog_open_file(gpointer parent, const char *title, const CwFileKind *kinds,
                         CwPathChosen chosen, gpointer data)
{
    choose_file((Choice){.parent = parent, .kinds = kinds, .chosen = chosen, .data = data}, title,
                NULL);
}

void cw_dialog_save_file(gpointer parent, const char *title, const char *name,
                         const CwFileKind *kinds, CwPathChosen chosen, gpointer data)
{
    choose_file((Choice){.parent = parent, .kinds = kinds, .chosen = chosen, .data = data}, title,
                name);
}

/* GTK 4.8 would go on pointing at the parent. */
static void dismiss(GtkWindow *dialog)
{
    gtk_window_set_transient_for(dialog, NULL);
    gtk_window_destroy(dialog);
}

/* GTK's own "destroy-with-parent" waits until nothing refers to the closed window any more. */
static void close_with(GtkWindow *dialog, GtkWindow *window)
{
    if (window)
        g_signal_connect_object(window, "unrealize", G_CALLBACK(dismiss), dialog,
                                G_CONNECT_SWAPPED);
}

static AdwMessageDialog *new_message(gpointer parent, const char *heading, const char *body)
{
    GtkWidget *dialog = adw_message_dialog_new(window_of(parent), heading, body);
    close_with(GTK_WINDOW(dialog), window_of(parent));
    return ADW_MESSAGE_DIALOG(dialog);
}

static void on_answer(AdwMessageDialog *dialog, const char *response, GtkWidget *parent)
{
    CwAnswered answered = (CwAnswered)g_object_get_data(G_OBJECT(dialog), "cw-answered");
    /* The answer may close the parent, and GTK 4.8 would go on pointing at it. */
    gtk_window_set_transient_for(GTK_WINDOW(dialog), NULL);
    answered(parent, g_str_equal(response, "accept")    ? CW_ANSWER_ACCEPT
                     : g_str_equal(response, "discard") ? CW_ANSWER_DISCARD
                                                        : CW_ANSWER_CANCEL);
}

static GtkWidget *list_points(const char *points)
{
    GtkGrid *list = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 8, NULL);
    g_auto(GStrv) lines = g_strsplit(points, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        gtk_grid_attach(list, g_object_new(GTK_TYPE_LABEL, "label", "•", "yalign", 0.0, NULL), 0, i,
                        1, 1);
        gtk_grid_attach(list,
                        g_object_new(GTK_TYPE_LABEL, "label", lines[i], "xalign", 0.0, "wrap", TRUE,
                                     "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", 44,
                                     "max-width-chars", 44, NULL),
                        1, i, 1, 1);
    }
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                        GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                        300, NULL);
}

GtkWindow *cw_dialog_ask(gpointer parent, CwQuestion question, CwAnswered answered)
{
    AdwMessageDialog *dialog = new_message(parent, question.heading, question.body);
    if (question.points)
        adw_message_dialog_set_extra_child(dialog, list_points(question.points));
    if (!question.discards_by_default)
        adw_message_dialog_add_response(dialog, "close", _("_Cancel"));
    if (question.discard)
        adw_message_dialog_add_response(dialog, "discard", question.discard);
    adw_message_dialog_add_response(dialog, "accept", question.accept);
    if (question.discards_by_default) {
        adw_message_dialog_set_default_response(dialog, "discard");
        adw_message_dialog_set_close_response(dialog, "discard");
    } else {
        if (question.discard)
            adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
        adw_message_dialog_set_response_appearance(dialog, "accept", ADW_RESPONSE_SUGGESTED);
        adw_message_dialog_set_default_response(dialog, "accept");
    }
    g_object_set_data(G_OBJECT(dialog), "cw-answered", (gpointer)answered);
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_answer), parent, 0);
    gtk_window_present(GTK_WINDOW(dialog));
    return GTK_WINDOW(dialog);
}

void cw_dialog_error(gpointer parent, const char *heading, const GError *error)
{
    if (cw_error_is_cancel(error))
        return;
    AdwMessageDialog *dialog = new_message(parent, heading, error->message);
    adw_message_dialog_add_response(dialog, "close", _("_Close"));
    adw_message_dialog_set_default_response(dialog, "close");
    gtk_window_present(GTK_WINDOW(dialog));
}

static void credit_samples(AdwAboutWindow *about)
{
    for (const CwBundledTable *sample = cw_bundled_tables(); sample->id; sample++) {
        g_autofree char *heading = g_strdup_printf(_("Sample “%s”"), _(sample->title));
        adw_about_window_add_credit_section(about, heading,
                                            (const char *[]){_(sample->credit), NULL});
    }
    /* The notice is in the title because libadwaita 1.2 leaks a section's own. */
    g_autofree char *notice = g_strjoin("\n", _("Samples from the R package modeldata"),
                                        "© 2019 Max Kuhn, RStudio", NULL);
    adw_about_window_add_legal_section(about, notice, NULL, GTK_LICENSE_MIT_X11, NULL);
}

void cw_dialog_about(GtkWindow *parent)
{
    AdwAboutWindow *about = ADW_ABOUT_WINDOW(adw_about_window_new());
    adw_about_window_set_application_name(about, g_get_application_name());
    adw_about_window_set_application_icon(about, CW_APP_ID);
    adw_about_window_set_version(about, CW_VERSION);
    adw_about_window_set_developer_name(about, _("The Counterweight contributors"));
    adw_about_window_set_comments(about,
                                  _("A workbench for classification where one class is rare."));
    adw_about_window_set_copyright(about, _("© 2026 The Counterweight contributors"));
    adw_about_window_set_license_type(about, GTK_LICENSE_MIT_X11);
    adw_about_window_set_translator_credits(
        about, _("The Chinese catalogues are model-translated: a language model wrote them."));
    credit_samples(about);
    gtk_window_set_transient_for(GTK_WINDOW(about), parent);
    close_with(GTK_WINDOW(about), parent);
    gtk_window_present(GTK_WINDOW(about));
}
