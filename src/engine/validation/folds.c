#include "engine/validation/folds.h"

#include "engine/base/warnings.h"

#include "engine/base/i18n.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How many rows, or groups, hold a class; counting stops at `enough`. */
static guint count_units(const CwPart *part, guint class, guint enough)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (gsize row = 0; row < part->n_rows && g_hash_table_size(seen) < enough; row++)
        if (part->labels[row] == class)
            g_hash_table_add(
                seen, GSIZE_TO_POINTER(part->groups.of_row ? part->groups.of_row[row] : row));
    return g_hash_table_size(seen);
}

guint cw_folds_possible(const CwPart *part, guint wanted, GPtrArray *warnings, GError **error)
{
    const CwSchema *schema = part->frame->schema;
    guint fewest = wanted;
    const char *label = NULL;
    for (guint class = 0; class < schema->n_classes; class ++) {
        guint units = count_units(part, class, fewest);
        if (units < fewest && (units > 0 || schema->n_classes == 2)) {
            fewest = units;
            label = schema->classes[class];
        }
    }
    gsize all_units = part->groups.of_row ? part->groups.count : part->n_rows;
    if (fewest < 2 && (schema->n_classes == 2 || all_units < 2)) {
        g_set_error(
            error, CW_ERROR, CW_ERROR_INPUT,
            part->groups.of_row
                ? _("The class “%s” is in fewer than two groups of the training rows, so it cannot be both learned from and judged.")
                : _("The class “%s” has fewer than two training rows, so it cannot be both learned from and judged."),
            label);
        return 0;
    }
    fewest = MAX(fewest, 2);
    if (fewest < wanted && warnings)
        cw_warn(warnings,
                part->groups.of_row ? CW_WARN_FEW_GROUPS_FOR_FOLDS : CW_WARN_FEW_ROWS_FOR_FOLDS,
                .class = label, .total = wanted, .count = fewest);
    return fewest;
}

/* Each class goes on round the folds from where the last one stopped, so their sizes stay level. */
static void deal_rows(const CwPart *part, guint n_folds, CwRandom *random, guint32 *order,
                      guint16 *folds)
{
    gsize next[CW_MAX_CLASSES], dealt = 0;
    cw_part_count_classes(part, next);
    for (guint class = 0; class < part->frame->schema->n_classes; class ++) {
        gsize count = next[class];
        next[class] = dealt;
        dealt += count;
    }
    for (gsize row = 0; row < part->n_rows; row++)
        order[row] = row;
    cw_random_shuffle(random, order, part->n_rows);
    for (gsize i = 0; i < part->n_rows; i++)
        folds[order[i]] = next[part->labels[order[i]]]++ % n_folds;
}

/* Each copy joins the fold of its set's first row. FALSE if that leaves a fold without a class. */
static gboolean join_copies(const CwPart *part, guint n_folds, guint32 *fold_of_set, guint16 *folds)
{
    guint n_classes = part->frame->schema->n_classes;
    g_autofree guint8 *before = g_new0(guint8, 2UL * n_folds * n_classes);
    guint8 *after = before + (gsize)n_folds * n_classes;
    memset(fold_of_set, 0xff, part->groups.count * sizeof *fold_of_set);
    for (gsize row = 0; row < part->n_rows; row++) {
        guint32 *fold = &fold_of_set[part->groups.of_row[row]];
        before[folds[row] * n_classes + part->labels[row]] = TRUE;
        folds[row] = *fold = *fold == G_MAXUINT32 ? folds[row] : *fold;
        after[folds[row] * n_classes + part->labels[row]] = TRUE;
    }
    return memcmp(before, after, (gsize)n_folds * n_classes) == 0;
}

typedef struct {
    double weight;     /* the shares of their classes that its rows make up */
    guint32 first_row; /* plus 1; the others follow through `next_rows` */
} Group;

static int compare_groups(const void *first, const void *second)
{
    const Group *a = first, *b = second;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return a->first_row < b->first_row ? -1 : 1;
}

/* `loads` has a row per fold: its share of each class, then the sum of those. */
static guint emptiest_fold(const CwPart *part, const Group *group, const guint32 *next_rows,
                           const gsize *counts, const double *loads, guint n_folds)
{
    guint n_classes = part->frame->schema->n_classes, best = 0;
    double least = INFINITY;
    for (guint fold = 0; fold < n_folds; fold++) {
        const double *load = loads + (gsize)fold * (n_classes + 1);
        double crowding = 1e-6 * group->weight * load[n_classes];
        for (guint32 row = group->first_row; row; row = next_rows[row - 1])
            crowding += load[part->labels[row - 1]] / counts[part->labels[row - 1]];
        if (crowding < least) {
            least = crowding;
            best = fold;
        }
    }
    return best;
}

/* The weightiest groups first, give or take the seed, each to the fold with least of its classes.
 */
static gboolean deal_groups(const CwPart *part, guint n_folds, CwRandom *random, guint32 *next_rows,
                            guint16 *folds, GError **error)
{
    g_autofree Group *groups = cw_try_new(Group, part->groups.count, error);
    if (!groups)
        return FALSE;
    gsize counts[CW_MAX_CLASSES], n_classes = part->frame->schema->n_classes;
    cw_part_count_classes(part, counts);
    for (gsize row = 0; row < part->n_rows; row++) {
        Group *group = &groups[part->groups.of_row[row]];
        group->weight += 1.0 / counts[part->labels[row]];
        next_rows[row] = group->first_row;
        group->first_row = row + 1;
    }
    for (gsize i = 0; i < part->groups.count; i++)
        groups[i].weight *= 1 + cw_random_uniform(random);
    qsort(groups, part->groups.count, sizeof(Group), compare_groups);

    g_autofree double *loads = g_new0(double, n_folds *(n_classes + 1));
    for (const Group *group = groups; group < groups + part->groups.count; group++) {
        guint fold = emptiest_fold(part, group, next_rows, counts, loads, n_folds);
        double *load = loads + fold * (n_classes + 1);
        for (guint32 row = group->first_row; row; row = next_rows[row - 1]) {
            guint class = part->labels[row - 1];
            folds[row - 1] = fold;
            load[class] += 1.0 / counts[class];
            load[n_classes] += 1.0 / counts[class];
        }
    }
    return TRUE;
}

guint16 *cw_folds_deal(const CwPart *part, guint n_folds, CwRandom random, GError **error)
{
    g_autofree guint16 *folds = cw_try_new(guint16, part->n_rows, error);
    g_autofree guint32 *scratch = folds ? cw_try_new(guint32, part->n_rows, error) : NULL;
    if (!scratch)
        return NULL;
    const CwGroups *groups = &part->groups;
    gboolean dealt = !groups->of_row || groups->only_copies;
    if (dealt)
        deal_rows(part, n_folds, &random, scratch, folds);
    if (dealt && groups->of_row)
        dealt = join_copies(part, n_folds, scratch, folds);
    if (!dealt && !deal_groups(part, n_folds, &random, scratch, folds, error))
        return NULL;
    return g_steal_pointer(&folds);
}
