#include "cli/results.h"
#include "report/export/result-json.h"

static gboolean run(CwCall *call, GError **error)
{
    g_autoptr(CwIntervals) result = cw_call_judge(call, &call->study->scenario, 1, error);
    if (!result || !cw_call_export_result(call, result->decision, error))
        return FALSE;
    if (call->json) {
        CwAssessment assessment = cw_assess_alone(result->decision, result);
        cw_json_result(call->json, &assessment);
    } else {
        cw_print_validation(call->text, result->decision->scores);
        cw_print_result(call->text, result);
    }
    return TRUE;
}

static const CwOption options[] = {CW_RESULT_OPTIONS, {NULL}};

const CwCommand cw_command_evaluate = {"evaluate", N_("Cross-validate one scenario."),
                                       CW_TAKES_SCENARIO, options, run};
