/* Whichever of a decision's reasons were asked for, for every front end. Immutable. */
#pragma once

#include "engine/decision/blind-spots.h"
#include "engine/reasons/best-column.h"
#include "engine/reasons/drivers.h"
#include "engine/reasons/row-reasons.h"
#include "engine/reasons/segments.h"

typedef enum {
    CW_FIND_DRIVERS = 1 << 0, /* and with two classes the best column */
    CW_FIND_CURVE = 1 << 1,
    CW_FIND_ROW = 1 << 2,
    CW_FIND_SIMILAR = 1 << 3, /* with CW_FIND_ROW */
    CW_FIND_SEGMENTS = 1 << 4,
    CW_FIND_PERIODS = 1 << 5, /* the segments of the calendar, or else of the first dates */
} CwFind;

/* A plain value; its strings are interned. */
typedef struct {
    CwFind wanted;
    const char *column; /* of the curve; NULL: the one that the model leans on most */
    CwRowChoice row;
    const char *by; /* a list of columns; NULL: those that are likeliest to matter */
} CwFindRequest;

typedef struct {
    CwDecision *decision; /* NULL for a row that a model's file has scored */
    CwDrivers *drivers;
    CwBestColumn best_column;
    CwEffectCurve *curve;
    CwRowReasons *row;
    CwRowChoice row_choice; /* as it was asked for */
    GPtrArray *segments;    /* of CwSegments */
    guint n_blind_spots;    /* with the segments */
    CwBlindSpot blind_spots[CW_MOST_BLIND_SPOTS];
} CwFindings;

CwFindings *cw_findings_new(const CwDecision *decision, const CwFindRequest *request, CwJob *job,
                            GError **error);
CW_DECLARE_SHARED(CwFindings, cw_findings)

/* The column that tells the time, or −1. */
int cw_dataset_find_dates(const CwDataset *dataset);
/* Whether a committee would ask how this column's groups are treated: age, sex, region. */
gboolean cw_dataset_suggests_segments(const CwDataset *dataset, guint column);
gboolean cw_dataset_allows_segments(const CwDataset *dataset, guint column);
