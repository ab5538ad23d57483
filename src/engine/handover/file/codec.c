#include "engine/handover/file/codec.h"

#include "engine/base/format.h"
#include "engine/files/json-text.h"
#include "engine/files/row-batch.h"

#include <math.h>
#include <string.h>

#define DEEPEST 12
/* Larger numbers are written as text, since a reader of JSON may take them for integers. */
#define LARGEST_PLAIN 1e15

/* An object or a list that has been entered. In reading both are NULL after a fault. */
typedef struct {
    JsonObject *object;
    JsonArray *list;
    guint next;
    const char *name;
} Level;

struct CwCodec {
    JsonObject *root;
    Level levels[DEEPEST], *level;
    const char *fault;
    GBytes *numbers; /* NULL in writing */
    gsize used;
    CwRowBatch written;
};

static CwCodec *codec_new(JsonObject *root, GBytes *numbers)
{
    CwCodec *self = g_new(CwCodec, 1);
    *self = (CwCodec){root, {{root}}, self->levels, .numbers = numbers};
    return self;
}

CwCodec *cw_codec_new_writer(void)
{
    return codec_new(json_object_new(), NULL);
}

CwCodec *cw_codec_new_reader(JsonObject *root, GBytes *numbers)
{
    return codec_new(json_object_ref(root), g_bytes_ref(numbers));
}

void cw_codec_free(CwCodec *self)
{
    json_object_unref(self->root);
    g_clear_pointer(&self->numbers, g_bytes_unref);
    cw_row_batch_clear(&self->written);
    g_free(self);
}

gboolean cw_codec_finish(CwCodec *self, GBytes **json, GBytes **numbers, GError **error)
{
    if (self->written.failed)
        return cw_fail_for_memory(error);
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), self->root);
    char *text = cw_json_to_string(root);
    *json = g_bytes_new_take(text, strlen(text));
    *numbers = cw_row_batch_steal(&self->written);
    return TRUE;
}

gboolean cw_codec_reads(const CwCodec *self)
{
    return self->numbers != NULL;
}

const char *cw_codec_fault(const CwCodec *self)
{
    return self->fault;
}

gboolean cw_codec_require(CwCodec *self, const char *name, gboolean holds)
{
    if (!holds && !self->fault && cw_codec_reads(self))
        self->fault = name ? name : self->level->name;
    return !self->fault;
}

static JsonNode *put(CwCodec *self, const char *name)
{
    JsonNode *node = json_node_new(JSON_NODE_NULL);
    if (name)
        json_object_set_member(self->level->object, name, node);
    else
        json_array_add_element(self->level->list, node);
    return node;
}

/* NULL if it is absent or null. */
static JsonNode *get(CwCodec *self, const char *name)
{
    Level *level = self->level;
    JsonNode *node = NULL;
    if (!self->fault && name)
        node = json_object_get_member(level->object, name);
    else if (!self->fault && level->next < json_array_get_length(level->list))
        node = json_array_get_element(level->list, level->next++);
    return node && !JSON_NODE_HOLDS_NULL(node) ? node : NULL;
}

static GType type_of(JsonNode *node)
{
    return node ? json_node_get_value_type(node) : G_TYPE_INVALID;
}

static JsonNode *get_of_type(CwCodec *self, const char *name, GType type)
{
    JsonNode *node = get(self, name);
    return cw_codec_require(self, name, type_of(node) == type) ? node : NULL;
}

gboolean cw_codec_has(CwCodec *self, const char *name, gboolean present)
{
    return cw_codec_reads(self) ? get(self, name) != NULL : present;
}

static void enter(CwCodec *self, const char *name, GType type)
{
    JsonNode *node = cw_codec_reads(self) ? get_of_type(self, name, type) : put(self, name);
    g_autoptr(JsonObject) object = json_object_new();
    g_autoptr(JsonArray) list = json_array_new();
    gboolean is_list = type == JSON_TYPE_ARRAY;
    if (!cw_codec_reads(self))
        is_list ? json_node_init_array(node, list) : json_node_init_object(node, object);
    Level level = {node && !is_list ? json_node_get_object(node) : NULL,
                   node && is_list ? json_node_get_array(node) : NULL, 0,
                   name ? name : self->level->name};
    g_assert(self->level + 1 < self->levels + DEEPEST);
    *++self->level = level;
}

