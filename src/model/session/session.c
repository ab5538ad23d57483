#include "model/session/session.h"

#include "engine/base/warnings.h"
#include "engine/study/study-file.h"
#include "engine/study/study-limits.h"
#include "model/session/history.h"

/* In the order in which they follow from one another. */
typedef enum { TABLE, DATASET, SCORES, WORKLIST, INTERVALS, REFERENCE, N_STAGES } Stage;

struct _CwSession {
    GObject parent;
    CwActivity *activity;
    CwHistory *history;
    gboolean held;
    CwSlot *slots[N_STAGES];
    CwRunner *comparison;
    CwDecision *decision;
    gconstpointer withheld; /* scores that stay in their slot, but are not to be shown */
    guint decisions_made;
    CwCell lit_cell;
    gboolean lit;
    CwRowChoice open_row; /* with a reference to its prediction */
};

G_DEFINE_FINAL_TYPE(CwSession, cw_session, G_TYPE_OBJECT)

static guint changed_signal, refused_signal;

static void keep_open_row(CwSession *self, CwRowChoice row)
{
    row.prediction = cw_prediction_ref(row.prediction);
    cw_prediction_unref((CwPrediction *)self->open_row.prediction);
    self->open_row = row;
}

static gpointer read_table(gconstpointer study, CwCache *cache, CwJob *job, GError **error)
{
    return cw_study_table(study, cache, job, error);
}

static gpointer choose_roles(gconstpointer study, CwCache *cache, CwJob *job, GError **error)
{
    return cw_study_dataset(study, cache, job, error);
}

static gpointer score(gconstpointer study, CwCache *cache, CwJob *job, GError **error)
{
    return cw_study_scores(study, &((const CwStudy *)study)->scenario, cache, job, error);
}

typedef struct {
    CwScores *scores;
    CwStudy *study;
} Ranking;

static void ranking_free(Ranking *ranking)
{
    cw_scores_unref(ranking->scores);
    cw_study_unref(ranking->study);
    g_free(ranking);
}

static gpointer rank_rows(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const Ranking *ranking = input;
    return cw_worklist_new(ranking->scores, &ranking->study->terms, job, error);
}

static gpointer find_intervals(gconstpointer decision, CwCache *cache, CwJob *job, GError **error)
{
    return cw_intervals_new(decision, job, error);
}

#define STAGE(work, free_input, free_result, quiet)                                                \
    {                                                                                              \
        CW_LANE_SCENARIO, quiet, work, (GDestroyNotify)(free_input), (GDestroyNotify)(free_result) \
    }

static const CwSlotKind stage_kinds[N_STAGES] = {
    [TABLE] = STAGE(read_table, cw_study_unref, cw_table_unref, FALSE),
    [DATASET] = STAGE(choose_roles, cw_study_unref, cw_dataset_unref, FALSE),
    [SCORES] = STAGE(score, cw_study_unref, cw_scores_unref, FALSE),
    [WORKLIST] = STAGE(rank_rows, ranking_free, cw_worklist_unref, TRUE),
    [INTERVALS] = STAGE(find_intervals, cw_decision_unref, cw_intervals_unref, TRUE),
    [REFERENCE] = STAGE(score, cw_study_unref, cw_scores_unref, FALSE),
};

static const CwChanges stage_changes[N_STAGES] = {
    CW_CHANGED_TABLE, CW_CHANGED_DATASET,   CW_CHANGED_DECISION,
    CW_CHANGED_STATE, CW_CHANGED_INTERVALS, CW_CHANGED_DECISION,
};

/* Takes `key`. TRUE if the stage's result is already that of the study. */
static gboolean request(CwSession *self, Stage stage, char *key, const CwStudy *study)
{
    cw_slot_request(self->slots[stage], key, cw_study_ref(study));
    g_free(key);
    return cw_slot_get_current(self->slots[stage]) != NULL;
}

