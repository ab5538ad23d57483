#include "model/session/activity.h"

typedef struct {
    CwActivity *activity;
    CwSlot *slot;
    CwTaskDone done;
    GWeakRef owner;
} Task;

struct _CwActivity {
    GObject parent;
    CwEngine *engine;
    GPtrArray *slots; /* weak references, the oldest first */
    GPtrArray *tasks;
};

G_DEFINE_FINAL_TYPE(CwActivity, cw_activity, G_TYPE_OBJECT)

static guint changed_signal;

static void emit_changed(CwActivity *self)
{
    g_signal_emit(self, changed_signal, 0);
}

static void on_slot_gone(gpointer data, GObject *slot)
{
    g_ptr_array_remove(CW_ACTIVITY(data)->slots, slot);
}

CwSlot *cw_activity_new_slot(CwActivity *self, const CwSlotKind *kind)
{
    CwSlot *slot = cw_slot_new(self->engine, kind);
    g_ptr_array_add(self->slots, slot);
    g_object_weak_ref(G_OBJECT(slot), on_slot_gone, self);
    g_signal_connect_object(slot, "busy-changed", G_CALLBACK(emit_changed), self,
                            G_CONNECT_SWAPPED);
    return slot;
}

static void task_free(gpointer data)
{
    Task *task = data;
    g_weak_ref_clear(&task->owner);
    g_signal_handlers_disconnect_by_data(task->slot, task);
    g_object_unref(task->slot);
    g_free(task);
}

static void on_task_finished(CwSlot *slot, Task *task)
{
    g_autoptr(CwActivity) self = g_object_ref(task->activity);
    g_autoptr(GObject) owner = g_weak_ref_get(&task->owner);
    CwTaskDone done = task->done;
    g_ptr_array_remove(self->tasks, task);
    if (owner)
        done(owner, cw_slot_get_result(slot), cw_slot_get_error(slot));
}

void cw_activity_run(CwActivity *self, const CwSlotKind *kind, gpointer input, CwTaskDone done,
                     gpointer owner)
{
    Task *task = g_new(Task, 1);
    *task = (Task){self, cw_activity_new_slot(self, kind), done};
    g_weak_ref_init(&task->owner, owner);
    g_ptr_array_add(self->tasks, task);
    g_signal_connect(task->slot, "finished", G_CALLBACK(on_task_finished), task);
    cw_slot_request(task->slot, NULL, input);
}

void cw_activity_drop_tasks(CwActivity *self)
{
    /* Listeners hear of each one's end, and may look at the list. */
    while (self->tasks->len > 0)
        task_free(g_ptr_array_steal_index(self->tasks, 0));
}

static gboolean follows_an_edit(CwSlot *slot)
{
    return cw_slot_is_busy(slot) && cw_slot_get_kind(slot)->lane != CW_LANE_LONG;
}

gboolean cw_activity_is_busy(CwActivity *self)
{
    for (guint i = 0; i < self->slots->len; i++)
        if (follows_an_edit(self->slots->pdata[i]))
            return TRUE;
    return FALSE;
}

gboolean cw_activity_has_tasks(CwActivity *self)
{
    return self->tasks->len > 0;
}

static CwSlot *shown_task(CwActivity *self)
{
    for (guint i = 0; i < self->tasks->len; i++) {
        const Task *task = self->tasks->pdata[i];
        if (!cw_slot_get_kind(task->slot)->quiet)
            return task->slot;
    }
    return NULL;
}

CwJob *cw_activity_get_job(CwActivity *self)
{
    if (shown_task(self))
        return cw_slot_get_job(shown_task(self));
    for (guint i = 0; i < self->slots->len; i++) {
        CwSlot *slot = self->slots->pdata[i];
        if (follows_an_edit(slot) && !cw_slot_get_kind(slot)->quiet)
            return cw_slot_get_job(slot);
    }
    return NULL;
}

void cw_activity_stop(CwActivity *self)
{
    if (shown_task(self)) {
        cw_slot_stop(shown_task(self));
        return;
    }
    for (guint i = 0; i < self->slots->len; i++) {
        CwSlot *slot = self->slots->pdata[i];
        if (follows_an_edit(slot) && !cw_slot_get_kind(slot)->quiet)
            cw_slot_stop(slot);
    }
}

void cw_activity_resume(CwActivity *self)
{
    for (guint i = 0; i < self->slots->len; i++)
        if (cw_slot_get_kind(self->slots->pdata[i])->lane != CW_LANE_LONG)
            cw_slot_resume(self->slots->pdata[i]);
}

static void cw_activity_finalize(GObject *object)
{
    CwActivity *self = CW_ACTIVITY(object);
    for (guint i = 0; i < self->slots->len; i++)
        g_object_weak_unref(self->slots->pdata[i], on_slot_gone, self);
    g_ptr_array_unref(self->slots);
    g_ptr_array_unref(self->tasks);
    cw_engine_unref(self->engine);
    G_OBJECT_CLASS(cw_activity_parent_class)->finalize(object);
}

static void cw_activity_class_init(CwActivityClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = cw_activity_finalize;
    changed_signal = g_signal_new("changed", CW_TYPE_ACTIVITY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void cw_activity_init(CwActivity *self)
{
    self->slots = g_ptr_array_new();
    self->tasks = g_ptr_array_new_with_free_func(task_free);
}

CwActivity *cw_activity_new(CwEngine *engine)
{
    CwActivity *self = g_object_new(CW_TYPE_ACTIVITY, NULL);
    self->engine = cw_engine_ref(engine);
    return self;
}
