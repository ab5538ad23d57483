#include "engine/handover/predict.h"
#include "cli/listing.h"
#include "cli/model.h"
#include "cli/results.h"
#include "engine/base/format.h"
#include "engine/base/warnings.h"
#include "report/export/result-json.h"
#include "report/export/result-tables.h"

#include "engine/base/i18n.h"

static void print_prediction(GString *out, const CwPrediction *prediction)
{
    const CwPolicy *policy = &prediction->policy;
    const CwSchema *schema = cw_policy_schema(policy);
    g_autofree char *label = cw_scenario_label(&policy->choices->scenario);
    g_string_append_printf(out, "%s\n", label);
    if (cw_policy_is_binary(policy))
        g_string_append_printf(out, _("Threshold: %s\n"), cw_format_exact(policy->threshold).text);
    g_autoptr(CwListing) listing = cw_listing_new("lr");
    cw_listing_row(listing, _("Predicted"), _("Rows"));
    for (guint class = 0; class < schema->n_classes; class ++)
        cw_listing_row(listing, schema->classes[class],
                       cw_format_count(prediction->class_counts[class]).text);
    cw_listing_print(listing, TRUE, out);
    cw_print_drift(out, prediction->drift, prediction->n_rows);
}

static CwPrediction *predict(CwCall *call, GError **error)
{
    const char *path = cw_call_option(call, "new");
    if (call->frozen && !path) {
        g_set_error(error, CW_ERROR, CW_ERROR_USAGE,
                    _("An exported model holds no rows to score. Give them with --new."));
        return NULL;
    }
    g_autoptr(CwJob) loading = cw_job_part(call->job, 0);
    g_autoptr(CwSource) source =
        path ? cw_source_stream(path, CW_SLICE_BYTES, loading, error) : NULL;
    if (path && !source)
        return NULL;
    if (!call->frozen)
        return cw_study_predict(call->study, source, call->cache, call->job, error);
    g_autoptr(CwJob) reading = cw_job_part(call->job, 0.4), scoring = cw_job_part(call->job, 0.6);
    g_autoptr(CwTable) table = cw_frozen_read(call->frozen, source, reading, error);
    return table ? cw_frozen_predict(call->frozen, table, scoring, error) : NULL;
}

static gboolean run(CwCall *call, GError **error)
{
    g_autoptr(CwPrediction) prediction = predict(call, error);
    g_autoptr(CwRowSink) sink =
        prediction ? cw_call_new_sink(call, cw_call_option(call, "output"), error) : NULL;
    if (!sink || !cw_write_labelled(sink, prediction, call->job, error))
        return FALSE;
    if (cw_call_option(call, "actions") &&
        !cw_call_export_actions(
            call, cw_action_list_new_for_prediction(prediction, call->job, error), error))
        return FALSE;
    if (prediction->decision)
        cw_warnings_extend(call->warnings, prediction->decision->scores->dataset->warnings);
    cw_warnings_extend(call->warnings, prediction->warnings);
    if (call->json) {
        cw_json_count(call->json, "rows", prediction->n_rows);
        cw_json_number(call->json, "threshold", prediction->policy.threshold);
        cw_json_class_counts(call->json, "predicted",
                             cw_policy_schema(&prediction->policy)->classes,
                             prediction->class_counts);
        cw_json_drift(call->json, prediction->drift);
    } else {
        print_prediction(call->text, prediction);
    }
    return TRUE;
}

static const CwOption options[] = {
    {"new", "NEW.csv", N_("The rows to score (default: FILE’s own unlabelled rows)"),
     .file = CW_FILE_READ},
    {"output", "OUT.csv", N_("Write them with their scores and predicted classes"),
     .required = TRUE, .file = CW_FILE_WRITTEN},
    CW_ACTIONS_OPTION,
    {NULL},
};

const CwCommand cw_command_predict = {"predict",
                                      N_("Score new rows, with a study or an exported model."),
                                      CW_TAKES_SCENARIO,
                                      options,
                                      run,
                                      run};
