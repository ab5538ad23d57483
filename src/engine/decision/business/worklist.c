#include "engine/decision/business/worklist.h"

#include "engine/base/warnings.h"

#include "engine/base/i18n.h"
#include <string.h>

static void worklist_clear(CwWorklist *self)
{
    cw_curves_unref(self->curves);
    cw_ledger_clear(&self->ledger);
    cw_terms_clear(&self->terms);
    cw_scores_unref(self->scores);
    g_ptr_array_unref(self->warnings);
}

CW_DEFINE_SHARED(CwWorklist, cw_worklist, worklist_clear)

static const char *leaking_cost(const CwDataset *dataset)
{
    for (const CwCostColumn *cost = dataset->costs; cost < dataset->costs + 2; cost++)
        if (cost->leaks)
            return dataset->columns[cost->column]->name;
    return NULL;
}

gboolean cw_scores_have_values(const CwScores *scores, const CwTerms *terms)
{
    return cw_scores_are_binary(scores) && scores->are_probabilities &&
           cw_terms_have_costs(terms) &&
           (!leaking_cost(scores->dataset) || terms->flag_by == CW_FLAG_BY_VALUE);
}

static gboolean ranks_by_value(const CwScores *scores, const CwTerms *terms)
{
    return cw_terms_want_values(terms) && cw_scores_have_values(scores, terms);
}

static gboolean check_terms(const CwScores *scores, const CwTerms *terms, GError **error)
{
    gboolean timed = scores->dataset->date >= 0 || terms->volume > 0;
    if (!cw_scores_are_binary(scores))
        return cw_fail(
            error, CW_ERROR_USAGE,
            _("A business case needs two classes. Choose the positive class, or take the business case away."));
    if (terms->flag_by == CW_FLAG_BY_VALUE && !cw_terms_have_costs(terms))
        return cw_fail(
            error, CW_ERROR_USAGE,
            _("Ranking by value needs costs. Give the cost of a miss, or rank by score."));
    if (terms->per && !timed)
        return cw_fail(
            error, CW_ERROR_USAGE,
            _("Results per period need a column of dates (--date), or the volume of rows in such a period (--volume)."));
    if (terms->capacity.per && !timed)
        return cw_fail(
            error, CW_ERROR_USAGE,
            _("A capacity per period needs a column of dates (--date), or the volume of rows in such a period (--volume)."));
    return terms->volume == 0 || terms->per || terms->capacity.per ||
           cw_fail(
               error, CW_ERROR_USAGE,
               _("A volume needs its period. Say whether it is per day, week, month, quarter or year."));
}

typedef struct {
    const CwWorklist *worklist;
    const CwLedger *inner; /* of the folds within the training rows */
} Making;

static const CwLedger *ledger_of(const Making *making, const CwScores *scores)
{
    return scores == making->worklist->scores ? &making->worklist->ledger : making->inner;
}

static void rank_by_value(const CwScores *scores, guint repeat, double *keys, gconstpointer data)
{
    const Making *making = data;
    const CwLedger *ledger = ledger_of(making, scores);
    const CwTerms terms = making->worklist->terms;
    for (gsize row = 0; row < scores->n_rows; row++)
        keys[row] = cw_ledger_value(ledger, &terms, row, cw_scores_chance(scores, repeat, row));
}

static void price(const CwScores *scores, double *stakes, gconstpointer data)
{
    const CwLedger *ledger = ledger_of(data, scores);
    for (gsize row = 0; row < scores->n_rows; row++)
        stakes[row] = cw_ledger_stake(ledger, scores->labels[row], row);
}

/* Under another prevalence or volume a row stands for more or fewer, and takes up that much
 * capacity. */
static gboolean bar(const CwRanking *ranking, guint8 *barred, gconstpointer data, GError **error)
{
    const CwWorklist *self = ((const Making *)data)->worklist;
    const gsize *counts = self->scores->class_counts;
    CwConfusion all = cw_confusion_reweight((CwConfusion){.fn = counts[1], .tn = counts[0]},
                                            self->terms.prevalence);
    double crowding = cw_ledger_crowding(&self->ledger, &self->terms);
    const double room[] = {crowding * all.tn / counts[0], crowding * all.fn / counts[1]};
    return cw_ledger_bar(&self->ledger, &self->terms, ranking, room, barred, error);
}

