/* Money, thresholds and metrics as people read them. */
#pragma once

#include "engine/base/format.h"
#include "engine/decision/decision.h"
#include "engine/decision/intervals.h"

/* What its costs are in; NULL if it has none, and so counts mistakes. */
const char *cw_decision_currency(const CwDecision *decision);

/* "16,800", "$16,800" or "16,800 EUR"; small amounts keep their decimals. `currency` may be NULL.
 */
CwText cw_format_money(double amount, const char *currency);
/* The same, always with two decimals. */
CwText cw_format_cents(double amount, const char *currency);
/* A threshold or score: 0.225, 0.000412, 0.99987. */
CwText cw_format_threshold(double threshold);
/* A share that the user assumed, with the digits that a rare one needs: 0.25%. */
CwText cw_format_share(double share);
/* A count that may be an expected one: 66, or 3.4. */
CwText cw_format_rows(double rows);
/* The decimals that suit a whole column of a table, going by a sample of its rows; −1 if none do.
 */
int cw_column_decimals(const CwColumn *column, gsize n_rows);
/* With those decimals, or in full if they would hide it. Like the file, it does not group digits.
 */
CwText cw_format_cell(double value, int decimals);
/* A metric in its own unit: 94.3%, 0.589, 9.6×, or money. */
CwText cw_format_metric(CwMetric metric, double value, const char *currency);
/* "86.9% to 98.0%" */
char *cw_format_metric_interval(CwMetric metric, CwInterval interval, const char *currency);

/* Rounds parts to multiples of `step` that add up to `total`, which is one. Those that rounding
 * wronged the most take up the difference. */
void cw_share_out(double *parts, guint count, double total, double step);
/* The ends of an interval are only known roughly, so they are rounded outwards. */
CwInterval cw_round_outwards(CwInterval interval);
