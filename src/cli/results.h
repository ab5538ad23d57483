/* What the commands that judge scenarios share. */
#pragma once

#include "cli/command.h"
#include "engine/decision/business/action-list.h"
#include "engine/decision/intervals.h"
#include "engine/reasons/row-reasons.h"

#include "engine/base/i18n.h"

#define CW_ACTIONS_OPTION                                                                          \
    {                                                                                              \
        "actions", "OUT.csv", N_("Write the flagged rows, the best first"),                        \
            .file = CW_FILE_WRITTEN                                                                \
    }
/* The options that cw_call_export_result() serves. */
#define CW_RESULT_OPTIONS                                                                          \
    CW_ACTIONS_OPTION,                                                                             \
        {"predictions", "OUT.csv", N_("Write each judged row’s score and predicted class"),        \
         .file = CW_FILE_WRITTEN},                                                                 \
    {                                                                                              \
        "curve", "OUT.csv", N_("Write every point of the ROC, PR and cost curves"),                \
            .file = CW_FILE_WRITTEN                                                                \
    }

/* The options that cw_call_read_row() serves. */
#define CW_ROW_OPTIONS                                                                             \
    {"row", "N", N_("The row to explain, counted from 1 under the header")},                       \
    {                                                                                              \
        "set", "COL=VALUE", N_("Explain that row as if this cell were changed; repeatable"),       \
            .repeatable = TRUE                                                                     \
    }

gboolean cw_call_read_row(const CwCall *call, CwRowChoice *row, GError **error);

/* A study lets a column that is gone give way, but one that was just typed must be there. */
gboolean cw_call_check_axes(CwCall *call, GError **error);

/* Scores, decides and resamples one scenario, as `share` of the job. */
CwIntervals *cw_call_judge(CwCall *call, const CwScenario *scenario, double share, GError **error);
gboolean cw_call_export_result(CwCall *call, const CwDecision *decision, GError **error);
/* Takes `list`, which is NULL after an error. */
gboolean cw_call_export_actions(CwCall *call, CwActionList *list, GError **error);

/* Which rows were judged, and how. */
void cw_print_validation(GString *out, const CwScores *scores);
/* One result with its segments, as text or into the JSON object that is open. */
gboolean cw_call_report_result(CwCall *call, const CwIntervals *result, GError **error);
