#include "engine/decision/business/action-list.h"

#include "engine/validation/pipeline.h"

#include "engine/base/i18n.h"

static void action_list_clear(CwActionList *self)
{
    cw_decision_unref(self->decision);
    cw_prediction_unref(self->prediction);
    cw_table_unref(self->table);
    g_free(self->actions);
}

CW_DEFINE_SHARED(CwActionList, cw_action_list, action_list_clear)

int cw_dataset_find_id(const CwDataset *dataset, const CwTable *table)
{
    if (dataset->id < 0 || table == dataset->table)
        return dataset->id;
    return cw_table_find_column(table, dataset->columns[dataset->id]->name, NULL);
}

static CwActionList *start(const CwDataset *dataset, const CwTerms *terms, const CwTable *table,
                           gsize room, GError **error)
{
    if (dataset->frame->schema->n_classes != 2) {
        g_set_error(error, CW_ERROR, CW_ERROR_USAGE,
                    _("An action list needs two classes. Choose the positive class."));
        return NULL;
    }
    g_autoptr(CwActionList) self = g_atomic_rc_box_new0(CwActionList);
    *self = (CwActionList){.dataset = dataset,
                           .terms = terms,
                           .table = cw_table_ref(table),
                           .id = cw_dataset_find_id(dataset, table),
                           .actions = cw_try_new(CwAction, room + 1, error)};
    return self->actions ? g_steal_pointer(&self) : NULL;
}

static void add(CwActionList *self, CwAction action, const CwLedger *ledger, gsize row)
{
    const CwTerms *terms = self->terms;
    action.stake = cw_terms_miss_cost(terms) * cw_ledger_stake(ledger, 1, row);
    action.value = cw_ledger_value(ledger, terms, row, action.chance);
    action.row = row;
    self->actions[self->n_actions++] = action;
}

static gboolean put_best_first(CwActionList *self, gboolean by_value, CwJob *job, GError **error)
{
    gsize count = self->n_actions;
    g_autofree double *keys = cw_try_new(double, count + 1, error);
    if (!keys)
        return FALSE;
    for (gsize i = 0; i < count; i++)
        keys[i] = by_value ? self->actions[i].value : self->actions[i].score;
    g_autoptr(CwRanking) ranking = cw_ranking_new(keys, 1, NULL, 0, count, job, error);
    CwAction *sorted = ranking ? cw_try_new(CwAction, count + 1, error) : NULL;
    if (!sorted)
        return FALSE;
    for (gsize rank = 0; rank < count; rank++)
        sorted[rank] = self->actions[ranking->rows[rank]];
    g_free(self->actions);
    self->actions = sorted;
    return TRUE;
}

/* Under a what-if the judged rows may stand for fewer, but a list is of real ones. */
static guint8 *bar_real_rows(const CwDecision *decision, CwJob *job, GError **error)
{
    gsize count = decision->scores->n_rows;
    const CwTerms *terms = &decision->terms;
    g_autofree guint8 *barred = cw_try_new(guint8, count, error);
    if (!barred || terms->capacity.flags == 0 || (terms->prevalence == 0 && terms->volume == 0))
        return g_steal_pointer(&barred);
    g_autoptr(CwRanking) ranking =
        cw_ranking_new(decision->curves->repeats[0].keys, 1, NULL, 0, count, job, error);
    g_autofree guint8 *ranked = ranking ? cw_try_new(guint8, count, error) : NULL;
    if (!ranked ||
        !cw_ledger_bar(cw_decision_ledger(decision), terms, ranking, NULL, ranked, error))
        return NULL;
    for (gsize rank = 0; rank < count; rank++)
        barred[ranking->rows[rank]] = ranked[rank];
    return g_steal_pointer(&barred);
}

CwActionList *cw_action_list_new(const CwDecision *decision, CwJob *job, GError **error)
{
    const CwScores *scores = decision->scores;
    g_autoptr(CwActionList) self =
        start(scores->dataset, &decision->terms, scores->table, scores->n_rows, error);
    g_autofree guint8 *barred = self ? bar_real_rows(decision, job, error) : NULL;
    if (!barred)
        return NULL;
    self->decision = cw_decision_ref(decision);
    self->has_values = cw_scores_have_values(scores, &decision->terms);
    for (gsize row = 0; row < scores->n_rows; row++)
        if (!barred[row] && cw_decision_predicted(decision, 0, row))
            add(self,
                (CwAction){scores->table_rows[row], scores->repeats[0].scores[row],
                           cw_scores_chance(scores, 0, row)},
                cw_decision_ledger(decision), row);
    return put_best_first(self, cw_decision_is_by_value(decision), job, error)
               ? g_steal_pointer(&self)
               : NULL;
}

CwActionList *cw_action_list_new_for_prediction(const CwPrediction *prediction, CwJob *job,
                                                GError **error)
{
    const CwPolicy *policy = &prediction->policy;
    g_autoptr(CwActionList) self = start(policy->outline, &policy->choices->terms,
                                         prediction->table, prediction->class_counts[1], error);
    if (!self)
        return NULL;
    self->prediction = cw_prediction_ref(prediction);
    self->has_values = policy->has_values;
    for (gsize row = 0; row < prediction->n_rows; row++) {
        cw_scratch_step(prediction->table->rows->scratch, row);
        if (prediction->predicted[row])
            add(self,
                (CwAction){prediction->table_rows[row], prediction->scores[row],
                           cw_prediction_chance(prediction, row)},
                &prediction->ledger, row);
    }
    return put_best_first(self, policy->by_value, job, error) ? g_steal_pointer(&self) : NULL;
}
