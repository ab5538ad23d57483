/* Two classes: the group of judged rows that is most at risk, as conditions that a person can say,
 * each narrowing the one before. It describes the rows, and not causes. */
#pragma once

#include "engine/decision/decision.h"

#define CW_MOST_CONDITIONS 3

typedef enum {
    CW_CONDITION_IS,
    CW_CONDITION_BELOW,
    CW_CONDITION_AT_LEAST,
    CW_CONDITION_MISSING,
} CwConditionKind;

typedef struct {
    CwConditionKind kind;
    const char *column, *value; /* interned; the value is as people read it */
    /* Of the rows that meet this and every earlier condition. */
    gsize rows, positives, flagged;
} CwCondition;

/* A plain value. */
typedef struct {
    guint count; /* 0 if no group stands out by more than luck would explain */
    CwCondition each[CW_MOST_CONDITIONS];
} CwRiskGroup;

/* `columns`, of guint, are those of the dataset's table that may be used. */
CwRiskGroup cw_risk_group_find(const CwDecision *decision, const GArray *columns, const CwJob *job);
