#include "model/session/slot.h"

#include "engine/base/i18n.h"

#define PATIENCE_MS 40
#define MOST_ABANDONED 2

typedef struct {
    CwSlot *slot; /* NULL once the slot is gone, or has stopped waiting for it */

    CwEngine *engine;
    const CwSlotKind *kind;
    GCancellable *cancellable;
    CwJob *job;
    gpointer input, result;
    GError *error;
    gboolean abandoned;
} Run;

struct _CwSlot {
    GObject parent;
    CwEngine *engine;
    const CwSlotKind *kind;
    char *key;
    Run *running, *waiting;
    guint patience; /* a timer, while a cancelled run holds up the waiting one */
    gpointer result;
    gboolean answered; /* the result is that of the latest request */
    GError *error;
};

G_DEFINE_FINAL_TYPE(CwSlot, cw_slot, G_TYPE_OBJECT)

static guint finished_signal, busy_changed_signal;

static void run_free(Run *run)
{
    g_clear_pointer(&run->input, run->kind->free_input);
    g_clear_pointer(&run->result, run->kind->free_result);
    g_clear_error(&run->error);
    cw_job_free(run->job);
    g_object_unref(run->cancellable);
    cw_engine_unref(run->engine);
    g_free(run);
}

static void work_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *unused)
{
    Run *run = data;
    run->result = run->kind->work(run->input, run->engine->cache, run->job, &run->error);
    cw_engine_trim(run->engine);
    g_task_return_boolean(task, TRUE);
}

static void on_run_ended(GObject *source, GAsyncResult *unused, gpointer data);

static gboolean abandon_running(gpointer data);

static void start_waiting(CwSlot *self)
{
    g_clear_handle_id(&self->patience, g_source_remove);
    if (!self->waiting)
        return;
    if (self->running) {
        /* Long work writes files, where the order matters. */
        if (self->kind->lane != CW_LANE_LONG)
            self->patience = g_timeout_add(PATIENCE_MS, abandon_running, self);
        return;
    }
    self->running = g_steal_pointer(&self->waiting);
    self->engine->running++;
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_run_ended, self->running);
    g_task_set_task_data(task, self->running, NULL);
    g_task_run_in_thread(task, work_in_thread);
}

/* A cancelled run may be slow to end, as when it waits for a disk. A few such runs
 * are left to end by themselves; more would hold too much memory. */
static gboolean abandon_running(gpointer data)
{
    CwSlot *self = data;
    if (self->engine->abandoned >= MOST_ABANDONED)
        return G_SOURCE_CONTINUE;
    self->engine->abandoned++;
    self->running->abandoned = TRUE;
    self->running->slot = NULL;
    self->running = NULL;
    start_waiting(self);
    return G_SOURCE_REMOVE;
}

static void announce_end(CwSlot *self)
{
    g_autoptr(CwSlot) kept_alive = g_object_ref(self);
    g_signal_emit(self, finished_signal, 0);
    g_signal_emit(self, busy_changed_signal, 0);
}

static void on_run_ended(GObject *source, GAsyncResult *unused, gpointer data)
{
    Run *run = data;
    CwSlot *self = run->slot;
    run->engine->running--;
    run->engine->abandoned -= run->abandoned;
    if (self) {
        self->running = NULL;
        start_waiting(self);
    }
    if (self && !g_cancellable_is_cancelled(run->cancellable)) {
        /* The run frees the old result, once everyone has been told of the new one. */
        if (run->result) {
            gpointer old = self->result;
            self->result = run->result;
            run->result = old;
            self->answered = TRUE;
        }
        self->error = g_steal_pointer(&run->error);
        announce_end(self);
    }
    run_free(run);
}

static void cancel_work(CwSlot *self)
{
    g_clear_pointer(&self->waiting, run_free);
    g_clear_handle_id(&self->patience, g_source_remove);
    g_clear_error(&self->error);
    self->answered = FALSE;
    if (self->running)
        g_cancellable_cancel(self->running->cancellable);
}

void cw_slot_request(CwSlot *self, const char *key, gpointer input)
{
    if (key && g_strcmp0(key, self->key) == 0) {
        self->kind->free_input(input);
        return;
    }
    cancel_work(self);
    g_free(self->key);
    self->key = g_strdup(key);

    Run *run = self->waiting = g_new(Run, 1);
    *run =
        (Run){self, cw_engine_ref(self->engine), self->kind, g_cancellable_new(), .input = input};
    run->job = cw_job_new(self->engine->pool, self->kind->lane, run->cancellable);
    start_waiting(self);
    g_signal_emit(self, busy_changed_signal, 0);
}

void cw_slot_stop(CwSlot *self)
{
    if (!cw_slot_is_busy(self))
        return;
    cancel_work(self);
    self->error = g_error_new_literal(G_IO_ERROR, G_IO_ERROR_CANCELLED,
                                      _("The work was stopped before it had finished."));
    announce_end(self);
}

void cw_slot_resume(CwSlot *self)
{
    if (cw_error_is_cancel(self->error))
        g_clear_pointer(&self->key, g_free);
}

void cw_slot_suspend(CwSlot *self)
{
    gboolean was_busy = cw_slot_is_busy(self);
    cancel_work(self);
    g_clear_pointer(&self->key, g_free);
    if (was_busy)
        g_signal_emit(self, busy_changed_signal, 0);
}

void cw_slot_reset(CwSlot *self)
{
    g_clear_pointer(&self->result, self->kind->free_result);
    cw_slot_suspend(self);
}

CwJob *cw_slot_get_job(CwSlot *self)
{
    if (self->waiting)
        return self->waiting->job;
    return self->running && !cw_job_is_cancelled(self->running->job) ? self->running->job : NULL;
}

gboolean cw_slot_is_busy(CwSlot *self)
{
    return cw_slot_get_job(self) != NULL;
}

gpointer cw_slot_get_result(CwSlot *self)
{
    return self->result;
}

gpointer cw_slot_get_current(CwSlot *self)
{
    return self->answered ? self->result : NULL;
}

const GError *cw_slot_get_error(CwSlot *self)
{
    return self->error;
}

const CwSlotKind *cw_slot_get_kind(CwSlot *self)
{
    return self->kind;
}

/* Whoever counts it as busy must hear that it no longer is. */
static void cw_slot_dispose(GObject *object)
{
    cw_slot_suspend(CW_SLOT(object));
    G_OBJECT_CLASS(cw_slot_parent_class)->dispose(object);
}

static void cw_slot_finalize(GObject *object)
{
    CwSlot *self = CW_SLOT(object);
    g_clear_pointer(&self->result, self->kind->free_result);
    if (self->running)
        self->running->slot = NULL;
    cw_engine_unref(self->engine);
    G_OBJECT_CLASS(cw_slot_parent_class)->finalize(object);
}

static void cw_slot_class_init(CwSlotClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = cw_slot_dispose;
    G_OBJECT_CLASS(klass)->finalize = cw_slot_finalize;
    finished_signal = g_signal_new("finished", CW_TYPE_SLOT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 0);
    busy_changed_signal = g_signal_new("busy-changed", CW_TYPE_SLOT, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 0);
}

static void cw_slot_init(CwSlot *self)
{
}

CwSlot *cw_slot_new(CwEngine *engine, const CwSlotKind *kind)
{
    CwSlot *self = g_object_new(CW_TYPE_SLOT, NULL);
    self->engine = cw_engine_ref(engine);
    self->kind = kind;
    return self;
}
