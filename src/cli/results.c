#include "cli/results.h"

#include "cli/findings.h"
#include "cli/listing.h"
#include "cli/model.h"
#include "engine/base/list.h"
#include "engine/base/warnings.h"
#include "engine/study/settings/kinds.h"
#include "report/export/result-json.h"
#include "report/export/result-tables.h"
#include "report/figures/study-figures.h"
#include "report/reasons/json.h"
#include "report/reasons/tables.h"
#include "report/reasons/words.h"
#include "report/words/amounts.h"
#include "report/words/blend-words.h"
#include "report/words/case-table.h"
#include "report/words/metric-words.h"
#include "report/words/verdict.h"

#define COLUMNS_SHOWN 5

gboolean cw_call_read_row(const CwCall *call, CwRowChoice *row, GError **error)
{
    const char *text = cw_call_option(call, "row");
    guint64 number = 0;
    if (text && !cw_read_whole(text, 1, G_MAXUINT32, &number, error)) {
        g_prefix_error(error, "--row: ");
        return FALSE;
    }
    *row = (CwRowChoice){.number = number};
    for (const char *const *edit = cw_call_options(call, "set"); *edit; edit++)
        if (!cw_list_append(&row->edits, cw_read_text(*edit), error))
            return FALSE;
    return text || !row->edits ||
           cw_fail(error, CW_ERROR_USAGE, _("Say with --row which row --set changes."));
}

gboolean cw_call_check_axes(CwCall *call, GError **error)
{
    const char *x = cw_call_option(call, "x"), *y = cw_call_option(call, "y");
    if (!x != !y || (x && cw_call_option(call, "axes")))
        return cw_fail(error, CW_ERROR_USAGE, _("Give either --axes, or both --x and --y."));
    if (!x)
        return TRUE;
    g_autoptr(CwJob) reading = cw_job_part(call->job, 0);
    g_autoptr(CwDataset) dataset = cw_study_dataset(call->study, call->cache, reading, error);
    const char **columns = call->study->axes.columns;
    return dataset && (columns[0] = cw_figure_find_feature(dataset, cw_read_text(x), error)) &&
           (columns[1] = cw_figure_find_feature(dataset, cw_read_text(y), error));
}

CwIntervals *cw_call_judge(CwCall *call, const CwScenario *scenario, double share, GError **error)
{
    g_autoptr(CwJob) scoring = cw_job_part(call->job, 0.95 * share);
    g_autoptr(CwDecision) decision =
        cw_study_decision(call->study, scenario, call->cache, scoring, error);
    if (!decision)
        return NULL;
    cw_dataset_warn(decision->scores->dataset, scenario->score_column != NULL, call->warnings);
    cw_decision_warn_with_scores(decision, call->warnings);
    g_autoptr(CwJob) drawing = cw_job_part(call->job, 0.05 * share);
    return cw_intervals_new(decision, drawing, error);
}

gboolean cw_call_export_actions(CwCall *call, CwActionList *list, GError **error)
{
    g_autoptr(CwActionList) taken = list;
    g_autoptr(CwRowSink) sink =
        taken ? cw_call_new_sink(call, cw_call_option(call, "actions"), error) : NULL;
    return sink && cw_write_actions(sink, taken, call->job, error);
}

gboolean cw_call_export_result(CwCall *call, const CwDecision *decision, GError **error)
{
    static const struct {
        const char *option;
        gboolean (*write)(CwRowSink *, const CwDecision *, CwJob *, GError **);
    } exports[] = {{"predictions", cw_write_predictions}, {"curve", cw_write_curves}};
    for (gsize i = 0; i < G_N_ELEMENTS(exports); i++) {
        const char *path = cw_call_option(call, exports[i].option);
        g_autoptr(CwRowSink) sink = path ? cw_call_new_sink(call, path, error) : NULL;
        if (path && (!sink || !exports[i].write(sink, decision, call->job, error)))
            return FALSE;
    }
    return !cw_call_option(call, "actions") ||
           cw_call_export_actions(call, cw_action_list_new(decision, call->job, error), error);
}

void cw_print_validation(GString *out, const CwScores *scores)
{
    const char *target = scores->dataset->columns[scores->dataset->target]->name;
    CwText rows = cw_format_count(scores->n_rows);
    if (scores->validation == CW_VALIDATION_TEST)
        g_string_append_printf(out,
                               _("The target “%s” is judged on the %s rows of the test table.\n"),
                               target, rows.text);
    else if (scores->validation == CW_VALIDATION_ORDER)
        g_string_append_printf(out, _("The target “%s” is judged on the latest %s rows.\n"), target,
                               rows.text);
    else if (scores->n_repeats > 1)
        g_string_append_printf(
            out, _("The target “%s” is judged on %s rows in %u folds, %u times over.\n"), target,
            rows.text, scores->n_folds, scores->n_repeats);
    else
        g_string_append_printf(out, _("The target “%s” is judged on %s rows in %u folds.\n"),
                               target, rows.text, scores->n_folds);
}