static CwSums sum_today(const CwLedger *ledger, const guint8 *labels)
{
    double rows[2][2] = {{0}}, stakes[2][2] = {{0}};
    for (gsize row = 0; row < ledger->n_rows; row++) {
        rows[labels[row]][ledger->today[row]]++;
        stakes[labels[row]][ledger->today[row]] += cw_ledger_stake(ledger, labels[row], row);
    }
    return (CwSums){{rows[1][1], rows[0][1], rows[1][0], rows[0][0]},
                    {stakes[1][1], stakes[0][1], stakes[1][0], stakes[0][0]}};
}

static gboolean read_ledger(CwLedger *ledger, const CwScores *scores, const CwWorklist *self,
                            CwLedgerParts parts, GError **error)
{
    CwLedgerRows rows = {scores->dataset, scores->table, scores->table_rows, scores->n_rows};
    return cw_ledger_init(ledger, &rows, &self->terms, parts, self->warnings, error);
}

static gboolean sum_curves(CwWorklist *self, CwJob *job, GError **error)
{
    const CwScores *scores = self->scores;
    const CwTerms *terms = &self->terms;
    g_auto(CwLedger) inner = {0};
    if (scores->inner && !read_ledger(&inner, scores->inner, self, CW_LEDGER_STAKES, error))
        return FALSE;
    Making making = {self, &inner};
    CwCurveRecipe recipe = {self->by_value ? rank_by_value : NULL,
                            cw_terms_price_rows(terms) ? price : NULL, &making, self->ledger.today,
                            terms->capacity.flags > 0 ? bar : NULL};
    self->curves = recipe.rank || recipe.price || recipe.today || recipe.bar
                       ? cw_curves_new(scores, &recipe, job, error)
                       : cw_curves_ref(scores->curves);
    return self->curves != NULL;
}

CwWorklist *cw_worklist_new(const CwScores *scores, const CwTerms *terms, CwJob *job,
                            GError **error)
{
    if (!check_terms(scores, terms, error))
        return NULL;
    gint64 started = g_get_monotonic_time();
    g_autoptr(CwWorklist) self = g_atomic_rc_box_new0(CwWorklist);
    *self = (CwWorklist){cw_scores_ref(scores), cw_terms_copy(terms),
                         .by_value = ranks_by_value(scores, terms), .warnings = cw_warnings_new()};
    gboolean dated = (terms->per && terms->volume == 0) || terms->capacity.per;
    CwLedgerParts parts = CW_LEDGER_STAKES | (dated ? CW_LEDGER_DATES : 0) |
                          (terms->baseline.column ? CW_LEDGER_TODAY : 0);
    if (!read_ledger(&self->ledger, scores, self, parts, error) || !sum_curves(self, job, error))
        return NULL;
    self->days = cw_ledger_days(&self->ledger);
    if (self->ledger.today)
        self->today = sum_today(&self->ledger, scores->labels);
    if (self->by_value && leaking_cost(scores->dataset))
        cw_warn(self->warnings, CW_WARN_COST_LEAK_RANKS, leaking_cost(scores->dataset));
    if (cw_terms_want_values(terms) && !scores->are_probabilities)
        cw_warn(self->warnings, CW_WARN_NO_VALUES, scores->scenario.score_column);
    cw_job_record_time(job, "rank", started);
    return g_steal_pointer(&self);
}

static gboolean same_prices(const CwTerms *a, const CwTerms *b)
{
    return a->cost_fn == b->cost_fn && a->cost_fp == b->cost_fp &&
           a->cost_action == b->cost_action && a->success == b->success;
}

gboolean cw_worklist_nearly_fits(const CwWorklist *self, const CwScores *scores,
                                 const CwTerms *terms)
{
    if (!self || self->scores != scores)
        return FALSE;
    const CwTerms *own = &self->terms;
    return memcmp(own->cost_columns, terms->cost_columns, sizeof own->cost_columns) == 0 &&
           own->flag_by == terms->flag_by && own->baseline.column == terms->baseline.column &&
           own->baseline.value == terms->baseline.value && own->per == terms->per &&
           own->volume == terms->volume && own->capacity.per == terms->capacity.per &&
           (!self->by_value || same_prices(own, terms));
}

gboolean cw_worklist_fits(const CwWorklist *self, const CwScores *scores, const CwTerms *terms)
{
    return cw_worklist_nearly_fits(self, scores, terms) &&
           self->terms.capacity.flags == terms->capacity.flags &&
           (terms->capacity.flags == 0 || self->terms.prevalence == terms->prevalence);
}
