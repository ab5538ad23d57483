#include "report/words/case-words.h"

#include "engine/base/placeholders.h"
#include "engine/validation/order.h"
#include "engine/values/words.h"
#include "report/words/amounts.h"

#include "engine/base/i18n.h"

gboolean cw_decision_has_case(const CwDecision *decision)
{
    return cw_scores_are_binary(decision->scores) &&
           (decision->worklist ||
            (decision->has_costs && decision->terms.purpose != CW_PURPOSE_COSTS));
}

const char *cw_decision_period(const CwDecision *decision)
{
    CwPeriod per = decision->worklist ? decision->terms.per : CW_PERIOD_NONE;
    return per ? _(cw_period_choices[per].label) : NULL;
}

static char *add_period(CwPeriod per, const char *amount)
{
    static const char *const patterns[] = {NULL,
                                           N_("{amount} a day"),
                                           N_("{amount} a week"),
                                           N_("{amount} a month"),
                                           N_("{amount} a quarter"),
                                           N_("{amount} a year")};
    return per ? cw_fill(_(patterns[per]), "amount", amount, NULL) : g_strdup(amount);
}

char *cw_decision_add_period(const CwDecision *decision, const char *amount)
{
    return add_period(decision->worklist ? decision->terms.per : CW_PERIOD_NONE, amount);
}

CwText cw_case_money(const CwDecision *decision, double total)
{
    double amount = total * decision->per_period;
    return cw_format_money(cw_decision_has_case(decision) && fabs(amount) >= 100 ? round(amount)
                                                                                 : amount,
                           cw_decision_currency(decision));
}

double cw_round_rows(double rows)
{
    return rows >= CW_WHOLE_ROWS_FROM ? round(rows) : round(10 * rows) / 10;
}

CwConfusion cw_round_counts(const CwConfusion *counts, double factor)
{
    double caught = cw_round_rows(factor * counts->tp);
    double flagged = cw_round_rows(factor * (counts->tp + counts->fp));
    double missed = cw_round_rows(factor * (counts->tp + counts->fn)) - caught;
    double all = cw_round_rows(factor * (counts->tp + counts->fp + counts->fn + counts->tn));
    return (CwConfusion){caught, flagged - caught, missed, all - flagged - missed};
}

/* The smaller one is rounded, and the larger takes up the rest. */
static void round_exchange(double *in, double *out, double before, double after)
{
    double least = fmin(*in, *out);
    gboolean whole = fmin(before, after) >= CW_WHOLE_ROWS_FROM && least >= 1;
    least = whole ? round(least) : cw_round_rows(least);
    *in = least + fmax(after - before, 0);
    *out = least + fmax(before - after, 0);
}

CwSwap cw_round_swap(const CwDecision *decision)
{
    double factor = decision->per_period;
    CwConfusion before = cw_round_counts(&decision->baseline.confusion, factor),
                after = cw_round_counts(&decision->expected.confusion, factor);
    CwSwap swap = cw_decision_swap(decision);
    swap = (CwSwap){factor * swap.gained, factor * swap.lost, factor * swap.added,
                    factor * swap.cleared};
    round_exchange(&swap.gained, &swap.lost, before.tp, after.tp);
    round_exchange(&swap.added, &swap.cleared, before.fp, after.fp);
    return swap;
}

CwText cw_case_rows(const CwDecision *decision, double total)
{
    return cw_format_rows(cw_round_rows(total * decision->per_period));
}

CwText cw_format_cut(const CwDecision *decision, double threshold)
{
    return cw_decision_is_by_value(decision) ? cw_format_money(threshold, decision->terms.currency)
                                             : cw_format_threshold(threshold);
}

CwText cw_format_change(CwText amount, double value)
{
    CwText result = {""};
    g_strlcpy(result.text, value > 0 ? "+" : "", sizeof result.text);
    g_strlcat(result.text, amount.text, sizeof result.text);
    return result;
}