static void print_confusion(GString *out, const CwDecision *decision)
{
    const CwConfusion *counts = &decision->expected.confusion;
    GStrv classes = decision->scores->classes;
    g_autofree char *rule = cw_rule_label(&decision->rule);
    if (decision->rule.kind == CW_RULE_NUMBER)
        g_string_append_printf(out, _("\nThreshold: %s\n"),
                               cw_format_exact(decision->threshold).text);
    else
        g_string_append_printf(out, _("\nThreshold to deploy: %s (%s)\n"),
                               cw_format_exact(decision->threshold).text, rule);
    if (cw_decision_is_by_value(decision))
        g_string_append(out, _("It applies to each row’s expected value, and not to its score.\n"));
    if (cw_decision_is_by_value(decision) && decision->threshold < 0 &&
        decision->rule.kind == CW_RULE_COST)
        g_string_append(
            out,
            _("It is below 0 because the rows just under 0 paid better than their scores promised.\n"));
    g_autoptr(CwListing) listing = cw_listing_new("lrr");
    cw_listing_row(listing, "", _("Flagged"), _("Passed"));
    cw_listing_row(listing, classes[1], cw_format_rows(counts->tp).text,
                   cw_format_rows(counts->fn).text);
    cw_listing_row(listing, classes[0], cw_format_rows(counts->fp).text,
                   cw_format_rows(counts->tn).text);
    cw_listing_print(listing, TRUE, out);
}

static void list_figures(CwListing *listing, const char *name, CwClassFigures figures)
{
    cw_listing_row(listing, name, cw_format_percent(figures.precision).text,
                   cw_format_percent(figures.recall).text, cw_format_fixed(figures.f1, 3).text);
}

static void print_classes(GString *out, const CwDecision *decision)
{
    const CwScores *scores = decision->scores;
    g_autofree char *alignments = g_strnfill(scores->n_classes + 1, 'r');
    alignments[0] = 'l';
    g_autoptr(CwListing) matrix = cw_listing_new(alignments);
    g_autoptr(CwListing) figures = cw_listing_new("lrrr");
    cw_listing_cell(matrix, _("True ↓ predicted →"));
    cw_listing_cells(matrix, (const char *const *)scores->classes);
    cw_listing_row(figures, "", _("Precision"), _("Recall"), _("F1"));
    for (guint actual = 0; actual < scores->n_classes; actual++) {
        cw_listing_cell(matrix, scores->classes[actual]);
        for (guint predicted = 0; predicted < scores->n_classes; predicted++)
            cw_listing_cell(
                matrix,
                cw_format_rows(decision->matrix[actual * scores->n_classes + predicted]).text);
        list_figures(figures, scores->classes[actual], decision->per_class[actual]);
    }
    list_figures(figures, _("Macro average"), decision->averages.macro);
    list_figures(figures, _("Weighted average"), decision->averages.weighted);
    list_figures(figures, _("Micro average"), decision->averages.micro);
    cw_listing_print(matrix, TRUE, out);
    cw_listing_print(figures, TRUE, out);
}

static void print_metrics(GString *out, const CwIntervals *result)
{
    const CwDecision *decision = result->decision;
    gboolean binary = cw_scores_are_binary(decision->scores);
    gboolean own_baseline = !binary || decision->against == CW_AGAINST_TODAY;
    g_autofree char *baseline = own_baseline ? cw_decision_baseline_label(decision)
                                             : cw_baseline_label(decision->scores, 0);
    g_autoptr(CwListing) listing = cw_listing_new(binary ? "lrrrrr" : "lrrr");
    /* xgettext:no-c-format */
    cw_listing_row(listing, "", _("On new rows"), _("95% interval"), baseline);
    if (binary)
        cw_listing_row(listing, _("Flag everybody"), _("On these rows"));
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++) {
        if (!cw_metric_is_quoted(metric, decision))
            continue;
        g_autofree char *label = cw_quoted_label(metric, decision);
        g_autofree char *interval = cw_quoted_interval(metric, decision, result->metrics[metric],
                                                       cw_decision_currency(decision));
        cw_listing_row(listing, label, cw_quoted_value(metric, decision, &decision->expected).text,
                       interval,
                       cw_quoted_value(metric, decision,
                                       own_baseline ? &decision->baseline : &decision->flag_none)
                           .text);
        if (binary)
            cw_listing_row(listing, cw_quoted_value(metric, decision, &decision->flag_all).text,
                           cw_quoted_value(metric, decision, &decision->here).text);
    }
    cw_listing_print(listing, TRUE, out);
}

