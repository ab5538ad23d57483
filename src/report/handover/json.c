#include "report/handover/json.h"

#include "report/export/result-json.h"

static void add_promise(JsonBuilder *json, const CwFrozen *frozen)
{
    const CwPromise *promise = &frozen->promise;
    cw_json_metrics(json, "promised", promise->metrics,
                    cw_policy_is_binary(&frozen->policy) ? &promise->ks : NULL);
    cw_json_intervals(json, "promised_intervals", promise->intervals);
}

void cw_json_frozen(JsonBuilder *json, const CwFrozen *frozen)
{
    const CwPolicy *policy = &frozen->policy;
    const CwSchema *schema = cw_policy_schema(policy);
    cw_json_scenario(json, &policy->choices->scenario);
    cw_json_count(json, "rows", frozen->histograms->n_rows);
    cw_json_string(json, "target", policy->outline->columns[policy->outline->target]->name);
    cw_json_string(json, "positive", cw_policy_is_binary(policy) ? schema->classes[1] : NULL);
    cw_json_class_counts(json, "classes", schema->classes, policy->outline->class_counts);
    cw_json_begin_array(json, "features");
    for (guint feature = 0; feature < cw_schema_n_features(schema); feature++)
        cw_json_string(json, NULL, cw_schema_feature_name(schema, feature));
    json_builder_end_array(json);
    cw_json_number(json, "threshold", policy->threshold);
    add_promise(json, frozen);
}

static void add_figure(JsonBuilder *json, const char *name, const char *interval,
                       const CwKeyFigure *figure)
{
    cw_json_number(json, name, figure->value);
    cw_json_interval(json, interval, figure->interval);
}

void cw_json_review(JsonBuilder *json, const CwReview *review)
{
    add_promise(json, review->frozen);
    cw_json_begin_array(json, "delivery");
    for (const CwReviewLine *line = review->lines; line < review->lines + review->n_lines; line++) {
        CwMetric metric = line->promised.metric;
        cw_json_begin_object(json, NULL);
        cw_json_string(json, "figure",
                       metric == CW_FIGURE_SAVING ? "saving" : cw_metric_info(metric)->id);
        add_figure(json, "promised", "promised_interval", &line->promised);
        add_figure(json, "delivered", "delivered_interval", &line->delivered);
        cw_json_string(json, "result", cw_delivery_choices[line->delivery].id);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}
