#include "cli/listing.h"
#include "cli/results.h"
#include "engine/base/format.h"
#include "engine/base/warnings.h"
#include "engine/metrics/delong.h"
#include "engine/validation/outside.h"
#include "report/export/result-json.h"

/* The columns in the order given, or else those that a saved study holds. */
static GArray *find_scenarios(const CwCall *call, const CwDataset *dataset)
{
    const char *const *names = cw_call_options(call, "score");
    if (!*names || dataset->frame->schema->n_classes > 2)
        return cw_outside_scenarios(dataset);
    GArray *scenarios = g_array_new(FALSE, FALSE, sizeof(CwScenario));
    for (; *names; names++) {
        int column = cw_table_find_column(dataset->table, *names, NULL);
        CwScenario scenario = {
            .score_column = g_intern_string(column < 0 ? *names : dataset->columns[column]->name)};
        g_array_append_val(scenarios, scenario);
    }
    return scenarios;
}

static const CwScores *scores_at(const GPtrArray *results, guint index)
{
    return ((const CwIntervals *)results->pdata[index])->decision->scores;
}

static void report_test(CwCall *call, const CwScores *a, const CwScores *b, CwListing *listing)
{
    CwDelongTest test = cw_delong_test((CwScored){a->repeats[0].scores, cw_scores_curve(a, 0)},
                                       (CwScored){b->repeats[0].scores, cw_scores_curve(b, 0)},
                                       a->labels, a->groups, a->n_groups);
    cw_listing_row(listing, a->scenario.score_column, b->scenario.score_column,
                   cw_format_fixed(test.z, 2).text, cw_format_number(test.p, 2).text);
    if (!call->json)
        return;
    cw_json_begin_object(call->json, NULL);
    cw_json_string(call->json, "a", a->scenario.score_column);
    cw_json_string(call->json, "b", b->scenario.score_column);
    cw_json_number(call->json, "z", test.z);
    cw_json_number(call->json, "p", test.p);
    json_builder_end_object(call->json);
}

static void report_tests(CwCall *call, const GPtrArray *results)
{
    g_autoptr(CwListing) listing = cw_listing_new("llrr");
    cw_listing_row(listing, _("ROC area of"), _("Against"), _("DeLong’s z"), "p");
    if (call->json)
        cw_json_begin_array(call->json, "tests");
    for (guint a = 0; a < results->len; a++)
        for (guint b = a + 1; b < results->len; b++)
            report_test(call, scores_at(results, a), scores_at(results, b), listing);
    if (call->json)
        json_builder_end_array(call->json);
    else if (results->len > 1)
        cw_listing_print(listing, TRUE, call->text);
}

static gboolean report_results(CwCall *call, const GPtrArray *results, GError **error)
{
    if (call->json)
        cw_json_begin_array(call->json, "results");
    else
        cw_print_validation(call->text, scores_at(results, 0));
    for (guint i = 0; i < results->len; i++) {
        const CwIntervals *result = results->pdata[i];
        if (call->json)
            cw_json_begin_object(call->json, NULL);
        if (!cw_call_report_result(call, result, error))
            return FALSE;
        if (!call->json)
            continue;
        g_autoptr(GPtrArray) warnings = cw_result_warnings(result->decision);
        cw_json_warnings(call->json, warnings);
        json_builder_end_object(call->json);
    }
    if (call->json)
        json_builder_end_array(call->json);
    return TRUE;
}

static gboolean run(CwCall *call, GError **error)
{
    g_autoptr(CwJob) reading = cw_job_part(call->job, 0.5);
    g_autoptr(CwDataset) dataset = cw_study_dataset(call->study, call->cache, reading, error);
    if (!dataset)
        return FALSE;
    g_autoptr(GArray) scenarios = find_scenarios(call, dataset);
    if (scenarios->len == 0)
        return cw_fail(error, CW_ERROR_USAGE, _("Name a column of scores with --score."));

    g_autoptr(GPtrArray) results =
        g_ptr_array_new_with_free_func((GDestroyNotify)cw_intervals_unref);
    for (guint i = 0; i < scenarios->len; i++) {
        CwIntervals *result = cw_call_judge(call, &g_array_index(scenarios, CwScenario, i),
                                            0.5 / scenarios->len, error);
        if (!result)
            return FALSE;
        g_ptr_array_add(results, result);
        if (i == 0 && !cw_call_export_result(call, result->decision, error))
            return FALSE;
    }
    if (!report_results(call, results, error))
        return FALSE;
    report_tests(call, results);
    return TRUE;
}

static const CwOption options[] = {CW_RESULT_OPTIONS, {NULL}};

const CwCommand cw_command_score = {"score", N_("Judge scores made elsewhere."), CW_TAKES_OUTSIDE,
                                    options, run};
