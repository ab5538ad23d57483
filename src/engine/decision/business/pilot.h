/* How large a trial on new rows must be. Tests are two-sided at 5%, with a power of 80%. */
#pragma once

#include "engine/decision/decision.h"

/* How closely a trial without costs is to measure the recall. */
#define CW_PILOT_MARGIN 0.1

typedef enum {
    CW_PILOT_CONTROL_GROUP, /* whether acting works well enough to pay */
    CW_PILOT_SAVING,        /* whether the saving is above 0 */
    CW_PILOT_RECALL,
} CwPilotKind;

typedef struct {
    CwPilotKind kind;
    double rows; /* that must come in, rounded up */
    /* With a control group: the flagged rows in each of the two groups, and the share of positives
     * to expect without acting, with it, and where acting only just pays. */
    double group, untreated, treated, even;
} CwPilot;

/* `saving` is the interval of the decision's; `rare` is the class whose recall matters. Until the
 * saving is `proven`, that comes before any control group. */
CwPilot cw_pilot_plan(const CwDecision *decision, CwInterval saving, guint rare, gboolean proven);
