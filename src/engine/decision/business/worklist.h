/* The judged rows in the order in which a business case would flag them, with their stakes, their
 * capacity and today's rule. Making one takes a sort, and refits nothing. Immutable. */
#pragma once

#include "engine/decision/business/ledger.h"
#include "engine/validation/scores.h"

typedef struct {
    CwScores *scores;
    CwTerms terms; /* that it was made under */
    CwLedger ledger;
    CwCurves *curves;
    gboolean by_value;
    double days;  /* that the judged rows span; NAN unless the terms need them */
    CwSums today; /* if there is such a baseline */
    GPtrArray *warnings;
} CwWorklist;

/* It fails if the terms do not suit the scores or their table. */
CwWorklist *cw_worklist_new(const CwScores *scores, const CwTerms *terms, CwJob *job,
                            GError **error);
CW_DECLARE_SHARED(CwWorklist, cw_worklist)

/* Whether one made for these would be the same. `self` may be NULL. */
gboolean cw_worklist_fits(const CwWorklist *self, const CwScores *scores, const CwTerms *terms);
/* The same, but for the capacity. */
gboolean cw_worklist_nearly_fits(const CwWorklist *self, const CwScores *scores,
                                 const CwTerms *terms);

/* Whether a row's expected value can be told, and is no leak. */
gboolean cw_scores_have_values(const CwScores *scores, const CwTerms *terms);
