#include "engine/handover/predict.h"

#include "engine/study/stages.h"

#include "engine/base/i18n.h"
#include <string.h>

#define CELLS_PER_BATCH 2000000
#define MOST_ROWS_PER_BATCH 65536
#define MOSTLY 0.5

/* The rows that the filters keep: of them all, or with `own` of those that have no class in it. */
static GArray *choose_rows(CwPrediction *self, const CwDataset *own, GError **error)
{
    const CwTable *table = self->table;
    /* For a growing array of the rows, and its copy. */
    if (!cw_check_room(3 * sizeof(guint32) * table->n_rows, error))
        return NULL;
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 row = 0; row < table->n_rows; row++) {
        guint32 label = own ? own->columns[own->target]->codes[row] : CW_MISSING_CODE;
        if (!own || label == CW_MISSING_CODE || own->level_classes[label] == CW_NO_CLASS)
            g_array_append_val(cw_table_keeps(table, row) ? rows : self->unscored, row);
    }
    if (self->unscored->len > 0)
        cw_warn(self->warnings, CW_WARN_FILTERED_OTHER, .table = table->source->name,
                .count = self->unscored->len);
    if (rows->len > 0)
        return g_steal_pointer(&rows);
    g_set_error(
        error, CW_ERROR, CW_ERROR_INPUT,
        self->unscored->len > 0
            ? _("The filter leaves no row of “%s” to label.")
            : _("Every row of “%s” already has a label. Choose a table of new rows to label."),
        table->source->name);
    return NULL;
}

/* The rows, matched to the columns of `dataset`, which may be an outline. */
static CwPrediction *start(const CwDataset *dataset, const CwTable *table, gboolean only_unlabelled,
                           GError **error)
{
    g_autoptr(CwPrediction) self = g_atomic_rc_box_new0(CwPrediction);
    self->table = cw_table_ref(table);
    self->warnings = cw_warnings_new();
    self->unscored = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) rows = choose_rows(self, only_unlabelled ? dataset : NULL, error);
    g_autoptr(CwReadingPlan) plan = cw_reading_plan_new(dataset);
    if (!rows || !(self->match = cw_match_new(plan, table, rows, FALSE, self->warnings, error)) ||
        !cw_warnings_allow_verdict(self->warnings, error))
        return NULL;
    self->n_rows = rows->len;
    self->table_rows = (const guint32 *)cw_match_rows(self->match)->data;
    return g_steal_pointer(&self);
}

static gboolean score_batch(CwPrediction *self, const CwFrame *batch, gsize first, CwJob *job,
                            GError **error)
{
    guint width = cw_policy_n_scores(&self->policy);
    g_autoptr(CwJob) part = cw_job_part(job, (double)batch->n_rows / (double)self->n_rows);
    g_autofree double *scores = cw_pipeline_score(self->policy.pipeline, batch, part, error);
    if (scores)
        memcpy(self->scores + first * width, scores, batch->n_rows * width * sizeof *scores);
    return scores != NULL;
}

static gboolean score_and_check(CwPrediction *self, const CwFrozen *frozen, CwJob *job,
                                GError **error)
{
    const CwSchema *schema = cw_policy_schema(&self->policy);
    gsize step = MIN(CELLS_PER_BATCH / (cw_schema_n_features(schema) + schema->n_classes) + 1,
                     MOST_ROWS_PER_BATCH);
    g_autoptr(CwHistograms) histograms = cw_histograms_new_empty(schema, frozen->histograms->edges);
    g_autoptr(GArray) hashes = g_array_new(FALSE, FALSE, sizeof(guint64));
    gsize n_scores = self->n_rows * cw_policy_n_scores(&self->policy);
    if (!(self->scores = cw_scratch_array(self->table->rows->scratch, double, n_scores, error)))
        return FALSE;
    for (gsize first = 0; first < self->n_rows; first += step) {
        g_autoptr(CwFrame) batch =
            cw_match_frame(self->match, first, MIN(first + step, self->n_rows), error);
        if (!batch || !score_batch(self, batch, first, job, error) ||
            !cw_histograms_add(histograms, batch, job, error))
            return FALSE;
        cw_sketch_sample(batch, self->n_rows, hashes);
    }
    const char *table = self->table->source->name;
    self->drift = cw_histograms_compare(frozen->histograms, histograms, table, self->warnings);
    cw_sketch_warn(frozen->sketch, hashes, MOSTLY, table, self->warnings);
    return TRUE;
}

static gboolean read_ledger(CwPrediction *self, GError **error)
{
    const CwTerms *terms = &self->policy.choices->terms;
    CwLedgerRows rows = {self->policy.outline, self->table, self->table_rows, self->n_rows};
    CwLedgerParts parts = (self->policy.has_values ? CW_LEDGER_STAKES : 0) |
                          (terms->capacity.per ? CW_LEDGER_DATES : 0);
    return cw_ledger_init(&self->ledger, &rows, terms, parts, self->warnings, error);
}

static gboolean find_values(CwPrediction *self, GError **error)
{
    if (!self->policy.by_value)
        return TRUE;
    CwScratch *scratch = self->table->rows->scratch;
    self->values = cw_scratch_array(scratch, double, self->n_rows, error);
    for (gsize row = 0; self->values && row < self->n_rows; row++) {
        cw_scratch_step(scratch, row);
        self->values[row] = cw_ledger_value(&self->ledger, &self->policy.choices->terms, row,
                                            cw_prediction_chance(self, row));
    }
    return self->values != NULL;
}

