/* All that a deck needs and that takes time to find. Immutable. */
#pragma once

#include "engine/decision/comparison.h"
#include "engine/reasons/findings.h"
#include "engine/reasons/risk-group.h"
#include "engine/samplers/sample.h"
#include "engine/study/bundled-tables.h"
#include "report/deck/added-figure.h"

/* Which scenario the slides speak of. */
typedef enum {
    CW_SUBJECT_RECOMMENDED, /* by the study's comparison */
    CW_SUBJECT_CURRENT,
} CwSubject;

/* What resampling did, whatever the terms. */
typedef struct {
    CwSample *sample;
    CwFigure *scatter;
    char *distortion; /* in sentences; NULL without resampling */
} CwSampleEvidence;

typedef struct {
    CwStudy *study;
    CwWording wording; /* the slides' language */
    CwComparison *comparison;
    const CwStanding *subject;
    const CwScores *reference; /* the subject's model without resampling, or NULL */
    GArray *winners;           /* of CwWinnerBand; NULL with many classes */
    CwFindings *segments;      /* of the subject; NULL unless the study names columns for them */
    /* Of the subject, or if that does not resample, of the best scenario that does. All NULL for
     * outside scores. */
    CwSampleEvidence sampled;
    /* For executives. The drivers are NULL for outside scores. */
    CwFindings *drivers;
    CwRiskGroup at_risk;
    GArray *figures;               /* of CwAddedFigure */
    GPtrArray *warnings;           /* of the data, the subject and the scenarios that failed */
    const CwBundledTable *bundled; /* if the table is one of the samples, whose credit it needs */
    char *checksum;                /* the table's SHA-256 */
} CwEvidence;

/* `earlier`, or NULL, lends whatever still holds. */
CwEvidence *cw_evidence_gather(const CwStudy *study, CwSubject subject, const CwEvidence *earlier,
                               CwCache *cache, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwEvidence, cw_evidence)

/* Whether it is all that a deck of this study needs. */
gboolean cw_evidence_suits(const CwEvidence *self, const CwStudy *study);
/* NULL if it was not asked for. */
const CwAddedFigure *cw_evidence_find_figure(const CwEvidence *self, const char *recipe);
