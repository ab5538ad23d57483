#include "cli/listing.h"
#include "cli/options.h"
#include "cli/results.h"
#include "engine/base/warnings.h"
#include "report/export/result-json.h"
#include "report/export/result-tables.h"
#include "report/words/amounts.h"
#include "report/words/metric-words.h"
#include "report/words/ranking-rows.h"
#include "report/words/verdict.h"

static void print_leaderboard(GString *out, const CwComparison *comparison)
{
    const CwDecision *best = cw_standing_decision(&comparison->standings[0]);
    const char *currency = cw_decision_currency(best);
    CwMetric metric = comparison->metric;
    g_autoptr(CwVerdict) verdict = cw_verdict_new_for_comparison(comparison, NULL);
    cw_print_validation(out, best->scores);
    g_string_append_printf(out, "\n%s\n%s\n", verdict->headline, verdict->detail);

    g_autofree char *heading = cw_metric_label(metric, best);
    g_autoptr(CwListing) listing = cw_listing_new("rlrrrrl");
    /* xgettext:no-c-format */
    cw_listing_row(listing, "", _("Scenario"), heading, _("95% interval"), _("Recall"),
                   _("Precision"), "");
    for (guint i = 0; i < comparison->n_standings; i++) {
        const CwStanding *standing = &comparison->standings[i];
        const double *metrics = cw_standing_decision(standing)->expected.metrics;
        g_autofree char *label = cw_scenario_label(cw_standing_scenario(standing));
        g_autofree char *interval =
            cw_format_metric_interval(metric, standing->intervals->metrics[metric], currency);
        cw_listing_row(listing, cw_format_count(i + 1).text, label,
                       cw_format_metric(metric, standing->value, currency).text, interval,
                       cw_format_percent(metrics[CW_METRIC_RECALL]).text,
                       cw_format_percent(metrics[CW_METRIC_PRECISION]).text,
                       i > 0 && standing->tied ? _("Tied with the best") : "");
    }
    g_autofree char *baseline = cw_decision_baseline_label(best);
    CwBaselineStatus status = best->against == CW_AGAINST_TODAY
                                  ? CW_BASELINE_RANKED
                                  : cw_decision_baseline_status(best, best->baseline_class, metric);
    cw_listing_row(listing, "", baseline,
                   cw_format_metric(metric, best->baseline.metrics[metric], currency).text, "",
                   cw_format_percent(best->baseline.metrics[CW_METRIC_RECALL]).text,
                   cw_format_percent(best->baseline.metrics[CW_METRIC_PRECISION]).text,
                   status == CW_BASELINE_RANKED ? "" : cw_baseline_status_label(status));
    cw_listing_print(listing, TRUE, out);
}

/* A warning that speaks of one scenario names it. */
static void warn(CwCall *call, const CwComparison *comparison)
{
    const CwDecision *best = cw_standing_decision(&comparison->standings[0]);
    cw_dataset_warn(best->scores->dataset, FALSE, call->warnings);
    cw_decision_warn(best, call->warnings);
    for (guint i = 0; i < comparison->n_standings; i++) {
        const CwScores *scores = cw_standing_decision(&comparison->standings[i])->scores;
        g_autofree char *label = cw_scenario_label(&scores->scenario);
        for (guint w = 0; w < scores->warnings->len; w++) {
            CwWarning warning = *(const CwWarning *)scores->warnings->pdata[w];
            warning.scenario = cw_warning_info(&warning)->topic == CW_ABOUT_SCENARIO ? label : NULL;
            cw_warnings_add(call->warnings, &warning);
        }
    }
    cw_comparison_warn_of_failures(comparison, call->warnings);
}

static gboolean run(CwCall *call, GError **error)
{
    call->study->grid_run = TRUE;
    g_autoptr(CwComparison) comparison =
        cw_study_compare(call->study, NULL, call->cache, call->job, error);
    if (!comparison)
        return FALSE;
    const char *path = cw_call_option(call, "leaderboard");
    g_autoptr(CwRowSink) sink = path ? cw_call_new_sink(call, path, error) : NULL;
    if (path && (!sink || !cw_write_leaderboard(sink, comparison, call->job, error)))
        return FALSE;
    warn(call, comparison);
    if (call->json)
        cw_json_comparison(call->json, comparison, NULL);
    else
        print_leaderboard(call->text, comparison);
    return TRUE;
}

static const CwOption options[] = {
    {"leaderboard", "OUT.csv", N_("Write every scenario’s metrics and intervals"),
     .file = CW_FILE_WRITTEN},
    {NULL},
};

const CwCommand cw_command_compare = {"compare", N_("Rank every sampler with every model."),
                                      CW_TAKES_SCENARIO | CW_TAKES_GRID, options, run};
