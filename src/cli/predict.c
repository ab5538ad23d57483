#include "engine/decision/predict.h"
#include "cli/listing.h"
#include "cli/results.h"
#include "engine/base/format.h"
#include "engine/base/warnings.h"
#include "report/export/result-tables.h"

#include "engine/base/i18n.h"

static void print_prediction(GString *out, const CwPrediction *prediction)
{
    const CwScores *scores = prediction->decision->scores;
    g_autofree char *label = cw_scenario_label(&scores->scenario);
    g_string_append_printf(out, "%s\n", label);
    if (cw_scores_are_binary(scores))
        g_string_append_printf(out, _("Threshold: %s\n"),
                               cw_format_exact(prediction->decision->threshold).text);
    g_autoptr(CwListing) listing = cw_listing_new("lr");
    cw_listing_row(listing, _("Predicted"), _("Rows"));
    for (guint class = 0; class < scores->n_classes; class ++)
        cw_listing_row(listing, scores->classes[class],
                       cw_format_count(prediction->class_counts[class]).text);
    cw_listing_print(listing, TRUE, out);
}

static gboolean run(CwCall *call, GError **error)
{
    const char *path = cw_call_option(call, "new");
    g_autoptr(CwJob) loading = cw_job_part(call->job, 0);
    g_autoptr(CwSource) source = path ? cw_source_load(path, loading, error) : NULL;
    if (path && !source)
        return FALSE;
    g_autoptr(CwPrediction) prediction =
        cw_study_predict(call->study, source, call->cache, call->job, error);
    g_autoptr(CwRowSink) sink =
        prediction ? cw_call_new_sink(call, cw_call_option(call, "output"), error) : NULL;
    if (!sink || !cw_write_labelled(sink, prediction, call->job, error))
        return FALSE;
    if (cw_call_option(call, "actions") &&
        !cw_call_export_actions(
            call, cw_action_list_new_for_prediction(prediction, call->job, error), error))
        return FALSE;
    const CwScores *scores = prediction->decision->scores;
    cw_warnings_extend(call->warnings, scores->dataset->warnings);
    cw_warnings_extend(call->warnings, prediction->warnings);
    if (call->json) {
        cw_json_count(call->json, "rows", prediction->n_rows);
        cw_json_number(call->json, "threshold", prediction->decision->threshold);
        cw_json_class_counts(call->json, "predicted", scores->classes, prediction->class_counts);
    } else {
        print_prediction(call->text, prediction);
    }
    return TRUE;
}

static const CwOption options[] = {
    {"new", "NEW.csv", N_("The rows to label (default: FILE’s own unlabelled rows)"),
     .file = CW_FILE_READ},
    {"output", "OUT.csv", N_("Write them with their scores and predicted classes"),
     .required = TRUE, .file = CW_FILE_WRITTEN},
    CW_ACTIONS_OPTION,
    {NULL},
};

const CwCommand cw_command_predict = {"predict", N_("Train on the table and label new rows."),
                                      CW_TAKES_SCENARIO, options, run};
