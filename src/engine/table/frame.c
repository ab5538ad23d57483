#include "engine/table/frame.h"

#include "engine/base/pages.h"

#include <string.h>

CwSchema *cw_schema_new(guint n_numeric, guint n_categorical, guint n_classes)
{
    CwSchema *self = g_atomic_rc_box_new0(CwSchema);
    self->n_numeric = n_numeric;
    self->n_categorical = n_categorical;
    self->n_classes = n_classes;
    self->numeric = g_new0(CwNumericFeature, n_numeric);
    self->categorical = g_new0(CwCategoricalFeature, n_categorical);
    self->classes = g_new0(char *, n_classes + 1);
    return self;
}

static void schema_clear(CwSchema *self)
{
    for (guint i = 0; i < self->n_numeric; i++)
        g_free(self->numeric[i].name);
    for (guint i = 0; i < self->n_categorical; i++) {
        g_free(self->categorical[i].name);
        g_strfreev(self->categorical[i].levels);
    }
    g_free(self->numeric);
    g_free(self->categorical);
    g_strfreev(self->classes);
}

CW_DEFINE_SHARED(CwSchema, cw_schema, schema_clear)

static void frame_clear(CwFrame *self)
{
    cw_schema_unref(self->schema);
    g_free(self->numbers);
    g_free(self->codes);
    g_free(self->labels);
}

CW_DEFINE_SHARED(CwFrame, cw_frame, frame_clear)

CwFrame *cw_frame_new(const CwSchema *schema, gsize n_rows, GError **error)
{
    g_autoptr(CwFrame) self = g_atomic_rc_box_new0(CwFrame);
    self->schema = cw_schema_ref(schema);
    self->n_rows = n_rows;
    self->numbers = cw_try_new(double, n_rows * schema->n_numeric, error);
    if (self->numbers)
        cw_pages_prefer_large(self->numbers, n_rows * schema->n_numeric * sizeof(double));
    self->codes = self->numbers ? cw_try_new(guint32, n_rows * schema->n_categorical, error) : NULL;
    self->labels = self->codes ? cw_try_new(guint8, n_rows, error) : NULL;
    return self->labels ? g_steal_pointer(&self) : NULL;
}

void cw_frame_copy_row(CwFrame *to, gsize to_row, const CwFrame *from, gsize from_row)
{
    memcpy(cw_frame_numbers(to, to_row), cw_frame_numbers(from, from_row),
           from->schema->n_numeric * sizeof(double));
    memcpy(cw_frame_codes(to, to_row), cw_frame_codes(from, from_row),
           from->schema->n_categorical * sizeof(guint32));
    to->labels[to_row] = from->labels[from_row];
}

CwFrame *cw_frame_select(const CwFrame *self, const guint32 *rows, gsize count, GError **error)
{
    CwFrame *selection = cw_frame_new(self->schema, count, error);
    for (gsize i = 0; selection && i < count; i++)
        cw_frame_copy_row(selection, i, self, rows[i]);
    return selection;
}

void cw_frame_count_classes(const CwFrame *self, gsize *counts)
{
    memset(counts, 0, self->schema->n_classes * sizeof *counts);
    for (gsize row = 0; row < self->n_rows; row++)
        counts[self->labels[row]]++;
}

gsize cw_frame_bytes(const CwFrame *self)
{
    const CwSchema *schema = self->schema;
    return self->n_rows *
           (schema->n_numeric * sizeof(double) + schema->n_categorical * sizeof(guint32) + 1);
}

guint cw_schema_n_features(const CwSchema *schema)
{
    return schema->n_numeric + schema->n_categorical;
}

const char *cw_schema_feature_name(const CwSchema *schema, guint feature)
{
    return feature < schema->n_numeric ? schema->numeric[feature].name
                                       : schema->categorical[feature - schema->n_numeric].name;
}

guint cw_schema_find_feature(const CwSchema *schema, const char *name)
{
    for (guint feature = 0; name && feature < cw_schema_n_features(schema); feature++)
        if (g_str_equal(cw_schema_feature_name(schema, feature), name))
            return feature;
    return CW_NO_FEATURE;
}

guint cw_schema_feature_column(const CwSchema *schema, guint feature)
{
    return feature < schema->n_numeric ? schema->numeric[feature].column
                                       : schema->categorical[feature - schema->n_numeric].column;
}
