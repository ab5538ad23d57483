#include "engine/learners/effects.h"

#include <string.h>

/* Where effects nearly cancel, a larger factor would blow them up. */
#define LARGEST_FACTOR 1e3
#define PATH_POINTS 4

void cw_effects_fit(double *effects, gsize count, double total)
{
    double sum = 0, size = 0;
    for (gsize i = 0; i < count; i++) {
        sum += effects[i];
        size += fabs(effects[i]);
    }
    double factor = total / sum;
    gboolean scalable =
        factor >= 0 && factor * size <= fmax(LARGEST_FACTOR * fabs(total), 2 * size);
    for (gsize i = 0; i < count; i++)
        effects[i] = scalable ? effects[i] * factor
                              : effects[i] + (total - sum) * (size > 0 ? fabs(effects[i]) / size
                                                                       : 1.0 / (double)count);
}

/* How much each other class counts against `class`, on the way from the base to the row. */
static void weigh_rivals(const double *base, const double *moves, guint n_classes, guint class,
                         double *weights)
{
    for (guint point = 0; point < PATH_POINTS; point++) {
        double shares[CW_MAX_CLASSES] = {0};
        for (guint k = 0; k < n_classes; k++)
            shares[k] = k == class ? -INFINITY : base[k] + moves[k] * (point + 0.5) / PATH_POINTS;
        cw_normalise_logs(shares, n_classes);
        for (guint k = 0; k < n_classes; k++)
            weights[k] += shares[k] / PATH_POINTS;
    }
}

void cw_effects_from_logs(const double *base_logs, const double *parts, gsize n_features,
                          guint n_classes, guint class, double *effects)
{
    double moves[CW_MAX_CLASSES] = {0}, rivals[CW_MAX_CLASSES] = {0};
    double before[CW_MAX_CLASSES] = {0}, after[CW_MAX_CLASSES] = {0}, sum = 0;
    for (gsize i = 0; i < n_features * n_classes; i++)
        moves[i % n_classes] += parts[i];
    weigh_rivals(base_logs, moves, n_classes, class, rivals);
    for (gsize feature = 0; feature < n_features; feature++) {
        const double *own = parts + feature * n_classes;
        effects[feature] = own[class];
        for (guint k = 0; k < n_classes; k++)
            effects[feature] -= rivals[k] * own[k];
        sum += effects[feature];
    }
    for (guint k = 0; k < n_classes; k++)
        after[k] = (before[k] = base_logs[k]) + moves[k];
    cw_normalise_logs(before, n_classes);
    cw_normalise_logs(after, n_classes);
    double gap = after[class] - before[class];
    double slope = fabs(sum) > 1e-6 && gap / sum > 0 ? fmin(gap / sum, 0.25)
                                                     : before[class] * (1 - before[class]);
    for (gsize feature = 0; feature < n_features; feature++)
        effects[feature] *= slope;
    cw_effects_fit(effects, n_features, gap);
}

/* Row i of the walk has the first i features of `order` from `row`, and the rest from `start`. */
static void fill_walk(CwFrame *walk, const guint32 *order, const CwFrame *background, gsize start,
                      const CwFrame *rows, gsize row)
{
    guint n_numeric = walk->schema->n_numeric;
    cw_frame_copy_row(walk, 0, background, start);
    for (gsize step = 1; step < walk->n_rows; step++) {
        guint32 feature = order[step - 1];
        cw_frame_copy_row(walk, step, walk, step - 1);
        if (feature < n_numeric)
            cw_frame_numbers(walk, step)[feature] = cw_frame_numbers(rows, row)[feature];
        else
            cw_frame_codes(walk, step)[feature - n_numeric] =
                cw_frame_codes(rows, row)[feature - n_numeric];
    }
}

gboolean cw_effects_sample(const CwModelForm *form, gconstpointer model, const CwFrame *background,
                           const CwExplaining *task, GError **error)
{
    const CwSchema *schema = task->rows->schema;
    gsize n_features = cw_schema_n_features(schema), n_classes = schema->n_classes;
    g_autoptr(CwFrame) walk = cw_frame_new(schema, n_features + 1, error);
    g_autofree double *scores = g_new0(double, (n_features + 1) * n_classes);
    g_autofree guint32 *order = g_new(guint32, n_features);
    for (gsize feature = 0; feature < n_features; feature++)
        order[feature] = feature;
    CwRandom random = cw_random_new(0, "effects");
    double share = 1.0 / (double)background->n_rows;
    for (gsize start = 0; walk && start < background->n_rows; start++) {
        cw_random_shuffle(&random, order, n_features);
        for (gsize row = 0; row < task->rows->n_rows; row++) {
            fill_walk(walk, order, background, start, task->rows, row);
            if (!form->predict(model, walk, scores, task->job, error))
                return FALSE;
            const double *own = scores + task->classes[row];
            for (gsize step = 0; step < n_features; step++)
                task->effects[row * n_features + order[step]] +=
                    share * (own[(step + 1) * n_classes] - own[step * n_classes]);
        }
        for (gsize class = 0; class < n_classes; class ++)
            task->base[class] += share * scores[class];
    }
    return walk != NULL;
}

CwFrame *cw_frame_spread_sample(const CwFrame *frame, gsize most, GError **error)
{
    gsize count = MIN(frame->n_rows, most);
    g_autofree guint32 *rows = g_new(guint32, count);
    for (gsize i = 0; i < count; i++)
        rows[i] = (2 * i + 1) * frame->n_rows / (2 * count);
    return cw_frame_select(frame, rows, count, error);
}
