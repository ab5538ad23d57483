/* Two classes: results by the parts of one column. Each is judged at the study's own flags, so they
 * add up to the whole. */
#pragma once

#include "engine/decision/decision.h"

/* The rates that a committee compares. */
typedef enum {
    CW_RATE_RECALL,
    CW_RATE_FALSE_ALARMS,
    CW_RATE_FLAGGED,
    CW_N_SEGMENT_RATES
} CwSegmentRate;
extern const char *const cw_segment_rate_ids[CW_N_SEGMENT_RATES];

typedef struct {
    char *label;
    gboolean is_missing;
    gsize rows, positives;
    CwConfusion confusion; /* under the terms' prevalence, and averaged over the repeats */
    double rates[CW_N_SEGMENT_RATES];
    double ratios[CW_N_SEGMENT_RATES]; /* to the largest segment's */
    CwInterval intervals[CW_N_SEGMENT_RATES];
    double today[CW_N_SEGMENT_RATES]; /* NAN without such a baseline */
} CwSegment;

typedef struct {
    const char *column; /* interned */
    guint count, largest;
    guint n_ordered; /* the first so many are ranges or periods */
    CwSegment *each;
    /* The segment whose false-alarm rate is proven furthest above another's, and that other; or
     * NULL. */
    const CwSegment *worse_off, *better_off;
} CwSegments;

/* `column` is as the user typed it. */
CwSegments *cw_segments_new(const CwDecision *decision, const char *column, GError **error);
void cw_segments_free(CwSegments *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSegments, cw_segments_free)
/* The two whose intervals of a rate lie furthest apart; FALSE and NULL if all overlap. */
gboolean cw_segments_find_gap(const CwSegment *segments, guint count, CwSegmentRate rate,
                              const CwSegment **higher, const CwSegment **lower);
/* How far `worse_off`'s false-alarm rate lies above `better_off`'s; 0 without them. */
double cw_segments_gap(const CwSegments *self);
/* A new array of CwSegments, for a list of columns as in list.h. */
GPtrArray *cw_segments_list_new(const CwDecision *decision, const char *columns, CwJob *job,
                                GError **error);
