/* Two classes: categories in which far fewer of the positives are caught than in the rest. */
#pragma once

#include "engine/decision/decision.h"

#define CW_MOST_BLIND_SPOTS 3

typedef struct {
    const char *column, *value; /* interned; the value is empty for missing cells */
    gsize positives;
    double recall, recall_of_rest;
    double forgone; /* the gain that is lost beyond what the rest's recall would lose */
} CwBlindSpot;

/* Fills `spots`, the worst first, and returns how many. Any column of at most 50 values counts,
 * feature or not. */
guint cw_blind_spots_find(const CwDecision *decision, CwBlindSpot *spots, const CwJob *job);
void cw_blind_spot_warn(const CwBlindSpot *spot, const CwDataset *dataset, GPtrArray *warnings);
