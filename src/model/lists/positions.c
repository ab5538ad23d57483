#include "model/lists/positions.h"

struct _CwPositions {
    GObject parent;
    guint count;
    GHashTable *items; /* position → the item that somebody holds */
};

static GType get_item_type(GListModel *model)
{
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model)
{
    return CW_POSITIONS(model)->count;
}

static gboolean is_item(gpointer position, gpointer item, gpointer gone)
{
    return item == gone;
}

static void forget_item(gpointer list, GObject *gone)
{
    g_hash_table_foreach_remove(CW_POSITIONS(list)->items, is_item, gone);
    g_object_unref(list);
}

/* A list model must give the same item for a position for as long as anyone holds it. */
static gpointer get_item(GListModel *model, guint position)
{
    CwPositions *self = CW_POSITIONS(model);
    if (position >= get_n_items(model))
        return NULL;
    GObject *item = g_hash_table_lookup(self->items, GUINT_TO_POINTER(position));
    if (item)
        return g_object_ref(item);
    item = g_object_new(G_TYPE_OBJECT, NULL);
    g_hash_table_insert(self->items, GUINT_TO_POINTER(position), item);
    g_object_weak_ref(item, forget_item, g_object_ref(self));
    return item;
}

static void list_model_init(GListModelInterface *interface)
{
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_n_items;
    interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(CwPositions, cw_positions, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

void cw_positions_set_count(CwPositions *self, guint count)
{
    guint before = self->count, kept = MIN(before, count);
    self->count = count;
    if (count != before)
        g_list_model_items_changed(G_LIST_MODEL(self), kept, before - kept, count - kept);
}

static void cw_positions_finalize(GObject *object)
{
    g_hash_table_unref(CW_POSITIONS(object)->items);
    G_OBJECT_CLASS(cw_positions_parent_class)->finalize(object);
}

static void cw_positions_class_init(CwPositionsClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = cw_positions_finalize;
}

static void cw_positions_init(CwPositions *self)
{
    self->items = g_hash_table_new(NULL, NULL);
}
