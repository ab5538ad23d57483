/* Reads Universal Binary JSON in place, as far as XGBoost writes it: objects that end with a mark,
 * and arrays that start with a count. A forest's text JSON would take longer to read than to grow.
 *
 * Whatever is absent, cut short or of another type gives an empty value, and so does all that is
 * asked of that, so one check at the end is enough. */
#pragma once

#include <glib.h>

typedef struct {
    const guint8 *at, *end; /* what follows its type's mark, and the end of the document */
    guint8 type;            /* 0 if empty */
} CwUbjson;

typedef struct {
    CwUbjson rest; /* with the type of all the items, if they have no marks of their own */
    gsize left;
} CwUbjsonItems;

/* The bytes must outlive every value. */
CwUbjson cw_ubjson_open(const void *bytes, gsize length);
CwUbjson cw_ubjson_member(CwUbjson object, const char *key);
CwUbjsonItems cw_ubjson_items(CwUbjson array);
CwUbjson cw_ubjson_next(CwUbjsonItems *items);
/* An item of an array whose items are all of one type of number, or NAN. */
double cw_ubjson_number_at(const CwUbjsonItems *items, gsize index);
/* NAN unless it is a number. */
double cw_ubjson_number(CwUbjson value);
