#include "engine/validation/importance.h"

#include "engine/validation/scores.h"

/* Rows are scored once per feature, so wide tables use fewer, a few features to a call. */
#define SCORED_ROWS 6000
#define FEWEST_ROWS 16
#define MOST_ROWS 200
#define CELLS_PER_CALL 500000
/* More features than this are shuffled in as many groups, and then singly in the groups that
 * matter most, so that the work stays linear in the features. */
#define MOST_GROUPS 128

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

/* Consecutive features, the numeric ones first, and how far the scores move without them. */
typedef struct {
    gsize first, count;
    double movement;
} Group;

/* A copy of `rows` for each group, in which each row has the next one's values. */
static CwFrame *shuffle_groups(const CwFrame *rows, const Group *groups, gsize count,
                               GError **error)
{
    guint n_numeric = rows->schema->n_numeric;
    CwFrame *copies = cw_frame_new(rows->schema, count * rows->n_rows, error);
    for (gsize i = 0; copies && i < copies->n_rows; i++) {
        const Group *group = &groups[i / rows->n_rows];
        gsize donor = (i + 1) % rows->n_rows;
        cw_frame_copy_row(copies, i, rows, i % rows->n_rows);
        for (gsize feature = group->first; feature < group->first + group->count; feature++)
            if (feature < n_numeric)
                cw_frame_numbers(copies, i)[feature] = cw_frame_numbers(rows, donor)[feature];
            else
                cw_frame_codes(copies, i)[feature - n_numeric] =
                    cw_frame_codes(rows, donor)[feature - n_numeric];
    }
    return copies;
}

static gboolean measure_groups(const CwPipeline *pipeline, const CwFrame *rows, GArray *groups,
                               CwJob *job, GError **error)
{
    const CwSchema *schema = rows->schema;
    g_autofree double *before = cw_pipeline_probabilities(pipeline, rows, job, error);
    gsize size = rows->n_rows * schema->n_classes,
          batch =
              CELLS_PER_CALL / (rows->n_rows * (schema->n_numeric + schema->n_categorical) + 1) + 1;
    for (gsize first = 0; before && first < groups->len; first += batch) {
        gsize count = MIN(batch, groups->len - first);
        Group *some = &g_array_index(groups, Group, first);
        g_autoptr(CwFrame) shuffled = shuffle_groups(rows, some, count, error);
        g_autofree double *after =
            shuffled ? cw_pipeline_probabilities(pipeline, shuffled, job, error) : NULL;
        if (!after)
            return FALSE;
        for (gsize i = 0; i < count * size; i++)
            some[i / size].movement += fabs(after[i] - before[i % size]);
    }
    return before != NULL;
}

static void add_groups(GArray *groups, gsize first, gsize count, gsize size)
{
    for (gsize done = 0; done < count; done += size)
        g_array_append_vals(groups, &(Group){first + done, MIN(size, count - done)}, 1);
}

/* The effects of independent features add up as their squares do. */
static void share_out(const Group *groups, gsize count, double *movement)
{
    for (gsize each = 0; each < count; each++) {
        const Group *group = &groups[each];
        for (gsize i = 0; i < group->count; i++)
            movement[group->first + i] += group->movement / sqrt((double)group->count);
    }
}

static int compare_groups(gconstpointer first, gconstpointer second)
{
    const Group *a = first, *b = second;
    return (a->movement < b->movement) - (a->movement > b->movement);
}

gboolean cw_importance_add(const CwPipeline *pipeline, const CwFrame *held_out, double *movement,
                           CwJob *job, GError **error)
{
    gsize n_features = held_out->schema->n_numeric + held_out->schema->n_categorical;
    gsize size = (n_features + MOST_GROUPS - 1) / MOST_GROUPS, n_refined = 0;
    CwRandom random = cw_random_new(held_out->n_rows, "importance");
    g_autoptr(CwJob) unseen = cw_job_part(job, 0);
    g_autoptr(CwFrame) rows = pick_rows(
        held_out, CLAMP(SCORED_ROWS / n_features, FEWEST_ROWS, MOST_ROWS), &random, error);
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(Group));
    g_autoptr(GArray) singles = g_array_new(FALSE, FALSE, sizeof(Group));
    add_groups(groups, 0, n_features, size);
    if (!rows || !measure_groups(pipeline, rows, groups, unseen, error))
        return FALSE;
    g_array_sort(groups, compare_groups);
    const Group *sorted = (const Group *)groups->data;
    for (; size > 1 && n_refined < groups->len && singles->len < MOST_GROUPS; n_refined++)
        add_groups(singles, sorted[n_refined].first, sorted[n_refined].count, 1);
    if (n_refined > 0 && !measure_groups(pipeline, rows, singles, unseen, error))
        return FALSE;
    share_out(sorted + n_refined, groups->len - n_refined, movement);
    share_out((const Group *)singles->data, singles->len, movement);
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
