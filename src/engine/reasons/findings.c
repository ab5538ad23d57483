#include "engine/reasons/findings.h"

#include "engine/base/list.h"
#include "engine/checks/names.h"

#include "engine/base/i18n.h"

#define COLUMNS_UNASKED 2
#define COLUMNS_TRIED 30

static void findings_clear(CwFindings *self)
{
    g_clear_pointer(&self->drivers, cw_drivers_free);
    g_clear_pointer(&self->curve, cw_effect_curve_free);
    g_clear_pointer(&self->row, cw_row_reasons_free);
    g_clear_pointer(&self->segments, g_ptr_array_unref);
    cw_decision_unref(self->decision);
}

CW_DEFINE_SHARED(CwFindings, cw_findings, findings_clear)

int cw_dataset_find_dates(const CwDataset *dataset)
{
    for (guint column = 0; dataset->date < 0 && column < dataset->table->n_columns; column++)
        if (dataset->types[column] == CW_TYPE_DATE)
            return (int)column;
    return dataset->date;
}

gboolean cw_dataset_allows_segments(const CwDataset *dataset, guint column)
{
    return column != dataset->target && (int)column != dataset->id &&
           dataset->types[column] != CW_TYPE_TEXT && dataset->columns[column]->summary.count > 0;
}

gboolean cw_dataset_suggests_segments(const CwDataset *dataset, guint column)
{
    return cw_dataset_allows_segments(dataset, column) &&
           cw_name_is_sensitive(dataset->columns[column]->name);
}

/* Of the categories, the one whose groups differ most surely in false alarms; else any column. */
static const char *find_most_unequal(const CwDecision *decision, const char *except,
                                     const CwJob *job)
{
    const CwDataset *dataset = decision->scores->dataset;
    const char *found = NULL;
    double widest = -2;
    for (guint i = 0, tried = 0;
         i < dataset->table->n_columns && tried < COLUMNS_TRIED && cw_job_check(job, NULL); i++) {
        const char *name = dataset->columns[i]->name;
        if (!cw_dataset_allows_segments(dataset, i) || cw_list_holds(except, name))
            continue;
        gboolean category =
            dataset->types[i] == CW_TYPE_CATEGORICAL && dataset->roles[i] == CW_ROLE_FEATURE;
        g_autoptr(CwSegments) segments = category ? cw_segments_new(decision, name, NULL) : NULL;
        double gap = segments ? cw_segments_gap(segments) : -1;
        tried += category;
        found = gap > widest ? name : found;
        widest = fmax(widest, gap);
    }
    return found;
}

/* The worst blind spot's, then those that a committee would ask about, then the most unequal. */
static const char *choose_columns(const CwFindings *self, const CwJob *job)
{
    const CwDataset *dataset = self->decision->scores->dataset;
    const char *columns = self->n_blind_spots ? self->blind_spots[0].column : NULL;
    guint count = columns != NULL;
    for (guint i = 0; i < dataset->table->n_columns && count < COLUMNS_UNASKED; i++) {
        if (cw_dataset_suggests_segments(dataset, i) &&
            !cw_list_holds(columns, dataset->columns[i]->name)) {
            columns = cw_list_add(columns, dataset->columns[i]->name);
            count++;
        }
    }
    const char *unequal =
        count < COLUMNS_UNASKED ? find_most_unequal(self->decision, columns, job) : NULL;
    return unequal ? cw_list_add(columns, unequal) : columns;
}

static gboolean find_segments(CwFindings *self, const char *by, CwJob *job, GError **error)
{
    self->n_blind_spots = cw_blind_spots_find(self->decision, self->blind_spots, job);
    self->segments =
        cw_segments_list_new(self->decision, by ? by : choose_columns(self, job), job, error);
    return self->segments &&
           (self->segments->len > 0 ||
            cw_fail(error, CW_ERROR_INPUT, _("This figure needs a column to show.")));
}

static gboolean find_row(CwFindings *self, const CwFindRequest *request, CwJob *job, GError **error)
{
    CwRowReasons *row = self->row = cw_row_reasons_new(self->decision, &request->row, job, error);
    return row && (!(request->wanted & CW_FIND_SIMILAR) ||
                   cw_similar_rows_find(&row->similar, self->decision->scores->dataset->frame,
                                        row->effects->rows, row->frame_row, job, error));
}

static gboolean find_drivers(CwFindings *self, CwJob *job, GError **error)
{
    const CwScores *scores = self->decision->scores;
    g_autoptr(CwJob) part = cw_job_part(job, 0.8);
    return (self->drivers = cw_drivers_new(self->decision, part, error)) &&
           (!cw_scores_are_binary(scores) ||
            cw_best_column_find(&self->best_column, scores, job, error));
}

static gboolean find_curve(CwFindings *self, const char *column, CwJob *job, GError **error)
{
    const CwScores *scores = self->decision->scores;
    if (!cw_scores_can_explain(scores, error))
        return FALSE;
    column = column ? column : g_array_index(scores->importance, CwImportance, 0).name;
    return (self->curve = cw_effect_curve_new(scores, column, job, error)) != NULL;
}

static gboolean find_periods(CwFindings *self, CwJob *job, GError **error)
{
    const CwDataset *dataset = self->decision->scores->dataset;
    int column = cw_dataset_find_dates(dataset);
    if (column < 0)
        return cw_fail(error, CW_ERROR_INPUT, _("This figure needs a column of dates."));
    return (self->segments = cw_segments_list_new(self->decision, dataset->columns[column]->name,
                                                  job, error)) != NULL;
}

CwFindings *cw_findings_new(const CwDecision *decision, const CwFindRequest *request, CwJob *job,
                            GError **error)
{
    CwFind wanted = request->wanted;
    g_autoptr(CwFindings) self = g_atomic_rc_box_new0(CwFindings);
    self->decision =
        cw_decision_ref(request->row.prediction ? request->row.prediction->decision : decision);
    self->row_choice = request->row;
    if ((wanted & CW_FIND_ROW && !find_row(self, request, job, error)) ||
        (wanted & CW_FIND_SEGMENTS && !find_segments(self, request->by, job, error)) ||
        (wanted & CW_FIND_PERIODS && !find_periods(self, job, error)) ||
        (wanted & CW_FIND_DRIVERS && !find_drivers(self, job, error)) ||
        (wanted & CW_FIND_CURVE && !find_curve(self, request->column, job, error)))
        return NULL;
    return g_steal_pointer(&self);
}
