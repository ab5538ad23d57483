/* Labelled rows as samplers and models see them: numbers and category codes, row by row. */
#pragma once

#include "engine/base/error.h"
#include "engine/base/shared.h"

#define CW_MAX_CLASSES 100
#define CW_NO_ROW G_MAXUINT32

typedef struct {
    char *name;
    guint column;        /* its index in the table */
    gboolean whole;      /* every value is a whole number */
    gboolean two_valued; /* every value is `min` or `max` */
    double min, max;
} CwNumericFeature;

typedef struct {
    char *name;
    guint column;
    guint n_levels; /* codes are below this. A missing cell has a level of its own, named "" */
    GStrv levels;
} CwCategoricalFeature;

/* What the columns and classes of a frame are. */
typedef struct {
    guint n_numeric, n_categorical, n_classes;
    CwNumericFeature *numeric;
    CwCategoricalFeature *categorical;
    /* The largest class first. With two classes, class 1 is the positive one, whatever its size. */
    GStrv classes;
} CwSchema;

/* The arrays are zeroed, for the caller to fill with strings that the schema then owns. */
CwSchema *cw_schema_new(guint n_numeric, guint n_categorical, guint n_classes);
CW_DECLARE_SHARED(CwSchema, cw_schema)

/* Features are counted with the numeric ones first. */
#define CW_NO_FEATURE G_MAXUINT
guint cw_schema_n_features(const CwSchema *schema);
const char *cw_schema_feature_name(const CwSchema *schema, guint feature);
guint cw_schema_feature_column(const CwSchema *schema, guint feature);
guint cw_schema_find_feature(const CwSchema *schema, const char *name);

typedef struct {
    CwSchema *schema;
    gsize n_rows;
    double *numbers; /* n_rows × n_numeric in the table's units; NAN where missing */
    guint32 *codes;  /* n_rows × n_categorical */
    guint8 *labels;
} CwFrame;

/* Zeroed rows, to be filled before the frame is shared. NULL if memory is short. */
CwFrame *cw_frame_new(const CwSchema *schema, gsize n_rows, GError **error);
CW_DECLARE_SHARED(CwFrame, cw_frame)

/* A copy of the given rows, in that order. */
CwFrame *cw_frame_select(const CwFrame *self, const guint32 *rows, gsize count, GError **error);
void cw_frame_copy_row(CwFrame *to, gsize to_row, const CwFrame *from, gsize from_row);
/* Fills `counts`, which has one entry per class. */
void cw_frame_count_classes(const CwFrame *self, gsize *counts);
gsize cw_frame_bytes(const CwFrame *self);

static inline double *cw_frame_numbers(const CwFrame *self, gsize row)
{
    return self->numbers + row * self->schema->n_numeric;
}

static inline guint32 *cw_frame_codes(const CwFrame *self, gsize row)
{
    return self->codes + row * self->schema->n_categorical;
}