void cw_codec_enter(CwCodec *self, const char *name)
{
    enter(self, name, JSON_TYPE_OBJECT);
}

guint cw_codec_enter_list(CwCodec *self, const char *name, guint length, guint most)
{
    enter(self, name, JSON_TYPE_ARRAY);
    if (cw_codec_reads(self))
        length = self->fault ? 0 : json_array_get_length(self->level->list);
    return cw_codec_require(self, name, length <= most) ? length : 0;
}

void cw_codec_enter_each(CwCodec *self, const char *name, guint length)
{
    cw_codec_require(self, name, cw_codec_enter_list(self, name, length, length) == length);
}

void cw_codec_leave(CwCodec *self)
{
    self->level--;
}

static gboolean is_within(double value, CwBounds bounds)
{
    return isnan(value) ? bounds.or_nan : value >= bounds.low && value <= bounds.high;
}

static void put_number(CwCodec *self, const char *name, double value)
{
    JsonNode *node = put(self, name);
    if (isinf(value))
        json_node_init_string(node, value > 0 ? "inf" : "-inf");
    else if (fabs(value) >= LARGEST_PLAIN)
        json_node_init_string(node, cw_format_exact(value).text);
    else if (!isnan(value))
        json_node_init_double(node, value);
}

void cw_codec_number(CwCodec *self, const char *name, double *value, CwBounds bounds)
{
    if (!cw_codec_reads(self)) {
        put_number(self, name, *value);
        return;
    }
    JsonNode *node = get(self, name);
    gboolean known = !node;
    double found = NAN;
    if (type_of(node) == G_TYPE_STRING) {
        char *end = NULL;
        found = g_ascii_strtod(json_node_get_string(node), &end);
        known = !*end;
    } else if (type_of(node) == G_TYPE_DOUBLE || type_of(node) == G_TYPE_INT64) {
        found = json_node_get_double(node);
        known = TRUE;
    }
    if (cw_codec_require(self, name, known && is_within(found, bounds)))
        *value = found;
}

/* Returns the value that was read, or else `value`. */
static gint64 carry_whole(CwCodec *self, const char *name, gint64 value, gint64 least, gint64 most)
{
    JsonNode *node = cw_codec_reads(self) ? get_of_type(self, name, G_TYPE_INT64)
                                          : json_node_init_int(put(self, name), value);
    gint64 found = node ? json_node_get_int(node) : value;
    return cw_codec_require(self, name, found >= least && found <= most) ? found : value;
}

void cw_codec_size(CwCodec *self, const char *name, gsize *value, gsize least, gsize most)
{
    gint64 found = carry_whole(self, name, (gint64)*value, (gint64)least, (gint64)most);
    if (cw_codec_reads(self))
        *value = found;
}

void cw_codec_count(CwCodec *self, const char *name, guint *value, guint least, guint most)
{
    gint64 found = carry_whole(self, name, *value, least, most);
    if (cw_codec_reads(self))
        *value = found;
}

void cw_codec_index(CwCodec *self, const char *name, int *value, guint count)
{
    gint64 found = cw_codec_has(self, name, *value >= 0)
                       ? carry_whole(self, name, *value, 0, (gint64)count - 1)
                       : -1;
    if (cw_codec_reads(self))
        *value = (int)found;
}

void cw_codec_flag(CwCodec *self, const char *name, gboolean *value)
{
    JsonNode *node = cw_codec_reads(self) ? get_of_type(self, name, G_TYPE_BOOLEAN) : NULL;
    if (node)
        *value = json_node_get_boolean(node);
    else if (!cw_codec_reads(self))
        json_node_init_boolean(put(self, name), *value);
}