static void suspend_after(CwSession *self, Stage last_needed)
{
    for (Stage stage = last_needed + 1; stage < N_STAGES; stage++)
        cw_slot_suspend(self->slots[stage]);
}

static void request_reference(CwSession *self, const CwStudy *study)
{
    if (!cw_scenario_resamples(&study->scenario)) {
        cw_slot_reset(self->slots[REFERENCE]);
        return;
    }
    g_autoptr(CwStudy) plain = cw_study_copy(study);
    plain->scenario = cw_scenario_unsampled(study->scenario);
    request(self, REFERENCE, cw_study_scores_key(plain, &plain->scenario), plain);
}

static gboolean has_worklist(CwSession *self, const CwStudy *study)
{
    return !cw_terms_have_case(&study->terms) ||
           cw_worklist_fits(cw_slot_get_result(self->slots[WORKLIST]),
                            cw_slot_get_current(self->slots[SCORES]), &study->terms);
}

/* TRUE if the study needs none, or the one that is in. */
static gboolean request_worklist(CwSession *self, const CwStudy *study)
{
    static const CwStage stage = {"worklist", CW_FEEDS_WORKLIST};
    if (has_worklist(self, study)) {
        cw_slot_suspend(self->slots[WORKLIST]);
        return TRUE;
    }
    Ranking ranking = {cw_scores_ref(cw_slot_get_current(self->slots[SCORES])),
                       cw_study_ref(study)};
    g_autofree char *scores = g_strdup_printf("%p", ranking.scores);
    g_autofree char *key = cw_stage_key(&stage, study, scores);
    cw_slot_request(self->slots[WORKLIST], key, g_memdup2(&ranking, sizeof ranking));
    return FALSE;
}

static void request_intervals(CwSession *self)
{
    /* During a drag they would only take the processor from the drawing. */
    if (self->held) {
        cw_slot_suspend(self->slots[INTERVALS]);
        return;
    }
    g_autofree char *key = g_strdup_printf("%u", self->decisions_made);
    if (!cw_session_get_intervals(self))
        cw_slot_request(self->slots[INTERVALS], key, cw_decision_ref(self->decision));
}

/* It waits for the session's own results, so that none is worked out twice. */
static void request_comparison(CwSession *self, const CwStudy *study)
{
    if (self->held || cw_slot_is_busy(self->slots[INTERVALS]) ||
        cw_slot_is_busy(self->slots[REFERENCE]))
        return;
    g_autoptr(GArray) scenarios =
        cw_study_compared(study, cw_slot_get_current(self->slots[DATASET]));
    CwRunnerRequest request = {
        study,
        scenarios,
        {cw_slot_get_current(self->slots[SCORES]), cw_slot_get_current(self->slots[REFERENCE])},
        cw_session_get_intervals(self),
        study->grid_run || study->pins->len > 0};
    cw_runner_follow(self->comparison, &request);
}

static void start_stale_stages(CwSession *self, const CwStudy *study)
{
    if (!request(self, TABLE, cw_study_table_key(study), study)) {
        suspend_after(self, TABLE);
        cw_runner_suspend(self->comparison);
    } else if (!request(self, DATASET, cw_stage_key(&cw_stage_dataset, study, NULL), study)) {
        suspend_after(self, DATASET);
        cw_runner_suspend(self->comparison);
    } else if (!request(self, SCORES, cw_study_scores_key(study, &study->scenario), study)) {
        suspend_after(self, SCORES);
    } else if (!request_worklist(self, study)) {
        suspend_after(self, WORKLIST);
    } else {
        request_intervals(self);
        request_reference(self, study);
        request_comparison(self, study);
    }
}

