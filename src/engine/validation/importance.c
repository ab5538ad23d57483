#include "engine/validation/importance.h"

#include "engine/validation/scores.h"

/* Rows are scored once per feature, so wide tables use fewer, a few features to a call. */
#define SCORED_ROWS 6000
#define FEWEST_ROWS 16
#define MOST_ROWS 200
#define CELLS_PER_CALL 500000

/* About `wanted` rows, shared equally among the classes. */
static CwFrame *pick_rows(const CwFrame *frame, gsize wanted, CwRandom *random, GError **error)
{
    guint n_classes = frame->schema->n_classes;
    gsize left[CW_MAX_CLASSES], taken[CW_MAX_CLASSES] = {0}, quota = wanted / n_classes + 1,
                                count = 0;
    cw_frame_count_classes(frame, left);
    g_autofree guint32 *rows = g_new(guint32, quota * n_classes);
    for (gsize row = 0; row < frame->n_rows; row++) {
        guint class = frame->labels[row];
        if (cw_random_below(random, left[class]--) < quota - taken[class]) {
            taken[class]++;
            rows[count++] = row;
        }
    }
    cw_random_shuffle(random, rows, count);
    return cw_frame_select(frame, rows, count, error);
}

/* A copy of `rows` for each of `count` features, in which each row has the next one's value. */
static CwFrame *shuffle_features(const CwFrame *rows, gsize first, gsize count, GError **error)
{
    guint n_numeric = rows->schema->n_numeric;
    CwFrame *copies = cw_frame_new(rows->schema, count * rows->n_rows, error);
    for (gsize i = 0; copies && i < copies->n_rows; i++) {
        gsize feature = first + i / rows->n_rows, donor = (i + 1) % rows->n_rows;
        cw_frame_copy_row(copies, i, rows, i % rows->n_rows);
        if (feature < n_numeric)
            cw_frame_numbers(copies, i)[feature] = cw_frame_numbers(rows, donor)[feature];
        else
            cw_frame_codes(copies, i)[feature - n_numeric] =
                cw_frame_codes(rows, donor)[feature - n_numeric];
    }
    return copies;
}

gboolean cw_importance_add(const CwPipeline *pipeline, const CwFrame *held_out, double *movement,
                           CwJob *job, GError **error)
{
    const CwSchema *schema = held_out->schema;
    gsize n_features = schema->n_numeric + schema->n_categorical;
    CwRandom random = cw_random_new(held_out->n_rows, "importance");
    g_autoptr(CwJob) unseen = cw_job_part(job, 0);
    g_autoptr(CwFrame) rows = pick_rows(
        held_out, CLAMP(SCORED_ROWS / n_features, FEWEST_ROWS, MOST_ROWS), &random, error);
    g_autofree double *before =
        rows ? cw_pipeline_probabilities(pipeline, rows, unseen, error) : NULL;
    if (!before)
        return FALSE;

    gsize size = rows->n_rows * schema->n_classes,
          batch = CELLS_PER_CALL / (rows->n_rows * n_features + 1) + 1;
    for (gsize first = 0; first < n_features; first += batch) {
        gsize count = MIN(batch, n_features - first);
        g_autoptr(CwFrame) shuffled = shuffle_features(rows, first, count, error);
        g_autofree double *after =
            shuffled ? cw_pipeline_probabilities(pipeline, shuffled, unseen, error) : NULL;
        if (!after)
            return FALSE;
        for (gsize i = 0; i < count * size; i++)
            movement[first + i / size] += fabs(after[i] - before[i % size]);
    }
    return TRUE;
}

static int compare_shares(gconstpointer first, gconstpointer second)
{
    const CwImportance *a = first, *b = second;
    return (a->share < b->share) - (a->share > b->share);
}

GArray *cw_importance_rank(const CwSchema *schema, const double *movement)
{
    GArray *ranked = g_array_new(FALSE, FALSE, sizeof(CwImportance));
    double total = 0;
    for (guint i = 0; i < schema->n_numeric + schema->n_categorical; i++)
        total += movement[i];
    double scale = total > 0 ? 1 / total : 0;
    for (guint i = 0; i < schema->n_numeric; i++) {
        CwImportance entry = {schema->numeric[i].name, schema->numeric[i].column,
                              scale * movement[i]};
        g_array_append_val(ranked, entry);
    }
    for (guint i = 0; i < schema->n_categorical; i++) {
        const CwCategoricalFeature *feature = &schema->categorical[i];
        CwImportance entry = {feature->name, feature->column,
                              scale * movement[schema->n_numeric + i]};
        g_array_append_val(ranked, entry);
    }
    g_array_sort(ranked, compare_shares);
    return ranked;
}
