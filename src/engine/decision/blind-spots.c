#include "engine/decision/blind-spots.h"

#include "engine/base/format.h"

#define MOST_VALUES 50
#define LEAST_GAP 0.2
#define SIGNIFICANCE 0.05

typedef struct {
    guint32 table_row;
    gboolean caught;
    double gain; /* of catching it; never below 0 */
} Positive;

typedef struct {
    double value; /* a number or a code; NAN for missing cells */
    double rows, caught, gain, gain_missed;
} Tally;

typedef struct {
    const CwColumn *column;
    Tally tally;
    double p;
} Candidate;

static GArray *list_positives(const CwDecision *decision)
{
    const CwScores *scores = decision->scores;
    GArray *positives = g_array_new(FALSE, FALSE, sizeof(Positive));
    for (gsize row = 0; row < scores->n_rows; row++) {
        if (!scores->labels[row])
            continue;
        double gain = cw_terms_catch_gain(&decision->terms,
                                          cw_ledger_stake(cw_decision_ledger(decision), 1, row));
        g_array_append_vals(positives,
                            &(Positive){scores->table_rows[row],
                                        cw_decision_predicted(decision, 0, row) != 0,
                                        fmax(gain, 0)},
                            1);
    }
    return positives;
}

static void add_positive(Tally *tally, const Positive *positive)
{
    tally->rows++;
    tally->caught += positive->caught;
    tally->gain += positive->gain;
    tally->gain_missed += positive->caught ? 0 : positive->gain;
}

static double value_at(const CwColumn *column, guint32 row)
{
    return column->numbers
               ? column->numbers[row]
               : (column->codes[row] == CW_MISSING_CODE ? NAN : (double)column->codes[row]);
}

static void add_candidates(GArray *candidates, const CwColumn *column, const GArray *positives)
{
    Tally tallies[MOST_VALUES + 1] = {0};
    guint count = 0;
    for (guint i = 0; i < positives->len; i++) {
        const Positive *positive = &g_array_index(positives, Positive, i);
        double value = value_at(column, positive->table_row);
        guint place = 0;
        while (place < count && tallies[place].value != value &&
               !(isnan(value) && isnan(tallies[place].value)))
            place++;
        if (place > MOST_VALUES)
            return;
        count = MAX(count, place + 1);
        tallies[place].value = value;
        add_positive(&tallies[place], positive);
    }
    for (guint place = 0; count > 1 && place < count; place++)
        g_array_append_vals(candidates, &(Candidate){column, tallies[place]}, 1);
}

static double log_choose(double all, double some)
{
    int sign = 0;
    return lgamma_r(all + 1, &sign) - lgamma_r(some + 1, &sign) - lgamma_r(all - some + 1, &sign);
}

/* Fisher's exact test, one-sided: the chance of so few caught, or fewer. Each row counts as
 * `worth`. */
static double chance_of_so_few(Tally own, Tally all, double worth)
{
    double rows = round(worth * own.rows), total = round(worth * all.rows),
           caught = round(worth * all.caught), p = 0;
    double k = round(worth * own.caught), least = fmax(0, rows - (total - caught));
    if (own.caught / own.rows >= all.caught / all.rows || k < least)
        return 1;
    double term =
        exp(log_choose(caught, k) + log_choose(total - caught, rows - k) - log_choose(total, rows));
    for (gint64 fewer = (gint64)k; fewer >= (gint64)least && term > 1e-12 * p; fewer--) {
        p += term;
        k = (double)fewer;
        term *= k * (total - caught - rows + k) / ((caught - k + 1) * (rows - k + 1));
    }
    return p;
}

static int compare_chances(gconstpointer first, gconstpointer second)
{
    const Candidate *a = first, *b = second;
    return (a->p > b->p) - (a->p < b->p);
}

static CwBlindSpot describe(const Candidate *candidate, Tally all)
{
    const CwColumn *column = candidate->column;
    Tally own = candidate->tally;
    double rest = (all.caught - own.caught) / (all.rows - own.rows);
    CwText number = cw_format_exact(own.value);
    const char *value =
        isnan(own.value)
            ? ""
            : (column->numbers ? number.text : column->levels->pdata[(guint)own.value]);
    return (CwBlindSpot){g_intern_string(column->name),
                         g_intern_string(value),
                         (gsize)own.rows,
                         own.caught / own.rows,
                         rest,
                         own.gain_missed - (1 - rest) * own.gain};
}

static guint keep_worst(CwBlindSpot *spots, guint count, CwBlindSpot spot)
{
    if (spot.recall > spot.recall_of_rest - LEAST_GAP || spot.forgone <= 0 ||
        (count == CW_MOST_BLIND_SPOTS && spot.forgone <= spots[count - 1].forgone))
        return count;
    guint place = count < CW_MOST_BLIND_SPOTS ? count++ : count - 1;
    for (; place > 0 && spots[place - 1].forgone < spot.forgone; place--)
        spots[place] = spots[place - 1];
    spots[place] = spot;
    return count;
}

/* The outcome, the scores and today's decision would only restate the flags. */
static gboolean may_hide_a_spot(const CwDataset *dataset, guint column)
{
    return column != dataset->target && (int)column != dataset->baseline &&
           dataset->roles[column] != CW_ROLE_SCORE && dataset->types[column] != CW_TYPE_DATE &&
           dataset->columns[column]->summary.distinct <= MOST_VALUES;
}

guint cw_blind_spots_find(const CwDecision *decision, CwBlindSpot *spots, const CwJob *job)
{
    const CwScores *scores = decision->scores;
    if (!cw_scores_are_binary(scores))
        return 0;
    g_autoptr(GArray) positives = list_positives(decision);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    Tally all = {0};
    for (guint i = 0; i < positives->len; i++)
        add_positive(&all, &g_array_index(positives, Positive, i));
    for (guint index = 0; index < scores->dataset->table->n_columns && !cw_job_is_cancelled(job);
         index++) {
        const CwColumn *column =
            may_hide_a_spot(scores->dataset, index) ? cw_scores_column(scores, index, NULL) : NULL;
        if (column)
            add_candidates(candidates, column, positives);
    }
    Candidate *each = (Candidate *)candidates->data;
    for (guint i = 0; i < candidates->len; i++)
        each[i].p = chance_of_so_few(
            each[i].tally, all,
            scores->groups ? (double)scores->n_groups / (double)scores->n_rows : 1);
    g_array_sort(candidates, compare_chances);
    /* Holm's correction. */
    guint count = 0;
    for (guint i = 0; i < candidates->len && each[i].p <= SIGNIFICANCE / (candidates->len - i); i++)
        count = keep_worst(spots, count, describe(&each[i], all));
    return count;
}

void cw_blind_spot_warn(const CwBlindSpot *spot, const CwDataset *dataset, GPtrArray *warnings)
{
    cw_warn(warnings, *spot->value ? CW_WARN_BLIND_SPOT : CW_WARN_BLIND_TO_MISSING, spot->column,
            .value = spot->value, .share = spot->recall, .other_share = spot->recall_of_rest,
            .accepted = cw_accepted_covers(dataset->accepted, "blind-spot", spot->column));
}
