#include "view/shell/progress.h"

#include "engine/base/i18n.h"

#define POLL_MS 80
#define POLLS_BEFORE_SHOWING 3

struct _CwProgress {
    AdwBin parent;
    GtkWidget *content;
    GtkLabel *label;
    GtkProgressBar *bar;
    CwActivity *activity; /* while mapped */
    guint timer, polls;
};

G_DEFINE_FINAL_TYPE(CwProgress, cw_progress, ADW_TYPE_BIN)

static gboolean poll_job(gpointer data)
{
    CwProgress *self = data;
    CwJob *job = cw_activity_get_job(self->activity);
    gtk_widget_set_visible(self->content, job && ++self->polls >= POLLS_BEFORE_SHOWING);
    if (!job) {
        self->timer = self->polls = 0;
        return G_SOURCE_REMOVE;
    }
    const char *notice = cw_job_notice(job), *words = notice ? notice : cw_job_activity(job);
    cw_view_set_text(self->label, words ? words : _("Working…"));
    gtk_label_set_max_width_chars(self->label,
                                  notice ? -1 : gtk_label_get_width_chars(self->label));
    gtk_progress_bar_set_fraction(self->bar, cw_job_progress(job));
    return G_SOURCE_CONTINUE;
}

static void watch(CwProgress *self)
{
    if (!self->timer && cw_activity_get_job(self->activity))
        self->timer = g_timeout_add(POLL_MS, poll_job, self);
}

static void cw_progress_map(GtkWidget *widget)
{
    CwProgress *self = CW_PROGRESS(widget);
    GTK_WIDGET_CLASS(cw_progress_parent_class)->map(widget);
    self->activity = g_object_ref(cw_session_get_activity(cw_view_get_session(self)));
    g_signal_connect_swapped(self->activity, "changed", G_CALLBACK(watch), self);
    watch(self);
}

static void cw_progress_unmap(GtkWidget *widget)
{
    CwProgress *self = CW_PROGRESS(widget);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_signal_handlers_disconnect_by_data(self->activity, self);
    g_clear_object(&self->activity);
    GTK_WIDGET_CLASS(cw_progress_parent_class)->unmap(widget);
}

static void cw_progress_class_init(CwProgressClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    widget_class->map = cw_progress_map;
    widget_class->unmap = cw_progress_unmap;
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("progress"));
    gtk_widget_class_bind_template_child(widget_class, CwProgress, content);
    gtk_widget_class_bind_template_child(widget_class, CwProgress, label);
    gtk_widget_class_bind_template_child(widget_class, CwProgress, bar);
}

static void cw_progress_init(CwProgress *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
