/* The reasons of an action list, found only for the rows that are looked at. "changed" is emitted
 * as they come in. Main thread only. */
#pragma once

#include "engine/decision/business/action-list.h"
#include "model/session/activity.h"

#define CW_TYPE_LISTED_REASONS (cw_listed_reasons_get_type())
G_DECLARE_FINAL_TYPE(CwListedReasons, cw_listed_reasons, CW, LISTED_REASONS, GObject)

CwListedReasons *cw_listed_reasons_new(CwActivity *activity);
/* Forgets the reasons of any other list. */
void cw_listed_reasons_set_list(CwListedReasons *self, const CwActionList *list);
/* One of a place's reasons. Until that is found it is an ellipsis. */
const char *cw_listed_reasons_get(CwListedReasons *self, guint32 place, guint index);
