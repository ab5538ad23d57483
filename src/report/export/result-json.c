#include "report/export/result-json.h"

#include "engine/base/list.h"
#include "engine/base/warnings.h"
#include "engine/checks/drift.h"
#include "engine/metrics/deciles.h"
#include "report/export/case-json.h"
#include "report/reasons/json.h"
#include "report/words/verdict.h"

static void add_each_metric(JsonBuilder *json, const double *metrics)
{
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++)
        cw_json_number(json, cw_metric_info(metric)->id, metrics[metric]);
}

void cw_json_metrics(JsonBuilder *json, const char *name, const double *metrics, const double *ks)
{
    cw_json_begin_object(json, name);
    add_each_metric(json, metrics);
    if (ks) {
        cw_json_number(json, "gini", 2 * metrics[CW_METRIC_ROC_AUC] - 1);
        cw_json_number(json, "ks", *ks);
    }
    json_builder_end_object(json);
}

static void add_metrics(JsonBuilder *json, const char *name, const CwOutcome *outcome)
{
    cw_json_metrics(json, name, outcome->metrics, NULL);
}

void cw_json_intervals(JsonBuilder *json, const char *name, const CwInterval *intervals)
{
    cw_json_begin_object(json, name);
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++)
        cw_json_interval(json, cw_metric_info(metric)->id, intervals[metric]);
    json_builder_end_object(json);
}