static gboolean update_decision(CwSession *self, const CwStudy *study)
{
    const CwScores *scores = cw_slot_get_result(self->slots[SCORES]);
    /* Even dimmed, the old numbers would be the very ones that the warning is about. */
    if (cw_error_warning(cw_slot_get_error(self->slots[SCORES]))) {
        self->withheld = scores;
        gboolean shown = self->decision != NULL;
        g_clear_pointer(&self->decision, cw_decision_unref);
        cw_slot_reset(self->slots[INTERVALS]);
        cw_runner_reset(self->comparison);
        return shown;
    }
    if (scores != self->withheld || cw_slot_get_current(self->slots[SCORES]))
        self->withheld = NULL;
    gboolean has_case = cw_terms_have_case(&study->terms);
    const CwWorklist *worklist = has_case ? cw_slot_get_result(self->slots[WORKLIST]) : NULL;
    /* A capacity's handle follows the pointer at once, and its figures when the rows are ranked. */
    if (!scores || self->withheld ||
        (has_case && !cw_worklist_nearly_fits(worklist, scores, &study->terms)) ||
        (self->decision && self->decision->scores == scores &&
         self->decision->worklist == worklist &&
         cw_terms_equal(&self->decision->terms, &study->terms)))
        return FALSE;
    if (!self->decision || self->decision->scores->dataset != scores->dataset)
        self->lit = FALSE;
    CwDecision *decision = worklist ? cw_decision_new_on_worklist(worklist, &study->terms)
                                    : cw_decision_new(scores, &study->terms);
    cw_decision_unref(self->decision);
    self->decision = decision;
    self->decisions_made++;
    return TRUE;
}

static void advance(CwSession *self, CwChanges changes)
{
    const CwStudy *study = cw_session_get_study(self);
    if (update_decision(self, study))
        changes |= CW_CHANGED_DECISION;
    start_stale_stages(self, study);
    g_signal_emit(self, changed_signal, 0, changes | CW_CHANGED_STATE);
}

static void on_stage_finished(CwSlot *slot, CwSession *self)
{
    for (Stage stage = 0; stage < N_STAGES; stage++)
        if (self->slots[stage] == slot)
            advance(self, stage_changes[stage]);
}

static void on_comparison_changed(CwSession *self)
{
    g_signal_emit(self, changed_signal, 0, CW_CHANGED_COMPARISON);
}

void cw_session_open(CwSession *self, const CwStudy *study)
{
    g_clear_pointer(&self->history, cw_history_free);
    self->history = cw_history_new(study);
    self->held = FALSE;
    g_clear_pointer(&self->decision, cw_decision_unref);
    for (Stage stage = 0; stage < N_STAGES; stage++)
        cw_slot_reset(self->slots[stage]);
    cw_runner_reset(self->comparison);
    keep_open_row(self, (CwRowChoice){0});
    advance(self, CW_CHANGED_ALL);
}

const CwStudy *cw_session_get_study(CwSession *self)
{
    return self->history ? cw_history_current(self->history) : NULL;
}

static void follow_edit(CwSession *self)
{
    if (self->open_row.prediction)
        keep_open_row(self, (CwRowChoice){0});
    cw_activity_resume(self->activity);
    advance(self, CW_CHANGED_STUDY);
}

void cw_session_commit(CwSession *self, const CwStudy *study)
{
    g_autoptr(GError) error = NULL;
    if (!cw_study_check_limits(study, &error))
        g_signal_emit(self, refused_signal, 0, error->message);
    else if (cw_history_push(self->history, study))
        follow_edit(self);
}

void cw_session_keep_zoom(CwSession *self, const CwExtent *zoom)
{
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_kept_study(self));
    study->zoom = *zoom;
    cw_history_amend(self->history, study);
    g_signal_emit(self, changed_signal, 0, CW_CHANGED_STUDY);
}

void cw_session_hold(CwSession *self, gboolean held)
{
    if (!self->history || self->held == held)
        return;
    self->held = held;
    cw_history_hold(self->history, held);
    if (!held)
        advance(self, 0);
}

gboolean cw_session_is_held(CwSession *self)
{
    return self->held;
}

gboolean cw_session_can_step(CwSession *self, int direction)
{
    return self->history && cw_history_can_step(self->history, direction);
}

