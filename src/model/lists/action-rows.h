/* An action list as the user has searched and sorted it. Immutable. */
#pragma once

#include "engine/decision/business/action-list.h"
#include "model/session/slot.h"

typedef enum {
    CW_ACTION_RANK,
    CW_ACTION_NAME,
    CW_ACTION_VALUE,
    CW_ACTION_CHANCE,
    CW_ACTION_STAKE,
    CW_ACTION_REASON, /* whose cells come from a CwListedReasons */
    CW_ACTION_CELL,
} CwActionContent;

typedef struct {
    const char *title;
    gboolean numeric;
    CwActionContent content;
    guint index; /* in the table, or among the reasons */
} CwActionColumn;

typedef struct {
    guint column; /* 0 is the rank */
    gboolean falling;
} CwSorting;

typedef struct {
    CwActionList *list;
    GArray *columns; /* of CwActionColumn */
    GArray *order;   /* of guint32: the places in the list that are shown */
} CwActionRows;

CW_DECLARE_SHARED(CwActionRows, cw_action_rows)

/* Main thread only. */
char *cw_action_rows_dup_cell(const CwActionRows *self, gsize place, guint column);

/* For a slot whose result is a CwActionRows. A row is found if its name, or any of its words, holds
 * `search` in any letter case. */
extern const CwSlotKind cw_action_rows_kind;
void cw_action_rows_request(CwSlot *slot, const CwDecision *decision, const char *search,
                            CwSorting sorting);
