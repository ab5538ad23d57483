#include "support/awkward.h"

#include "engine/base/random.h"

#define N_LEVELS 3

static CwSchema *make_schema(const CwTestShape *shape)
{
    CwSchema *schema = cw_schema_new(shape->n_numeric, shape->n_categorical, shape->n_classes);
    for (guint i = 0; i < shape->n_numeric; i++)
        schema->numeric[i] = (CwNumericFeature){g_strdup_printf("x%u", i), i, i < shape->n_whole,
                                                .min = -100, .max = 100};
    for (guint i = 0; i < shape->n_categorical; i++)
        schema->categorical[i] =
            (CwCategoricalFeature){g_strdup_printf("k%u", i), shape->n_numeric + i, N_LEVELS,
                                   g_strsplit("a b c", " ", -1)};
    for (guint label = 0; label < shape->n_classes; label++)
        schema->classes[label] = g_strdup_printf("c%u", label);
    return schema;
}

static void draw_row(CwFrame *frame, gsize row, guint label, const CwTestShape *shape,
                     CwRandom *random)
{
    for (guint i = 0; i < shape->n_numeric; i++) {
        double value = 1.5 * cw_random_normal(random) + label;
        value = i < shape->n_whole ? round(value) + 0.0 : value;
        cw_frame_numbers(frame, row)[i] = cw_random_uniform(random) < shape->missing ? NAN : value;
    }
    for (guint i = 0; i < shape->n_categorical; i++)
        cw_frame_codes(frame, row)[i] = cw_random_below(random, N_LEVELS);
}

CwFrame *cw_test_awkward_frame(const CwTestShape *shape, guint64 seed)
{
    CwRandom random = cw_random_new(seed, "awkward");
    g_autoptr(CwSchema) schema = make_schema(shape);
    CwFrame *frame = cw_frame_new(schema, shape->n_rows, NULL);
    for (gsize row = 0; row < shape->n_rows; row++) {
        guint label = cw_random_uniform(&random) < 0.8
                          ? 0
                          : 1 + cw_random_below(&random, shape->n_classes - 1);
        if (row > 0 && cw_random_uniform(&random) < shape->repeated)
            cw_frame_copy_row(frame, row, frame, cw_random_below(&random, row));
        else
            draw_row(frame, row, label, shape, &random);
        frame->labels[row] = label;
    }
    return frame;
}

CwTestShape cw_test_awkward_shape(guint64 seed, gsize n_rows)
{
    static const CwTestShape shapes[] = {
        {0, 1, 0, 2},
        {0, 2, 0, 2, .n_whole = 2},
        {0, 3, 0, 3, .repeated = 0.4},
        {0, 0, 4, 2},
        {0, 3, 2, 4, .n_whole = 1, .missing = 0.1},
        {0, 5, 0, 2, .n_whole = 5, .repeated = 0.1},
        {0, 12, 0, 2},
        {0, 31, 0, 2, .n_whole = 20, .repeated = 0.05},
        {0, 14, 3, 3, .n_whole = 4, .repeated = 0.05, .missing = 0.05},
    };
    CwTestShape shape = shapes[seed % G_N_ELEMENTS(shapes)];
    shape.n_rows = n_rows;
    return shape;
}

static int compare_neighbors(gconstpointer one, gconstpointer other)
{
    const CwNeighbor *a = one, *b = other;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return a->row < b->row ? -1 : 1;
}

GArray *cw_test_rank_rows(const CwDistance *distance, const CwRows *rows, CwPoint point,
                          guint32 skipped, gboolean farthest)
{
    GArray *ranked = g_array_sized_new(FALSE, FALSE, sizeof(CwNeighbor), rows->count);
    for (gsize i = 0; i < rows->count; i++) {
        double squared = cw_distance_between(distance, point, cw_rows_at(rows, i));
        CwNeighbor neighbor = {farthest ? -squared : squared, cw_rows_id(rows, i)};
        if (neighbor.row != skipped)
            g_array_append_val(ranked, neighbor);
    }
    g_array_sort(ranked, compare_neighbors);
    for (guint i = 0; i < ranked->len; i++)
        g_array_index(ranked, CwNeighbor, i).distance =
            fabs(g_array_index(ranked, CwNeighbor, i).distance);
    return ranked;
}