char *cw_case_counts_sentence(const CwDecision *decision)
{
    const CwConfusion *ours = &decision->expected.confusion, *today = &decision->baseline.confusion;
    g_autofree char *flags =
        cw_decision_add_period(decision, cw_case_rows(decision, ours->tp + ours->fp).text);
    CwText caught = cw_case_rows(decision, ours->tp);
    CwText before = cw_case_rows(decision, today->tp + today->fp);
    if (decision->against == CW_AGAINST_TODAY)
        return cw_say(
            &decision->terms,
            g_str_equal(before.text, cw_case_rows(decision, ours->tp + ours->fp).text)
                ? _("The number of {flags} stays at {proposed}, and that of {positives} caught goes from {caught_today} to {caught}.")
                : _("The number of {flags} goes from {today} to {proposed}, and of {positives} caught from {caught_today} to {caught}."),
            "today", before.text, "proposed", flags, "caught_today",
            cw_case_rows(decision, today->tp).text, "caught", caught.text, NULL);
    return cw_say(
        &decision->terms,
        _("The number of {flags} is {proposed}, which catches {recall} of the {positives}."),
        "proposed", flags, "recall",
        cw_format_percent(decision->expected.metrics[CW_METRIC_RECALL]).text, NULL);
}

char *cw_trade_sentence(const CwDecision *decision)
{
    const double *metrics = decision->expected.metrics;
    if (!cw_scores_are_binary(decision->scores) || isnan(metrics[CW_METRIC_NPV]))
        return NULL;
    if (decision->terms.purpose == CW_PURPOSE_LENDING)
        return g_strdup_printf(
            _("The approval rate is %s, and the bad rate among the approved %s."),
            cw_format_percent(1 - metrics[CW_METRIC_FLAGGED_SHARE]).text,
            cw_format_percent(1 - metrics[CW_METRIC_NPV]).text);
    if (decision->terms.purpose != CW_PURPOSE_SCREENING)
        return NULL;
    return g_strdup_printf(
        _("Sensitivity is %s, specificity %s, and the negative predictive value %s."),
        cw_format_percent(metrics[CW_METRIC_RECALL]).text,
        cw_format_percent(metrics[CW_METRIC_SPECIFICITY]).text,
        cw_format_percent(metrics[CW_METRIC_NPV]).text);
}

char *cw_capacity_text(CwCapacity capacity)
{
    return add_period(capacity.per, cw_format_count(capacity.flags).text);
}

char *cw_over_capacity_sentence(const CwDecision *decision)
{
    const CwConfusion *today = &decision->baseline.confusion;
    if (decision->against != CW_AGAINST_TODAY || decision->terms.capacity.flags == 0)
        return NULL;
    double room = decision->terms.capacity.flags * cw_decision_capacity_periods(decision);
    return today->tp + today->fp > room
               ? g_strdup(_("Today’s rule flags more than the capacity allows."))
               : NULL;
}

char *cw_capacity_sentence(const CwDecision *decision)
{
    if (!decision->worklist || decision->terms.capacity.flags == 0)
        return NULL;
    g_autofree char *limit = cw_capacity_text(decision->terms.capacity);
    return cw_say(&decision->terms, _("The number of {flags} is capped at {limit}."), "limit",
                  limit, NULL);
}

const char *cw_assumption_label(CwAssumption assumption)
{
    static const char *const labels[CW_N_ASSUMPTIONS] = {
        N_("Success rate"), N_("Cost of acting"), N_("Cost of a miss"), N_("Cost of a false alarm"),
        N_("Prevalence")};
    return _(labels[assumption]);
}

/* That multiplies the assumption; or −1. */
static int priced_column(const CwDecision *decision, CwAssumption assumption)
{
    if (assumption != CW_ASSUMED_COST_FN && assumption != CW_ASSUMED_COST_FP)
        return -1;
    return decision->scores->dataset->costs[assumption == CW_ASSUMED_COST_FN].column;
}

char *cw_assumption_text(const CwDecision *decision, CwAssumption assumption, double value)
{
    if (assumption == CW_ASSUMED_SUCCESS || assumption == CW_ASSUMED_PREVALENCE)
        return g_strdup(cw_format_share(value).text);
    const CwDataset *dataset = decision->scores->dataset;
    int column = priced_column(decision, assumption);
    if (column < 0)
        return g_strdup(cw_format_money(value, decision->terms.currency).text);
    g_autofree char *name = cw_word_shorten(dataset->columns[column]->name);
    if (value == 1)
        /* Translators: as in: a miss costs its “amount”. */
        return g_strdup_printf(_("its “%s”"), name);
    if (value < 1)
        /* Translators: a percentage of a column of the table. */
        return g_strdup_printf(_("%s of its “%s”"), cw_format_share(value).text, name);
    /* Translators: a number times a column of the table. */
    return g_strdup_printf(_("%s × “%s”"), cw_format_number(value, 3).text, name);
}

