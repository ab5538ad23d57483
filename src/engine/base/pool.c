#include "engine/base/pool.h"

#include "engine/base/error.h"
#include "engine/base/wording.h"

#include <pthread.h>

/* Under a memory cap, the work is left this many times the room that the threads' stacks take. */
#define ROOM_PER_STACK 8

typedef struct Batch {
    const struct Batch *parent; /* the batch whose task started this one */
    CwLane lane;
    const CwWording *wording; /* the caller's */
    CwTaskFunc func;
    gpointer data;
    gsize count, started, finished;
} Batch;

struct CwPool {
    GMutex lock;
    GCond changed;
    GPtrArray *open; /* batches with tasks left to start, oldest first */
    GPtrArray *workers;
    gboolean closing;
};

static _Thread_local const Batch *running_batch;

static gboolean descends_from(const Batch *batch, const Batch *ancestor)
{
    while (batch && batch != ancestor)
        batch = batch->parent;
    return batch == ancestor;
}

/* The most urgent open batch under `ancestor`, or anywhere if that is NULL. Among equals the oldest
 * wins: outer loops share out with the least overhead. */
static Batch *find_work(CwPool *self, const Batch *ancestor)
{
    Batch *best = NULL;
    for (guint i = 0; i < self->open->len; i++) {
        Batch *batch = self->open->pdata[i];
        if (descends_from(batch, ancestor) && (!best || batch->lane < best->lane))
            best = batch;
    }
    return best;
}

/* Runs one task, or waits for a change if there is none. The lock is held around the call. */
static void work_or_wait(CwPool *self, const Batch *ancestor)
{
    Batch *batch = find_work(self, ancestor);
    if (!batch) {
        g_cond_wait(&self->changed, &self->lock);
        return;
    }
    gsize task = batch->started++;
    if (batch->started == batch->count)
        g_ptr_array_remove(self->open, batch);
    g_mutex_unlock(&self->lock);

    const Batch *outer = running_batch;
    running_batch = batch;
    CwWordingScope scope = cw_wording_push(batch->wording);
    batch->func(task, batch->data);
    cw_wording_pop(&scope);
    running_batch = outer;

    g_mutex_lock(&self->lock);
    if (++batch->finished == batch->count)
        g_cond_broadcast(&self->changed);
}

static gpointer serve(gpointer data)
{
    CwPool *self = data;
    g_mutex_lock(&self->lock);
    while (!self->closing)
        work_or_wait(self, NULL);
    g_mutex_unlock(&self->lock);
    return NULL;
}

static gboolean has_room_for(guint workers)
{
    if (!cw_memory_is_capped())
        return TRUE;
    pthread_attr_t usual;
    size_t stack = 0;
    pthread_attr_init(&usual);
    pthread_attr_getstacksize(&usual, &stack);
    pthread_attr_destroy(&usual);
    return cw_check_room(stack * workers * ROOM_PER_STACK, NULL);
}

CwPool *cw_pool_new(guint threads)
{
    CwPool *self = g_new0(CwPool, 1);
    g_mutex_init(&self->lock);
    g_cond_init(&self->changed);
    self->open = g_ptr_array_new();
    self->workers = g_ptr_array_new();
    if (threads == 0)
        threads = g_get_num_processors();
    /* Fewer threads give the same results, so having to stop short is no error. */
    for (guint i = 1; i < threads && has_room_for(i); i++) {
        GThread *worker = g_thread_try_new("cw-worker", serve, self, NULL);
        if (!worker)
            break;
        g_ptr_array_add(self->workers, worker);
    }
    return self;
}

void cw_pool_free(CwPool *self)
{
    g_mutex_lock(&self->lock);
    self->closing = TRUE;
    g_cond_broadcast(&self->changed);
    g_mutex_unlock(&self->lock);
    for (guint i = 0; i < self->workers->len; i++)
        g_thread_join(self->workers->pdata[i]);
    g_ptr_array_unref(self->workers);
    g_ptr_array_unref(self->open);
    g_cond_clear(&self->changed);
    g_mutex_clear(&self->lock);
    g_free(self);
}

guint cw_pool_threads(const CwPool *self)
{
    return self->workers->len + 1;
}

void cw_pool_run(CwPool *self, CwLane lane, gsize count, CwTaskFunc func, gpointer data)
{
    if (count == 0)
        return;
    Batch batch = {.parent = running_batch,
                   .lane = lane,
                   .wording = cw_wording_current(),
                   .func = func,
                   .data = data,
                   .count = count};
    g_mutex_lock(&self->lock);
    g_ptr_array_add(self->open, &batch);
    g_cond_broadcast(&self->changed);
    /* The caller helps only with its own work: a stranger's task could hold it up for long. */
    while (batch.finished < count)
        work_or_wait(self, &batch);
    g_mutex_unlock(&self->lock);
}