/* Only these can take up room, and they rank above all the others. */
static CwRanking *rank_flagged(const CwPrediction *self, const double *keys, CwJob *job,
                               GError **error)
{
    gsize count = 0;
    for (gsize row = 0; row < self->n_rows; row++)
        count += self->predicted[row] != 0;
    g_autofree guint32 *rows = cw_try_new(guint32, count, error);
    g_autofree double *own = rows ? cw_try_new(double, count, error) : NULL;
    for (gsize row = 0, place = 0; own && row < self->n_rows; row++) {
        cw_scratch_step(self->table->rows->scratch, row);
        if (self->predicted[row]) {
            rows[place] = row;
            own[place++] = keys[row];
        }
    }
    CwRanking *ranking = own ? cw_ranking_new(own, 1, NULL, 0, count, job, error) : NULL;
    for (gsize rank = 0; ranking && rank < count; rank++)
        ranking->rows[rank] = rows[ranking->rows[rank]];
    return ranking;
}

static gboolean keep_to_capacity(CwPrediction *self, const double *keys, CwJob *job, GError **error)
{
    const CwTerms *terms = &self->policy.choices->terms;
    if (terms->capacity.flags == 0)
        return TRUE;
    g_autoptr(CwRanking) ranking = rank_flagged(self, keys, job, error);
    g_autofree guint8 *barred = ranking ? cw_try_new(guint8, ranking->n_rows, error) : NULL;
    if (!barred || !cw_ledger_bar(&self->ledger, terms, ranking, NULL, barred, error))
        return FALSE;
    for (gsize rank = 0; rank < ranking->n_rows; rank++)
        self->predicted[ranking->rows[rank]] &= !barred[rank];
    return TRUE;
}

static gboolean choose_classes(CwPrediction *self, CwJob *job, GError **error)
{
    if (!find_values(self, error) || !(self->predicted = cw_try_new(guint8, self->n_rows, error)))
        return FALSE;
    const double *keys = self->values ? self->values : self->scores;
    guint width = cw_policy_n_scores(&self->policy);
    g_autofree double *costs = cw_policy_cost_table(&self->policy);
    for (gsize row = 0; row < self->n_rows; row++) {
        cw_scratch_step(self->table->rows->scratch, row);
        self->predicted[row] = width == 1 ? keys[row] >= self->policy.threshold
                                          : cw_cheapest_class(keys + row * width, width, costs);
    }
    if (!keep_to_capacity(self, keys, job, error))
        return FALSE;
    for (gsize row = 0; row < self->n_rows; row++)
        self->class_counts[self->predicted[row]]++;
    return TRUE;
}

static gboolean finish(CwPrediction *self, const CwFrozen *frozen, CwJob *job, GError **error)
{
    gint64 started = g_get_monotonic_time();
    cw_job_set_activity(job, _("Scoring the new rows…"));
    self->policy = cw_policy_copy(&frozen->policy);
    if (!read_ledger(self, error) || !score_and_check(self, frozen, job, error) ||
        !choose_classes(self, job, error))
        return FALSE;
    cw_warnings_extend(self->warnings, frozen->warnings);
    cw_warnings_accept(self->warnings, self->policy.outline->accepted);
    cw_job_record_time(job, "predict", started);
    return TRUE;
}

CwPrediction *cw_frozen_predict(const CwFrozen *frozen, const CwTable *table, CwJob *job,
                                GError **error)
{
    g_autoptr(CwPrediction) self = start(frozen->policy.outline, table, FALSE, error);
    return self && finish(self, frozen, job, error) ? g_steal_pointer(&self) : NULL;
}

static CwPrediction *start_from_study(const CwStudy *study, const CwSource *source, CwCache *cache,
                                      CwJob *job, GError **error)
{
    g_autoptr(CwJob) reading = cw_job_part(job, 0.05), reading_new = cw_job_part(job, 0.05);
    g_autoptr(CwDataset) dataset = cw_study_dataset(study, cache, reading, error);
    if (!dataset)
        return NULL;
    g_autoptr(CwTable) table = source
                                   ? cw_study_read(study, dataset, source, NULL, reading_new, error)
                                   : cw_table_ref(dataset->table);
    return table ? start(dataset, table, !source, error) : NULL;
}

CwPrediction *cw_study_predict(const CwStudy *study, const CwSource *source, CwCache *cache,
                               CwJob *job, GError **error)
{
    /* The new rows come first, so that a missing column is named before any training. */
    g_autoptr(CwPrediction) self = cw_study_can_freeze(study, error)
                                       ? start_from_study(study, source, cache, job, error)
                                       : NULL;
    g_autoptr(CwJob) judging = cw_job_part(job, 0.7), fitting = cw_job_part(job, 0.15),
                     scoring = cw_job_part(job, 0.05);
    if (!self ||
        !(self->decision = cw_study_decision(study, &study->scenario, cache, judging, error)))
        return NULL;
    g_autoptr(CwFrozen) frozen = cw_decision_freeze(self->decision, study, cache, fitting, error);
    return frozen && finish(self, frozen, scoring, error) ? g_steal_pointer(&self) : NULL;
}