void cw_json_drift(JsonBuilder *json, const GArray *drift)
{
    cw_json_begin_array(json, "drift");
    for (guint i = 0; i < drift->len; i++) {
        cw_json_begin_object(json, NULL);
        cw_json_string(json, "column", g_array_index(drift, CwDrift, i).column);
        cw_json_number(json, "psi", g_array_index(drift, CwDrift, i).psi);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void add_today(JsonBuilder *json, const CwOutcome *outcome)
{
    cw_json_begin_object(json, "current");
    add_each_metric(json, outcome->metrics);
    cw_json_confusion(json, &outcome->confusion);
    json_builder_end_object(json);
}

static const char *baseline_name(const CwDecision *decision)
{
    const CwDataset *dataset = decision->scores->dataset;
    if (!cw_scores_are_binary(decision->scores))
        return NULL;
    if (decision->against == CW_AGAINST_TODAY)
        return dataset->columns[dataset->baseline]->name;
    return decision->baseline_class ? "everybody" : "nobody";
}

static void add_counts(JsonBuilder *json, const CwScores *scores, double threshold,
                       const CwOutcome *outcome)
{
    cw_json_number(json, "threshold", threshold);
    if (cw_scores_are_binary(scores))
        cw_json_confusion(json, &outcome->confusion);
    else
        cw_json_number(json, "confusion", NAN);
}

static void add_outcome(JsonBuilder *json, const CwScores *scores, double threshold,
                        const CwOutcome *outcome)
{
    add_counts(json, scores, threshold, outcome);
    add_metrics(json, "metrics", outcome);
}

static void add_figures(JsonBuilder *json, const char *name, CwClassFigures figures)
{
    cw_json_begin_object(json, name);
    cw_json_number(json, "precision", figures.precision);
    cw_json_number(json, "recall", figures.recall);
    cw_json_number(json, "f1", figures.f1);
    json_builder_end_object(json);
}

static void add_matrix(JsonBuilder *json, const char *name, const double *matrix, guint n_classes)
{
    cw_json_begin_array(json, name);
    for (guint actual = 0; actual < n_classes; actual++) {
        cw_json_begin_array(json, NULL);
        for (guint predicted = 0; predicted < n_classes; predicted++)
            cw_json_rows(json, NULL, matrix[actual * n_classes + predicted]);
        json_builder_end_array(json);
    }
    json_builder_end_array(json);
}

static void add_classes(JsonBuilder *json, const CwDecision *decision)
{
    const CwScores *scores = decision->scores;
    cw_json_begin_object(json, "multiclass");
    cw_json_begin_array(json, "labels");
    for (guint class = 0; class < scores->n_classes; class ++)
        cw_json_string(json, NULL, scores->classes[class]);
    json_builder_end_array(json);
    add_matrix(json, "matrix", decision->matrix, scores->n_classes);
    add_matrix(json, "costs", decision->costs, scores->n_classes);
    cw_json_begin_object(json, "per_class");
    for (guint class = 0; class < scores->n_classes; class ++)
        add_figures(json, scores->classes[class], decision->per_class[class]);
    json_builder_end_object(json);
    add_figures(json, "macro", decision->averages.macro);
    add_figures(json, "weighted", decision->averages.weighted);
    add_figures(json, "micro", decision->averages.micro);
    cw_json_string(json, "cheapest_class", scores->classes[decision->baseline_class]);
    json_builder_end_object(json);
}

static void add_columns(JsonBuilder *json, const char *key, const char *list)
{
    g_auto(GStrv) names = cw_list_split(list);
    cw_json_begin_array(json, key);
    for (char **name = names; *name; name++)
        json_builder_add_string_value(json, *name);
    json_builder_end_array(json);
}

void cw_json_scenario(JsonBuilder *json, const CwScenario *scenario)
{
    g_autofree char *sampler =
        scenario->score_column ? NULL : cw_chain_to_string(&scenario->chain, FALSE);
    g_autofree char *model =
        scenario->score_column ? NULL : cw_method_to_string(&scenario->model, FALSE);
    if (scenario->score_column)
        cw_json_string(json, "name", scenario->score_column);
    cw_json_string(json, "sampler", sampler);
    cw_json_string(json, "model", model);
    if (!cw_scenario_has_own_columns(scenario))
        return;
    add_columns(json, "extra_columns", scenario->extra_columns);
    add_columns(json, "lacking_columns", scenario->lacking_columns);
}

static void add_verdict(JsonBuilder *json, const CwVerdict *verdict, const CwAssessment *assessment,
                        CwInterval interval, CwAdvice advice)
{
    g_autofree char *text = cw_verdict_text(verdict);
    cw_json_begin_object(json, "verdict");
    cw_json_string(json, "text", text);
    cw_json_string(json, "baseline", baseline_name(assessment->decision));
    cw_json_number(json, "saving", assessment->decision->saving);
    cw_json_interval(json, "interval", interval);
    cw_json_boolean(json, "proven", assessment->proven);
    cw_json_string(json, "advice", cw_advice_choices[advice].id);
    json_builder_end_object(json);
}

static void add_own_verdict(JsonBuilder *json, const CwAssessment *assessment)
{
    g_autoptr(CwVerdict) verdict = cw_verdict_new(assessment, NULL);
    add_verdict(json, verdict, assessment, assessment->intervals->saving, assessment->advice);
}

static void add_details(JsonBuilder *json, const CwDecision *decision)
{
    const CwScores *scores = decision->scores;
    cw_json_begin_array(json, "folds");
    for (guint i = 0; i < scores->n_repeats * scores->n_folds; i++) {
        cw_json_begin_object(json, NULL);
        cw_json_count(json, "repeat", i / scores->n_folds + 1);
        cw_json_count(json, "fold", i % scores->n_folds + 1);
        add_outcome(json, scores, decision->folds[i].threshold, &decision->folds[i].outcome);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    if (cw_scores_are_blended(scores)) {
        cw_json_begin_object(json, "blend");
        for (CwMember member = 0; member < CW_N_MEMBERS; member++)
            cw_json_number(json, cw_member_ids[member], scores->blend[member]);
        json_builder_end_object(json);
    }
    if (scores->drift)
        cw_json_drift(json, scores->drift);
    cw_json_begin_object(json, "importance");
    for (guint i = 0; i < scores->importance->len; i++) {
        const CwImportance *entry = &g_array_index(scores->importance, CwImportance, i);
        cw_json_number(json, entry->name, entry->share);
    }
    json_builder_end_object(json);
}

void cw_json_result(JsonBuilder *json, const CwAssessment *assessment)
{
    const CwIntervals *result = assessment->intervals;
    const CwDecision *decision = result->decision;
    const CwScores *scores = decision->scores;
    gboolean binary = cw_scores_are_binary(scores);
    g_autofree char *rule = binary ? cw_rule_to_string(&decision->rule) : NULL;
    cw_json_scenario(json, &scores->scenario);
    cw_json_count(json, "rows", scores->n_rows);
    cw_json_string(json, "target", scores->dataset->columns[scores->dataset->target]->name);
    cw_json_string(json, "positive", binary ? scores->classes[1] : NULL);
    cw_json_class_counts(json, "classes", scores->classes, scores->class_counts);
    cw_json_string(json, "rule", rule);
    add_counts(json, scores, decision->threshold, &decision->expected);
    cw_json_metrics(json, "metrics", decision->expected.metrics,
                    binary ? &(double){cw_curve_ks(cw_scores_curve(scores, 0))} : NULL);
    cw_json_intervals(json, "intervals", result->metrics);
    cw_json_begin_object(json, "baselines");
    add_metrics(json, "flag_none", &decision->flag_none);
    add_metrics(json, binary ? "flag_all" : "cheapest_class",
                binary ? &decision->flag_all : &decision->baseline);
    if (decision->against == CW_AGAINST_TODAY)
        add_today(json, &decision->baseline);
    json_builder_end_object(json);
    add_own_verdict(json, assessment);
    cw_json_case(json, result);

    if (binary) {
        cw_json_begin_object(json, "on_these_rows");
        add_outcome(json, scores, decision->threshold, &decision->here);
        json_builder_end_object(json);
        cw_json_where_it_works(json, result);
    } else {
        add_classes(json, decision);
    }
    add_details(json, decision);
}

GPtrArray *cw_result_warnings(const CwDecision *decision)
{
    GPtrArray *warnings = cw_warnings_new();
    cw_decision_warn_with_scores(decision, warnings);
    return warnings;
}

/* The saving is the winner's, and the advice is about the scenario that is recommended. */
static void add_conclusion(JsonBuilder *json, const CwComparison *comparison,
                           const CwStanding *subject)
{
    CwAssessment own = cw_assess_standing(comparison, subject ? subject : comparison->recommended);
    cw_json_count(json, "recommended", own.standing - comparison->standings);
    if (subject) {
        add_own_verdict(json, &own);
        return;
    }
    CwAssessment best = cw_assess_standing(comparison, comparison->standings);
    g_autoptr(CwVerdict) verdict = cw_verdict_new_for_comparison(comparison, NULL);
    add_verdict(json, verdict, &best, best.standing->saving, own.advice);
}

void cw_json_comparison(JsonBuilder *json, const CwComparison *comparison,
                        const CwStanding *subject)
{
    cw_json_string(json, "rank_by", cw_metric_info(comparison->metric)->id);
    cw_json_begin_array(json, "results");
    for (guint i = 0; i < comparison->n_standings; i++) {
        const CwStanding *standing = &comparison->standings[i];
        g_autoptr(GPtrArray) warnings = cw_result_warnings(cw_standing_decision(standing));
        cw_json_begin_object(json, NULL);
        CwAssessment assessment = cw_assess_standing(comparison, standing);
        cw_json_result(json, &assessment);
        cw_json_interval(json, "gap_to_best", standing->gap);
        cw_json_boolean(json, "tied_with_best", standing->tied);
        cw_json_warnings(json, warnings);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    cw_json_begin_array(json, "failures");
    for (guint i = 0; i < comparison->failures->len; i++) {
        const CwTrial *trial = &g_array_index(comparison->failures, CwTrial, i);
        cw_json_begin_object(json, NULL);
        cw_json_scenario(json, &trial->scenario);
        cw_json_string(json, "message", trial->failure);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    if (comparison->resampling == CW_RESAMPLING_UNTESTED)
        cw_json_number(json, "resampling_gains", NAN);
    else
        cw_json_boolean(json, "resampling_gains", comparison->resampling == CW_RESAMPLING_GAINS);
    add_conclusion(json, comparison, subject);
}
