/* Reasons, segments and blind spots in words. All of it is plain, translated text. */
#pragma once

#include "engine/base/format.h"
#include "engine/metrics/deciles.h"
#include "engine/reasons/findings.h"

/* So many are put in words for those who cannot see a figure. */
#define CW_TOLD_COLUMNS 7

/* A feature of a frame's row as the table has it, to be typed or parsed; empty if it is missing. */
char *cw_feature_exact_text(const CwDataset *dataset, const CwFrame *frame, gsize row,
                            guint feature);
/* The same to be read. */
char *cw_feature_text(const CwDataset *dataset, const CwFrame *frame, gsize row, guint feature);
/* A new array of CW_MOST_REASONS texts such as "Contract: Month-to-month", the last ones empty if
 * fewer columns raised the row's score. */
GStrv cw_row_reason_texts(const CwDataset *dataset, const CwEffects *effects, gsize row);

/* An effect in percentage points, with its sign. */
CwText cw_format_points(double effect, int decimals);
/* Enough of them for effects of up to this size. */
int cw_points_decimals(double largest);
/* A score, with no run of nines. */
CwText cw_format_score(double score);
/* With decimals only for a small share; a dash for NAN. */
CwText cw_format_whole_percent(double share);
/* "2.6×" */
CwText cw_format_ratio(double ratio);
const char *cw_segment_rate_label(CwSegmentRate rate);
const char *cw_direction_label(CwDirection direction);

/* "9420-LOJKX", or "Row 1,538". */
char *cw_row_reasons_name(const CwRowReasons *row);
/* Its score, its flag, what it is worth and what became of it. */
char *cw_row_sentence(const CwFindings *findings);
/* These are NULL where there is nothing to say. */
char *cw_best_column_sentence(const CwFindings *findings);
char *cw_blind_spot_sentence(const CwBlindSpot *spot, const CwDataset *dataset);
/* The widest proven gap in false alarms within any of these CwSegments. */
char *cw_unequal_sentence(const GPtrArray *segments);
char *cw_similar_sentence(const CwFindings *findings);
/* That drivers are no causes, and whether they come from a sample. */
char *cw_drivers_caveat(const CwFindings *findings);

/* "(81%–90%)", or nothing. */
CwText cw_segment_interval(const CwSegment *segment, CwSegmentRate rate);
/* Its name, size and rates, with `separator` between them. */
char *cw_segment_text(const CwSegment *segment, const char *separator);
/* The worst blind spot among the columns shown and the widest gap, or that there is neither. */
char *cw_segments_sentence(const CwFindings *findings);

#define CW_DECILE_CELLS 5
const char *cw_decile_heading(guint cell);
CwText cw_decile_cell(const CwDecile *deciles, guint index, guint cell);
/* What the first tenth holds, with Gini and KS. */
char *cw_deciles_sentence(const CwDecision *decision);
