/* A frozen model held to its promise, on later rows whose classes are known. Immutable. */
#pragma once

#include "engine/handover/frozen.h"

/* A gap counts only if it is beyond the luck of both figures. */
typedef enum { CW_AS_PROMISED, CW_ABOVE_PROMISE, CW_BELOW_PROMISE, CW_NOT_COMPARABLE } CwDelivery;

/* Indexed by CwDelivery; ends with {NULL}. */
extern const CwChoice cw_delivery_choices[];

typedef struct {
    CwKeyFigure promised, delivered;
    CwDelivery delivery;
} CwReviewLine;

typedef struct {
    CwFrozen *frozen;
    CwIntervals *result; /* at the model's own threshold. Its scores have the drift */
    guint n_lines;
    CwReviewLine lines[CW_MOST_KEY_FIGURES];
    GPtrArray *warnings;
} CwReview;

/* `table` is from cw_frozen_read(). */
CwReview *cw_review_new(const CwFrozen *frozen, const CwTable *table, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwReview, cw_review)

/* Whether such a table tells what became of any of its rows. */
gboolean cw_frozen_finds_outcomes(const CwFrozen *frozen, const CwTable *table);

/* Fewer flags are neither good nor bad in themselves. */
static inline gboolean cw_review_line_falls_short(const CwReviewLine *line)
{
    return line->delivery == CW_BELOW_PROMISE && line->promised.metric != CW_METRIC_FLAGGED_SHARE;
}