static void print_case(GString *out, const CwDecision *decision)
{
    g_autoptr(CwCaseTable) table = cw_case_table_new(decision);
    g_autoptr(CwListing) lines = cw_listing_new("lrrr");
    const char *period = cw_decision_period(decision);
    cw_listing_row(lines, period ? period : "", table->baseline, _("Proposed"), _("Change"));
    for (const CwCaseLine *line = table->lines; line < table->lines + table->n_lines; line++)
        cw_listing_row(lines, line->label, line->baseline.text, line->proposed.text,
                       line->change.text);
    cw_listing_print(lines, TRUE, out);
    if (!decision->has_costs)
        return;
    g_autoptr(CwListing) steps = cw_listing_new("lr");
    cw_listing_row(steps, _("What changes hands"), _("Net gain"));
    for (const CwCaseStep *step = table->steps; step < table->steps + table->n_steps; step++)
        cw_listing_row(steps, step->label, step->text.text);
    if (decision->against == CW_AGAINST_TODAY)
        cw_listing_print(steps, TRUE, out);
    g_autoptr(CwListing) doubts = cw_listing_new("ll");
    for (CwAssumption assumption = 0; assumption < CW_N_ASSUMPTIONS; assumption++) {
        g_autofree char *sentence = cw_break_even_sentence(decision, assumption);
        if (sentence)
            cw_listing_row(doubts, cw_assumption_label(assumption), sentence);
    }
    cw_listing_print(doubts, FALSE, g_string_append_c(out, '\n'));
}

static void print_importance(GString *out, const GArray *importance)
{
    g_autoptr(CwListing) listing = cw_listing_new("lr");
    cw_listing_row(listing, _("The model leans on"), _("Share"));
    for (guint i = 0; i < MIN(importance->len, COLUMNS_SHOWN); i++) {
        const CwImportance *entry = &g_array_index(importance, CwImportance, i);
        cw_listing_row(listing, entry->name, cw_format_percent(entry->share).text);
    }
    cw_listing_print(listing, TRUE, out);
}

static void print_result(GString *out, const CwIntervals *result)
{
    const CwDecision *decision = result->decision;
    g_autofree char *label = cw_scenario_label(&decision->scores->scenario);
    CwAssessment assessment = cw_assess_alone(decision, result);
    g_autoptr(CwVerdict) verdict = cw_verdict_new(&assessment, NULL);
    g_string_append_printf(out, "\n%s\n%s\n%s\n", label, verdict->headline, verdict->detail);
    g_autofree char *blend = cw_blend_sentence(decision->scores);
    if (blend)
        g_string_append_printf(out, "%s\n", blend);
    for (guint i = 0; i < result->n_blind_spots; i++) {
        g_autofree char *spot =
            cw_blind_spot_sentence(&result->blind_spots[i], decision->scores->dataset);
        g_string_append_printf(out, "%s\n", spot);
    }
    if (cw_decision_has_case(decision))
        print_case(out, decision);
    if (cw_scores_are_binary(decision->scores))
        print_confusion(out, decision);
    else
        print_classes(out, decision);
    print_metrics(out, result);
    g_autofree char *deciles =
        cw_scores_are_binary(decision->scores) ? cw_deciles_sentence(decision) : NULL;
    if (deciles)
        g_string_append_printf(out, "\n%s\n", deciles);
    if (decision->scores->importance->len > 0)
        print_importance(out, decision->scores->importance);
    if (decision->scores->drift)
        cw_print_drift(out, decision->scores->drift, decision->scores->n_rows);
}

gboolean cw_call_report_result(CwCall *call, const CwIntervals *result, GError **error)
{
    const char *by = call->study->by;
    g_autoptr(CwFindings) findings = cw_findings_new(
        result->decision, &(CwFindRequest){by ? CW_FIND_SEGMENTS : 0, .by = by}, call->job, error);
    if (!findings)
        return FALSE;
    if (call->json) {
        CwAssessment assessment = cw_assess_alone(result->decision, result);
        cw_json_result(call->json, &assessment);
        cw_json_findings(call->json, findings);
    } else {
        print_result(call->text, result);
        cw_print_findings(call->text, findings);
    }
    return TRUE;
}