const CwSetting *cw_session_peek_step(CwSession *self, int direction)
{
    return cw_session_can_step(self, direction)
               ? cw_settings_edited(cw_history_current(self->history),
                                    cw_history_peek(self->history, direction))
               : NULL;
}

void cw_session_step(CwSession *self, int direction)
{
    if (self->history && cw_history_step(self->history, direction))
        follow_edit(self);
}

void cw_session_set_presenting(CwSession *self, gboolean presenting)
{
    if (!self->history)
        return;
    cw_history_set_in_room(self->history, presenting);
    follow_edit(self);
}

const CwStudy *cw_session_get_what_if(CwSession *self)
{
    return self->history ? cw_history_what_if(self->history) : NULL;
}

const CwStudy *cw_session_get_kept_study(CwSession *self)
{
    return self->history ? cw_history_kept(self->history) : NULL;
}

void cw_session_resume(CwSession *self)
{
    if (self->history)
        follow_edit(self);
}

CwActivity *cw_session_get_activity(CwSession *self)
{
    return self->activity;
}

static const GError *error_up_to(CwSession *self, Stage last)
{
    for (Stage stage = 0; stage <= last; stage++)
        if (cw_slot_get_error(self->slots[stage]))
            return cw_slot_get_error(self->slots[stage]);
    return NULL;
}

const GError *cw_session_get_error(CwSession *self)
{
    return error_up_to(self, WORKLIST);
}

const CwTable *cw_session_get_table(CwSession *self)
{
    return error_up_to(self, TABLE) ? NULL : cw_slot_get_result(self->slots[TABLE]);
}

const CwDataset *cw_session_get_dataset(CwSession *self)
{
    return error_up_to(self, DATASET) ? NULL : cw_slot_get_result(self->slots[DATASET]);
}

gboolean cw_session_has_current_dataset(CwSession *self)
{
    return cw_slot_get_current(self->slots[DATASET]) != NULL;
}

const CwDecision *cw_session_get_decision(CwSession *self)
{
    return self->decision;
}

gboolean cw_session_has_current_scores(CwSession *self)
{
    return cw_slot_get_current(self->slots[SCORES]) != NULL;
}

gboolean cw_session_has_current_decision(CwSession *self)
{
    return cw_slot_get_current(self->slots[SCORES]) &&
           has_worklist(self, cw_session_get_study(self));
}

gboolean cw_session_is_stale(CwSession *self)
{
    return self->held ? !cw_slot_get_current(self->slots[SCORES])
                      : !cw_session_has_current_decision(self);
}

gboolean cw_session_is_at_rest(CwSession *self)
{
    return !self->held && cw_session_has_current_decision(self);
}

const CwScores *cw_session_get_reference(CwSession *self)
{
    if (!self->decision || !cw_scenario_resamples(&self->decision->scores->scenario))
        return NULL;
    const CwScores *reference = cw_slot_get_result(self->slots[REFERENCE]);
    if (!reference || cw_slot_get_current(self->slots[REFERENCE]))
        return reference;
    /* While the next one is found, the last still serves if only the sampler has changed. */
    CwScenario plain = cw_scenario_unsampled(self->decision->scores->scenario);
    return reference->dataset == self->decision->scores->dataset &&
                   cw_scenario_equal(&plain, &reference->scenario)
               ? reference
               : NULL;
}

const CwIntervals *cw_session_get_bands(CwSession *self)
{
    const CwIntervals *intervals = cw_slot_get_result(self->slots[INTERVALS]);
    return intervals && intervals->decision->scores == self->decision->scores &&
                   intervals->decision->terms.prevalence == self->decision->terms.prevalence
               ? intervals
               : NULL;
}

const CwIntervals *cw_session_get_intervals(CwSession *self)
{
    const CwIntervals *intervals = cw_slot_get_result(self->slots[INTERVALS]);
    return intervals && intervals->decision == self->decision ? intervals : NULL;
}

CwRunner *cw_session_get_comparison(CwSession *self)
{
    return self->comparison;
}

