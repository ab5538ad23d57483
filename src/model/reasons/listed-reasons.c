#include "model/reasons/listed-reasons.h"

#include "report/reasons/words.h"

#define ROWS_AT_ONCE 48
#define MOST_KEPT 20000

struct _CwListedReasons {
    GObject parent;
    CwSlot *slot;
    CwActionList *list;
    GHashTable *known; /* place → its texts */
    GArray *wanted;    /* of guint32 */
    guint asking;      /* an idle source */
};

G_DEFINE_FINAL_TYPE(CwListedReasons, cw_listed_reasons, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
    CwActionList *list;
    guint count;
    guint32 places[ROWS_AT_ONCE];
} Request;

static void request_free(gpointer request)
{
    cw_action_list_unref(((Request *)request)->list);
    g_free(request);
}

static GHashTable *texts_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_strfreev);
}

static gpointer find_reasons(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const Request *request = input;
    g_autoptr(CwEffects) effects =
        cw_effects_new_for_actions(request->list, request->places, request->count, job, error);
    GHashTable *found = effects ? texts_new() : NULL;
    for (guint i = 0; found && i < request->count; i++)
        g_hash_table_insert(found, GUINT_TO_POINTER(request->places[i]),
                            cw_row_reason_texts(request->list->dataset, effects, i));
    return found;
}

static const CwSlotKind reasons_kind = {CW_LANE_DRAWING, TRUE, find_reasons, request_free,
                                        (GDestroyNotify)g_hash_table_unref};

static int compare_places(gconstpointer a, gconstpointer b)
{
    return (*(const guint32 *)a > *(const guint32 *)b) -
           (*(const guint32 *)a < *(const guint32 *)b);
}

/* Rows that are still on show ask again after "changed", so those scrolled past are dropped. */
static gboolean ask(gpointer data)
{
    CwListedReasons *self = data;
    Request request = {cw_action_list_ref(self->list)};
    g_array_sort(self->wanted, compare_places);
    for (guint i = 0; i < self->wanted->len && request.count < ROWS_AT_ONCE; i++)
        if (i == 0 || g_array_index(self->wanted, guint32, i) != request.places[request.count - 1])
            request.places[request.count++] = g_array_index(self->wanted, guint32, i);
    g_array_set_size(self->wanted, 0);
    self->asking = 0;
    cw_slot_request(self->slot, NULL, g_memdup2(&request, sizeof request));
    return G_SOURCE_REMOVE;
}

static void on_found(CwListedReasons *self)
{
    GHashTable *found = cw_slot_get_current(self->slot);
    if (!found)
        return;
    if (g_hash_table_size(self->known) > MOST_KEPT)
        g_hash_table_remove_all(self->known);
    GHashTableIter each;
    gpointer place = NULL, texts = NULL;
    for (g_hash_table_iter_init(&each, found); g_hash_table_iter_next(&each, &place, &texts);)
        g_hash_table_insert(self->known, place, g_strdupv(texts));
    g_signal_emit(self, changed_signal, 0);
}

const char *cw_listed_reasons_get(CwListedReasons *self, guint32 place, guint index)
{
    GStrv texts = g_hash_table_lookup(self->known, GUINT_TO_POINTER(place));
    if (texts)
        return texts[index];
    if (!cw_slot_is_busy(self->slot)) {
        g_array_append_val(self->wanted, place);
        self->asking = self->asking ? self->asking : g_idle_add(ask, self);
    }
    return "…";
}

void cw_listed_reasons_set_list(CwListedReasons *self, const CwActionList *list)
{
    if (list == self->list)
        return;
    g_clear_handle_id(&self->asking, g_source_remove);
    g_array_set_size(self->wanted, 0);
    g_hash_table_remove_all(self->known);
    cw_slot_reset(self->slot);
    cw_action_list_unref(self->list);
    self->list = cw_action_list_ref(list);
}

static void cw_listed_reasons_finalize(GObject *object)
{
    CwListedReasons *self = CW_LISTED_REASONS(object);
    g_clear_handle_id(&self->asking, g_source_remove);
    g_object_unref(self->slot);
    cw_action_list_unref(self->list);
    g_hash_table_unref(self->known);
    g_array_unref(self->wanted);
    G_OBJECT_CLASS(cw_listed_reasons_parent_class)->finalize(object);
}

static void cw_listed_reasons_class_init(CwListedReasonsClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = cw_listed_reasons_finalize;
    changed_signal = g_signal_new("changed", CW_TYPE_LISTED_REASONS, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void cw_listed_reasons_init(CwListedReasons *self)
{
    self->known = texts_new();
    self->wanted = g_array_new(FALSE, FALSE, sizeof(guint32));
}

CwListedReasons *cw_listed_reasons_new(CwActivity *activity)
{
    CwListedReasons *self = g_object_new(CW_TYPE_LISTED_REASONS, NULL);
    self->slot = cw_activity_new_slot(activity, &reasons_kind);
    g_signal_connect_object(self->slot, "finished", G_CALLBACK(on_found), self, G_CONNECT_SWAPPED);
    return self;
}
