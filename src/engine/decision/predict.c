#include "engine/decision/predict.h"

#include "engine/base/warnings.h"
#include "engine/study/stages.h"
#include "engine/validation/final-model.h"

#include "engine/base/i18n.h"

static void prediction_clear(CwPrediction *self)
{
    cw_decision_unref(self->decision);
    cw_frame_unref(self->frame);
    cw_final_model_unref(self->model);
    cw_table_unref(self->table);
    g_free(self->table_rows);
    g_array_unref(self->unscored);
    g_free(self->scores);
    cw_ledger_clear(&self->ledger);
    g_free(self->values);
    g_free(self->predicted);
    g_ptr_array_unref(self->warnings);
}

CW_DEFINE_SHARED(CwPrediction, cw_prediction, prediction_clear)

/* All the rows of `table`, or with a `target` those that have no class in it. */
static GArray *rows_to_label(const CwTable *table, const CwColumn *target,
                             const guint8 *level_classes)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 row = 0; row < table->n_rows; row++)
        if (!target || target->codes[row] == CW_MISSING_CODE ||
            level_classes[target->codes[row]] == CW_NO_CLASS)
            g_array_append_val(rows, row);
    return rows;
}

static void set_filtered_aside(CwPrediction *self, GArray *rows)
{
    guint32 *each = (guint32 *)rows->data;
    guint count = 0;
    for (guint i = 0; i < rows->len; i++) {
        if (cw_table_keeps(self->table, each[i]))
            each[count++] = each[i];
        else
            g_array_append_val(self->unscored, each[i]);
    }
    g_array_set_size(rows, count);
    if (self->unscored->len > 0)
        cw_warn(self->warnings, CW_WARN_FILTERED_OTHER, .table = self->table->source->name,
                .count = self->unscored->len);
}

static CwFrame *read_new_rows(CwPrediction *self, const CwStudy *study, const CwDataset *dataset,
                              const CwSource *source, CwJob *job, GError **error)
{
    self->table = source ? cw_study_read(study, dataset, source, NULL, job, error)
                         : cw_table_ref(dataset->table);
    /* For a growing array of the rows, and its copy. */
    if (!self->table || !cw_check_room(3 * sizeof(guint32) * self->table->n_rows, error))
        return NULL;
    g_autoptr(GArray) rows = rows_to_label(
        self->table, source ? NULL : dataset->columns[dataset->target], dataset->level_classes);
    if (rows->len == 0) {
        g_set_error(
            error, CW_ERROR, CW_ERROR_INPUT,
            _("Every row of “%s” already has a label. Choose a table of new rows to label."),
            self->table->source->name);
        return NULL;
    }
    set_filtered_aside(self, rows);
    if (rows->len == 0) {
        g_set_error(error, CW_ERROR, CW_ERROR_INPUT,
                    _("The filter leaves no row of “%s” to label."), self->table->source->name);
        return NULL;
    }
    self->n_rows = rows->len;
    self->table_rows = g_memdup2(rows->data, rows->len * sizeof(guint32));
    g_autoptr(CwFrame) frame =
        cw_dataset_match(dataset, self->table, rows, FALSE, NULL, self->warnings, error);
    return frame && cw_warnings_allow_verdict(self->warnings, error) ? g_steal_pointer(&frame)
                                                                     : NULL;
}

static gboolean decide(CwPrediction *self, const CwStudy *study, CwCache *cache, CwJob *job,
                       GError **error)
{
    g_autoptr(CwJob) judging = cw_job_part(job, 0.7);
    self->decision = cw_study_decision(study, &study->scenario, cache, judging, error);
    if (!self->decision)
        return FALSE;
    cw_decision_warn_with_scores(self->decision, self->warnings);
    return TRUE;
}

static gboolean read_ledger(CwPrediction *self, GError **error)
{
    const CwDecision *decision = self->decision;
    const CwTerms *terms = &decision->terms;
    CwLedgerRows rows = {decision->scores->dataset, self->table, self->table_rows, self->n_rows};
    CwLedgerParts parts = (cw_scores_have_values(decision->scores, terms) ? CW_LEDGER_STAKES : 0) |
                          (terms->capacity.per ? CW_LEDGER_DATES : 0);
    return cw_ledger_init(&self->ledger, &rows, terms, parts, self->warnings, error);
}