/* Returns a copy of what was read, or NULL. */
static char *carry_text(CwCodec *self, const char *name, const char *value)
{
    if (!cw_codec_reads(self)) {
        json_node_init_string(put(self, name), value);
        return NULL;
    }
    JsonNode *node = get_of_type(self, name, G_TYPE_STRING);
    return node ? g_utf8_make_valid(json_node_get_string(node), -1) : NULL;
}

void cw_codec_choice(CwCodec *self, const char *name, gpointer value, const CwChoice *choices)
{
    g_autofree char *id = carry_text(self, name, choices[*(guint *)value].id);
    guint index = 0;
    while (id && choices[index].id && !g_str_equal(choices[index].id, id))
        index++;
    if (id && cw_codec_require(self, name, choices[index].id != NULL))
        *(guint *)value = index;
}

void cw_codec_text(CwCodec *self, const char *name, char **value)
{
    char *found = carry_text(self, name, *value);
    if (cw_codec_reads(self))
        *value = found ? found : g_strdup("");
}

void cw_codec_interned(CwCodec *self, const char *name, const char **value)
{
    g_autofree char *found =
        cw_codec_has(self, name, *value != NULL) ? carry_text(self, name, *value) : NULL;
    if (found)
        *value = g_intern_string(found);
}

void cw_codec_texts(CwCodec *self, const char *name, GStrv *values, guint most)
{
    guint count = cw_codec_enter_list(self, name, *values ? g_strv_length(*values) : 0, most);
    if (cw_codec_reads(self)) {
        g_strfreev(*values);
        *values = g_new0(char *, count + 1);
    }
    for (guint i = 0; i < count; i++)
        cw_codec_text(self, NULL, &(*values)[i]);
    cw_codec_leave(self);
}

gsize cw_codec_room(const CwCodec *self)
{
    return cw_codec_reads(self) ? g_bytes_get_size(self->numbers) - self->used : G_MAXSSIZE;
}

/* The block is little-endian. */
static void copy_items(char *to, const char *from, gsize count, gsize size)
{
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN && count > 0)
        memcpy(to, from, count * size);
    for (gsize i = 0; G_BYTE_ORDER != G_LITTLE_ENDIAN && i < count * size; i++)
        to[i] = from[i - i % size + size - 1 - i % size];
}

/* Arrays follow one another, so all that is read together is no larger than the block. */
gboolean cw_codec_array(CwCodec *self, const char *name, gpointer items, gsize count, gsize size)
{
    gsize place = self->used, length = count, n_bytes = 0;
    cw_codec_enter_each(self, name, 2);
    cw_codec_size(self, NULL, &place, place, G_MAXSSIZE);
    cw_codec_size(self, NULL, &length, count, count);
    cw_codec_leave(self);
    if (!cw_codec_reads(self)) {
        char *room = cw_row_batch_reserve(&self->written, count * size + 1);
        if (room)
            copy_items(room, *(char **)items, count, size);
        self->used = self->written.size += room ? count * size : 0;
        return TRUE;
    }
    const char *block = g_bytes_get_data(self->numbers, &n_bytes);
    if (!cw_codec_require(self, name, place <= n_bytes && count <= (n_bytes - place) / size))
        return FALSE;
    char *copy = *(char **)items = cw_try_alloc(count, size, NULL);
    if (copy && count > 0)
        copy_items(copy, block + place, count, size);
    self->used = place + count * size;
    return cw_codec_require(self, name, copy != NULL);
}

gboolean cw_codec_new_numbers(CwCodec *self, const char *name, double **values, gsize count,
                              CwBounds bounds)
{
    gboolean sound = cw_codec_array(self, name, values, count, sizeof(double));
    for (gsize i = 0; sound && cw_codec_reads(self) && i < count; i++)
        sound = cw_codec_require(self, name, is_within((*values)[i], bounds));
    return sound;
}

void cw_codec_numbers(CwCodec *self, const char *name, double *values, gsize count, CwBounds bounds)
{
    g_autofree double *read = NULL;
    if (cw_codec_new_numbers(self, name, cw_codec_reads(self) ? &read : &values, count, bounds) &&
        read && count > 0)
        memcpy(values, read, count * sizeof *values);
}
