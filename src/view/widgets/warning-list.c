#include "view/widgets/warning-list.h"

#include "engine/base/format.h"
#include "engine/handover/frozen.h"
#include "model/edits/data-edits.h"

#include "engine/base/i18n.h"

#define MAX_SHOWN 40
/* A scrolled window measures its height at its natural width, so that must not be a whole line's.
 */
#define NATURAL_CHARS 56

struct _CwWarningList {
    GtkBox parent;
    GPtrArray *shown;
    gboolean of_frozen;
};

G_DEFINE_FINAL_TYPE(CwWarningList, cw_warning_list, GTK_TYPE_BOX)

static guint answered_signal;

typedef struct {
    CwWarning warning;
    const CwRemedy *remedy;
} Answer;

static void on_answer(GtkButton *button, const Answer *held)
{
    /* The edit removes the button, and what it holds. */
    Answer answer = *held;
    GtkWidget *popover = gtk_widget_get_ancestor(GTK_WIDGET(button), GTK_TYPE_POPOVER);
    if (popover)
        gtk_popover_popdown(GTK_POPOVER(popover));
    CwWarningList *list =
        CW_WARNING_LIST(gtk_widget_get_ancestor(GTK_WIDGET(button), CW_TYPE_WARNING_LIST));
    if (list && list->of_frozen)
        g_signal_emit(list, answered_signal, 0, &answer.warning, answer.remedy);
    else
        cw_session_apply_remedy(cw_view_get_session(button), &answer.warning, answer.remedy);
}

static void answer_free(gpointer answer, GClosure *closure)
{
    g_free(answer);
}

static void add_remedies(GtkBox *box, const CwWarning *warning, gboolean of_frozen)
{
    g_autofree char *text = cw_warning_text(warning);
    Answer answer = {*warning};
    for (guint i = 0; (answer.remedy = cw_warning_remedy(warning, i)); i++) {
        if (of_frozen && !cw_frozen_takes_remedy(answer.remedy))
            continue;
        GtkWidget *button = gtk_button_new_with_label(_(answer.remedy->label));
        gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
        gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       text, -1);
        g_signal_connect_data(button, "clicked", G_CALLBACK(on_answer),
                              g_memdup2(&answer, sizeof answer), answer_free, 0);
        gtk_box_append(box, button);
    }
}

void cw_view_add_remedies(GtkBox *box, const CwWarning *warning)
{
    add_remedies(box, warning, FALSE);
}

void cw_warning_list_speak_of_frozen(CwWarningList *self)
{
    self->of_frozen = TRUE;
}

static GtkBox *add_row(CwWarningList *self, const char *icon, const char *style, const char *text)
{
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10));
    GtkWidget *image = g_object_new(GTK_TYPE_IMAGE, "icon-name", icon, "accessible-role",
                                    GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    gtk_widget_add_css_class(image, style);
    gtk_box_append(row, image);
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                     "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars",
                                     NATURAL_CHARS / 2, "max-width-chars", NATURAL_CHARS, NULL));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(row));
    return row;
}

static void add_warning(CwWarningList *self, const CwWarning *warning)
{
    static const char *const looks[][2] = {
        [CW_SEVERITY_ROUTINE] = {"object-select-symbolic", "muted"},
        [CW_SEVERITY_HANDLED] = {"object-select-symbolic", "accent"},
        [CW_SEVERITY_OPEN] = {"dialog-warning-symbolic", "warning"},
        [CW_SEVERITY_CHOSEN] = {"document-edit-symbolic", "muted"},
    };
    CwSeverity severity =
        warning->accepted ? CW_SEVERITY_CHOSEN : cw_warning_info(warning)->severity;
    g_autofree char *text = cw_warning_text(warning);
    add_remedies(add_row(self, looks[severity][0], looks[severity][1], text), warning,
                 self->of_frozen);
}

gboolean cw_warning_list_show(CwWarningList *self, const GPtrArray *warnings)
{
    if (cw_warnings_equal(self->shown, warnings))
        return FALSE;
    g_ptr_array_set_size(self->shown, 0);
    cw_warnings_extend(self->shown, warnings);
    cw_view_clear(self);
    for (guint i = 0; i < MIN(warnings->len, MAX_SHOWN); i++)
        add_warning(self, warnings->pdata[i]);
    if (warnings->len > MAX_SHOWN) {
        guint left = warnings->len - MAX_SHOWN;
        g_autofree char *more = g_strdup_printf(
            ngettext("There is %s more warning.", "There are %s more warnings.", left),
            cw_format_count(left).text);
        add_row(self, "view-more-horizontal-symbolic", "muted", more);
    }
    return TRUE;
}

static void cw_warning_list_finalize(GObject *object)
{
    g_ptr_array_unref(CW_WARNING_LIST(object)->shown);
    G_OBJECT_CLASS(cw_warning_list_parent_class)->finalize(object);
}

static void cw_warning_list_class_init(CwWarningListClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = cw_warning_list_finalize;
    answered_signal = g_signal_new("answered", CW_TYPE_WARNING_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "warninglist");
}

static void cw_warning_list_init(CwWarningList *self)
{
    self->shown = cw_warnings_new();
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
}
