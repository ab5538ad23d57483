#include "cli/model.h"
#include "cli/results.h"

static gboolean run(CwCall *call, GError **error)
{
    g_autoptr(CwIntervals) result = cw_call_judge(call, &call->study->scenario, 1, error);
    if (!result || !cw_call_export_result(call, result->decision, error))
        return FALSE;
    if (!call->json)
        cw_print_validation(call->text, result->decision->scores);
    return cw_call_report_result(call, result, error);
}

static const CwOption options[] = {CW_RESULT_OPTIONS, {NULL}};

const CwCommand cw_command_evaluate = {
    "evaluate",          N_("Cross-validate one scenario."), CW_TAKES_SCENARIO, options, run,
    cw_call_review_model};