CwAssessment cw_session_assess(CwSession *self)
{
    CwRunner *runner = self->comparison;
    gboolean whole = cw_runner_is_current(runner, cw_session_get_study(self)) &&
                     cw_runner_count_done(runner) == cw_runner_count_wanted(runner);
    return cw_assess(self->decision, cw_session_get_intervals(self),
                     whole ? cw_runner_get_comparison(runner) : NULL);
}

static GPtrArray *dup_warnings(CwSession *self, gboolean of_table)
{
    g_autoptr(GPtrArray) all = cw_warnings_new();
    const CwStudy *study = cw_session_get_study(self);
    const CwDataset *dataset = cw_session_get_dataset(self);
    const GError *error = cw_session_get_error(self);
    if (dataset)
        cw_dataset_warn(dataset, study->scenario.score_column != NULL, all);
    if (cw_error_warning(error))
        cw_warnings_add(all, cw_error_warning(error));
    if (!error && self->decision && self->decision->scores->dataset == dataset)
        cw_decision_warn_with_scores(self->decision, all);
    cw_intervals_warn(error || !self->decision ? NULL : cw_session_get_bands(self), all);
    cw_study_warn_of_version(study, all);

    GPtrArray *wanted = cw_warnings_new();
    for (guint i = 0; i < all->len; i++) {
        const CwWarning *warning = all->pdata[i];
        if ((warning->accepted || cw_warning_info(warning)->topic != CW_ABOUT_SCENARIO) == of_table)
            cw_warnings_add(wanted, warning);
    }
    return wanted;
}

GPtrArray *cw_session_dup_table_warnings(CwSession *self)
{
    return dup_warnings(self, TRUE);
}

GPtrArray *cw_session_dup_scenario_warnings(CwSession *self)
{
    return dup_warnings(self, FALSE);
}

void cw_session_light_cell(CwSession *self, const CwCell *cell)
{
    self->lit = cell != NULL;
    if (cell)
        self->lit_cell = *cell;
    g_signal_emit(self, changed_signal, 0, CW_CHANGED_LIT_CELL);
}

const CwCell *cw_session_get_lit_cell(CwSession *self)
{
    return self->lit && self->decision ? &self->lit_cell : NULL;
}

void cw_session_open_row(CwSession *self, const CwRowChoice *row)
{
    keep_open_row(self, *row);
    g_signal_emit(self, changed_signal, 0, CW_CHANGED_OPEN_ROW);
}

CwRowChoice cw_session_get_open_row(CwSession *self)
{
    return self->open_row;
}

static void cw_session_finalize(GObject *object)
{
    CwSession *self = CW_SESSION(object);
    keep_open_row(self, (CwRowChoice){0});
    for (Stage stage = 0; stage < N_STAGES; stage++)
        g_object_unref(self->slots[stage]);
    g_object_unref(self->comparison);
    cw_decision_unref(self->decision);
    g_clear_pointer(&self->history, cw_history_free);
    g_object_unref(self->activity);
    G_OBJECT_CLASS(cw_session_parent_class)->finalize(object);
}

static void cw_session_class_init(CwSessionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = cw_session_finalize;
    changed_signal = g_signal_new("changed", CW_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
    refused_signal = g_signal_new("refused", CW_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void cw_session_init(CwSession *self)
{
}

CwSession *cw_session_new(CwEngine *engine)
{
    CwSession *self = g_object_new(CW_TYPE_SESSION, NULL);
    self->activity = cw_activity_new(engine);
    self->comparison = cw_runner_new(self->activity);
    g_signal_connect_object(self->comparison, "changed", G_CALLBACK(on_comparison_changed), self,
                            G_CONNECT_SWAPPED);
    for (Stage stage = 0; stage < N_STAGES; stage++) {
        self->slots[stage] = cw_activity_new_slot(self->activity, &stage_kinds[stage]);
        g_signal_connect_object(self->slots[stage], "finished", G_CALLBACK(on_stage_finished), self,
                                0);
    }
    return self;
}
