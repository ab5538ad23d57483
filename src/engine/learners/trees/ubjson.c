#include "engine/learners/trees/ubjson.h"

#include <math.h>
#include <string.h>

static const CwUbjson EMPTY = {0};

/* 0 for what is not a number. */
static gsize number_size(guint8 type)
{
    static const guint8 sizes[G_MAXUINT8 + 1] = {
        ['i'] = 1, ['U'] = 1, ['I'] = 2, ['l'] = 4, ['L'] = 8, ['d'] = 4, ['D'] = 8};
    return sizes[type];
}

static gsize bytes_left(CwUbjson value)
{
    return value.at ? (gsize)(value.end - value.at) : 0;
}

/* `at` may be NULL, for a place that could not be found. */
static CwUbjson value_at(const guint8 *at, const guint8 *end)
{
    return at && at < end ? (CwUbjson){at + 1, end, *at} : EMPTY;
}

CwUbjson cw_ubjson_open(const void *bytes, gsize length)
{
    return value_at(bytes, (const guint8 *)bytes + length);
}

double cw_ubjson_number(CwUbjson value)
{
    gsize size = number_size(value.type);
    if (size == 0 || size > bytes_left(value))
        return NAN;
    guint64 bits = 0;
    for (gsize i = 0; i < size; i++)
        bits = bits << 8 | value.at[i];
    union {
        guint32 bits;
        float number;
    } narrow = {(guint32)bits};
    union {
        guint64 bits;
        double number;
    } wide = {bits};
    switch (value.type) {
    case 'd':
        return narrow.number;
    case 'D':
        return wide.number;
    case 'i':
        return (gint8)bits;
    case 'I':
        return (gint16)bits;
    case 'l':
        return (gint32)bits;
    default:
        return (double)(gint64)bits;
    }
}

/* Reads a count of things of `size` bytes each. Returns where they start, or NULL if the document
 * is too short for them. */
static const guint8 *read_count(const guint8 *at, const guint8 *end, gsize size, gsize *count)
{
    CwUbjson value = value_at(at, end);
    double number = cw_ubjson_number(value);
    *count = 0;
    if (!(number >= 0) || number * size > bytes_left(value) - number_size(value.type))
        return NULL;
    *count = (gsize)number;
    return value.at + number_size(value.type);
}

CwUbjsonItems cw_ubjson_items(CwUbjson array)
{
    CwUbjsonItems items = {0};
    if (array.type != '[')
        return items;
    CwUbjson mark = value_at(array.at, array.end);
    guint8 type = 0;
    if (mark.type == '$') {
        CwUbjson shared = value_at(mark.at, mark.end);
        type = shared.type;
        mark = number_size(type) ? value_at(shared.at, shared.end) : EMPTY;
    }
    if (mark.type == '#')
        items.rest = (CwUbjson){
            read_count(mark.at, mark.end, MAX(number_size(type), 1), &items.left), mark.end, type};
    return items;
}

static const guint8 *skip(CwUbjson value);

CwUbjson cw_ubjson_next(CwUbjsonItems *items)
{
    if (items->left == 0)
        return EMPTY;
    CwUbjson item = items->rest.type ? items->rest : value_at(items->rest.at, items->rest.end);
    items->rest.at = skip(item);
    items->left--;
    return items->rest.at ? item : EMPTY;
}

double cw_ubjson_number_at(const CwUbjsonItems *items, gsize index)
{
    CwUbjson item = items->rest;
    if (!item.type || index >= items->left)
        return NAN;
    item.at += index * number_size(item.type);
    return cw_ubjson_number(item);
}

/* The member named `key`; or, if there is none or `key` is NULL, the mark that ends the object. */
static CwUbjson seek_member(CwUbjson object, const char *key)
{
    const guint8 *at = object.type == '{' ? object.at : NULL;
    while (at && value_at(at, object.end).type != '}') {
        gsize length = 0;
        const guint8 *name = read_count(at, object.end, 1, &length);
        if (!name)
            return EMPTY;
        CwUbjson value = value_at(name + length, object.end);
        if (key && strlen(key) == length && memcmp(name, key, length) == 0)
            return value;
        at = skip(value);
    }
    return value_at(at, object.end);
}

CwUbjson cw_ubjson_member(CwUbjson object, const char *key)
{
    CwUbjson found = seek_member(object, key);
    return found.type == '}' ? EMPTY : found;
}

static const guint8 *skip_array(CwUbjson array)
{
    CwUbjsonItems items = cw_ubjson_items(array);
    if (items.rest.at && items.rest.type)
        return items.rest.at + items.left * number_size(items.rest.type);
    while (items.left > 0)
        cw_ubjson_next(&items);
    return items.rest.at;
}

/* Where the value ends, or NULL. */
static const guint8 *skip(CwUbjson value)
{
    gsize size = number_size(value.type);
    switch (value.type) {
    case '{':
        return seek_member(value, NULL).at;
    case '[':
        return skip_array(value);
    case 'S':
        value.at = read_count(value.at, value.end, 1, &size);
        return value.at ? value.at + size : NULL;
    case 'T':
    case 'F':
    case 'Z':
        return value.at;
    default:
        return size > 0 && size <= bytes_left(value) ? value.at + size : NULL;
    }
}
