/* Carries plain data to a JSON document and a block of numbers, or back. One function describes a
 * structure for both ways, so writing and reading cannot disagree.
 *
 * Writing changes nothing through the pointers that it is given. Reading checks every value: the
 * first that is wrong is remembered, and from then on nothing more is read. A value that was not
 * read is left as it was, and an array NULL. A NULL `name` is the next element of a list. */
#pragma once

#include "engine/base/method.h"

#include <float.h>
#include <json-glib/json-glib.h>

typedef struct CwCodec CwCodec;

CwCodec *cw_codec_new_writer(void);
CwCodec *cw_codec_new_reader(JsonObject *root, GBytes *numbers);
void cw_codec_free(CwCodec *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCodec, cw_codec_free)
/* Ends a writer. FALSE if memory ran out. */
gboolean cw_codec_finish(CwCodec *self, GBytes **json, GBytes **numbers, GError **error);

gboolean cw_codec_reads(const CwCodec *self);
/* The name of the first wrong value, or NULL. */
const char *cw_codec_fault(const CwCodec *self);
/* In reading, `name` is wrong unless `holds`. Returns whether all is well so far. */
gboolean cw_codec_require(CwCodec *self, const char *name, gboolean holds);

static inline gboolean cw_codec_is_sound(const CwCodec *self)
{
    return !cw_codec_fault(self);
}

/* Whether a member that may be absent is there, or in writing `present`. */
gboolean cw_codec_has(CwCodec *self, const char *name, gboolean present);
/* An object, and a list of at most `most` elements, whose length it returns. Each needs a
 * cw_codec_leave(). */
void cw_codec_enter(CwCodec *self, const char *name);
guint cw_codec_enter_list(CwCodec *self, const char *name, guint length, guint most);
/* A list of just this length. */
void cw_codec_enter_each(CwCodec *self, const char *name, guint length);
void cw_codec_leave(CwCodec *self);

/* The values that a number may have. */
typedef struct {
    double low, high;
    gboolean or_nan;
} CwBounds;

#define CW_ANY_NUMBER ((CwBounds){-INFINITY, INFINITY, TRUE})
#define CW_FINITE ((CwBounds){-DBL_MAX, DBL_MAX})
#define CW_POSITIVE ((CwBounds){DBL_TRUE_MIN, DBL_MAX})
#define CW_NOT_NEGATIVE ((CwBounds){0, DBL_MAX})
#define CW_SHARE ((CwBounds){0, 1})

void cw_codec_number(CwCodec *self, const char *name, double *value, CwBounds bounds);
void cw_codec_size(CwCodec *self, const char *name, gsize *value, gsize least, gsize most);
void cw_codec_count(CwCodec *self, const char *name, guint *value, guint least, guint most);
/* Below `count`, or −1 for none. */
void cw_codec_index(CwCodec *self, const char *name, int *value, guint count);
void cw_codec_flag(CwCodec *self, const char *name, gboolean *value);
/* `value` points to an enum. */
void cw_codec_choice(CwCodec *self, const char *name, gpointer value, const CwChoice *choices);
/* Text that the caller owns. Reading makes it empty rather than leave it NULL. */
void cw_codec_text(CwCodec *self, const char *name, char **value);
/* Interned text, which may be NULL. */
void cw_codec_interned(CwCodec *self, const char *name, const char **value);
void cw_codec_texts(CwCodec *self, const char *name, GStrv *values, guint most);

/* The bytes of the block that are still to be read, which bounds what is worth allocating. */
gsize cw_codec_room(const CwCodec *self);
/* An array in the block, of items of 1, 2, 4 or 8 bytes. `items` points to the pointer to them,
 * which reading allocates. Returns whether all is well so far. */
gboolean cw_codec_array(CwCodec *self, const char *name, gpointer items, gsize count, gsize size);
gboolean cw_codec_new_numbers(CwCodec *self, const char *name, double **values, gsize count,
                              CwBounds bounds);
/* The same into room that the caller has. */
void cw_codec_numbers(CwCodec *self, const char *name, double *values, gsize count,
                      CwBounds bounds);