char *cw_assumption_range_text(const CwDecision *decision, CwAssumption assumption,
                               CwInterval range)
{
    g_autofree char *low = cw_assumption_text(decision, assumption, range.low);
    g_autofree char *high = cw_assumption_text(decision, assumption, range.high);
    /* A column is named once where both ends are worded alike. */
    gboolean times = priced_column(decision, assumption) >= 0 && range.low > 1;
    /* Translators: an assumption and its range, as in "Success rate: 15% to 60%". */
    return g_strdup_printf(_("%s: %s to %s"), cw_assumption_label(assumption),
                           times ? cw_format_number(range.low, 3).text : low, high);
}

char *cw_assumptions_sentence(const CwDecision *decision)
{
    static const struct {
        CwAssumption assumption;
        const char *clause;
    } clauses[] = {
        /* Translators: these four are the items of the list in "This assumes: %s." */
        {CW_ASSUMED_COST_FN, N_("a miss costs {value}")},
        {CW_ASSUMED_COST_FP, N_("a false alarm costs {value}")},
        {CW_ASSUMED_COST_ACTION, N_("acting costs {value}")},
        {CW_ASSUMED_SUCCESS, N_("acting prevents {value} of a loss")},
    };
    g_autoptr(GString) list = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(clauses); i++) {
        CwAssumption assumption = clauses[i].assumption;
        if (!cw_decision_assumes(decision, assumption))
            continue;
        g_autofree char *value =
            cw_assumption_text(decision, assumption, cw_decision_assumed(decision, assumption));
        g_autofree char *clause = cw_fill(_(clauses[i].clause), "value", value, NULL);
        g_string_append(list, list->len ? C_("between the clauses of a list", "; ") : "");
        g_string_append(list, clause);
    }
    return list->len ? g_strdup_printf(_("This assumes: %s."), list->str) : NULL;
}

/* Whether, on the way from the assumed value, `first` is met before `second`. */
static gboolean comes_sooner(double assumed, double first, double second)
{
    if (isnan(second) || (first < assumed) != (second < assumed))
        return !isnan(first);
    return fabs(first - assumed) < fabs(second - assumed) * (1 - 1e-9);
}

char *cw_break_even_sentence(const CwDecision *decision, CwAssumption assumption)
{
    if (!cw_decision_assumes(decision, assumption))
        return NULL;
    double even = cw_decision_break_even(decision, &decision->flag_none, assumption);
    double level = cw_decision_break_even(decision, &decision->baseline, assumption);
    g_autofree char *even_text = cw_assumption_text(decision, assumption, even);
    g_autofree char *level_text = cw_assumption_text(decision, assumption, level);
    if (!comes_sooner(cw_decision_assumed(decision, assumption), level, even))
        return isnan(even)
                   ? g_strdup(_("No value of it changes whether this pays."))
                   : g_strdup_printf(_("It breaks even with flagging nobody at %s."), even_text);
    return isnan(even)
               ? g_strdup_printf(_("The baseline draws level at %s."), level_text)
               : g_strdup_printf(
                     _("It breaks even with flagging nobody at %s, but the baseline draws level at %s."),
                     even_text, level_text);
}

char *cw_split_sentence(const CwScores *scores)
{
    if (scores->validation != CW_VALIDATION_ORDER)
        return NULL;
    const CwColumn *column = scores->dataset->columns[scores->dataset->order];
    const double ends[] = {scores->trained.from, scores->trained.to, scores->judged.from,
                           scores->judged.to};
    g_auto(GStrv) texts = g_new0(char *, G_N_ELEMENTS(ends) + 1);
    for (gsize i = 0; i < G_N_ELEMENTS(ends); i++)
        texts[i] =
            cw_order_value_text(column, column->type == CW_TYPE_DATE ? floor(ends[i]) : ends[i]);
    return g_strdup_printf(_("Trained on %s to %s, and tested on %s to %s."), texts[0], texts[1],
                           texts[2], texts[3]);
}
