#include "engine/validation/confidence.h"

#include "engine/base/warnings.h"
#include "engine/checks/names.h"
#include "engine/metrics/delong.h"
#include "engine/table/classes.h"

#include <math.h>

#define MIN_ROWS 20

static gboolean looks_like_confidence(const CwDataset *dataset, const CwColumn *column,
                                      gboolean *looks, GError **error)
{
    const CwFrame *frame = dataset->frame;
    if (!column->numbers || !(column->summary.min >= 0.5 && column->summary.max <= 1) ||
        column->summary.distinct < 3 || frame->n_rows < MIN_ROWS)
        return TRUE;
    g_autofree double *scores = cw_try_new(double, frame->n_rows, error);
    g_autofree guint8 *labels = scores ? cw_try_new(guint8, frame->n_rows, error) : NULL;
    gsize count = 0;
    for (gsize row = 0; labels && row < frame->n_rows; row++) {
        scores[count] = column->numbers[dataset->table_rows[row]];
        labels[count] = frame->labels[row];
        count += !isnan(scores[count]);
    }
    if (count == 0)
        return labels != NULL;
    g_autoptr(CwRanking) ranking = cw_ranking_new(scores, 1, labels, 1, count, NULL, error);
    g_autoptr(CwCurve) curve = ranking ? cw_curve_new(ranking, error) : NULL;
    *looks = curve && curve->roc_auc - CW_NORMAL_95 * cw_delong_error(curve) <= 0.5;
    return curve != NULL;
}

/* The class that a cell names, or CW_NO_CLASS. */
static guint class_in(const CwDataset *dataset, const CwColumn *column, gsize row)
{
    g_autofree char *text = cw_column_cell_text(column, row);
    int level = cw_labels_find(dataset->columns[dataset->target]->levels, text);
    return level < 0 ? CW_NO_CLASS : dataset->level_classes[level];
}

static gboolean holds_classes(const CwDataset *dataset, const CwColumn *column)
{
    if (column->summary.distinct == 0 || column->summary.distinct > 2)
        return FALSE;
    for (gsize row = 0; row < dataset->frame->n_rows; row++)
        if (class_in(dataset, column, dataset->table_rows[row]) == CW_NO_CLASS)
            return FALSE;
    return TRUE;
}

/* One that is called a prediction, or else the only one that spells out the target's own words. */
static const CwColumn *find_predicted(const CwDataset *dataset)
{
    const CwColumn *found[2] = {NULL};
    guint counts[2] = {0};
    for (guint index = 0; index < dataset->table->n_columns; index++) {
        const CwColumn *column = dataset->columns[index];
        gboolean named = cw_name_is_prediction(column->name);
        if (index != dataset->target && (named || column->codes) &&
            holds_classes(dataset, column)) {
            found[named] = column;
            counts[named]++;
        }
    }
    return counts[counts[TRUE] > 0] == 1 ? found[counts[TRUE] > 0] : NULL;
}

gboolean cw_confidence_mend(const CwDataset *dataset, const char *column, const CwPart *part,
                            double *scores, GPtrArray *warnings, GError **error)
{
    int index = cw_table_find_column(dataset->table, column, NULL);
    gboolean looks = FALSE;
    if (index >= 0 && !looks_like_confidence(dataset, dataset->columns[index], &looks, error))
        return FALSE;
    if (!looks)
        return TRUE;
    CwWarning warning = {CW_WARN_CONFIDENCE, dataset->columns[index]->name,
                         dataset->frame->schema->classes[1]};
    const CwColumn *own = find_predicted(dataset);
    const CwColumn *predicted = own ? cw_part_column(part, own->name, NULL) : NULL;
    if (predicted && !cw_accepted_covers(dataset->accepted, "confidence-score", warning.column)) {
        warning.kind = CW_WARN_CONFIDENCE_CONVERTED;
        warning.other = predicted->name;
        for (gsize row = 0; row < part->n_rows; row++)
            if (class_in(dataset, predicted, part->table_rows[row]) != 1)
                scores[row] = 1 - scores[row];
    }
    cw_warnings_add(warnings, &warning);
    return TRUE;
}
