/* Twins are rows whose features are identical, bit for bit. Their classes may differ. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/rows.h"

/* Equal for twins. */
guint32 cw_point_hash(CwPoint point, const CwSchema *schema);

/* Both arrays hold positions in the rows that were given. */
typedef struct {
    gsize n_distinct;
    guint32 *first; /* per distinct row, where it first occurs; ascending */
    guint32 *next;  /* per row, where it occurs next, or CW_NO_ROW */
} CwTwins;

gboolean cw_twins_find(CwTwins *self, const CwRows *rows, CwJob *job, GError **error);
void cw_twins_clear(CwTwins *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwTwins, cw_twins_clear)

/* A new array: per position, that of the first twin of the same class, which may be itself. */
guint32 *cw_twins_first_of_class(const CwRows *rows, CwJob *job, GError **error);

enum {
    CW_REPEAT_DUPLICATE = 1 << 0, /* an earlier twin has the same class */
    CW_REPEAT_CONFLICT = 1 << 1,  /* some twin has another class */
};

/* A new array of those flags, per row. */
guint8 *cw_repeats_find(const CwFrame *frame, CwJob *job, GError **error);
