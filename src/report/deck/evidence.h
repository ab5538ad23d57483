/* All that a deck needs and that takes time to find. Immutable. */
#pragma once

#include "engine/decision/comparison.h"
#include "engine/reasons/findings.h"
#include "engine/samplers/sample.h"
#include "engine/study/bundled-tables.h"
#include "plot/figure.h"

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
    CwComparison *comparison;
    const CwStanding *subject;
    const CwScores *reference; /* the subject's model without resampling, or NULL */
    GArray *winners;           /* of CwWinnerBand; NULL with many classes */
    CwFindings *segments;      /* of the subject; NULL unless the study names columns for them */
    /* Of the subject, or if that does not resample, of the best scenario that does. All NULL for
     * outside scores. */
    CwSampleEvidence sampled;
    GPtrArray *warnings;           /* of the data, the subject and the scenarios that failed */
    const CwBundledTable *bundled; /* if the table is one of the samples, whose credit it needs */
    char *checksum;                /* the table's SHA-256 */
} CwEvidence;

/* `earlier`, or NULL, lends whatever still holds. */
CwEvidence *cw_evidence_gather(const CwStudy *study, CwSubject subject, const CwEvidence *earlier,
                               CwCache *cache, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwEvidence, cw_evidence)

/* Whether two studies differ in no more than the deck's title and slides. */
gboolean cw_studies_share_evidence(const CwStudy *a, const CwStudy *b);
