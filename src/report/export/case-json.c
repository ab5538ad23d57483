#include "report/export/case-json.h"

#include "engine/decision/business/assumptions.h"

static void add_swap(JsonBuilder *json, const CwDecision *decision)
{
    CwSwap swap = cw_decision_swap(decision);
    cw_json_begin_object(json, "swap");
    cw_json_rows(json, "gained", swap.gained);
    cw_json_rows(json, "lost", swap.lost);
    cw_json_rows(json, "added", swap.added);
    cw_json_rows(json, "cleared", swap.cleared);
    json_builder_end_object(json);
}

static void add_period(JsonBuilder *json, const CwIntervals *result)
{
    const CwDecision *decision = result->decision;
    const CwConfusion *counts = &decision->expected.confusion;
    double factor = decision->per_period;
    cw_json_begin_object(json, "per_period");
    cw_json_string(json, "unit", cw_period_choices[decision->terms.per].id);
    cw_json_number(json, "rows", factor * (double)decision->scores->n_rows);
    cw_json_number(json, "flagged", factor * (counts->tp + counts->fp));
    cw_json_number(json, "caught", factor * counts->tp);
    cw_json_number(json, "cost", factor * decision->expected.metrics[CW_METRIC_COST]);
    cw_json_number(json, "saving", factor * decision->saving);
    cw_json_interval(json, "interval",
                     (CwInterval){factor * result->saving.low, factor * result->saving.high});
    json_builder_end_object(json);
}

static void add_break_even(JsonBuilder *json, const char *name, const CwDecision *decision,
                           const CwOutcome *other)
{
    static const char *const keys[CW_N_ASSUMPTIONS] = {"success", "cost_action", "cost_fn",
                                                       "cost_fp", "prevalence"};
    cw_json_begin_object(json, name);
    for (CwAssumption assumption = 0; assumption < CW_N_ASSUMPTIONS; assumption++)
        cw_json_number(json, keys[assumption], cw_decision_break_even(decision, other, assumption));
    json_builder_end_object(json);
}

static void add_place(JsonBuilder *json, const char *name, const CwColumn *order, double place)
{
    g_autofree char *date = order->type == CW_TYPE_DATE ? cw_date_to_string(floor(place)) : NULL;
    if (date)
        cw_json_string(json, name, date);
    else
        cw_json_number(json, name, place);
}

static void add_span(JsonBuilder *json, const char *name, const CwDataset *dataset, CwSpan span)
{
    cw_json_begin_object(json, name);
    cw_json_count(json, "rows", span.rows);
    add_place(json, "from", dataset->columns[dataset->order], span.from);
    add_place(json, "to", dataset->columns[dataset->order], span.to);
    json_builder_end_object(json);
}

void cw_json_case(JsonBuilder *json, const CwIntervals *result)
{
    const CwDecision *decision = result->decision;
    const CwScores *scores = decision->scores;
    if (scores->validation == CW_VALIDATION_ORDER) {
        add_span(json, "trained", scores->dataset, scores->trained);
        add_span(json, "judged", scores->dataset, scores->judged);
    }
    if (!cw_scores_are_binary(scores))
        return;
    cw_json_string(json, "flag_by", cw_decision_is_by_value(decision) ? "value" : "score");
    if (decision->against == CW_AGAINST_TODAY)
        add_swap(json, decision);
    if (decision->terms.per)
        add_period(json, result);
    if (decision->has_costs)
        add_break_even(json, "break_even", decision, &decision->flag_none);
    if (decision->has_costs && decision->against != CW_AGAINST_NOBODY)
        add_break_even(json, "level_with_baseline", decision, &decision->baseline);
}