static gboolean find_values(CwPrediction *self, GError **error)
{
    if (!cw_decision_is_by_value(self->decision))
        return TRUE;
    self->values = cw_try_new(double, self->n_rows, error);
    for (gsize row = 0; self->values && row < self->n_rows; row++)
        self->values[row] = cw_ledger_value(&self->ledger, &self->decision->terms, row,
                                            cw_score_correct(self->scores[row], self->correction));
    return self->values != NULL;
}

static gboolean keep_to_capacity(CwPrediction *self, const double *keys, CwJob *job, GError **error)
{
    const CwTerms *terms = &self->decision->terms;
    if (terms->capacity.flags == 0)
        return TRUE;
    g_autoptr(CwRanking) ranking = cw_ranking_new(keys, 1, NULL, 0, self->n_rows, job, error);
    g_autofree guint8 *barred = ranking ? cw_try_new(guint8, self->n_rows, error) : NULL;
    if (!barred || !cw_ledger_bar(&self->ledger, terms, ranking, NULL, barred, error))
        return FALSE;
    for (gsize rank = 0; rank < self->n_rows; rank++)
        self->predicted[ranking->rows[rank]] &= !barred[rank];
    return TRUE;
}

static gboolean choose_classes(CwPrediction *self, CwJob *job, GError **error)
{
    if (!find_values(self, error) || !(self->predicted = cw_try_new(guint8, self->n_rows, error)))
        return FALSE;
    const double *keys = self->values ? self->values : self->scores;
    for (gsize row = 0; row < self->n_rows; row++)
        self->predicted[row] =
            cw_decision_apply(self->decision, keys + row * self->decision->scores->n_columns);
    if (!keep_to_capacity(self, keys, job, error))
        return FALSE;
    for (gsize row = 0; row < self->n_rows; row++)
        self->class_counts[self->predicted[row]]++;
    return TRUE;
}

static gboolean label_rows(CwPrediction *self, const CwStudy *study, const CwFrame *frame,
                           CwCache *cache, CwJob *job, GError **error)
{
    const CwScores *scores = self->decision->scores;
    gint64 started = g_get_monotonic_time();
    cw_job_set_activity(job, _("Labelling the new rows…"));
    g_autoptr(CwJob) fitting = cw_job_part(job, 0.15);
    g_autoptr(CwJob) scoring = cw_job_part(job, 0.05);
    g_autoptr(CwFinalModel) model =
        cw_study_final_model(study, &study->scenario, scores->dataset, cache, fitting, error);
    if (!model)
        return FALSE;
    self->model = cw_final_model_ref(model);
    self->frame = cw_frame_ref(frame);
    cw_warnings_extend(self->warnings, model->warnings);
    self->scores = cw_pipeline_score(model->pipeline, frame, scoring, error);
    self->correction = cw_pipeline_correction(model->pipeline);
    if (!self->scores || !choose_classes(self, scoring, error))
        return FALSE;
    cw_job_record_time(job, "predict", started);
    return TRUE;
}

CwPrediction *cw_study_predict(const CwStudy *study, const CwSource *source, CwCache *cache,
                               CwJob *job, GError **error)
{
    if (study->scenario.score_column) {
        g_set_error(
            error, CW_ERROR, CW_ERROR_INPUT,
            _("These scores come from a model trained elsewhere, so there is none here to label new rows with."));
        return NULL;
    }
    g_autoptr(CwPrediction) self = g_atomic_rc_box_new0(CwPrediction);
    self->warnings = cw_warnings_new();
    self->unscored = g_array_new(FALSE, FALSE, sizeof(guint32));
    /* The new rows come first, so that a missing column is named before any training. */
    g_autoptr(CwJob) reading = cw_job_part(job, 0.05);
    g_autoptr(CwJob) reading_new = cw_job_part(job, 0.05);
    g_autoptr(CwDataset) dataset = cw_study_dataset(study, cache, reading, error);
    g_autoptr(CwFrame) frame =
        dataset ? read_new_rows(self, study, dataset, source, reading_new, error) : NULL;
    if (!frame || !decide(self, study, cache, job, error) || !read_ledger(self, error) ||
        !label_rows(self, study, frame, cache, job, error))
        return NULL;
    cw_warnings_accept(self->warnings, dataset->accepted);
    return g_steal_pointer(&self);
}
