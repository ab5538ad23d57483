#include "report/reasons/json.h"

#include "engine/metrics/deciles.h"
#include "report/reasons/words.h"

static void add_drivers(JsonBuilder *json, const CwFindings *findings)
{
    static const char *const directions[] = {NULL, "up", "down", "mixed"};
    const CwScores *scores = findings->decision->scores;
    const CwSchema *schema = scores->dataset->frame->schema;
    const CwDrivers *drivers = findings->drivers;
    cw_json_count(json, "sampled_rows", drivers->n_sampled);
    cw_json_begin_array(json, "drivers");
    for (const CwDriver *each = drivers->each; each < drivers->each + drivers->count; each++) {
        cw_json_begin_object(json, NULL);
        cw_json_string(json, "column", cw_schema_feature_name(schema, each->feature));
        cw_json_number(json, "share", each->share);
        cw_json_string(json, "direction", directions[each->direction]);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    if (!cw_scores_are_binary(scores))
        return;
    cw_json_begin_object(json, "best_column");
    cw_json_string(json, "column", cw_schema_feature_name(schema, findings->best_column.feature));
    cw_json_number(json, "roc_auc", findings->best_column.roc_auc);
    cw_json_boolean(json, "beaten", findings->best_column.beaten);
    json_builder_end_object(json);
}

static void add_contribution(JsonBuilder *json, const CwDataset *dataset, const CwEffects *effects,
                             guint feature)
{
    g_autofree char *value = cw_feature_exact_text(dataset, effects->rows, 0, feature);
    double number = 0;
    cw_json_begin_object(json, NULL);
    cw_json_string(json, "column", cw_schema_feature_name(effects->rows->schema, feature));
    if (feature < effects->rows->schema->n_numeric && cw_parse_number(value, &number))
        cw_json_number(json, "value", number);
    else
        cw_json_string(json, "value", *value ? value : NULL);
    cw_json_number(json, "effect", effects->effects[feature]);
    json_builder_end_object(json);
}

static void add_row(JsonBuilder *json, const CwRowReasons *row, const CwScores *scores)
{
    const CwDataset *dataset = scores->dataset;
    cw_json_count(json, "row", row->number);
    cw_json_string(json, "id", row->name);
    cw_json_string(json, "label", row->actual < 0 ? NULL : scores->classes[row->actual]);
    cw_json_string(json, "predicted", scores->classes[row->predicted]);
    cw_json_boolean(json, "flagged", row->predicted != 0);
    cw_json_number(json, "score", row->effects->scores[0]);
    if (row->is_edited)
        cw_json_number(json, "original_score", row->original_score);
    cw_json_number(json, "base", row->effects->bases[0]);
    cw_json_number(json, "value", row->value);
    cw_json_begin_array(json, "contributions");
    for (guint place = 0; place < cw_schema_n_features(dataset->frame->schema); place++)
        add_contribution(json, dataset, row->effects, row->order[place]);
    json_builder_end_array(json);
    cw_json_begin_array(json, "similar");
    for (const guint32 *other = row->similar.rows; other < row->similar.rows + row->similar.count;
         other++) {
        cw_json_begin_object(json, NULL);
        cw_json_count(json, "row", dataset->table_rows[*other] + 1);
        cw_json_string(json, "label", scores->classes[dataset->frame->labels[*other]]);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void add_segment(JsonBuilder *json, const char *column, const CwSegment *segment)
{
    cw_json_begin_object(json, NULL);
    cw_json_string(json, "column", column);
    cw_json_string(json, "value", segment->label);
    cw_json_count(json, "rows", segment->rows);
    cw_json_confusion(json, &segment->confusion);
    cw_json_begin_object(json, "metrics");
    for (guint rate = 0; rate < CW_N_SEGMENT_RATES; rate++)
        cw_json_number(json, cw_segment_rate_ids[rate], segment->rates[rate]);
    cw_json_number(json, "precision",
                   cw_confusion_metric(&segment->confusion, CW_METRIC_PRECISION, NULL));
    json_builder_end_object(json);
    cw_json_begin_object(json, "intervals");
    for (guint rate = 0; rate < CW_N_SEGMENT_RATES; rate++)
        cw_json_interval(json, cw_segment_rate_ids[rate], segment->intervals[rate]);
    json_builder_end_object(json);
    cw_json_begin_object(json, "ratios");
    for (guint rate = 0; rate < CW_N_SEGMENT_RATES; rate++)
        cw_json_number(json, cw_segment_rate_ids[rate], segment->ratios[rate]);
    json_builder_end_object(json);
    json_builder_end_object(json);
}

void cw_json_findings(JsonBuilder *json, const CwFindings *findings)
{
    if (findings->drivers)
        add_drivers(json, findings);
    if (findings->row)
        add_row(json, findings->row, findings->decision->scores);
    if (!findings->segments)
        return;
    cw_json_begin_array(json, "segments");
    for (guint i = 0; i < findings->segments->len; i++) {
        const CwSegments *segments = findings->segments->pdata[i];
        for (guint part = 0; part < segments->count; part++)
            add_segment(json, segments->column, &segments->each[part]);
    }
    json_builder_end_array(json);
}

void cw_json_where_it_works(JsonBuilder *json, const CwIntervals *result)
{
    CwDecile deciles[CW_N_DECILES];
    cw_curve_deciles(cw_scores_curve(result->decision->scores, 0),
                     result->decision->terms.prevalence, deciles);
    cw_json_begin_array(json, "deciles");
    for (const CwDecile *decile = deciles; decile < deciles + CW_N_DECILES; decile++) {
        cw_json_begin_object(json, NULL);
        cw_json_rows(json, "rows", decile->rows);
        cw_json_rows(json, "positives", decile->positives);
        cw_json_number(json, "lift", decile->lift);
        cw_json_number(json, "cumulative_recall", decile->cumulative_recall);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    cw_json_begin_array(json, "blind_spots");
    for (const CwBlindSpot *spot = result->blind_spots;
         spot < result->blind_spots + result->n_blind_spots; spot++) {
        cw_json_begin_object(json, NULL);
        cw_json_string(json, "column", spot->column);
        cw_json_string(json, "value", *spot->value ? spot->value : NULL);
        cw_json_count(json, "positives", spot->positives);
        cw_json_number(json, "recall", spot->recall);
        cw_json_number(json, "recall_elsewhere", spot->recall_of_rest);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}
