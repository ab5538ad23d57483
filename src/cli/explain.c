#include "cli/findings.h"
#include "cli/results.h"
#include "report/reasons/json.h"
#include "report/reasons/tables.h"

static gboolean write_contributions(CwCall *call, const CwDecision *decision, GError **error)
{
    const char *path = cw_call_option(call, "contributions");
    g_autoptr(CwRowSink) sink = path ? cw_call_new_sink(call, path, error) : NULL;
    return !path || (sink && cw_write_contributions(sink, decision, call->job, error));
}

static gboolean run(CwCall *call, GError **error)
{
    const CwStudy *study = call->study;
    gboolean of_row = cw_call_option(call, "row") != NULL;
    CwFindRequest request = {(of_row ? CW_FIND_ROW | CW_FIND_SIMILAR : CW_FIND_DRIVERS) |
                                 (study->by ? CW_FIND_SEGMENTS : 0),
                             .by = study->by};
    if (!cw_call_read_row(call, &request.row, error))
        return FALSE;
    g_autoptr(CwIntervals) result = cw_call_judge(call, &study->scenario, 0.7, error);
    g_autoptr(CwJob) finding = cw_job_part(call->job, 0.1);
    g_autoptr(CwFindings) findings =
        result ? cw_findings_new(result->decision, &request, finding, error) : NULL;
    if (!findings || !write_contributions(call, result->decision, error) ||
        !cw_call_export_result(call, result->decision, error))
        return FALSE;
    if (call->json) {
        cw_json_findings(call->json, findings);
        return TRUE;
    }
    cw_print_validation(call->text, result->decision->scores);
    cw_print_findings(call->text, findings);
    if (!of_row && cw_scores_are_binary(result->decision->scores))
        cw_print_deciles(call->text, result->decision);
    return TRUE;
}

static const CwOption options[] = {
    CW_ROW_OPTIONS,
    {"contributions", "OUT.csv", N_("Write every column’s effect on each judged row’s score"),
     .file = CW_FILE_WRITTEN},
    CW_RESULT_OPTIONS,
    {NULL},
};

const CwCommand cw_command_explain = {"explain",
                                      N_("Say what drives the model, or why a row got its score."),
                                      CW_TAKES_SCENARIO, options, run};
