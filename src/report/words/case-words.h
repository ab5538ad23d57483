/* The business case in words. Amounts and counts are for the terms' period, if they have one. */
#pragma once

#include "engine/base/format.h"
#include "engine/decision/business/assumptions.h"
#include "report/words/nouns.h"

#define CW_WHOLE_ROWS_FROM 20

/* Whether there is more to tell than what two kinds of mistake cost. */
gboolean cw_decision_has_case(const CwDecision *decision);

/* "per month", or NULL. */
const char *cw_decision_period(const CwDecision *decision);
/* "$1,200 a month", or as it is. */
char *cw_decision_add_period(const CwDecision *decision, const char *amount);
/* An expected count as it is shown: whole, or to a tenth if it is small. */
double cw_round_rows(double rows);
/* Counts times `factor`, rounded so that the flagged, the positives and the caught are each what
 * they would be alone, and the parts add up. */
CwConfusion cw_round_counts(const CwConfusion *counts, double factor);
/* For the period, and rounded so that they lead from the baseline's counts to the proposal's. */
CwSwap cw_round_swap(const CwDecision *decision);
/* Totals, scaled to the period. */
CwText cw_case_money(const CwDecision *decision, double total);
CwText cw_case_rows(const CwDecision *decision, double total);
/* A threshold, which is money if rows are ranked by value. */
CwText cw_format_cut(const CwDecision *decision, double threshold);
/* Takes an amount that starts with no sign or a minus, and gives it a plus if it is above 0. */
CwText cw_format_change(CwText amount, double value);

/* Each of these is a new sentence or two, or NULL if it does not apply. */
char *cw_case_counts_sentence(const CwDecision *decision);
char *cw_trade_sentence(const CwDecision *decision);
char *cw_capacity_sentence(const CwDecision *decision);
/* NULL unless today's rule is the baseline, and could not be kept to under the capacity. */
char *cw_over_capacity_sentence(const CwDecision *decision);
/* As in "60 a day". */
char *cw_capacity_text(CwCapacity capacity);
char *cw_assumptions_sentence(const CwDecision *decision);
char *cw_break_even_sentence(const CwDecision *decision, CwAssumption assumption);
/* Which dates, or numbers, trained and which were judged. */
char *cw_split_sentence(const CwScores *scores);

/* "Success rate", and a value of it such as "30%" or "12 × “amount”". */
const char *cw_assumption_label(CwAssumption assumption);
char *cw_assumption_text(const CwDecision *decision, CwAssumption assumption, double value);
/* With its label. */
char *cw_assumption_range_text(const CwDecision *decision, CwAssumption assumption,
                               CwInterval range);
